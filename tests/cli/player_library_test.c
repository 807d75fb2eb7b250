/* Files for PlayerAnimationLibrary and playerAnimator, as the program finds, plays and checks them.
 */
#include "support/program.h"
#include "support/script.h"

#define OWN "assets/zoo/player_animations/a.json"

static const char *file_of_clip(const char *members)
{
    return file_of_clips(formatted("'a': {%s}", members));
}

static Vec3 rotation_at(const char *channel, double time)
{
    return played(clip_in(TARGET_PAL, file_of_rotation(channel), "a"), "head", CHANNEL_ROTATION,
                  time);
}

TEST(each_axis_plays_from_its_own_keys_and_curves)
{
    expect_vector(
        rotation_at("{'0': [0, 0, 0], '1': ['pal.skip', 4, 'pal.disabled'], '4': [8, 0, 4]}", 1), 2,
        4, 1);
    expect_vector(
        rotation_at("{'0': [0, 0, 0], '2': {'vector': [32, 32, 32], 'easing': 'easeInQuint', "
                    "'easingY': 'constant', 'easingZ': 'linear'}}",
                    1),
        1, 0, 16);
    expect_vector(rotation_at("{'0': [0, 0, 0], '2.001': {'pre': [8, 0, 0], 'post': [0, 0, 0], "
                              "'easing': 'easeInQuad'}}",
                              1),
                  2, 0, 0);
}

/* With handles at the thirds, time is the curve's parameter. Halfway, the game's table gives a
 * value half of one of its 200 steps early: 3 * 0.4975 * 0.5025 * 40. */
TEST(a_bezier_plays_from_the_games_table)
{
    const char *key = "{'vector': [0, 0, 0], 'easingX': 'bezier', 'easingArgsX': [40, -1, 40, 1]}";
    expect_near(rotation_at(formatted("{'0': %s, '3': %s}", key, key), 1.5).axis[0], 29.9985,
                0.001);
    /* Toward a plain key the right handle does not count. */
    expect_equal(rotation_at(formatted("{'0': %s, '3': [0, 0, 0]}", key), 1.5).axis[0], 0);
}

TEST(a_loop_goes_on_from_its_start)
{
    const char *file = file_of_clip(
        "'loopTick': 3, 'bones': {'head': {'rotation': {'0': [0, 0, 0], '4': [8, 0, 0]}}}");
    expect_vector(played(clip_in(TARGET_PAL, file, "a"), "head", CHANNEL_ROTATION, 6.5), 7, 0, 0);
}

TEST(a_file_is_shown_on_its_own_player_without_flags)
{
    put_file(OWN,
             file_of_bones("'rightArm': {'bend': {'value': 30}}, 'body': {'position': [0, 5, 0]}, "
                           "'torso': {'position': [0, 0, 7]}"));
    const Run run = keybone("sample " OWN " --time 0 --world --json");
    cJSON *report = cJSON_Parse(run.out);
    const cJSON *sample = cJSON_GetArrayItem(cJSON_GetObjectItem(report, "samples"), 0);
    const cJSON *arm = cJSON_GetObjectItem(cJSON_GetObjectItem(sample, "bones"), "rightArm");
    const cJSON *head = cJSON_GetObjectItem(cJSON_GetObjectItem(sample, "world"), "head");
    const cJSON *pivot = cJSON_GetObjectItem(head, "pivot");
    expect_equal(cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(arm, "bend"), 0)), 30);
    expect_equal(cJSON_GetNumberValue(cJSON_GetArrayItem(pivot, 1)), 29);
    expect_equal(cJSON_GetNumberValue(cJSON_GetArrayItem(pivot, 2)), 0);
    cJSON_Delete(report);
    expect_equal(occurrences(keybone("render " OWN).err, "does not show this clip's 'bend'"), 1);
    expect_equal(keybone("render " OWN " --rig pal-player").status, 0);
}

TEST(a_loose_file_is_known_by_what_only_this_runtime_reads)
{
    put_file("loose.json", file_of_rotation("['pal.disabled', 1, 2]"));
    expect_contains(keybone("sample loose.json --time 0 --json").out, "\"pal\"");
}

TEST(what_loses_a_clip_is_an_error)
{
    const struct {
        const char *file, *says;
    } rows[] = {
        {file_of_clip("'animation_length': 1, 'loopTick': 2"), "[loop-start]"},
        {file_of_clips("'Wave': {}"), "[clip-id]"},
        {file_of_rotation(
             "{'0': {'vector': [1, 2, 3], 'easingY': 'bezier', 'easingArgs': [0, 1]}}"),
         "fewer than four"},
    };
    EACH_ROW (i, rows) {
        put_file(OWN, rows[i].file);
        const Run run = keybone("check " OWN);
        expect_failure(run, 1, rows[i].says);
        expect_contains(run.out, "error:");
    }
}

TEST(bones_are_checked_by_the_names_that_play)
{
    put_file(OWN,
             file_of_clip(
                 "'model': {'hipJoint': {'pivot': [0, 12, 0]}}, 'bones': {'leftLeg': {'bend': 1}, "
                 "'hipJoint': {'rotation': [1, 2, 3]}, 'Head': {'rotation': [1, 2, 3]}}"));
    const Run run = keybone("check " OWN);
    expect_contains(run.out, "'_head'");
    expect_lacks(run.out, "hip");
    expect_lacks(run.out, "left");
}

TEST(the_older_librarys_files_get_one_note_and_no_fix)
{
    static const char *const paths[] = {"assets/zoo/player_animation/a.json",
                                        "guns/zoo/player_animator/a.json"};
    const char *file = file_of_rotation("{'1': {'post': [1, 2, 3], 'easing': 'inQuad'}, '0': 5}");
    EACH_ROW (i, paths) {
        put_file(paths[i], file);
        const Run run = keybone(formatted("check --fix %s", paths[i]));
        expect_equal(run.status, 0);
        expect_equal(occurrences(run.out, "playerAnimator"), 1);
        expect_lacks(run.out, "warning:");
        expect_text(get_file(paths[i]), file);
        const Run sample = keybone(formatted("sample %s --time 0 --json", paths[i]));
        expect_contains(sample.out, "\"pal\"");
        expect_equal(occurrences(sample.err, "playerAnimator"), 1);
    }
}

TEST(an_emote_is_named_and_not_read)
{
    put_file(OWN, quoted("{'version': 3, 'emote': {'moves': []}}"));
    expect_failure(keybone("sample " OWN " --time 0"), 2, "Emotecraft");
}
