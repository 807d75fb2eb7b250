/* Which bones are each other's twins in a session. */
#ifndef KEYBONE_EDIT_PAIRING_H
#define KEYBONE_EDIT_PAIRING_H

#include "keybone/edit/session.h"

/* The pairs of the session's rig and options, for this clip. The caller frees it. */
Pairing *mirror_pairing(Session *session, const Clip *clip);

#endif
