/* Writes a rig as a geometry file. */
#ifndef KEYBONE_RIG_WRITE_GEOMETRY_H
#define KEYBONE_RIG_WRITE_GEOMETRY_H

#include "keybone/rig/bbmodel.h"

/* Where one of the rig's textures lies on the file's only texture, in the file's UV units. */
typedef struct {
    double u, v;
    UvSize size;
} UvPlace;

typedef struct {
    const char *id;
    UvSize texture_size;
    const UvPlace *places; /* one for each of a project's textures; NULL to leave UV as it is */
} GeometryLayout;

/* What was written that not every runtime reads, and what could not be written. */
typedef struct {
    size_t bone_count, cube_count, mesh_count;
    size_t per_face_count; /* of cubes whose UV is not a box */
    bool has_uv_rotation;
    Strings repeated_locators; /* left out, since an earlier one has the name */
} GeometryReport;

/* Leaves out the bones that are never rendered. The caller frees the report's strings. */
GeometryReport rig_write_geometry(const Rig *rig, const GeometryLayout *layout, Buffer *out);

#endif
