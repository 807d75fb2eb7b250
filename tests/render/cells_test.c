/* From samples to cells: the glyphs and colours of blocks, of Braille, and of a crowded rig's
 * ASCII.
 */
#include "keybone/base/terminal_colours.h"
#include "keybone/render/render.h"
#include "support/clips.h"

#include <stdlib.h>

enum { WIDTH = 24, HEIGHT = 12, TEXELS = 16 };

static const Colour RED = {200, 20, 20, OPAQUE};
static const Colour GREEN = {20, 200, 20, OPAQUE};
static const Colour WHITE = {255, 255, 255, OPAQUE};
static const Colour NAVY = {0, 0, 40, OPAQUE};

/* A cell is one of the rig's pixels wide and two high, and the origin is the bottom left corner. */
static const Camera CAMERA = {.view = VIEW_FRONT,
                              .width = WIDTH,
                              .height = HEIGHT,
                              .x_scale = 1,
                              .y_scale = 0.5F,
                              .x_origin = -0.5F,
                              .y_origin = HEIGHT - 0.5F};

typedef enum { TEXEL_RED, TEXEL_GREEN, TEXEL_NAVY, TEXEL_WHITE, TEXEL_HOLE } Texel;

/* A flat cube that faces the camera, all in one texel. A smaller `z` is nearer. */
static const char *card(double x, double y, double z, double width, double height, Texel texel)
{
    return formatted("{'origin': [%g, %g, %g], 'size': [%g, %g, 0], 'uv': {'north': {'uv': [%d, "
                     "0], 'uv_size': [1, 1]}}}",
                     x, y, z, width, height, (int)texel);
}

static const char *bone(const char *name, const char *cubes)
{
    return formatted("{'name': '%s', 'cubes': [%s]}", name, cubes);
}

/* Adds enough small cubes to make a rig crowded. They are out of the picture. */
static const char *crowded(const char *bones)
{
    const char *specks = card(-9, 0, 0, 1, 1, TEXEL_RED);
    for (int i = 0; i < 5; i++)
        specks = formatted("%s, %s", specks, specks);
    return formatted("%s, %s", bones, bone("specks", specks));
}

static Picture drawn(PictureStyle style, const char *bones, Paint paint)
{
    Colour texels[TEXELS * TEXELS] = {RED, GREEN, NAVY, WHITE};
    const Image texture = {TEXELS, TEXELS, texels};
    const Rig *rig = rig_of(bones);
    Pose *pose = pose_create(rig);
    Side *sides = render_find_sides(rig);
    paint.sides = sides;
    paint.texture = &texture;
    paint.unshaded = true;
    const Picture picture = render_picture(style, pose, &CAMERA, &paint);
    test_release_later(free, picture.cells);
    free(sides);
    pose_free(pose);
    return picture;
}

static const Paint PLAIN = {.selected = NOT_FOUND};

/* The cell that holds a point of the rig. */
static PictureCell cell_at(Picture picture, int x, int y)
{
    return picture.cells[(HEIGHT - 1 - y / 2) * WIDTH + x];
}

TEST(blocks_take_the_glyph_that_has_the_figures_shape)
{
    static const struct {
        BlockGlyphs glyphs;
        double x, y, width, height; /* within one cell */
        uint32_t glyph;
    } rows[] = {
        {GLYPHS_HALVES, 0, 0, 1, 1, U'▄'},
        {GLYPHS_HALVES, 0, 1, 1, 1, U'▀'},
        {GLYPHS_QUADRANTS, 0, 0, 1, 1, U'▄'},
        {GLYPHS_QUADRANTS, 0.5, 0, 0.5, 2, U'▐'},
        {GLYPHS_QUADRANTS, 0, 1, 0.5, 1, U'▘'},
        {GLYPHS_QUADRANTS, 0.5, 0, 0.5, 1, U'▗'},
        {GLYPHS_EIGHTHS, 0, 0, 1, 0.5, U'▂'},
        {GLYPHS_EIGHTHS, 0, 0, 0.75, 2, U'▊'},
        {GLYPHS_EIGHTHS, 0, 1.75, 1, 0.25, U'▔'},
        /* Unicode names these SEXTANT-1, SEXTANT-34 and SEXTANT-3456. */
        {GLYPHS_SEXTANTS, 0, 1.33, 0.5, 0.67, 0x1FB00},
        {GLYPHS_SEXTANTS, 0, 0.67, 1, 0.67, 0x1FB0B},
        {GLYPHS_SEXTANTS, 0, 0, 1, 1.33, 0x1FB39},
        {GLYPHS_SEXTANTS, 0, 0, 0.5, 2, U'▌'},
    };
    EACH_ROW (i, rows) {
        const char *cube =
            card(4 + rows[i].x, 4 + rows[i].y, 0, rows[i].width, rows[i].height, TEXEL_RED);
        const Paint paint = {.selected = NOT_FOUND, .block_glyphs = rows[i].glyphs};
        const PictureCell cell = cell_at(drawn(PICTURE_BLOCKS, bone("a", cube), paint), 4, 4);
        expect_equal(cell.glyph, rows[i].glyph);
        expect_equal(colour_rgb(cell.fore), colour_rgb(RED));
        expect_equal(cell.back.alpha, 0);
    }
}

