#include "assemble.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Where `this` measures a bone with no parent from. */
static const Vec3 ENTITY_PIVOT = {{0, 24, 0}};

typedef struct {
    size_t parent, first_child, next_sibling;
    size_t visited_by; /* the start of the walk that first came here, plus 1 */
    size_t placed_at;
} Link;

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
        size_t parent = name ? names_get(&exact, name) : NOT_FOUND;
        if (name && parent == NOT_FOUND)
            parent = names_get(&folded, name);
        if (name && *name && parent == NOT_FOUND)
            strings_printf(&rig->notes, "bone '%s' has a parent '%s' that is not in the rig",
                           bones[i].bone.name, name);
        links[i] = (Link){parent, NOT_FOUND, NOT_FOUND, 0, 0};
    }
    names_free(&exact);
    names_free(&folded);
}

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

void rig_assemble(Rig *rig, const LooseBone *bones, size_t count)
{
    Link *links = mem_alloc(count, sizeof *links);
    find_parents(rig, bones, links, count);
    break_circles(links, count);
    size_t first_root = NOT_FOUND;
    for (size_t i = count; i-- > 0;) {
        size_t *first =
            links[i].parent == NOT_FOUND ? &first_root : &links[links[i].parent].first_child;
        links[i].next_sibling = *first;
        *first = i;
    }

    RigBone *ordered = arena_alloc(&rig->arena, count, sizeof *ordered);
    rig->bones = ordered;
    rig->index.folded = true;
    for (size_t i = first_root; i != NOT_FOUND;) {
        RigBone *bone = &ordered[rig->bone_count];
        *bone = bones[i].bone;
        bone->parent = links[i].parent == NOT_FOUND ? NOT_FOUND : links[links[i].parent].placed_at;
        bone->depth = bone->parent == NOT_FOUND ? 0 : ordered[bone->parent].depth + 1;
        links[i].placed_at = rig->bone_count++;
        rig->cube_count += bone->cube_count;
        if (names_get(&rig->index, bone->name) == NOT_FOUND)
            names_put(&rig->index, bone->name, links[i].placed_at);
        size_t next = links[i].first_child;
        for (; next == NOT_FOUND && i != NOT_FOUND; i = links[i].parent)
            next = links[i].next_sibling;
        i = next;
    }
    free(links);
}

void rig_free(Rig *rig)
{
    if (!rig)
        return;
    names_free(&rig->index);
    strings_free(&rig->notes);
    arena_free(&rig->arena);
    free(rig);
}

const char *rig_title(const Rig *rig)
{
    const char *id = rig->id + (text_starts_with(rig->id, "geometry.") ? strlen("geometry.") : 0);
    return rig->path && text_equal(id, "unknown") ? path_name(rig->path) : id;
}

const RigBone *rig_find_bone(const Rig *rig, const char *name)
{
    const size_t index = rig ? names_get(&rig->index, name) : NOT_FOUND;
    if (index == NOT_FOUND)
        return NULL;
    const bool names_repeat = rig->index.count < rig->bone_count;
    for (size_t i = index; names_repeat && i < rig->bone_count; i++)
        if (text_equal(rig->bones[i].name, name))
            return &rig->bones[i];
    return &rig->bones[index];
}

BoneValues rig_rest_values(const Rig *rig, const char *bone)
{
    BoneValues rest = bone_values_default();
    const RigBone *found = rig_find_bone(rig, bone);
    if (!found)
        return rest;
    const Vec3 *base =
        found->parent == NOT_FOUND ? &ENTITY_PIVOT : &rig->bones[found->parent].pivot;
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
