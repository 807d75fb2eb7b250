/* Textures on cubes, by the layout that Bedrock gives them, and the styles that show them. */
#include "keybone/base/file.h"
#include "keybone/base/terminal_colours.h"
#include "keybone/render/render.h"
#include "support/clips.h"
#include "support/program.h"

#include <stdlib.h>

enum { SIDE = 42, TEXELS = 16 };

/* Each texel's red and green are its own place. The one at 15, 15 is a hole. */
static Image numbered_texture(void)
{
    Image image = {TEXELS, TEXELS, mem_alloc((size_t)TEXELS * TEXELS, sizeof(Colour))};
    for (int i = 0; i + 1 < TEXELS * TEXELS; i++)
        image.pixels[i] = (Colour){(uint8_t)(i % TEXELS), (uint8_t)(i / TEXELS), 0, OPAQUE};
    test_release_later(free, image.pixels);
    return image;
}

/* Of a cube two units a side, what shows in the upper left quarter. */
static Colour upper_left(const char *members, View view)
{
    const Rig *rig = rig_of(formatted(
        "{'name': 'a', 'cubes': [{'origin': [-1, -1, -1], 'size': [2, 2, 2], %s}]}", members));
    const Image texture = numbered_texture();
    const Side sides[] = {SIDE_NONE};
    Pose *pose = pose_create(rig);
    const Camera camera = camera_fit(view, (Bounds){true, -1, 1, -1, 1}, SIDE, SIDE, 1);
    Image image = render_image(
        pose, &camera,
        &(Paint){.sides = sides, .selected = NOT_FOUND, .texture = &texture, .unshaded = true});
    const Colour colour = image.pixels[SIDE / 4 * SIDE + SIDE / 4];
    image_free(&image);
    pose_free(pose);
    return colour;
}

TEST(each_face_shows_its_own_texels_the_right_way_up)
{
    static const struct {
        const char *members;
        View view;
        int u, v; /* -1 where nothing shows */
    } rows[] = {
        {"'uv': [1, 3]", VIEW_RIGHT, 1, 5},
        {"'uv': [1, 3]", VIEW_FRONT, 3, 5},
        {"'uv': [1, 3]", VIEW_LEFT, 5, 5},
        {"'uv': [1, 3]", VIEW_BACK, 7, 5},
        {"'uv': [1, 3]", VIEW_TOP, 3, 3},
        {"'uv': [1, 3], 'mirror': true", VIEW_FRONT, 4, 5},
        {"'uv': [1, 3], 'mirror': true", VIEW_LEFT, 2, 5},
        {"'uv': {'north': {'uv': [8, 9]}}", VIEW_FRONT, 8, 9},
        {"'uv': {'north': {'uv': [8, 9], 'uv_size': [-2, -2]}}", VIEW_FRONT, 7, 8},
        {"'uv': {'north': {'uv': [8, 9], 'uv_rotation': 90}}", VIEW_FRONT, 8, 10},
        {"'uv': {'north': {'uv': [8, 9]}}", VIEW_LEFT, -1, -1},
        {"'uv': {'north': {'uv': [15, 15], 'uv_size': [1, 1]}}", VIEW_FRONT, -1, -1},
        {"'uv': {'north': {'uv': [15, 15], 'uv_size': [1, 1]}, 'south': {'uv': [2, 4]}}",
         VIEW_FRONT, 3, 4},
        {"'uv': {'north': {'uv': [-50, 1e9]}}", VIEW_FRONT, 0, 15},
    };
    EACH_ROW (i, rows) {
        const Colour colour = upper_left(rows[i].members, rows[i].view);
        expect_equal(colour.alpha ? colour.red : -1, rows[i].u);
        expect_equal(colour.alpha ? colour.green : -1, rows[i].v);
    }
}

TEST(colours_go_to_the_nearest_of_a_terminals)
{
    expect_equal(colour_terminal_index((Colour){255, 0, 0, OPAQUE}), 196);
    expect_equal(colour_terminal_index((Colour){90, 140, 170, OPAQUE}), 67);
    expect_equal(colour_terminal_index((Colour){128, 128, 128, OPAQUE}), 244);
    expect_equal(colour_terminal_index((Colour){0, 0, 0, OPAQUE}), 16);
}

