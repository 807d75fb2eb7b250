/* What an export does for the runtimes of Java mods: their Molang, effects, names and clip ends. */
#include "check/findings.h"
#include "support/program.h"

static Run export(const char *from, const char *to, const char *text)
{
    return keybone_with_input(text, formatted("export - --target %s --to %s --prefix g", from, to));
}

static Run exported(const char *from, const char *to, const char *text)
{
    const Run run = export(from, to, text);
    require(run.status == 0, "%s", run.err);
    return run;
}

static const char *file_of_molang(const char *molang)
{
    return file_of_clips(formatted(
        "'a': {'animation_length': 2, 'bones': {'head': {'rotation': ['%s', 0, 0]}}}", molang));
}

static double x_at(TargetId target, const char *text, const char *clip, double time)
{
    return played(clip_in(target, text, clip), "head", CHANNEL_ROTATION, time).axis[0];
}

TEST(every_dialect_plays_what_bedrock_does)
{
    static const struct {
        const char *molang;
        double at_three_quarters;
    } rows[] = {
        {"8.0f - q.anim_time", 7.25},
        {"q.anim_time > 0.5 ? 3", 3},
        {"t.k = q.anim_time + 1; return t.k * 8;", 14},
        {"q.anim_time - 1 > 0 ? 9 : 4", 4},
        {"math.asin(q.anim_time - 0.25)", 30},
        {"math.ease_in_quad(0, 16, q.anim_time)", 9},
        {"math.ease_out_bounce(0, 64, q.anim_time)", 62.25},
        {"math.round(q.anim_time * -2)", -2},
        {"5 - this", 5},
    };
    static const TargetId targets[] = {TARGET_GECKOLIB, TARGET_GECKOLIB5, TARGET_COBBLEMON,
                                       TARGET_YSM,      TARGET_TACZ,      TARGET_PAL};
    EACH_ROW (i, rows) {
        for (size_t k = 0; k < COUNT_OF(targets); k++) {
            const Target *to = target_get(targets[k]);
            const Run run = exported("bedrock", to->name, file_of_molang(rows[i].molang));
            const char *clip = to->prefixed_names ? "animation.g.a" : "a";
            expect_near(x_at(targets[k], run.out, clip, 0.75), rows[i].at_three_quarters, 0.1);
        }
    }
}

TEST(a_refusal_names_what_could_not_be_translated)
{
    const Run run = export("bedrock", "geckolib", file_of_molang("q.position_delta(1) * 9"));
    expect_equal(run.status, 1);
    expect_contains(run.err, "GeckoLib cannot pass arguments to query.position_delta, so it has to "
                             "be baked, and its Molang needs query.position_delta");
}

TEST(a_variable_that_another_value_reads_is_not_lost)
{
    const char *setter = "'v.k = q.anim_time + 1; return 0;'";
    const Run baked =
        exported("bedrock", "cobblemon",
                 file_of_clips(formatted("'a': {'animation_length': 1, 'bones': {'head': "
                                         "{'rotation': [%s, 'v.k * 4', 0]}}}",
                                         setter)));
    const Clip *clip = clip_in(TARGET_COBBLEMON, baked.out, "animation.g.a");
    expect_vector(played(clip, "head", CHANNEL_ROTATION, 0.5), 0, 6, 0);

    const Run refused =
        export("bedrock", "cobblemon",
               file_of_clips(
                   formatted("'a': {'animation_length': 1, 'bones': {'head': {'rotation': [%s, 0, "
                             "0]}, 'tail': {'rotation': ['v.k', 0, 0]}}}",
                             setter)));
    expect_equal(refused.status, 1);
    expect_contains(refused.err, "one value reads variable.k, but the value that sets it cannot");
}

TEST(a_list_of_effects_is_spread_out_in_order_and_within_the_clip)
{
    const char *text = file_of_clips(
        "'a': {'animation_length': 1, 'sound_effects': {'0.5': [{'effect': 'a'}, {'effect': 'b', "
        "'pitch': 2}], '0.5001': {'effect': 'c'}, '0.7': {}, '1.0': [{'effect': 'd'}, {'effect': "
        "'e'}]}, 'timeline': {'0.0': ['v.a = 1;'], '0.2': []}}");
    static const char *const targets[] = {"geckolib", "geckolib5", "pal"};
    EACH_ROW (i, targets) {
        const Run run = exported("bedrock", targets[i], text);
        expect_contains(run.out, quoted("{'0.5': {'effect': 'a'}, '0.5002': {'effect': 'b'}, "
                                        "'0.5001': {'effect': 'c'}, '0.9999': {'effect': 'd'}, "
                                        "'1.0': {'effect': 'e'}}"));
        expect_contains(run.out, quoted("'timeline': {'0.0': 'v.a = 1;'}"));
        expect_contains(run.err, "dropped an entry of sound_effects");
    }
    expect_contains(exported("bedrock", "cobblemon", text).out, quoted("'1.0': [{'effect': 'd'}"));
}

