#ifndef KEYBONE_RIG_ASSEMBLE_H
#define KEYBONE_RIG_ASSEMBLE_H

#include "keybone/rig/rig.h"

/* A bone before its parent has been found. */
typedef struct {
    RigBone bone;
    const char *parent_name; /* or NULL */
} LooseBone;

/* Links the bones, orders them depth first and stores them in the rig. A parent that is missing,
 * or that would close a circle, is left out. */
void rig_assemble(Rig *rig, const LooseBone *bones, size_t count);

#endif
