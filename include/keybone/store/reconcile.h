/* Two texts that both came from one base are merged, as keybone/merge/merge.h does it. */
#ifndef KEYBONE_STORE_RECONCILE_H
#define KEYBONE_STORE_RECONCILE_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"
#include "keybone/target/target.h"

/* Whose version is taken of a key, or of anything else, that both have changed. */
typedef enum { WINNER_NONE, WINNER_MINE, WINNER_THEIRS } Winner;
#define WINNER_CHOICES "ask|mine|theirs"

typedef struct {
    const Buffer *base, *mine, *theirs;
    const Target *target; /* NULL to guess it */
} Versions;

/* Adds the merged text. With WINNER_NONE a conflict fails it, as an error that names the clips. */
bool reconcile(const Versions *versions, Winner winner, Buffer *merged, Error *error);

/* Adds the clips that were changed, added or removed. */
void reconcile_list_changes(const Buffer *before, const Buffer *after, Strings *clips);

#endif
