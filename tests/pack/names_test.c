/* Rigs and textures that are found by their names, in packs that do not say which is whose. */
#include "keybone/base/file.h"
#include "keybone/pack/textures.h"
#include "support/packs.h"
#include "support/script.h"

#define MOD "src/main/resources/assets/sea/"
#define CLIPS MOD "animations/entity/eel.animation.json"
#define RIG MOD "geo/entity/eel.geo.json"
#define TEXTURES MOD "textures/"

static void put_eel(void)
{
    put_clips_of(CLIPS, "spine fin gill");
    put_rig_of(RIG, "spine fin");
}

TEST(a_namesake_beats_a_stranger_whatever_its_endings_and_folders)
{
    static const struct {
        const char *clips, *rig;
    } rows[] = {
        {"animations/big_eel.animation.json", "geo/big_eel.geo.json"},
        {"animations/big_eel_animations.json", "geo/big_eel_geo.json"},
        {"animations/BigEel.anim.json", "geo/mobs/big-eel_model.json"},
        {"animations/animation.bigeel.json", "models/geometry.big_eel.json"},
        {"animations/big_eel/animation.json", "geo/big_eel/model.geo.json"},
        {"geckolib/animations/big_eel.animation.json", "geckolib/models/big_eel.geo.json"},
        {"animations/big_eel.animation.json", "geckolib/models/entity/big_eel.geo.json"},
        {"animations/big_eel.animation.json", "geo_models/big_eel_geo.json"},
        {"clips/big_eel.animation.json", "clips/big_eel.json"},
    };
    EACH_ROW (i, rows) {
        const char *clips = formatted("%zu/assets/sea/%s", i, rows[i].clips);
        const char *rig = formatted("%zu/assets/sea/%s", i, rows[i].rig);
        put_clips_of(clips, "spine fin gill");
        put_rig_of(rig, "spine");
        put_rig_of(formatted("%zu/assets/sea/geo/big.geo.json", i), "spine fin gill");
        expect_rig(clips, rig);
    }
}

TEST(of_namesakes_the_one_in_the_parallel_subfolder_wins)
{
    put_clips_of(CLIPS, "spine fin");
    put_rig_of(MOD "geo/block/eel.geo.json", "spine fin");
    put_json(MOD "models/entity/eel.json", "{'parent': 'item/generated'}");
    put_rig_of(MOD "geo/entities/eel.geo.json", "spine");
    expect_rig(CLIPS, MOD "geo/entities/eel.geo.json");
}

TEST(a_stranger_needs_most_of_the_bones_and_loses_to_a_relative)
{
    put_clips_of(CLIPS, "spine fin gill jaw");
    put_rig_of(MOD "geo/crab.geo.json", "spine fin claw");
    expect_rig(CLIPS, NULL);
    put_rig_of(MOD "geo/ray.geo.json", "spine fin gill jaw");
    expect_contains(keybone("list --rigs " CLIPS).out, "ray.geo.json (guessed from the bones)");
    put_rig_of(MOD "geo/eel_male.geo.json", "spine fin gill");
    expect_contains(keybone("list --rigs " CLIPS).out, "eel_male.geo.json (similar name)");
    put_rig_of(RIG, "spine");
    expect_contains(keybone("list --rigs " CLIPS).out, "  rig      " RIG " (same name)\n");
}

TEST(another_namespace_may_hold_the_rig_and_the_texture)
{
    put_clips_of("assets/sea/animations/eel.animation.json", "spine fin");
    put_rig_of("assets/lib/geo/eel.geo.json", "spine fin");
    put_image("assets/art/textures/eel.png", 32, 16);
    expect_rig("assets/sea", "assets/lib/geo/eel.geo.json");
    expect_texture("assets/sea", "assets/art/textures/eel.png");
    put_image("assets/lib/textures/a/eel.png", 32, 16);
    expect_texture("assets/sea", "assets/lib/textures/a/eel.png");
}

