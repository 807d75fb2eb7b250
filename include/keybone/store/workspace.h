/* The open documents and their shared history. Changes gather into a step, which may span files,
 * until it is committed or rolled back. */
#ifndef KEYBONE_STORE_WORKSPACE_H
#define KEYBONE_STORE_WORKSPACE_H

#include "keybone/store/document.h"

typedef struct {
    Document *document;
    Splices splices;   /* they undo the change while it is done, and redo it while it is undone */
    uint64_t revision; /* of the text that the splices lead to */
    bool foreign;      /* it took in what another program wrote */
} Change;

/* Where the user was when a step was made. The workspace only keeps it, and releases it. */
typedef struct {
    void *data;
    void (*release)(void *data);
} Bookmark;

typedef struct {
    ARRAY(Change) changes;
    char *label;
    Document *document; /* the one that the user was in */
    Bookmark bookmark;
} Step;

typedef struct {
    Documents documents;
    Documents rigs; /* those of the documents that are rigs */
    ARRAY(Step) steps;
    size_t steps_done; /* the rest can be redone */
    Step pending;
} Workspace;

bool documents_contain(const Documents *documents, const Document *document);

/* The workspace owns the document from then on. All its documents share the first one's index. */
void workspace_add(Workspace *workspace, Document *document);
/* For pack_index_read_through, with the workspace as the context. */
OpenText workspace_read_open_rig(const void *workspace, const char *path);
/* Lets the next search for a rig, a texture or an entity see what has changed on disk. */
void workspace_refresh_index(Workspace *workspace);
void workspace_free(Workspace *workspace);

/* Changes a document, and adds that to the pending step. */
bool workspace_apply(Workspace *workspace, Document *document, Splices *splices, Error *error);
/* The same for an edit to a clip's own copy of its text, or to the file's if `clip` is NULL. It
 * frees the edit. */
bool workspace_apply_edit(Workspace *workspace, Document *document, const Clip *clip,
                          JsonEdit *edit, Error *error);
/* The same for a whole new text. Only the stretch that differs is recorded. */
bool workspace_replace_text(Workspace *workspace, Document *document, const Buffer *text,
                            Error *error);
/* Makes the pending changes one step of the history, which takes the bookmark over. There must be
 * at least one. */
void workspace_commit(Workspace *workspace, const char *label, Document *document,
                      Bookmark bookmark);
/* Frees the clips that changes have outdated. No command may still be running. */
void workspace_release_retired(Workspace *workspace);
/* Takes back the pending changes after the first `kept`. */
void workspace_roll_back(Workspace *workspace, size_t kept);
/* Keeps the effect of the pending changes after the first `kept`, but leaves them out of the
 * history. No step may have a change to their documents, since its splices would no longer fit. */
void workspace_forget_pending(Workspace *workspace, size_t kept);
/* Keeps the effect of the steps that are done, and forgets how to undo or redo any. */
void workspace_forget_history(Workspace *workspace);
/* Whether any step, even a pending or an undone one, changes the document. */
bool workspace_has_changed(const Workspace *workspace, const Document *document);
/* Each gives the step that it took, or NULL if there is none. */
const Step *workspace_undo(Workspace *workspace);
const Step *workspace_redo(Workspace *workspace);

#endif
