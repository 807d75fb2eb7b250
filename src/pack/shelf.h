/* The inside of a shelf of rigs, for the search among them. */
#ifndef KEYBONE_PACK_SHELF_H
#define KEYBONE_PACK_SHELF_H

#include "keybone/pack/pack.h"

struct RigShelf {
    char *folder; /* of the file that it was last asked about, or NULL */
    const char *base;
    Strings paths; /* of the files that were read into `set` */
    GeometrySet set;
    ARRAY(Rig *) rigs; /* one for each geometry of the set, without cubes */
};

bool geometry_set_read_file(GeometrySet *set, const char *path, Error *error);
/* Passes over the files that cannot be read. */
void geometry_set_read_files(GeometrySet *set, const Strings *paths);

#endif
