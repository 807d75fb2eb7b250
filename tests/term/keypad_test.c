/* The keypad and Alt, as a real tmux sends them. */
#include "support/test.h"
#include "support/tmux.h"

#define CLIP(x)                                                                                    \
    "{\"animations\": {\"a\": {\"bones\": {\"head\": {\"rotation\": "                              \
    "{\"0.0\": [" x ", 0, 0], \"1.0\": [90, 0, 0]}}}}}}"

static Tmux *open_editor(Tmux *tmux)
{
    tmux_write_file(tmux, "a.json", CLIP("0"));
    tmux_start(tmux, "", "a.json");
    return tmux;
}

static void expect_saved(Tmux *tmux, const char *text)
{
    tmux_command(tmux, "wq");
    tmux_expect(tmux, "exit 0");
    expect_text(tmux_read_file(tmux, "a.json"), text);
}

TEST(the_keypad_acts_like_the_main_keys)
{
    Tmux *tmux = open_editor(tmux_open());
    tmux_press(tmux, "KPEnter KP- KP1 KP0 KP. KP5 KPEnter KP8 KP+");
    expect_saved(tmux, CLIP("-2.5"));
}

TEST(an_unbound_alt_key_does_nothing_even_in_a_prompt)
{
    Tmux *tmux = open_editor(tmux_open());
    tmux_press(tmux, "M-x M-b M-F M-DC 3 M-x + Enter 4 M-x M-BSpace M-Enter 2 Enter 3 M-x +");
    expect_saved(tmux, CLIP("45"));
}

TEST(an_alt_key_can_be_bound_and_shows_in_help)
{
    Tmux *tmux = open_editor(tmux_open());
    tmux_command(tmux, "bind Alt+x \"nudge 5\"; bind Alt+Left \"nudge 100\"");
    tmux_resize(tmux, 80, 200);
    tmux_press(tmux, "M-x M-X M-Left ?");
    tmux_expect(tmux, "Alt+x              nudge 5");
    tmux_expect(tmux, "Alt+Left           nudge 100");
    tmux_press(tmux, "q");
    expect_saved(tmux, CLIP("105"));
}
