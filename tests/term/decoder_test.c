/* Bytes in, events out, with a clock that the test moves: no real time passes. The sequences are
 * those of xterm's ctlseqs and of the terminfo entries for rxvt, PuTTY and the Linux console. */
#include "../../src/term/decoder.h"
#include "support/sequences.h"

#define ESC "\033"
/* In a script, these stand for silence. */
#define BLINK "\xF8" /* 10 ms */
#define GAP "\xF9"   /* 100 ms */
#define WHILE "\xFA" /* 300 ms */
#define AGES "\xFB"  /* 6 s */

typedef struct {
    Decoder decoder;
    double now;
    Buffer names;
} Line;

static void take_events(Line *line)
{
    static const char *const actions[] = {"press", "drag", "release", "wheel-up", "wheel-down"};
    InputEvent event;
    while (decoder_next(&line->decoder, &event)) {
        if (line->names.length)
            buffer_add(&line->names, " ");
        if (event.is_reply)
            buffer_add(&line->names, "reply");
        else if (event.press == PRESS_PASTE)
            buffer_printf(&line->names, "paste(%s)", buffer_text(&line->decoder.pasted));
        else if (event.press == PRESS_LONG_PASTE)
            buffer_add(&line->names, "long-paste");
        else if (event.press == PRESS_MOUSE)
            buffer_printf(&line->names, "%s(%d,%d)", actions[event.mouse.action], event.mouse.x,
                          event.mouse.y);
        else
            press_add_name(&line->names, event.press);
    }
}

/* Like the editor, it wakes only when the decoder has asked for that. */
static void stay_silent(Line *line, double seconds)
{
    line->now += seconds;
    while (line->decoder.deadline > 0 && line->decoder.deadline <= line->now) {
        decoder_note_silence(&line->decoder, line->decoder.deadline);
        take_events(line);
    }
}

static const char *run_on(Line *line, const char *script)
{
    static const double silences[] = {0.01, 0.1, 0.3, 6};
    line->now = 1000;
    for (; *script; script++) {
        const size_t silence = (size_t)((unsigned char)*script - (unsigned char)*BLINK);
        if (silence < COUNT_OF(silences)) {
            stay_silent(line, silences[silence]);
        } else {
            decoder_feed(&line->decoder, *script, line->now);
            take_events(line);
        }
    }
    decoder_free(&line->decoder);
    return kept(&line->names);
}

static const char *decoded(const char *script)
{
    return run_on(&(Line){0}, script);
}

static const char *split_at(const char *bytes, size_t at, const char *silence)
{
    return formatted("%.*s%s%s", (int)at, bytes, silence, bytes + at);
}

static const char *const SEQUENCES[][2] = {
    {ESC "[A", "Up"},
    {ESC "OD", "Left"},
    {ESC "OF", "End"},
    {ESC "[H", "Home"},
    {ESC "[1~", "Home"},
    {ESC "[4~", "End"},
    {ESC "[8~", "End"},
    {ESC "[3~", "Del"},
    {ESC "[6~", "PgDn"},
    {ESC "[12~", "F2"},
    {ESC "[24~", "F12"},
    {ESC "OS", "F4"},
    {ESC "[[A", "F1"},
    {ESC "[[E", "F5"},
    {ESC "[Z", "Shift+Tab"},
    {ESC "[1;2C", "Shift+Right"},
    {ESC "[d", "Shift+Left"},
    {ESC "Ox", "8"},
    {ESC "Op", "0"},
    {ESC "Ok", "+"},
    {ESC "Om", "-"},
    {ESC "On", "."},
    {ESC "Oj", "*"},
    {ESC "Oo", "/"},
    {ESC "OM", "Enter"},
    {ESC "x", "Alt+x"},
    {ESC "\xC3\xA9", "Alt+\xC3\xA9"},
    {ESC "\177", "Alt+Backspace"},
    {ESC "\030", "Alt+Ctrl+X"},
    {ESC "[1;3D", "Alt+Left"},
    {ESC "[1;9D", "Alt+Left"},
    {ESC "[1;4A", "Alt+Shift+Up"},
    {ESC "[1;3P", "Alt+F1"},
    {ESC "[3;3~", "Alt+Del"},
    {ESC ESC "[A", "Alt+Up"},
    {"\xE6\x89\x8B", "\xE6\x89\x8B"},
    {ESC "[0n", "reply"},
    {ESC "[<0;35;7M", "press(34,6)"},
    {ESC "[<32;300;7M", "drag(299,6)"},
    {ESC "[<0;1;1m", "release(0,0)"},
    {ESC "[<65;5;7M", "wheel-down(4,6)"},
    {ESC "[M x!", "press(87,0)"},
    {ESC "[200~x" ESC "[2y" ESC "[201~", "paste(x" ESC "[2y)"},
    {ESC "[<2;5;7M", ""},
    {ESC "[<128;5;7M", ""},
    {ESC "[1;5D", ""},
    {ESC "[3;5~", ""},
    {ESC "[3^", ""},
    {ESC "Oa", ""},
    {ESC "O5P", ""},
    {ESC "[I", ""},
    {ESC "[201~", ""},
    {ESC "[1;1R", ""},
    {ESC "[?62;4c", ""},
    {ESC "[4;2$y", ""},
    {ESC "[120:88;2u", ""},
    {ESC "[99999999999999999999~", ""},
    {ESC ESC "[1;5D", ""},
    {ESC "]11;rgb:0/0/0\a", ""},
    {ESC "]lx" ESC "\\", ""},
    {ESC "P>|xterm" ESC "\\", ""},
    {ESC "_Gi=1;OK" ESC "\\", ""},
    {ESC "^x\rx" ESC "\\", ""},
    {ESC "Xx" ESC "\\", ""},
    {ESC "P" ESC "\\", ""},
};

