/* Help is made from the live bindings and the command tables, so it cannot go stale. */
#include "keybone/tui/tui.h"

#include "editor.h"
#include "keybone/base/text.h"

#include <string.h>

enum { KEYS_WIDTH = 19, USAGE_WIDTH = 26 };

static const char *const MARKS[] = {
    "  o s e J m          \ta key: plain, smooth, eased, a jump, Molang",
    "  2 to 9, #          \tso many keys in one column; zoom in to part them",
    "  - ~ _ =            \tthe way between: straight, curved, held; one value throughout",
    "  !                  \ta finding of the check",
    "  name?              \ta bone that the rig lacks",
    "  m before a name    \ta bone that is muted in the preview",
    "  # . @ O            \tin the preview: right side, left side, this bone, its pivot",
};

/* The command that a binding is about: for a prompt that starts with one, that one. */
static const Command *command_of(const Editor *editor, const char *line)
{
    Statement statement;
    size_t offset = 0;
    if (!command_read(line, &offset, &statement))
        return NULL;
    const CommandTraits traits = command_first(&editor->interpreter, line).traits;
    const bool prompts = (traits & ASKS_FOR_COMMAND) && statement.words.count > 1;
    const Command *command = (traits & WIDENS) && line[offset] ? command_of(editor, line + offset)
                             : prompts
                                 ? command_of(editor, statement.words.items[1])
                                 : command_find(&editor->interpreter, statement.words.items[0]);
    strings_free(&statement.words);
    return command;
}

/* Keys that stand together in the bindings and run one command share a line. */
static void list_keys(const Editor *editor, Strings *lines)
{
    const Binding *bindings = editor->bindings.items;
    for (size_t i = 0; i < editor->bindings.count;) {
        const Binding *first = &bindings[i];
        const Command *command = command_of(editor, first->command);
        Buffer keys = {0};
        do {
            buffer_add(&keys, keys.length ? " " : "");
            press_add_name(&keys, bindings[i++].press);
        } while (i < editor->bindings.count && !bindings[i].help && !bindings[i].by_user &&
                 command && command_of(editor, bindings[i].command) == command);
        strings_printf(lines, "  %-*s \t%s", KEYS_WIDTH - 1, keys.data,
                       first->help                  ? first->help
                       : command && !first->by_user ? command->help
                                                    : first->command);
        buffer_free(&keys);
    }
}

static void list_commands(CommandTable table, const char *where, Strings *lines)
{
    for (size_t i = 0; i < table.count; i++) {
        const CommandGroup *group = table.groups[i];
        strings_add(lines, "");
        strings_printf(lines, "#Commands %s: %s", where, group->title);
        for (const Command *command = group->rows; command < group->rows + group->count; command++)
            strings_printf(lines, "  %s %-*s \t%s", command->name,
                           max_int(USAGE_WIDTH - (int)strlen(command->name), 0), command->usage,
                           command->help);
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
    Editor editor = {.interpreter.extra = editor_command_table()};
    bindings_set_defaults(&editor);
    list_keys(&editor, lines);
    bindings_free(&editor);
}
