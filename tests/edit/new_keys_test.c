/* Keys that are made from their neighbours: the default interpolation, and a tween on one axis. */
#include "support/script.h"

#define AT(time) "select head rotation " time "; "
#define ENDS "{'0': [0, 0, 0], '1': [8, 0, 0]}"

static const Key *keys_after(TargetId target, const char *channel, const char *script)
{
    const Clip *clip = clip_in(target, edited(target, file_of_rotation(channel), script), "a");
    return clip_find_bone(clip, "head")->channels[CHANNEL_ROTATION].keys;
}

TEST(only_a_new_key_takes_the_default)
{
    static const TargetId targets[] = {TARGET_MOVES, TARGET_BEDROCK, TARGET_GECKOLIB};
    EACH_ROW (i, targets) {
        const Key *keys =
            keys_after(targets[i], ENDS,
                       "default-lerp catmullrom; " AT("0.5") "key 9 0 0; " AT("1") "key 1 0 0");
        expect(!key_is_smooth(&keys[0]) && key_is_smooth(&keys[1]) && !key_is_smooth(&keys[2]));
    }
    const char *script = "lerp catmullrom; default-lerp linear; " AT(
        "0.5") "key; default-lerp auto; " AT("0.25") "key";
    const Key *keys = keys_after(TARGET_MOVES, ENDS, script);
    expect(key_is_smooth(&keys[1]) && !key_is_smooth(&keys[2]));
    keys = keys_after(TARGET_MOVES, ENDS, "default-lerp catmullrom; " AT("0.5") "turn y 10");
    expect(key_is_smooth(&keys[1]));
}

TEST(poses_that_are_keyed_in_order_are_held)
{
    const char *script = "default-lerp step; " AT("0") "key 1 0 0; " AT("1") "key 2 0 0; " AT(
        "2") "key 3 0 0; " AT("0.5") "key 7 0 0";
    const Clip *clip =
        clip_in(TARGET_BEDROCK, edited(TARGET_BEDROCK, file_of_bones(""), script), "a");
    static const double rows[][2] = {{0.4, 1}, {0.9, 7}, {1.9, 2}, {2, 3}};
    EACH_ROW (i, rows)
        expect_vector(played(clip, "head", CHANNEL_ROTATION, rows[i][0]), rows[i][1], 0, 0);
}

TEST(a_default_that_the_target_rejects_is_left_out)
{
    static const char *const rows[][3] = {
        {ENDS, "bezier", "default-lerp was not used: Bedrock has no B"},
        {"{'0': ['v.a', 0, 0], '1': [8, 0, 0]}", "catmullrom", "which Bedrock rejects this near"},
    };
    EACH_ROW (i, rows) {
        Session *session = session_on_text(TARGET_BEDROCK, file_of_rotation(rows[i][0]));
        const Outcome outcome =
            attempt(session, formatted("default-lerp %s; " AT("0.5") "key 1 2 3", rows[i][1]));
        expect_contains(outcome.text, quoted("'0.5': [1, 2, 3]"));
        expect_contains(outcome.notes, rows[i][2]);
    }
}

#define THREE(middle) "{'0': [0, 0, 0], '0.5': " middle ", '2': [8, 16, 4]}"

TEST(a_tween_can_be_for_some_axes)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, THREE("[40.0, 40, 40]"), AT("0.5") "tween y", THREE("[40.0, 4, 40]")},
        {TARGET_MOVES, THREE("[40, 40, 40]"), AT("0.5") "tween xZ 0.5", THREE("[4, 40, 2]")},
        {TARGET_MOVES, THREE("[40, 40, 40]"), AT("0.5") "tween 0.5 x", THREE("[4, 40, 40]")},
        {TARGET_BEDROCK, THREE("{'pre': ['v.a', 1, 1], 'post': [5, 5, 5]}"), AT("0.5") "tween y",
         THREE("{'pre': ['v.a', 4, 1], 'post': [5, 4, 5]}")},
        {TARGET_MOVES, "{'0': [0, 0, 0], '2': [8, 16, 4]}", AT("0.5") "tween x 1",
         THREE("[8, 4, 1]")},
        {TARGET_MOVES, ENDS, "tween 0.5 w", FAILS("'w' is not one of x|y|z")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}
