/* The built-in player in the editor's preview. */
#include "support/test.h"
#include "support/tmux.h"

TEST(the_player_has_a_face_and_the_selected_arm_holds_its_tool)
{
    /* Seen from the right, the sword's guard crosses its blade in front of the hand. */
    static const char sword[] = "|-+-----";
    Tmux *tmux = tmux_open();
    tmux_write_file(
        tmux, "a.json",
        "{\"animations\": {\"a\": {\"bones\": {\"right_leg\": {\"rotation\": [0, 0, 0]}}}}}");
    tmux_start(tmux, "", "a.json");
    tmux_expect(tmux, "\"\"\"\"\"\"\"|");
    tmux_command(tmux, "view right");
    tmux_expect(tmux, "o  >");
    expect_lacks(tmux_screen(tmux), sword);
    tmux_command(tmux, "find right_arm");
    tmux_expect(tmux, sword);
    tmux_command(tmux, "find right_leg");
    tmux_expect_gone(tmux, sword);
}
