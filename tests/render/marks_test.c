/* What a picture shows besides the cubes: the selection, the axes, the ground, the rim, onion skins
 * and trails. */
#include "keybone/render/render.h"
#include "support/clips.h"

#include <stdlib.h>
#include <string.h>

/* Images have 4 pixels to one of the rig's, and cells 2 columns and 1 row. Both show x from -12 to
 * 12 and y from -2 to 22. */
enum { SIDE = 96, COLUMNS = 48, ROWS = 24, TEXELS = 64 };

/* The arm is beside the body, the hand below the arm, and the tail behind the body. */
static const char BONES[] =
    "{'name': 'root'},"
    "{'name': 'body', 'parent': 'root', 'pivot': [0, 8, 0],"
    " 'cubes': [{'origin': [-4, 0, -2], 'size': [8, 16, 4], 'uv': [0, 0]}]},"
    "{'name': 'shoulder', 'parent': 'root', 'pivot': [6, 16, 0]},"
    "{'name': 'arm', 'parent': 'shoulder', 'pivot': [6, 16, 0],"
    " 'cubes': [{'origin': [4, 10, -2], 'size': [4, 6, 4], 'uv': [0, 0]}]},"
    "{'name': 'hand', 'parent': 'arm', 'pivot': [6, 10, 0],"
    " 'cubes': [{'origin': [4, 4, -2], 'size': [4, 6, 4], 'uv': [0, 0]}]},"
    "{'name': 'tail', 'parent': 'root', 'pivot': [0, 8, 2],"
    " 'cubes': [{'origin': [-2, 2, 2], 'size': [4, 6, 4], 'uv': [0, 0]}]},"
    "{'name': 'locator', 'parent': 'root', 'pivot': [-8, 12, 0]}";

static const Side SIDES[7] = {SIDE_NONE};
static const Colour ORANGE = {250, 140, 30, OPAQUE};
static const Colour WHITE = {255, 255, 255, OPAQUE};
static const Colour BLACK = {0, 0, 0, OPAQUE};
static const PictureStyle CELL_STYLES[] = {PICTURE_ASCII, PICTURE_BRAILLE, PICTURE_BLOCKS};

static void release_pose(void *pose)
{
    pose_free(pose);
}

static Pose *posed(const char *clip_bones)
{
    Pose *pose = pose_create(rig_of(BONES));
    test_release_later(release_pose, pose);
    MolangScope scope = {0};
    pose_play(pose, clip_of(TARGET_BEDROCK, formatted("{'bones': {%s}}", clip_bones)), 0, &scope);
    molang_scope_free(&scope);
    return pose;
}

static Paint paint_of(const Pose *pose, const char *selected, Colour colour)
{
    Image *texture = mem_alloc(1, sizeof *texture);
    *texture = (Image){TEXELS, TEXELS, mem_alloc((size_t)TEXELS * TEXELS, sizeof(Colour))};
    for (int i = 0; i < TEXELS * TEXELS; i++)
        texture->pixels[i] = colour;
    test_release_later(free, texture->pixels);
    test_release_later(free, texture);
    const Rig *rig = pose_rig(pose);
    Paint paint = {.sides = SIDES, .selected = NOT_FOUND, .texture = texture, .unshaded = true};
    if (selected)
        paint.selected = (size_t)(rig_find_bone(rig, selected) - rig->bones);
    return paint;
}

static Image image_of(const Pose *pose, const Paint *paint)
{
    const Camera camera = {.width = SIDE,
                           .height = SIDE,
                           .x_scale = 4,
                           .y_scale = 4,
                           .x_origin = 47.5F,
                           .y_origin = 87.5F};
    const Image image = render_image(pose, &camera, paint);
    test_release_later(free, image.pixels);
    return image;
}

static Camera cell_camera(View view)
{
    return (Camera){.view = view,
                    .width = COLUMNS,
                    .height = ROWS,
                    .x_scale = 2,
                    .y_scale = 1,
                    .x_origin = 24,
                    .y_origin = 21};
}

static Picture picture_from(PictureStyle style, const Pose *pose, Camera camera, Paint paint)
{
    paint.texture = NULL;
    const Picture picture = render_picture(style, pose, &camera, &paint);
    test_release_later(free, picture.cells);
    return picture;
}

static Picture picture_of(PictureStyle style, const Pose *pose, Paint paint)
{
    return picture_from(style, pose, cell_camera(VIEW_FRONT), paint);
}

/* The pixel that holds a place of the rig. */
static Colour pixel_at(Image image, double x, double y)
{
    return image.pixels[(int)(88 - 4 * y) * SIDE + (int)(48 + 4 * x)];
}