TEST(a_block_is_painted_if_a_third_of_it_is_covered)
{
    const char *bones = bone("a", card(2, 4, 0, 6, 0.33, TEXEL_RED));
    expect_equal(cell_at(drawn(PICTURE_BLOCKS, bones, PLAIN), 4, 4).glyph, U'▄');
}

TEST(a_block_is_cut_where_two_colours_meet)
{
    const char *bones = bone("a", formatted("%s, %s", card(2, 2, 0, 2.5, 8, TEXEL_RED),
                                            card(4.5, 2, 0, 3, 8, TEXEL_GREEN)));
    const PictureCell cut = cell_at(drawn(PICTURE_BLOCKS, bones, PLAIN), 4, 6);
    expect_equal(cut.glyph, U'▌');
    expect_equal(colour_rgb(cut.fore), colour_rgb(RED));
    expect_equal(colour_rgb(cut.back), colour_rgb(GREEN));
}

TEST(texels_that_no_glyph_can_part_are_averaged)
{
    const char *bones = bone("a", formatted("%s, %s", card(2, 2, 0, 2.25, 8, TEXEL_RED),
                                            card(4.25, 2, 0, 3, 8, TEXEL_GREEN)));
    const PictureCell cell = cell_at(drawn(PICTURE_BLOCKS, bones, PLAIN), 4, 6);
    expect_equal(colour_rgb(cell.fore), colour_rgb((Colour){110, 110, 20, OPAQUE}));
}

static const char *row_of(Picture picture, int y)
{
    Buffer text = {0};
    for (int x = 0; x < WIDTH; x++) {
        const PictureCell cell = cell_at(picture, x, y);
        buffer_add_char(&text, (char)(cell.ink == INK_NONE ? ' ' : cell.glyph));
    }
    return kept(&text);
}

TEST(a_crowded_figure_has_a_line_round_it_and_an_even_fill)
{
    const Picture picture =
        drawn(PICTURE_ASCII, crowded(bone("a", card(2.6, 5, 0, 7.8, 11, TEXEL_RED))), PLAIN);
    expect_contains(row_of(picture, 16), "   _______");
    expect_text(row_of(picture, 10), "  |#######|             ");
    expect_contains(row_of(picture, 4), "-------");
}

TEST(a_slanting_edge_gets_the_stroke_of_its_slope)
{
    const char *diamond = replaced(card(6, 6, 0, 12, 12, TEXEL_RED), "'uv': {",
                                   "'pivot': [12, 12, 0], 'rotation': [0, 0, 45], 'uv': {");
    const Picture picture = drawn(PICTURE_ASCII, crowded(bone("a", diamond)), PLAIN);
    const char *upper = row_of(picture, 16);
    const char *lower = row_of(picture, 6);
    expect(strchr(upper, '/') && strchr(upper, '/') < strchr(upper, '#'));
    expect(strchr(upper, '\\') && strchr(upper, '\\') > strrchr(upper, '#'));
    expect(strchr(lower, '\\') && strchr(lower, '\\') < strchr(lower, '#'));
    expect(strchr(lower, '/') && strchr(lower, '/') > strrchr(lower, '#'));
}

static const char *body_and_limb(double limb_z)
{
    return crowded(formatted("%s, %s", bone("body", card(2.6, 2, 0, 15.8, 20, TEXEL_RED)),
                             bone("limb", card(8.6, 6, limb_z, 4.8, 12, TEXEL_RED))));
}

