#include "keybone/rig/pose.h"
#include "support/clips.h"

static void release_pose(void *pose)
{
    pose_free(pose);
}

static const Pose *posed(const Rig *rig, TargetId target, const char *clip_name, const char *bones)
{
    Pose *pose = pose_create(rig);
    MolangScope scope = {0};
    test_release_later(release_pose, pose);
    pose_play(pose, named_clip(clip_name, target, formatted("{'bones': {%s}}", bones)), 0, &scope);
    molang_scope_free(&scope);
    return pose;
}

static const Pose *creature(const char *rig, const char *bones)
{
    return posed(rig_of(rig), TARGET_BEDROCK, "a", bones);
}

static const Pose *player(const char *clip_name, const char *bones)
{
    return posed(kept_rig(rig_player(PLAYER_JAVA)), TARGET_MOVES, clip_name, bones);
}

static size_t index_of(const Pose *pose, const char *name)
{
    return (size_t)(rig_find_bone(pose_rig(pose), name) - pose_rig(pose)->bones);
}

static Vec3 vector_of(Point point)
{
    return (Vec3){{(double)point.axis[0], (double)point.axis[1], (double)point.axis[2]}};
}

static Vec3 pivot(const Pose *pose, const char *bone)
{
    return vector_of(pose_pivot(pose, index_of(pose, bone)));
}

static Vec3 corner(const Pose *pose, const char *bone, size_t k)
{
    Point corners[CORNER_COUNT];
    pose_cube(pose, index_of(pose, bone), 0, corners);
    return vector_of(corners[k]);
}

static Vec3 minus(Vec3 a, Vec3 b)
{
    return (Vec3){{a.axis[0] - b.axis[0], a.axis[1] - b.axis[1], a.axis[2] - b.axis[2]}};
}

static const char CHAIN[] = "{'name': 'a', 'pivot': [1, 2, 3]}, {'name': 'b', 'parent': 'a', "
                            "'pivot': [2, 4, 6]}, {'name': 'c', 'parent': 'b', 'pivot': [2, 0, 6]}";

TEST(a_bone_scales_then_turns_then_moves)
{
    expect_vector(
        pivot(creature(
                  CHAIN,
                  "'A': {'scale': [2, 3, 4], 'rotation': [90, 90, 0], 'position': [10, 20, 30]}"),
              "b"),
        5, 34, 31);
    expect_vector(pivot(creature(CHAIN, "'b': {'rotation': [0, 0, 90]}"), "c"), -2, 4, 6);
}

TEST(a_rotation_adds_to_the_rest_and_this_takes_it_away)
{
    const char *rig = replaced(CHAIN, "'name': 'b',", "'name': 'b', 'rotation': [30, 0, 0],");
    expect_vector(pivot(creature(rig, "'b': {'rotation': [60, 0, 0]}"), "c"), 2, 4, 10);
    expect_vector(pivot(creature(rig, "'b': {'rotation': ['-this', 0, 0]}"), "c"), 2, 0, 6);
}

TEST(axis_turns_go_in_list_order)
{
    expect_vector(pivot(creature(CHAIN, "'b': {'rotation': [{'y': 90}, {'x': 90}]}"), "c"), 2, 4,
                  10);
    expect_vector(pivot(creature(CHAIN, "'b': {'rotation': [{'x': 90}, {'y': 90}]}"), "c"), 6, 4,
                  6);
}

TEST(a_bone_relative_to_the_entity_follows_without_turning)
{
    const Pose *pose = creature(
        CHAIN, "'a': {'rotation': [90, 0, 0]}, 'b': {'relative_to': {'rotation': 'entity'}}");
    expect_vector(pivot(pose, "b"), 2, 5, 1);
    expect_vector(pivot(pose, "c"), 2, 1, 1);
}

TEST(cubes_inflate_and_turn)
{
    static const struct {
        const char *bone, *cube;
        size_t k;
        Vec3 corner;
    } rows[] = {
        {"", "", 1, {{2, 0, 0}}},
        {"", "", 6, {{0, 4, 6}}},
        {"'inflate': 1,", "", 7, {{3, 5, 7}}},
        {"'inflate': 1,", "'inflate': 0,", 7, {{2, 4, 6}}},
        {"", "'rotation': [90, 0, 0], 'pivot': [0, 0, 0],", 7, {{2, 6, -4}}},
        {"", "'rotation': [90, 0, 0],", 7, {{2, 5, 1}}},
        {"'bind_pose_rotation': [90, 0, 0],", "", 7, {{2, 6, -4}}},
    };
    EACH_ROW (i, rows) {
        const Pose *pose =
            creature(formatted("{'name': 'a', %s 'cubes': [{%s 'origin': [0, 0, 0], 'size': [2, 4, "
                               "6]}]}, {'name': 'b', 'parent': 'a', 'pivot': [0, 5, 0]}",
                               rows[i].bone, rows[i].cube),
                     "");
        test_vector(HERE, corner(pose, "a", rows[i].k), rows[i].corner);
        expect_vector(pivot(pose, "b"), 0, 5, 0);
    }
}

TEST(the_moves_waist_carries_the_upper_body_without_shear)
{
    const Pose *bent = player("a", "'waist': {'rotation': [90, 0, 0]}");
    expect_vector(pivot(bent, "right_arm"), -5, 24, 2);
    expect_vector(pivot(bent, "left_leg"), 1.9, 12, 0);
    expect_vector(pivot(player("a", "'body': {'rotation': [90, 0, 0]}"), "right_arm"), -5, 22, 0);
    const Pose *wide =
        player("a", "'waist': {'scale': [2, 1, 1]}, 'right_arm': {'rotation': [0, 0, 90]}");
    expect_vector(minus(pivot(wide, "right_item"), pivot(wide, "right_arm")), -10, 2, -2);
}

TEST(the_moves_root_turns_about_the_hips_only_in_idle)
{
    expect_vector(pivot(player("idle", "'root': {'rotation': [90, 0, 0]}"), "head"), 0, 12, -12);
    expect_vector(pivot(player("Idle", "'root': {'rotation': [90, 0, 0]}"), "head"), 0, 24, 0);
}

static Vec3 item_diagonal(const char *channels)
{
    const Pose *pose = player("a", formatted("'left_item': {%s}", channels));
    return minus(corner(pose, "left_item", 7), corner(pose, "left_item", 0));
}

TEST(a_moves_item_has_its_own_axes)
{
    const Vec3 size = item_diagonal("'position': [0, 0, 0]");
    expect_vector(item_diagonal("'scale': [1, 2, 3]"), size.axis[0], 3 * size.axis[1],
                  2 * size.axis[2]);
    expect_vector(item_diagonal("'rotation': [0, 90, 90]"), size.axis[2], -size.axis[0],
                  -size.axis[1]);
}
