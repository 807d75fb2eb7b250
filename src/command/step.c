/* Every command that the user gives passes through here, so none can change a file in silence. */
#include "step.h"

#include "describe.h"

#include "keybone/base/text.h"

#include <stdlib.h>

enum { STATUS_WIDTH = 80 };

Checkpoint checkpoint_take(const Session *session)
{
    Checkpoint checkpoint = {.document = session->document,
                             .notes = session->notes.count,
                             .changes = session->workspace.pending.changes.count,
                             .steps_done = session->workspace.steps_done};
    selection_copy(&checkpoint.selection, &session->selection);
    return checkpoint;
}

void checkpoint_restore(const Checkpoint *checkpoint, Session *session)
{
    workspace_roll_back(&session->workspace, checkpoint->changes);
    session->document = checkpoint->document;
    selection_copy(&session->selection, &checkpoint->selection);
    while (session->notes.count > checkpoint->notes)
        free(session->notes.items[--session->notes.count]);
}

void checkpoint_free(Checkpoint *checkpoint)
{
    selection_free(&checkpoint->selection);
}

/* Of several steps, the one that was taken last is named. */
static void describe_history_move(const Workspace *workspace, size_t from, Buffer *out)
{
    const size_t to = workspace->steps_done;
    const bool undone = to < from;
    const size_t count = undone ? from - to : to - from;
    const Step *last = &workspace->steps.items[undone ? to : to - 1];
    buffer_add(out, undone ? "undid" : "redid");
    if (count > 1)
        buffer_printf(out, " %zu steps, the last", count);
    buffer_printf(out, ": %s", last->label);
}

/* A counted command gives the same note in each round, and once is enough. */
static void lead_notes_with(Strings *notes, size_t first, Buffer *sentence)
{
    Strings ordered = {0};
    for (size_t i = 0; i < first; i++)
        strings_add(&ordered, notes->items[i]);
    if (sentence->length) {
        sentence->data[0] = to_upper(sentence->data[0]);
        shorten_to_width(sentence, STATUS_WIDTH);
        strings_add(&ordered, sentence->data);
    }
    for (size_t i = first; i < notes->count; i++)
        strings_add_once(&ordered, notes->items[i]);
    strings_free(notes);
    *notes = ordered;
}

void report_command(Session *session, const Checkpoint *start, bool done, char **label)
{
    const Workspace *workspace = &session->workspace;
    const bool has_edit = workspace->pending.changes.count > 0;
    const bool history_moved = workspace->steps_done != start->steps_done;
    const bool used_history = session->traits_met & MOVES_IN_HISTORY;
    Buffer sentence = {0};
    if (has_edit) {
        describe_steps(session, workspace->steps_done, &sentence);
        if (sentence.length)
            mem_replace_string(label, sentence.data);
    } else if (history_moved && used_history) {
        describe_history_move(workspace, start->steps_done, &sentence);
    } else if (history_moved) {
        /* A reload commits steps of its own. */
        describe_steps(session, start->steps_done, &sentence);
        if (sentence.length) {
            static const char source[] = "on disk: ";
            buffer_replace(&sentence, 0, 0, source, sizeof source - 1);
        }
    }
    if (done && sentence.length == 0 && (session->traits_met & CHANGES_TEXT))
        buffer_add(&sentence, "nothing changed");
    if (start->notes <= session->notes.count)
        lead_notes_with(&session->notes, start->notes, &sentence);
    buffer_free(&sentence);
}
