/* Rigs and textures that a pack's own files name. Each pack has a decoy of the clips' own name. */
#include "keybone/base/file.h"
#include "support/packs.h"
#include "support/script.h"

#define KIND "assets/sea/bedrock/pokemon/"
#define EEL KIND "animations/01_eel/eel.animation.json"
#define MODELS KIND "models/"
#define TEXTURES "assets/sea/textures/"

static void put_resolver(const char *path, int order, const char *variations)
{
    put_json(path, formatted("{'species': 'sea:fish', 'order': %d, 'variations': [%s]}", order,
                             variations));
}

/* The rigs and textures a, b, c and eel. */
static void put_creatures(void)
{
    static const char *const names[] = {"a", "b", "c", "eel"};
    put_clips_of(EEL, "spine");
    EACH_ROW (i, names) {
        put_rig_of(formatted(MODELS "%s.geo.json", names[i]), "prop spine");
        put_image(formatted(TEXTURES "%s.png", names[i]), 32, 16);
    }
}

TEST(a_poser_leads_to_the_plain_look_with_each_part_from_the_last_variation)
{
    put_creatures();
    put_json(KIND "posers/swimmer.json", "{'animations': {'x': 'q.bedrock(`eel`, `b`)'}}");
    put_resolver(KIND "resolvers/z.json", 0,
                 "{'aspects': ['female'], 'poser': 'sea:swimmer', 'model': 'sea:c.geo'},"
                 "{'aspects': [], 'poser': 'sea:swimmer', 'model': 'sea:a.geo', "
                 " 'texture': 'sea:textures/a.png'}");
    put_resolver(KIND "resolvers/y.json", 1,
                 "{'aspects': [], 'texture': {'frames': ['sea:textures/b.png', "
                 " 'sea:textures/c.png']}},"
                 "{'aspects': ['shiny'], 'texture': 'sea:textures/c.png'},"
                 "{'condition': 'q.is_wet', 'model': 'sea:b.geo'}");
    expect_rig(EEL, MODELS "a.geo.json");
    expect_texture(EEL, TEXTURES "b.png");
    expect_contains(keybone("list --rigs " EEL).out, "a.geo.json (named by z.json)");
    expect_equal(document_rig(session_on_file(EEL)->document)->certainty, RIG_NAMED_BY_PACK);
}

#ifdef HAVE_STB
static void put_texels(const char *name, Colour left, Colour right)
{
    Buffer png = {0};
    Error error;
    require(image_add_png(&(Image){2, 1, (Colour[]){left, right}}, &png, &error) &&
                file_write(formatted(TEXTURES "%s.png", name), png.data, png.length, &error),
            "%s", error.message);
    buffer_free(&png);
}

TEST(layers_are_merged_by_name_and_painted_over_the_texture)
{
    static const Colour CLEAR = {0};
    static const Colour GREEN = {0, 255, 0, OPAQUE};
    put_creatures();
    put_texels("a", (Colour){200, 0, 0, OPAQUE}, CLEAR);
    put_texels("b", (Colour){0, 0, 250, OPAQUE / 5}, (Colour){1, 2, 3, OPAQUE});
    put_texels("c", GREEN, GREEN);
    put_resolver(
        KIND "resolvers/z.json", 0,
        "{'poser': 'sea:eel', 'model': 'sea:a.geo', 'texture': 'sea:textures/a.png', 'layers': ["
        " {'name': 'glow', 'texture': 'sea:textures/c.png'},"
        " {'name': 'off', 'enabled': false, 'texture': 'sea:textures/c.png'},"
        " {'name': 'gone', 'texture': 'sea:textures/gone.png'}, 7,"
        " {'name': 'damaged', 'texture': 'sea:textures/eel.png'}]},"
        "{'layers': [{'name': 'glow', 'texture': {'frames': ['sea:textures/b.png']}}]},"
        "{'aspects': ['shiny'], 'layers': [{'name': 'x', 'texture': 'sea:textures/c.png'}]}");
    Strings notes = {0};
    const Image *texture = document_texture(session_on_file(EEL)->document, &notes);
    require(texture, "there is no texture");
    expect_equal(colour_rgb(texture->pixels[0]), 160 << 16 | 50);
    expect_equal(colour_rgb(texture->pixels[1]), 0x010203);
    expect_equal(texture->pixels[1].alpha, OPAQUE);
    if (expect_equal(notes.count, 1))
        expect_contains(notes.items[0], "eel.png");
    strings_free(&notes);
}
#endif

