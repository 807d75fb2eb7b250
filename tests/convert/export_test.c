#include "support/files.h"
#include "support/script.h"

static const char *exported(TargetId from, const char *text, const char *tolerance)
{
    expect_text(edited(from, text, formatted("export! bedrock out.json %s", tolerance)), text);
    return get_file("out.json");
}

TEST(names_bones_and_members_become_bedrocks)
{
    const char *text =
        file_of_clips("'Big Wave': {'loop': true, 'bones': {}}, /* c */ 'big_wave': {'face': "
                      "'glad', 'bones': {'right_arm': {'scale': {'1.0': [2, 2, 2]}}}},");
    const Outcome outcome = attempt(session_on_text(TARGET_MOVES, text), "export bedrock out.json");
    const char *out = get_file("out.json");
    require(out, "%s", outcome.message);
    expect(clip_in(TARGET_BEDROCK, out, "animation.moves.big_wave_2")->loop == LOOP_HOLD);
    expect(clip_in(TARGET_BEDROCK, out, "animation.moves.big_wave")->loop == LOOP_ON);
    expect_contains(out, "rightArm");
    expect_equal(occurrences(out, "bones"), 1);
    expect_equal(occurrences(out, "face") + occurrences(out, "/*"), 0);
    expect_contains(outcome.notes, "face");
    expect_contains(outcome.notes, "Big Wave");
}

TEST(curves_are_baked_within_the_tolerance_and_jumps_stay)
{
    static const struct {
        TargetId from;
        const char *keys;
        double tolerance;
    } rows[] = {
        {TARGET_MOVES,
         "{'0': [0, 0, 0], '1': {'pre': [90, 0, 0], 'post': [5, 0, 0], 'easing': "
         "'easeOutElastic'}, '2': [0, 0, 0]}",
         0.1},
        {TARGET_MOVES,
         "{'0': [0, 0, 0], '1': {'post': [90, 9, 0], 'lerp_mode': 'catmullrom'}, '2': {'post': [5, "
         "0, 0]}}",
         0.01},
        {TARGET_GECKOLIB,
         "{'0': [0, 0, 0], '1': {'vector': [90, 0, 0], 'easing': 'easeInBounce'}, '2': {'vector': "
         "[0, 0, 0], 'easing': 'step', 'easingArgs': [3]}}",
         1},
    };
    EACH_ROW (i, rows) {
        const char *text = file_of_rotation(rows[i].keys);
        const char *out = exported(rows[i].from, text, formatted("%g", rows[i].tolerance));
        const Clip *clip = clip_in(TARGET_BEDROCK, out, "animation.moves.a");
        expect_near(
            largest_gap(clip, clip_in(rows[i].from, text, "a"), "head", CHANNEL_ROTATION, 0, 2), 0,
            rows[i].tolerance);
        expect_equal(occurrences(out, "easing") + occurrences(out, "vector") +
                         occurrences(out, "catmullrom"),
                     0);
        expect(clip_key_count(clip) < 250);
    }
}

TEST(bedrocks_own_splines_are_kept)
{
    const char *text =
        replaced(file_of_rotation("{'0.0': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}, '1.0': "
                                  "{'post': [9, 0, 0], 'lerp_mode': 'catmullrom'}}"),
                 "\"a\"", "\"animation.x.a\"");
    expect_text(exported(TARGET_BEDROCK, text, ""), text);
}

TEST(what_cannot_be_baked_is_refused_by_its_place)
{
    const char *text = file_of_rotation(
        "{'0.5': [0, 0, 0], '1': {'vector': ['math.random(0, 9)', 0, 0], 'easing': 'easeInQuad'}}");
    const Outcome outcome =
        attempt(session_on_text(TARGET_GECKOLIB, text), "export bedrock out.json");
    expect(outcome.error == ERROR_REFUSED && !get_file("out.json"));
    expect_contains(outcome.message, "'a'");
    expect_contains(outcome.message, "head");
}
