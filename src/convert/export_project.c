/* What is different about exporting a project. There is no animation file to copy, so one is made
 * that has the project's clips without their keys. The channels are converted from the project's
 * own clips, and written into that file. */
#include "export_parts.h"

#include "keybone/format/project.h"

#include <string.h>

void export_write_keyless_file(Document *project, Buffer *out)
{
    ARRAY(const Clip *) clips = {0};
    for (size_t i = 0; i < project->clips.count; i++)
        ARRAY_PUSH(clips, document_clip(project, i));
    project_write_without_keys(clips.items, clips.count, out);
    ARRAY_FREE(clips);
}

void export_note_project_losses(const Exporter *exporter, const Clip *source)
{
    TidyReport *report = &exporter->result->report;
    for (size_t i = 0; i < source->marker_count; i++)
        tidy_note_dropped(report, "a marker");
    for (size_t i = 0; i < source->bone_count; i++)
        if (source->bones[i].is_null_object)
            tidy_note_dropped(report, "the keys of a null object");
    if (source->has_unsolved_ik)
        strings_add_once(&report->warnings, "the project's IK is not solved, so the bones that its "
                                            "null objects pull on have only their own keys");
}

/* The project's own text of a part may have the other sign, so the new file must not copy it. */
static void forget_text(Arena *arena, Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        part->node = NULL;
        if (part->molang && strchr(part->molang->source, '\n'))
            part->molang = molang_compile(arena, project_on_one_line(arena, part->molang->source),
                                          part->molang->dialect);
    }
}

void export_copy_channels(const ClipDraft *converted, ClipDraft *keyless)
{
    for (size_t i = 0; i < converted->channels.count; i++) {
        const ChannelDraft *from = converted->channels.items[i];
        if (from->dropped)
            continue;
        ChannelDraft *to = draft_channel(keyless, from->bone_name, from->source->kind, (Times){0});
        to->constant = from->constant;
        ARRAY_EACH (const Key, old, from->keys) {
            Key key = {.time = old->time,
                       .pre = old->pre,
                       .post = old->post,
                       .curve = old->curve,
                       .has_pre = old->has_pre};
            forget_text(&keyless->json.arena, &key.pre);
            forget_text(&keyless->json.arena, &key.post);
            ARRAY_PUSH(to->keys, key);
        }
    }
}
