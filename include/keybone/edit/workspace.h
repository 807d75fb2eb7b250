/* The open documents and their shared history. Changes gather into a step, which may span files,
 * until it is committed or rolled back. */
#ifndef KEYBONE_EDIT_WORKSPACE_H
#define KEYBONE_EDIT_WORKSPACE_H

#include "keybone/edit/selection.h"
#include "keybone/store/document.h"

typedef struct {
    Document *document;
    Splices splices;   /* what leads to the other state */
    uint64_t revision; /* of that state */
    bool foreign;      /* it took in what another program wrote */
} Change;

typedef struct {
    ARRAY(Change) changes;
    char *label;
    Document *document; /* where the selections are */
    Selection before, after;
} Step;

typedef struct {
    Documents documents;
    ARRAY(Step) steps;
    size_t steps_done; /* the rest can be redone */
    Step pending;
} Workspace;

/* The workspace owns the document from then on. */
void workspace_add(Workspace *workspace, Document *document);
void workspace_free(Workspace *workspace);

bool workspace_apply(Workspace *workspace, Document *document, Splices *splices, Error *error);
/* Makes the pending changes, if there are any, one step of the history. */
void workspace_commit(Workspace *workspace, const char *label, Document *document,
                      const Selection *before, const Selection *after);
/* Frees the clips that changes have outdated. No command may still be running. */
void workspace_release_retired(Workspace *workspace);
/* Takes back the pending changes after the first `kept`. */
void workspace_roll_back(Workspace *workspace, size_t kept);
/* Each gives the step that it took, or NULL if there is none. */
const Step *workspace_undo(Workspace *workspace);
const Step *workspace_redo(Workspace *workspace);

#endif
