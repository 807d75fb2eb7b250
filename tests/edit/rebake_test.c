/* Baked easings through edits. The reference is a target that has easings: the same script must
 * give the same motion there, within the bake's tolerance, and the easing must still be known. */
#include "keybone/anim/baked_easing.h"
#include "support/program.h"
#include "support/script.h"

#define KEYS "{'0.0': [0, 0, 0], '0.25': [10, 0, 5], '0.75': [90, -30, 5], '1.0': [20, 0, 0]}"
#define EASE_IT "select head rotation 0.75; ease easeOutBack"

static const char *file_with(const char *keys)
{
    return file_of_clips(
        formatted("'a': {'animation_length': 1, 'bones': {'head': {'rotation': %s}}}", keys));
}

/* Each script runs in a session of its own, as if the file had been saved and opened again. */
static const char *after(TargetId target, const char *text, const char *script)
{
    return perform(session_on_text(target, text), script);
}

static const char *eased(void)
{
    return after(TARGET_BEDROCK, file_with(KEYS), EASE_IT);
}

/* The times of the keys that the user sees, with their easings: "0 0.25 0.75:easeOutBack 1". */
static const char *outline_of(TargetId target, const char *text, const char *bone)
{
    const Clip *clip = clip_in(target, text, "a");
    const Channel *channel =
        channel_folded(clip, &clip_find_bone(clip, bone)->channels[CHANNEL_ROTATION]);
    Buffer outline = {0};
    for (size_t i = 0; i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        buffer_printf(&outline, "%s%g", i ? " " : "", key->time);
        if (i > 0 && key->curve.easing.family != EASING_NONE)
            buffer_printf(&outline, ":%s", easing_name(key->curve.easing));
    }
    return kept(&outline);
}

static const char *outline(const char *text)
{
    return outline_of(TARGET_BEDROCK, text, "head");
}

static double x_at(const char *text, double time)
{
    return played(clip_in(TARGET_BEDROCK, text, "a"), "head", CHANNEL_ROTATION, time).axis[0];
}

static void expect_as_with_easings(const char *keys, const char *first, const char *script)
{
    const char *baked =
        after(TARGET_BEDROCK, after(TARGET_BEDROCK, file_with(keys), first), script);
    const char *own = after(TARGET_MOVES, after(TARGET_MOVES, file_with(keys), first), script);
    const char *wanted = outline_of(TARGET_MOVES, own, "head");
    expect_that(text_equal(outline(baked), wanted), "%s; %s: got %s, wanted %s", first, script,
                outline(baked), wanted);
    const double gap = largest_gap(clip_in(TARGET_BEDROCK, baked, "a"),
                                   clip_in(TARGET_MOVES, own, "a"), "head", CHANNEL_ROTATION, 0, 1);
    expect_that(gap <= 0.1, "%s; %s: off by %g", first, script, gap);
}

static const char *const SCRIPTS[] = {
    "select head rotation 0.75; set 45 0 0",
    "select head rotation 0.25; offset -20 5 0",
    "select head rotation 0.75; key 1 2 3",
    "select head rotation 0.75; reset",
    "select head rotation 0.6..0.9; offset 7 0 0",
    "select head; multiply 0.37 2 1",
    "select head; offset 0.12345 0 0; round 7",
    "select head rotation 0.75; move 0.1",
    "select head rotation 0.75; move -0.3",
    "select head rotation 0.25; move 0.3",
    "select head rotation 0.75; move -0.6",
    "select head rotation 0.25..0.75; move 0.0417",
    "select head rotation 0.25..0.75; stretch 0.7",
    "speed 1.3",
    "snap 7",
    "reverse",
    "flip",
    "select head rotation 0.75; delete",
    "select head rotation 0.25; delete",
    "select head rotation 0.75; tween 0.3",
    "select head rotation 0.25; tween",
    "falloff 0.6; select head rotation 0.75; offset 10 0 0",
    "falloff 0.9; select head rotation 0; offset 10 0 0",
    "select head rotation 1; copy-pose; select head rotation 0.75; paste",
    "select head rotation 0.75; ease easeInOutElastic",
    "select head rotation 0.25..0.75; copy; offset 9 0 0; select head rotation 0.1; paste",
    "select head rotation 0.6..1; copy; select head rotation 0.1; paste",
    "select head rotation 0..0.6; copy; select head rotation 0.1; paste",
    "select head rotation 0.75..1; copy; select head rotation 0.25; paste",
    "select head rotation 0.75; ease none",
    "select head rotation 1; ease easeInQuad; select head rotation 0.75; set 5 5 5",
    "select head; ease easeOutBounce",
    "select head; ease none",
};

TEST(every_edit_does_to_a_baked_easing_what_it_does_to_a_written_one)
{
    EACH_ROW (i, SCRIPTS)
        expect_as_with_easings(KEYS, EASE_IT, SCRIPTS[i]);
}

