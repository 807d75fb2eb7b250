/* Shows what a command would do, without doing it. */
#ifndef KEYBONE_COMMAND_TRIAL_H
#define KEYBONE_COMMAND_TRIAL_H

#include "keybone/edit/session.h"

/* Gives the selected clip as an edit to its keys would leave it, or NULL if the edit fails. The
 * caller frees the clip. The text, the history, the journal and the selection stay as they were,
 * but the session's clips are read anew, as after any edit. */
Clip *command_try(Session *session, const char *line);
/* The same, and it says why an edit fails. */
Clip *command_try_explained(Session *session, const char *line, Error *error);

#endif
