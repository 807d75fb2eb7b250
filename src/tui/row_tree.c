/* Decides which bones of the rig get a row in the dopesheet's tree.
 *
 * A small rig shows them all. A large one shows the bones that are wanted, which are those that
 * have keys or that the user has asked for, and enough of their ancestors to tell where they hang:
 * each one at which the way to them forks, and the first of each run between those. So if only
 * `tail5` has keys, `tail1` stands for the run from `tail1` to `tail4`.
 */
#include "row_tree.h"

#include <stdlib.h>

typedef struct {
    bool wanted;
    bool folded, unfolded; /* by the user */
    size_t ways;           /* how many of its children are wanted, or lead to a bone that is */
    size_t shown_ancestor; /* the nearest, or NOT_FOUND */
} Node;

bool row_tree_can_list(const Clip *clip, const Rig *rig, size_t rig_bone)
{
    const char *name = rig->bones[rig_bone].name;
    if (rig_find_bone(rig, name) != &rig->bones[rig_bone])
        return false;
    return rows_keyed_bone(clip, rig, rig_bone) || !clip_find_bone(clip, name);
}

/* `nodes` has a spare one at its end, which stands for any name that the rig lacks. */
static Node *node_named(Node *nodes, const Rig *rig, const char *name)
{
    const RigBone *bone = rig_find_bone(rig, name);
    return bone ? &nodes[bone - rig->bones] : &nodes[rig->bone_count];
}

static void mark_users_choices(Node *nodes, const Rows *rows, const Rig *rig)
{
    for (size_t i = 0; i < rows->revealed.count; i++)
        node_named(nodes, rig, rows->revealed.items[i])->wanted = true;
    for (size_t i = 0; i < rows->all_channels.count; i++)
        node_named(nodes, rig, rows->all_channels.items[i])->wanted = true;
    for (size_t i = 0; i < rows->folded.count; i++)
        node_named(nodes, rig, rows->folded.items[i])->folded = true;
    for (size_t i = 0; i < rows->unfolded.count; i++)
        node_named(nodes, rig, rows->unfolded.items[i])->unfolded = true;
}

/* Children follow their parents, so going backwards finishes each bone before its parent. */
static void find_ways(Node *nodes, const TreeBone *bones, const Rig *rig, bool wants_all)
{
    for (size_t i = rig->bone_count; i-- > 0;) {
        const size_t parent = rig->bones[i].parent;
        const bool parent_is_unfolded = parent != NOT_FOUND && nodes[parent].unfolded;
        if (wants_all || bones[i].bone || parent_is_unfolded)
            nodes[i].wanted = true;
        if (parent != NOT_FOUND && (nodes[i].wanted || nodes[i].ways > 0))
            nodes[parent].ways++;
    }
}

static bool is_in_run(const Node *node)
{
    return !node->wanted && node->ways == 1;
}

/* `parent` is NULL for a root. */
static bool deserves_row(const Node *node, const Node *parent)
{
    if (!is_in_run(node))
        return node->wanted || node->ways > 0;
    return node->folded || !parent || !is_in_run(parent);
}

static void place_bone(RowTree *tree, Node *nodes, const Clip *clip, const Rig *rig, size_t index)
{
    const size_t parent = rig->bones[index].parent;
    const bool is_root = parent == NOT_FOUND;
    const bool is_in_closed_branch = !is_root && tree->bones[parent].closed;
    TreeBone *bone = &tree->bones[index];
    Node *node = &nodes[index];
    bone->closed = is_in_closed_branch || node->folded;
    node->shown_ancestor = parent;
    if (!is_root && !tree->bones[parent].shown)
        node->shown_ancestor = nodes[parent].shown_ancestor;
    if (!row_tree_can_list(clip, rig, index))
        return;

    bone->shown = !is_in_closed_branch && deserves_row(node, is_root ? NULL : &nodes[parent]);
    if (!bone->shown)
        tree->folded_count++;
    if (node->shown_ancestor == NOT_FOUND)
        return;
    if (bone->shown)
        tree->bones[node->shown_ancestor].shows_descendant = true;
    else
        tree->bones[node->shown_ancestor].folded_count++;
}

RowTree row_tree_plan(const Rows *rows, const Clip *clip, const Rig *rig)
{
    RowTree tree = {.bones = mem_alloc(rig->bone_count, sizeof *tree.bones)};
    Node *nodes = mem_alloc(rig->bone_count + 1, sizeof *nodes);
    bool has_keys = false;
    for (size_t i = 0; i < rig->bone_count; i++) {
        tree.bones[i].bone = rows_keyed_bone(clip, rig, i);
        has_keys = has_keys || tree.bones[i].bone;
    }
    const bool wants_all = rows_show_all(rows) || !has_keys || !rows_rig_is_large(rig);
    mark_users_choices(nodes, rows, rig);
    find_ways(nodes, tree.bones, rig, wants_all);
    for (size_t i = 0; i < rig->bone_count; i++)
        place_bone(&tree, nodes, clip, rig, i);
    free(nodes);
    return tree;
}
