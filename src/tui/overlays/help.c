/* Help is made from the live bindings and the command tables, so it cannot go stale. */
#include "help.h"

#include "../bindings.h"
#include "pager.h"

#include "keybone/tui/tui.h"

#include <string.h>

enum { KEYS_WIDTH = 19, USAGE_WIDTH = 26 };

/* The tabs here, and the '#' before each heading below, are for the pager; see pager.h. */
static const char *const MARKS[] = {
    "  o s e b J m        \ta key: plain, smooth, eased, Bezier, a jump, Molang",
    "  2 to 9, #          \tso many keys in one column; zoom in to part them",
    "  - ~ _ =            \tthe way between: straight, curved, held; one value throughout",
    "  !                  \ta finding of the check",
    "  name?              \ta bone that the rig lacks",
    "  m before a name    \ta bone that is muted in the preview",
    "  # . @ O            \tin the preview: right side, left side, this bone, its pivot",
};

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

/* Neighbouring keys for one command, such as those for `frame -1` and `frame 1`, share a line. */
static void list_keys(const Editor *editor, Strings *lines)
{
    const Binding *bindings = editor->bindings->list.items;
    const size_t count = editor->bindings->list.count;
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
        strings_printf(lines, "  %-*s \t%s", KEYS_WIDTH - 1, keys.data, describe(first, command));
        buffer_free(&keys);
    }
}

/* The usage is padded so that the help sentences line up. */
static void add_command_line(const Command *command, Strings *lines)
{
    const int usage_width = max_int(USAGE_WIDTH - (int)strlen(command->name), 0);
    strings_printf(lines, "  %s %-*s \t%s", command->name, usage_width, command->usage,
                   command->help);
}

static void list_commands(CommandTable table, const char *where, Strings *lines)
{
    for (size_t i = 0; i < table.count; i++) {
        const CommandGroup *group = table.groups[i];
        strings_add(lines, "");
        strings_printf(lines, "#Commands %s: %s", where, group->title);
        for (size_t row = 0; row < group->count; row++)
            add_command_line(&group->rows[row], lines);
    }
}

void help_open(Editor *editor)
{
    Strings lines = {0};
    strings_add(&lines, "#Keys");
    list_keys(editor, &lines);
    strings_add(&lines, "");
    strings_add(&lines, "#Marks");
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        strings_add(&lines, MARKS[i]);
    list_commands(command_table(), "at the : prompt and in scripts", &lines);
    list_commands(editor->interpreter.extra, "of the editor", &lines);
    pager_open(editor, "Help", &lines);
    strings_free(&lines);
}

void tui_list_keys(Strings *lines)
{
    Editor editor = {.interpreter.extra = editor_command_table(), .bindings = bindings_create()};
    list_keys(&editor, lines);
    bindings_free(editor.bindings);
}
