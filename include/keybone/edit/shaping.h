/* Edits that shape the motion of many keys at once. As those of operations.h, they act on the
 * session's selection and add their changes to the pending undo step. */
#ifndef KEYBONE_EDIT_SHAPING_H
#define KEYBONE_EDIT_SHAPING_H

#include "keybone/edit/session.h"

/* Delays each selected bone by so many seconds more than its nearest selected ancestor. */
bool key_op_stagger(Session *session, double seconds, Error *error);
/* Respells rotation keys as the equal angles that are nearest to the key before. */
bool key_op_unwrap(Session *session, Error *error);

/* Call this after the commit of an edit that may have inserted keys at a time. Those that `before`
 * lacks get the session's default interpolation. One that cannot have it stays, with a note. */
void new_keys_take_default(Session *session, const Clip *before, double time);

#endif
