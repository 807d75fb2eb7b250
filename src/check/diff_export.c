/* Compares a project with an animation file that was exported from it. Their keys need not be the
 * same, since an export bakes curves, so each channel is judged by its motion. For all else, the
 * project is exported afresh, which shows what the file should say in its own target's words. */
#include "differ.h"

#include "clip_endings.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/convert/export.h"
#include "keybone/format/animation_members.h"

#include <math.h>
#include <string.h>

/* The stem that the fresh export gives to the names that it has to change. */
#define STEM "stem"

/* In seconds. Blockbench writes a length with four decimals. */
static const double LENGTH_SLACK = 0.0001;

typedef struct {
    Diff *diff;
    Differ differ;
    Document *project, *file;
    bool project_is_old;
    double tolerance;
    Export export;
    Document *fresh;                      /* the export's text */
    bool *paired;                         /* for each clip of the file */
    NameIndex clip_renames, bone_renames; /* the export's, by their old names */
    ClipEndings endings; /* of the file's clips that the project has under no such name */
} Drift;

/* One clip in the project, in the fresh export and in the file. */
typedef struct {
    const Clip *source, *fresh, *filed;
} Versions;

static NameIndex index_renames(const Rename *renames, size_t count)
{
    NameIndex index = {0};
    for (size_t i = count; i-- > 0;)
        names_put(&index, renames[i].from, i);
    return index;
}

static const char *renamed(const Rename *renames, const NameIndex *index, const char *name)
{
    const size_t found = names_get(index, name);
    return found == NOT_FOUND ? name : renames[found].to;
}

/* Adds an entry with its two sides in the order in which the user named the files. */
static void add_entry(Drift *drift, DiffSubject subject, const char *member, const char *in_project,
                      const char *in_file)
{
    if (drift->project_is_old)
        differ_add(&drift->differ, subject, member, in_project, in_file);
    else
        differ_add(&drift->differ, subject, member, in_file, in_project);
}

static void compare_members(Drift *drift, const JsonNode *fresh, const JsonNode *filed,
                            const char *const *except)
{
    if (drift->project_is_old)
        diff_members(&drift->differ, fresh, filed, except);
    else
        diff_members(&drift->differ, filed, fresh, except);
}

static void compare_clock(Drift *drift, const Versions *clips)
{
    const Clip *filed = clips->filed;
    if (fabs(filed->length - clips->fresh->length) > LENGTH_SLACK &&
        fabs(filed->length - clips->source->length) > LENGTH_SLACK)
        add_entry(drift, DIFF_OF_MEMBER, "length", describe_length(&drift->differ, clips->source),
                  describe_length(&drift->differ, filed));
    const bool has_no_end = clips->source->length == 0;
    if (!has_no_end && filed->loop != clips->fresh->loop && filed->loop != clips->source->loop)
        add_entry(drift, DIFF_OF_MEMBER, "loop", loop_name(clips->source->loop),
                  loop_name(filed->loop));
}

static const Channel *channel_of(const Bone *bone, ChannelKind kind)
{
    static const Channel unkeyed[CHANNEL_COUNT] = {{.kind = CHANNEL_POSITION},
                                                   {.kind = CHANNEL_ROTATION},
                                                   {.kind = CHANNEL_SCALE},
                                                   {.kind = CHANNEL_BEND}};
    return bone ? &bone->channels[kind] : &unkeyed[kind];
}

static const char *describe_channel(Differ *differ, const Channel *channel)
{
    return channel_is_empty(channel) ? NULL : describe_key_count(differ, channel->count);
}

static void add_drifted_channel(Drift *drift, const Channel *source, const Channel *filed,
                                const Difference *gap)
{
    Differ *differ = &drift->differ;
    differ->channel = gap->channel;
    if (channel_is_empty(source) || channel_is_empty(filed)) {
        add_entry(drift, DIFF_OF_CHANNEL, NULL, describe_channel(differ, source),
                  describe_channel(differ, filed));
    } else {
        differ->time = gap->time;
        const char *values[2];
        for (size_t side = 0; side < 2; side++) {
            const double *axis = gap->values[side].axis;
            values[side] =
                arena_printf(differ->arena, "[%s, %s, %s]", number_fixed(axis[0], 3).text,
                             number_fixed(axis[1], 3).text, number_fixed(axis[2], 3).text);
        }
        add_entry(drift, DIFF_OF_CHANNEL, NULL, values[0], values[1]);
    }
    differ->channel = CHANNEL_COUNT;
    differ->time = (double)NAN;
}

/* Any of the bones may be NULL. A channel that plays just as the fresh export's has not drifted,
 * even if its Molang had to be respelled or baked. */
static void compare_channels(Drift *drift, const Versions *clips, const Bone *source,
                             const Bone *fresh, const Bone *filed, Difference *worst)
{
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel *in_project = channel_of(source, kind);
        const Channel *in_file = channel_of(filed, kind);
        const Difference gap =
            clip_compare_channel(clips->source, in_project, clips->filed, in_file);
        if (gap.degrees <= drift->tolerance)
            continue;
        const Channel *in_fresh = channel_of(fresh, kind);
        if (!channel_is_empty(in_fresh) &&
            clip_compare_channel(clips->fresh, in_fresh, clips->filed, in_file).degrees <=
                DIFF_ROUNDING_ERROR)
            continue;
        add_drifted_channel(drift, in_project, in_file, &gap);
        if (gap.degrees > worst->degrees) {
            *worst = gap;
            worst->bone = drift->differ.bone;
        }
    }
}

