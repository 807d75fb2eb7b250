/* Which bones the preview leaves out, and the commands that hide and show them. */
#include "../rows.h"
#include "../stage_view.h"
#include "preview_parts.h"

#include "keybone/base/text.h"
#include "keybone/rig/bone_match.h"

#include <stdlib.h>

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* NULL if none of the rig's bones has ever been hidden. */
static Strings *hidden_of(const Preview *preview, const Rig *rig)
{
    ARRAY_EACH (HiddenBones, entry, preview->scene.hidden)
        if (text_equal(entry->rig_id, or_empty(rig->id)) &&
            text_equal(entry->rig_path, or_empty(rig->path)))
            return &entry->bones;
    return NULL;
}

bool preview_hides(const Preview *preview, const Rig *rig, size_t bone)
{
    const Strings *hidden = hidden_of(preview, rig);
    return hidden && bones_have(hidden, rig->bones[bone].name);
}

size_t preview_count_hidden(const Preview *preview, const Rig *rig)
{
    size_t count = 0;
    for (size_t i = 0; i < rig->bone_count; i++)
        if (preview_hides(preview, rig, i))
            count++;
    return count;
}

static void set_hidden(Preview *preview, const Rig *rig, const bool *marks, bool hiding)
{
    if (!hidden_of(preview, rig))
        ARRAY_PUSH(preview->scene.hidden,
                   (HiddenBones){.rig_id = mem_strdup(or_empty(rig->id)),
                                 .rig_path = mem_strdup(or_empty(rig->path))});
    Strings *hidden = hidden_of(preview, rig);
    for (size_t i = 0; i < rig->bone_count; i++) {
        if (!marks[i])
            continue;
        bones_forget(hidden, rig->bones[i].name);
        if (hiding)
            strings_add(hidden, rig->bones[i].name);
    }
    preview_reframe(preview);
}

static const Rig *need_rig(const Call *call)
{
    Editor *editor = call->host;
    const Rig *rig = editor->stage->shown ? stage_view_frame(editor)->rig
                                          : document_rig(call->session->document);
    if (!rig)
        error_set(call->error, ERROR_REFUSED, "there is no rig, so there are no bones to show");
    return rig;
}

/* Sets `hiding` unless all the selected bones are hidden already. */
static bool mark_selected(const Call *call, const Rig *rig, bool *marks, bool *hiding)
{
    bool found = false;
    *hiding = false;
    ARRAY_EACH (const SelectedChannel, channel, call->session->selection.channels) {
        const RigBone *bone = rig_find_bone(rig, channel->bone);
        if (!bone)
            continue;
        const size_t index = (size_t)(bone - rig->bones);
        rig_mark_subtree(rig, index, marks);
        found = true;
        *hiding = *hiding || !preview_hides(preview_of(call->host), rig, index);
    }
    if (!found)
        return REFUSE(call->error, "put the cursor on a bone of the rig first");
    return true;
}

/* Without an argument it hides the selected bones, or shows them again. */
bool preview_hide(const Call *call)
{
    const Rig *rig = need_rig(call);
    if (!rig)
        return false;
    bool *marks = mem_alloc(rig->bone_count, sizeof *marks);
    bool hiding = true;
    const bool marked = call->count > 0
                            ? rig_mark_matches(rig, call->arguments[0], marks, call->error)
                            : mark_selected(call, rig, marks, &hiding);
    if (marked)
        set_hidden(preview_of(call->host), rig, marks, hiding);
    free(marks);
    return marked;
}

/* Without an argument it shows all. */
bool preview_unhide(const Call *call)
{
    const Rig *rig = need_rig(call);
    if (!rig)
        return false;
    bool *marks = mem_alloc(rig->bone_count, sizeof *marks);
    const char *list = call->count > 0 ? call->arguments[0] : "*";
    const bool marked = rig_mark_matches(rig, list, marks, call->error);
    if (marked)
        set_hidden(preview_of(call->host), rig, marks, false);
    free(marks);
    return marked;
}