TEST(a_regional_form_is_found_by_its_poser_in_the_mods_code)
{
    const char *polar = KIND "animations/01_eel/eel_polar.animation.json";
    put_creatures();
    put_clips_of(polar, "spine");
    /* A poser that borrows a clip does not take the file from its own. */
    put_json(KIND "posers/thief.json", "['bedrock(eel, b)']");
    put_resolver(KIND "resolvers/01_eel/0.json", 0,
                 "{'poser': 'sea:eel', 'model': 'sea:a.geo', 'texture': 'sea:textures/a.png'},"
                 "{'aspects': ['polar'], 'poser': 'sea:eel_polar', 'model': 'sea:b.geo'},"
                 "{'aspects': ['polar'], 'texture': 'sea:textures/b.png'},"
                 "{'aspects': ['polar', 'shiny'], 'texture': 'sea:textures/c.png'}");
    put_json(KIND "resolvers/00/0.json",
             "{'species': 'sea:x', 'variations': [{'poser': 'sea:thief', 'model': 'sea:c.geo'}]}");
    expect_rig(EEL, MODELS "a.geo.json");
    expect_rig(polar, MODELS "b.geo.json");
    expect_texture(polar, TEXTURES "b.png");
}

TEST(a_folder_of_the_same_name_links_a_file_that_no_poser_names)
{
    put_creatures();
    put_resolver(KIND "resolvers/01_eel/0.json", 0,
                 "{'poser': 'sea:coded', 'texture': 'sea:textures/c.png'},"
                 "{'aspects': ['male'], 'model': 'sea:b.geo'},"
                 "{'aspects': ['female'], 'model': 'sea:a.geo'}");
    expect_rig(EEL, MODELS "b.geo.json");
    expect_texture(EEL, TEXTURES "c.png");
    /* With a second file there, the resolver may be that one's. */
    put_clips_of(KIND "animations/01_eel/other.animation.json", "spine");
    expect_rig(EEL, MODELS "eel.geo.json");
}

TEST(other_kinds_older_folders_and_a_base_are_followed)
{
    static const struct {
        const char *kind, *resolvers, *id_member;
    } rows[] = {{"npcs/", "variations", "name"},
                {"poke_balls/", "variations", "pokeball"},
                {"", "species", "species"}};
    EACH_ROW (i, rows) {
        const char *own = formatted("own%zu/assets/addon/bedrock/%s", i, rows[i].kind);
        const char *rig =
            formatted("base%zu/assets/sea/bedrock/%smodels/a.geo.json", i, rows[i].kind);
        const char *texture = formatted("base%zu/assets/sea/textures/b.png", i);
        put_clips_of(formatted("%sanimations/eel.animation.json", own), "spine");
        put_rig_of(formatted("%smodels/eel.geo.json", own), "spine");
        put_rig_of(rig, "spine");
        put_image(texture, 32, 16);
        put_json(formatted("%s%s/0.json", own, rows[i].resolvers),
                 formatted("{'%s': 'addon:x', 'variations': [{'poser': 'addon:eel', 'model': "
                           "'sea:a.geo', 'texture': 'sea:textures/b.png'}]}",
                           rows[i].id_member));
        expect_rig(formatted("own%zu --base base%zu", i, i), rig);
        expect_texture(formatted("own%zu --base base%zu", i, i), texture);
    }
}

