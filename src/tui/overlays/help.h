/* The keys and the commands, shown in the pager. */
#ifndef KEYBONE_TUI_HELP_H
#define KEYBONE_TUI_HELP_H

#include "../editor.h"

void help_open(Editor *editor);

#endif
