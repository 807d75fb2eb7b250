/* The camera of the editor's preview: how large it makes the figure, and when it moves. */
#include "keybone/render/framing.h"
#include "support/clips.h"

/* In this picture, 40 of the rig's pixels span nearly 40 columns or 20 rows. */
static const Viewport PANE = {41, 21, 2};
enum { TEXELS = 64 };

#define BODY "{'name': 'body', 'cubes': [{'origin': [-5, 0, -5], 'size': [10, 10, 10]}]}"

typedef struct {
    Pose *pose;
    Solids *solids;
    const Clip *clip;
    Framing framing;
} Framed;

static void release(void *object)
{
    Framed *framed = object;
    pose_free(framed->pose);
    solids_free(framed->solids);
    free(framed);
}

static Framed *framed_in(const char *bones, const char *clip_bones, const Image *texture)
{
    const Rig *rig = rig_of(bones);
    Framed *framed = mem_alloc(1, sizeof *framed);
    test_release_later(release, framed);
    framed->pose = pose_create(rig);
    framed->solids = solids_find(rig, texture);
    framed->clip = clip_of(TARGET_BEDROCK, formatted("{'bones': {%s}}", clip_bones));
    MolangScope scope = {0};
    framed->framing =
        framing_of_clip(framed->solids, VIEW_FRONT, framed->pose, framed->clip, &scope, NULL);
    molang_scope_free(&scope);
    return framed;
}

static Bounds bounds_at(const Framed *framed, double time)
{
    MolangScope scope = {0};
    pose_play(framed->pose, framed->clip, time, &scope);
    molang_scope_free(&scope);
    return solids_bounds(framed->solids, VIEW_FRONT, framed->pose);
}

static Camera camera_at(const Framed *framed, double time)
{
    Camera camera = framing_camera(&framed->framing, VIEW_FRONT, PANE);
    camera_follow(&camera, bounds_at(framed, time));
    return camera;
}

TEST(a_still_figure_reaches_the_edges_of_the_picture)
{
    const Camera camera = camera_at(framed_in(BODY, "", NULL), 0);
    expect_near(camera_project(&camera, (Point){{-5, 10, 0}}).axis[0], 0, 0.5);
    expect_near(camera_project(&camera, (Point){{-5, 10, 0}}).axis[1], 0, 0.5);
    expect_near(camera_project(&camera, (Point){{5, 0, 0}}).axis[0], 40, 0.5);
    expect_near(camera_project(&camera, (Point){{5, 0, 0}}).axis[1], 20, 0.5);
}

/* Only the texels from 4, 10 to 12, 16 are opaque, and the sheet has one texel to a pixel. */
TEST(transparent_texels_take_no_room)
{
    static const struct {
        const char *face;
        Bounds wanted;
    } rows[] = {
        {"'uv': [0, 0], 'uv_size': [32, 32]", {true, 4, 12, 16, 22}},
        {"'uv': [32, 0], 'uv_size': [-32, 32]", {true, 20, 28, 16, 22}},
        {"'uv': [0, 0], 'uv_size': [32, 32], 'uv_rotation': 180", {true, 20, 28, 10, 16}},
        {"'uv': [32, 32], 'uv_size': [32, 32]", {0}},
    };
    static Colour texels[TEXELS * TEXELS];
    for (int y = 10; y < 16; y++)
        for (int x = 4; x < 12; x++)
            texels[y * TEXELS + x].alpha = OPAQUE;
    EACH_ROW (i, rows) {
        const char *sheet = formatted("{'name': 'wing', 'cubes': [{'origin': [0, 0, 0], 'size': "
                                      "[32, 32, 0], 'uv': {'north': {%s}}}]}",
                                      rows[i].face);
        const Bounds found = framed_in(sheet, "", &(Image){TEXELS, TEXELS, texels})->framing.whole;
        expect_equal(found.filled, rows[i].wanted.filled);
        expect_near(found.left, rows[i].wanted.left, 0.01);
        expect_near(found.right, rows[i].wanted.right, 0.01);
        expect_near(found.bottom, rows[i].wanted.bottom, 0.01);
        expect_near(found.top, rows[i].wanted.top, 0.01);
    }
}