static double height_of(const char *arguments, const char *bone)
{
    const Run run = keybone(formatted("sample %s --time 0 --world --json", arguments));
    Error error;
    const JsonNode *root =
        json_parse(test_arena(), "out", run.out, strlen(run.out), JSON_DEPTH_LIMIT, &error);
    const JsonNode *world = json_get(json_first(json_get(root, "samples")), "world");
    const JsonNode *corner = json_first(json_first(json_get(json_get(world, bone), "cubes")));
    double height = 0;
    require(corner && json_number(corner->first->next, &height), "%s%s", run.out, run.err);
    return height;
}

TEST(root_part_moves_the_posers_root_bone_and_only_that_is_drawn)
{
    put_creatures();
    put_clips_of(EEL, "root_part");
    expect_near(height_of(EEL, "prop"), 5, 1e-6);
    put_resolver(KIND "resolvers/0.json", 0, "{'poser': 'sea:eel', 'model': 'sea:a.geo'}");
    put_json(KIND "posers/eel.json", "{'rootBone': 'spine', 'a': 'q.bedrock(`eel`, `b`)'}");
    expect_near(height_of(EEL, "spine"), 5, 1e-6);
    expect_near(height_of(EEL, "prop"), 0, 1e-6);
    expect_contains(keybone("render " EEL).err, "draws only 'spine', which leaves out 1 bone");
    expect_lacks(keybone("check " EEL).out, "root_part");
}

/* A cube from y = 4 to 6 is turned upside down. Its lowest corner goes to 6 if it turns about its
 * centre, and to -4 if it turns about the origin. The other bone inflates a cube at 0 by 1. */
TEST(a_rig_is_read_as_its_runtime_reads_it)
{
    static const struct {
        const char *target;
        double turned, inflated;
        bool mirrored;
    } rows[] = {{"bedrock", 6, -1, true},
                {"geckolib", -4, -1, false},
                {"geckolib5", -4, -1, true},
                {"cobblemon", 6, 0, false}};
    put_clips_of("eel.animation.json", "other");
    put_file("eel.geo.json",
             geometry_file("geometry.eel",
                           "{'name': 'turned', 'cubes': [{'origin': [0, 4, 0], 'size': [2, 2, 2], "
                           "'rotation': [180, 0, 0]}]}, {'name': 'fat', 'inflate': 1, 'mirror': "
                           "true, 'cubes': [{'size': [2, 2, 2], 'uv': [0, 0]}]}"));
    Session *session = session_on_file("eel.animation.json");
    perform(session, "rig eel.geo.json");
    EACH_ROW (i, rows) {
        const char *arguments = formatted("eel.animation.json --target %s", rows[i].target);
        expect_near(height_of(arguments, "turned"), rows[i].turned, 1e-4);
        expect_near(height_of(arguments, "fat"), rows[i].inflated, 1e-4);
        perform(session, formatted("target %s", rows[i].target));
        const Cube *cube = rig_find_bone(document_rig(session->document), "fat")->cubes;
        expect_equal(cube->faces[FACE_NORTH].width < 0, rows[i].mirrored);
    }
}

TEST(a_display_file_ties_a_guns_files)
{
    static const struct {
        const char *root, *displays, *models;
    } rows[] = {{"old/arms", "guns/display", "models"},
                {"new/assets/arms", "display/guns", "geo_models"}};
    EACH_ROW (i, rows) {
        const char *root = rows[i].root;
        const char *rig = formatted("%s/%s/gun/long.json", root, rows[i].models);
        put_json(formatted("%s/pack.json", root), "{}");
        put_clips_of(formatted("%s/animations/rifle.animation.json", root), "bolt");
        put_rig_of(formatted("%s/%s/rifle.json", root, rows[i].models), "bolt");
        put_rig_of(rig, "bolt");
        put_image(formatted("%s/textures/long.png", root), 32, 16);
        put_image(formatted("%s/textures/gun/uv/steel.png", root), 32, 16);
        put_json(formatted("%s/%s/x.json", root, rows[i].displays),
                 "{ // a comment\n'animation': 'arms:rifle', 'model': 'arms:gun/long', "
                 "'texture': 'arms:gun/uv/steel'}");
        expect_rig(root, rig);
        expect_texture(root, formatted("%s/textures/gun/uv/steel.png", root));
    }
}