static const char *random_value(void)
{
    return formatted("[%g, %g, 5]", (double)random_below(36000) / 100 - 180,
                     (double)random_below(900) / 10);
}

TEST(so_it_is_for_every_easing_between_random_values)
{
    for (size_t round = 0; round < 3 * (size_t)EASING_COUNT; round++) {
        const char *keys = formatted("{'0.0': [0, 0, 0], '0.25': %s, '0.75': %s, '1.0': %s}",
                                     random_value(), random_value(), random_value());
        const char *name = easing_name(easing_at(round % EASING_COUNT));
        expect_as_with_easings(keys, formatted("select head rotation 0.75; ease %s", name),
                               RANDOM_ITEM(SCRIPTS));
    }
}

TEST(a_changed_end_gives_the_curve_and_no_spike)
{
    const char *text = after(TARGET_BEDROCK, eased(), "select head rotation 0.75; set 55 0 0");
    /* easeOutBack is 1.0876975 halfway. */
    expect_near(x_at(text, 0.5), 10 + 45 * 1.0876975, 0.1);
    text = after(TARGET_BEDROCK, eased(), "select head rotation 0.75; ease easeInQuad");
    expect_near(x_at(text, 0.5), 10 + 80 * 0.25, 0.1);
}

TEST(an_edit_and_its_opposite_give_the_same_text)
{
    static const char *const scripts[] = {
        "select head rotation 0.75; offset 5 0 0; offset -5 0 0",
        "select head rotation 0.75; move -0.2; move 0.2",
        "select head rotation 0.75; ease easeInSine; ease easeOutBack",
        "select head rotation 0.75; set 10.5 0 5; set 90 -30 5",
        "select head rotation 1; offset 1 0 0; offset -1 0 0",
        "reverse; reverse",
    };
    EACH_ROW (i, scripts)
        expect_text(after(TARGET_BEDROCK, eased(), scripts[i]), eased());
    expect_text(after(TARGET_BEDROCK, eased(), "select head rotation 0.75; ease none"),
                after(TARGET_BEDROCK, file_with(KEYS), "select head"));
}

TEST(a_copy_of_a_baked_easing_is_one_too)
{
    static const struct {
        const char *script, *bone, *outline;
    } rows[] = {
        {"select head rotation 0.25..0.75; copy; select body rotation 0.0417; paste", "body",
         "0.0417 0.5417:easeOutBack"},
        {"select head rotation 0.25..0.75; copy; select head rotation 0.4167; paste mirrored",
         "head", "0 0.25 0.4167 0.75 0.9167:easeOutBack 1"},
        {"select head rotation 1; delete; select head rotation 0.25..0.75; copy; "
         "select head rotation 0.75; paste",
         "head", "0 0.25 0.75 1.25:easeOutBack"},
        {"shift 0.25", "head", "0 0.25 0.5 1:easeOutBack"},
        {"shift 0.7917", "head", "0 0.0417 0.5417:easeOutBack 0.7917 1"},
    };
    EACH_ROW (i, rows) {
        const char *text = after(TARGET_BEDROCK, eased(), rows[i].script);
        expect_text(outline_of(TARGET_BEDROCK, text, rows[i].bone), rows[i].outline);
    }
}

TEST(a_twin_follows_with_its_own_baked_easing)
{
    const char *text = after(TARGET_BEDROCK, replaced(eased(), "head", "left_leg"),
                             "symmetry 0.25; select left_leg rotation 0.75; move -0.0833");
    expect_text(outline_of(TARGET_BEDROCK, text, "left_leg"), "0 0.25 0.6667:easeOutBack 1");
    expect_contains(outline_of(TARGET_BEDROCK, text, "right_leg"), "0 0.4167:easeOutBack");
}

TEST(keys_that_are_set_free_stay_free)
{
    for (size_t i = 0; i < EASING_COUNT; i++) {
        const char *script =
            formatted("select head rotation 0.75; ease %s", easing_name(easing_at(i)));
        const char *baked = after(TARGET_BEDROCK, file_with(KEYS), script);
        const char *free = after(TARGET_BEDROCK, baked, "select head rotation 0.75; ease free");
        expect_lacks(outline(free), "ease");
        expect_equal(occurrences(free, "["), occurrences(baked, "["));
        expect(largest_gap(clip_in(TARGET_BEDROCK, baked, "a"), clip_in(TARGET_BEDROCK, free, "a"),
                           "head", CHANNEL_ROTATION, 0, 1) < 0.0021);
        const char *edited_end =
            after(TARGET_BEDROCK, free, "select head rotation 0.75; set 45 -30 5");
        expect_text(edited_end, replaced(free, "0.75\": [90,", "0.75\": [45,"));
    }
    expect_refused(session_on_text(TARGET_BEDROCK, file_with(KEYS)),
                   "select head rotation 0.75; ease free", "no baked easing");
    const Outcome outcome = attempt(session_on_text(TARGET_BEDROCK, file_with(KEYS)),
                                    "select head rotation 0.75; ease easeInQuad; ease free");
    expect_contains(outcome.notes, "a key's last decimal changes");
}

