/* The keypad and Alt, as a real tmux sends them. */
#include "support/tmux.h"

#define CLIP(x)                                                                                    \
    "{\"animations\": {\"a\": {\"bones\": {\"head\": {\"rotation\": "                              \
    "{\"0.0\": [" x ", 0, 0], \"1.0\": [90, 0, 0]}}}}}}"

static Tmux *open_editor(void **state)
{
    Tmux *tmux = *state;
    tmux_write_file(tmux, "a.json", CLIP("0"));
    tmux_start(tmux, "", "a.json");
    return tmux;
}

static void expect_saved(Tmux *tmux, const char *text)
{
    tmux_command(tmux, "wq");
    tmux_expect(tmux, "exit 0");
    assert_string_equal(tmux_read_file(tmux, "a.json"), text);
}

static void the_keypad_acts_like_the_main_keys(void **state)
{
    Tmux *tmux = open_editor(state);
    tmux_press(tmux, "KPEnter KP- KP1 KP0 KP. KP5 KPEnter KP8 KP+");
    expect_saved(tmux, CLIP("-2.5"));
}

static void an_unbound_alt_key_does_nothing_even_in_a_prompt(void **state)
{
    Tmux *tmux = open_editor(state);
    tmux_press(tmux, "M-x M-b M-F M-DC 3 M-x + Enter 4 M-x M-BSpace M-Enter 2 Enter 3 M-x +");
    expect_saved(tmux, CLIP("45"));
}

static void an_alt_key_can_be_bound_and_shows_in_help(void **state)
{
    Tmux *tmux = open_editor(state);
    tmux_command(tmux, "bind Alt+x \"nudge 5\"; bind Alt+Left \"nudge 100\"");
    tmux_resize(tmux, 80, 200);
    tmux_press(tmux, "M-x M-X M-Left ?");
    tmux_expect(tmux, "Alt+x              nudge 5");
    tmux_expect(tmux, "Alt+Left           nudge 100");
    tmux_press(tmux, "q");
    expect_saved(tmux, CLIP("105"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TMUX_TEST(the_keypad_acts_like_the_main_keys),
        TMUX_TEST(an_unbound_alt_key_does_nothing_even_in_a_prompt),
        TMUX_TEST(an_alt_key_can_be_bound_and_shows_in_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