static PictureCell cell_at(Picture picture, int x, int y)
{
    return picture.cells[(21 - y) * COLUMNS + 24 + 2 * x];
}

static int brightness(Colour colour)
{
    return (3 * colour.red + 6 * colour.green + colour.blue) / 10;
}

static int distance(Colour a, Colour b)
{
    return abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue);
}

static int cells_in_ink(Picture picture, Ink ink)
{
    int count = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++)
        count += picture.cells[i].ink == ink;
    return count;
}

static bool cells_are_alike(PictureCell a, PictureCell b)
{
    return a.glyph == b.glyph && a.ink == b.ink && distance(a.fore, b.fore) == 0 &&
           distance(a.back, b.back) == 0;
}

static int cells_that_differ(Picture a, Picture b)
{
    int count = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++)
        count += !cells_are_alike(a.cells[i], b.cells[i]);
    return count;
}

TEST(the_selection_is_outlined_on_any_texture_and_background)
{
    const Colour textures[] = {ORANGE, WHITE, BLACK};
    const Pose *pose = posed("");
    EACH_ROW (i, textures) {
        for (Background background = BACKGROUND_DARK; background <= BACKGROUND_LIGHT;
             background++) {
            Paint paint = paint_of(pose, "arm", textures[i]);
            paint.background = background;
            const Image image = image_of(pose, &paint);
            const Colour outline = pixel_at(image, 3.9, 6);
            expect(distance(outline, pixel_at(image, 6, 6)) > 100);
            expect(distance(outline, pixel_at(image, 0, 6)) > 100);
            expect(distance(outline, background == BACKGROUND_DARK ? BLACK : WHITE) > 300);
            expect_equal(distance(outline, pixel_at(image, 8.1, 6)), 0);
        }
    }
}

TEST(descendants_keep_their_colour_and_the_rest_is_dimmed)
{
    static const char *const selected[] = {"arm", "shoulder"};
    const Pose *pose = posed("");
    EACH_ROW (i, selected) {
        const Paint paint = paint_of(pose, selected[i], ORANGE);
        const Image image = image_of(pose, &paint);
        expect_equal(distance(pixel_at(image, 6, 12), ORANGE), 0);
        expect_equal(distance(pixel_at(image, 6, 6), ORANGE), 0);
        expect(brightness(pixel_at(image, 0, 12)) < brightness(ORANGE) * 4 / 5);
        const Picture ascii = picture_of(PICTURE_ASCII, pose, paint);
        expect_equal(cell_at(ascii, 6, 12).glyph, '@');
        expect_equal(cell_at(ascii, 6, 6).ink, INK_SELECTED);
        expect_equal(cell_at(ascii, 0, 12).ink, INK_CENTRE);
    }
}

TEST(a_selection_of_everything_or_of_nothing_leaves_the_figure_alone)
{
    static const char *const selected[] = {"root", "locator"};
    const Pose *pose = posed("");
    EACH_ROW (i, selected) {
        const Paint paint = paint_of(pose, selected[i], ORANGE);
        expect_equal(distance(pixel_at(image_of(pose, &paint), 0, 12), ORANGE), 0);
        EACH_ROW (j, CELL_STYLES) {
            const Picture plain = picture_of(CELL_STYLES[j], pose, paint_of(pose, NULL, ORANGE));
            const Picture marked = picture_of(CELL_STYLES[j], pose, paint);
            expect_equal(cells_that_differ(plain, marked), 1);
            expect_equal(cells_in_ink(marked, INK_PIVOT), 1);
        }
    }
}

TEST(a_bone_behind_the_body_shows_through_it)
{
    const Pose *pose = posed("");
    const Paint paint = paint_of(pose, "tail", ORANGE);
    const Image image = image_of(pose, &paint);
    expect(distance(pixel_at(image, 0, 4), pixel_at(image, 0, 12)) > 30);
    expect(cells_in_ink(picture_of(PICTURE_ASCII, pose, paint), INK_SELECTED) > 10);
    expect(cells_in_ink(picture_of(PICTURE_BRAILLE, pose, paint), INK_SELECTED) > 10);
    const Picture blocks = picture_of(PICTURE_BLOCKS, pose, paint);
    expect(!cells_are_alike(cell_at(blocks, 0, 4), cell_at(blocks, 0, 12)));
}

