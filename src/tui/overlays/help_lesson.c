/* The help's first screen. A step names commands and not keys: the keys are looked up in the
 * bindings, so that the lesson follows the user's own. */
#include "help_topics.h"

#include "../bindings.h"

#include "keybone/base/text.h"

enum { MOST_COMMANDS = 3 };

/* This many of the topics' titles still fit the first screen at 80x24. */
enum { TITLES_NAMED = 8 };

typedef struct {
    const char *commands[MOST_COMMANDS + 1]; /* ends in NULL */
    const char *sentence;
} LessonStep;

static const LessonStep FIRST_EDIT[] = {
    {{"clips"}, "Choose a clip"},
    {{"row 1", "row -1"}, "Choose a bone"},
    {{"channel rotation", "channel position", "channel scale"},
     "Choose its rotation, position or scale"},
    {{"frame -1", "frame 1"}, "Move the playhead to the moment that you want to pose"},
    {{"field 1"}, "Choose the axis: x, y or z"},
    {{"nudge 1", "nudge -1"}, "Nudge the value, which sets a key at the playhead"},
    {{"edit"}, "Or type the value, as a number or Molang"},
    {{"pose"}, "Or pose by hand, with the arrows or by dragging a bone"},
    {{"easings"}, "Ease the motion that arrives at the key"},
    {{"play"}, "Play the clip, and stop it"},
    {{"undo"}, "Undo"},
    {{"write"}, "Save"},
    {{"quit"}, "Quit"},
};

static const LessonStep PALETTE = {{"palette"}, "In the editor, find a command by name and run it"};

/* A step that no key runs is shown as the command to type. */
static HelpEntry entry_for(HelpBook *book, const Editor *editor, const LessonStep *step)
{
    Buffer keys = {0};
    ARRAY_EACH (const Binding, binding, editor->bindings->list) {
        if (!text_is_one_of(binding->command, step->commands))
            continue;
        if (keys.length > 0)
            buffer_add(&keys, " ");
        press_add_name(&keys, binding->press);
    }
    HelpEntry entry = {arena_strdup(&book->arena, buffer_text(&keys)), "", step->sentence};
    if (keys.length == 0)
        entry.command = arena_printf(&book->arena, ":%s", step->commands[0]);
    buffer_free(&keys);
    return entry;
}

static const char *list_titles(HelpBook *book, const HelpBook *reference)
{
    Buffer titles = {0};
    for (size_t i = 0; i < reference->topics.count && i < TITLES_NAMED; i++)
        buffer_add_listed(&titles, ", ", reference->topics.items[i].title);
    const char *sentence =
        arena_printf(&book->arena, "Go to the next topic: %s, and more", titles.data);
    buffer_free(&titles);
    return sentence;
}

void help_book_add_lesson(HelpBook *book, const Editor *editor, const HelpBook *reference)
{
    for (size_t i = 0; i < COUNT_OF(FIRST_EDIT); i++)
        help_book_add(book, "Your first edit, step by step",
                      entry_for(book, editor, &FIRST_EDIT[i]));
    const HelpEntry ways[] = {
        {"/", "", "Search by key, command or word: try x, Ctrl+K or mirror"},
        entry_for(book, editor, &PALETTE),
        {"Tab", "", list_titles(book, reference)},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        help_book_add(book, "Finding the rest", ways[i]);
}
