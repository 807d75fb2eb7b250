/* The dopesheet's rows: the rig's tree, then the clip's bones that the rig lacks. A bone shows the
 * channels that have keys, or all three once the user has asked for one. */
#include "rows.h"

#include "cursor.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>

/* In a larger rig, branches without keys start folded. */
enum { SMALL_RIG = 16 };

void bones_forget(Strings *names, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (text_equal_folded(names->items[i], name))
            free(names->items[i]);
        else
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
}

bool bones_have(const Strings *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (text_equal_folded(names->items[i], name))
            return true;
    return false;
}

const char *rows_effect_title(EffectKind kind)
{
    static const char *const titles[EFFECT_COUNT] = {"(sounds)", "(particles)", "(timeline)"};
    return titles[kind];
}

void rows_fold(Editor *editor, const char *bone, bool folded)
{
    bones_forget(&editor->rows->folded, bone);
    bones_forget(&editor->rows->unfolded, bone);
    strings_add(folded ? &editor->rows->folded : &editor->rows->unfolded, bone);
    if (folded)
        bones_forget(&editor->rows->all_channels, bone);
}

void rows_reveal(Editor *editor, const char *bone, ChannelKind channel)
{
    const Rig *rig = document_rig(editor->session->document);
    const Clip *clip = session_clip(editor->session);
    const RigBone *known = rig_find_bone(rig, bone);
    const Bone *keyed = clip ? clip_find_bone(clip, bone) : NULL;
    for (size_t i = known ? known->parent : NOT_FOUND; i != NOT_FOUND; i = rig->bones[i].parent)
        rows_fold(editor, rig->bones[i].name, false);
    if (channel != CHANNEL_COUNT)
        rows_fold(editor, bone, false);
    if (!keyed && (!known || editor->rows->keyed_only))
        strings_add_once(&editor->rows->all_channels, bone);
}

static void add_bone(Editor *editor, Row row, bool starts_folded)
{
    const bool all = bones_have(&editor->rows->all_channels, row.name);
    row.foldable = row.foldable || row.bone || all;
    row.folded =
        row.foldable && (bones_have(&editor->rows->folded, row.name) ||
                         (starts_folded && !bones_have(&editor->rows->unfolded, row.name)));
    ARRAY_PUSH(editor->rows->list, row);
    row.kind = ROW_CHANNEL;
    /* The cursor's row stays when its last key is deleted. */
    const bool has_cursor =
        editor->cursor->bone && text_equal_folded(editor->cursor->bone, row.name);
    for (row.channel = 0; !row.folded && row.channel < CHANNEL_COUNT; row.channel++)
        if (all || (row.bone && row.bone->channels[row.channel].node) ||
            (has_cursor && editor->cursor->channel == row.channel))
            ARRAY_PUSH(editor->rows->list, row);
}

static const Bone *keyed_as(const Clip *clip, const Rig *rig, size_t index)
{
    const Bone *bone = clip_find_played_bone(clip, rig->bones[index].name);
    return bone && rig_find_bone(rig, bone->name) == &rig->bones[index] ? bone : NULL;
}

static void add_rig(Editor *editor, const Clip *clip, const Rig *rig, bool *listed)
{
    bool *keys_within = mem_alloc(rig->bone_count, sizeof *keys_within);
    for (size_t i = rig->bone_count; i-- > 0;) {
        const Bone *bone = keyed_as(clip, rig, i);
        if (bone)
            listed[bone - clip->bones] = keys_within[i] = true;
        if (keys_within[i] && rig->bones[i].parent != NOT_FOUND)
            keys_within[rig->bones[i].parent] = true;
    }
    size_t hidden_below = NOT_FOUND;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *known = &rig->bones[i];
        const Bone *bone = keyed_as(clip, rig, i);
        if (known->depth > hidden_below)
            continue;
        hidden_below = NOT_FOUND;
        if (rig_find_bone(rig, known->name) != known ||
            (!bone &&
             (clip_find_bone(clip, known->name) ||
              (editor->rows->keyed_only && !bones_have(&editor->rows->all_channels, known->name)))))
            continue;
        const size_t row = editor->rows->list.count;
        const bool has_children =
            !editor->rows->keyed_only && i + 1 < rig->bone_count && known[1].parent == i;
        const bool starts_folded =
            has_children && !keys_within[i] && rig->bone_count > SMALL_RIG && known->depth > 0;
        add_bone(editor,
                 (Row){.name = bone ? bone->name : known->name,
                       .bone = bone,
                       .rig_bone = i,
                       .depth = editor->rows->keyed_only ? 0 : known->depth,
                       .foldable = has_children},
                 starts_folded);
        if (editor->rows->list.items[row].folded && has_children)
            hidden_below = known->depth;
    }
    free(keys_within);
}

