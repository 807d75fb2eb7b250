/* A mesh while it is being read. */
#ifndef KEYBONE_RIG_MESH_DRAFT_H
#define KEYBONE_RIG_MESH_DRAFT_H

#include "keybone/rig/mesh.h"

/* A zeroed MeshDraft is empty. Every corner of a face must name one of the positions. */
typedef struct {
    ARRAY(Vec3) positions;
    ARRAY(MeshFace) faces;
} MeshDraft;

/* Makes the cube that holds the mesh, and frees the draft. Returns false if it has no faces. */
bool mesh_draft_finish(MeshDraft *draft, Arena *arena, Cube *cube);

#endif
