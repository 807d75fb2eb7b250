/* `keybone extract`, and a project that is opened on its own model. */
#include "keybone/base/file.h"
#include "support/models.h"
#include "support/program.h"
#include "support/projects.h"
#include "support/script.h"

#define GEOMETRY "out/models/entity/newt.geo.json"
#define ANIMATIONS "out/animations/newt.animation.json"
#define TEXTURE "out/textures/entity/newt.png"

TEST(extract_needs_a_project_and_a_folder)
{
    put_file("a.animation.json", quoted("{'animations': {'a': {}}}"));
    expect_failure(keybone("extract a.animation.json"), 2, "it needs -o FOLDER");
    expect_failure(keybone("extract a.animation.json -o a.animation.json"), 2, "is not a folder");
    expect_failure(keybone("extract a.animation.json -o out"), 2, "needs a Blockbench project");
    expect(!file_exists("out"));
}

#ifdef HAVE_STB

TEST(the_files_go_where_the_target_looks_for_them)
{
    put_file("w.bbmodel", walking_project(5));
    expect_equal(keybone("extract w.bbmodel --to geckolib -o assets/zoo").status, 0);
    expect(file_exists("assets/zoo/geo/w.geo.json"));
    expect_contains(keybone("list assets/zoo/animations/w.animation.json").out, "(geckolib");
    expect_equal(keybone("extract w.bbmodel --to geckolib5 -o new").status, 0);
    expect(file_exists("new/geckolib/models/w.geo.json"));
    expect(file_exists("new/geckolib/animations/w.animation.json"));
}

static const char BOX[] = "{'uuid': 'box', 'from': [0, 0, 0], 'to': [1, 1, 1], 'box_uv': true, "
                          "'mirror_uv': true, 'faces': {'north': {'texture': 0}, 'east': "
                          "{'texture': 0}, 'south': {'texture': 0}, 'west': {'texture': 0}, 'up': "
                          "{'texture': 0}, 'down': {'texture': 0}}}";

static const char *box_texture(void)
{
    return texture_entry("skin.png", 4, ".rg.bwrg", 4, 2);
}

static const char *plain_project(void)
{
    return project_with(BOX, "'box'", box_texture());
}

/* Three textures of different fineness, a face that runs off its texture, and a turned mesh. */
static const char *rich_project(void)
{
    const char *mesh =
        "{'uuid': 'fin', 'type': 'mesh', 'origin': [3, 0, 0], 'rotation': [10, 20, 30], "
        "'vertices': {'a': [0, 0, 0], 'b': [2, 0, 0], 'c': [2, 2, 0], 'd': [0, 2, 0], 'e': [1, 1, "
        "2]}, 'faces': {'f': {'vertices': ['a', 'b', 'd', 'c'], 'uv': {'a': [0, 2], 'b': [2, 2], "
        "'c': [2, 0], 'd': [0, 0]}, 'texture': 1}, 'g': {'vertices': ['a', 'b', 'e'], 'uv': {'a': "
        "[0, 5], 'b': [7, 5], 'e': [3, 0]}, 'texture': 2}}}";
    return project_with(
        formatted("%s, %s, %s, %s", BOX, mesh,
                  card_element("a", 1, 2, 3, "'uv': [-1, 0, 3, 3], 'rotation': 90, 'texture': 1"),
                  card_element("b", 4, 2, 3, "'uv': [7, 0, 0, 5], 'texture': 2")),
        "'box', 'fin', 'a', 'b'",
        formatted("%s, %s, %s", box_texture(),
                  texture_entry("fine.png", 4, "rgbwgbwrbwr.wrgb", 2, 2),
                  texture_entry("odd.png", 3, "rgbwbg", 7, 5)));
}

static Image picture_with(const char *flags)
{
    const Run run = keybone(formatted("render still.json --size 96x96 -o picture.png %s", flags));
    require(run.status == 0, "%s", run.err);
    Image image;
    Error error;
    require(image_read("picture.png", &image, &error), "%s", error.message);
    test_release_later(free, image.pixels);
    return image;
}