/* What a row gives when the key j follows it. */
static const char *then_j(const char *names)
{
    return *names ? formatted("%s j", names) : "j";
}

TEST(a_sequence_is_read_whole_and_the_key_after_it_is_kept)
{
    EACH_ROW (i, SEQUENCES)
        expect_text(decoded(formatted("%sj", SEQUENCES[i][0])), then_j(SEQUENCES[i][1]));
}

TEST(a_sequence_may_be_split_at_any_byte)
{
    EACH_ROW (i, SEQUENCES) {
        const char *bytes = formatted("%sj", SEQUENCES[i][0]);
        const size_t escapes = strspn(bytes, ESC);
        for (size_t at = 1; at < strlen(bytes); at++) {
            expect_text(decoded(split_at(bytes, at, BLINK)), then_j(SEQUENCES[i][1]));
            if (at > escapes)
                expect_text(decoded(split_at(bytes, at, WHILE)), then_j(SEQUENCES[i][1]));
        }
    }
}

TEST(a_lone_escape_answers_at_once)
{
    expect_text(decoded(ESC BLINK BLINK BLINK), "Esc");
    expect_text(decoded(ESC ESC BLINK BLINK BLINK), "Esc Esc");
    expect_text(decoded(ESC GAP "x"), "Esc x");
    expect_text(decoded(ESC ESC "[0n"), "Esc reply");
    expect_text(decoded(ESC ESC "[<0;1;1M"), "Esc press(0,0)");
}

TEST(escape_waits_a_little_longer_while_a_reply_is_due)
{
    static const char *const cases[][2] = {
        {ESC GAP "[0n", "reply"}, {ESC GAP "x", "Esc x"}, {ESC GAP GAP, "Esc"}};
    EACH_ROW (i, cases)
        expect_text(run_on(&(Line){.decoder.reply_is_due = true}, cases[i][0]), cases[i][1]);
}

TEST(a_late_tail_may_move_the_cursor_but_never_edits)
{
    static const char *const cases[][2] = {
        {ESC WHILE "[C", "Esc Right"},
        {ESC WHILE "O" WHILE "F", "Esc End"},
        {ESC WHILE "[3~j", "Esc j"},
        {ESC WHILE "Okj", "Esc j"},
        {ESC WHILE "[0n", "Esc reply"},
        {ESC WHILE ESC "[0n[3~j", "Esc reply j"},
        {ESC WHILE "[1;" AGES "5Dj", "Esc j"},
        {ESC WHILE "[200~x" ESC "[201~", "Esc paste(x)"},
        {ESC WHILE "Pxx" WHILE "x" ESC WHILE "\\j", "Esc j"},
        {ESC WHILE "]0;" WHILE WHILE WHILE "x\aj", "Esc j"},
    };
    EACH_ROW (i, cases)
        expect_text(decoded(cases[i][0]), cases[i][1]);
}

TEST(keys_that_only_look_like_a_tail_still_count)
{
    static const char *const cases[][2] = {
        {ESC WHILE "[" WHILE WHILE, "Esc ["},
        {ESC WHILE "[" GAP "[" GAP "[", "Esc [ [ ["},
        {ESC WHILE "]" GAP "]" GAP "x" WHILE WHILE, "Esc ] ] x"},
        {ESC GAP ESC "[0n" GAP "[" WHILE "x", "Esc reply [ x"},
        {ESC WHILE "j[A", "Esc j [ A"},
        {ESC AGES "Ox", "Esc O x"},
    };
    EACH_ROW (i, cases)
        expect_text(decoded(cases[i][0]), cases[i][1]);
}

TEST(what_never_ends_gives_the_keyboard_back)
{
    static const char *const cases[][2] = {
        {ESC "]" AGES "j", "Alt+] j"},
        {ESC "[" AGES "j", "Alt+[ j"},
        {ESC "O" AGES "j", "Alt+O j"},
        {ESC "P" WHILE "j" WHILE "k" AGES, "Alt+P j k"},
        {ESC "_" WHILE ESC "[A", "Alt+_ Up"},
        {ESC "]0;xx" AGES "j", "j"},
        {ESC "]0;xx\003", "Ctrl+C"},
        {ESC "Pxx" ESC "[A", "Up"},
        {ESC "[1;" ESC "[A", "Up"},
        {ESC "[3$" AGES "j", "j"},
        {ESC "[200~x" AGES "j", "paste(x) j"},
        {"\xE6\x89j\xFF", "j"},
    };
    EACH_ROW (i, cases)
        expect_text(decoded(cases[i][0]), cases[i][1]);
}