TEST(dark_browns_and_teals_keep_their_hue_in_256_colours)
{
    static const Colour BROWNS[] = {
        {100, 62, 35, OPAQUE}, {84, 44, 32, OPAQUE}, {115, 85, 60, OPAQUE}};
    EACH_ROW (i, BROWNS) {
        const Colour shown = colour_of_terminal_index(colour_terminal_index(BROWNS[i]));
        expect(shown.red > shown.green && shown.green >= shown.blue);
    }
    const Colour teal =
        colour_of_terminal_index(colour_terminal_index((Colour){30, 75, 72, OPAQUE}));
    expect(teal.green > teal.red && teal.blue > teal.red);
    expect(colour_terminal_index((Colour){62, 58, 55, OPAQUE}) >= 232);
}

#define RIG(id)                                                                                    \
    "{'description': {'identifier': 'geometry." id                                                 \
    "'}, 'bones': [{'name': 'head', 'cubes': [{'size': [2, 2, 2]}]}]}"
#define RENDER "render pack/animations/cow.animation.json "

static void put_entity(const char *name, const char *geometries)
{
    put_file(formatted("pack/entity/%s.entity.json", name),
             quoted(formatted("{'minecraft:client_entity': {'description': {'geometry': {%s}, "
                              "'textures': {'default': 'textures/hide'}, 'animations': {'a': "
                              "'animation.cow.nod', 'b': 'animation.cow.baby_nod'}}}}",
                              geometries)));
}

static void put_pack(void)
{
    put_file("pack/manifest.json",
             quoted("{'format_version': 2, 'header': {}, 'modules': [{'type': 'resources'}]}"));
    put_file("pack/models/all.json", quoted("{'minecraft:geometry': [" RIG("bull") ", " RIG(
                                         "adult") ", " RIG("calf") "]}"));
    put_file("pack/animations/cow.animation.json",
             quoted("{'animations': {'animation.cow.nod': {'animation_length': 0.2, 'bones': "
                    "{'head': {}}}, 'animation.cow.baby_nod': {}}}"));
    put_entity("bull", "'default': 'geometry.bull'");
    put_entity("cow", "'baby': 'geometry.calf', 'default': 'geometry.adult'");
}

TEST(the_entity_named_like_the_file_gives_the_rig)
{
    put_pack();
    expect_contains(keybone(RENDER "--clip *.nod").err, "the rig is geometry.adult,");
    expect_contains(keybone(RENDER "--clip *baby_nod").err, "the rig is geometry.calf,");
}

TEST(a_missing_or_damaged_texture_gives_flat_colours_and_says_so)
{
    put_pack();
    const Run missing = keybone(RENDER "--clip *.nod --style blocks");
    put_file("pack/textures/hide.png", "no picture");
    const Run damaged = keybone(RENDER "--clip *.nod --style blocks");
    expect_contains(missing.err, "no texture was found");
    expect_contains(damaged.err, "the colours are flat");
    expect_equal(damaged.status, 0);
    expect_contains(damaged.out, "\xE2\x96\x80");
    expect_text(damaged.out, missing.out);
}

/* The cube fills all but a margin of one cell, which is 6x3 cells or 12x12 dots. Its outline is the
 * outermost of those dots. */
TEST(braille_outlines_a_cube)
{
    const Rig *rig = rig_of("{'name': 'a', 'cubes': [{'origin': [0, 0, 0], 'size': [6, 6, 6]}]}");
    const Side sides[] = {SIDE_NONE};
    const Camera camera = {.view = VIEW_FRONT,
                           .width = 8,
                           .height = 5,
                           .x_scale = 1,
                           .y_scale = 0.5F,
                           .x_origin = 0.5F,
                           .y_origin = 3.5F};
    Pose *pose = pose_create(rig);
    Picture picture = render_picture(PICTURE_BRAILLE, pose, &camera,
                                     &(Paint){.sides = sides, .selected = NOT_FOUND});
    Buffer text = {0};
    picture_add_text(&picture, false, &text);
    expect_text(kept(&text), "\n"
                             " ⡏⠉⠉⠉⠉⢹\n"
                             " ⡇    ⢸\n"
                             " ⣇⣀⣀⣀⣀⣸\n"
                             "\n");
    picture_free(&picture);
    pose_free(pose);
}

TEST(the_style_flag_chooses_braille)
{
    put_pack();
    const Run run = keybone(RENDER "--clip *.nod --style braille");
    expect_equal(run.status, 0);
    expect_contains(run.out, "⡇");
    expect_lacks(run.out, "⣿");
}

