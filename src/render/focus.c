/* Decides which bones stand out when one is selected. */
#include "marks.h"

static bool shows_cubes(const Pose *pose, size_t bone)
{
    return pose_rig(pose)->bones[bone].cube_count > 0 && pose_shows_bone(pose, bone);
}

/* A bone with nothing of its own to show passes the selection on to its children. */
static Focus inherited_focus(const Pose *pose, const Focus *focus, size_t parent)
{
    if (parent == NOT_FOUND || focus[parent] == FOCUS_DIMMED)
        return FOCUS_DIMMED;
    if (focus[parent] == FOCUS_SELECTED && !shows_cubes(pose, parent))
        return FOCUS_SELECTED;
    return FOCUS_CARRIED;
}

Focus *focus_find(const Pose *pose, size_t selected)
{
    const Rig *rig = pose_rig(pose);
    Focus *focus = mem_alloc(rig->bone_count, sizeof *focus);
    if (selected == NOT_FOUND)
        return focus;
    bool shows_selection = false;
    bool shows_others = false;
    for (size_t i = 0; i < rig->bone_count; i++) {
        focus[i] = FOCUS_SELECTED;
        if (i != selected)
            focus[i] = inherited_focus(pose, focus, rig->bones[i].parent);
        if (shows_cubes(pose, i) && focus[i] == FOCUS_DIMMED)
            shows_others = true;
        else if (shows_cubes(pose, i))
            shows_selection = true;
    }
    if (shows_selection && shows_others)
        return focus;
    /* The selection is all of the figure or none of it, so there is nothing to tell apart. */
    for (size_t i = 0; i < rig->bone_count; i++)
        focus[i] = i == selected ? FOCUS_SELECTED : FOCUS_PLAIN;
    return focus;
}
