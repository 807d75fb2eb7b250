/* The rigs near an animation file. They belong to the index. */
#ifndef KEYBONE_PACK_NEIGHBOURS_H
#define KEYBONE_PACK_NEIGHBOURS_H

#include "keybone/pack/pack.h"

typedef struct Neighbours Neighbours;

/* This only lists the files. The base's come last. */
NEVER_NULL Neighbours *neighbours_of(PackIndex *index, const char *file);

/* The geometries of all the files that may hold rigs, the nearest first, which the first call
 * reads. */
NEVER_NULL const GeometrySet *neighbours_geometries(Neighbours *neighbours);
/* The rig, without cubes, of the geometry at that place in the set. */
NEVER_NULL const Rig *neighbours_rig(Neighbours *neighbours, size_t place);
bool neighbours_have_bone(Neighbours *neighbours, const char *bone);

/* Places in the set of geometries, in rising order. The caller frees the array. */
typedef ARRAY(size_t) NeighbourPlaces;

/* Those whose id has the same words as a name, as geometry.fire_newt has for FireNewt.json. */
NeighbourPlaces neighbours_with_id_like(Neighbours *neighbours, const char *name);
/* All those that have at least so many of the bones, and perhaps some others. */
NeighbourPlaces neighbours_that_may_have(Neighbours *neighbours, const Strings *bones,
                                         size_t least);

#endif
