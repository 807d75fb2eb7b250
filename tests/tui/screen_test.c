/* What the editor shows, and how its lists and prompts behave. */
#include "support/tmux.h"

#include <string.h>

static Tmux *start_player(void **state, const char *environment)
{
    tmux_copy_example(*state, "moves/assets/punchy_moves/animations/player.json", "player.json");
    tmux_start(*state, environment, "player.json");
    return *state;
}

static void clips_are_searched_opened_copied_renamed_and_deleted(void **state)
{
    Tmux *tmux = start_player(state, "");
    tmux_press(tmux, "c");
    tmux_expect(tmux, "3 of 3.");
    tmux_type(tmux, "pun");
    tmux_expect(tmux, "1 of 3.");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "player.json  punch_right  0.75s once");
    tmux_type(tmux, "Djab\rRhook\r");
    tmux_expect(tmux, "player.json* hook  0.75s once");
    tmux_press(tmux, "X");
    tmux_expect(tmux, "player.json* walk  1s loop");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "player.json* hook");
}

static void the_prompt_completes_and_recalls(void **state)
{
    Tmux *tmux = start_player(state, "");
    tmux_type(tmux, ":cli\t wal\t");
    tmux_expect(tmux, ":clip walk");
    tmux_type(tmux, "\r:lop on\r");
    tmux_expect(tmux, "there is no command 'lop'; did you mean 'loop'?");
    tmux_expect(tmux, "player.json  walk");
    tmux_press(tmux, ": Up Up");
    tmux_expect(tmux, ":clip walk");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "? help");
}

static void bones_fold_with_their_children(void **state)
{
    Tmux *tmux = start_player(state, "");
    tmux_expect(tmux, "- right_arm");
    tmux_type(tmux, "/waist\rf");
    tmux_expect(tmux, "+ waist");
    tmux_expect_gone(tmux, "right_arm");
    tmux_type(tmux, "/right_item\r");
    tmux_expect(tmux, "- waist");
    tmux_expect(tmux, "right_item rotation");
}

static void zooming_parts_keys_that_share_a_column(void **state)
{
    Tmux *tmux = *state;
    tmux_write_file(tmux, "a.json",
                    "{\"animations\":{\"a\":{\"bones\":{\"head\":{\"rotation\":{\"0\":[0,0,0],\"0."
                    "01\":[1,0,0],\"1\":[2,0,0]}}}}}}");
    tmux_start(tmux, "", "a.json");
    tmux_expect(tmux, " 2--------------------------------o");
    tmux_press(tmux, "z z");
    tmux_expect(tmux, " oo------------------------------");
    tmux_press(tmux, "] ]");
    tmux_expect(tmux, "1s  key 3 of 3");
    tmux_expect_gone(tmux, " oo-");
}

static void the_preview_follows_an_edit_and_turns(void **state)
{
    Tmux *tmux = start_player(state, "");
    tmux_expect(tmux, "|###|...|");
    tmux_type(tmux, "/right_leg\rS\r0 0 0\r");
    tmux_expect_gone(tmux, "|###|...|");
    tmux_press(tmux, "u k k k k w w");
    tmux_expect(tmux, "L back  player");
    tmux_expect(tmux, "|...|###|");
}

static void playback_runs_to_the_end_of_a_one_shot(void **state)
{
    Tmux *tmux = start_player(state, "");
    tmux_command(tmux, "clip punch_right");
    tmux_press(tmux, "Space");
    tmux_expect(tmux, "0.750s  24 fps");
    tmux_expect(tmux, "key 4 of 4");
}

static void a_neighbouring_rig_is_found_and_unset_inputs_are_named(void **state)
{
    Tmux *tmux = *state;
    tmux_copy_example(tmux, "bedrock/animations/terrier.animation.json", "terrier.animation.json");
    tmux_copy_example(tmux, "bedrock/models/entity/terrier.geo.json", "terrier.geo.json");
    tmux_start(tmux, "", "terrier.animation.json --clip animation.terrier.walk");
    tmux_expect(tmux, "left  terrier");
    tmux_expect(tmux, "unset: q.target_x_rotation,");
    tmux_command(tmux, "var q.target_x_rotation 25");
    tmux_expect(tmux, "unset: q.target_y_rotation");
    tmux_expect(tmux, "[=25]");
}

static void without_a_rig_the_pane_says_how_to_give_one(void **state)
{
    Tmux *tmux = *state;
    tmux_write_file(tmux, "a.json",
                    "{\"animations\":{\"a\":{\"bones\":{\"lid\":{\"rotation\":[1,2,3]}}}}}");
    tmux_start(tmux, "", "a.json");
    tmux_expect(tmux, ":rig FILE.geo.json");
    tmux_press(tmux, "+");
    tmux_expect(tmux, "[2]        2         3");
}

static void names_are_shown_in_any_script_and_controls_are_escaped(void **state)
{
    Tmux *tmux = *state;
    tmux_write_file(tmux, "a.json",
                    "{\"animations\":{\"\\u6325\\u624b\":{\"bones\":{\"\\u001b[2J\":{\"rotation\":["
                    "1,2,3]}}}}}");
    tmux_start(tmux, "LC_ALL=C.UTF-8", "a.json");
    tmux_expect(tmux, "a.json  \u6325\u624b  no length");
    tmux_expect(tmux, "- \\x1b[2J");
}

static void help_lists_the_bindings(void **state)
{
    Tmux *tmux = start_player(state, "");
    tmux_press(tmux, "?");
    tmux_expect(tmux, "x Del              Delete the keys");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "player.json  wave");
}

static void the_screen_follows_the_terminal_size(void **state)
{
    Tmux *tmux = start_player(state, "");
    assert_null(strstr(tmux_screen(tmux), "Space play"));
    tmux_resize(tmux, 140, 40);
    tmux_expect(tmux, "Space play");
    tmux_resize(tmux, 30, 8);
    tmux_expect(tmux, "Too small");
    tmux_resize(tmux, 80, 24);
    tmux_expect(tmux, "player.json  wave  2s loop");
}

static void an_unknown_terminal_is_taken_for_a_common_one(void **state)
{
    tmux_expect(start_player(state, "TERM=no-such-terminal"),
                "TERM=no-such-terminal is not known here");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TMUX_TEST(clips_are_searched_opened_copied_renamed_and_deleted),
        TMUX_TEST(the_prompt_completes_and_recalls),
        TMUX_TEST(bones_fold_with_their_children),
        TMUX_TEST(zooming_parts_keys_that_share_a_column),
        TMUX_TEST(the_preview_follows_an_edit_and_turns),
        TMUX_TEST(playback_runs_to_the_end_of_a_one_shot),
        TMUX_TEST(a_neighbouring_rig_is_found_and_unset_inputs_are_named),
        TMUX_TEST(without_a_rig_the_pane_says_how_to_give_one),
        TMUX_TEST(names_are_shown_in_any_script_and_controls_are_escaped),
        TMUX_TEST(help_lists_the_bindings),
        TMUX_TEST(the_screen_follows_the_terminal_size),
        TMUX_TEST(an_unknown_terminal_is_taken_for_a_common_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
