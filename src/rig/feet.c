/* Each bone that touches the floor leaves a print. Going down from the root, the first bone whose
 * descendants' prints lie together, and on one side of the body, is a leg. */
#include "keybone/rig/feet.h"

#include "keybone/rig/joint.h"
#include "keybone/rig/mesh.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdlib.h>

/* All in pixels. A cube within TOUCH of the floor stands on it, and one within FLAT of a foot's
 * lowest point is part of its sole. Toes are less than TOE_GAP apart. */
static const float TOUCH = 1.5F;
static const float FLAT = 0.5F;
static const float TOE_GAP = 2;
static const float OFF_CENTRE = 0.5F;

/* The box round a bone's lowest corners. */
typedef struct {
    size_t bone;
    vec3s box[2];
} Print;

typedef ARRAY(Print) Prints;

/* Widens the box to hold the bone's own points that are no higher than `height`. */
static void add_low_points(const Pose *pose, size_t bone, float height, vec3s box[2])
{
    const RigBone *rest = &pose_rig(pose)->bones[bone];
    for (size_t i = 0; i < rest->cube_count; i++) {
        Point corners[CORNER_COUNT];
        pose_cube(pose, bone, i, corners);
        for (size_t k = 0; k < cube_point_count(&rest->cubes[i]); k++) {
            const vec3s point = point_to_floats(cube_point(&rest->cubes[i], corners, k));
            if (point.y > height)
                continue;
            box[0] = glms_vec3_minv(box[0], point);
            box[1] = glms_vec3_maxv(box[1], point);
        }
    }
}

/* Of the bones from `first` up to `end`, those whose lowest corners are between the heights. */
static Prints find_prints(const Pose *pose, size_t first, size_t end, float low, float high)
{
    Prints prints = {0};
    for (size_t i = first; i < end; i++) {
        Point lowest;
        if (pose_rig(pose)->bones[i].prop != PROP_NONE || !pose_own_lowest_corner(pose, i, &lowest))
            continue;
        if (lowest.axis[1] < low || lowest.axis[1] > high)
            continue;
        Print print = {i, {point_to_floats(lowest), point_to_floats(lowest)}};
        add_low_points(pose, i, high, print.box);
        ARRAY_PUSH(prints, print);
    }
    return prints;
}

bool pose_find_sole(const Pose *standing, size_t bone, Sole *sole)
{
    Point lowest;
    if (!pose_lowest_corner(standing, bone, &lowest))
        return false;
    const size_t end = rig_subtree_end(pose_rig(standing), bone);
    Prints prints = find_prints(standing, bone, end, -INFINITY, lowest.axis[1] + FLAT);
    vec3s box[2] = {point_to_floats(lowest), point_to_floats(lowest)};
    ARRAY_EACH (const Print, print, prints) {
        box[0] = glms_vec3_minv(box[0], print->box[0]);
        box[1] = glms_vec3_maxv(box[1], print->box[1]);
    }
    ARRAY_FREE(prints);
    sole->middle = glms_vec3_center(box[0], box[1]);
    sole->middle.y = box[0].y;
    sole->breadth = fmaxf(box[1].x - box[0].x, box[1].z - box[0].z);
    return true;
}

bool pose_find_contact(const Pose *pose, size_t foot, Contact *contact)
{
    const size_t end = rig_subtree_end(pose_rig(pose), foot);
    bool found = false;
    for (size_t i = foot; i < end; i++) {
        Point corner;
        if (pose_rig(pose)->bones[i].prop != PROP_NONE || !pose_own_lowest_corner(pose, i, &corner))
            continue;
        const vec3s point = point_to_floats(corner);
        if (pose_joint_is_flat(pose, i) || (found && point.y >= contact->point.y))
            continue;
        *contact = (Contact){i, point, frame_to_inner(pose_bone_frame(pose, i), point)};
        found = true;
    }
    return found;
}

vec3s contact_travel(const Contact *contact, const Pose *later)
{
    const vec3s now = frame_to_outer(pose_bone_frame(later, contact->bone), contact->own_point);
    return glms_vec3_sub(now, contact->point);
}

static float side_of(const Print *print)
{
    return (print->box[0].x + print->box[1].x) / 2;
}

/* A bone with cubes that stands to one side is a leg, whatever tufts and spurs trail behind it. */
static bool is_leg(const Pose *pose, size_t bone)
{
    return pose_rig(pose)->bones[bone].cube_count > 0 &&
           fabsf(pose_pivot(pose, bone).axis[0]) > OFF_CENTRE;
}