TEST(a_models_manifest_gives_each_role_its_rig_and_texture)
{
    static const struct {
        const char *clips, *rig, *texture;
    } rows[] = {{"body", "whole", "blue"},
                {"arm", "whole", "blue"},
                {"view", "arm", "blue"},
                {"dart", "shaft", "wood"},
                {"raft", "planks", "wood"}};
    put_json("m/ysm.json",
             "{'files': {'player': {'model': {'main': 'models/whole.json', 'arm': "
             "'./models/arm.json'}, 'animation': {'main': 'animations/body.json', 'arm': "
             "'animations/arm.json', 'fp_arm': 'animations/view.json'}, 'texture': "
             "['textures/red.png', {'uv': 'textures/blue.png'}]}, 'projectiles': [{'model': "
             "'models/shaft.json', 'animation': 'animations/dart.json', 'texture': "
             "'textures/wood.png'}], 'vehicles': {'x:raft': {'model': 'models/planks.json', "
             "'animation': 'animations/raft.json', 'texture': {'uv': 'textures/wood.png'}}}}, "
             "'properties': {'default_texture': 'blue'}}");
    put_image("m/textures/red.png", 32, 16);
    EACH_ROW (i, rows) {
        put_clips_of(formatted("m/animations/%s.json", rows[i].clips), "hand");
        put_rig_of(formatted("m/models/%s.json", rows[i].rig), "hand");
        put_image(formatted("m/textures/%s.png", rows[i].texture), 32, 16);
    }
    EACH_ROW (i, rows) {
        const char *clips = formatted("m/animations/%s.json", rows[i].clips);
        expect_rig(clips, formatted("m/models/%s.json", rows[i].rig));
        expect_texture(clips, formatted("m/textures/%s.png", rows[i].texture));
    }
}

TEST(an_entitys_texture_comes_from_its_pack_or_else_from_the_base)
{
    put_json("p/manifest.json", "{'header': {}, 'modules': [{'type': 'resources'}]}");
    put_clips_of("p/animations/eel.animation.json", "spine");
    put_json("p/attachables/x.json",
             "{'minecraft:attachable': {'description': {'identifier': 'x:y', 'geometry': "
             "{'default': 'geometry.unknown'}, 'textures': {'default': 'textures/scales'}, "
             "'animations': {'a': 'animation.a.b'}}}}");
    put_rig_of("base/models/baby_fish.geo.json", "spine");
    put_image("base/textures/fish.png", 32, 16);
    expect_rig("p --base base", "base/models/baby_fish.geo.json");
    expect_texture("p --base base", NULL);
    put_image("base/textures/scales.png", 32, 16);
    expect_texture("p --base base", "base/textures/scales.png");
    expect_contains(keybone("render p/animations/eel.animation.json --base base").err, "baby_fish");
    put_image("p/textures/scales.png", 32, 16);
    expect_texture("p --base base", "p/textures/scales.png");
}

TEST(files_of_the_wrong_shape_leave_the_search_by_name)
{
    static const char *const texts[] = {
        "{", "[]", "{'variations': 3}", "{'variations': [1, {'aspects': 'x', 'model': 2}]}",
        "{'variations': [{'poser': 'eel', 'model': 'sea:none.geo', 'texture': {'frames': []}}]}"};
    put_creatures();
    EACH_ROW (i, texts) {
        put_json(KIND "resolvers/01_eel/0.json", texts[i]);
        put_json(KIND "posers/other.json", texts[i]);
        expect_rig(EEL, MODELS "eel.geo.json");
        expect_texture(EEL, TEXTURES "eel.png");
    }
}

TEST(a_resolver_that_cannot_be_read_is_named)
{
    put_creatures();
    put_json(KIND "resolvers/0.json", "{'variations': [");
    expect_contains(keybone("list --rigs " EEL).err, "resolvers/0.json:1:");
    expect_contains(keybone("render " EEL).err, "resolvers/0.json:1:");
}
