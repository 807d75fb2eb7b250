/* All the rigs that one clip is played on. A resolver shows a clip on one rig, but a pack may share
 * the clip between several, such as a creature's male and female. */
#ifndef KEYBONE_PACK_OWN_RIGS_H
#define KEYBONE_PACK_OWN_RIGS_H

#include "keybone/pack/pack.h"

/* The rigs have no cubes, and belong to the index. The caller frees the list. */
typedef ARRAY(const Rig *) OwnRigs;

/* Adds the rigs of every entity that names the clip. Returns false if one of those entities has a
 * geometry that the pack lacks, so that its bones are not known. */
bool own_rigs_of_entities(PackIndex *index, const char *file, const char *clip, OwnRigs *rigs);
/* Adds the rigs that a mod's resolvers, display files or model list tie to the animation file. */
void own_rigs_of_file(PackIndex *index, const char *file, OwnRigs *rigs);
/* Adds the rigs whose names extend the file's, as newt_baby.geo.json does newt.animation.json's. */
void own_rigs_of_variants(PackIndex *index, const char *file, OwnRigs *rigs);

#endif
