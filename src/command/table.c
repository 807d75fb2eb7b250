#include "handlers.h"

CommandTable command_table(void)
{
    static const CommandGroup *const groups[] = {
        &CLIP_COMMANDS,  &SELECT_COMMANDS,  &KEY_COMMANDS, &TIME_COMMANDS,
        &CHECK_COMMANDS, &HISTORY_COMMANDS, &FILE_COMMANDS};
    return (CommandTable){groups, COUNT_OF(groups)};
}

const Command *command_at(CommandTable table, size_t index)
{
    for (size_t i = 0; i < table.count; index -= table.groups[i++]->count)
        if (index < table.groups[i]->count)
            return &table.groups[i]->rows[index];
    return NULL;
}
