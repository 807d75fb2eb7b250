/* Where packs keep their rigs and textures. */
#ifndef KEYBONE_PACK_LAYOUTS_H
#define KEYBONE_PACK_LAYOUTS_H

#include "keybone/pack/pack.h"

/* Lists of paths that belong to the index. */
typedef ARRAY(const Strings *) FileLists;

/* Adds the files that may hold the rig of an animation file, the nearest first. */
void layouts_list_rigs(PackIndex *index, const char *file, FileLists *lists);
/* Adds the files in a pack's folders of models. */
void layouts_list_rigs_of_pack(PackIndex *index, const char *pack, FileLists *lists);
/* The files that a rig's file may inherit from. */
const Strings *layouts_list_relatives(PackIndex *index, const char *rig_file);

/* A rig that wants a texture. The examples are for PACK/geo/mobs/cow.geo.json. */
typedef struct {
    const Rig *rig;
    const char *pack;      /* the folder above its folder of models: PACK */
    const char *subfolder; /* below the folder of models: "/mobs", or "" if there is none */
    const char *stem;      /* "cow" */
    const char *file;      /* the animation file, or NULL */
    const char *clip;      /* or NULL */
} RigInPack;

/* The path of an image that exists, or NULL. The caller frees it. */
char *layouts_find_texture(const RigInPack *place);

#endif
