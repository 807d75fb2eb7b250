/* Flips: how they are found, and how unwrap mends them. */
#include "keybone/check/check.h"
#include "keybone/rig/pose.h"
#include "support/files.h"
#include "support/script.h"

#define AT(time) "select head rotation " time "; "

/* Keys a quarter of a second apart, with these values of z. */
static const char *turning(const char *values)
{
    Buffer keys = {0};
    for (int quarter = 0; *values; quarter++) {
        const size_t length = strcspn(values, " ");
        buffer_printf(&keys, "%s'%g': [1.0, 0, %.*s]", quarter ? ", " : "", quarter / 4.0,
                      (int)length, values);
        values += length + strspn(values + length, " ");
    }
    return file_of_rotation(formatted("{%s}", kept(&keys)));
}

TEST(keys_are_brought_near_the_key_before)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, "160 175 -175.5 -160", "unwrap", "160 175 184.5 200"},
        {TARGET_MOVES, "10 -350 740", "unwrap; unwrap", "10 10 20"},
        {TARGET_MOVES, "0 180 360 180 0 -180", "unwrap", "0 180 360 180 0 -180"},
        {TARGET_MOVES, "160 175 -175 -160 200", "find-pop; unwrap", "160 175 185 200 560"},
        {TARGET_MOVES, "170 178 -178 178 170", AT("0.5") "unwrap", "170 178 182 178 170"},
        {TARGET_MOVES, "160 175 -175 -160", AT("0..0.5") "unwrap", "160 175 185 -160"},
        {TARGET_MOVES, "0 10", "select head position; unwrap", FAILS("no rotation keys")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], turning);
}

TEST(molang_goes_along_with_the_key_before)
{
    expect_text(edited(TARGET_BEDROCK, turning("175 -175 'v.a' -150"), "unwrap"),
                replaced(turning("175 185 'v.a' 210"), "v.a", "v.a + 360"));
}

static const char *notes_of(const char *values, const char *script)
{
    return attempt(session_on_text(TARGET_MOVES, turning(values)), script).notes;
}

TEST(unwrap_says_what_may_not_be_wanted)
{
    expect_contains(notes_of("0 0 360", "unwrap"), "head no longer spins from 0.25 to 0.5 s");
    expect_text(notes_of("160 175 -175 -160", "unwrap"), "");
    expect_contains(notes_of("160 175 -175 -160", AT("0..0.5") "unwrap"),
                    "head rotation at 0.75 s is outside the range");
}

static size_t flips_in(const char *text)
{
    Findings findings = {0};
    const CheckOptions options = {.keep_repeats = true};
    check_document(session_on_text(TARGET_BEDROCK, text)->document, NULL, options, &findings);
    size_t count = 0;
    ARRAY_EACH (const Finding, finding, findings.list)
        if (text_equal(finding->rule->name, "euler-flip"))
            count++;
    findings_free(&findings);
    return count;
}

TEST(a_flip_is_told_from_a_spin_that_is_meant)
{
    static const struct {
        const char *values;
        size_t flips;
    } rows[] = {
        {"178 -178", 1},      {"120 160 -160 -120", 1}, {"320 350 20 50", 1},
        {"-150 -170 165", 1}, {"179 -179 179", 2},      {"0 360", 0},
        {"0 0 -720 -720", 0}, {"-180 180", 0},          {"0 350", 0},
        {"0 -20 380 360", 0}, {"-160 160 -160", 0},     {"0 300 360", 0},
    };
    EACH_ROW (i, rows)
        expect_equal(flips_in(turning(rows[i].values)), rows[i].flips);
}

