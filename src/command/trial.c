/* Tries an edit on the open text and takes it back, as is done for a command that fails. That costs
 * as little as the edit itself, where a copy of the file would have to be read whole. */
#include "keybone/command/trial.h"

#include "keybone/edit/operations.h"
#include "step.h"

#include <stdlib.h>

/* The edit runs as part of another command, so it makes no step of the history. */
static bool run_uncommitted(Session *session, const char *line)
{
    const Clip *before = session->symmetry ? session_clip(session) : NULL;
    const size_t changes = session->workspace.pending.changes.count;
    Error ignored;
    session->depth++;
    const bool done = command_run(&(Interpreter){.session = session}, line, NULL, &ignored);
    session->depth--;
    if (!done || session->workspace.pending.changes.count == changes)
        return done;
    return mirror_op_keep_in_step(session, before, &ignored);
}

static void add_clip_text(const Document *document, const char *name, Buffer *text)
{
    const size_t index = document_find_clip(document, name);
    if (index == NOT_FOUND)
        return;
    const ClipSlot *slot = &document->clips.items[index];
    buffer_append(text, document->file.text.data + slot->start, slot->end - slot->start);
}

Clip *command_try(Session *session, const char *line)
{
    Document *document = session->document;
    Buffer *journal_log = document->file.log;
    document->file.log = NULL;
    Checkpoint start = checkpoint_take(session);
    Buffer text = {0};
    if (run_uncommitted(session, line))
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