TEST(braille_fills_a_covered_selection_and_gives_it_the_outlines_colour)
{
    const Pose *pose = posed("");
    Paint paint = paint_of(pose, "tail", ORANGE);
    paint.coloured_lines = true;
    paint.background = BACKGROUND_DARK;
    const Camera camera = cell_camera(VIEW_FRONT);
    Picture picture = render_picture(PICTURE_BRAILLE, pose, &camera, &paint);
    expect_equal(cell_at(picture, 0, 5).ink, INK_SELECTED);
    expect_equal(cell_at(picture, 0, 12).ink, INK_NONE);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        if (picture.cells[i].ink == INK_SELECTED)
            expect(picture.cells[i].fore.red > 200 && picture.cells[i].fore.green > 200);
    picture_free(&picture);
}

TEST(a_hidden_bone_is_left_out_and_its_children_are_not)
{
    Pose *pose = posed("");
    const Paint paint = paint_of(pose, NULL, ORANGE);
    pose_set_hidden(pose, paint_of(pose, "arm", ORANGE).selected, true);
    const Image image = image_of(pose, &paint);
    expect_equal(pixel_at(image, 6, 12).alpha, 0);
    expect_equal(pixel_at(image, 6, 6).alpha, OPAQUE);
}

/* The axes are 5 columns long, which is 2.5 rows. */
TEST(the_axes_are_named_and_turn_with_the_bone)
{
    static const struct {
        const char *clip;
        int x_across, x_down, y_across, y_down; /* the signs of where the names are */
    } rows[] = {
        {"", 1, 0, 0, -1},
        {"'body': {'rotation': [0, 0, 90]}", 0, 1, 1, 0},
        {"'body': {'rotation': [0, 180, 0]}", -1, 0, 0, -1},
    };
    EACH_ROW (i, rows) {
        const Pose *pose = posed(rows[i].clip);
        Paint paint = paint_of(pose, "body", ORANGE);
        paint.axes = true;
        EACH_ROW (j, CELL_STYLES) {
            const Picture picture = picture_of(CELL_STYLES[j], pose, paint);
            int found = 0;
            for (int k = 0; k < COLUMNS * ROWS; k++) {
                const PictureCell *cell = &picture.cells[k];
                if (cell->glyph < 'X' || cell->glyph > 'Z')
                    continue;
                found++;
                expect_equal(cell->ink, INK_AXIS_X + (cell->glyph - 'X'));
                const int across = (k % COLUMNS > 24) - (k % COLUMNS < 24);
                const int down = (k / COLUMNS > 13) - (k / COLUMNS < 13);
                if (cell->glyph == 'X')
                    expect(across == rows[i].x_across && down == rows[i].x_down);
                if (cell->glyph == 'Y')
                    expect(across == rows[i].y_across && down == rows[i].y_down);
            }
            expect_equal(found, 3);
            expect_equal(cell_at(picture, 0, 8).glyph, 'O');
        }
    }
}

/* The head reaches 3.25 pixels above its pivot, so the y axis would end inside it. */
TEST(among_blocks_the_axes_pass_under_a_small_selection)
{
    Pose *pose = pose_create(rig_of(
        "{'name': 'head', 'pivot': [0, 8, 0], 'cubes': [{'origin': "
        "[-3, 6, -3], 'size': [6, 5.25, 6]}]}, {'name': 'foot', 'cubes': [{'size': [1, 1, 1]}]}"));
    test_release_later(release_pose, pose);
    Paint paint = paint_of(pose, "head", ORANGE);
    const Picture bare = picture_of(PICTURE_BLOCKS, pose, paint);
    paint.axes = true;
    const Picture marked = picture_of(PICTURE_BLOCKS, pose, paint);
    for (int y = 9; y <= 11; y++)
        expect_equal(cell_at(marked, 0, y).glyph, cell_at(bare, 0, y).glyph);
    expect_equal(cell_at(marked, 1, 8).glyph, cell_at(bare, 1, 8).glyph);
    expect_equal(cell_at(marked, 0, 12).glyph, 'Y');
}

/* The paw covers 3 columns of 1 row, from its pivot on. A rig of 40 cubes is crowded. */
TEST(in_a_crowded_rig_the_axes_spare_a_tiny_selection)
{
    const char *cubes = "{'size': [1, 1, 1]}";
    for (int i = 1; i < 40; i++)
        cubes = formatted("%s, {'size': [1, 1, 1]}", cubes);
    Pose *pose = pose_create(
        rig_of(formatted("{'name': 'paw', 'pivot': [0, 8, 0], 'cubes': [{'origin': [-0.25, 7.5, 0],"
                         " 'size': [1.5, 1, 1]}]}, {'name': 'body', 'cubes': [%s]}",
                         cubes)));
    test_release_later(release_pose, pose);
    Paint paint = paint_of(pose, "paw", ORANGE);
    paint.axes = true;
    static const PictureStyle styles[] = {PICTURE_ASCII, PICTURE_BRAILLE};
    EACH_ROW (i, styles) {
        const Picture picture = picture_of(styles[i], pose, paint);
        const PictureCell *pivot = &picture.cells[(21 - 8) * COLUMNS + 24];
        expect_equal(pivot[0].glyph, 'O');
        expect_equal(pivot[1].ink, INK_SELECTED);
        expect_equal(pivot[2].ink, INK_SELECTED);
        expect_equal(pivot[3].glyph, 'X');
    }
}

