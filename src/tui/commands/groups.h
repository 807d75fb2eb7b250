/* The editor's own commands. Each group is one file, which ends in the rows of its commands. */
#ifndef KEYBONE_TUI_GROUPS_H
#define KEYBONE_TUI_GROUPS_H

#include "../editor.h"

extern const CommandGroup MOVE_COMMANDS, EDIT_COMMANDS, FINDING_COMMANDS, TEXT_COMMANDS,
    VIEW_COMMANDS, SHEET_COMMANDS, PREVIEW_COMMANDS, STAGE_COMMANDS, SETTING_COMMANDS,
    RECOVERY_COMMANDS;

/* Reads "on" or "off"; with no argument it toggles the value. */
bool call_switch(const Call *call, bool *on);

#endif