TEST(an_extracted_project_renders_like_the_project)
{
    static const char *const views[] = {"front", "three-quarter", "back", "top"};
    put_file("newt.bbmodel", quoted(rich_project()));
    put_file("still.json",
             quoted("{'format_version': '1.8.0', 'animations': {'animation.a.b': {}}}"));
    const Run run = keybone("extract newt.bbmodel -o out");
    require(run.status == 0, "%s", run.err);
    expect_contains(run.err, "joined in an atlas: skin.png, fine.png, odd.png");
    expect_contains(run.err, "meshes are written as poly_mesh");
    /* The box keeps its box UV, though its texture is enlarged. */
    expect_contains(get_file(GEOMETRY), "\"mirror\": true");
    expect_contains(get_file(GEOMETRY), "\"1.21.0\"");
    EACH_ROW (i, views) {
        const Image wanted = picture_with(formatted("--view %s --rig newt.bbmodel", views[i]));
        const Image got = picture_with(formatted("--view %s --rig " GEOMETRY, views[i]));
        int drawn = 0;
        int differing = 0;
        for (int k = 0; k < wanted.width * wanted.height; k++) {
            drawn += wanted.pixels[k].alpha != 0;
            differing += colour_rgb(wanted.pixels[k]) != colour_rgb(got.pixels[k]);
        }
        expect_that(drawn > 100 && differing <= drawn / 100, "%d of %d differ", differing, drawn);
    }
}

TEST(one_texture_is_written_as_it_is)
{
    put_file("newt.bbmodel", quoted(plain_project()));
    const Run run = keybone("extract newt.bbmodel -o out");
    expect_contains(run.out, "new        " GEOMETRY " (geometry.newt, 1 bone, 1 cube)");
    expect_contains(
        get_file(GEOMETRY),
        quoted("{'origin': [-1, 0, 0], 'size': [1, 1, 1], 'uv': [0, 0], 'mirror': true}"));
    expect_contains(get_file(GEOMETRY), "\"1.12.0\"");
    const Image wanted = lettered_image(4, ".rg.bwrg");
    Image image;
    Error error;
    require(image_read(TEXTURE, &image, &error), "%s", error.message);
    expect(image.width == 4 && image.height == 2 &&
           memcmp(image.pixels, wanted.pixels, 8 * sizeof(Colour)) == 0);
    image_free(&image);
}

TEST(the_clips_are_exported_beside_the_model)
{
    const char *project = replaced(plain_project(), "{'x': 0, 'y': 0, 'z': 0}",
                                   "{'x': 10, 'y': 'q.health', 'z': 30}");
    put_file("newt.bbmodel", quoted(project));
    expect_contains(keybone("extract newt.bbmodel -o out").out, ANIMATIONS " (1 clip for Bedrock)");
    /* A project of format 5 has the other sign in X and Y. */
    const Run sampled = keybone("sample " ANIMATIONS
                                " --clip animation.newt.nod --time 0 --var q.health=20 --json");
    expect_contains(sampled.out, quoted("'rotation':[-10,-20,30]"));
    expect_failure(keybone("extract newt.bbmodel -o baked --to tacz"), 1, "needs query.health");
    expect(!file_exists("baked"));
    expect_equal(keybone("extract newt.bbmodel -o baked --to tacz --var q.health=1").status, 0);
}

TEST(a_project_without_clips_gives_no_animation_file)
{
    put_file("newt.bbmodel", quoted(replaced(plain_project(), "'animations'", "'unread'")));
    expect_equal(keybone("extract newt.bbmodel -o out").status, 0);
    expect(file_exists(GEOMETRY) && !file_exists("out/animations"));
}

