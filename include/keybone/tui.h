/* The full-screen editor. */
#ifndef KEYBONE_TUI_H
#define KEYBONE_TUI_H

#include "keybone/session.h"

/* Runs until the user quits. Notes that are left in the session are for after the screen is gone.
 */
bool tui_run(Session *session, const char *first_commands, Error *error);
/* Adds the keys and the editor's own commands, for --help. */
void tui_describe_keys(Buffer *out);

#endif