TEST(nothing_that_either_geckolib_throws_on_survives_an_export_to_it)
{
    const char *text = file_of_clips(
        "'a': {'animation_length': '1', /* note */ 'sound_effects': {'0': [{'effect': 's'}]}, "
        "'timeline': {'0': ['x', 'y']}, 'bones': {'head': {'relative_to': {'rotation': 'entity'}, "
        "'scale': {}, 'position': [1, 2, 3, 4], 'rotation': {'0': {'vector': [0, 0, 0], 'easing': "
        "null}, '0.5': {'vector': {'vector': [4, 0, 0]}}, '1': {'vector': [9, 0, 0], 'easingArgs': "
        "null},}}}}");
    static const char *const targets[] = {"geckolib", "geckolib5"};
    EACH_ROW (i, targets) {
        for (size_t k = 0; k < COUNT_OF(targets); k++) {
            const char *out = exported(targets[i], targets[k], text).out;
            expect_text(findings_text(findings_in(TARGET_GECKOLIB, out)), "");
            expect_text(findings_text(findings_in(TARGET_GECKOLIB5, out)), "");
            expect_near(x_at(TARGET_GECKOLIB5, out, "a", 0.25), 2, 1e-9);
        }
    }
}

TEST(splines_stay_between_targets_that_shape_them_alike)
{
    const char *text = file_of_rotation("{'0': {'vector': [0, 0, 0]}, '1': {'vector': [10, 0, 0], "
                                        "'easing': 'catmullrom'}, '2': {'vector': [30, 0, 0], "
                                        "'easing': 'step', 'easingArgs': [3]}}");
    const char *out = exported("geckolib", "geckolib5", text).out;
    expect_equal(clip_key_count(clip_in(TARGET_GECKOLIB5, out, "a")), 3);
    expect_lacks(exported("geckolib", "ysm", text).out, "catmullrom");
}

TEST(clips_get_the_names_that_the_runtime_finds)
{
    const char *text =
        file_of_clips("'animation.cow.walk': {}, 'animation.newt.walk': {}, 'Big Wave': {}");
    const Run run =
        keybone_with_input(text, "export - --target ysm --to cobblemon -o newt.animation.json");
    expect_contains(run.err, "'animation.cow.walk' to 'animation.newt.walk_2'");
    expect_contains(run.err, "'Big Wave' to 'animation.newt.big_wave'");
    expect_lacks(run.err, "only in a file named");
    expect_contains(exported("ysm", "cobblemon", text).err,
                    "only in a file named g.animation.json");
    expect_contains(exported("ysm", "pal", text).out, "\"big_wave\"");
}

TEST(a_clip_for_tacz_has_its_last_key_at_its_length)
{
    static const char *const channels[] = {"[5, 0, 0]", "{'0': [0, 0, 0], '1': [5, 0, 0]}",
                                           "{'0': [0, 0, 0], '4': [10, 0, 0]}", "{'3': [5, 0, 0]}"};
    EACH_ROW (i, channels) {
        const Run run = exported(
            "bedrock", "tacz",
            file_of_clips(formatted(
                "'a': {'loop': true, 'animation_length': 2, 'bones': {'head': {'rotation': %s}}}",
                channels[i])));
        expect_equal(clip_in(TARGET_TACZ, run.out, "a")->length, 2);
        expect_near(x_at(TARGET_TACZ, run.out, "a", 2), 5, 1e-9);
        expect_contains(run.err, "loops only if the code of TACZ asks");
    }
}

TEST(a_clip_without_end_gets_no_length_where_that_would_end_it)
{
    const char *text = file_of_rotation("{'0': [0, 0, 0], '1': [10, 0, 0]}");
    expect_lacks(exported("ysm", "cobblemon", text).out, "animation_length");
    expect_contains(exported("ysm", "bedrock", text).out, "hold_on_last_frame");
    expect_contains(exported("bedrock", "cobblemon", text).out, "\"animation_length\": 1");
}