TEST(each_texture_beats_all_of_those_before_it)
{
    static const struct {
        const char *path;
        int width, height;
    } rows[] = {
        {"entity/eel_glowmask.png", 32, 16}, {"misc/eel.png", 50, 50},
        {"entity/eel/red.png", 32, 16},      {"entity/eel_red_dotted.png", 32, 16},
        {"entity/eel_angry.png", 32, 16},    {"entity/eel_default.png", 32, 16},
        {"block/eel.png", 128, 64},          {"entity/fish/Eel.png", 64, 32},
        {"entity/eel.png", 64, 32},
    };
    put_eel();
    put_image(TEXTURES "entity/steel.png", 32, 16);
    put_image(TEXTURES "item/eel.png", 16, 16);
    put_image(TEXTURES "entity/eel_tail.png", 16, 16);
    expect_texture(CLIPS, NULL);
    EACH_ROW (i, rows) {
        const char *path = formatted(TEXTURES "%s", rows[i].path);
        put_image(path, rows[i].width, rows[i].height);
        expect_texture(CLIPS, path);
    }
}

TEST(masks_maps_icons_and_other_rigs_skins_are_passed_over)
{
    static const char *const passed_over[] = {"eel_glowmask", "eel_e",        "eel_n",
                                              "eel_overlay",  "eel_emissive", "eel_shiny",
                                              "eel_icon",     "gui/eel",      "eel_king"};
    put_eel();
    put_rig_of(MOD "geo/eel_king.geo.json", "crown");
    put_image(TEXTURES "x/eel_with_white_dots.png", 32, 16);
    EACH_ROW (i, passed_over) {
        put_image(formatted(TEXTURES "entity/%s.png", passed_over[i]), 32, 16);
        expect_texture(CLIPS, TEXTURES "x/eel_with_white_dots.png");
    }
}

TEST(a_word_of_the_rigs_own_name_is_no_mark_and_a_shorter_name_will_do)
{
    put_clips_of(MOD "animations/glow_eel_baby.animation.json", "spine");
    put_rig_of(MOD "geo/glow_eel_baby.geo.json", "spine");
    put_image(TEXTURES "eel.png", 32, 16);
    put_image(TEXTURES "glow_eel.png", 32, 16);
    expect_texture(MOD, TEXTURES "glow_eel.png");
}

TEST(a_loose_rig_takes_an_unnamed_image_beside_it)
{
    put_clips_of("work/eel.animation.json", "spine");
    put_rig_of("work/eel.geo.json", "spine");
    put_image("work/texture.png", 32, 16);
    expect_texture("work", "work/texture.png");
}

TEST(stacked_frames_fit_only_with_their_metadata)
{
    put_eel();
    put_image(TEXTURES "eel_red.png", 32, 48);
    expect_texture(CLIPS, NULL);
    put_json(TEXTURES "eel_red.png.mcmeta", "{'animation': {}}");
    expect_texture(CLIPS, TEXTURES "eel_red.png");
}

#ifdef HAVE_STB
TEST(an_animated_texture_is_cut_to_its_first_frame)
{
    put_eel();
    Colour pixels[2 * 3] = {0};
    Buffer png = {0};
    Error error;
    require(image_add_png(&(Image){2, 3, pixels}, &png, &error), "%s", error.message);
    require(file_write("strip.png", png.data, png.length, &error), "%s", error.message);
    buffer_free(&png);
    put_json("strip.png.mcmeta", "{'animation': {'frametime': 2}}");
    Image image;
    const Rig *rig = document_rig(session_on_file(CLIPS)->document);
    require(pack_read_texture("strip.png", rig, &image, &error), "%s", error.message);
    expect_equal(image.height, 1);
    image_free(&image);
}
#endif

TEST(the_list_for_the_picker_has_each_image_once_with_the_likeliest_first)
{
    static const char *const wanted[] = {"eel.png", "eel_red.png", "eel_glowmask.png", "crab.png",
                                         "a_stone.png"};
    put_eel();
    EACH_ROW (i, wanted)
        put_image(formatted(TEXTURES "%s", wanted[i]), 32, i + 1 < COUNT_OF(wanted) ? 16 : 32);
    TextureChoices choices = {0};
    document_list_textures(session_on_file(CLIPS)->document, &choices);
    require(choices.count == COUNT_OF(wanted), "there are %zu", choices.count);
    EACH_ROW (i, wanted)
        expect(text_ends_with(choices.items[i].path, formatted("/%s", wanted[i])));
    ARRAY_FREE(choices);
}

TEST(a_built_in_rig_is_listed_by_its_name_and_only_with_the_flag)
{
    put_clips_of("wave.json", "right_arm");
    expect_rig("wave.json", "player");
    expect_texture("wave.json", NULL);
    expect_lacks(keybone("list wave.json --json").out, "\"rig\"");
    expect_failure(keybone("list wave.json --rigs --base nowhere"), 2, "--base needs a pack's");
}