TEST(bones_have_a_line_between_them_only_at_a_step)
{
    expect_text(row_of(drawn(PICTURE_ASCII, body_and_limb(-8), PLAIN), 12),
                "  |#####|####|####|     ");
    expect_text(row_of(drawn(PICTURE_ASCII, body_and_limb(-0.5), PLAIN), 12),
                "  |###############|     ");
}

TEST(the_selection_is_dense_and_the_rest_faint_with_no_colour)
{
    const Picture picture = drawn(PICTURE_ASCII, body_and_limb(-0.5), (Paint){.selected = 1});
    expect_text(row_of(picture, 12), "  |:::::|@@@@|::::|     ");
    expect_equal(cell_at(picture, 8, 12).ink, INK_SELECTED);
    expect_equal(cell_at(picture, 5, 12).ink, INK_CENTRE);
}

TEST(a_wide_selection_is_a_band_round_its_usual_fill)
{
    const Picture picture = drawn(PICTURE_ASCII, body_and_limb(8), (Paint){.selected = 0});
    expect_text(row_of(picture, 12), "  |@@:::::::::::@@|     ");
    expect_equal(cell_at(picture, 4, 12).ink, INK_SELECTED);
    expect_equal(cell_at(picture, 5, 12).ink, INK_CENTRE);
}

static const Paint STRIPING = {.selected = 0, .faint_fill = true, .stripes_large_selection = true};

TEST(a_large_selection_is_striped_and_looks_unselected_between_stripes)
{
    static const struct {
        int width, spacing;
    } rows[] = {{3, 2}, {15, 4}}; /* as bands, these would have 10 and 18 pieces */
    EACH_ROW (i, rows) {
        const char *bones = crowded(bone("a", card(3, 2, 0, rows[i].width, 20, TEXEL_RED)));
        const Picture striped = drawn(PICTURE_ASCII, bones, STRIPING);
        const Picture unselected =
            drawn(PICTURE_ASCII, bones, (Paint){.selected = NOT_FOUND, .faint_fill = true});
        for (int row = 1; row <= 10; row++) {
            const int y = 22 - 2 * row;
            if (row % rows[i].spacing == 0) {
                expect_equal(occurrences(row_of(striped, y), "@"), rows[i].width);
                continue;
            }
            expect_text(row_of(striped, y), row_of(unselected, y));
            for (int x = 0; x < WIDTH; x++)
                expect_equal(cell_at(striped, x, y).ink, cell_at(unselected, x, y).ink);
        }
    }
}

TEST(a_large_selection_behind_another_bone_has_whole_stripes)
{
    const char *bones = crowded(formatted("%s, %s", bone("a", card(3, 2, 2, 9, 20, TEXEL_RED)),
                                          bone("b", card(1, 0, 0, 16, 24, TEXEL_GREEN))));
    const Picture picture = drawn(PICTURE_ASCII, bones, STRIPING);
    expect_equal(occurrences(row_of(picture, 14), "*"), 9);
    expect_equal(occurrences(row_of(picture, 12), "*"), 0);
}

TEST(a_small_selection_is_never_striped)
{
    const Picture picture =
        drawn(PICTURE_ASCII, crowded(bone("a", card(3, 2, 0, 3, 16, TEXEL_RED))), STRIPING);
    for (int y = 2; y < 18; y += 2)
        expect_contains(row_of(picture, y), "@@@");
}

TEST(with_a_faint_fill_a_selection_changes_no_cell_away_from_itself)
{
    const char *bones = crowded(formatted("%s, %s, %s", bone("a", card(1, 2, 0, 6, 20, TEXEL_RED)),
                                          bone("b", card(7, 2, 0, 7, 20, TEXEL_NAVY)),
                                          bone("c", card(14, 2, 0, 8, 20, TEXEL_GREEN))));
    Paint paint = {.selected = NOT_FOUND, .coloured_lines = true, .faint_fill = true};
    const Picture before = drawn(PICTURE_ASCII, bones, paint);
    paint.selected = 0;
    const Picture after = drawn(PICTURE_ASCII, bones, paint);
    expect_contains(row_of(after, 12), "@@");
    for (int y = 0; y < 2 * HEIGHT; y += 2) {
        for (int x = 8; x < WIDTH; x++) {
            expect_equal(cell_at(after, x, y).glyph, cell_at(before, x, y).glyph);
            expect_equal(colour_rgb(cell_at(after, x, y).fore),
                         colour_rgb(cell_at(before, x, y).fore));
        }
    }
}

