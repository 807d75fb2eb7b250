/* The export command, on the way to Bedrock unless a test says otherwise. */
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
    expect_equal(outcome.error, ERROR_REFUSED);
    expect_contains(
        outcome.message,
        "clip 'a', head rotation at 0.5 s: it has to be baked, and its Molang is random");
    expect(!get_file("out.json"));
}

TEST(what_baking_assumed_is_said_before_the_report)
{
    const char *text = file_of_clips(
        "'a': {'animation_length': 1, 'bones': {'head': {'rotation': ['q.life_time', 0, 0]}}}");
    const Outcome outcome = attempt(session_on_text(TARGET_BEDROCK, text), "export moves out.json");
    const char *assumed = strstr(outcome.notes, "query.life_time was baked as the time since");
    const char *report = strstr(outcome.notes, "1 key became 2");
    expect_that(assumed && report && assumed < report, "%s", outcome.notes);
}

TEST(baking_reads_the_sessions_variables_and_rig)
{
    const char *text = file_of_bones("'tail': {'position': ['q.ground_speed', 0, 'this']}");
    Session *session = session_on_text(TARGET_BEDROCK, text);
    perform(session, "var q.ground_speed 3");
    expect_refused(session, "export moves out.json", "'this' in a position needs the bone's pivot");

    put_file("rigs/cat.json",
             quoted("{'minecraft:geometry': [{'description': {'identifier': "
                    "'geometry.cat'}, 'bones': [{'name': 'tail', 'pivot': [0, 0, 7]}]}]}"));
    perform(session, "rig rigs/cat.json; export moves out.json");
    const Clip *clip = clip_in(TARGET_MOVES, get_file("out.json"), "a");
    expect_vector(played(clip, "tail", CHANNEL_POSITION, 0), 3, 0, 7);
}
