/* Direct colour on a terminal whose description has only 256 colours. */
#include "../../src/term/colour_codes.h"
#include "keybone/base/terminal_colours.h"
#include "support/pty.h"

#include <stdlib.h>

#define CODE(high, low) "\033[38;5;" #high "m\033[48;5;" #low "m"

static const char *expanded(const char *frame)
{
    static CodedColours meanings[MOST_CODES];
    meanings[0] = (CodedColours){{1, 2, 3, OPAQUE}, {4, 5, 6, OPAQUE}, true};
    meanings[1] = (CodedColours){{1, 2, 3, OPAQUE}, {0}, true};
    meanings[2 * 240 + 3] = (CodedColours){{250, 0, 0, OPAQUE}, {0, 0, 250, OPAQUE}, false};
    Buffer out = {0};
    colour_codes_expand(meanings, frame, strlen(frame), &out);
    return kept(&out);
}

TEST(a_code_becomes_its_colours)
{
    expect_text(expanded("a" CODE(16, 16) "b"), "a\033[38;2;1;2;3m\033[48;2;4;5;6mb");
    expect_text(expanded("\033[38:5:16m\033[48:5:17mb"), "\033[38;2;1;2;3m\033[49mb");
    expect_text(expanded(CODE(18, 19)), "\033[38;5;196m\033[48;5;21m");
}

TEST(a_colour_is_sent_again_only_after_another_style)
{
    expect_text(expanded(CODE(16, 16) "a\033[4;9H" CODE(16, 17) "b\033[m" CODE(16, 17)),
                "\033[38;2;1;2;3m\033[48;2;4;5;6ma\033[4;9H\033[49mb\033[m"
                "\033[38;2;1;2;3m\033[49m");
}

TEST(what_is_no_code_is_copied)
{
    static const char *const frames[] = {"\033[33mtext\033[39;49m", CODE(3, 16),  CODE(16, 256),
                                         "\033[38;5;16m",           "\033[38;5;", "\033"};
    EACH_ROW (i, frames)
        expect_text(expanded(frames[i]), frames[i]);
}

TEST(each_of_the_256_colours_is_its_own_nearest)
{
    for (int index = 16; index < 256; index++)
        expect_equal(colour_terminal_index(colour_of_terminal_index(index)), index);
}

/* By distance in RGB, these are nearest to greys. */
TEST(dark_colours_keep_their_hue)
{
    const Colour green = colour_of_terminal_index(colour_terminal_index((Colour){40, 90, 35, 255}));
    const Colour red = colour_of_terminal_index(colour_terminal_index((Colour){95, 35, 35, 255}));
    expect(green.green > green.red && green.green > green.blue);
    expect(red.red > red.green && red.red > red.blue);
}

static const char *bytes_of_blocks(const char *environment, const char *commands)
{
    put_file("a.json",
             quoted("{'animations': {'nod': {'bones': {'head': {'rotation': [9, 0, 0]}}}}}"));
    Pty *pty = pty_start(formatted("export LC_ALL=C.UTF-8 TERM=xterm-256color %s", environment),
                         "a.json --rig player");
    pty_expect(pty, "fps");
    pty_send(pty, formatted(":%s; style blocks\r", commands));
    pty_expect(pty, "▀");
    pty_send(pty, ":q\r");
    expect_equal(pty_finish(pty), 0);
    return pty->seen.data;
}

TEST(the_editor_sends_direct_colour_if_colorterm_offers_it)
{
    expect_contains(bytes_of_blocks("COLORTERM=truecolor", "view front"), "38;2;");
    expect_contains(bytes_of_blocks("COLORTERM=24bit", "view front"), "38;2;");
    expect_lacks(bytes_of_blocks("COLORTERM=", "view front"), "38;2;");
}

TEST(a_slow_link_gets_the_shorter_colours)
{
    const char *bytes = bytes_of_blocks("COLORTERM=truecolor", "link-rate 64");
    expect_contains(bytes, "38;5;");
    expect_lacks(bytes, "38;2;");
}
