/* The editor's own commands, in the order in which the palette and the reference list them. */
#include "groups.h"

#include "keybone/tui/tui.h"

CommandTable editor_command_table(void)
{
    static const CommandGroup *const groups[] = {
        &MOVE_COMMANDS,    &MARKING_COMMANDS,  &EDIT_COMMANDS,          &POSE_MODE_COMMANDS,
        &EASING_COMMANDS,  &HANDLE_COMMANDS,   &RETARGET_VIEW_COMMANDS, &CLIP_VIEW_COMMANDS,
        &QUIT_COMMANDS,    &PLAY_COMMANDS,     &FINDING_COMMANDS,       &TEXT_COMMANDS,
        &VIEW_COMMANDS,    &SHEET_COMMANDS,    &PREVIEW_COMMANDS,       &STAGE_COMMANDS,
        &SETTING_COMMANDS, &RECOVERY_COMMANDS, &HELP_COMMANDS};
    return (CommandTable){groups, COUNT_OF(groups)};
}

bool call_switch(const Call *call, bool *on)
{
    if (call->count == 0) {
        *on = !*on;
        return true;
    }
    const size_t choice = call_choice(call, 0, "on|off");
    if (choice == NOT_FOUND)
        return false;
    *on = choice == 0;
    return true;
}