/* Whether they are all on one side of the body, and on one leg or with no gap from front to back.
 */
static bool are_one_foot(const Print *prints, size_t count, bool on_one_leg)
{
    bool has_left = false;
    bool has_right = false;
    float rearmost_start = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        has_left = has_left || side_of(&prints[i]) > OFF_CENTRE;
        has_right = has_right || side_of(&prints[i]) < -OFF_CENTRE;
        rearmost_start = fmaxf(rearmost_start, prints[i].box[0].z);
    }
    if (has_left && has_right)
        return false;
    if (on_one_leg)
        return true;
    /* Behind each print, another must begin within a toe's gap, unless none begins there at all. */
    for (size_t i = 0; i < count; i++) {
        const float edge = prints[i].box[1].z + TOE_GAP;
        bool is_continued = rearmost_start <= edge;
        for (size_t j = 0; j < count && !is_continued; j++)
            is_continued = prints[j].box[0].z <= edge && prints[j].box[1].z > prints[i].box[1].z;
        if (!is_continued)
            return false;
    }
    return true;
}

static float area_of(const Print *print)
{
    return (print->box[1].x - print->box[0].x) * (print->box[1].z - print->box[0].z);
}

static float gap_between(const Print *a, const Print *b)
{
    return fmaxf(a->box[0].z - b->box[1].z, b->box[0].z - a->box[1].z);
}

/* The nearest common ancestor of the lowest prints. Those that lie apart from the largest of them,
 * as a tuft behind a paw does, are left out. */
static size_t bone_of_sole(const Rig *rig, const Print *prints, size_t count)
{
    float lowest = INFINITY;
    for (size_t i = 0; i < count; i++)
        lowest = fminf(lowest, prints[i].box[0].y);
    const Print *largest = prints;
    for (size_t i = 0; i < count; i++)
        if (largest->box[0].y > lowest + FLAT ||
            (prints[i].box[0].y <= lowest + FLAT && area_of(&prints[i]) > area_of(largest)))
            largest = &prints[i];
    size_t foot = NOT_FOUND;
    for (size_t i = 0; i < count; i++) {
        if (prints[i].box[0].y > lowest + FLAT || gap_between(&prints[i], largest) > TOE_GAP)
            continue;
        if (foot == NOT_FOUND)
            foot = prints[i].bone;
        while (!rig_bone_is_within(&rig->bones[prints[i].bone], rig, &rig->bones[foot]))
            foot = rig->bones[foot].parent;
    }
    return foot;
}

static BoneList feet_on_floor(const Pose *pose, float floor)
{
    const Rig *rig = pose_rig(pose);
    Prints prints = find_prints(pose, 0, rig->bone_count, floor - TOUCH, floor + TOUCH);
    BoneList sided = {0};
    BoneList central = {0};
    /* The prints are in the rig's order, so those of a bone's descendants stand together. */
    for (size_t bone = 0, next = 0; next < prints.count;) {
        const size_t end = rig_subtree_end(rig, bone);
        const Print *first = &prints.items[next];
        size_t count = 0;
        while (next + count < prints.count && first[count].bone < end)
            count++;
        if (count > 0 && !are_one_foot(first, count, is_leg(pose, bone))) {
            if (first->bone == bone)
                next++;
            bone++;
            continue;
        }
        if (count > 0) {
            BoneList *list = fabsf(side_of(first)) > OFF_CENTRE ? &sided : &central;
            ARRAY_PUSH(*list, bone_of_sole(rig, first, count));
        }
        next += count;
        bone = end;
    }
    ARRAY_FREE(prints);
    if (sided.count == 0)
        return central;
    ARRAY_FREE(central);
    return sided;
}

/* Most rigs stand at y = 0, even if they hide parts below it. Others stand on their lowest cube. */
BoneList pose_find_feet(const Pose *standing)
{
    BoneList feet = feet_on_floor(standing, 0);
    if (feet.count > 0)
        return feet;
    Prints all = find_prints(standing, 0, pose_rig(standing)->bone_count, -INFINITY, INFINITY);
    float lowest = INFINITY;
    ARRAY_EACH (const Print, print, all)
        lowest = fminf(lowest, print->box[0].y);
    ARRAY_FREE(all);
    return feet_on_floor(standing, lowest);
}