static const Bone *find_exported_bone(Drift *drift, const Clip *clip, const Bone *source)
{
    const char *name = renamed(drift->export.bones.items, &drift->bone_renames, source->name);
    const Bone *bone = clip_find_played_bone(
        clip, bone_played_name(&drift->export.arena, clip->runtime.target, name));
    return bone ? bone : clip_find_played_bone(clip, source->name);
}

static Difference compare_bones(Drift *drift, const Versions *clips)
{
    Difference worst = {0};
    const Clip *filed_clip = clips->filed;
    bool *paired = arena_alloc(&drift->export.arena, filed_clip->bone_count, sizeof *paired);
    for (size_t i = 0; i < clips->source->bone_count; i++) {
        const Bone *source = &clips->source->bones[i];
        if (source->is_null_object)
            continue;
        const Bone *fresh = find_exported_bone(drift, clips->fresh, source);
        const Bone *filed = find_exported_bone(drift, filed_clip, source);
        if (filed)
            paired[filed - filed_clip->bones] = true;
        drift->differ.bone = source->name;
        const JsonNode *fresh_node = fresh ? fresh->node : NULL;
        const JsonNode *filed_node = filed ? filed->node : NULL;
        compare_members(drift, fresh_node, filed_node, BONE_MEMBERS_READ);
        compare_channels(drift, clips, source, fresh, filed, &worst);
    }
    for (size_t i = 0; i < filed_clip->bone_count; i++) {
        drift->differ.bone = filed_clip->bones[i].name;
        if (!paired[i])
            compare_channels(drift, clips, NULL, NULL, &filed_clip->bones[i], &worst);
    }
    drift->differ.bone = NULL;
    return worst;
}

/* The file's clip `animation.fox.walk` is the project's `walk`, whichever stem it was given. */
static size_t find_filed_clip(const Drift *drift, const char *name, const char *fresh_name)
{
    static const char head[] = "animation." STEM;
    size_t index = document_find_clip(drift->file, name);
    if (index == NOT_FOUND)
        index = document_find_clip(drift->file, fresh_name);
    if (index == NOT_FOUND && name != fresh_name && text_starts_with(fresh_name, head))
        index = clip_endings_find(&drift->endings, fresh_name + strlen(head), drift->paired);
    return index;
}

static void compare_clip(Drift *drift, const Clip *source)
{
    const char *fresh_name = renamed(drift->export.clips.items, &drift->clip_renames, source->name);
    const size_t fresh = document_find_clip(drift->fresh, fresh_name);
    const size_t filed = find_filed_clip(drift, source->name, fresh_name);
    if (fresh == NOT_FOUND || filed == NOT_FOUND) {
        differ_add_whole_clip(&drift->differ, drift->diff, source,
                              drift->project_is_old ? DIFF_REMOVED : DIFF_ADDED);
        return;
    }
    drift->paired[filed] = true;
    const Versions clips = {source, document_clip(drift->fresh, fresh),
                            document_clip(drift->file, filed)};
    compare_clock(drift, &clips);
    compare_members(drift, clips.fresh->node, clips.filed->node, CLIP_MEMBERS_READ);
    const Difference motion = compare_bones(drift, &clips);
    if (drift->differ.entries.count > 0)
        differ_add_clip(&drift->differ, drift->diff,
                        (ClipDiff){.name = source->name,
                                   .old_name = source->name,
                                   .kind = DIFF_CHANGED,
                                   .motion = motion});
}

/* An export that is refused still has all its clips, and lacks only the keys of some. */
static Document *export_afresh(Drift *drift)
{
    const Target *target = target_listed(drift->file->runtime.target);
    const ExportOptions options = {.to = target, .tolerance = drift->tolerance, .prefix = STEM};
    Strings notes = {0};
    Error ignored;
    export_document(drift->project, &options, &drift->export, &notes, &ignored);
    strings_free(&notes);
    Document *fresh = document_from_text("-", &drift->export.text, target, &ignored);
    return fresh ? fresh : document_blank(target);
}

Diff diff_with_export(Document *before, Document *after, double tolerance)
{
    Diff diff = {0};
    const bool project_is_old = document_is_project(before);
    Drift drift = {.diff = &diff,
                   .differ = differ_begin(&diff),
                   .project = project_is_old ? before : after,
                   .file = project_is_old ? after : before,
                   .project_is_old = project_is_old,
                   .tolerance = tolerance};
    drift.fresh = export_afresh(&drift);
    drift.clip_renames = index_renames(drift.export.clips.items, drift.export.clips.count);
    drift.bone_renames = index_renames(drift.export.bones.items, drift.export.bones.count);
    drift.endings = clip_endings_list(&drift.file->clips, &drift.project->clips);
    drift.paired = arena_alloc(&diff.arena, drift.file->clips.count, sizeof(bool));
    for (size_t i = 0; i < drift.project->clips.count; i++)
        compare_clip(&drift, document_clip(drift.project, i));
    for (size_t i = 0; i < drift.file->clips.count; i++)
        if (!drift.paired[i])
            differ_add_whole_clip(&drift.differ, &diff, document_clip(drift.file, i),
                                  project_is_old ? DIFF_ADDED : DIFF_REMOVED);
    ARRAY_FREE(drift.differ.entries);
    clip_endings_free(&drift.endings);
    names_free(&drift.bone_renames);
    names_free(&drift.clip_renames);
    document_free(drift.fresh);
    export_free(&drift.export);
    return diff;
}
