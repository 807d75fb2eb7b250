/* The full-screen editor. */
#ifndef KEYBONE_TUI_H
#define KEYBONE_TUI_H

#include "keybone/scene.h"

/* Runs until the user quits. It takes over the scene, if one is given, and starts on it. Notes that
 * are left in the session are for after the screen is gone. */
bool tui_run(Session *session, Scene *scene, const char *first_commands, Error *error);
/* Adds the keys and the editor's own commands, for --help. */
void tui_describe_keys(Buffer *out);

#endif
