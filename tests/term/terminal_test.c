/* Any terminal, and every way out of it. */
#include "support/pty.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define CLIP(x)                                                                                    \
    "{\"animations\": {\"\xE6\x8C\xA5\xE6\x89\x8B\": {\"loop\": true, \"bones\": {\"head\": "      \
    "{\"rotation\": {\"0.0\": [" x ", 0, 0], \"1.0\": [90, 0, 0]}}}}}}"

static Pty *open_editor(const char *setup)
{
    put_file("a.json", CLIP("0.5"));
    Pty *pty = pty_start(setup, "a.json");
    pty_expect(pty, "fps");
    return pty;
}

TEST(a_key_can_be_edited_and_saved_on_any_terminal)
{
    static const char *const setups[] = {"export TERM=xterm-kitty-unknown",
                                         "export TERM=vt100",
                                         "unset TERM",
                                         "export LC_ALL=C.UTF-8",
                                         "export LC_ALL=de_DE.UTF-8",
                                         "export TERM=xterm-256color NO_COLOR=1"};
    EACH_ROW (i, setups) {
        Pty *pty = open_editor(setups[i]);
        pty_send(pty, "+:wq\r");
        expect_equal(pty_finish(pty), 0);
        expect_text(get_file("a.json"), CLIP("1.5"));
        expect(pty_is_restored(pty));
        if (strstr(setups[i], "NO_COLOR") || strstr(setups[i], "vt100"))
            expect_lacks(pty->seen.data, "33m");
        if (strstr(setups[i], "C.UTF-8"))
            expect_contains(pty->seen.data, "\xE6\x8C\xA5\xE6\x89\x8B");
    }
}

TEST(the_terminal_is_restored_after_every_signal_that_can_be_caught)
{
    static const int signals[] = {SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGSEGV, SIGABRT, SIGBUS};
    EACH_ROW (i, signals) {
        Pty *pty = open_editor("ulimit -c 0");
        expect(!pty_is_restored(pty));
        kill(pty->child, signals[i]);
        pty_finish(pty);
        expect(pty_is_restored(pty));
    }
}

TEST(without_a_terminal_it_says_what_to_use)
{
    put_file("a.json", CLIP("0"));
    Pty *pty = pty_start("exec >out", "a.json");
    expect_equal(pty_finish(pty), 2);
    expect_contains(pty->seen.data, "keybone run");
}

TEST(a_suspended_editor_gives_the_terminal_back_and_takes_it_again)
{
    put_file("a.json", CLIP("0.5"));
    Pty *pty = pty_start("set -m; \"$KEYBONE\" a.json; echo at the shell; read line; fg; exit", "");
    pty_expect(pty, "fps");
    pty_send(pty, "\032");
    pty_expect(pty, "at the shell");
    expect(pty_is_restored(pty));
    pty_send(pty, "\n");
    pty_expect(pty, "fps");
    pty_send(pty, "+:wq\r");
    expect_equal(pty_finish(pty), 0);
    expect_text(get_file("a.json"), CLIP("1.5"));
}

TEST(a_window_that_is_too_small_says_so_and_recovers)
{
    Pty *pty = open_editor("");
    ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_row = 3, .ws_col = 30});
    pty_expect(pty, "Too small");
    pty_send(pty, "x:");
    pty_expect(pty, "\033[?25h");
    ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_row = 30, .ws_col = 100});
    pty_expect(pty, "fps");
    pty_send(pty, "wq\r");
    expect_equal(pty_finish(pty), 0);
    expect_text(get_file("a.json"), CLIP("0.5"));
}

TEST(pasted_text_goes_into_a_prompt_and_is_never_run_as_keys)
{
    Pty *pty = open_editor("");
    pty_send(pty, "\033[200~xX:wq\r\033[201~");
    pty_expect(pty, "pasted text");
    pty_send(pty, ":\033[200~set 7 0 0\r\noffset 1 0 0\n\033[201~; wq\r");
    expect_equal(pty_finish(pty), 0);
    expect_text(get_file("a.json"), CLIP("8"));
}

