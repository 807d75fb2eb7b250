/* The common commands, in the order in which help and the reference list them, and how a row is
 * found by its name. */
#include "handlers.h"

#include "keybone/base/text.h"

CommandTable command_table(void)
{
    static const CommandGroup *const groups[] = {
        &CLIP_COMMANDS,  &SELECT_COMMANDS,  &KEY_COMMANDS,  &CURVE_COMMANDS,  &COPY_COMMANDS,
        &TIME_COMMANDS,  &SHAPE_COMMANDS,   &POSE_COMMANDS, &MIRROR_COMMANDS, &RETARGET_COMMANDS,
        &CHECK_COMMANDS, &HISTORY_COMMANDS, &FILE_COMMANDS, &COMPAT_COMMANDS, &PROJECT_COMMANDS};
    return (CommandTable){groups, COUNT_OF(groups)};
}

const Command *command_at(CommandTable table, size_t index)
{
    for (size_t i = 0; i < table.count; i++) {
        const CommandGroup *group = table.groups[i];
        if (index < group->count)
            return &group->rows[index];
        index -= group->count;
    }
    return NULL;
}

static bool is_called(const Command *command, const char *name)
{
    if (text_equal(name, command->name))
        return true;
    return command->short_name && text_equal(name, command->short_name);
}

static const Command *find_in_table(CommandTable table, const char *name)
{
    for (size_t i = 0; i < table.count; i++) {
        const CommandGroup *group = table.groups[i];
        for (size_t row = 0; row < group->count; row++)
            if (is_called(&group->rows[row], name))
                return &group->rows[row];
    }
    return NULL;
}

const Command *command_find(const Interpreter *interpreter, const char *name)
{
    const Command *own = find_in_table(interpreter->extra, name);
    return own ? own : find_in_table(command_table(), name);
}
