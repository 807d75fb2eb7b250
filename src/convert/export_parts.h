/* An export goes over each clip twice: first its channels, then all its other members. */
#ifndef KEYBONE_CONVERT_EXPORT_PARTS_H
#define KEYBONE_CONVERT_EXPORT_PARTS_H

#include "keybone/convert/export.h"
#include "keybone/edit/draft.h"

typedef struct {
    Session *session; /* its document is a strict copy of the real one */
    const ExportOptions *options;
    const Target *from;
    Export *result;
    double length; /* of the clip in hand; an endless one gets options->length if it is baked */
} Exporter;

typedef ARRAY(const JsonNode *) Members;

void export_note_dropped(Exporter *exporter, const char *what);
void export_note_dropped_member(Exporter *exporter, const char *name);
void export_channel(Exporter *exporter, ClipDraft *draft, ChannelDraft *channel);
/* `source` is the clip before its channels were converted, and `clip` is what it is now. */
void export_members(Exporter *exporter, const Clip *source, const Clip *clip, JsonEdit *edit);
/* Removes repeated members, and those not in the list if there is one, and gives the rest. */
Members export_keep_members(Exporter *exporter, JsonEdit *edit, const JsonNode *object,
                            const char *const *known);
/* What the bone is called in the export. */
const char *export_bone_name(const Exporter *exporter, const Clip *source, const char *bone);
/* Renames the clips whose names the target does not allow. */
void export_clip_names(Exporter *exporter, JsonEdit *edit, const Members *clips);

#endif
