/* Poses a rig at rest, and notes each bone's place, extent, side and chain. */
#include "anatomy.h"

#include "keybone/base/text.h"

#include <cglm/struct.h>
#include <math.h>

/* In pixels. Authors leave bones of the middle half a pixel off it. */
static const float LEAST_OFF_CENTRE = 0.75F;

static void box_add(Box *box, vec3s point)
{
    if (!box->is_filled)
        *box = (Box){point, point, true};
    box->low = glms_vec3_minv(box->low, point);
    box->high = glms_vec3_maxv(box->high, point);
}

static void box_join(Box *box, Box other)
{
    if (!other.is_filled)
        return;
    box_add(box, other.low);
    box_add(box, other.high);
}

vec3s box_centre(Box box)
{
    return glms_vec3_center(box.low, box.high);
}

static Box box_of_cubes(const Pose *pose, size_t index)
{
    const RigBone *bone = &pose_rig(pose)->bones[index];
    Box box = {0};
    for (size_t cube = 0; bone->prop == PROP_NONE && cube < bone->cube_count; cube++) {
        Point corners[CORNER_COUNT];
        pose_cube(pose, index, cube, corners);
        for (size_t k = 0; k < CORNER_COUNT; k++)
            box_add(&box, point_to_floats(corners[k]));
    }
    return box;
}

static Side side_of(const BoneFacts *bone)
{
    if (bone->words.side != SIDE_NONE || bone->words.part == PART_TRUNK)
        return bone->words.side;
    const float x = bone->own.is_filled ? box_centre(bone->own).x : bone->pivot.x;
    if (fabsf(x) < LEAST_OFF_CENTRE)
        return SIDE_NONE;
    return x > 0 ? SIDE_LEFT : SIDE_RIGHT;
}

bool anatomy_starts_chain(const Anatomy *anatomy, size_t bone)
{
    const size_t parent = anatomy->rig->bones[bone].parent;
    if (parent == NOT_FOUND)
        return true;
    const BoneFacts *own = &anatomy->bones[bone];
    const BoneFacts *above = &anatomy->bones[parent];
    return !*own->words.kind || !text_equal(own->words.kind, above->words.kind) ||
           own->side != above->side;
}

/* Children come after their parents, so going backwards finishes each bone before its parent. */
static void gather_upwards(Anatomy *anatomy)
{
    size_t filled_tops = 0;
    for (size_t i = anatomy->rig->bone_count; i-- > 0;) {
        const BoneFacts *bone = &anatomy->bones[i];
        const size_t parent = anatomy->rig->bones[i].parent;
        if (parent == NOT_FOUND) {
            box_join(&anatomy->box, bone->whole);
            if (bone->whole.is_filled || anatomy->rig->cube_count == 0) {
                /* A rig with several such bones has no one root. */
                filled_tops++;
                anatomy->root = filled_tops == 1 ? i : NOT_FOUND;
            }
            continue;
        }
        BoneFacts *above = &anatomy->bones[parent];
        box_join(&above->whole, bone->whole);
        if (!anatomy_starts_chain(anatomy, i) && bone->chain_length + 1 >= above->chain_length) {
            above->next = i;
            above->chain_length = bone->chain_length + 1;
        }
    }
}

Anatomy *anatomy_read(Arena *arena, const Rig *rig)
{
    Anatomy *anatomy = arena_alloc(arena, 1, sizeof *anatomy);
    *anatomy = (Anatomy){.rig = rig,
                         .bones = arena_alloc(arena, rig->bone_count, sizeof(BoneFacts)),
                         .root = NOT_FOUND};
    Pose *pose = pose_create(rig);
    Box pivots = {0};
    size_t named = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        BoneFacts *bone = &anatomy->bones[i];
        *bone = (BoneFacts){.words = bone_words_read(arena, rig->bones[i].name),
                            .pivot = point_to_floats(pose_pivot(pose, i)),
                            .orientation = pose_rotation(pose, i),
                            .own = box_of_cubes(pose, i),
                            .next = NOT_FOUND,
                            .chain_length = 1};
        bone->whole = bone->own;
        bone->side = side_of(bone);
        box_add(&pivots, bone->pivot);
        if (bone->words.part != PART_UNKNOWN)
            named++;
    }
    pose_free(pose);
    gather_upwards(anatomy);
    if (!anatomy->box.is_filled)
        anatomy->box = pivots;
    anatomy->size = fmaxf(glms_vec3_distance(anatomy->box.low, anatomy->box.high), 1);
    anatomy->is_named = named * 4 >= rig->bone_count;
    return anatomy;
}

vec3s anatomy_share(const Anatomy *anatomy, vec3s point)
{
    const vec3s extent = glms_vec3_sub(anatomy->box.high, anatomy->box.low);
    /* A thin rig's depth would otherwise make much of a small offset. */
    const vec3s least = glms_vec3_broadcast(anatomy->size / 3);
    return glms_vec3_div(glms_vec3_sub(point, box_centre(anatomy->box)),
                         glms_vec3_maxv(extent, least));
}