TEST(a_stripe_of_one_cell_does_not_break_a_run_of_colour)
{
    const char *body = card(2, 2, 0, 18, 16, TEXEL_RED);
    const char *stripes = formatted("%s, %s", card(6, 2, -0.5, 1, 16, TEXEL_GREEN),
                                    card(12, 2, -0.5, 2, 16, TEXEL_GREEN));
    const Picture picture =
        drawn(PICTURE_ASCII, crowded(bone("a", formatted("%s, %s", body, stripes))),
              (Paint){.selected = NOT_FOUND, .coloured_lines = true});
    expect(cell_at(picture, 6, 10).fore.red > cell_at(picture, 6, 10).fore.green);
    expect(cell_at(picture, 12, 10).fore.red < cell_at(picture, 12, 10).fore.green);
}

static const Paint FILLED = {.selected = NOT_FOUND, .faint_fill = true};

/* A green body, with a second bone of that name and those cubes. */
static const char *body_with(const char *name, const char *cubes)
{
    return formatted("%s, %s", bone("body", card(2, 2, 0, 20, 20, TEXEL_GREEN)), bone(name, cubes));
}

TEST(a_bone_named_for_an_eye_is_marked_however_small)
{
    static const struct {
        const char *name;
        int marks;
    } rows[] = {{"eye_left", 1}, {"RightPupil", 1}, {"eyelid", 0}, {"nose", 0}};
    EACH_ROW (i, rows) {
        const char *bones = body_with(rows[i].name, card(8.2, 12.5, -0.1, 0.6, 0.6, TEXEL_GREEN));
        const Picture picture = drawn(PICTURE_ASCII, bones, FILLED);
        expect_equal(occurrences(row_of(picture, 12), "o"), rows[i].marks);
        expect_equal(cell_at(picture, 8, 12).glyph == 'o', rows[i].marks);
    }
}

TEST(a_dark_speck_is_an_eye_unless_it_is_off_the_head_or_one_of_many)
{
    const char *speck = card(8.2, 12.5, -0.1, 0.6, 0.6, TEXEL_NAVY);
    const char *many = speck;
    for (int x = 10; x <= 20; x += 2)
        many = formatted("%s, %s", many, card(x + 0.2, 12.5, -0.1, 0.6, 0.6, TEXEL_NAVY));
    const char *white = bone("body", card(2, 2, 0, 20, 20, TEXEL_WHITE));
    const char *on_head = formatted("%s, %s", white, bone("head", speck));
    const char *off_head = formatted("%s, %s, {'name': 'head'}", white, bone("spot", speck));
    const char *spotted = formatted("%s, %s", white, bone("head", many));
    expect_equal(cell_at(drawn(PICTURE_ASCII, on_head, FILLED), 8, 12).glyph, 'o');
    expect_lacks(row_of(drawn(PICTURE_ASCII, off_head, FILLED), 12), "o");
    expect_lacks(row_of(drawn(PICTURE_ASCII, spotted, FILLED), 12), "o");
}

TEST(a_rare_dark_patch_is_a_marking_and_a_common_one_is_not)
{
    const char *rare = body_with("patch", card(8, 12, -0.1, 3, 2, TEXEL_NAVY));
    const char *common = body_with("patch", card(8, 2, -0.1, 6, 20, TEXEL_NAVY));
    expect_contains(row_of(drawn(PICTURE_ASCII, rare, FILLED), 12), ":%%%:");
    expect_contains(row_of(drawn(PICTURE_ASCII, common, FILLED), 12), "......");
}

TEST(a_tone_in_one_cell_is_grain_and_is_left_out)
{
    const char *head = "{'name': 'head'}";
    const char *speck = body_with("spot", card(8, 12, -0.1, 1, 2, TEXEL_NAVY));
    const char *patch = body_with("spot", card(8, 10, -0.1, 2, 4, TEXEL_NAVY));
    expect_contains(row_of(drawn(PICTURE_ASCII, formatted("%s, %s", speck, head), FILLED), 12),
                    "::::::::::::::::::");
    expect_contains(row_of(drawn(PICTURE_ASCII, formatted("%s, %s", patch, head), FILLED), 12),
                    ":..:");
}

