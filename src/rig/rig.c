/* Builds a rig's tree from a list of bones that name their parents, and answers questions about it.
 * The bones are stored depth first, so a parent always comes before its children. */
#include "assemble.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/rig/bbmodel.h"
#include "keybone/target/pack_names.h"

#include <stdlib.h>
#include <string.h>

/* Where `this` measures a bone with no parent from. */
static const Vec3 ENTITY_PIVOT = {{0, 24, 0}};

/* A bone's place in the tree while that is built. Bones are numbered in the file's order. */
typedef struct {
    size_t parent, first_child, next_sibling;
    size_t visited_by; /* which walk of break_circles first came here, from 1; or 0 */
    size_t placed_at;  /* its index in the finished rig */
} Link;

/* A name in the same letter case is preferred. Of bones with one name, the first is the parent. */
static void find_parents(Rig *rig, const LooseBone *bones, Link *links, size_t count)
{
    NameIndex exact = {0};
    NameIndex folded = {.folded = true};
    for (size_t i = count; i-- > 0;) {
        names_put(&exact, bones[i].bone.name, i);
        names_put(&folded, bones[i].bone.name, i);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = bones[i].parent_name;
        links[i] = (Link){NOT_FOUND, NOT_FOUND, NOT_FOUND, 0, 0};
        if (!name)
            continue;
        links[i].parent = names_get(&exact, name);
        if (links[i].parent == NOT_FOUND)
            links[i].parent = names_get(&folded, name);
        if (*name && links[i].parent == NOT_FOUND)
            strings_printf(&rig->notes, "bone '%s' has a parent '%s' that is not in the rig",
                           bones[i].bone.name, name);
    }
    names_free(&exact);
    names_free(&folded);
}

/* Walks up from each bone. A link that leads back into the same walk closes a circle, and is cut.
 */
static void break_circles(Link *links, size_t count)
{
    for (size_t start = 0; start < count; start++) {
        for (size_t i = start; i != NOT_FOUND && !links[i].visited_by; i = links[i].parent) {
            links[i].visited_by = start + 1;
            if (links[i].parent != NOT_FOUND && links[links[i].parent].visited_by == start + 1)
                links[i].parent = NOT_FOUND;
        }
    }
}

/* Chains the children of each bone in the file's order, and returns the first of the roots. */
static size_t link_children(Link *links, size_t count)
{
    size_t first_root = NOT_FOUND;
    for (size_t i = count; i-- > 0;) {
        size_t *first = &first_root;
        if (links[i].parent != NOT_FOUND)
            first = &links[links[i].parent].first_child;
        links[i].next_sibling = *first;
        *first = i;
    }
    return first_root;
}

/* The bone after this one in depth-first order, or NOT_FOUND. */
static size_t next_depth_first(const Link *links, size_t bone)
{
    if (links[bone].first_child != NOT_FOUND)
        return links[bone].first_child;
    for (; bone != NOT_FOUND; bone = links[bone].parent)
        if (links[bone].next_sibling != NOT_FOUND)
            return links[bone].next_sibling;
    return NOT_FOUND;
}

void rig_assemble(Rig *rig, const LooseBone *bones, size_t count)
{
    Link *links = mem_alloc(count, sizeof *links);
    find_parents(rig, bones, links, count);
    break_circles(links, count);
    const size_t first_root = link_children(links, count);

    RigBone *ordered = arena_alloc(&rig->arena, count, sizeof *ordered);
    rig->bones = ordered;
    rig->index.folded = true;
    for (size_t i = first_root; i != NOT_FOUND; i = next_depth_first(links, i)) {
        RigBone *bone = &ordered[rig->bone_count];
        *bone = bones[i].bone;
        bone->parent = NOT_FOUND;
        bone->depth = 0;
        if (links[i].parent != NOT_FOUND) {
            bone->parent = links[links[i].parent].placed_at;
            bone->depth = ordered[bone->parent].depth + 1;
        }
        links[i].placed_at = rig->bone_count++;
        rig->cube_count += bone->cube_count;
        if (names_get(&rig->index, bone->name) == NOT_FOUND)
            names_put(&rig->index, bone->name, links[i].placed_at);
    }
    free(links);
}

void rig_free(Rig *rig)
{
    if (!rig)
        return;
    project_model_free(rig->project);
    names_free(&rig->index);
    strings_free(&rig->notes);
    arena_free(&rig->arena);
    free(rig);
}

const char *rig_title(const Rig *rig)
{
    const char *id = rig->id;
    if (text_starts_with(id, "geometry."))
        id += strlen("geometry.");
    if (rig->path && text_equal(id, "unknown"))
        return path_name(rig->path);
    return id;
}

const RigBone *rig_find_bone(const Rig *rig, const char *name)
{
    if (!rig)
        return NULL;
    if (rig_name_means_root(rig, name))
        return rig->root;
    const size_t index = names_get(&rig->index, name);
    if (index == NOT_FOUND)
        return NULL;
    /* Where names differ only in letter case, the exact one is preferred. */
    const bool names_repeat = rig->index.count < rig->bone_count;
    for (size_t i = index; names_repeat && i < rig->bone_count; i++)
        if (text_equal(rig->bones[i].name, name))
            return &rig->bones[i];
    return &rig->bones[index];
}

void rig_set_root(Rig *rig, const char *name, bool draws_only_root)
{
    const RigBone *root = rig_find_bone(rig, name);
    if (!root)
        return;
    rig->root = root;
    rig->draws_only_root = draws_only_root;
    size_t hidden = 0;
    for (size_t i = 0; i < rig->bone_count; i++)
        hidden += rig->bones[i].has_cubes && rig_leaves_out(rig, &rig->bones[i]);
    if (hidden > 0)
        strings_printf(&rig->notes, "the poser draws only '%s', which leaves out %zu bone%s",
                       root->name, hidden, text_plural(hidden));
}

bool rig_leaves_out(const Rig *rig, const RigBone *bone)
{
    return rig->draws_only_root && !rig_bone_is_within(bone, rig, rig->root);
}

bool rig_name_means_root(const Rig *rig, const char *name)
{
    return rig->root && text_equal(name, POSER_ROOT_BONE);
}

const RigBone *rig_parent_of(const Rig *rig, const RigBone *bone)
{
    return bone->parent == NOT_FOUND ? NULL : &rig->bones[bone->parent];
}

size_t rig_subtree_end(const Rig *rig, size_t bone)
{
    size_t end = bone + 1;
    while (end < rig->bone_count && rig->bones[end].depth > rig->bones[bone].depth)
        end++;
    return end;
}

BoneValues rig_rest_values(const Rig *rig, const char *bone)
{
    BoneValues rest = bone_values_default();
    const RigBone *found = rig_find_bone(rig, bone);
    if (!found)
        return rest;
    const RigBone *parent = rig_parent_of(rig, found);
    const Vec3 *base = parent ? &parent->pivot : &ENTITY_PIVOT;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        rest.channel[CHANNEL_POSITION].axis[axis] = found->pivot.axis[axis] - base->axis[axis];
    rest.channel[CHANNEL_ROTATION] = found->rotation;
    return rest;
}

bool rig_bone_is_within(const RigBone *bone, const Rig *rig, const RigBone *ancestor)
{
    while (bone->depth > ancestor->depth)
        bone = &rig->bones[bone->parent];
    return bone == ancestor;
}
