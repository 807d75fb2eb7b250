/* Which channels and keys a row of the dopesheet stands for. */
#include "rows.h"

#include "cursor.h"

#include "keybone/anim/baked_easing.h"

#include <math.h>

static void add_channels(Channels *channels, const Clip *clip, const Bone *bone)
{
    if (!bone)
        return;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
        ARRAY_PUSH(*channels, channel_folded(clip, &bone->channels[kind]));
}

static void add_descendants(Channels *channels, Editor *editor, size_t rig_bone)
{
    const Rig *rig = document_rig(editor->session->document);
    const Clip *clip = session_clip(editor->session);
    const size_t depth = rig->bones[rig_bone].depth;
    for (size_t i = rig_bone + 1; i < rig->bone_count && rig->bones[i].depth > depth; i++)
        add_channels(channels, clip, rows_keyed_bone(clip, rig, i));
}

Channels row_channels(Editor *editor, const Row *row)
{
    const Clip *clip = session_clip(editor->session);
    Channels channels = {0};
    if (row->kind == ROW_CHANNEL) {
        if (row->bone)
            ARRAY_PUSH(channels, channel_folded(clip, &row->bone->channels[row->channel]));
        return channels;
    }
    add_channels(&channels, clip, row->bone);
    if (row->folded && row->rig_bone != NOT_FOUND && !editor->rows->keyed_only)
        add_descendants(&channels, editor, row->rig_bone);
    return channels;
}

/* The one value of a constant channel has no time. */
static void add_key_times(KeyTimes *times, const Channel *channel)
{
    if (channel->constant)
        return;
    for (size_t i = 0; i < channel->count; i++)
        ARRAY_PUSH(*times, channel->keys[i].time);
}

static void add_effect_times(KeyTimes *times, const EffectTrack *track)
{
    for (size_t i = 0; i < track->count; i++)
        if (track->entries[i].has_time)
            ARRAY_PUSH(*times, track->entries[i].time);
}

KeyTimes row_key_times(Editor *editor, const Row *row)
{
    KeyTimes times = {0};
    if (!row)
        return times;
    if (row->kind == ROW_EFFECT) {
        add_effect_times(&times, &session_clip(editor->session)->effects[row->effect]);
        return times;
    }
    Channels channels = row_channels(editor, row);
    for (size_t i = 0; i < channels.count; i++)
        add_key_times(&times, channels.items[i]);
    ARRAY_FREE(channels);
    return times;
}

KeyTimes cursor_key_times(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    KeyTimes times = row_key_times(editor, cursor_row(editor));
    if (times.count > 0 || !clip)
        return times;
    for (size_t i = 0; i < clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            add_key_times(&times, channel_folded(clip, &clip->bones[i].channels[kind]));
    return times;
}

/* Gives the time of the nearest key within reach, or `time` itself if there is none. */
static double snap_to_key(const KeyTimes *times, double time)
{
    double snapped = time;
    double least_distance = INFINITY;
    ARRAY_EACH (const double, key_time, *times) {
        const double distance = fabs(*key_time - time);
        if (distance <= KEY_REACH && distance < least_distance) {
            snapped = *key_time;
            least_distance = distance;
        }
    }
    return snapped;
}

double key_times_neighbour(const KeyTimes *times, double time, bool later)
{
    /* The key that the playhead is on is no neighbour, though its time may differ a little. */
    const double here = snap_to_key(times, time);
    /* Of a number and NAN, fmin and fmax give the number. */
    double neighbour = NAN;
    ARRAY_EACH (const double, key_time, *times) {
        if (later && *key_time > here)
            neighbour = fmin(neighbour, *key_time);
        else if (!later && *key_time < here && *key_time >= 0)
            neighbour = fmax(neighbour, *key_time);
    }
    return neighbour;
}
