/* Where each face of a cube lies on the texture. */
#ifndef KEYBONE_RIG_UV_H
#define KEYBONE_RIG_UV_H

#include "keybone/rig/rig.h"

/* Unfolds the cube from that corner of the texture. */
void cube_set_box_uv(Cube *cube, double u, double v, bool mirror);
/* One face, at its size in the rig. */
FaceUv cube_face_uv(const Cube *cube, CubeFace face, double u, double v);

#endif
