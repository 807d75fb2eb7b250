/* Decides which ink each bone is drawn in, so that left and right limbs can be told apart. */
#include "picture.h"

Side *render_find_sides(const Rig *rig)
{
    Side *sides = mem_alloc(rig->bone_count, sizeof *sides);
    Pairing *pairing = pairing_create(&(PairingRules){.rig = rig}, NULL);
    /* Parents come before their children, so a parent's side is already known. */
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        sides[i] = bone_name_side(bone->name);
        if (sides[i] == SIDE_NONE && bone->parent != NOT_FOUND)
            sides[i] = sides[bone->parent];
        if (sides[i] == SIDE_NONE && pairing_partner(pairing, bone->name) != bone->name)
            sides[i] = bone->pivot.axis[0] > 0 ? SIDE_LEFT : SIDE_RIGHT;
    }
    pairing_free(pairing);
    return sides;
}

Ink ink_of_side(Side side)
{
    if (side == SIDE_LEFT)
        return INK_LEFT;
    if (side == SIDE_RIGHT)
        return INK_RIGHT;
    return INK_CENTRE;
}

Ink raster_ink(const Raster *raster, size_t bone)
{
    if (raster_selects(raster, bone))
        return INK_SELECTED;
    return ink_of_side(raster->paint->sides[bone]);
}
