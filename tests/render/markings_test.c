/* What ASCII shows of a small rig's texture: its colours, its markings and its eyes. */
#include "keybone/render/render.h"
#include "support/clips.h"

#include <stdlib.h>

enum { TEXELS = 16, COLUMNS = 40, ROWS = 20 };

/* The upper left quarter is a face of two close greens, with a black eye and a white one. The rest
 * is transparent. */
static Image face_texture(void)
{
    Image image = {TEXELS, TEXELS, mem_alloc((size_t)TEXELS * TEXELS, sizeof(Colour))};
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            image.pixels[y * TEXELS + x] = (Colour){20, (x + y) % 2 ? 130 : 150, 20, OPAQUE};
    image.pixels[3 * TEXELS + 2] = (Colour){0, 0, 0, OPAQUE};
    image.pixels[3 * TEXELS + 5] = (Colour){255, 255, 255, OPAQUE};
    test_release_later(free, image.pixels);
    return image;
}

/* Draws a cube whose front starts at `u` in the texture. */
static Picture draw(int u, Paint paint)
{
    const Rig *rig = rig_of(formatted("{'name': 'a', 'cubes': [{'origin': [-4, -4, -4], 'size': "
                                      "[8, 8, 8], 'uv': {'north': {'uv': [%d, 0]}}}]}",
                                      u));
    const Image texture = face_texture();
    const Side sides[] = {SIDE_NONE};
    paint.sides = sides;
    paint.selected = NOT_FOUND;
    if (!paint.texture)
        paint.texture = &texture;
    Pose *pose = pose_create(rig);
    const Camera camera = camera_fit(VIEW_FRONT, (Bounds){true, -5, 5, -5, 5}, COLUMNS, ROWS, 2);
    const Picture picture = render_picture(PICTURE_ASCII, pose, &camera, &paint);
    pose_free(pose);
    test_release_later(free, picture.cells);
    return picture;
}

static int count_glyph(Picture picture, uint32_t glyph)
{
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += picture.cells[i].glyph == glyph;
    return count;
}

static int count_not_green(Picture picture)
{
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        const Colour colour = picture.cells[i].fore;
        count += colour.alpha && (colour.green <= colour.red || colour.green <= colour.blue);
    }
    return count;
}

TEST(eyes_are_marked_and_mottling_is_not)
{
    /* A texel is at most 4 columns by 2 rows, so it touches at most 5 by 3 cells. */
    const Picture picture = draw(0, (Paint){.faint_fill = true});
    expect(count_glyph(picture, '%') > 0 && count_glyph(picture, '%') <= 15);
    expect(count_glyph(picture, 'o') > 0 && count_glyph(picture, 'o') <= 15);
}

TEST(a_transparent_cube_has_no_outline)
{
    expect(count_glyph(draw(0, (Paint){.faint_fill = true}), '|') > 0);
    expect_equal(count_glyph(draw(8, (Paint){.faint_fill = true}), '|'), 0);
}

TEST(lines_take_the_colour_of_their_cube)
{
    const Picture picture = draw(0, (Paint){.coloured_lines = true, .faint_fill = true});
    expect(count_glyph(picture, '|') > 0);
    for (int i = 0; i < picture.width * picture.height; i++)
        if (picture.cells[i].glyph == '|')
            expect(picture.cells[i].fore.green > picture.cells[i].fore.red);
}

TEST(without_a_fill_the_outline_is_bare)
{
    expect_equal(count_glyph(draw(0, (Paint){.coloured_lines = true}), '%'), 0);
    expect_equal(count_glyph(draw(0, (Paint){0}), '%'), 0);
    expect(count_glyph(draw(8, (Paint){0}), '|') > 0);
}

/* The left half of the face is green, and the right half has four other hues. */
TEST(a_moving_figure_keeps_to_its_main_colours)
{
    static const Colour OTHERS[] = {
        {220, 0, 0, OPAQUE}, {0, 0, 220, OPAQUE}, {220, 0, 220, OPAQUE}, {220, 220, 220, OPAQUE}};
    const Image texture = face_texture();
    for (int y = 0; y < 8; y++)
        for (int x = 4; x < 8; x++)
            texture.pixels[y * TEXELS + x] = OTHERS[y / 2];
    Paint paint = {.texture = &texture, .coloured_lines = true, .faint_fill = true};
    expect(count_not_green(draw(0, paint)) > 0);
    paint.main_colours_only = true;
    expect_equal(count_not_green(draw(0, paint)), 0);
}
