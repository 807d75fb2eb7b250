/* Turns a session's settings into the arguments of check/, which knows nothing of sessions. */
#ifndef KEYBONE_COMMAND_CHECK_OPTIONS_H
#define KEYBONE_COMMAND_CHECK_OPTIONS_H

#include "keybone/check/fix.h"
#include "keybone/edit/session.h"

/* Both results point into the session. The fixer is for its current document. */
CheckOptions session_check_options(const Session *session);
Fixer session_fixer(Session *session);

#endif
