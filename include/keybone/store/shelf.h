/* Keeps the files that a batch has changed until all of it has run. A batch has a session for each
 * file, and a later session that opens one of these must see the changes of the earlier ones. */
#ifndef KEYBONE_STORE_SHELF_H
#define KEYBONE_STORE_SHELF_H

#include "keybone/store/workspace.h"

/* Zeroed, it is empty. */
typedef struct {
    Documents documents; /* in the order in which they came */
    NameIndex places;    /* among those, by shelf_key */
    Documents lent;      /* those that the current session has in its workspace */
    Arena arena;
} Shelf;

/* A text that is the same for all paths to one file, which need not exist. */
const char *shelf_key(Arena *arena, const char *path);
/* The document at that path, for the current session's workspace; or NULL. */
Document *shelf_lend(Shelf *shelf, const char *path);
/* Takes over a document of the current session, unless it has it already. */
void shelf_keep(Shelf *shelf, Document *document);
/* Takes its documents out of the workspace, which may then only be freed. */
void shelf_take_back(Shelf *shelf, Workspace *workspace);
void shelf_free(Shelf *shelf);

#endif