TEST(a_paste_that_is_too_long_is_reported_wherever_it_was_meant_to_go)
{
    /* The keys before and after it, in the dopesheet, the prompt and the palette. */
    static const char *const keys[][2] = {
        {"", ":set 7 0 0; wq\r"}, {":set 7", " 0 0; wq\r"}, {"\020", "\003:set 7 0 0; wq\r"}};
    EACH_ROW (i, keys) {
        Pty *pty = open_editor("");
        pty_send(pty, keys[i][0]);
        pty_send(pty, formatted("\033[200~%70000s\033[201~", "x"));
        pty_expect(pty, "KiB");
        pty_send(pty, keys[i][1]);
        expect_equal(pty_finish(pty), 0);
        expect_text(get_file("a.json"), CLIP("7"));
    }
}

TEST(a_reply_that_arrives_in_pieces_is_not_taken_for_keys)
{
    Pty *pty = open_editor("");
    pty_send(pty, ":set ");
    pty_expect(pty, "set");
    pty_expect(pty, STATUS_REQUEST);
    pty->answers = false;
    pty_send(pty, "4");
    pty_expect(pty, "4");
    pty_expect(pty, STATUS_REQUEST);
    for (const char *byte = STATUS_REPLY; *byte; byte++) {
        pty_send(pty, formatted("%c", *byte));
        pty_wait_until_read(pty);
    }
    pty->answers = true;
    pty_send(pty, " 0 0; wq\r");
    expect_equal(pty_finish(pty), 0);
    expect_text(get_file("a.json"), CLIP("4"));
}

TEST(it_waits_for_a_late_reply_so_that_none_reaches_the_shell)
{
    Pty *pty = open_editor("");
    pty_send(pty, ":");
    pty_expect(pty, "\033[?25h");
    pty_expect(pty, STATUS_REQUEST);
    pty->answers = false;
    pty_send(pty, "wq");
    pty_expect(pty, "wq");
    pty_expect(pty, STATUS_REQUEST);
    pty_send(pty, "\r");
    pty_wait_until_read(pty);
    pty_send(pty, STATUS_REPLY);
    expect_equal(pty_finish(pty), 0);
    expect_lacks(pty->seen.data, "[0n");
    expect_equal(pty_unread_input(pty), 0);
}

TEST(a_terminal_that_never_answers_is_asked_twice_and_still_plays)
{
    put_file("a.json", CLIP("0"));
    Pty *pty = pty_start("", "a.json");
    pty->answers = false;
    pty_expect(pty, "fps");
    pty_send(pty, " ");
    pty_expect_on_screen(pty, "stop");
    pty_send(pty, " :q\r");
    expect_equal(pty_finish(pty), 0);
    expect_equal(pty->requests, 2);
}

TEST(a_line_is_edited_by_characters_and_words)
{
    Pty *pty = open_editor("");
    pty_send(pty,
             ":rename x\xC3\xA9\xE6\x89\x8B junk\027\177\033OD\177\033OC!\001\033[3~r\005; wq\r");
    expect_equal(pty_finish(pty), 0);
    expect_contains(get_file("a.json"), "\"x\xE6\x89\x8B!\"");
}

TEST(a_large_frame_is_sent_in_parts_that_the_link_has_answered_for)
{
    Pty *pty = open_editor("export TERM=xterm-256color LC_ALL=C.UTF-8");
    pty_send(pty, ":link-rate 200; style blocks; views 4; full-screen\r");
    pty_expect(pty, "kbit");
    ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_row = 120, .ws_col = 300});
    pty_expect(pty, "\033[2J");
    const size_t start = pty->looked;
    pty_expect(pty, STATUS_REQUEST);
    const size_t first = pty->looked;
    pty_expect(pty, STATUS_REQUEST);
    expect(first - start < 6000 && pty->looked - first < 6000);
}
