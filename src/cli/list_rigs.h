/* The part of `keybone list --rigs` that says which rig and texture show a file, and why. */
#ifndef KEYBONE_CLI_LIST_RIGS_H
#define KEYBONE_CLI_LIST_RIGS_H

#include "keybone/store/document.h"

/* Adds the file's rig and texture as lines of text, and then those of clips that have others. */
void list_rigs_as_text(Document *document, Buffer *out);
/* Adds "rig", "geometry" and "texture" to a file's report, and to each item of its `clips`. */
void list_rigs_as_json(Document *document, cJSON *file, cJSON *clips);

#endif
