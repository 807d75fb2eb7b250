/* Finds where a posed bone, with all that it carries, comes nearest to the ground. */
#include "posed_bone.h"

#include "keybone/rig/mesh.h"

/* Unlike pose_shows_bone, this does not depend on what the editor hides or has selected. */
static bool is_solid(const Pose *pose, size_t bone)
{
    const Rig *rig = pose_rig(pose);
    const RigBone *rest = &rig->bones[bone];
    return !pose_bone(pose, bone)->collapsed && !rest->never_render && !rig_leaves_out(rig, rest);
}

bool pose_own_lowest_corner(const Pose *pose, size_t bone, Point *lowest)
{
    const RigBone *rest = &pose_rig(pose)->bones[bone];
    if (!is_solid(pose, bone))
        return false;
    bool found = false;
    for (size_t i = 0; i < rest->cube_count; i++) {
        Point corners[CORNER_COUNT];
        pose_cube(pose, bone, i, corners);
        for (size_t k = 0; k < cube_point_count(&rest->cubes[i]); k++) {
            const Point point = cube_point(&rest->cubes[i], corners, k);
            if (!found || point.axis[1] < lowest->axis[1])
                *lowest = point;
            found = true;
        }
    }
    return found;
}

bool pose_lowest_corner(const Pose *pose, size_t bone, Point *lowest)
{
    const Rig *rig = pose_rig(pose);
    bool found = pose_own_lowest_corner(pose, bone, lowest);
    const size_t end = rig_subtree_end(rig, bone);
    for (size_t i = bone + 1; i < end; i++) {
        Point corner;
        if (rig->bones[i].prop != PROP_NONE || !pose_own_lowest_corner(pose, i, &corner))
            continue;
        if (!found || corner.axis[1] < lowest->axis[1])
            *lowest = corner;
        found = true;
    }
    return found;
}
