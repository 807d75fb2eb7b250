/* Taking in what another program has written to an open file. */
#ifndef KEYBONE_STORE_RELOAD_H
#define KEYBONE_STORE_RELOAD_H

#include "keybone/store/reconcile.h"
#include "keybone/store/workspace.h"

/* Merges the file with the document's unsaved edits, as a pending change of the workspace. `notes`
 * hears what was merged, or whose work gave way. On failure the document is as it was. */
bool reload_from_disk(Workspace *workspace, Document *document, Winner winner, Strings *notes,
                      Error *error);

#endif
