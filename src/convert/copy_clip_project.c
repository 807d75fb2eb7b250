/* Copies a clip into a Blockbench project. The keys go in by a paste, which writes them with the
 * project's signs and bakes the curves that Blockbench would play differently. */
#include "copy_clip_parts.h"

#include "keybone/anim/compare.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"
#include "keybone/format/project_import.h"

#include <stdlib.h>
#include <string.h>

/* Two clips that differ by less than this many degrees differ only by rounding. */
static const double ROUNDING_ERROR = 1e-6;

static void drop_notes_of_paste(Strings *notes, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < notes->count; i++) {
        if (text_starts_with(notes->items[i], "pasted "))
            free(notes->items[i]);
        else
            notes->items[kept++] = notes->items[i];
    }
    notes->count = kept;
}

/* Pastes all the clip's keys into the selected clip. The user's clipboard is left as it was. */
static bool paste_keys(Session *session, const Document *from, const Clip *clip, Error *error)
{
    const Clipboard users = session->clipboard;
    const size_t earlier_notes = session->notes.count;
    session->clipboard = (Clipboard){.clip = clip_table_read(&from->clips, clip->name, clip->text,
                                                             strlen(clip->text), clip->runtime),
                                     .document = from};
    selection_set_clip(&session->clipboard.selection, clip->name);
    selection_list_channels(&session->clipboard.selection, clip);
    const bool done = key_op_paste(session, false, error);
    clipboard_free(&session->clipboard);
    session->clipboard = users;
    drop_notes_of_paste(&session->notes, earlier_notes);
    return done;
}

static bool link_to_groups(Session *session, const Clip *clip, Error *error)
{
    const Clip *copy = session_clip(session);
    JsonEdit edit = document_begin_clip_edit(session->document, copy);
    project_link_to_groups(&edit, copy, clip);
    return session_apply_to_clip(session, copy, &edit, error);
}

static bool plays_like(Session *session, const Clip *clip)
{
    return clip_compare(clip, session_clip(session)).degrees <= ROUNDING_ERROR;
}

bool copy_clip_between_projects(Session *session, const Document *from, const Clip *clip,
                                const char *name, bool *plays_alike, Error *error)
{
    selection_set_clip(&session->selection, name);
    if (!copy_clip_text(session, from, clip, name, error) || !link_to_groups(session, clip, error))
        return false;
    /* Versions 4 and 5 of the format have opposite signs, which writing the keys again puts right.
     */
    if (!plays_like(session, clip) && !paste_keys(session, from, clip, error))
        return false;
    *plays_alike = plays_like(session, clip);
    return true;
}

static bool take_members(Session *session, const Clip *clip, Error *error)
{
    const Clip *copy = session_clip(session);
    JsonEdit edit = document_begin_clip_edit(session->document, copy);
    project_take_members(&edit, copy, clip);
    return session_apply_to_clip(session, copy, &edit, error);
}

bool copy_clip_into_project(Session *session, const Document *from, const Clip *clip,
                            const char *name, Error *error)
{
    Arena arena = {0};
    selection_set_clip(&session->selection, name);
    /* The loop and the length come first, since they decide how the keys play. */
    const bool done = clip_op_put_value(session, name, project_clip_like(&arena, clip), error) &&
                      paste_keys(session, from, clip, error) && take_members(session, clip, error);
    arena_free(&arena);
    return done;
}
