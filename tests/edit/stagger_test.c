/* stagger, on a tail of three bones with an unkeyed one between the first two. */
#include "support/files.h"
#include "support/script.h"

#define SPLINE(y) "{'post': [0, " y ", 0], 'lerp_mode': 'catmullrom'}"
#define SMOOTH                                                                                     \
    "{'0': " SPLINE("0") ", '0.25': " SPLINE("20") ", '0.5': " SPLINE("0") ", '0.75': " SPLINE(    \
        "-20") ", '1': " SPLINE("0") "}"
#define STRAIGHT "{'0': [0, -20, 0], '0.5': [0, 20, 0], '1': [0, -20, 0]}"
#define EASED                                                                                      \
    "{'0': [0, -20, 0], '0.5': {'post': [0, 20, 0], 'easing': 'easeOutBack'}, '1': [0, -20, 0]}"
#define LOOP "'loop': true, 'animation_length': 1"
#define ONCE "'animation_length': 1"

static const char *stiff_tail(const char *members, const char *channel)
{
    put_file("r.json",
             geometry_file("geometry.a", "{'name': 'body'}, {'name': 'tail1', 'parent': 'body'}, "
                                         "{'name': 'joint', 'parent': 'tail1'}, "
                                         "{'name': 'tail2', 'parent': 'joint'}, "
                                         "{'name': 'tail3', 'parent': 'tail2'}"));
    return file_of_clips(formatted("'a': {%s, 'bones': {'tail3': {'rotation': %s}, 'tail1': "
                                   "{'rotation': %s}, 'tail2': {'rotation': %s}}}",
                                   members, channel, channel, channel));
}

static const Channel *rotation_of(const Clip *clip, const char *bone)
{
    return &clip_find_bone(clip, bone)->channels[CHANNEL_ROTATION];
}

static double largest_miss(const Clip *before, const Clip *after, const char *bone, double delay)
{
    double largest = 0;
    for (int tick = 0; tick <= 2000; tick++) {
        const double time = tick / 1000.0;
        const double meant = played(before, bone, CHANNEL_ROTATION, time - delay).axis[1];
        largest = fmax(largest, fabs(played(after, bone, CHANNEL_ROTATION, time).axis[1] - meant));
    }
    return largest;
}

TEST(each_bone_plays_later_than_its_selected_ancestor)
{
    static const struct {
        TargetId target;
        const char *members, *channel;
        double seconds;
        size_t most_keys;
    } rows[] = {
        {TARGET_BEDROCK, LOOP, STRAIGHT, 0.1, 4},
        {TARGET_GECKOLIB, LOOP, STRAIGHT, 0.7, 4},
        {TARGET_BEDROCK, LOOP, STRAIGHT, -0.1, 4},
        {TARGET_BEDROCK, LOOP, SMOOTH, 0.25, 5},
        {TARGET_BEDROCK, LOOP, SMOOTH, 0.1, 21},
        {TARGET_MOVES, LOOP, SMOOTH, 0.07, 21},
        {TARGET_MOVES, LOOP, EASED, 0.1, 4},
        {TARGET_MOVES, ONCE, EASED, 0.13, 3},
        {TARGET_MOVES, ONCE, SMOOTH, 0.13, 5},
        {TARGET_GECKOLIB, ONCE, STRAIGHT, 0.13, 3},
        {TARGET_BEDROCK, LOOP, "[0, 'math.sin(q.anim_time * 360) * 20', 0]", 0.1, 1},
    };
    EACH_ROW (i, rows) {
        const char *text = stiff_tail(rows[i].members, rows[i].channel);
        const char *script = formatted("rig r.json; select tail*; stagger %g", rows[i].seconds);
        const Clip *before = clip_in(rows[i].target, text, "a");
        const Clip *after = clip_in(rows[i].target, edited(rows[i].target, text, script), "a");
        for (int depth = 0; depth < 3; depth++) {
            const char *bone = formatted("tail%d", depth + 1);
            const size_t keys = rotation_of(after, bone)->count;
            expect_near(largest_miss(before, after, bone, depth * rows[i].seconds), 0, 0.1);
            expect_that(keys <= rows[i].most_keys, "%s has %zu keys", bone, keys);
        }
    }
}

static Outcome staggered(const char *members, const char *channel, const char *script)
{
    return attempt(session_on_text(TARGET_BEDROCK, stiff_tail(members, channel)), script);
}

TEST(a_cut_spline_stays_a_spline)
{
    const Outcome outcome = staggered(LOOP, SMOOTH, "rig r.json; stagger 0.1");
    const Channel *channel = rotation_of(clip_in(TARGET_BEDROCK, outcome.text, "a"), "tail2");
    for (size_t i = 0; i < channel->count; i++)
        expect(key_is_smooth(&channel->keys[i]));
}

TEST(a_one_shot_grows_to_let_the_tip_finish)
{
    const Outcome outcome = staggered(ONCE, STRAIGHT, "rig r.json; stagger 0.1");
    expect_contains(outcome.text, quoted("'animation_length': 1.2,"));
    expect_contains(outcome.notes, "the clip is now 1.2 s long");
}

TEST(both_clocks_of_molang_are_delayed)
{
    const Outcome outcome =
        staggered("'loop': true", "['math.sin(q.life_time * 90)', 'q.anim_time', 0]",
                  "rig r.json; stagger 0.1; stagger 0.15");
    expect_contains(outcome.text,
                    quoted("['math.sin((q.life_time - 0.5) * 90)', '(q.anim_time - 0.5)', 0]"));
    expect_text(outcome.notes, "");
    expect_contains(staggered(LOOP, "['v.wag', 0, 0]", "rig r.json; stagger 0.1").notes,
                    "not delayed, since the Molang reads no clock: tail3, tail2");
}

TEST(a_baked_easing_can_still_be_changed_afterwards)
{
    const Outcome outcome = staggered(ONCE, STRAIGHT,
                                      "rig r.json; select * rotation 0.5; ease outBack; select *; "
                                      "stagger 0.1; select tail2 rotation 0.6; ease none");
    expect_equal(rotation_of(clip_in(TARGET_BEDROCK, outcome.text, "a"), "tail2")->count, 3);
}

TEST(stagger_says_what_it_lacks)
{
    Session *session = session_on_text(TARGET_BEDROCK, stiff_tail(ONCE, STRAIGHT));
    expect_refused(session, "stagger 0.1", "stagger needs a rig");
    expect_refused(session, "rig r.json; stagger -0.1", "would move to before 0 s");
    expect_refused(session, "select tail2; stagger 0.1", "select the whole chain");
}
