/* Notices when another program changes, adds or removes a file. */
#ifndef KEYBONE_TUI_WATCH_H
#define KEYBONE_TUI_WATCH_H

#include "editor.h"

Watch *watch_create(void);
/* Reloads what has changed. It may open a question, unless an overlay is open. */
void watch_settle(Editor *editor);
/* It can be read when a folder has changed. -1 if nothing is watched. */
int watch_descriptor(const Watch *watch);
void watch_free(Watch *watch);

#endif
