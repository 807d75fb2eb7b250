/* The user's settings, which are a file of commands. */
#ifndef KEYBONE_TUI_SETTINGS_H
#define KEYBONE_TUI_SETTINGS_H

#include "../editor.h"

void settings_load(Editor *editor);

#endif
