/* Builds the dopesheet's rows: the effects, the rig's tree, then the clip's bones that the rig
 * lacks. A bone shows the channels that have keys, or all three once the user has asked for one.
 *
 * A rig lists its bones depth first, so a bone's descendants are the deeper bones straight after
 * it.
 */
#include "rows.h"

#include "cursor.h"

#include "keybone/base/text.h"

#include <stdlib.h>

bool rows_rig_is_large(const Rig *rig)
{
    enum { MOST_BONES_OF_SMALL_RIG = 16 };
    return rig && rig->bone_count > MOST_BONES_OF_SMALL_RIG;
}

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

ChannelKind row_channel_kind(const Row *row)
{
    return row->kind == ROW_CHANNEL ? row->channel : CHANNEL_COUNT;
}

void rows_fold(Editor *editor, const char *bone, bool folded)
{
    Rows *rows = editor->rows;
    bones_forget(&rows->folded, bone);
    bones_forget(&rows->unfolded, bone);
    if (folded) {
        strings_add(&rows->folded, bone);
        bones_forget(&rows->all_channels, bone);
    } else {
        strings_add(&rows->unfolded, bone);
    }
}

void rows_reveal(Editor *editor, const char *bone, ChannelKind channel)
{
    const Rig *rig = document_rig(editor->session->document);
    const Clip *clip = session_clip(editor->session);
    const RigBone *rig_bone = rig_find_bone(rig, bone);
    if (rig_bone)
        for (size_t i = rig_bone->parent; i != NOT_FOUND; i = rig->bones[i].parent)
            rows_fold(editor, rig->bones[i].name, false);
    if (channel != CHANNEL_COUNT)
        rows_fold(editor, bone, false);
    const bool is_keyed = clip && clip_find_bone(clip, bone);
    const bool is_in_tree = rig_bone && !editor->rows->keyed_only;
    if (!is_keyed && !is_in_tree)
        strings_add_once(&editor->rows->all_channels, bone);
}

static bool is_folded(const Rows *rows, const char *bone, bool by_default)
{
    if (bones_have(&rows->folded, bone))
        return true;
    return by_default && !bones_have(&rows->unfolded, bone);
}

/* Adds a bone's row and, unless that is folded, the rows of its channels. */
static void add_bone(Editor *editor, Row row, bool starts_folded)
{
    Rows *rows = editor->rows;
    const Cursor *cursor = editor->cursor;
    const bool shows_all = bones_have(&rows->all_channels, row.name);
    if (row.bone || shows_all)
        row.foldable = true;
    row.folded = row.foldable && is_folded(rows, row.name, starts_folded);
    ARRAY_PUSH(rows->list, row);
    if (row.folded)
        return;

    const bool is_cursor_bone = cursor->bone && text_equal_folded(cursor->bone, row.name);
    row.kind = ROW_CHANNEL;
    const ChannelKind kinds = channel_kinds_of(editor->session->document->runtime.target);
    for (row.channel = 0; row.channel < kinds; row.channel++) {
        const bool is_written = row.bone && row.bone->channels[row.channel].node;
        /* The cursor's row stays when its last key is deleted. */
        const bool has_cursor = is_cursor_bone && cursor->channel == row.channel;
        if (shows_all || is_written || has_cursor)
            ARRAY_PUSH(rows->list, row);
    }
}

/* A rig may have several bones of one name, and a clip can reach only one of them. */
static bool is_reached_by_name(const Rig *rig, const RigBone *rig_bone)
{
    return rig_find_bone(rig, rig_bone->name) == rig_bone;
}

const Bone *rows_keyed_bone(const Clip *clip, const Rig *rig, size_t rig_bone)
{
    const Bone *bone = clip_find_played_bone(clip, rig->bones[rig_bone].name);
    if (!bone || rig_find_bone(rig, bone->name) != &rig->bones[rig_bone])
        return NULL;
    return bone;
}

/* Gives a flag for each bone of the rig: whether it or a descendant is keyed. The caller frees
 * them. Sets `in_tree` for each bone of the clip that keys one of the rig's. */
static bool *find_keyed_branches(const Clip *clip, const Rig *rig, bool *in_tree)
{
    bool *keyed = mem_alloc(rig->bone_count, sizeof *keyed);
    for (size_t i = rig->bone_count; i-- > 0;) {
        const Bone *bone = rows_keyed_bone(clip, rig, i);
        if (bone) {
            in_tree[bone - clip->bones] = true;
            keyed[i] = true;
        }
        if (keyed[i] && rig->bones[i].parent != NOT_FOUND)
            keyed[rig->bones[i].parent] = true;
    }
    return keyed;
}

/* Whether a bone of the rig that has no keys gets a row. */
static bool shows_unkeyed_bone(const Rows *rows, const Clip *clip, const char *name)
{
    /* The clip has a bone of this name that does not move it. That one is listed instead. */
    if (clip_find_bone(clip, name))
        return false;
    return !rows->keyed_only || bones_have(&rows->all_channels, name);
}

