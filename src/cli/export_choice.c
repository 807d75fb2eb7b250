/* The clips that were not asked for are removed before the export, which so never hears of them. */
#include "export_choice.h"

#include "keybone/format/format.h"

bool export_choice_has_any(const Document *document, const Options *options)
{
    const char *pattern = options_text(options, FLAG_CLIP);
    if (!pattern)
        return true;
    ARRAY_EACH (const ClipSlot, slot, document->clips)
        if (clip_table_matches(&document->clips, pattern, slot->name))
            return true;
    return false;
}

bool export_choice_check(const Document *document, const Options *options, Error *error)
{
    if (export_choice_has_any(document, options))
        return true;
    /* Choosing the clip explains why the name or glob matched nothing. */
    document_choose_clip(document, options_text(options, FLAG_CLIP), error);
    error_in_file(error, document_name(document));
    return false;
}

static bool remove_other_clips(Session *session, const char *pattern, Error *error)
{
    const Document *document = session->document;
    JsonEdit edit = json_edit_begin(document->file.text.data, "", document->style);
    ListedClips clips = {0};
    document->clips.format->list_clips(&edit.arena, document_outline(document, &edit.arena),
                                       &clips);
    ARRAY_EACH (const ListedClip, clip, clips)
        if (!clip_table_matches(&document->clips, pattern, clip->name))
            json_edit_remove(&edit, clip->node);
    ARRAY_FREE(clips);
    return session_apply(session, &edit, error);
}

bool export_choice_apply(Session *session, const Options *options, const char *output, Error *error)
{
    const Document *document = session->document;
    const char *pattern = options_text(options, FLAG_CLIP);
    if (!pattern)
        return true;
    if (!export_choice_check(document, options, error))
        return false;
    if (options_has(options, FLAG_IN_PLACE) ||
        (output && file_is_same(output, document->file.path)))
        return BAD_INPUT(error,
                         "%s would lose the clips that --clip leaves out; write elsewhere with -o",
                         document_name(document));
    return remove_other_clips(session, pattern, error);
}
