/* Tries an edit on the open text and takes it back, as is done for a command that fails. That costs
 * as little as the edit itself, where a copy of the file would have to be read whole. */
#include "keybone/command/trial.h"

#include "keybone/edit/operations.h"
#include "step.h"

#include <stdlib.h>

/* The edit runs as part of another command, so it makes no step of the history. */
static bool run_uncommitted(Session *session, const char *line, Error *error)
{
    const Clip *before = session->symmetry ? session_clip(session) : NULL;
    const size_t changes = session->workspace.pending.changes.count;
    const unsigned earlier_traits = session->traits_met;
    session->traits_met = 0;
    session->depth++;
    const bool done = command_run(&(Interpreter){.session = session}, line, NULL, error);
    session->depth--;
    const bool is_mirrored = !(session->traits_met & NOT_AN_EDIT);
    session->traits_met = earlier_traits;
    if (!done || !is_mirrored || session->workspace.pending.changes.count == changes)
        return done;
    return mirror_op_keep_in_step(session, before, error);
}

static void add_clip_text(const Document *document, const char *name, Buffer *text)
{
    const size_t index = document_find_clip(document, name);
    if (index == NOT_FOUND)
        return;
    const ClipSlot *slot = &document->clips.items[index];
    buffer_append(text, document->file.text.data + slot->start, slot->end - slot->start);
}

Clip *command_try_explained(Session *session, const char *line, Error *error)
{
    Document *document = session->document;
    Buffer *journal_log = document->file.log;
    document->file.log = NULL;
    Checkpoint start = checkpoint_take(session);
    Buffer text = {0};
    if (run_uncommitted(session, line, error))
        add_clip_text(document, start.selection.clip, &text);
    checkpoint_restore(&start, session);
    checkpoint_free(&start);
    document->file.log = journal_log;
    workspace_release_retired(&session->workspace);

    Clip *clip = NULL;
    if (text.length > 0)
        clip = clip_table_read(&document->clips, session->selection.clip, text.data, text.length,
                               document->runtime);
    buffer_free(&text);
    return clip;
}

Clip *command_try(Session *session, const char *line)
{
    Error ignored;
    return command_try_explained(session, line, &ignored);
}
