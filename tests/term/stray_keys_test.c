/* The real editor runs no key that the user did not press, or did not mean for it. */
#include "support/pty.h"
#include "support/sequences.h"

#include <signal.h>

static const char *clip(int first, int last)
{
    return quoted(formatted("{'animations': {'a': {'bones': {'head': {'rotation': "
                            "{'0.0': [%d, 0, 0], '1.0': [%d, 0, 0]}}}}}}",
                            first, last));
}

static Pty *open_editor(const char *setup)
{
    put_file("a.json", clip(0, 90));
    Pty *pty = pty_start(setup, "a.json");
    pty_expect(pty, "fps");
    return pty;
}

static void expect_saved(Pty *pty, const char *keys, const char *text)
{
    pty_send(pty, keys);
    expect_equal(pty_finish(pty), 0);
    expect_text(get_file("a.json"), text);
}

TEST(end_works_whatever_the_terminal_is_called)
{
    static const char *const cases[][2] = {
        {"xterm", "\033[4~"}, {"screen", "\033OF"}, {"vt100", "\033[8~"}, {"linux", "\033[F"}};
    EACH_ROW (i, cases) {
        Pty *pty = open_editor(formatted("export TERM=%s", cases[i][0]));
        expect_saved(pty, formatted("%s+:wq\r", cases[i][1]), clip(0, 91));
    }
}

TEST(puttys_function_keys_work_under_xterm)
{
    expect_saved(open_editor(""), ":bind F2 \"nudge 7\"\r\033[12~:wq\r", clip(7, 90));
}

/* The one '+' at the end shows that the cursor has not moved and that keys still work. */
TEST(random_sequences_leave_the_file_alone_whole_and_split)
{
    Pty *pty = open_editor("");
    /* A terminal never puts a reply into the middle of another sequence. */
    pty->answers = false;
    for (int letter = 'a'; letter <= 'z'; letter++)
        pty_send(pty, formatted(":unbind Alt+%c\r", letter));
    for (int i = 0; i < 300; i++) {
        const char *bytes = random_meaningless_sequence();
        const size_t at = 1 + random_below(strlen(bytes) - 1);
        pty_send(pty, bytes);
        pty_send(pty, formatted("\033%c", (char)('a' + random_below(26))));
        pty_send(pty, formatted("%.*s", (int)at, bytes));
        pty_wait_until_read(pty);
        pty_send(pty, bytes + at);
    }
    expect_saved(pty, "+:wq\r", clip(1, 90));
}

TEST(the_tail_of_a_sequence_does_not_edit_after_its_escape_has_closed_a_prompt)
{
    static const char *const tails[] = {"[3~", "Ox", "OM", "]0;x\a", "Pxx\033\\"};
    Pty *pty = open_editor("");
    EACH_ROW (i, tails) {
        pty_send(pty, ":");
        pty_expect(pty, "\033[?25h");
        pty_send(pty, "\033");
        pty_expect(pty, "\033[?25l");
        pty_send(pty, tails[i]);
    }
    expect_saved(pty, "+:wq\r", clip(1, 90));
}

TEST(a_string_that_never_ends_does_not_keep_the_keyboard)
{
    Pty *pty = open_editor("");
    pty_send(pty, ":bind Alt+] help\r\033]");
    pty_expect(pty, "playhead");
    expect_saved(pty, "q+:wq\r", clip(1, 90));
}

static void leave_a_journal(void)
{
    Pty *pty = open_editor("");
    pty_send(pty, "++");
    pty_expect_on_screen(pty, "[2]");
    kill(pty->child, SIGKILL);
    pty_finish(pty);
}

TEST(a_key_typed_during_start_up_does_not_discard_the_journal)
{
    static const bool answers[] = {true, false};
    EACH_ROW (i, answers) {
        leave_a_journal();
        Pty *pty = pty_start("", "a.json");
        pty->answers = answers[i];
        pty_send(pty, "d");
        pty_expect(pty, "has unsaved edits");
        expect_saved(pty, "y:wq\r", clip(2, 90));
    }
}

/* The test plays a slow link: the 'd' was pressed before the question reached the screen, so it
 * arrives after the question was sent but ahead of the replies. */
TEST(a_key_that_was_still_on_its_way_does_not_answer_a_question)
{
    leave_a_journal();
    Pty *pty = pty_start("", "a.json");
    pty_expect(pty, STATUS_REQUEST);
    const size_t answered = pty->requests;
    pty->answers = false;
    pty_expect(pty, "has unsaved edits");
    pty_send(pty, "d");
    for (size_t i = answered; i < pty->requests; i++)
        pty_send(pty, STATUS_REPLY);
    pty->answers = true;
    pty_expect(pty, "has unsaved edits");
    expect_saved(pty, "y:wq\r", clip(2, 90));
}
