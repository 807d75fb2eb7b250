#include "handlers.h"

CommandTable editor_command_table(void)
{
    static const CommandGroup *const groups[] = {
        &MOVE_COMMANDS,    &EDIT_COMMANDS,  &FINDING_COMMANDS, &TEXT_COMMANDS,    &VIEW_COMMANDS,
        &PREVIEW_COMMANDS, &STAGE_COMMANDS, &SETTING_COMMANDS, &RECOVERY_COMMANDS};
    return (CommandTable){groups, COUNT_OF(groups)};
}
