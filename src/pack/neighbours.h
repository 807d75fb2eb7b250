/* The rigs near an animation file. They belong to the index. */
#ifndef KEYBONE_PACK_NEIGHBOURS_H
#define KEYBONE_PACK_NEIGHBOURS_H

#include "keybone/pack/pack.h"

typedef struct Neighbours Neighbours;

/* This only lists the files. The base's come last. */
NEVER_NULL Neighbours *neighbours_of(PackIndex *index, const char *file);
/* The files that may hold rigs, the nearest first. */
NEVER_NULL const Strings *neighbours_files(const Neighbours *neighbours);
/* The geometries of all those files, which the first call reads. */
NEVER_NULL const GeometrySet *neighbours_geometries(Neighbours *neighbours);
/* The rig, without cubes, of the geometry at that place in the set. */
NEVER_NULL const Rig *neighbours_rig(Neighbours *neighbours, size_t place);
bool neighbours_have_bone(Neighbours *neighbours, const char *bone);

#endif
