/* The falloff. A smoothstep gives the shares 0.84375, 0.5 and 0.15625 at a quarter, a half and
 * three quarters of its reach, so a change of 32 is passed on as 27, 16 and 5. */
#include "support/script.h"

#define AT(time) "select head rotation " time "; "

/* Keys a tenth of a second apart, from 0 to 1 s, with these values of x. */
static const char *keys_of(const char *values)
{
    Buffer keys = {0};
    for (int tenth = 0; *values; tenth++) {
        const size_t length = strcspn(values, " ");
        buffer_printf(&keys, "%s'%.1f': [%.*s, 0, 0]", tenth ? ", " : "", tenth / 10.0, (int)length,
                      values);
        values += length + strspn(values + length, " ");
    }
    return kept(&keys);
}

static const char *one_shot(const char *values)
{
    return file_of_rotation(formatted("{%s}", keys_of(values)));
}

static const char *loop(const char *values)
{
    return file_of_clips(
        formatted("'a': {'loop': true, 'bones': {'head': {'rotation': {%s}}}}", keys_of(values)));
}

#define FLAT "0 0 0 0 0 0 0 0 0 0 0"
#define RAMP "0 1 2 3 4 5 6 7 8 9 10"

TEST(a_change_fades_out_over_the_neighbours)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, FLAT, "falloff 0.4; " AT("0.5") "offset 32 0 0",
         "0 0 5 16 27 32 27 16 5 0 0"},
        {TARGET_BEDROCK, RAMP, "falloff 0.4; " AT("0.5") "set 37 _ _",
         "0 1 7 19 31 37 33 23 13 9 10"},
        {TARGET_BEDROCK, RAMP, "falloff 0.2; " AT("0.5") "multiply 3", "0 1 2 3 8 15 12 7 8 9 10"},
        {TARGET_MOVES, FLAT, "falloff 0.4; " AT("0") "offset 32 0 0", "32 27 16 5 0 0 0 0 0 0 0"},
        {TARGET_MOVES, FLAT, "falloff 0.4; falloff off; " AT("0.5") "offset 32 0 0",
         "0 0 0 0 0 32 0 0 0 0 0"},
        {TARGET_MOVES, RAMP, "falloff 0.37; " AT("0.5") "offset 1 0 0; offset -1 0 0", RAMP},
        {TARGET_MOVES, RAMP, "falloff 0.4; " AT("0.5") "reset", "0 1 2 3 4 0 6 7 8 9 10"},
        {TARGET_MOVES, RAMP, "falloff -1", FAILS("the falloff is a time in seconds")},
        {TARGET_MOVES, RAMP, "falloff on", FAILS("'on' is not a number")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], one_shot);
}

TEST(each_end_of_a_range_takes_its_own_side_along)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, FLAT, "falloff 0.2; " AT("0.4..0.6") "offset 8 0 0",
         "0 0 0 4 8 8 8 4 0 0 0"},
        {TARGET_MOVES, RAMP, "falloff 0.2; " AT("0.3..0.7") "set 5 _ _", "0 1 3 5 5 5 5 5 7 9 10"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], one_shot);
}

TEST(a_loop_is_reached_across_its_seam_and_stays_closed)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, FLAT, "falloff 0.4; " AT("0.1") "offset 32 0 0",
         "27 32 27 16 5 0 0 0 5 16 27"},
        {TARGET_BEDROCK, FLAT, "falloff 0.2; " AT("1") "set 1.234567 _ _",
         "1.234567 0.6173 0 0 0 0 0 0 0 0.6173 1.234567"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], loop);
}

TEST(a_falloff_longer_than_the_loop_still_peaks_at_the_key)
{
    const char *text = edited(TARGET_BEDROCK, loop(FLAT), "falloff 1.5; " AT("0") "offset 10 0 0");
    const Clip *clip = clip_in(TARGET_BEDROCK, text, "a");
    const Key *keys = clip_find_bone(clip, "head")->channels[CHANNEL_ROTATION].keys;
    expect_equal(keys[10].post.part[0].number, 10);
    for (size_t i = 1; i <= 5; i++) {
        expect(keys[i].post.part[0].number < keys[i - 1].post.part[0].number);
        expect_equal(keys[i].post.part[0].number, keys[10 - i].post.part[0].number);
    }
}

#define THREE(a, b, c) "{'0': " a ", '0.1': " b ", '0.2': " c "}"
#define ZERO "[0, 0, 0]"

TEST(jumps_steps_and_molang_keep_their_meaning)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, THREE(ZERO, ZERO, ZERO), "falloff 0.2; " AT("0.1") "post 8 _ _",
         THREE(ZERO, "{'pre': [0, 0, 0], 'post': [8, 0, 0]}", "[4, 0, 0]")},
        {TARGET_BEDROCK, THREE(ZERO, ZERO, ZERO), "falloff 0.2; " AT("0.1") "offset 8 0 0 pre",
         THREE("[4, 0, 0]", "{'pre': [8, 0, 0], 'post': [0, 0, 0]}", ZERO)},
        {TARGET_BEDROCK, THREE("['v.a', 0, 0]", "['v.b', 0, 0]", ZERO),
         "falloff 0.2; " AT("0.1") "offset 8 0 0",
         THREE("['v.a + 4', 0, 0]", "['v.b + 8', 0, 0]", "[4, 0, 0]")},
        {TARGET_BEDROCK, THREE(ZERO, "['math.random(0, 90)', 'q.anim_time * 100', 0]", ZERO),
         "falloff 0.2; " AT("0.1") "set _ 30 _",
         THREE("[0, 10, 0]", "['math.random(0, 90)', 30, 0]", "[0, 10, 0]")},
        {TARGET_BEDROCK, THREE(ZERO, "{'pre': [0, 0, 0], 'post': [20, 0, 0]}", "[20, 0, 0]"),
         "falloff 0.2; " AT("0.1") "set 28 _ _",
         THREE("[4, 0, 0]", "{'pre': [28, 0, 0], 'post': [28, 0, 0]}", "[24, 0, 0]")},
        {TARGET_BEDROCK, THREE(ZERO, "{'pre': [0, 0, 0], 'post': [20, 0, 0]}", ZERO),
         "falloff 0.2; " AT("0") "offset 8 0 0 post",
         THREE("{'pre': [0, 0, 0], 'post': [8, 0, 0]}", "{'pre': [8, 0, 0], 'post': [24, 0, 0]}",
               ZERO)},
        {TARGET_BEDROCK, THREE("['1 +', 0, 0]", ZERO, ZERO), "falloff 0.2; " AT("0.1") "set 8 _ _",
         FAILS("the falloff reaches head rotation at 0 s: its Molang is broken")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

TEST(live_symmetry_copies_the_whole_bump)
{
    const char *arm = formatted("'right_arm': {'rotation': {%s}}", keys_of(FLAT));
    const char *text = edited(TARGET_MOVES, file_of_bones(arm),
                              "symmetry on; falloff 0.2; select right_arm rot 0.5; offset 0 0 8");
    const Clip *clip = clip_in(TARGET_MOVES, text, "a");
    expect_vector(played(clip, "left_arm", CHANNEL_ROTATION, 0.4), 0, 0, -4);
    expect_vector(played(clip, "left_arm", CHANNEL_ROTATION, 0.5), 0, 0, -8);
}
