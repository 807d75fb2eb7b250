/* A list of the rigs that the file can be shown on. */
#ifndef KEYBONE_TUI_RIG_PICKER_H
#define KEYBONE_TUI_RIG_PICKER_H

#include "../editor.h"

void rig_picker_open(Editor *editor);

#endif