TEST(bones_that_are_put_away_take_no_room)
{
    static const char *const scales[] = {"0", "0.001", "[0, 0, 1]"};
    EACH_ROW (i, scales) {
        const Framed *framed =
            framed_in(BODY ", {'name': 'spark', 'pivot': [90, 0, 0], 'cubes': [{'origin': [90, 0, "
                           "0], 'size': [4, 4, 4]}]}",
                      formatted("'spark': {'scale': %s}", scales[i]), NULL);
        expect_near(framed->framing.whole.right, 5, 0.01);
    }
}

TEST(the_camera_stands_still_for_a_clip_that_stays_near)
{
    const Framed *framed =
        framed_in(BODY, "'body': {'position': {'0': [0, 0, 0], '1': [5, 4, 0]}}", NULL);
    const Camera first = camera_at(framed, 0);
    for (int step = 1; step <= 50; step++) {
        const Camera camera = camera_at(framed, step / 50.0);
        expect(camera.x_origin == first.x_origin && camera.y_origin == first.y_origin);
        expect(camera.x_scale == first.x_scale);
    }
}

TEST(the_camera_follows_a_long_leap_smoothly_and_keeps_the_figure_large)
{
    const Framed *framed = framed_in(
        BODY, "'body': {'position': {'0': [0, 0, 0], '0.6': [0, 0, 0], '1': [200, 100, 0]}}", NULL);
    Camera previous = camera_at(framed, 0);
    expect(10 * previous.x_scale > 23);
    expect(previous.y_origin < (float)PANE.height);
    for (int step = 1; step <= 400; step++) {
        const Camera camera = camera_at(framed, step / 400.0);
        const Bounds bounds = bounds_at(framed, step / 400.0);
        expect(camera.x_scale == previous.x_scale);
        expect(camera.x_origin + bounds.left * camera.x_scale > -1.5F);
        expect(camera.x_origin + bounds.right * camera.x_scale < 41.5F);
        /* The figure goes 1.25 pixels in a step, and the camera no further. */
        expect(fabsf(camera.x_origin - previous.x_origin) < 1.26F * camera.x_scale);
        previous = camera;
    }
}

TEST(a_brief_burst_does_not_shrink_the_rest_of_the_clip)
{
    const Framed *framed = framed_in(BODY, "'body': {'scale': {'0': 1, '0.9': 1, '1': 20}}", NULL);
    expect(10 * camera_at(framed, 0).x_scale > 23);
    expect(200 * camera_at(framed, 1).x_scale < 43);
}

TEST(the_ground_is_in_the_picture_unless_that_costs_too_much)
{
    expect(camera_at(framed_in(BODY, "'body': {'position': [0, 3, 0]}", NULL), 0).y_origin <= 20);
    expect(camera_at(framed_in(BODY, "'body': {'position': [0, -13, 0]}", NULL), 0).y_origin >= 0);
    const Camera flying = camera_at(framed_in(BODY, "'body': {'position': [0, 30, 0]}", NULL), 0);
    expect(10 * flying.x_scale > 39);
}

TEST(one_widening_makes_room_for_the_next_small_edits)
{
    Framing framing = framed_in(BODY, "", NULL)->framing;
    Camera camera = framing_camera(&framing, VIEW_FRONT, PANE);
    expect(!camera_shows(&camera, (Bounds){true, -5, 6, 0, 10}));
    framing_widen(&framing, (Bounds){true, -5, 6, 0, 10});
    camera = framing_camera(&framing, VIEW_FRONT, PANE);
    expect(camera_shows(&camera, (Bounds){true, -5, 7, 0, 10}));
}

TEST(a_figure_that_is_never_seen_still_gets_a_camera)
{
    static const char *const clips[] = {"'body': {'scale': 0}", "'body': {'scale': 1e30}",
                                        "'body': {'position': [1e30, 0, 0]}"};
    EACH_ROW (i, clips) {
        const Camera camera = camera_at(framed_in(BODY, clips[i], NULL), 0);
        expect(isfinite(camera.x_scale) && isfinite(camera.x_origin) && isfinite(camera.y_origin));
    }
}