TEST(a_cell_takes_the_colour_of_most_of_it_and_not_a_blend)
{
    const char *stripes = card(2, 12, -0.1, 20, 0.66, TEXEL_WHITE);
    const Paint paint = {.selected = NOT_FOUND, .coloured_lines = true};
    const Picture picture = drawn(PICTURE_ASCII, crowded(body_with("stripes", stripes)), paint);
    expect_equal(colour_rgb(cell_at(picture, 10, 12).fore),
                 colour_rgb(cell_at(picture, 10, 6).fore));
}

TEST(a_selection_behind_other_bones_stands_out_from_their_fill)
{
    const Picture picture = drawn(PICTURE_ASCII, body_and_limb(8), (Paint){.selected = 1});
    expect_equal(occurrences(row_of(picture, 12), "*"), 2);
    expect_lacks(row_of(picture, 12), "@");
}

TEST(transparent_texels_are_left_out_unless_the_rig_is_outlined)
{
    const char *glass = bone("a", card(2.6, 5, 0, 7.8, 11, TEXEL_HOLE));
    expect_equal(cell_at(drawn(PICTURE_ASCII, crowded(glass), PLAIN), 2, 10).ink, INK_NONE);
    expect_equal(cell_at(drawn(PICTURE_BRAILLE, glass, PLAIN), 2, 10).ink, INK_NONE);
    expect_contains(row_of(drawn(PICTURE_ASCII, glass, PLAIN), 10), "|");
}

TEST(lines_take_the_textures_hue_only_when_asked)
{
    static const PictureStyle styles[] = {PICTURE_ASCII, PICTURE_BRAILLE};
    const char *bones = crowded(bone("a", card(2.6, 5, 0, 7.8, 11, TEXEL_GREEN)));
    EACH_ROW (i, styles) {
        const Paint paint = {.selected = NOT_FOUND, .coloured_lines = true};
        const Colour colour = cell_at(drawn(styles[i], bones, paint), 2, 10).fore;
        expect(colour.green > 150 && colour.red < 100 && colour.blue < 100);
        expect_equal(cell_at(drawn(styles[i], bones, PLAIN), 2, 10).fore.alpha, 0);
    }
}

TEST(a_glyphs_colour_shows_on_its_background)
{
    const Paint on_dark = {
        .selected = NOT_FOUND, .coloured_lines = true, .background = BACKGROUND_DARK};
    Paint on_light = on_dark;
    on_light.background = BACKGROUND_LIGHT;
    const char *navy = crowded(bone("a", card(2.6, 5, 0, 7.8, 11, TEXEL_NAVY)));
    const char *green = crowded(bone("a", card(2.6, 5, 0, 7.8, 11, TEXEL_GREEN)));
    expect(colour_lightness(cell_at(drawn(PICTURE_ASCII, navy, on_dark), 5, 10).fore) > 0.5F);
    expect(colour_lightness(cell_at(drawn(PICTURE_ASCII, green, on_light), 5, 10).fore) < 0.65F);
}

TEST(braille_draws_a_sharp_edge_of_the_texture_on_its_darker_side)
{
    enum { LEFT_DOTS = 0x2847 };
    const char *bones = bone("a", formatted("%s, %s", card(2, 2, 0, 6, 16, TEXEL_GREEN),
                                            card(8, 2, 0, 6, 16, TEXEL_NAVY)));
    const Picture picture = drawn(PICTURE_BRAILLE, crowded(bones), PLAIN);
    expect_equal(cell_at(picture, 8, 10).glyph, LEFT_DOTS);
    expect_equal(cell_at(picture, 7, 10).ink, INK_NONE);
}

TEST(a_rig_of_very_many_cubes_is_crowded_at_any_size)
{
    const Camera near = {.x_scale = 10, .y_scale = 5};
    const char *cubes = "{'size': [4, 4, 4]}";
    for (int count = 2; count <= 33; count++) {
        cubes = formatted("%s, {'size': [4, 4, 4]}", cubes);
        const Rig *rig = rig_of(formatted("{'name': 'a', 'cubes': [%s]}", cubes));
        expect_equal(render_is_crowded(rig, &near), count == 33);
    }
}
