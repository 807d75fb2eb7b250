/* The full-screen editor. */
#ifndef KEYBONE_TUI_TUI_H
#define KEYBONE_TUI_TUI_H

#include "keybone/command/command.h"
#include "keybone/scene/scene.h"

/* Runs until the user quits. It takes over the scene, if one is given, and starts on it. Notes that
 * are left in the session are for after the screen is gone. */
bool tui_run(Session *session, Scene *scene, const char *first_commands, Error *error);
/* Adds a line for each of the default keys: their padded names, a tab, and what they do. */
void tui_list_keys(Strings *lines);
CommandTable editor_command_table(void);

#endif
