/* What the parts of the reader of projects share. */
#ifndef KEYBONE_RIG_BBMODEL_PARTS_H
#define KEYBONE_RIG_BBMODEL_PARTS_H

#include "keybone/rig/bbmodel.h"
#include "keybone/target/model_formats.h"

/* An entry of the project's `textures`. */
typedef struct {
    const JsonNode *node;
    size_t place; /* among the rig's textures, or NOT_FOUND until a face uses it */
} SavedTexture;

/* Numbers a project's textures for its rig, in the order in which faces use them. */
typedef struct {
    ProjectModel *model;
    ARRAY(SavedTexture) saved;
    NameIndex by_uuid;
    UvSize resolution;
    TextureRules rules;
    size_t only;  /* the saved one that all faces wear if the rules say so, or NOT_FOUND so far */
    size_t blank; /* its place among the rig's textures, or NOT_FOUND */
    size_t unknown_count; /* the faces that name a texture which the project has not */
    bool is_over_limit;
} TextureTable;

TextureTable texture_table_read(ProjectModel *model, const JsonNode *root);
/* Gives the rig's number for the `texture` of a face, which may be NULL but not JSON's null. */
uint16_t texture_table_use(TextureTable *table, const JsonNode *texture);
UvSize texture_table_uv_size(const TextureTable *table, uint16_t texture);
/* Adds the textures that no face uses, and frees the table. */
void texture_table_finish(TextureTable *table, Rig *rig);

/* A project's X axis points the other way from a rig's. These read a place and a turn, which are
 * zero if the node is NULL, into the rig's coordinates. */
Vec3 project_place(const JsonNode *node);
Vec3 project_turn(const JsonNode *node);

/* The element must have nodes for all its levels. `box_uv` is for a cube that does not say. */
Cube project_cube(const JsonNode *element, bool box_uv, TextureTable *textures);
/* Returns false if it has no face to draw. Damaged faces are left out, and counted. */
bool project_mesh(const JsonNode *element, TextureTable *textures, Arena *arena, Cube *cube,
                  size_t *damaged_count);

#endif