/* An easeInQuad that rises by 90 in 0.5 s has a key every 33 ms. Its first keys are an easeInQuad
 * by themselves. */
static const char *parabola(void)
{
    return after(TARGET_BEDROCK, file_with("{'0.0': [0, 0, 0], '0.5': [90, 0, 0]}"),
                 "select head rotation 0.5; ease easeInQuad");
}

TEST(an_edit_that_is_aimed_inside_is_made_and_sets_the_keys_free)
{
    static const struct {
        const char *script;
        double time, x;
    } rows[] = {
        {"select head rotation 0.33; set 7 0 0", 0.33, 7},
        {"select head rotation 0.3..0.4; offset 1 0 0", 0.33, 40.204},
        {"select head rotation 0.33; move 0.01", 0.34, 39.204},
        {"select head rotation 0.35; key 7 0 0", 0.35, 7},
        {"select head rotation 0.33; delete", 0.33, (31.755 + 47.437) / 2},
    };
    EACH_ROW (i, rows) {
        const Outcome outcome =
            attempt(session_on_text(TARGET_BEDROCK, parabola()), rows[i].script);
        expect_contains(outcome.notes,
                        "head rotation at 0.5 s: the keys of its easeInQuad are now free");
        expect_near(x_at(outcome.text, rows[i].time), rows[i].x, 0.0011);
        expect_lacks(outline(outcome.text), "ease");
    }
}

TEST(a_shift_that_cuts_an_easing_says_so)
{
    const Outcome outcome = attempt(session_on_text(TARGET_BEDROCK, parabola()), "shift 0.6");
    expect_contains(outcome.notes, "the keys of its easeInQuad are now free");
    expect_near(x_at(outcome.text, 0.93), 39.204, 0.0011);
}

TEST(one_time_in_many_channels_passes_over_an_inner_key)
{
    const char *text = after(TARGET_BEDROCK, parabola(),
                             "select body rotation 0.33; key 1 2 3; select * * 0.33; offset 1 0 0");
    expect_text(outline(text), "0 0.5:easeInQuad");
    expect_contains(text, "[2, 2, 3]");
}

TEST(an_axis_with_one_expression_keeps_it)
{
    const char *keys =
        "{'0.0': [0, 'math.sin(q.life_time)', 0], '0.5': [90, 'math.sin(q.life_time)', 0]}";
    const char *text =
        after(TARGET_BEDROCK, file_with(keys), "select head rotation 0.5; ease inQuad");
    text = after(TARGET_BEDROCK, text, "select head rotation 0.5; set 40 _ _");
    expect_text(outline(text), "0 0.5:easeInQuad");
    expect_equal(occurrences(text, "math.sin"), occurrences(text, "["));
    expect_near(x_at(text, 0.25), 10, 0.1);
}

TEST(the_user_is_told_when_an_easing_cannot_stay)
{
    static const struct {
        const char *script, *note;
    } rows[] = {
        {"select head rotation 0.5; set q.life_time 0 0", "its ends differ in their Molang"},
        {"select head rotation 0.5; set 0 0 0", "too still"},
        {"select head rotation 0; lerp step", "the key before is a step"},
        {"select head rotation 0; lerp catmullrom", "another curve"},
    };
    EACH_ROW (i, rows) {
        const Outcome outcome =
            attempt(session_on_text(TARGET_BEDROCK, parabola()), rows[i].script);
        expect_contains(outcome.notes, "head rotation at 0.5 s lost its easeInQuad");
        expect_contains(outcome.notes, rows[i].note);
        expect_text(outline(outcome.text), "0 0.5");
    }
}

static const char *exported(const char *text, const char *from, const char *to,
                            const char *tolerance)
{
    put_file("in.json", text);
    const Run run = keybone(
        formatted("export in.json --target %s --to %s --tolerance %s", from, to, tolerance));
    require(run.status == 0, "%s", run.err);
    return strstr(run.out, "animation.in.a") ? replaced(run.out, "animation.in.a", "a") : run.out;
}

