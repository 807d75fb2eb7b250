/* The commands on keys, by the exact text that they leave. */
#include "support/script.h"

#define AT(time) "select head rotation " time "; "
#define RAMP "{'0': [0, 0, 0], '1': [10, 2.50, 0]}"
#define STEP "{'0': [0, 0, 0], '1': {'pre': [0, 0, 0], 'post': [10, 2.50, 0]}}"

TEST(values_change_and_nothing_else_does)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, RAMP, AT("1.0004") "set -7 _ _", "{'0': [0, 0, 0], '1': [-7, 2.50, 0]}"},
        {TARGET_MOVES, RAMP, AT("1.0006") "set -7 _ _",
         FAILS("has no key there; the nearest is at 1 s")},
        {TARGET_MOVES, RAMP, AT("0.5") "set 1 2 3", FAILS(" inserts a key")},
        {TARGET_MOVES, RAMP, AT("0.5") "key",
         "{'0': [0, 0, 0], '0.5': [5, 1.25, 0], '1': [10, 2.50, 0]}"},
        {TARGET_MOVES, RAMP, AT("2") "key 1 2 3",
         "{'0': [0, 0, 0], '1': [10, 2.50, 0], '2.0': [1, 2, 3]}"},
        {TARGET_MOVES, RAMP, AT("1") "pre 0 0 0", STEP},
        {TARGET_MOVES, STEP, AT("1") "post 4 _ _",
         "{'0': [0, 0, 0], '1': {'pre': [0, 0, 0], 'post': [4, 2.50, 0]}}"},
        {TARGET_MOVES, STEP, "offset 0 0 3",
         "{'0': [0, 0, 3], '1': {'pre': [0, 0, 3], 'post': [10, 2.50, 3]}}"},
        {TARGET_BEDROCK, "['v.a', '2', 0]", "offset -1 1 0", "['v.a - 1', '3', 0]"},
        {TARGET_BEDROCK, "[1, 2, 3]", "set 'q.life_time * 2' _ _", "['q.life_time * 2', 2, 3]"},
        {TARGET_BEDROCK, "[1, 2, 3]", "set '1 +' _ _", FAILS("neither a number nor Molang")},
        {TARGET_BEDROCK, "2", "set _ 5 _", "[2, 5, 2]"},
        {TARGET_GECKOLIB, "{'0': {'vector': [1, 2, 3]}}", AT("1") "key 4 5 6",
         "{'0': {'vector': [1, 2, 3]}, '1.0': {'vector': [4, 5, 6]}}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

TEST(keys_move_and_go)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, RAMP, AT("0") "delete", "{'1': [10, 2.50, 0]}"},
        {TARGET_MOVES, RAMP, AT("0.2..0.8") "delete", FAILS("has no key there")},
        {TARGET_MOVES, RAMP, AT("0") "move 1.5", "{'1': [10, 2.50, 0], '1.5': [0, 0, 0]}"},
        {TARGET_MOVES, RAMP, AT("0") "move 1", FAILS("the keys at 0 and 1 s would collide")},
        {TARGET_MOVES, RAMP, "move -0.5", FAILS("would move to before 0 s")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

TEST(curves_are_written_so_that_the_target_plays_them)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, RAMP, AT("1") "lerp catmullrom",
         "{'0': [0, 0, 0], '1': {'post': [10, 2.50, 0], 'lerp_mode': 'catmullrom'}}"},
        {TARGET_BEDROCK, RAMP, AT("1") "lerp catmullrom",
         "{'0': [0, 0, 0], '1': {'pre': [10, 2.50, 0], 'post': [10, 2.50, 0], 'lerp_mode': "
         "'catmullrom'}}"},
        {TARGET_BEDROCK, RAMP, "lerp catmullrom; lerp linear", RAMP},
        {TARGET_BEDROCK, "{'0': [0, 0, 0], '1': ['v.a', 0, 0]}", AT("0") "lerp catmullrom",
         FAILS("cannot be catmullrom")},
        {TARGET_MOVES, RAMP, AT("1") "ease easeOutBack",
         "{'0': [0, 0, 0], '1': {'post': [10, 2.50, 0], 'easing': 'easeOutBack'}}"},
        {TARGET_GECKOLIB, RAMP, AT("1") "ease easeInQuad",
         "{'0': [0, 0, 0], '1': {'vector': [10, 2.50, 0], 'easing': 'easeInQuad'}}"},
        {TARGET_MOVES, RAMP, AT("1") "ease easeOutBack; ease none", RAMP},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

TEST(a_step_is_kept_true)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, RAMP, AT("0") "lerp step", STEP},
        {TARGET_BEDROCK, STEP, AT("0") "lerp linear", RAMP},
        {TARGET_MOVES, STEP, AT("0") "set 4 _ _",
         "{'0': [4, 0, 0], '1': {'pre': [4, 0, 0], 'post': [10, 2.50, 0]}}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_rotation);
}

TEST(bedrock_bakes_an_easing_and_leaves_the_neighbours_alone)
{
    const char *text =
        file_of_rotation("{'0': [0, 0, 0], '1': {'pre': [80, 0, 0], 'post': [80, 0, 0], "
                         "'lerp_mode': 'catmullrom'}, '2': [20, 0, 0], '3': [50, 0, 0]}");
    const Clip *baked =
        clip_in(TARGET_BEDROCK, edited(TARGET_BEDROCK, text, AT("1") "ease easeInQuad"), "a");
    for (int i = 0; i <= 1000; i++)
        expect_near(played(baked, "head", CHANNEL_ROTATION, i / 1000.0).axis[0], 80.0 * i * i / 1e6,
                    0.1);
    expect_near(
        largest_gap(baked, clip_in(TARGET_BEDROCK, text, "a"), "head", CHANNEL_ROTATION, 1, 3), 0,
        0.1);
    expect_edit(&(EditCase){TARGET_BEDROCK, RAMP,
                            AT("1") "ease easeOutBounce; " AT("0..1") "ease none", RAMP},
                file_of_rotation);
}

static const char HAND_WRITTEN[] =
    "\xEF\xBB\xBF{'animations': {'a': {\r\n"
    "\t'loop': 'hold_on_last_frame', 'loop_delay': 3, 'bend': {},\r\n"
    "\t'bones': {'head': {'rotation': {\r\n"
    "\t\t'1' : [ 1.0, 2, 3 ], // up\r\n"
    "\t\t'soon' : [ '1 +' ],\r\n"
    "\t}}}}}}";

TEST(an_edit_to_a_hand_written_file_changes_one_number)
{
    const char *text = quoted(HAND_WRITTEN);
    expect_text(edited(TARGET_BEDROCK, text, AT("1") "set _ -45 _"),
                replaced(text, "1.0, 2,", "1.0, -45,"));
}

TEST(a_new_key_is_spaced_like_its_neighbours)
{
    const char *text = quoted(HAND_WRITTEN);
    expect_text(edited(TARGET_BEDROCK, text, AT("2") "key"),
                replaced(text, "// up", quoted("// up\r\n\t\t'2.0' : [ 1.0, 2, 3 ],")));
}
