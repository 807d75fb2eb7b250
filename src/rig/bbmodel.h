/* Blockbench projects, as rigs. */
#ifndef KEYBONE_RIG_BBMODEL_H
#define KEYBONE_RIG_BBMODEL_H

#include "keybone/rig/rig.h"

/* The same model as the tree of a geometry file, whose geometry has the project's texture, as a
 * data URL, in "embedded_texture". The caller deletes it. */
cJSON *bbmodel_to_geometry(const cJSON *project);

#endif
