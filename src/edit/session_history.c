/* Joins a session to the workspace's history. Each step remembers where the user was before and
 * after it, so that undo and redo go back to the place of the change. */
#include "keybone/edit/session.h"

#include <stdlib.h>

/* The bookmark that a session leaves in a step. */
typedef struct {
    Selection before, after;
} StepSelections;

static void release_selections(void *data)
{
    StepSelections *selections = data;
    selection_free(&selections->before);
    selection_free(&selections->after);
    free(selections);
}

void session_commit(Session *session, const char *label, const Selection *before)
{
    if (session->workspace.pending.changes.count == 0)
        return;
    StepSelections *selections = mem_alloc(1, sizeof *selections);
    selection_copy(&selections->before, before);
    selection_copy(&selections->after, &session->selection);
    workspace_commit(&session->workspace, label, session->document,
                     (Bookmark){selections, release_selections});
}

static bool is_between_steps(const Session *session, Error *error)
{
    if (session->workspace.pending.changes.count > 0)
        return REFUSE(error, "undo and redo cannot share a step with a change");
    return true;
}

static void warn_of_dropped_changes(Session *session, const Step *undone)
{
    ARRAY_EACH (const Change, change, undone->changes)
        if (change->foreign)
            strings_printf(&session->notes,
                           "this drops another program's change to %s; redo brings it back",
                           path_name(change->document->file.path));
}

bool session_undo(Session *session, Error *error)
{
    if (!is_between_steps(session, error))
        return false;
    const Step *step = workspace_undo(&session->workspace);
    if (!step)
        return REFUSE(error, "there is nothing to undo");
    const StepSelections *selections = step->bookmark.data;
    session->document = step->document;
    selection_copy(&session->selection, &selections->before);
    warn_of_dropped_changes(session, step);
    return true;
}

bool session_redo(Session *session, Error *error)
{
    if (!is_between_steps(session, error))
        return false;
    const Step *step = workspace_redo(&session->workspace);
    if (!step)
        return REFUSE(error, "there is nothing to redo");
    const StepSelections *selections = step->bookmark.data;
    session->document = step->document;
    selection_copy(&session->selection, &selections->after);
    return true;
}

/* A new text for the current document may lack the clip that was selected. */
static void mend_selection(Session *session, const Document *changed, uint64_t old_revision)
{
    if (changed != session->document || changed->file.revision == old_revision)
        return;
    if (document_find_clip(changed, session->selection.clip) == NOT_FOUND)
        session_select_first_clip(session);
}

bool session_replace_text(Session *session, Document *document, const Buffer *text, Error *error)
{
    const uint64_t revision = document->file.revision;
    if (!workspace_replace_text(&session->workspace, document, text, error))
        return false;
    mend_selection(session, document, revision);
    return true;
}

/* A file that the user is not in and has never edited just follows the disk. If its reload were an
 * undo step, an undo that was meant for the user's own edit would revert that file, out of sight.
 */
bool session_reload(Session *session, Document *document, Winner winner, Error *error)
{
    Workspace *workspace = &session->workspace;
    const uint64_t revision = document->file.revision;
    const size_t pending = workspace->pending.changes.count;
    const bool untouched =
        document != session->document && !workspace_has_changed(workspace, document);
    if (!reload_from_disk(workspace, document, winner, &session->notes, error))
        return false;
    if (untouched) {
        workspace_forget_pending(workspace, pending);
        return true;
    }
    mend_selection(session, document, revision);
    session_commit(session, "reload", &session->selection);
    return true;
}
