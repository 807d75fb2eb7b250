/* Pairs the animation files of two folders by their paths below them. */
#ifndef KEYBONE_CLI_FOLDER_PAIRS_H
#define KEYBONE_CLI_FOLDER_PAIRS_H

#include "keybone/store/document.h"

typedef struct {
    const char *below;        /* the file's path below either folder */
    Document *before, *after; /* one that is missing has no clips */
    bool is_added, is_removed;
} FilePair;

typedef void PairVisitor(void *context, const FilePair *pair);

/* Visits the pairs in order of their paths. A pair with a file that cannot be read is reported and
 * left out, and makes this fail at the end. `target` may be NULL. */
bool folder_pairs_visit(const char *before, const char *after, const Target *target,
                        PairVisitor *visit, void *context, Error *error);

#endif