static void add_rig_tree(Editor *editor, const Clip *clip, const Rig *rig, bool *in_tree)
{
    const Rows *rows = editor->rows;
    bool *branch_is_keyed = find_keyed_branches(clip, rig, in_tree);
    size_t deepest_shown = SIZE_MAX; /* inside a folded branch, the depth of its top */
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *rig_bone = &rig->bones[i];
        if (rig_bone->depth > deepest_shown)
            continue;
        deepest_shown = SIZE_MAX;
        if (!is_reached_by_name(rig, rig_bone))
            continue;
        const Bone *bone = rows_keyed_bone(clip, rig, i);
        if (!bone && !shows_unkeyed_bone(rows, clip, rig_bone->name))
            continue;

        /* With only the keyed bones shown, the list is flat. */
        const bool has_children = i + 1 < rig->bone_count && rig->bones[i + 1].parent == i;
        const bool is_branch = has_children && !rows->keyed_only;
        const bool starts_folded =
            is_branch && !branch_is_keyed[i] && rows_rig_is_large(rig) && rig_bone->depth > 0;
        Row row = {.name = rig_bone->name, .bone = bone, .rig_bone = i, .foldable = is_branch};
        if (bone)
            row.name = bone->name;
        if (!rows->keyed_only)
            row.depth = rig_bone->depth;
        const size_t index = rows->list.count;
        add_bone(editor, row, starts_folded);
        if (is_branch && rows->list.items[index].folded)
            deepest_shown = rig_bone->depth;
    }
    free(branch_is_keyed);
}

/* `Head` beside `head` has no row in the tree, but it may move that bone all the same. Gives
 * NOT_FOUND if it moves none. */
static size_t rig_bone_moved_by(const Bone *bone, const Clip *clip, const Rig *rig)
{
    if (!rig || !clip->runtime.target->folds_bone_case)
        return NOT_FOUND;
    const RigBone *rig_bone = rig_find_bone(rig, bone->name);
    return rig_bone ? (size_t)(rig_bone - rig->bones) : NOT_FOUND;
}

static void add_bones(Editor *editor, const Clip *clip, const Rig *rig)
{
    bool *in_tree = mem_alloc(clip->bone_count, sizeof *in_tree);
    if (rig)
        add_rig_tree(editor, clip, rig, in_tree);
    for (size_t i = 0; i < clip->bone_count; i++) {
        if (in_tree[i])
            continue;
        const Bone *bone = &clip->bones[i];
        const size_t rig_bone = rig_bone_moved_by(bone, clip, rig);
        add_bone(editor, (Row){.name = bone->name, .bone = bone, .rig_bone = rig_bone}, false);
    }
    free(in_tree);
}

/* These are the bones that the user has named, and that neither the clip nor the rig has. */
static void add_new_bones(Editor *editor, const Clip *clip, const Rig *rig)
{
    const Strings *names = &editor->rows->all_channels;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (!clip_find_bone(clip, name) && !rig_find_bone(rig, name))
            add_bone(editor, (Row){.name = name, .rig_bone = NOT_FOUND}, false);
    }
}

static void add_effects(Rows *rows, const Clip *clip)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (clip->effects[kind].has_content)
            ARRAY_PUSH(rows->list, (Row){.kind = ROW_EFFECT,
                                         .name = rows_effect_title(kind),
                                         .effect = kind,
                                         .rig_bone = NOT_FOUND});
}

void rows_build(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    const Rig *rig = document_rig(editor->session->document);
    editor->rows->list.count = 0;
    if (!clip)
        return;
    add_effects(editor->rows, clip);
    add_bones(editor, clip, rig);
    add_new_bones(editor, clip, rig);
}

size_t rows_find(const Editor *editor, const char *bone, ChannelKind channel)
{
    if (!bone)
        return NOT_FOUND;
    size_t found = NOT_FOUND;
    for (size_t i = 0; i < editor->rows->list.count; i++) {
        const Row *row = &editor->rows->list.items[i];
        if (row_channel_kind(row) != channel || !text_equal_folded(row->name, bone))
            continue;
        if (found == NOT_FOUND || text_equal(row->name, bone))
            found = i;
    }
    return found;
}

void rows_list_matches(Editor *editor, const char *text, Strings *bones)
{
    const Clip *clip = session_clip(editor->session);
    const Rig *rig = document_rig(editor->session->document);
    if (!clip)
        return;
    if (rig) {
        for (size_t i = 0; i < rig->bone_count; i++) {
            const RigBone *rig_bone = &rig->bones[i];
            if (text_contains_folded(rig_bone->name, text) && is_reached_by_name(rig, rig_bone))
                strings_add(bones, rig_bone->name);
        }
    }
    for (size_t i = 0; i < clip->bone_count; i++) {
        const char *name = clip->bones[i].name;
        if (text_contains_folded(name, text) && !rig_find_bone(rig, name))
            strings_add(bones, name);
    }
}

void rows_free(Rows *rows)
{
    ARRAY_FREE(rows->list);
    strings_free(&rows->folded);
    strings_free(&rows->unfolded);
    strings_free(&rows->all_channels);
    free(rows);
}
