/* Decides which bones stand out when one is selected. */
#include "marks.h"

#include <stdlib.h>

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

/* What the selection and the other bones have to show. */
typedef struct {
    bool selection, others;
} Shown;

static Shown pass_focus_down(const Pose *pose, size_t selected, Focus *focus)
{
    const Rig *rig = pose_rig(pose);
    Shown shown = {0};
    for (size_t i = 0; i < rig->bone_count; i++) {
        focus[i] = FOCUS_SELECTED;
        if (i != selected)
            focus[i] = inherited_focus(pose, focus, rig->bones[i].parent);
        if (!shows_cubes(pose, i))
            continue;
        if (focus[i] == FOCUS_DIMMED)
            shown.others = true;
        else
            shown.selection = true;
    }
    return shown;
}

Focus *focus_find(const Pose *pose, size_t selected)
{
    const size_t count = pose_rig(pose)->bone_count;
    Focus *focus = mem_alloc(count, sizeof *focus);
    const Shown shown = pass_focus_down(pose, selected, focus);
    if (shown.selection && shown.others)
        return focus;
    /* The selection is all of the figure or none of it, so there is nothing to tell apart. */
    for (size_t i = 0; i < count; i++)
        focus[i] = i == selected ? FOCUS_SELECTED : FOCUS_PLAIN;
    return focus;
}

bool focus_is_whole_figure(const Pose *pose, size_t selected)
{
    Focus *focus = mem_alloc(pose_rig(pose)->bone_count, sizeof *focus);
    const Shown shown = pass_focus_down(pose, selected, focus);
    free(focus);
    return shown.selection && !shown.others;
}
