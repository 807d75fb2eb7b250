/* Random clips that use all that a target can play. */
#ifndef KEYBONE_TESTS_CHECK_RANDOM_CLIP_H
#define KEYBONE_TESTS_CHECK_RANDOM_CLIP_H

#include "support/script.h"

#define RANDOM_CLIP "animation.x.a"
/* How much to bake of a clip that has no length. */
#define RANDOM_CLIP_BAKE_LENGTH 0.5

/* A file with the one clip, which keys `head`. Its Molang reads only the time. */
const char *random_file(TargetId target);
/* A file whose channels are runs of nearly needless keys. */
const char *random_dense_file(TargetId target);
/* The largest difference in any channel of `head` while `source` plays, in degrees or what counts
 * as degrees. */
double gap_in_degrees(const Clip *source, const Clip *other);
/* How many clips to try: the usual number, or KEYBONE_ROUNDS for a longer search. */
size_t random_rounds(size_t usual);

#endif