TEST(the_players_bones_go_to_and_from_pal)
{
    const char *text =
        file_of_bones("'root': {'position': [1, 0, 0]}, 'body': {'position': [2, 0, "
                      "0]}, 'rightArm': {'position': [3, 0, 0]}, 'Head': {'position': [4, 0, 0]}");
    const char *there = exported("bedrock", "pal", text).out;
    const Clip *in_pal = clip_in(TARGET_PAL, there, "a");
    const Clip *back =
        clip_in(TARGET_BEDROCK, exported("pal", "bedrock", there).out, "animation.g.a");
    static const char *const names[][2] = {
        {"body", "root"}, {"torso", "body"}, {"right_arm", "rightArm"}, {"head", "head"}};
    EACH_ROW (i, names) {
        expect_equal(played(in_pal, names[i][0], CHANNEL_POSITION, 0).axis[0], i + 1);
        expect_equal(played(back, names[i][1], CHANNEL_POSITION, 0).axis[0], i + 1);
    }
}

TEST(what_only_pal_has_is_baked_or_reported)
{
    const char *text = file_of_clips(
        "'a': {'animation_length': 2, 'loopTick': 0.5, 'model': {'hip': {'pivot': [0, 12, 0]}}, "
        "'parents': {'head': 'hip'}, 'bones': {'head': {'bend': {'0': {'value': 9}}, 'rotation': "
        "{'0': {'vector': [0, 0, 0]}, '1': {'vector': ['pal.skip', 8, 4], 'easingY': "
        "'easeInQuad'}, "
        "'2': {'vector': [10, 8, 0], 'easingZ': 'bezier', 'easingArgsZ': [0, -0.5, 0, 0.1]}}}}}");
    const Run run = exported("pal", "geckolib", text);
    const Clip *clip = clip_in(TARGET_GECKOLIB, run.out, "a");
    expect_near(played(clip, "head", CHANNEL_ROTATION, 0.5).axis[0], 2.5, 0.1);
    expect_near(played(clip, "head", CHANNEL_ROTATION, 0.5).axis[1], 2, 0.1);
    expect_near(
        largest_gap(clip, clip_in(TARGET_PAL, text, "a"), "head", CHANNEL_ROTATION, 0, 1.999), 0,
        0.1);
    expect_contains(run.err, "GeckoLib has no loopTick, bend, parents");
    expect_lacks(run.out, "pal.skip");
    expect_lacks(run.out, "bend");
    expect_text(exported("pal", "pal", text).out, text);
}

/* GeckoLib 4 takes the outer controls, 10 and 10, for radians and with the other sign. Their two
 * weights at the middle add up to -1/8. */
TEST(a_rotation_spline_through_one_expression_is_not_that_expression)
{
    const char *text = file_of_rotation("{'0': {'vector': ['5 * 2', 0, 0]}, '1': {'vector': ['5 * "
                                        "2', 0, 0], 'easing': 'catmullrom'}}");
    const char *out = exported("geckolib", "ysm", text).out;
    expect_near(x_at(TARGET_YSM, out, "a", 0.5), 10 * 9.0 / 8 + 10 * 180 / M_PI / 8, 0.1);
}

TEST(edits_keep_what_geckolibs_statements_mean)
{
    static const struct {
        const char *molang;
        double value;
    } rows[] = {{"v.k = q.anim_time + 1;v.k * 3", 4.5},
                {"v.k = q.anim_time + 1; return v.k * 3;", 0},
                {"v.k = q.anim_time + 1;return v.k * 3;", 4.5}};
    EACH_ROW (i, rows) {
        const char *text = file_of_molang(rows[i].molang);
        const char *added = edited(TARGET_GECKOLIB, text, "select head rotation; offset 2 0 0");
        const char *scaled = edited(TARGET_GECKOLIB, text, "select head rotation; multiply -2 1 1");
        const char *baked = edited(TARGET_GECKOLIB, text, "select head rotation; bake");
        expect_near(x_at(TARGET_GECKOLIB, added, "a", 0.5), rows[i].value + 2, 1e-9);
        expect_near(x_at(TARGET_GECKOLIB, scaled, "a", 0.5), rows[i].value * -2, 1e-9);
        expect_near(x_at(TARGET_GECKOLIB, baked, "a", 0.5), rows[i].value, 0.1);
    }
}
