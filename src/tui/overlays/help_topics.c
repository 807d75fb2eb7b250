/* The help's topics are made from the live bindings and the command tables, so they cannot go
 * stale. A command's topic is the title of its table, and a key's topic is that of its command. */
#include "help_topics.h"

#include "../bindings.h"
#include "../posing/posing.h"

#include "keybone/base/text.h"
#include "keybone/tui/tui.h"

#include <string.h>

/* These topics come first, in the order in which an animator comes to need them. Any others follow
 * in the order of their tables. */
static const char *const LEADING_TOPICS[] = {"Moving around",
                                             "Keyframes",
                                             POSING_BY_HAND,
                                             "Interpolation and easing",
                                             "Selecting",
                                             "Copying and pasting",
                                             "Timing",
                                             "Mirroring",
                                             "Undoing and repeating",
                                             "Clips",
                                             "Playing",
                                             "Dopesheet",
                                             "The preview"};

static const HelpEntry GESTURES[] = {
    {"Click", "", "Select the bone under the mouse in the preview"},
    {"Click again", "", "Select what is behind that bone, and then its parents"},
    {"Drag a bone", "",
     "Turn the selected bone with the mouse. In pose mode, turn, move or reach with any bone. Esc "
     "cancels the drag"},
    {"Drag elsewhere", "", "Orbit the preview with the mouse"},
};

static const HelpEntry MARKS[] = {
    {"o s e b J m", "", "A key: plain, smooth, eased, Bezier, a jump, Molang"},
    {"2 to 9, #", "", "That many keys in one column; zoom in to part them"},
    {"- ~ _", "", "The motion between two keys: straight, curved, held"},
    {"=", "", "One value for the whole clip"},
    {"=12.5", "", "What a Molang expression gives at the playhead"},
    {"*", "", "Keys inside a folded bone"},
    {"S P T", "", "An effect: a sound, a particle, a timeline entry"},
    {"!", "", "A finding: something that the game will drop or misplay"},
    {"name?", "", "A bone that the rig lacks"},
    {"+12 after a name", "", "That many bones are folded away under it"},
    {"h after a name", "", "A bone that is hidden in the preview"},
    {"m after a name", "", "A bone that is muted in the preview"},
    {"# . @ O", "", "In the preview: right side, left side, this bone, its pivot"},
    {"X Y Z", "", "In the preview: the selected bone's axes"},
    {":", "", "In the preview: the selected bone's outline, behind other bones"},
    {", `", "", "In the preview: the onion skin of the key before, and of the key after"},
    {". beside the rig", "", "In the preview: the bone's motion trail"},
    {"v ^", "", "In the preview: the ground is below the pane, or above it"},
};

/* Neighbouring keys for one command, such as those for `frame -1` and `frame 1`, share a line. */
typedef struct {
    const char *keys, *sentence;
    const Command *command; /* NULL if the binding names none */
    bool by_user;
} KeyLine;

typedef ARRAY(KeyLine) KeyLines;

/* The command that a binding is about, or NULL. That is `snap` in each of `snap 20`,
 * `prompt "snap "` and `widen; prompt "snap "`. */
static const Command *command_of(const Editor *editor, const char *line)
{
    Statement statement;
    size_t offset = 0;
    if (!command_read(line, &offset, &statement))
        return NULL;
    const CommandTraits traits = command_first(&editor->interpreter, line).traits;
    const char *name = statement.words.items[0];
    const char *rest = line + offset;
    const Command *command = NULL;
    if ((traits & WIDENS) && *rest)
        command = command_of(editor, rest);
    else if ((traits & ASKS_FOR_COMMAND) && statement.words.count > 1)
        command = command_of(editor, statement.words.items[1]);
    else
        command = command_find(&editor->interpreter, name);
    strings_free(&statement.words);
    return command;
}

/* Whether a binding goes on the line of the one before it, which is about `command`. */
static bool shares_line(const Editor *editor, const Binding *binding, const Command *command)
{
    if (!command || binding->help || binding->by_user)
        return false;
    return command_of(editor, binding->command) == command;
}

/* The user's own bindings are shown as they were written. */
static const char *describe(const Binding *binding, const Command *command)
{
    if (binding->help)
        return binding->help;
    if (command && !binding->by_user)
        return command->help;
    return binding->command;
}

/* The caller frees the array. */
static KeyLines list_keys(const Editor *editor, Arena *arena)
{
    const Binding *bindings = editor->bindings->list.items;
    const size_t count = editor->bindings->list.count;
    KeyLines lines = {0};
    size_t next = 0;
    while (next < count) {
        const Binding *first = &bindings[next];
        const Command *command = command_of(editor, first->command);
        Buffer keys = {0};
        press_add_name(&keys, first->press);
        next++;
        while (next < count && shares_line(editor, &bindings[next], command)) {
            buffer_add(&keys, " ");
            press_add_name(&keys, bindings[next].press);
            next++;
        }
        ARRAY_PUSH(lines, (KeyLine){arena_strdup(arena, keys.data),
                                    arena_strdup(arena, describe(first, command)), command,
                                    first->by_user});
        buffer_free(&keys);
    }
    return lines;
}

