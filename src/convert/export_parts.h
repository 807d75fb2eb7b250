/* The steps of an export. export.c calls them, and none of them calls back into it. */
#ifndef KEYBONE_CONVERT_EXPORT_PARTS_H
#define KEYBONE_CONVERT_EXPORT_PARTS_H

#include "keybone/anim/period.h"
#include "keybone/convert/export.h"
#include "keybone/edit/draft.h"

typedef struct {
    Document *document; /* a strict copy of the one that is exported, or a project's keyless file */
    Document *project;  /* NULL unless a project is exported */
    const ExportOptions *options;
    const Target *from, *to;
    Tidier tidier;
    Export *result;
    Strings *notes;
    double length;           /* of the current clip; an endless one gets one if it is baked */
    Period period;           /* of the current clip, if that was needed for its length */
    const char **bone_names; /* what the new target calls each bone of the current clip */
} Exporter;

/* The kinds of channel below this one are exported. Tidying drops and reports the others. */
static inline ChannelKind export_channel_kinds(const Exporter *exporter)
{
    return channel_kinds_of(exporter->from->bends ? exporter->to : exporter->from);
}

/* export_channel.c */

/* Changes the channel's keys into ones that the new target plays the same, or reports a refusal. */
void export_channel(Exporter *exporter, ClipDraft *draft, ChannelDraft *channel);

/* export_project.c */

/* Writes an animation file that has all of the project's clips but their keys. */
void export_write_keyless_file(Document *project, Buffer *out);
/* Reports what the clip has that no animation file can hold. */
void export_note_project_losses(const Exporter *exporter, const Clip *source);
/* Gives the draft of a keyless clip the converted keys of the project's clip. */
void export_copy_channels(const ClipDraft *converted, ClipDraft *keyless);

/* export_measure.c */

/* Compares a clip with its export, and refuses each channel that is off by more than the tolerance.
 * It also counts the keys, and keeps the largest error. */
void export_measure(const Exporter *exporter, const Clip *source, const Clip *exported);

/* export_bones.c */

/* Fills in `bone_names`. */
void export_name_bones(Exporter *exporter, const Clip *source);
/* Returns the bone's new name, or NULL if it keeps its own. It reports the change, a clash with
 * another bone of the clip, and how the bone differs in the other player. */
const char *export_rename_bone(const Exporter *exporter, const Clip *source, const Bone *bone);

/* export_refusals.c */

/* Moves the inputs that a bake was refused for into the report. Returns the cause to give that
 * refusal, which is NULL if there are none. */
const char *export_take_missing_inputs(TidyReport *report, Strings *missing);
/* The reason and the cause for a clip that has neither a length nor a period. */
Refusal export_length_refusal(TidyReport *report, Period period);

/* Adds a sentence for each refusal. */
void export_list_refusals(const TidyReport *report, Strings *notes);
/* The same if there are few. Many are counted by their causes, in a few lines. */
void export_summarise_refusals(const TidyReport *report, Strings *notes);

/* export_names.c */

/* Renames the clips whose names the new target does not allow. */
void export_rename_clips(const Exporter *exporter, JsonEdit *edit, const MemberList *clips);

#endif
