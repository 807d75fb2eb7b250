/* What an export keeps, bakes and refuses on the way to Moves and GeckoLib. */
#include "check/findings.h"
#include "support/program.h"

static Run export(const char *text, const char *flags)
{
    return keybone_with_input(text, formatted("export - %s", flags));
}

static const char *exported(TargetId from, TargetId to, const char *text)
{
    edited(from, text, formatted("export! %s out.json", target_get(to)->name));
    return get_file("out.json");
}

static const char *eased_file(const char *easing)
{
    return file_of_rotation(
        formatted("{'0': [0, 0, 0], '1': {'vector': [90, 0, 0], 'easing': '%s'}}", easing));
}

static bool differs_in_geckolib(const char *name)
{
    return strstr(name, "Elastic") || strstr(name, "Bounce") || text_equal(name, "easeInQuint") ||
           text_equal(name, "easeInOutBack");
}

TEST(easings_that_both_sides_share_stay_and_the_rest_are_not_taken_by_name)
{
    static const TargetId rows[][2] = {{TARGET_MOVES, TARGET_GECKOLIB},
                                       {TARGET_GECKOLIB, TARGET_MOVES}};
    EACH_ROW (i, rows) {
        for (size_t e = 0; e < EASING_COUNT; e++) {
            const char *name = easing_name(easing_at(e));
            const char *out = exported(rows[i][0], rows[i][1], eased_file(name));
            const Clip *clip = clip_in(rows[i][1], out, "a");
            const bool stays = strstr(out, name) && clip_key_count(clip) == 2;
            expect_that(stays != differs_in_geckolib(name), "%s: %s", name, out);
            if (strstr(name, "Elastic") || strstr(name, "Bounce"))
                expect_lacks(out, "easing");
            expect_near(largest_gap(clip, clip_in(rows[i][0], eased_file(name), "a"), "head",
                                    CHANNEL_ROTATION, 0, 1),
                        0, 0.1);
        }
    }
    expect_contains(exported(TARGET_GECKOLIB, TARGET_MOVES, eased_file("easeInQuint")),
                    "easeInQuart");
}

TEST(a_jump_for_geckolib_is_two_keys)
{
    const char *text =
        file_of_rotation("{'0': [0, 0, 0], '1': {'pre': [9, 0, 0], 'post': [2, 0, 0]}}");
    expect_contains(exported(TARGET_BEDROCK, TARGET_GECKOLIB, text),
                    quoted("'0.99999': {'vector': [9, 0, 0]}, '1': {'vector': [2, 0, 0]}"));
}

TEST(keys_out_of_order_are_written_as_geckolib_played_them)
{
    const char *text = file_of_rotation(
        "{'0.1': [0, 0, 0], '0.6': [50, 0, 0], '0.3': [-20, 0, 0], '0.9': [10, 0, 0]}");
    for (TargetId to = 0; to < TARGET_COUNT; to++) {
        const char *out = exported(TARGET_GECKOLIB, to, text);
        const Clip *clip = clip_in(to, out, to == TARGET_BEDROCK ? "animation.moves.a" : "a");
        expect_near(largest_gap(clip, clip_in(TARGET_GECKOLIB, text, "a"), "head", CHANNEL_ROTATION,
                                0, 0.9),
                    0, 0.1);
        expect_text(findings_text(findings_in(to, out)), "");
    }
}

