/* The meshes of geometry files. */
#ifndef KEYBONE_RIG_POLY_MESH_H
#define KEYBONE_RIG_POLY_MESH_H

#include "keybone/rig/rig.h"

/* Reads a bone's `poly_mesh` into the rig's arena. The rig must know its texture's size already.
 * Damaged faces are left out, with a note. Returns false if no face remains. */
bool poly_mesh_read(Rig *rig, const char *bone, const JsonNode *node, Cube *cube);

#endif
