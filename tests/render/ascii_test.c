#include "keybone/render/render.h"
#include "support/clips.h"

enum { WIDTH = 61, HEIGHT = 24 };

/* Its nose points forward, above the arms. */
static const char FIGURE[] =
    "{'name': 'body', 'cubes': [{'origin': [-4, 0, -4], 'size': [8, 20, 8]}]},"
    "{'name': 'nose', 'parent': 'body', 'cubes': [{'origin': [-2, 15, -12], 'size': [4, 5, 8]}]},"
    "{'name': 'left_arm', 'parent': 'body', 'pivot': [4, 12, 0], 'cubes': [{'origin': [4, 4, -3], "
    "'size': [6, 8, 6]}]},"
    "{'name': 'right_arm', 'parent': 'body', 'pivot': [-4, 12, 0], 'cubes': [{'origin': [-10, 4, "
    "-3], 'size': [6, 8, 6]}]}";

static Picture drawn(const char *rig_bones, View view, const char *clip_bones, const char *selected)
{
    const Rig *rig = rig_of(rig_bones);
    Pose *pose = pose_create(rig);
    Side *sides = render_find_sides(rig);
    MolangScope scope = {0};
    Bounds bounds = {0};
    bounds_add_pose(&bounds, view, pose);
    pose_play(pose, clip_of(TARGET_BEDROCK, formatted("{'bones': {%s}}", clip_bones)), 0, &scope);
    const Camera camera = camera_fit(view, bounds, WIDTH, HEIGHT, 2);
    const Picture picture = render_picture(
        PICTURE_ASCII, pose, &camera,
        &(Paint){.sides = sides,
                 .selected =
                     selected ? (size_t)(rig_find_bone(rig, selected) - rig->bones) : NOT_FOUND,
                 .ground = true});
    test_release_later(free, picture.cells);
    molang_scope_free(&scope);
    free(sides);
    pose_free(pose);
    return picture;
}

typedef struct {
    int cells;
    double column, row; /* of their middle */
} Patch;

static Patch patch_of(Picture picture, Ink ink)
{
    Patch patch = {0};
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            const PictureCell *cell = &picture.cells[row * WIDTH + column];
            if (cell->ink != ink)
                continue;
            patch.cells++;
            patch.column += (column - patch.column) / patch.cells;
            patch.row += (row - patch.row) / patch.cells;
        }
    }
    return patch;
}

/* A patch with no cells has its middle at 0, 0, which would pass for "on the left". */
static Patch visible_patch(Picture picture, Ink ink)
{
    const Patch patch = patch_of(picture, ink);
    expect_that(patch.cells > 20, "ink %d has only %d cells", (int)ink, patch.cells);
    return patch;
}

static char outline_of(uint32_t glyph)
{
    return (char)(glyph && strchr("+-|", (int)glyph) ? glyph : ' ');
}

static void expect_symmetric(View view)
{
    const Picture picture = drawn(FIGURE, view, "", NULL);
    int differing = 0;
    int outlined = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const char outline = outline_of(picture.cells[at].glyph);
        const int mirrored = at + WIDTH - 1 - 2 * (at % WIDTH);
        if (outline != outline_of(picture.cells[mirrored].glyph))
            differing++;
        if (outline != ' ')
            outlined++;
    }
    expect_equal(differing, 0);
    expect(outlined > 50);
}

TEST(a_symmetric_figure_has_a_symmetric_outline)
{
    expect_symmetric(VIEW_FRONT);
    expect_symmetric(VIEW_BACK);
}

TEST(edges_at_different_depths_meet_alike_on_both_sides)
{
    expect_symmetric(VIEW_TOP);
}

TEST(the_creatures_left_is_on_the_right_when_it_faces_the_viewer)
{
    const Picture front = drawn(FIGURE, VIEW_FRONT, "", NULL);
    const Picture back = drawn(FIGURE, VIEW_BACK, "", NULL);
    expect(visible_patch(front, INK_LEFT).column > 40 &&
           visible_patch(front, INK_RIGHT).column < 20);
    expect(visible_patch(back, INK_RIGHT).column > 40 && visible_patch(back, INK_LEFT).column < 20);
}

TEST(a_side_view_shows_that_side_and_hides_the_other)
{
    const Picture left = drawn(FIGURE, VIEW_LEFT, "", "nose");
    const Picture right = drawn(FIGURE, VIEW_RIGHT, "", "nose");
    expect(patch_of(left, INK_LEFT).cells > 20 && patch_of(left, INK_RIGHT).cells == 0);
    expect(patch_of(right, INK_RIGHT).cells > 20 && patch_of(right, INK_LEFT).cells == 0);
    expect(visible_patch(left, INK_SELECTED).column < visible_patch(left, INK_LEFT).column);
    expect(visible_patch(right, INK_SELECTED).column > visible_patch(right, INK_RIGHT).column);
    expect(visible_patch(left, INK_SELECTED).row < visible_patch(left, INK_LEFT).row);
}

TEST(hidden_bones_are_not_drawn)
{
    const Picture one_armed = drawn(FIGURE, VIEW_FRONT, "'left_arm': {'scale': 0}", NULL);
    expect(patch_of(one_armed, INK_LEFT).cells == 0 && patch_of(one_armed, INK_RIGHT).cells > 20);
    expect_equal(patch_of(drawn(FIGURE, VIEW_FRONT, "'body': {'scale': 0}", NULL), INK_RIGHT).cells,
                 0);
    expect_equal(patch_of(drawn(replaced(FIGURE, "'left_arm',", "'left_arm', 'neverRender': true,"),
                                VIEW_FRONT, "", NULL),
                          INK_LEFT)
                     .cells,
                 0);
}

TEST(odd_cubes_and_wild_values_draw_as_plain_ascii)
{
    static const struct {
        const char *motion;
        bool in_view;
    } rows[] = {
        {"", true},
        {"'b': {'scale': 1e30}", false},
        {"'b': {'position': [1e9, -1e300, 0], 'rotation': [1e20, 33, 0]}", false},
    };
    EACH_ROW (i, rows) {
        const Picture picture = drawn("{'name': 'b', 'cubes': [{'size': [8, 8, 0]}, {'size': [-4, "
                                      "-4, -4]}, {'size': [0, 0, 0]}]}",
                                      VIEW_FRONT, rows[i].motion, "b");
        Buffer out = {0};
        picture_add_text(&picture, false, &out);
        const char *text = kept(&out);
        expect_equal(occurrences(text, "\n"), HEIGHT);
        for (; *text; text++)
            expect(*text == '\n' || (*text >= ' ' && *text <= '~'));
        if (rows[i].in_view)
            expect(patch_of(picture, INK_SELECTED).cells > 50);
        else
            expect_equal(patch_of(picture, INK_SELECTED).cells, 0);
    }
}
