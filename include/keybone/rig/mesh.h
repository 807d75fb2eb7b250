/* Meshes: shapes of triangles and quads. A rig holds a mesh as a Cube, the box that just contains
 * it, so a mesh is posed, selected and picked as any cube is. Only what needs the true shape looks
 * inside the box. */
#ifndef KEYBONE_RIG_MESH_H
#define KEYBONE_RIG_MESH_H

#include "keybone/rig/pose.h"

enum { MESH_FACE_MOST_CORNERS = 4 };

typedef struct {
    Vec3 position;           /* at rest, in the rig's coordinates */
    float share[AXIS_COUNT]; /* the same place, from 0 to 1 along each edge of the box */
} MeshVertex;

typedef struct {
    uint32_t vertex;
    float u, v; /* shares of the texture's width and height, from its top left */
} MeshCorner;

/* Its corners run anticlockwise as it is seen from outside. A quad is drawn as two triangles that
 * meet from its first corner to its third. */
typedef struct {
    MeshCorner corners[MESH_FACE_MOST_CORNERS];
    uint16_t corner_count; /* 3 or 4 */
    uint16_t texture;      /* as in FaceUv */
} MeshFace;

/* An edge that an outline may show. */
typedef struct {
    uint32_t from, to; /* vertices */
    uint32_t faces[2]; /* on each side; both are the same where the surface ends */
    bool is_crease;    /* the faces meet at a sharp angle */
} MeshEdge;

struct Mesh {
    const MeshVertex *vertices; /* each belongs to a face */
    size_t vertex_count;
    const MeshFace *faces;
    size_t face_count;
    const MeshEdge *edges; /* none if the faces are too many to be outlined */
    size_t edge_count;
};

/* The unit vector that points out of a face, or zero if the face has no area. */
Vec3 mesh_face_normal(const Mesh *mesh, const MeshFace *face);

/* The points that a cube's shape reaches to are its eight corners, or its mesh's vertices. */
static inline size_t cube_point_count(const Cube *cube)
{
    return cube->mesh ? cube->mesh->vertex_count : CORNER_COUNT;
}

/* `corners` are the cube's, as pose_cube gives them or after a camera has projected them. */
static inline Point cube_point(const Cube *cube, const Point corners[CORNER_COUNT], size_t index)
{
    if (!cube->mesh)
        return corners[index];
    const float *share = cube->mesh->vertices[index].share;
    Point point = corners[0];
    for (size_t edge = 0; edge < AXIS_COUNT; edge++)
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            point.axis[axis] +=
                share[edge] * (corners[1U << edge].axis[axis] - corners[0].axis[axis]);
    return point;
}

#endif
