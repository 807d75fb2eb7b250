/* The help and the palette. */
#include "keybone/command/command.h"
#include "keybone/tui/tui.h"

#include "keybone/base/text.h"
#include "support/test.h"
#include "support/tmux.h"

#include <stdlib.h>
#include <string.h>

static Tmux *start_player(void)
{
    Tmux *tmux = tmux_open();
    tmux_copy_example(tmux, "moves/assets/punchy_moves/animations/player.json", "player.json");
    tmux_start(tmux, "", "player.json");
    return tmux;
}

static void expect_in_order(const char *screen, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        expect_contains(screen, texts[i]);
        screen = strstr(screen, texts[i]);
    }
}

TEST(the_first_screen_teaches_an_edit_in_the_order_of_making_it)
{
    static const char *const steps[] = {"c                  Choose a clip",
                                        "j k Down Up        Choose a bone",
                                        "h l Left Right     Move the playhead",
                                        "Tab                Choose the axis",
                                        "+ - =              Nudge",
                                        "Enter              Or type",
                                        "Alt+p F12          Or pose by hand",
                                        "Space              Play",
                                        "u                  Undo",
                                        "Ctrl+S             Save",
                                        "q Ctrl+C           Quit",
                                        "/                  Search by key",
                                        "and more"};
    Tmux *tmux = start_player();
    tmux_press(tmux, "?");
    tmux_expect(tmux, "/ searches");
    expect_in_order(tmux_screen(tmux), steps, COUNT_OF(steps));
}

TEST(the_lesson_follows_the_users_bindings)
{
    Tmux *tmux = start_player();
    tmux_command(tmux, "unbind u; bind F12 undo; unbind Ctrl+S");
    tmux_press(tmux, "?");
    tmux_expect(tmux, "F12                Undo");
    tmux_expect(tmux, ":write             Save");
}

TEST(help_with_a_word_searches_for_it)
{
    Tmux *tmux = start_player();
    tmux_command(tmux, "help unwrap");
    tmux_expect(tmux, "Help on 'unwrap'");
    tmux_expect(tmux, "Mend a flip");
}

TEST(tab_goes_from_topic_to_topic)
{
    Tmux *tmux = start_player();
    tmux_press(tmux, "? Tab Tab Tab");
    tmux_expect(tmux, "\nKeyframes\n");
    tmux_expect(tmux, "Nudge the value ten times as far  :nudge STEPS");
    expect_lacks(tmux_screen(tmux), "Moving around");
    tmux_press(tmux, "BTab");
    tmux_expect(tmux, "\nMoving around\n");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "player.json  wave");
}

TEST(the_help_is_searched_by_key_by_command_and_by_words)
{
    Tmux *tmux = start_player();
    tmux_type(tmux, "?/x");
    tmux_expect(tmux, "Delete the keys");
    expect_lacks(tmux_screen(tmux), "Delete the clip");
    tmux_type(tmux, "\r/X");
    tmux_expect(tmux, "Delete the clip");
    tmux_press(tmux, "Enter / C-r");
    tmux_expect(tmux, "Help on 'Ctrl+R'");
    tmux_expect(tmux, ":redo [COUNT]");
    tmux_type(tmux, ":flip");
    tmux_expect(tmux, "\nMirroring\n  F  ");
    tmux_type(tmux, "\r/SKIN onion");
    tmux_expect(tmux, ":onion");
    tmux_type(tmux, " zebra");
    tmux_expect(tmux, "No key, command or word matches.");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "Your first edit");
}

/* A topic runs from its heading to the next blank line. */
static void expect_under(const Tmux *tmux, const char *heading, const char *text)
{
    const char *start = strstr(tmux_screen(tmux), heading);
    const char *found = strstr(start, text);
    expect_that(found && found < strstr(start, "\n\n"), "%s is not under%s", text, heading);
}

static void expect_commands_of(CommandTable table, Tmux *tmux)
{
    for (size_t i = 0; i < table.count; i++) {
        const CommandGroup *group = table.groups[i];
        Buffer heading = {0};
        buffer_printf(&heading, "\n%s\n", group->title);
        tmux_expect(tmux, heading.data);
        for (size_t row = 0; row < group->count; row++) {
            const Interpreter editor = {.extra = editor_command_table()};
            const Command *command = &group->rows[row];
            if (command_find(&editor, command->name) == command)
                expect_under(tmux, heading.data, arena_printf(test_arena(), ":%s", command->name));
        }
        buffer_free(&heading);
    }
}

TEST(every_command_is_listed_under_the_title_of_its_table)
{
    Tmux *tmux = start_player();
    tmux_resize(tmux, 160, 500);
    tmux_press(tmux, "?");
    tmux_expect(tmux, "A bone that the rig lacks");
    expect_commands_of(command_table(), tmux);
    expect_commands_of(editor_command_table(), tmux);
}

TEST(help_in_the_clip_list_starts_with_its_keys_and_returns_to_it)
{
    static const char *const topics[] = {"In this list of clips", "Open the chosen clip",
                                         "Your first edit"};
    Tmux *tmux = start_player();
    tmux_type(tmux, "cpun?");
    tmux_expect(tmux, "/ searches");
    expect_in_order(tmux_screen(tmux), topics, COUNT_OF(topics));
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "find clip: pun");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "player.json  punch_right");
}

/* Checks that the row shows a start of the sentence that ends with a whole word, if anything. */
static void expect_whole_words(const char *screen, const char *sentence)
{
    const char *row = strstr(screen, "> symmetrize");
    char *line = mem_strndup(row, strcspn(row, "\n"));
    char *ellipsis = strstr(line, "...");
    require(ellipsis, "no ellipsis in: %s", line);
    *ellipsis = '\0';
    const char *shown = strstr(line, "Copy");
    require(shown, "no help in: %s", line);
    expect(text_starts_with(sentence, shown));
    expect(sentence[strlen(shown)] == ' ');
    free(line);
}

/* Joins the screen's lines, so that a wrapped sentence can be found. The caller frees it. */
static char *joined_lines(const char *screen)
{
    char *text = mem_strdup(screen);
    for (char *end = strchr(text, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    return text;
}

TEST(the_palette_cuts_between_words_and_shows_the_chosen_sentence_whole)
{
    const Interpreter interpreter = {0};
    const char *sentence = command_find(&interpreter, "symmetrize")->help;
    Tmux *tmux = start_player();
    for (int width = 44; width <= 100; width += 7) {
        tmux_resize(tmux, width, 24);
        tmux_press(tmux, "C-p");
        tmux_type(tmux, "symmetrize");
        tmux_expect(tmux, "do: symmetrize");
        expect_whole_words(tmux_screen(tmux), sentence);
        char *text = joined_lines(tmux_screen(tmux));
        expect_contains(text, sentence);
        free(text);
        tmux_press(tmux, "Escape");
        tmux_expect_gone(tmux, "do: ");
    }
}

TEST(the_palette_finds_the_divider_by_other_words_for_it)
{
    Tmux *tmux = start_player();
    tmux_press(tmux, "C-p");
    tmux_type(tmux, "resize split");
    tmux_expect(tmux, "> preview-width");
}
