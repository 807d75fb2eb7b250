/* What the editor shows, and how its lists and prompts behave. */
#include "support/test.h"
#include "support/tmux.h"

#include <string.h>

static Tmux *start_player(Tmux *tmux, const char *environment)
{
    tmux_copy_example(tmux, "moves/assets/punchy_moves/animations/player.json", "player.json");
    tmux_start(tmux, environment, "player.json");
    return tmux;
}

TEST(clips_are_searched_opened_copied_renamed_and_deleted)
{
    Tmux *tmux = start_player(tmux_open(), "");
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

TEST(the_prompt_completes_and_recalls)
{
    Tmux *tmux = start_player(tmux_open(), "");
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

TEST(bones_fold_with_their_children)
{
    Tmux *tmux = start_player(tmux_open(), "");
    tmux_expect(tmux, "- right_arm");
    tmux_type(tmux, "/waist\rf");
    tmux_expect(tmux, "+ waist");
    tmux_expect_gone(tmux, "right_arm");
    tmux_type(tmux, "/right_item\r");
    tmux_expect(tmux, "- waist");
    tmux_expect(tmux, "right_item rotation");
}

TEST(zooming_parts_keys_that_share_a_column)
{
    Tmux *tmux = tmux_open();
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

TEST(the_preview_follows_an_edit_and_turns)
{
    Tmux *tmux = start_player(tmux_open(), "");
    tmux_expect(tmux, "|###|...|");
    tmux_type(tmux, "/right_leg\rS\r0 0 0\r");
    tmux_expect_gone(tmux, "|###|...|");
    tmux_press(tmux, "u k k k k w w");
    tmux_expect(tmux, "L   back, player, ascii   R");
    tmux_expect(tmux, "|...|###|");
}

TEST(playback_runs_to_the_end_of_a_one_shot)
{
    Tmux *tmux = start_player(tmux_open(), "");
    tmux_command(tmux, "clip punch_right");
    tmux_press(tmux, "Space");
    tmux_expect(tmux, "0.750s  24 fps");
    tmux_expect(tmux, "key 4 of 4");
}

TEST(a_neighbouring_rig_is_found_and_unset_inputs_are_named)
{
    Tmux *tmux = tmux_open();
    tmux_copy_example(tmux, "bedrock/animations/terrier.animation.json", "terrier.animation.json");
    tmux_copy_example(tmux, "bedrock/models/entity/terrier.geo.json", "terrier.geo.json");
    tmux_start(tmux, "", "terrier.animation.json --clip animation.terrier.walk");
    tmux_expect(tmux, "left, terrier");
    tmux_expect(tmux, "unset: q.target_x_rotation,");
    tmux_command(tmux, "var q.target_x_rotation 25");
    tmux_expect(tmux, "unset: q.target_y_rotation");
    tmux_expect(tmux, "[=25]");
}

TEST(without_a_rig_the_pane_says_how_to_give_one)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.json",
                    "{\"animations\":{\"a\":{\"bones\":{\"lid\":{\"rotation\":[1,2,3]}}}}}");
    tmux_start(tmux, "", "a.json");
    tmux_expect(tmux, ":rig FILE.geo.json");
    tmux_press(tmux, "+");
    tmux_expect(tmux, "[2]        2         3");
}

TEST(names_are_shown_in_any_script_and_controls_are_escaped)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.json",
                    "{\"animations\":{\"\\u6325\\u624b\":{\"bones\":{\"\\u001b[2J\":{\"rotation\":["
                    "1,2,3]}}}}}");
    tmux_start(tmux, "LC_ALL=C.UTF-8", "a.json");
    tmux_expect(tmux, "a.json  \u6325\u624b  no length");
    tmux_expect(tmux, "- \\x1b[2J");
}

/* A page is the 24 lines of the screen without the title and the hint. */
TEST(help_scrolls_by_a_space_that_is_typed_ahead)
{
    Tmux *tmux = start_player(tmux_open(), "");
    tmux_type(tmux, "? ");
    tmux_expect(tmux, "23-44 of ");
}

TEST(help_lists_the_bindings)
{
    Tmux *tmux = start_player(tmux_open(), "");
    tmux_type(tmux, "?/delete\r");
    tmux_expect(tmux, "x Del              Delete the keys");
    tmux_press(tmux, "q");
    tmux_expect(tmux, "player.json  wave");
}

TEST(the_screen_follows_the_terminal_size)
{
    Tmux *tmux = start_player(tmux_open(), "");
    expect_lacks(tmux_screen(tmux), "] next key");
    tmux_resize(tmux, 140, 40);
    tmux_expect(tmux, "] next key");
    tmux_resize(tmux, 30, 8);
    tmux_expect(tmux, "Too small");
    tmux_resize(tmux, 80, 24);
    tmux_expect(tmux, "player.json  wave  2s loop");
}

TEST(an_unknown_terminal_is_taken_for_a_common_one)
{
    tmux_expect(start_player(tmux_open(), "TERM=no-such-terminal"),
                "TERM=no-such-terminal is not known here");
}
