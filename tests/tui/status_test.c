/* Every default key that edits says on the status line what it did. */
#include "support/test.h"
#include "support/tmux.h"

static const char WAVE[] =
    "{'animations': {'wave_left': {'animation_length': 1, 'bones': {\n"
    "  'left_arm': {'rotation': {'0.0': [0, 0, 0], '0.5': [10.25, 4, 0], '1.0': [30, 0, 0]}}\n"
    "}}}}\n";

static Tmux *start_on_middle_key(const char *environment)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "wave.json", quoted(WAVE));
    tmux_start(tmux, environment, "wave.json");
    tmux_command(tmux, "select left_arm rotation 0.5");
    tmux_expect(tmux, "key 2 of 3");
    return tmux;
}

#define SET_MIDDLE "Set left_arm rotation at 0.5 s to "

TEST(each_key_that_edits_says_so_and_so_does_its_undo)
{
    static const struct {
        const char *keys, *said;
    } rows[] = {
        {"x", "Deleted 1 key of left_arm rotation at 0.5 s"},
        {"DC", "Deleted 1 key of left_arm rotation at 0.5 s"},
        {"L i", "Added 1 key of left_arm rotation at 0.75 s"},
        {"Enter 7 Enter", SET_MIDDLE "7, 4, 0"},
        {"+", SET_MIDDLE "11.25, 4, 0"},
        {"=", SET_MIDDLE "11.25, 4, 0"},
        {"-", SET_MIDDLE "9.25, 4, 0"},
        {")", SET_MIDDLE "20.25, 4, 0"},
        {"(", SET_MIDDLE "0.25, 4, 0"},
        {"3 +", SET_MIDDLE "13.25, 4, 0"},
        {".", SET_MIDDLE "13.25, 4, 0"},
        {"<", "Moved 1 key of left_arm rotation from 0.5 to 0.4583 s"},
        {">", "Moved 1 key of left_arm rotation from 0.5 to 0.5417 s"},
        {"s +", "Set left_arm rotation post at 0.5 s to 11.25, 4, 0"},
        {"t", SET_MIDDLE "catmullrom"},
        {"e o u t b a c k Enter", SET_MIDDLE "easeOutBack"},
        {"y L P", "Added 1 key of left_arm rotation at 0.75 s"},
        {"y V", "Added 1 key of right_arm rotation at 0.5 s"},
        {"_", SET_MIDDLE "0, 0, 0"},
        {"b", SET_MIDDLE "15, 0, 0"},
        {"C-d", SET_MIDDLE "10, 4, 0"},
        {"C-b 1 Space 1 Space 1 Enter", SET_MIDDLE "11.25, 5, 1"},
        {"C-x 2 Enter", SET_MIDDLE "20.5, 8, 0"},
        {"C-a * 0 . 5 Enter", "Moved 2 keys of left_arm rotation in 0.25..0.75 s"},
        {"% 2 Enter", "Moved 2 keys of left_arm rotation in 0.25..0.5 s, and animation_length"},
        {"& 0 . 5 Enter", "Changed 3 keys of left_arm rotation in 0..1 s"},
        {"~", "Changed 2 keys of left_arm rotation in 0..1 s"},
        {"# 3 Enter", "Moved 1 key of left_arm rotation from 0.5 to 0.6667 s"},
        {"O", "Set left_arm rotation at 1 s to 0, 0, 0, and loop"},
        {"U Enter", "Added 3 keys of right_arm rotation in 0..1 s"},
        {"Q s o u n d Space s Enter", "Added 1 entry of sound_effects at 0.5 s"},
        {"N b Enter", "Added clip b"},
        {"D b Enter", "Added clip b"},
        {"R b Enter", "Renamed clip wave_left to b"},
        {"X", "Deleted clip wave_left"},
        {"T 2 Enter", "Set the clip's animation_length to 2"},
        {"o", "Set the clip's loop to true"},
        {"M", "Added clip wave_right"},
        {"F", "Added 3 keys, deleted 3 across 2 bones in 0..1 s"},
    };
    Tmux *tmux = start_on_middle_key("");
    EACH_ROW (i, rows) {
        tmux_press(tmux, rows[i].keys);
        tmux_expect(tmux, rows[i].said);
        tmux_press(tmux, "u");
        tmux_expect(tmux, formatted("Undid: %c%s", to_lower(*rows[i].said), rows[i].said + 1));
        tmux_command(tmux, "cancel; select left_arm rotation 0.5");
    }
}

TEST(the_sentence_shows_over_a_prompt_and_in_a_form)
{
    Tmux *tmux = start_on_middle_key("");
    tmux_press(tmux, "Enter 7 Tab");
    tmux_expect(tmux, "rotation y: ");
    tmux_expect(tmux, SET_MIDDLE "7, 4, 0");
    tmux_press(tmux, "C-c I +");
    tmux_expect(tmux, "Set the clip's animation_length to 2");
}

TEST(a_text_editor_and_a_merge_are_reported)
{
    Tmux *tmux = start_on_middle_key("VISUAL='sh edit.sh'");
    tmux_write_file(tmux, "edit.sh", "sed -i s/10.25/12/ \"$2\"\n");
    tmux_press(tmux, "C-e");
    tmux_expect(tmux, SET_MIDDLE "12, 4, 0");
    tmux_press(tmux, "C-e");
    tmux_expect(tmux, "Nothing changed");
    tmux_press(tmux, "D b Enter C-g");
    tmux_type(tmux, "wave_left\r");
    tmux_expect(tmux, "Changed 2 keys of left_arm rotation in 0.5..1 s");
}

TEST(a_count_that_runs_out_says_how_far_it_got)
{
    Tmux *tmux = start_on_middle_key("");
    tmux_press(tmux, "i");
    tmux_expect(tmux, "Nothing changed");
    tmux_press(tmux, "+ + 5 u");
    tmux_expect(tmux, "Undid 2 steps, the last: set left_arm rotation at 0.5 s to 11.25, 4, 0");
    tmux_expect(tmux, "stopped after 2 of 5: there is nothing to undo");
    tmux_press(tmux, "9 C-r");
    tmux_expect(tmux, "stopped after 2 of 9: there is nothing to redo");
    tmux_press(tmux, "9 ]");
    tmux_expect(tmux, "stopped after 1 of 9: no later key");
}

TEST(a_refusal_is_no_question_unless_the_command_can_be_forced)
{
    Tmux *tmux = start_on_middle_key("");
    tmux_press(tmux, "M +");
    tmux_expect(tmux, SET_MIDDLE "11.25, 4, 0");
    tmux_command(tmux, "\"times\" 1 mirror");
    tmux_expect(tmux, "wave_right");
    tmux_press(tmux, "+");
    tmux_expect(tmux, SET_MIDDLE "12.25, 4, 0");
}

TEST(the_key_that_stops_a_loop_says_so_once)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.json",
                    quoted("{'animations': {'animation.a.swim': {'loop': true, 'bones': "
                           "{'head': {'rotation': ['q.anim_time', 0, 0]}}}}}"));
    tmux_start(tmux, "", "a.json --target cobblemon");
    tmux_command(tmux, "select head position 0.5; insert");
    tmux_expect(tmux, "Cobblemon no longer loops this clip: with keys it needs a :length");
    tmux_press(tmux, "+");
    tmux_expect(tmux, "Set head position");
    expect_lacks(tmux_screen(tmux), "no longer loops");
    tmux_command(tmux, "length 1");
    tmux_expect(tmux, "1s loop");
}
