/* The findings panel. */
#include "support/program.h"
#include "support/tmux.h"

#define WAVE(easing)                                                                               \
    "{\"animations\": {\"wave\": {\"animation_length\": 1, \"bones\": {\n"                         \
    "  \"head\": {\"rotation\": {\"0.0\": [0, 0, 0], \"1.0\": [5, 0, 0]}},\n"                      \
    "  \"body\": {\"rotation\": {\"0.0\": [0, 0, 0],\n"                                            \
    "    \"0.5\": {\"post\": [9, 0, 0], \"easing\": \"" easing "\"}}}\n"                           \
    "}}}}\n"

TEST(a_finding_is_marked_reached_fixed_and_kept_up_to_date)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "wave.json", WAVE("outQuad"));
    tmux_start(tmux, "", "wave.json --target moves");
    tmux_expect(tmux, "  1!");
    /* The top line's count, the hint, the row's label and the key. */
    size_t marks = 0;
    for (const char *at = tmux_screen(tmux); *at; at++)
        marks += *at == '!' ? 1 : 0;
    expect_equal(marks, 4);

    tmux_press(tmux, "!");
    tmux_expect(tmux, "Finding 1 of 1 in the file");
    tmux_expect(tmux, "no easing 'outQuad'");
    tmux_expect(tmux, "0.5s  key 2 of 2");
    tmux_expect(tmux, "With the fix");
    tmux_press(tmux, "A");
    tmux_expect(tmux, "Set body rotation at 0.5 s to easeOutQuad");
    tmux_expect(tmux, "Nothing is wrong for Moves");
    tmux_expect_gone(tmux, "  1!");
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "saved wave.json");
    expect_text(tmux_read_file(tmux, "wave.json"), WAVE("easeOutQuad"));

    tmux_command(tmux, "loop on");
    tmux_expect(tmux, "jumps by 9 degrees");
    tmux_command(tmux, "undo");
    tmux_expect(tmux, "Nothing is wrong for Moves");
}

/* A loop that ends away from where it starts, which gives a message of over 80 columns. */
#define SEAM(degrees)                                                                              \
    "{\"animation_length\": 1, \"loop\": true, \"bones\": {\"head\": {\"rotation\": "              \
    "{\"0.0\": [0, 0, 0], \"1.0\": [" degrees ", 0, 0]}}}}"

TEST(a_long_message_is_wrapped_or_ends_with_an_ellipsis)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "wave.json",
                    "{\"animations\": {\"wave\": " SEAM("12") ", \"sway\": " SEAM("15") "}}");
    tmux_start(tmux, "", "wave.json");
    tmux_expect(tmux, "  1!");

    /* The panel wraps the chosen finding, and cuts the next one. */
    tmux_press(tmux, "!");
    tmux_expect(tmux, "end where it starts [loop-seam]");
    tmux_expect(tmux, "by 15 degrees each time 'sway' loops, as i...\n");

    /* The footer wraps it, and what a command says goes above both lines. */
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "Finding 1 of 2");
    tmux_expect(tmux, "as it does not end\nwhere it starts\n");
    tmux_press(tmux, "+");
    tmux_expect(tmux, "\nhead rotation jumps by 13 degrees each time 'wave' loops, as it does not "
                      "end\nwhere it starts\n");

    tmux_resize(tmux, 44, 20);
    tmux_expect(tmux, "each time\n'wave' loops, as it does not end where it...\n");
}

TEST(a_long_message_leaves_the_inspector_its_line_of_molang)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "wave.json",
                    "{\"animations\": {\"wave\": {\"bones\": {\"head\": {\"rotation\": "
                    "{\"0.0\": [\"q.life_time * 2\", 0, 0]}}}}}}");
    tmux_start(tmux, "", "wave.json");
    tmux_command(tmux, "target moves");
    tmux_resize(tmux, 44, 20);
    tmux_press(tmux, "!");
    tmux_expect(tmux, "Finding 1 of");
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "Finding 1 of");
    tmux_expect(tmux, " = q.life_time * 2\n");
    tmux_expect(tmux, "...\n");
}

#define MOVES "pack/assets/punchy_moves/"

/* The editor and the command each run in a folder of their own. */
static void put_for_both(Tmux *tmux, const char *path, const char *text)
{
    tmux_write_file(tmux, path, text);
    put_file(path, text);
}

TEST(the_panel_lists_what_the_command_finds_in_the_pack)
{
    Tmux *tmux = tmux_open();
    put_for_both(tmux, MOVES "compat/c.json",
                 quoted("{'empty_hand': {'animations': {'attack': 'hit'}}}"));
    put_for_both(tmux, MOVES "animations/a.json",
                 quoted("{'animations': {'jab': {'loop': 'yes'}}}"));
    const Run run = keybone("check pack");
    expect_equal(occurrences(run.out, "\n"), 3);

    tmux_start(tmux, "", MOVES "animations/a.json");
    tmux_resize(tmux, 160, 40);
    tmux_expect(tmux, "  1!");
    tmux_press(tmux, "!");
    tmux_expect(tmux, "Finding 1 of 3 in the file and its pack");
    for (const char *at = strstr(run.out, "warning: "); at; at = strstr(at + 1, "warning: ")) {
        const char *message = at + strlen("warning: ");
        tmux_expect(tmux, formatted("%.*s", (int)strcspn(message, "\n"), message));
    }
    tmux_expect(tmux, "c.json:1: no clip is named 'hit'");

    /* The pack is judged with the unsaved text. */
    tmux_command(tmux, "rename hit");
    tmux_expect(tmux, "Finding 1 of 1 in the file,");
}

TEST(fixing_one_finding_renames_its_bone_in_every_clip)
{
    Tmux *tmux = tmux_open();
    const char *text = quoted("{'animations': {'a': {'bones': {'rightArm': {'scale': [2, 2, 2]}}}, "
                              "'b': {'bones': {'rightArm': {}, 'leftArm': {}}}}}");
    tmux_write_file(tmux, "a.json", text);
    tmux_start(tmux, "", "a.json --target moves");
    tmux_press(tmux, "!");
    tmux_expect(tmux, "Finding 1 of 2");
    tmux_press(tmux, "A");
    tmux_expect(tmux, "fixing unknown-bone changes the motion of 'a'");
    tmux_expect(tmux, "Finding 1 of 1");
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "saved a.json");
    expect_equal(occurrences(tmux_read_file(tmux, "a.json"), "right_arm"), 2);
    expect_contains(tmux_read_file(tmux, "a.json"), "leftArm");
}

TEST(opening_a_file_says_if_another_clip_loses_it)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.json",
                    quoted("{'animations': {'good': {'bones': {'head': {'scale': [1, 2, 3]}}}, "
                           "'bad': {'bones': {'head': {'rotation': 5}}}}}"));
    tmux_start(tmux, "", "a.json --target cobblemon --clip good");
    tmux_expect(tmux, "this clip will not load: in 'bad'");
}
