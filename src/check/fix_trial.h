/* Tries a fix on a copy of a clip, and plays the clip with and without it. */
#ifndef KEYBONE_CHECK_FIX_TRIAL_H
#define KEYBONE_CHECK_FIX_TRIAL_H

#include "keybone/check/check.h"

/* Neither of these applies the edit, which is to the clip's own copy of its text. */

/* Says how the edit changes the motion in the clip's own target, in a clause such as "head rotation
 * changes by up to 20 degrees, at 0.5 s". Returns NULL if the clip plays as before. */
const char *trial_motion(Arena *arena, const Document *document, const Clip *clip, JsonEdit *edit);
/* Returns another target that plays the clip now and would play it differently after the edit, or
 * NULL. Only a file whose target is guessed may belong to another runtime, so for any other file it
 * returns NULL. It does so for a fix that is a guess too, as whoever asks for that wants a change.
 */
const Target *fix_objector(const Document *document, const Clip *clip, const Rule *rule,
                           JsonEdit *edit);

#endif