void rows_build(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    const Rig *rig = document_rig(editor->session->document);
    editor->rows->list.count = 0;
    if (!clip)
        return;
    bool *listed = mem_alloc(clip->bone_count, sizeof *listed);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (clip->effects[kind].has_content)
            ARRAY_PUSH(editor->rows->list, (Row){.kind = ROW_EFFECT,
                                                 .name = rows_effect_title(kind),
                                                 .effect = kind,
                                                 .rig_bone = NOT_FOUND});
    if (rig)
        add_rig(editor, clip, rig, listed);
    for (size_t i = 0; i < clip->bone_count; i++) {
        /* `Head` beside `head` has no row in the tree, but it may move that bone all the same. */
        const RigBone *known = rig && clip->runtime.target->folds_bone_case
                                   ? rig_find_bone(rig, clip->bones[i].name)
                                   : NULL;
        if (!listed[i])
            add_bone(editor,
                     (Row){.name = clip->bones[i].name,
                           .bone = &clip->bones[i],
                           .rig_bone = known ? (size_t)(known - rig->bones) : NOT_FOUND},
                     false);
    }
    /* Bones that the user has named, and that have no keys yet. */
    for (size_t i = 0; i < editor->rows->all_channels.count; i++) {
        const char *name = editor->rows->all_channels.items[i];
        if (!clip_find_bone(clip, name) && !rig_find_bone(rig, name))
            add_bone(editor, (Row){.name = name, .rig_bone = NOT_FOUND}, false);
    }
    free(listed);
}

size_t rows_find(const Editor *editor, const char *bone, ChannelKind channel)
{
    size_t found = NOT_FOUND;
    for (size_t i = 0; bone && i < editor->rows->list.count; i++) {
        const Row *row = &editor->rows->list.items[i];
        if ((row->kind == ROW_CHANNEL ? row->channel : CHANNEL_COUNT) == channel &&
            (found == NOT_FOUND ? text_equal_folded : text_equal)(row->name, bone))
            found = i;
    }
    return found;
}

static void add_channels(Channels *channels, const Bone *bone)
{
    for (size_t kind = 0; bone && kind < CHANNEL_COUNT; kind++)
        ARRAY_PUSH(*channels, &bone->channels[kind]);
}

Channels row_channels(Editor *editor, const Row *row)
{
    Channels channels = {0};
    if (row->kind == ROW_CHANNEL) {
        if (row->bone)
            ARRAY_PUSH(channels, &row->bone->channels[row->channel]);
        return channels;
    }
    add_channels(&channels, row->bone);
    const Rig *rig = document_rig(editor->session->document);
    if (row->folded && row->rig_bone != NOT_FOUND && !editor->rows->keyed_only)
        for (size_t i = row->rig_bone + 1;
             i < rig->bone_count && rig->bones[i].depth > rig->bones[row->rig_bone].depth; i++)
            add_channels(&channels, keyed_as(session_clip(editor->session), rig, i));
    return channels;
}

void rows_list_matches(Editor *editor, const char *text, Strings *bones)
{
    const Clip *clip = session_clip(editor->session);
    const Rig *rig = document_rig(editor->session->document);
    for (size_t i = 0; clip && rig && i < rig->bone_count; i++)
        if (text_contains_folded(rig->bones[i].name, text) &&
            rig_find_bone(rig, rig->bones[i].name) == &rig->bones[i])
            strings_add(bones, rig->bones[i].name);
    for (size_t i = 0; clip && i < clip->bone_count; i++)
        if (text_contains_folded(clip->bones[i].name, text) &&
            !rig_find_bone(rig, clip->bones[i].name))
            strings_add(bones, clip->bones[i].name);
}

static void add_key_times(KeyTimes *key_times, const Channel *channel)
{
    for (size_t i = 0; !channel->constant && i < channel->count; i++)
        ARRAY_PUSH(*key_times, channel->keys[i].time);
}

KeyTimes row_key_times(Editor *editor, const Row *row)
{
    KeyTimes key_times = {0};
    if (!row)
        return key_times;
    Channels channels = row_channels(editor, row);
    for (size_t i = 0; i < channels.count; i++)
        add_key_times(&key_times, channels.items[i]);
    ARRAY_FREE(channels);
    if (row->kind != ROW_EFFECT)
        return key_times;
    const EffectTrack *track = &session_clip(editor->session)->effects[row->effect];
    for (size_t i = 0; i < track->count; i++)
        if (track->entries[i].has_time)
            ARRAY_PUSH(key_times, track->entries[i].time);
    return key_times;
}

KeyTimes cursor_key_times(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    KeyTimes key_times = row_key_times(editor, cursor_row(editor));
    const bool none = key_times.count == 0;
    for (size_t i = 0; none && clip && i < clip->bone_count * CHANNEL_COUNT; i++)
        add_key_times(&key_times, &clip->bones[i / CHANNEL_COUNT].channels[i % CHANNEL_COUNT]);
    return key_times;
}

/* It starts from the nearest one within reach, which is the one that the playhead is on. */
double key_times_neighbour(const KeyTimes *key_times, double time, bool later)
{
    double here = NAN;
    double best = NAN;
    ARRAY_EACH (const double, moment, *key_times)
        if (fabs(*moment - time) <= KEY_REACH && !(fabs(here - time) <= fabs(*moment - time)))
            here = *moment;
    here = isnan(here) ? time : here;
    ARRAY_EACH (const double, moment, *key_times)
        if (later ? *moment > here : *moment < here && *moment >= 0)
            best = later ? fmin(best, *moment) : fmax(best, *moment);
    return best;
}

void rows_free(Rows *rows)
{
    ARRAY_FREE(rows->list);
    strings_free(&rows->folded);
    strings_free(&rows->unfolded);
    strings_free(&rows->all_channels);
    free(rows);
}
