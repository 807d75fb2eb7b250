/* The editor's own commands. Each file ends in the rows of its commands. A group's title is its
 * topic in the help, which joins groups that have the same title. */
#ifndef KEYBONE_TUI_GROUPS_H
#define KEYBONE_TUI_GROUPS_H

#include "../editor.h"

extern const CommandGroup MOVE_COMMANDS, MARKING_COMMANDS, EDIT_COMMANDS, EASING_COMMANDS,
    QUIT_COMMANDS, CLIP_VIEW_COMMANDS, PLAY_COMMANDS, HELP_COMMANDS, FINDING_COMMANDS,
    TEXT_COMMANDS, VIEW_COMMANDS, SHEET_COMMANDS, PREVIEW_COMMANDS, STAGE_COMMANDS,
    SETTING_COMMANDS, RECOVERY_COMMANDS, POSE_MODE_COMMANDS, HANDLE_COMMANDS,
    RETARGET_VIEW_COMMANDS;

/* Reads "on" or "off"; with no argument it toggles the value. */
bool call_switch(const Call *call, bool *on);

#endif