TEST(steady_typing_does_not_keep_a_string_open)
{
    Buffer typed = {0};
    for (int i = 0; i < 40; i++)
        buffer_add(&typed, WHILE "j");
    const char *typing = kept(&typed);
    expect_equal(occurrences(decoded(formatted(ESC "]%s", typing)), "j"), 40);
    /* The string is given up after 10 s, and 7 of the keys come later than that. */
    expect_equal(occurrences(decoded(formatted(ESC "]x%s", typing)), "j"), 7);
}

TEST(a_paste_that_is_too_long_is_dropped_whole)
{
    expect_text(decoded(formatted(ESC "[200~%70000s" ESC "[201~j", "x")), "long-paste j");
    expect_text(decoded(formatted(ESC "[200~%65537s" ESC "[201~j", "x")), "long-paste j");
    expect(text_equal(decoded(formatted(ESC "[200~%65536s" ESC "[201~j", "x")),
                      formatted("paste(%65536s) j", "x")));
}

TEST(described_keys_come_first_but_leave_the_keypad_alone)
{
    Line line = {0};
    decoder_describe_key(&line.decoder, ESC "A", PRESS_UP);
    decoder_describe_key(&line.decoder, "\001@\r", PRESS_F1);
    decoder_describe_key(&line.decoder, ESC "[3$", PRESS_NONE);
    decoder_describe_key(&line.decoder, ESC "Ot", PRESS_F1 + 4);
    expect_text(run_on(&line, ESC "A\001@\r" ESC "[3$j" ESC "Ot\001" GAP), "Up F1 j 4 Ctrl+A");
}

TEST(random_sequences_that_mean_nothing_give_nothing_wherever_they_are_split)
{
    for (int i = 0; i < 2000; i++) {
        const char *bytes = random_meaningless_sequence();
        const size_t at = 1 + random_below(strlen(bytes) - 1);
        expect_text(decoded(formatted("%sj", bytes)), "j");
        expect_text(decoded(formatted("%sj", split_at(bytes, at, WHILE))), at == 1 ? "Esc j" : "j");
    }
}

TEST(alt_keys_have_names)
{
    static const char *const names[] = {"Alt+x",  "Alt+X",      "Alt++",       "Alt+Left",
                                        "Alt+F5", "Alt+Ctrl+K", "Alt+\xC3\xA9"};
    EACH_ROW (i, names) {
        Buffer name = {0};
        press_add_name(&name, press_from_name(names[i]));
        expect_text(kept(&name), names[i]);
    }
    expect_equal(press_from_name("alt+x"), PRESS_ALT | 'x');
    expect_equal(press_from_name("Alt+"), PRESS_NONE);
    expect_equal(press_from_name("Alt+Esc"), PRESS_NONE);
    expect_equal(press_from_name("Alt+Alt+x"), PRESS_NONE);
}

/* What kitty 0.26 and xterm 379 answer, with a key after it. */
static const char ANSWERS[] = ESC "_Gi=31;OK" ESC "\\" ESC "[?1;0;16S" ESC "[6;20;9t" ESC
                                  "]11;rgb:ffff/8080/0000" ESC "\\" ESC "[?63;1;2;4;6;9c"
                                  "j";

TEST(answers_are_read_and_are_no_keys_wherever_they_are_split)
{
    static const char *const silences[] = {"", BLINK, GAP, WHILE};
    EACH_ROW (i, silences) {
        for (size_t at = 0; at < strlen(ANSWERS); at++) {
            Line line = {.decoder.answers_due_until = 1005};
            const Answers *answers = &line.decoder.answers;
            expect_text(run_on(&line, split_at(ANSWERS, at, silences[i])), "j");
            expect(answers->has_kitty && answers->has_sixel && answers->is_complete);
            expect(answers->cell.width == 9 && answers->cell.height == 20);
            expect_equal(colour_rgb(answers->background), 0xFF8000);
            expect_equal(answers->sixel_colours, 16);
        }
    }
}

TEST(answers_that_come_late_still_count)
{
    Line line = {.decoder.answers_due_until = 1005};
    expect_text(run_on(&line, formatted("k" AGES "%s", ANSWERS)), "k j");
    expect(line.decoder.answers.has_kitty && line.decoder.has_new_answer);
}

TEST(a_refusal_or_a_damaged_answer_claims_nothing)
{
    Line line = {0};
    expect_text(run_on(&line, ESC "_Gi=31;EINVAL:no" ESC "\\" ESC "[?1;3;0S" ESC
                                  "]11;rgb:ff/ff\a" ESC "[6;20t" ESC "[?4;14;44c"),
                "");
    const Answers *answers = &line.decoder.answers;
    expect(answers->is_complete && !answers->has_kitty && !answers->has_sixel);
    expect(answers->cell.height == 0 && answers->background.alpha == 0);
    expect_equal(answers->sixel_colours, 0);
}