TEST(a_whole_turn_is_a_flip_only_if_it_is_seen_for_a_frame)
{
    static const struct {
        const char *bone;
        size_t flips;
    } rows[] = {
        {"'rotation': {'0': [0, 0, 0], '1': [360, 0, 0], '1.04': [0, 0, 0]}", 1},
        {"'rotation': {'0': [0, 0, 0], '1': [360, 0, 0], '1.001': [0, 0, 0]}", 0},
        {"'rotation': {'0': [0, 0, 0], '0.04': [360, 0, 0], '0.08': [720, 0, 0]}", 0},
        {"'rotation': {'0': [178, 0, 0], '1': {'pre': [178, 0, 0], 'post': [-178, 0, 0]}}", 0},
        {"'rotation': {'0': [178, 0, 0], '1': [-178, 0, 0]}, 'scale': 0", 0},
        {"'position': {'0': [178, 0, 0], '1': [-178, 0, 0]}", 0},
        {"'rotation': {'0': [10, 80, 0], '1': [-170, 85, 180]}", 1},
    };
    EACH_ROW (i, rows)
        expect_equal(flips_in(file_of_bones(formatted("'head': {%s}", rows[i].bone))),
                     rows[i].flips);
}

TEST(find_pop_goes_to_the_key_that_flips)
{
    expect_contains(notes_of("100 175 -175 -100", "find-pop"),
                    "pop 1 of 1: head rotation z flips at 0.5 s; unwrap mends it");
}

TEST(a_gimbal_flip_is_mended_about_the_rest_rotation)
{
    /* With 30 at rest, the whole angles are 80 and 85, and 85 is the other set's 95. */
    static const EditCase rows[] = {
        {TARGET_BEDROCK, "{'0': [10, 50, 0], '1': [-170, 55, 180]}", "rig r.json; unwrap",
         "{'0': [10, 50, 0], '1': [10, 65, 0]}"},
        {TARGET_BEDROCK, "{'0': [10, 80, 0], '1': [-170, 85, 180]}", "unwrap",
         "{'0': [10, 80, 0], '1': [10, 95, 0]}"},
    };
    put_file("r.json", geometry_file("geometry.a", "{'name': 'head', 'rotation': [5, 30, 7]}"));
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

static Rotation rotation_at(const Rig *rig, const Clip *clip, const char *bone, double time)
{
    MolangScope scope = {0};
    Pose *pose = pose_create(rig);
    pose_play(pose, clip, time, &scope);
    const Rotation rotation = pose_rotation(pose, (size_t)(rig_find_bone(rig, bone) - rig->bones));
    pose_free(pose);
    molang_scope_free(&scope);
    return rotation;
}

static void expect_same_poses(TargetId target, const char *rig_name, const char *bone)
{
    enum { KEYS = 40 };
    Buffer keys = {0};
    for (int i = 0; i < KEYS; i++) {
        buffer_printf(&keys, "%s'%d': [", i ? ", " : "", i);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            buffer_printf(&keys, "%d%s", (int)random_below(1600) - 800, axis < 2 ? ", " : "]");
    }
    const char *text = file_of_bones(formatted("'%s': {'rotation': {%s}}", bone, kept(&keys)));
    Session *session = session_on_text(target, text);
    perform(session, formatted("rig %s; unwrap", rig_name));
    const Rig *rig = document_rig(session->document);
    const Clip *before = clip_in(target, text, "a");
    const Clip *after = session_clip(session);
    for (int i = 1; i < KEYS; i++) {
        expect_near(
            rotation_distance(rotation_at(rig, before, bone, i), rotation_at(rig, after, bone, i)),
            0, 0.001);
        const Vec3 step = vec3_add(played(after, bone, CHANNEL_ROTATION, i),
                                   played(after, bone, CHANNEL_ROTATION, i - 1), -1);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            expect(fabs(step.axis[axis]) <= 180);
    }
}

TEST(random_keys_keep_their_poses)
{
    put_file("r.json", geometry_file("geometry.a", "{'name': 'fin', 'rotation': [25, -40, 70]}"));
    expect_same_poses(TARGET_BEDROCK, "r.json", "fin");
    expect_same_poses(TARGET_MOVES, "player", "right_item");
}