TEST(molang_is_baked_for_moves_only_with_all_that_it_needs)
{
    static const struct {
        const char *molang, *refusal, *flag;
        double least, most; /* at 0.5 s */
    } rows[] = {
        {"q.ground_speed * 2",
         "it has to be baked, and its Molang needs query.ground_speed; give values with --var",
         "--var q.ground_speed=3", 6, 6},
        {"math.random(4, 5)", "it has to be baked, and its Molang is random; give --seed",
         "--seed 7", 4, 5},
        {"q.anim_time * q.anim_time * 20",
         "its Molang has to be baked, and the clip has no length; give one with --length",
         "--length 2", 4.9, 5.1},
    };
    EACH_ROW (i, rows) {
        const char *text = file_of_rotation(formatted("['%s', 0, 0]", rows[i].molang));
        const Run refused = export(text, "--target bedrock --to moves");
        expect_equal(refused.status, 1);
        expect_text(refused.out, "");
        expect_contains(refused.err, formatted("clip 'a', head rotation: %s", rows[i].refusal));
        expect_contains(refused.err, "nothing was exported");

        const Run run = export(text, formatted("--target bedrock --to moves %s", rows[i].flag));
        require(run.status == 0, "%s", run.err);
        const double x =
            played(clip_in(TARGET_MOVES, run.out, "a"), "head", CHANNEL_ROTATION, 0.5).axis[0];
        expect_that(x >= rows[i].least && x <= rows[i].most, "x is %g", x);
        expect_contains(export(text, "--target bedrock --to geckolib").out, rows[i].molang);
    }
}

TEST(a_function_that_the_other_side_lacks_is_baked)
{
    const char *out = exported(TARGET_BEDROCK, TARGET_GECKOLIB,
                               file_of_rotation("['math.sign(-4) * 3', 'q.anim_time', 0]"));
    expect_lacks(out, "sign");
    expect_vector(played(clip_in(TARGET_GECKOLIB, out, "a"), "head", CHANNEL_ROTATION, 2), -3, 2,
                  0);
}

TEST(the_players_bones_are_renamed_unless_kept)
{
    const char *text = file_of_bones("'rightArm': {'rotation': [1, 2, 3]}");
    expect_contains(export(text, "--target bedrock --to moves").out, "\"right_arm\"");
    expect_contains(export(text, "--target bedrock --to moves --keep-bones").out, "\"rightArm\"");
    expect_contains(export(text, "--target bedrock --to geckolib").out, "\"rightArm\"");
}

TEST(a_bone_is_not_renamed_onto_another)
{
    const char *text =
        file_of_bones("'rightArm': {'rotation': [1, 2, 3]}, 'right_arm': {'rotation': [4, 5, 6]}");
    const Run run = export(text, "--target bedrock --to moves");
    expect_equal(run.status, 1);
    expect_contains(run.err,
                    "clip 'a', rightArm: it would become right_arm, which the clip also keys");
}

TEST(the_last_pose_is_held_in_every_target)
{
    const char *text = file_of_clips(
        "'animation.a': {'animation_length': 0.2083, 'bones': {'head': {'rotation': {'0': [0, 0, "
        "0], '0.4166': {'post': [80, 0, 0], 'easing': 'easeInQuad'}}}}}");
    for (TargetId to = 0; to < TARGET_COUNT; to++)
        expect_vector(played(clip_in(to, exported(TARGET_MOVES, to, text), "animation.a"), "head",
                             CHANNEL_ROTATION, 5),
                      20, 0, 0);
}

TEST(effects_that_bedrock_can_read_carry_over_and_the_rest_are_reported)
{
    const Run run = export(
        file_of_clips(
            "'a': {'sound_effects': {'.5': {'effect': 's', 'pitch': 2}, 'x': {'effect': 't'}},"
            "'particle_effects': {'1': [{'effect': 'p', 'bind_to_actor': true}]}, 'timeline': "
            "{'0.1': 'v.a = 1;', '0.2': 'shake'}}"),
        "--target geckolib --to bedrock --prefix p --json -o out.json");
    expect_contains(get_file("out.json"), quoted("'sound_effects': {'0.5': {'effect': 's'}}"));
    expect_contains(get_file("out.json"), quoted("[{'effect': 'p'}]"));
    expect_contains(get_file("out.json"), quoted("'timeline': {'0.1': 'v.a = 1;'}"));
    expect_contains(run.out, quoted("'renames':[{'from':'a','to':'animation.p.a'}]"));
    expect_contains(run.out, quoted("'an entry of timeline that Bedrock cannot read':1"));
}