void help_book_add(HelpBook *book, const char *title, HelpEntry entry)
{
    size_t index = 0;
    while (index < book->topics.count && !text_equal(book->topics.items[index].title, title))
        index++;
    if (index == book->topics.count)
        ARRAY_PUSH(book->topics, (HelpTopic){.title = title});
    ARRAY_PUSH(book->topics.items[index].entries, entry);
}

typedef ARRAY(const Command *) CommandList;

/* Lists the commands whose table has this title, except those that the editor hides with commands
 * of its own. The caller frees the array. */
static CommandList list_commands(const Editor *editor, const char *title)
{
    const CommandTable tables[] = {editor->interpreter.extra, command_table()};
    CommandList commands = {0};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (size_t i = 0; i < tables[table].count; i++) {
            const CommandGroup *group = tables[table].groups[i];
            if (!text_equal(group->title, title))
                continue;
            for (const Command *row = group->rows; row < group->rows + group->count; row++)
                if (command_find(&editor->interpreter, row->name) == row)
                    ARRAY_PUSH(commands, row);
        }
    }
    return commands;
}

static const char *usage_of(HelpBook *book, const Command *command)
{
    return arena_printf(&book->arena, ":%s%s%s", command->name, *command->usage ? " " : "",
                        command->usage);
}

static bool is_explained_by_a_key(const Command *command, const KeyLines *lines)
{
    ARRAY_EACH (const KeyLine, line, *lines)
        if (line->command == command && text_equal(line->sentence, command->help))
            return true;
    return false;
}

/* A topic lists its keys, and then the commands whose sentence no key has already shown. */
static void add_topic(HelpBook *book, const Editor *editor, const char *title,
                      const KeyLines *lines)
{
    ARRAY_EACH (const HelpTopic, topic, book->topics)
        if (text_equal(topic->title, title))
            return;
    if (text_equal(title, POSING_BY_HAND))
        for (size_t i = 0; i < COUNT_OF(GESTURES); i++)
            help_book_add(book, title, GESTURES[i]);
    CommandList commands = list_commands(editor, title);
    for (size_t i = 0; i < commands.count; i++)
        ARRAY_EACH (const KeyLine, line, *lines)
            if (line->command == commands.items[i] && !line->by_user)
                help_book_add(
                    book, title,
                    (HelpEntry){line->keys, usage_of(book, line->command), line->sentence});
    for (size_t i = 0; i < commands.count; i++) {
        const Command *command = commands.items[i];
        if (!is_explained_by_a_key(command, lines))
            help_book_add(book, title, (HelpEntry){"", usage_of(book, command), command->help});
    }
    ARRAY_FREE(commands);
}

static void add_topics_of(HelpBook *book, const Editor *editor, CommandTable table,
                          const KeyLines *lines)
{
    for (size_t i = 0; i < table.count; i++)
        add_topic(book, editor, table.groups[i]->title, lines);
}

void help_book_add_reference(HelpBook *book, const Editor *editor)
{
    KeyLines lines = list_keys(editor, &book->arena);
    ARRAY_EACH (const KeyLine, line, lines)
        if (line->by_user)
            help_book_add(book, "Your own keys", (HelpEntry){line->keys, "", line->sentence});
    for (size_t i = 0; i < COUNT_OF(LEADING_TOPICS); i++)
        add_topic(book, editor, LEADING_TOPICS[i], &lines);
    add_topics_of(book, editor, command_table(), &lines);
    add_topics_of(book, editor, editor->interpreter.extra, &lines);
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        help_book_add(book, "Marks on the screen", MARKS[i]);
    ARRAY_FREE(lines);
}

void help_book_free(HelpBook *book)
{
    ARRAY_EACH (HelpTopic, topic, book->topics)
        ARRAY_FREE(topic->entries);
    ARRAY_FREE(book->topics);
    arena_free(&book->arena);
}

void tui_list_keys(Strings *lines)
{
    enum { KEYS_WIDTH = 18 };
    Editor editor = {.interpreter.extra = editor_command_table(), .bindings = bindings_create()};
    Arena arena = {0};
    KeyLines keys = list_keys(&editor, &arena);
    ARRAY_EACH (const KeyLine, line, keys)
        strings_printf(lines, "  %-*s \t%s", KEYS_WIDTH, line->keys, line->sentence);
    ARRAY_FREE(keys);
    arena_free(&arena);
    bindings_free(editor.bindings);
}