TEST(among_blocks_a_pivot_keeps_the_figures_colour_behind_it)
{
    const Pose *pose = posed("'body': {'scale': [2, 1, 2]}");
    Paint paint = paint_of(pose, "body", ORANGE);
    paint.axes = true;
    const Camera camera = cell_camera(VIEW_FRONT);
    Picture picture = render_picture(PICTURE_BLOCKS, pose, &camera, &paint);
    const PictureCell pivot = cell_at(picture, 0, 8);
    expect_equal(pivot.glyph, 'O');
    expect_equal(colour_rgb(pivot.back), colour_rgb(ORANGE));
    /* The body is too large to be spared, so the x axis runs across it. */
    expect_equal(cell_at(picture, 1, 8).glyph, U'─');
    picture_free(&picture);
}

TEST(among_blocks_the_ground_is_a_thin_line_beside_the_figure)
{
    const Pose *pose = posed("'body': {'position': [0, -2, 0]}");
    Paint paint = paint_of(pose, NULL, ORANGE);
    paint.ground = true;
    const Picture picture = picture_of(PICTURE_BLOCKS, pose, paint);
    expect_equal(cell_at(picture, -10, 0).glyph, U'─');
    expect_equal(cell_at(picture, -10, 0).back.alpha, 0);
    expect_equal(cell_at(picture, 0, 0).ink, INK_CENTRE);
}

/* The fin stands in the plane x = 2.125, which is the middle of a column of the image. */
TEST(a_sheet_that_is_seen_edge_on_is_a_line_except_in_a_file)
{
    Pose *pose = pose_create(rig_of(
        "{'name': 'fin', 'cubes': [{'origin': [2.125, 4, 0], 'size': [0, 8, 6], 'uv': [0, 0]}]}"));
    test_release_later(release_pose, pose);
    Paint paint = paint_of(pose, NULL, ORANGE);
    expect_equal(pixel_at(image_of(pose, &paint), 2.125, 8).alpha, 0);
    paint.ground = true;
    const Image image = image_of(pose, &paint);
    for (int y = 5; y < 12; y++)
        expect_equal(colour_rgb(pixel_at(image, 2.125, y)), colour_rgb(ORANGE));
    expect_equal(pixel_at(image, 2.125, 13).alpha, 0);
    expect_equal(pixel_at(image, 2.6, 8).alpha, 0);
}

TEST(an_image_has_a_red_x_axis_and_a_green_y_axis)
{
    const Pose *pose = posed("");
    Paint paint = paint_of(pose, "body", WHITE);
    paint.axes = true;
    const Image image = image_of(pose, &paint);
    const Colour x = pixel_at(image, 2, 8.1);
    const Colour y = pixel_at(image, -0.1, 10);
    expect(x.red > 2 * x.green && x.red > 2 * x.blue);
    expect(y.green > 2 * y.red && y.green > 2 * y.blue);
}

TEST(the_ground_shows_in_every_view_wherever_the_camera_has_gone)
{
    static const struct {
        View view;
        double pitch;
        float y_origin;
    } rows[] = {{VIEW_FRONT, 0, 21},   {VIEW_LEFT, 0, 21},    {VIEW_TOP, 0, 12},
                {VIEW_TOP, 0, 500},    {VIEW_FRONT, 30, 18},  {VIEW_FRONT, -30, 18},
                {VIEW_FRONT, 0, 500},  {VIEW_FRONT, 0, -500}, {VIEW_FRONT, 30, 500},
                {VIEW_FRONT, 0, 1e12F}};
    EACH_ROW (i, rows) {
        Pose *pose = posed("");
        pose_set_turn(pose, rows[i].pitch, rows[i].pitch);
        pose_play(pose, NULL, 0, NULL);
        Camera camera = cell_camera(rows[i].view);
        camera.y_origin = rows[i].y_origin;
        const Paint bare = paint_of(pose, NULL, ORANGE);
        Paint grounded = bare;
        grounded.ground = true;
        EACH_ROW (j, CELL_STYLES)
            expect(cells_that_differ(picture_from(CELL_STYLES[j], pose, camera, bare),
                                     picture_from(CELL_STYLES[j], pose, camera, grounded)) >= 10);
    }
}