TEST(extract_names_what_a_geometry_cannot_hold)
{
    const char *elements = formatted(
        "%s, {'uuid': 'h', 'name': 'hitbox', 'visibility': false}, {'uuid': 'x', 'name': 'guide', "
        "'export': false}, {'uuid': 'l', 'name': 'tip', 'type': 'locator', 'position': [1, 2, 3]}, "
        "{'uuid': 'm', 'name': 'tip', 'type': 'locator'}, {'uuid': 'n', 'name': 'goal', 'type': "
        "'null_object', 'ik_target': 'l'}",
        BOX);
    const char *texture = replaced(texture_entry("fire", 4, "rrrrrrrrgggggggg", 4, 2), "{",
                                   "{'render_mode': 'emissive', ");
    put_file("newt.bbmodel",
             quoted(project_with(elements, "'box', 'h', 'x', 'l', 'm', 'n', {'name': 'body'}",
                                 texture)));
    static const char *const warnings[] = {"hidden elements are left out: hitbox",
                                           "does not export is left out: guide",
                                           "repeat a name are left out: tip",
                                           "a geometry has no IK",
                                           "'body' is now body2",
                                           "only their first frame: fire",
                                           "needs a material in the pack: fire (emissive)"};
    const Run run = keybone("extract newt.bbmodel -o out --json");
    EACH_ROW (i, warnings)
        expect_contains(run.out, warnings[i]);
    expect_contains(get_file(GEOMETRY), "\"tip\": [-1, 2, 3]");
}

TEST(names_from_the_project_stay_inside_the_folder)
{
    const char *textures = formatted(
        "%s, %s, %s, %s", box_texture(), texture_entry("../../../Red Coat.png", 1, "r", 1, 1),
        texture_entry("red-coat", 1, "g", 1, 1), texture_entry("..", 1, "b", 1, 1));
    const char *project = replaced(project_with(BOX, "'box'", textures), "'resolution'",
                                   "'model_identifier': '../../up', 'resolution'");
    expect_equal(keybone_with_input(quoted(project), "extract - -o out").status, 0);
    expect_equal(count_entries("out/textures/entity"), 4);
    expect(file_exists("out/models/entity/up.geo.json"));
    expect(file_exists("out/textures/entity/up_red_coat.png"));
    expect(file_exists("out/textures/entity/up_red_coat_2.png"));
    expect(file_exists("out/textures/entity/up_texture.png"));
}

TEST(extract_replaces_nothing_unless_it_is_forced)
{
    put_file("newt.bbmodel", quoted(plain_project()));
    const Run dry = keybone("extract newt.bbmodel -o out --dry-run --json");
    expect_contains(dry.out, quoted("'written':false"));
    expect_contains(dry.out, quoted("{'path':'" TEXTURE "','kind':'texture','status':'new'"));
    expect(!file_exists("out"));
    put_file(TEXTURE, "mine");
    expect_failure(keybone("extract newt.bbmodel -o out"), 1, "it would replace " TEXTURE);
    expect_text(get_file(TEXTURE), "mine");
    expect(!file_exists("out/models"));
    expect_contains(keybone("extract newt.bbmodel -o out --force").out, "replaced   " TEXTURE);
    expect_contains(keybone("extract newt.bbmodel -o out").out, "unchanged  " TEXTURE);
}

TEST(a_failed_extract_leaves_nothing_behind)
{
    put_file("newt.bbmodel", quoted(plain_project()));
    put_file("out/textures", "a file where a folder should be");
    expect(keybone("extract newt.bbmodel -o out").status != 0);
    expect_equal(count_entries("out"), 1);
    put_file("newt.bbmodel", quoted(replaced(plain_project(), "base64,", "base64,AAAA")));
    expect_failure(keybone("extract newt.bbmodel -o other"), 2,
                   "newt.bbmodel: the project's texture 'skin.png': it is damaged");
    expect(!file_exists("other"));
}

TEST(a_projects_rig_and_textures_last_until_its_model_changes)
{
    put_file("newt.bbmodel", quoted(plain_project()));
    Session *session = session_on_file("newt.bbmodel");
    Document *document = session->document;
    expect_equal(document_rig(document)->certainty, RIG_OF_PROJECT);
    const unsigned version = document_rig_version(document, NULL);
    const Image *texture = document_texture(document, NULL);
    require(texture, "it has no texture");
    perform(session, "select body rotation 0; set 1 2 3; duplicate other; undo; write");
    expect(document_texture(document, NULL) == texture);
    expect_equal(document_rig_version(document, NULL), version);
    put_file("newt.bbmodel", quoted(rich_project()));
    perform(session, "reload");
    expect_equal(document_rig(document)->cube_count, 4);
}

#endif

TEST(the_help_speaks_of_its_own_flags)
{
    const char *help = keybone("extract --help").out;
    expect_contains(help, "the folder that gets the geometry");
    expect_lacks(help, "standard output");
    expect_lacks(help, "neoforge");
}
