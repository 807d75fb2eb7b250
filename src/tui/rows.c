/* Builds the dopesheet's rows: the effects, the rig's tree, then the clip's bones that the rig
 * lacks. A bone shows the channels that have keys, or all three once the user has asked for one.
 * row_tree.c decides which of the rig's bones are in the tree.
 */
#include "rows.h"

#include "cursor.h"
#include "row_tree.h"

#include "keybone/base/text.h"

#include <stdlib.h>

bool rows_rig_is_large(const Rig *rig)
{
    enum { MOST_BONES_OF_SMALL_RIG = 16 };
    return rig && rig->bone_count > MOST_BONES_OF_SMALL_RIG;
}

void bones_forget(Strings *names, const char *name)
{
    strings_remove(names, name, text_equal_folded);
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
            bones_forget(&editor->rows->folded, rig->bones[i].name);
    if (channel != CHANNEL_COUNT)
        bones_forget(&editor->rows->folded, bone);
    const bool is_keyed = clip && clip_find_bone(clip, bone);
    const bool is_in_tree = rig_bone && !editor->rows->keyed_only;
    if (!is_keyed && !is_in_tree)
        strings_add_once(&editor->rows->all_channels, bone);
    if (rig_bone)
        strings_add_once(&editor->rows->revealed, rig_bone->name);
}

bool rows_show_all(const Rows *rows)
{
    return rows->all_bones || rows->began_empty;
}

void rows_set_show_all(Rows *rows, bool show_all)
{
    rows->all_bones = show_all;
    rows->began_empty = false;
    rows->keyed_only = false;
    strings_free(&rows->folded);
    strings_free(&rows->unfolded);
    strings_free(&rows->revealed);
}

/* Adds a bone's row and, unless that is folded, the rows of its channels. */
static void add_bone(Editor *editor, Row row)
{
    Rows *rows = editor->rows;
    const Cursor *cursor = editor->cursor;
    const bool shows_all = bones_have(&rows->all_channels, row.name);
    if (row.bone || shows_all)
        row.foldable = true;
    row.folded = row.foldable && bones_have(&rows->folded, row.name);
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

/* A row without a parent. The clip's spelling of the name comes before the rig's. */
static Row flat_row(const char *name, const Bone *bone, size_t rig_bone)
{
    return (Row){
        .name = bone ? bone->name : name, .bone = bone, .rig_bone = rig_bone, .parent = NOT_FOUND};
}

/* This and add_rig_tree set `in_tree` for each bone of the clip that keys one of the rig's. */
static void add_keyed_list(Editor *editor, const Clip *clip, const Rig *rig, bool *in_tree)
{
    for (size_t i = 0; i < rig->bone_count; i++) {
        const char *name = rig->bones[i].name;
        const Bone *bone = rows_keyed_bone(clip, rig, i);
        if (bone)
            in_tree[bone - clip->bones] = true;
        const bool wanted = bone || bones_have(&editor->rows->all_channels, name);
        if (wanted && row_tree_can_list(clip, rig, i))
            add_bone(editor, flat_row(name, bone, i));
    }
}

/* The cursor's bone keeps its row when it loses its last key. */
static RowTree plan_tree(Editor *editor, const Clip *clip, const Rig *rig)
{
    Rows *rows = editor->rows;
    const RowTree tree = row_tree_plan(rows, clip, rig);
    const RigBone *current = editor->cursor->bone ? rig_find_bone(rig, editor->cursor->bone) : NULL;
    if (!current || tree.bones[current - rig->bones].shown)
        return tree;
    free(tree.bones);
    strings_add_once(&rows->revealed, current->name);
    return row_tree_plan(rows, clip, rig);
}

static void add_tree_bone(Editor *editor, const Rig *rig, size_t index, const TreeBone *planned)
{
    Rows *rows = editor->rows;
    const RigBone *rig_bone = &rig->bones[index];
    Row row = flat_row(rig_bone->name, planned->bone, index);
    row.depth = rig_bone->depth;
    row.parent = rig_bone->parent;
    row.folded_count = planned->folded_count;
    row.foldable = planned->shows_descendant || planned->folded_count > 0;
    const size_t own_row = rows->list.count;
    add_bone(editor, row);
    /* A bone with nothing shown below it counts as folded, so that `fold` opens it. */
    const bool has_channel_rows = rows->list.count > own_row + 1;
    if (planned->folded_count > 0 && !planned->shows_descendant && !has_channel_rows)
        rows->list.items[own_row].folded = true;
}

static void add_rig_tree(Editor *editor, const Clip *clip, const Rig *rig, bool *in_tree)
{
    const RowTree tree = plan_tree(editor, clip, rig);
    for (size_t i = 0; i < rig->bone_count; i++) {
        const TreeBone *planned = &tree.bones[i];
        if (planned->bone)
            in_tree[planned->bone - clip->bones] = true;
        if (planned->shown)
            add_tree_bone(editor, rig, i, planned);
    }
    editor->rows->folded_count = tree.folded_count;
    free(tree.bones);
}

/* `Head` beside `head` has no row in the tree, but it may move that bone all the same. Gives
 * NOT_FOUND if it moves none. */
static size_t rig_bone_moved_by(const Bone *bone, const Clip *clip, const Rig *rig)
{
    if (!rig || !target_folds_bone_case(clip->runtime.target))
        return NOT_FOUND;
    const RigBone *rig_bone = rig_find_bone(rig, bone->name);
    return rig_bone ? (size_t)(rig_bone - rig->bones) : NOT_FOUND;
}

static void add_bones(Editor *editor, const Clip *clip, const Rig *rig)
{
    bool *in_tree = mem_alloc(clip->bone_count, sizeof *in_tree);
    if (rig && editor->rows->keyed_only)
        add_keyed_list(editor, clip, rig, in_tree);
    else if (rig)
        add_rig_tree(editor, clip, rig, in_tree);
    for (size_t i = 0; i < clip->bone_count; i++) {
        if (in_tree[i])
            continue;
        const Bone *bone = &clip->bones[i];
        const size_t rig_bone = rig_bone_moved_by(bone, clip, rig);
        add_bone(editor, flat_row(bone->name, bone, rig_bone));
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
            add_bone(editor, flat_row(name, NULL, NOT_FOUND));
    }
}

static void add_effects(Rows *rows, const Clip *clip)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (clip->effects[kind].has_content)
            ARRAY_PUSH(rows->list, (Row){.kind = ROW_EFFECT,
                                         .name = rows_effect_title(kind),
                                         .effect = kind,
                                         .rig_bone = NOT_FOUND,
                                         .parent = NOT_FOUND});
}

void rows_build(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    const Rig *rig = document_rig(editor->session->document);
    editor->rows->list.count = 0;
    editor->rows->folded_count = 0;
    editor->rows->rig_is_large = rows_rig_is_large(rig);
    if (!clip)
        return;
    add_effects(editor->rows, clip);
    add_bones(editor, clip, rig);
    add_new_bones(editor, clip, rig);
}

/* A clip that is being begun keeps all its bones, or its first key would fold the others away. */
void rows_enter_clip(Editor *editor)
{
    Rows *rows = editor->rows;
    const Clip *clip = session_clip(editor->session);
    rows->top = 0;
    rows->began_empty = clip && clip->bone_count == 0;
    strings_free(&rows->all_channels);
    strings_free(&rows->revealed);
    rows_build(editor);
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
    strings_free(&rows->revealed);
    free(rows);
}
