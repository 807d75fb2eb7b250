/* The undo history. A change holds the splices that lead to its other state, so undoing and redoing
 * it are the same operation. */
#include "keybone/store/workspace.h"

#include <assert.h>
#include <stdlib.h>

bool documents_contain(const Documents *documents, const Document *document)
{
    for (size_t i = 0; i < documents->count; i++)
        if (documents->items[i] == document)
            return true;
    return false;
}

void workspace_add(Workspace *workspace, Document *document)
{
    ARRAY_PUSH(workspace->documents, document);
    if (document->is_rig)
        ARRAY_PUSH(workspace->rigs, document);
    document->companions = &workspace->documents;
    resolver_share_index(document->resolver,
                         resolver_index(workspace->documents.items[0]->resolver));
}

OpenText workspace_read_open_rig(const void *workspace, const char *path)
{
    const Documents *rigs = &((const Workspace *)workspace)->rigs;
    for (size_t i = 0; i < rigs->count; i++) {
        const Document *rig = rigs->items[i];
        if (document_is_modified(rig) && document_is_at(rig, path))
            return (OpenText){&rig->file.text, rig->file.revision};
    }
    return (OpenText){0};
}

void workspace_refresh_index(Workspace *workspace)
{
    pack_index_refresh(resolver_index(workspace->documents.items[0]->resolver));
}

static void step_free(Step *step)
{
    ARRAY_EACH (Change, change, step->changes)
        splices_free(&change->splices);
    ARRAY_FREE(step->changes);
    if (step->bookmark.release)
        step->bookmark.release(step->bookmark.data);
    free(step->label);
    *step = (Step){0};
}

static void drop_steps_from(Workspace *workspace, size_t first)
{
    while (workspace->steps.count > first)
        step_free(&workspace->steps.items[--workspace->steps.count]);
}

void workspace_forget_history(Workspace *workspace)
{
    drop_steps_from(workspace, 0);
    workspace->steps_done = 0;
}

void workspace_free(Workspace *workspace)
{
    drop_steps_from(workspace, 0);
    step_free(&workspace->pending);
    for (size_t i = 0; i < workspace->documents.count; i++)
        document_free(workspace->documents.items[i]);
    ARRAY_FREE(workspace->steps);
    ARRAY_FREE(workspace->documents);
    ARRAY_FREE(workspace->rigs);
}

bool workspace_apply(Workspace *workspace, Document *document, Splices *splices, Error *error)
{
    Change change = {.document = document, .revision = document->file.revision};
    if (splices->list.count == 0)
        return true;
    if (!document_apply(document, splices, &change.splices, error))
        return false;
    document->file.revision = ++document->file.revisions_made;
    ARRAY_PUSH(workspace->pending.changes, change);
    return true;
}

bool workspace_apply_edit(Workspace *workspace, Document *document, const Clip *clip,
                          JsonEdit *edit, Error *error)
{
    const size_t start = clip ? document_offset(document, clip, clip->text) : 0;
    Splices *splices = json_edit_splices(edit);
    ARRAY_EACH (Splice, splice, splices->list) {
        splice->start += start;
        splice->end += start;
    }
    const bool applied = workspace_apply(workspace, document, splices, error);
    json_edit_free(edit);
    return applied;
}

bool workspace_replace_text(Workspace *workspace, Document *document, const Buffer *text,
                            Error *error)
{
    if (buffer_equal(&document->file.text, text))
        return true;
    /* A difference that starts and ends in one clip may still add or remove clips. The empty splice
     * at the start is in no clip, so it has the whole outline read again. */
    Splices splices = {0};
    splices_add(&splices, 0, 0, "", 0);
    splices_add_difference(&splices, &document->file.text, text);
    const bool applied = workspace_apply(workspace, document, &splices, error);
    splices_free(&splices);
    return applied;
}

/* Undoes or redoes the change, and leaves it holding the splices that do the opposite. */
static void toggle(Change *change)
{
    Splices inverse = {0};
    Error error;
    const uint64_t revision = change->document->file.revision;
    const bool applied = document_apply(change->document, &change->splices, &inverse, &error);
    assert(applied);
    (void)applied;
    splices_free(&change->splices);
    change->splices = inverse;
    change->document->file.revision = change->revision;
    change->revision = revision;
}

void workspace_release_retired(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->documents.count; i++)
        document_release_retired(workspace->documents.items[i]);
}

void workspace_commit(Workspace *workspace, const char *label, Document *document,
                      Bookmark bookmark)
{
    Step *step = &workspace->pending;
    assert(step->changes.count > 0);
    step->label = mem_strdup(label);
    step->document = document;
    step->bookmark = bookmark;
    drop_steps_from(workspace, workspace->steps_done);
    ARRAY_PUSH(workspace->steps, *step);
    workspace->steps_done++;
    *step = (Step){0};
}

void workspace_roll_back(Workspace *workspace, size_t kept)
{
    while (workspace->pending.changes.count > kept) {
        Change *change = &workspace->pending.changes.items[--workspace->pending.changes.count];
        toggle(change);
        splices_free(&change->splices);
    }
}

void workspace_forget_pending(Workspace *workspace, size_t kept)
{
    Step *step = &workspace->pending;
    while (step->changes.count > kept) {
        step->changes.count--;
        splices_free(&step->changes.items[step->changes.count].splices);
    }
}

static bool step_changes(const Step *step, const Document *document)
{
    ARRAY_EACH (const Change, change, step->changes)
        if (change->document == document)
            return true;
    return false;
}

bool workspace_has_changed(const Workspace *workspace, const Document *document)
{
    ARRAY_EACH (const Step, step, workspace->steps)
        if (step_changes(step, document))
            return true;
    return step_changes(&workspace->pending, document);
}

const Step *workspace_undo(Workspace *workspace)
{
    if (workspace->steps_done == 0)
        return NULL;
    Step *step = &workspace->steps.items[--workspace->steps_done];
    for (size_t i = step->changes.count; i-- > 0;)
        toggle(&step->changes.items[i]);
    return step;
}

const Step *workspace_redo(Workspace *workspace)
{
    if (workspace->steps_done == workspace->steps.count)
        return NULL;
    Step *step = &workspace->steps.items[workspace->steps_done++];
    ARRAY_EACH (Change, change, step->changes)
        toggle(change);
    return step;
}
