/* Finds where a posed bone, with all that it carries, comes nearest to the ground. */
#include "posed_bone.h"

/* Unlike pose_shows_bone, this does not depend on what the editor hides or has selected. */
static bool is_solid(const Pose *pose, size_t bone)
{
    const Rig *rig = pose_rig(pose);
    const RigBone *rest = &rig->bones[bone];
    return !pose_bone(pose, bone)->collapsed && !rest->never_render && !rig_leaves_out(rig, rest);
}

bool pose_own_lowest_corner(const Pose *pose, size_t bone, Point *lowest)
{
    const size_t cube_count = pose_rig(pose)->bones[bone].cube_count;
    if (cube_count == 0 || !is_solid(pose, bone))
        return false;
    for (size_t cube = 0; cube < cube_count; cube++) {
        Point corners[CORNER_COUNT];
        pose_cube(pose, bone, cube, corners);
        if (cube == 0)
            *lowest = corners[0];
        for (size_t k = 0; k < CORNER_COUNT; k++)
            if (corners[k].axis[1] < lowest->axis[1])
                *lowest = corners[k];
    }
    return true;
}

bool pose_lowest_corner(const Pose *pose, size_t bone, Point *lowest)
{
    const Rig *rig = pose_rig(pose);
    bool found = pose_own_lowest_corner(pose, bone, lowest);
    for (size_t i = bone + 1; i < rig->bone_count; i++) {
        if (rig->bones[i].depth <= rig->bones[bone].depth)
            break;
        Point corner;
        if (rig->bones[i].prop != PROP_NONE || !pose_own_lowest_corner(pose, i, &corner))
            continue;
        if (!found || corner.axis[1] < lowest->axis[1])
            *lowest = corner;
        found = true;
    }
    return found;
}
