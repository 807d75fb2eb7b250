/* Moves the cursor from a bone to one of its relatives in the rig. */
#include "../cursor.h"
#include "posing.h"

#include "keybone/base/text.h"
#include "keybone/edit/pairing.h"

/* In the order of RELATIVES. */
typedef enum { PARENT, CHILD, NEXT_SIBLING, PREVIOUS_SIBLING, TWIN } Relative;

/* Going down retraces the way up, so that a look at the parent is easily taken back. */
static const RigBone *child_of(const Rig *rig, const RigBone *bone, const char *came_from)
{
    const RigBone *below = came_from ? rig_find_bone(rig, came_from) : NULL;
    for (; below; below = rig_parent_of(rig, below))
        if (rig_parent_of(rig, below) == bone)
            return below;
    const RigBone *next = bone + 1;
    if (next < rig->bones + rig->bone_count && rig_parent_of(rig, next) == bone)
        return next;
    return NULL;
}

/* The siblings go round. */
static const RigBone *sibling_of(const Rig *rig, const RigBone *bone, bool forward)
{
    const size_t count = rig->bone_count;
    const size_t index = (size_t)(bone - rig->bones);
    for (size_t distance = 1; distance < count; distance++) {
        const size_t steps = forward ? distance : count - distance;
        const RigBone *other = &rig->bones[(index + steps) % count];
        if (other->parent == bone->parent)
            return other;
    }
    return NULL;
}

static const RigBone *twin_of(Session *session, const Rig *rig, const RigBone *bone)
{
    Pairing *pairing = mirror_pairing(session, session_clip(session));
    const RigBone *twin = rig_find_bone(rig, pairing_partner(pairing, bone->name));
    pairing_free(pairing);
    return twin == bone ? NULL : twin;
}

static void note_way_up(PoseMode *mode, const Rig *rig, const RigBone *bone)
{
    const RigBone *first = mode->came_from ? rig_find_bone(rig, mode->came_from) : NULL;
    if (!first || !rig_bone_is_within(first, rig, bone))
        mem_replace_string(&mode->came_from, bone->name);
}

static const RigBone *find_relative(const Call *call, const Rig *rig, const RigBone *bone,
                                    Relative relative)
{
    PoseMode *mode = pose_mode_of(call->host);
    if (relative == PARENT) {
        note_way_up(mode, rig, bone);
        return rig_parent_of(rig, bone);
    }
    if (relative == CHILD)
        return child_of(rig, bone, mode->came_from);
    if (relative == TWIN)
        return twin_of(call->session, rig, bone);
    return sibling_of(rig, bone, relative == NEXT_SIBLING);
}

bool posing_walk_skeleton(const Call *call)
{
    static const char *const names[] = {"parent", "child", "sibling", "sibling", "twin"};
    Editor *editor = call->host;
    const size_t relative = call_choice(call, 0, RELATIVES);
    if (relative == NOT_FOUND || !session_need_clip(call->session, call->error))
        return false;
    const Rig *rig = document_rig(call->session->document);
    if (!rig || rig->bone_count == 0)
        return REFUSE(call->error, "there is no rig to walk through; give one with: rig FILE");
    const Row *row = cursor_row(editor);
    /* From a row that is no bone of the rig, any step leads into the rig. */
    const RigBone *found = &rig->bones[0];
    if (row && row->rig_bone != NOT_FOUND)
        found = find_relative(call, rig, &rig->bones[row->rig_bone], (Relative)relative);
    if (!found)
        return REFUSE(call->error, "%s has no %s", editor->cursor->bone, names[relative]);
    posing_go_to_bone(editor, found->name);
    mem_replace_string(&pose_mode_of(editor)->stepped_to, found->name);
    return true;
}