TEST(ground_that_is_out_of_the_picture_is_pointed_to)
{
    const Pose *pose = posed("");
    Paint paint = paint_of(pose, NULL, ORANGE);
    paint.ground = true;
    Camera camera = cell_camera(VIEW_FRONT);
    camera.y_origin = 40;
    expect_equal(
        picture_from(PICTURE_ASCII, pose, camera, paint).cells[(size_t)(ROWS - 1) * COLUMNS].glyph,
        'v');
    camera.y_origin = -5;
    expect_equal(picture_from(PICTURE_ASCII, pose, camera, paint).cells[0].glyph, '^');
}

TEST(the_edges_of_blocks_pass_under_a_figure_that_travels)
{
    const Pose *pose = posed("");
    Paint paint = paint_of(pose, NULL, ORANGE);
    paint.ground = true;
    paint.travel = &(Travel){.east = 4.75};
    /* The edge of the block is 4.75 pixels to the west, between the columns 14 and 15. */
    expect_equal(cell_at(picture_of(PICTURE_ASCII, pose, paint), -5, -1).glyph, '\'');
}

TEST(a_figure_as_dark_or_as_pale_as_the_background_has_a_rim)
{
    const Pose *pose = posed("");
    Paint paint = paint_of(pose, NULL, BLACK);
    expect_equal(brightness(pixel_at(image_of(pose, &paint), -3.9, 8)), 0);
    paint.background = BACKGROUND_DARK;
    expect(brightness(pixel_at(image_of(pose, &paint), -3.9, 8)) > 80);
    expect(brightness(pixel_at(image_of(pose, &paint), 0, 8)) < 60);
    paint = paint_of(pose, NULL, WHITE);
    paint.background = BACKGROUND_LIGHT;
    expect(brightness(pixel_at(image_of(pose, &paint), -3.9, 8)) < 175);
    expect(brightness(pixel_at(image_of(pose, &paint), 0, 8)) > 195);
    paint = paint_of(pose, NULL, ORANGE);
    paint.background = BACKGROUND_DARK;
    expect_equal(distance(pixel_at(image_of(pose, &paint), -3.9, 8), ORANGE), 0);
}

TEST(onion_skins_and_trails_are_thin_and_leave_the_figure_whole)
{
    static const Point trail[] = {{{-10, 20, 0}}, {{0, 8, -9}}, {{6, 6, -9}}};
    const Pose *pose = posed("");
    const Paint bare = paint_of(pose, NULL, ORANGE);
    Paint paint = bare;
    paint.onion[ONION_EARLIER] = posed("'body': {'position': [-7, 0, 0]}");
    paint.onion[ONION_LATER] = posed("'arm': {'position': [3, 0, -9]}");
    paint.trail = trail;
    paint.trail_count = COUNT_OF(trail);

    const Image plain = image_of(pose, &bare);
    const Image marked = image_of(pose, &paint);
    for (int i = 0; i < SIDE * SIDE; i++)
        if (plain.pixels[i].alpha)
            expect_equal(distance(marked.pixels[i], ORANGE), 0);
    expect(pixel_at(marked, -10.9, 8).alpha && pixel_at(marked, 10.9, 8).alpha);
    expect_equal(pixel_at(marked, -8, 8).alpha, 0);
    expect(pixel_at(marked, -9.9, 19.9).alpha);

    EACH_ROW (i, CELL_STYLES) {
        const Picture without = picture_of(CELL_STYLES[i], pose, bare);
        const Picture with = picture_of(CELL_STYLES[i], pose, paint);
        expect(cells_that_differ(without, with) > 30);
        expect_equal(cell_at(with, -8, 8).ink, INK_NONE);
        for (int y = 5; y < 16; y++)
            for (int x = -3; x < 8; x++)
                expect(cells_are_alike(cell_at(without, x, y), cell_at(with, x, y)));
    }
}

TEST(a_terminal_is_light_only_if_it_reports_a_bright_colour)
{
    expect_equal(background_of_colour((Colour){253, 246, 227, OPAQUE}), BACKGROUND_LIGHT);
    expect_equal(background_of_colour((Colour){0, 0, 255, OPAQUE}), BACKGROUND_DARK);
    expect_equal(background_of_colour((Colour){255, 255, 255, 0}), BACKGROUND_DARK);
}