TEST(pictures_that_make_no_sense_are_refused)
{
    static const struct {
        const char *flags, *message;
    } rows[] = {
        {"--style oil", "there is no style 'oil'"},
        {"--view below", "there is no view 'below'"},
        {"-o a.jpg", "the images that render writes are .png and .gif"},
        {"--time 0,1 -o a.png", "a PNG shows one time"},
        {"--time 1 -o a.gif", "show the whole clip, and take no --time"},
        {"--play", "--play draws on a terminal"},
        {"--size 5000x5 -o a.png", "--size needs WIDTHxHEIGHT, each from 1 to 4096, not '5000x5'"},
    };
    put_pack();
    EACH_ROW (i, rows) {
        const Run run = keybone(formatted(RENDER "--clip *.nod %s", rows[i].flags));
        expect_equal(run.status, 2);
        expect_contains(run.err, rows[i].message);
    }
    expect(!get_file("a.png") && !get_file("a.gif"));
}

TEST(a_png_has_the_entitys_texture_on_nothing)
{
    Image image = {0};
    Error error;
    Buffer red = {0};
    put_pack();
    put_file("pack/textures/hide.png", "");
    if (!image_add_png(&(Image){1, 1, &(Colour){200, 10, 20, OPAQUE}}, &red, &error)) {
        expect_contains(keybone(RENDER "--clip *.nod -o a.png").err, "libstb-dev");
        return;
    }
    expect(file_write("pack/textures/hide.png", red.data, red.length, &error));
    buffer_free(&red);
    expect_equal(keybone(RENDER "--clip *.nod --flat --size 40x20 -o a.png").status, 0);
    if (expect(image_read("a.png", &image, &error)) && expect_equal(image.width, 40) &&
        expect_equal(image.height, 20)) {
        expect_equal(image.pixels[0].alpha, 0);
        expect_equal(colour_rgb(image.pixels[10 * 40 + 20]), 0xC80A14);
    }
    image_free(&image);
}

/* Each frame has a control block: 21 F9 04, its flags, and its delay. */
TEST(a_gif_has_a_frame_every_four_hundredths)
{
    put_pack();
    const Run run = keybone(RENDER "--clip *.nod --size 8x8 -o a.gif");
#ifdef HAVE_CGIF
    Buffer gif = {0};
    Error error;
    int centiseconds = 0;
    expect_equal(run.status, 0);
    expect(file_read("a.gif", &gif, &error) && text_starts_with(gif.data, "GIF89a"));
    for (size_t i = 0; i + 4 < gif.length; i++)
        if (text_starts_with(gif.data + i, "\x21\xF9\x04"))
            centiseconds += gif.data[i + 4];
    expect_equal(centiseconds, 24);
    buffer_free(&gif);
#else
    expect_contains(run.err, "libcgif-dev");
#endif
}

#ifdef HAVE_STB
TEST(a_tga_that_is_cut_short_is_damaged)
{
    static const char plain[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\30\0BGRBGR";
    static const char packed[] = "\0\0\12\0\0\0\0\0\0\0\0\0\3\0\1\0\30\0\201BGR\0BGR";
    static const struct {
        const char *bytes;
        size_t length;
        int width;
    } rows[] = {{plain, sizeof plain - 1, 2}, {packed, sizeof packed - 1, 3}};
    EACH_ROW (i, rows) {
        Image image = {0};
        Error error = {0};
        expect(file_write("whole.tga", rows[i].bytes, rows[i].length, &error));
        expect(image_read("whole.tga", &image, &error));
        expect_equal(image.width, rows[i].width);
        image_free(&image);
        expect(file_write("short.tga", rows[i].bytes, rows[i].length - 1, &error));
        expect(!image_read("short.tga", &image, &error));
        expect_text(error.message, "short.tga: it is damaged, or is no PNG or TGA image");
    }
}
#endif

TEST(a_baby_whose_texture_is_missing_does_not_wear_the_adults)
{
    put_pack();
    put_file("pack/textures/hide.png", "no picture");
    put_file("pack/entity/cow.entity.json",
             quoted("{'minecraft:client_entity': {'description': {'geometry': {'baby': "
                    "'geometry.calf'}, 'textures': {'default': 'textures/hide', 'baby': "
                    "'textures/gone'}, 'animations': {'b': 'animation.cow.baby_nod'}}}}"));
    expect_contains(keybone(RENDER "--clip *baby_nod --style blocks").err, "no texture was found");
}
