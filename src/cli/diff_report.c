#include "diff_report.h"

#include "keybone/base/number.h"
#include "output.h"

#include <math.h>

static const char *const KIND_NAMES[] = {[DIFF_ADDED] = "added",
                                         [DIFF_REMOVED] = "removed",
                                         [DIFF_CHANGED] = "changed",
                                         [DIFF_RENAMED] = "renamed"};
static const char KIND_MARKS[] = {
    [DIFF_ADDED] = '+', [DIFF_REMOVED] = '-', [DIFF_CHANGED] = '~', [DIFF_RENAMED] = '~'};
static const char *const SUBJECT_NAMES[] = {[DIFF_OF_CLIP] = "clip",
                                            [DIFF_OF_BONE] = "bone",
                                            [DIFF_OF_CHANNEL] = "channel",
                                            [DIFF_OF_KEY] = "key",
                                            [DIFF_OF_MEMBER] = "member"};

const char *diff_kind_name(DiffKind kind)
{
    return KIND_NAMES[kind];
}

/* Adds ": OLD -> NEW", or the one side that exists. */
static void add_sides(Buffer *line, const DiffEntry *entry)
{
    buffer_add(line, ": ");
    if (entry->before)
        buffer_add(line, entry->before);
    if (entry->kind == DIFF_CHANGED)
        buffer_add(line, " -> ");
    if (entry->after)
        buffer_add(line, entry->after);
}

static void add_entry_line(Buffer *out, const DiffEntry *entry)
{
    Buffer line = {0};
    buffer_printf(&line, "  %c", KIND_MARKS[entry->kind]);
    if (entry->subject == DIFF_OF_BONE)
        buffer_add(&line, " bone");
    if (entry->bone)
        buffer_printf(&line, " %s", entry->bone);
    if (entry->channel != CHANNEL_COUNT)
        buffer_printf(&line, " %s", channel_name(entry->channel));
    if (!isnan(entry->time))
        buffer_printf(&line, " at %s", number_text(entry->time).text);
    if (entry->member)
        buffer_printf(&line, " %s", entry->member);
    add_sides(&line, entry);
    cli_add_line(out, &line);
}

static bool is_in_one_file_only(const ClipDiff *clip)
{
    return clip->kind == DIFF_ADDED || clip->kind == DIFF_REMOVED;
}

static void add_clip_heading(Buffer *out, const ClipDiff *clip)
{
    Buffer line = {0};
    buffer_printf(&line, "%c ", KIND_MARKS[clip->kind]);
    if (!clip->name)
        buffer_add(&line, "the file");
    else if (clip->kind == DIFF_RENAMED)
        buffer_printf(&line, "clip %s renamed to %s", clip->old_name, clip->name);
    else
        buffer_printf(&line, "clip %s", clip->name);
    if (clip->summary)
        buffer_printf(&line, ": %s", clip->summary);
    if (is_in_one_file_only(clip))
        add_sides(&line, &clip->entries[0]);
    cli_add_line(out, &line);
}

static void add_motion_line(Buffer *out, const ClipDiff *clip)
{
    const Difference *motion = &clip->motion;
    if (motion->bone) {
        Buffer line = {0};
        buffer_printf(&line, "  largest difference in motion: %s, in %s %s at %s s",
                      difference_text(motion).text, motion->bone, channel_name(motion->channel),
                      number_text(motion->time).text);
        cli_add_line(out, &line);
    } else if (clip->name && clip->kind == DIFF_CHANGED && !diff_changes_playback(clip)) {
        buffer_add(out, "  the motion is the same\n");
    }
}

static void add_clip_lines(Buffer *out, const ClipDiff *clip, bool details)
{
    add_clip_heading(out, clip);
    if (is_in_one_file_only(clip) || (clip->summary && !details))
        return;
    for (size_t i = 0; i < clip->entry_count; i++)
        add_entry_line(out, &clip->entries[i]);
    add_motion_line(out, clip);
}

void diff_report_add_lines(Buffer *out, const Diff *diff, bool details)
{
    ARRAY_EACH (const ClipDiff, clip, diff->clips)
        add_clip_lines(out, clip, details);
}

/* Leaves the member out if the text is NULL. */
static void add_optional_string(cJSON *object, const char *name, const char *text)
{
    if (text)
        cJSON_AddStringToObject(object, name, text);
}

static cJSON *entry_to_json(const DiffEntry *entry)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "change", KIND_NAMES[entry->kind]);
    cJSON_AddStringToObject(object, "of", SUBJECT_NAMES[entry->subject]);
    add_optional_string(object, "bone", entry->bone);
    if (entry->channel != CHANNEL_COUNT)
        cJSON_AddStringToObject(object, "channel", channel_name(entry->channel));
    if (!isnan(entry->time))
        cJSON_AddNumberToObject(object, "time", entry->time);
    add_optional_string(object, "member", entry->member);
    add_optional_string(object, "old", entry->before);
    add_optional_string(object, "new", entry->after);
    return object;
}

/* The amount is in the channel's own unit. */
static cJSON *motion_to_json(const Difference *motion)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "amount",
                            number_round(motion->degrees * channel_unit(motion->channel), 6));
    cJSON_AddStringToObject(object, "bone", motion->bone);
    cJSON_AddStringToObject(object, "channel", channel_name(motion->channel));
    cJSON_AddNumberToObject(object, "time", motion->time);
    return object;
}

static cJSON *transform_to_json(Transform transform)
{
    static const char *const names[] = {
        [TRANSFORM_STRETCH] = "stretch", [TRANSFORM_MOVE] = "move", [TRANSFORM_SHIFT] = "shift",
        [TRANSFORM_REVERSE] = "reverse", [TRANSFORM_SNAP] = "snap", [TRANSFORM_MIRROR] = "mirror"};
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "kind", names[transform.kind]);
    if (transform.kind != TRANSFORM_REVERSE && transform.kind != TRANSFORM_MIRROR)
        cJSON_AddNumberToObject(object, "amount", number_round(transform.amount, 6));
    return object;
}

static cJSON *clip_to_json(const ClipDiff *clip)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, "clip",
                          clip->name ? cJSON_CreateString(clip->name) : cJSON_CreateNull());
    cJSON_AddStringToObject(object, "change", KIND_NAMES[clip->kind]);
    if (clip->kind == DIFF_RENAMED)
        cJSON_AddStringToObject(object, "old_name", clip->old_name);
    cJSON *changes = cJSON_AddArrayToObject(object, "changes");
    if (clip->kind == DIFF_CHANGED)
        for (size_t i = 0; i < clip->entry_count; i++)
            cJSON_AddItemToArray(changes, entry_to_json(&clip->entries[i]));
    if (clip->motion.bone)
        cJSON_AddItemToObject(object, "motion", motion_to_json(&clip->motion));
    add_optional_string(object, "summary", clip->summary);
    if (clip->summary)
        cJSON_AddItemToObject(object, "transform", transform_to_json(clip->transform));
    return object;
}

cJSON *diff_report_add_json(cJSON *report, const Diff *diff)
{
    cJSON *clips = cJSON_AddArrayToObject(report, "differences");
    ARRAY_EACH (const ClipDiff, clip, diff->clips)
        cJSON_AddItemToArray(clips, clip_to_json(clip));
    return report;
}
