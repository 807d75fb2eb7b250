/* The model of a Blockbench project, as a rig. */
#ifndef KEYBONE_RIG_BBMODEL_H
#define KEYBONE_RIG_BBMODEL_H

#include "keybone/rig/rig.h"

/* The size by which faces measure a texture. Its image may be a multiple of that. */
typedef struct {
    double width, height;
} UvSize;

/* A texture of a project. Its image is decoded when it is first asked for, and then kept. */
typedef struct ProjectTexture {
    const char *name;
    const char *source;        /* a data URL, or NULL */
    const char *relative_path; /* or NULL */
    const char *path;          /* on its author's machine, or NULL */
    const char *render_mode;   /* such as "emissive"; NULL for the usual one */
    UvSize uv_size;
    bool is_used;  /* by a face that is drawn */
    bool is_blank; /* it only stands in for the faces that have no texture */

    /* These are set by rig_texture. */
    bool is_loaded;
    Image image;       /* plain grey if it is blank or has a fault */
    int frame_count;   /* of an animated one, whose first frame is `image`; otherwise 1 */
    const char *fault; /* why it could not be read, or NULL */
} ProjectTexture;

typedef struct ProjectModel {
    Arena arena;
    /* Those that are used come before the rest. */
    ARRAY(ProjectTexture) textures;
    size_t loaded_texels;
    /* What the project has and the rig has not. */
    Strings hidden, unexported; /* the names of elements and groups */
    Strings undrawn_types;      /* of elements that are neither cubes nor meshes */
    bool has_ik;
} ProjectModel;

/* `root` needs nodes for OUTLINER_LEVELS levels. The rig does not refer to them, and its bones have
 * the names and the order of the outliner's. The caller frees it. */
NEVER_NULL Rig *rig_of_project(const char *path, const JsonNode *root, RigDetail detail);
/* The id that rig_of_project gives the rig. */
const char *project_geometry_id(Arena *arena, const JsonNode *root);
/* A number that changes if any part of the project's text that its rig is made from does. */
uint64_t project_model_hash(const JsonNode *root);
void project_model_free(ProjectModel *model);

/* 0 unless the rig is a project's. */
size_t rig_texture_count(const Rig *rig);
/* Loads the texture if that has not been done. It lasts as long as the rig. */
NEVER_NULL const ProjectTexture *rig_texture(const Rig *rig, size_t index);
/* The image of the rig's `main_texture`. NULL if none of the textures that it wears can be read. */
const Image *rig_main_texture(const Rig *rig);

#endif