TEST(a_figure_that_its_clip_lays_flat_is_seen_from_above)
{
    static const char FISH[] = "{'name': 'a', 'cubes': [{'size': [2, 14, 16]}]}";
    const Framed *swimming = framed_in(FISH, "'a': {'rotation': [0, 0, 10]}", NULL);
    const Framed *stranded = framed_in(FISH, "'a': {'rotation': [0, 0, 90]}", NULL);
    MolangScope scope = {0};
    expect_equal(view_suiting(swimming->solids, swimming->pose, swimming->clip, &scope), VIEW_LEFT);
    expect_equal(view_suiting(stranded->solids, stranded->pose, stranded->clip, &scope), VIEW_TOP);
    molang_scope_free(&scope);
}

TEST(wings_do_not_turn_a_long_body_to_the_front)
{
    static const char BEE[] = "{'name': 'a', 'cubes': [{'size': [7, 7, 10]}, {'origin': [-9, 7, "
                              "0], 'size': [25, %d, 6]}]}";
    const Framed *winged = framed_in(formatted(BEE, 0), "", NULL);
    const Framed *broad = framed_in(formatted(BEE, 4), "", NULL);
    expect_equal(view_suiting(winged->solids, winged->pose, NULL, &(MolangScope){0}), VIEW_LEFT);
    expect_equal(view_suiting(broad->solids, broad->pose, NULL, &(MolangScope){0}), VIEW_FRONT);
}

TEST(a_spear_that_the_clip_raises_does_not_turn_its_bearer_to_the_side)
{
    static const char GUARD[] =
        "{'name': 'body', 'cubes': [{'origin': [-8, 0, -2], 'size': [16, 32, 4]}]},"
        "{'name': 'spear', 'pivot': [8, 16, 0], 'cubes': [{'origin': [8, 16, -20], "
        "'size': [1, 1, 40]}]}";
    const Framed *level = framed_in(GUARD, "", NULL);
    const Framed *raised = framed_in(GUARD, "'spear': {'rotation': [90, 0, 0]}", NULL);
    MolangScope scope = {0};
    expect_equal(view_suiting(level->solids, level->pose, level->clip, &scope), VIEW_LEFT);
    expect_equal(view_suiting(raised->solids, raised->pose, raised->clip, &scope), VIEW_FRONT);
    molang_scope_free(&scope);
}

/* The usual pose is 10 pixels square, and the clip takes it 100 pixels away. */
TEST(a_small_picture_keeps_the_figure_large_enough_to_make_out)
{
    const Framing framing = {.whole = {true, -5, 105, 0, 10}, .usual = {true, -5, 5, 0, 10}};
    const float small = 10 * framing_camera(&framing, VIEW_FRONT, (Viewport){30, 20, 2}).x_scale;
    const float large = 10 * framing_camera(&framing, VIEW_FRONT, (Viewport){81, 50, 2}).x_scale;
    /* 300 cells are 24.5 columns by half as many rows, and 60% of 80 columns are 48. */
    expect(small > 24 && small < 25);
    expect(large > 47 && large < 49);
}

/* The rig has one cube of that size, so many times over. */
TEST(the_first_view_suits_the_figures_shape)
{
    static const struct {
        const char *size;
        int cubes;
        View wanted;
    } rows[] = {
        {"8, 32, 4", 1, VIEW_FRONT},           {"8, 32, 4", 40, VIEW_FRONT},
        {"8, 12, 30", 1, VIEW_LEFT},           {"8, 24, 30", 40, VIEW_LEFT},
        {"8, 15, 30", 40, VIEW_LEFT},          {"8, 12, 30", 40, VIEW_THREE_QUARTER},
        {"40, 12, 8", 40, VIEW_THREE_QUARTER}, {"20, 1, 30", 1, VIEW_TOP},
        {"8, 18, 12", 1, VIEW_LEFT},           {"16, 33, 20", 1, VIEW_FRONT},
        {"10, 12, 90", 40, VIEW_FRONT},        {"4, 12, 90", 40, VIEW_THREE_QUARTER},
    };
    EACH_ROW (i, rows) {
        const char *cubes = formatted("{'size': [%s]}", rows[i].size);
        for (int k = 1; k < rows[i].cubes; k++)
            cubes = formatted("%s, {'size': [%s]}", cubes, rows[i].size);
        const Framed *framed =
            framed_in(formatted("{'name': 'a', 'cubes': [%s]}", cubes), "", NULL);
        expect_equal(view_suiting(framed->solids, framed->pose, NULL, &(MolangScope){0}),
                     rows[i].wanted);
    }
}
