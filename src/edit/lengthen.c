#include "keybone/edit/lengthen.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/draft.h"
#include "keybone/format/format.h"

#include <stdlib.h>

ClipEnd clip_end_before_edit(Session *session)
{
    if (!session->document->runtime.target->length_covers_keys)
        return (ClipEnd){0};
    const Clip *clip = session_clip(session);
    if (!clip)
        return (ClipEnd){0};
    return (ClipEnd){.document = session->document,
                     .index = document_find_clip(session->document, clip->name),
                     .length = clip->length,
                     .last_time = clip_last_entry_time(clip)};
}

/* What the edit has said of its keys is no longer true. */
static void take_back_warning(Strings *notes)
{
    strings_remove(notes, KEY_PAST_THE_END, text_equal);
}

bool clip_lengthen_after_edit(Session *session, ClipEnd before, Error *error)
{
    const Clip *clip = session->document == before.document ? session_clip(session) : NULL;
    if (!clip || !clip->length_written ||
        document_find_clip(session->document, clip->name) != before.index)
        return true;
    /* Keys that were past the end already stay so when the whole clip is retimed. */
    const bool was_retimed = clip->length != before.length;
    const double last_time = clip_last_entry_time(clip);
    if (was_retimed || last_time <= before.last_time || last_time <= clip->length)
        return true;
    take_back_warning(&session->notes);
    strings_printf(&session->notes, "the clip now lasts %s s, to reach its last key",
                   number_text(last_time).text);
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->set_length(&edit, clip, LENGTH_FOLLOWS_KEYS, last_time);
    return session_apply_to_clip(session, clip, &edit, error);
}