TEST(an_exported_easing_comes_back_where_the_target_has_it)
{
    static const struct {
        const char *from, *name, *to, *tolerance;
        TargetId from_id, to_id;
    } rows[] = {
        {"moves", "easeOutBack", "moves", "0.1", TARGET_MOVES, TARGET_MOVES},
        {"moves", "easeOutBounce", "moves", "0.37", TARGET_MOVES, TARGET_MOVES},
        {"moves", "easeInOutSine", "geckolib", "0.01", TARGET_MOVES, TARGET_GECKOLIB},
        {"geckolib", "easeOutElastic", "geckolib", "0.1", TARGET_GECKOLIB, TARGET_GECKOLIB},
    };
    EACH_ROW (i, rows) {
        const char *own = after(rows[i].from_id, file_with(KEYS),
                                formatted("select head rotation 0.75; ease %s", rows[i].name));
        const char *wanted = formatted("0 0.25 0.75:%s 1", rows[i].name);
        const char *baked = exported(own, rows[i].from, "bedrock", rows[i].tolerance);
        expect_lacks(baked, "ease");
        baked = after(TARGET_BEDROCK, baked, "select head rotation 0.75; offset 3 0 0");
        expect_text(outline(baked), wanted);
        const char *back = exported(baked, "bedrock", rows[i].to, rows[i].tolerance);
        expect_equal(occurrences(back, "["), 4);
        expect_text(outline_of(rows[i].to_id, back, "head"), wanted);
    }
}

/* GeckoLib's easeOutBounce is another curve. */
TEST(a_curve_that_a_target_lacks_stays_baked_and_editable_there)
{
    const char *own =
        after(TARGET_MOVES, file_with(KEYS), "select head rotation 0.75; ease outBounce");
    const char *text = exported(own, "moves", "geckolib", "0.1");
    text = after(TARGET_GECKOLIB, text, "select head rotation 0.75; set 50 0 0");
    expect_lacks(text, "easeOut");
    expect_text(outline_of(TARGET_GECKOLIB, text, "head"), "0 0.25 0.75:easeOutBounce 1");
    /* The standard curve is at 0.765625 halfway. */
    expect_near(played(clip_in(TARGET_GECKOLIB, text, "a"), "head", CHANNEL_ROTATION, 0.5).axis[0],
                10 + 40 * 0.765625, 0.1);
    text = after(TARGET_GECKOLIB, text, "select head rotation 0.75; ease easeInSine");
    expect_equal(occurrences(text, "["), 4);
    expect_contains(text, "easeInSine");
}

TEST(simplify_spares_a_baked_easing_unless_its_tolerance_is_larger)
{
    expect_text(outline(after(TARGET_BEDROCK, eased(), "simplify")), "0 0.25 0.75:easeOutBack 1");
    const char *coarse = after(TARGET_BEDROCK, eased(), "simplify 2");
    expect(occurrences(coarse, "[") < occurrences(eased(), "[") / 2);
}

/* The first release baked a small easeInQuad into these two keys, which are too few to be sure. */
TEST(an_old_bake_that_is_not_recognised_is_pointed_out_and_can_be_replaced)
{
    const char *old = file_with(
        "{'0.0': [0, 0, 0], '0.181': [0.393, 0, 0], '0.362': [1.573, 0, 0], '0.5': [3, 0, 0]}");
    const Outcome outcome =
        attempt(session_on_text(TARGET_BEDROCK, old), "select head rotation 0.5; ease outBack");
    expect_contains(outcome.notes, "follow an easeInQuad but may be your own");
    expect_contains(outcome.notes, "ease the range 0..0.5");
    expect_text(outline(after(TARGET_BEDROCK, old, "select head rotation 0..0.5; ease outBack")),
                "0 0.5:easeOutBack");
}

TEST(posing_and_mirroring_keep_a_baked_easing)
{
    static const struct {
        const char *script, *bone;
    } rows[] = {
        {"select rightArm rotation 0.75; turn x 20", "rightArm"},
        {"select rightArm rotation 0.25; falloff 0.7; turn y 20", "rightArm"},
        {"select rightArm rotation 0.75; reach-by 0 1 1 1", "rightArm"},
        {"flip", "leftArm"},
        {"symmetrize", "leftArm"},
    };
    const char *before = replaced(eased(), "head", "rightArm");
    EACH_ROW (i, rows) {
        const char *text = after(TARGET_BEDROCK, before, rows[i].script);
        expect(!text_equal(text, before));
        expect_text(outline_of(TARGET_BEDROCK, text, rows[i].bone), "0 0.25 0.75:easeOutBack 1");
    }
}

TEST(every_target_without_easings_bakes_afresh)
{
    static const TargetId targets[] = {TARGET_COBBLEMON, TARGET_YSM, TARGET_TACZ};
    EACH_ROW (i, targets) {
        const char *text = after(targets[i], file_with(KEYS), EASE_IT);
        text = after(targets[i], text, "select head rotation 0.75; set 55 0 0");
        expect_text(outline_of(targets[i], text, "head"), "0 0.25 0.75:easeOutBack 1");
    }
}
