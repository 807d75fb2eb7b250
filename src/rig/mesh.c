/* Finishes a mesh: puts it in its box, and finds the edges that an outline may show. */
#include "mesh_draft.h"

#include "keybone/rig/vector.h"

#include <math.h>
#include <stdlib.h>

/* The edges of a mesh of more faces than this would be noise in a terminal, so it is shaded. */
enum { MOST_OUTLINED_FACES = 600 };
/* Faces meet in a crease if their normals are more than 50 degrees apart. So the sides of an
 * eight-sided pillar count as one round surface. */
static const double CREASE_COSINE = 0.64;

/* One face's side of an edge. Its ends are in order of position, since files often give each face
 * vertices of its own, and then only their positions show that two faces meet. */
typedef struct {
    const MeshVertex *from, *to;
    uint32_t face;
} HalfEdge;

Vec3 mesh_face_normal(const Mesh *mesh, const MeshFace *face)
{
    /* The diagonals serve a triangle too, whose last corner is its third. */
    const MeshCorner *corners = face->corners;
    const MeshVertex *vertices = mesh->vertices;
    const Vec3 first =
        vec3_add(vertices[corners[2].vertex].position, vertices[corners[0].vertex].position, -1);
    const Vec3 second = vec3_add(vertices[corners[face->corner_count - 1].vertex].position,
                                 vertices[corners[1].vertex].position, -1);
    /* A rig's axes are left-handed, so the second comes first in the cross product. */
    const Vec3 normal = vec3_cross(second, first);
    const double length = sqrt(vec3_dot(normal, normal));
    if (length == 0)
        return normal;
    return vec3_add((Vec3){{0}}, normal, 1 / length);
}

/* Keeps the positions that the faces use, and numbers the faces' corners to match. */
static MeshVertex *keep_used_vertices(MeshDraft *draft, Arena *arena, size_t *count)
{
    MeshVertex *vertices = arena_alloc(arena, draft->positions.count, sizeof *vertices);
    uint32_t *numbers =
        mem_alloc(draft->positions.count, sizeof *numbers); /* from 1; 0 if unused */
    ARRAY_EACH (MeshFace, face, draft->faces) {
        for (size_t k = 0; k < face->corner_count; k++) {
            const uint32_t old = face->corners[k].vertex;
            if (numbers[old] == 0) {
                vertices[(*count)++].position = draft->positions.items[old];
                numbers[old] = (uint32_t)*count;
            }
            face->corners[k].vertex = numbers[old] - 1;
        }
    }
    free(numbers);
    return vertices;
}

static void fit_box(Cube *cube, MeshVertex *vertices, size_t count)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (size_t i = 0; i < count; i++) {
            low = fmin(low, vertices[i].position.axis[axis]);
            high = fmax(high, vertices[i].position.axis[axis]);
        }
        cube->origin.axis[axis] = low;
        cube->size.axis[axis] = high - low;
        for (size_t i = 0; i < count && high > low; i++)
            vertices[i].share[axis] =
                (float)((vertices[i].position.axis[axis] - low) / (high - low));
    }
}

static int compare_positions(const MeshVertex *a, const MeshVertex *b)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (a->position.axis[axis] != b->position.axis[axis])
            return a->position.axis[axis] < b->position.axis[axis] ? -1 : 1;
    return 0;
}

static int compare_half_edges(const void *first, const void *second)
{
    const HalfEdge *a = first;
    const HalfEdge *b = second;
    const int by_start = compare_positions(a->from, b->from);
    return by_start != 0 ? by_start : compare_positions(a->to, b->to);
}

/* Returns them sorted, so that the halves of an edge are neighbours. The caller frees them. */
static HalfEdge *list_half_edges(const Mesh *mesh, size_t *count)
{
    HalfEdge *halves = mem_alloc(mesh->face_count * MESH_FACE_MOST_CORNERS, sizeof *halves);
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        const MeshFace *face = &mesh->faces[i];
        for (size_t k = 0; k < face->corner_count; k++) {
            const size_t next = (k + 1) % face->corner_count;
            const MeshVertex *from = &mesh->vertices[face->corners[k].vertex];
            const MeshVertex *to = &mesh->vertices[face->corners[next].vertex];
            const int order = compare_positions(from, to);
            if (order != 0)
                halves[(*count)++] = order < 0 ? (HalfEdge){from, to, i} : (HalfEdge){to, from, i};
        }
    }
    array_sort(halves, *count, sizeof *halves, compare_half_edges);
    return halves;
}

static void find_edges(Mesh *mesh, Arena *arena)
{
    size_t count = 0;
    HalfEdge *halves = list_half_edges(mesh, &count);
    MeshEdge *edges = arena_alloc(arena, count, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        const HalfEdge *half = &halves[i];
        if (i + 1 < count && compare_half_edges(half, half + 1) == 0)
            i++;
        const uint32_t other = halves[i].face;
        const double cosine = vec3_dot(mesh_face_normal(mesh, &mesh->faces[half->face]),
                                       mesh_face_normal(mesh, &mesh->faces[other]));
        edges[mesh->edge_count++] = (MeshEdge){.from = (uint32_t)(half->from - mesh->vertices),
                                               .to = (uint32_t)(half->to - mesh->vertices),
                                               .faces = {half->face, other},
                                               .is_crease = cosine < CREASE_COSINE};
    }
    mesh->edges = edges;
    free(halves);
}

bool mesh_draft_finish(MeshDraft *draft, Arena *arena, Cube *cube)
{
    const bool has_faces = draft->faces.count > 0;
    if (has_faces) {
        Mesh *mesh = arena_alloc(arena, 1, sizeof *mesh);
        MeshVertex *vertices = keep_used_vertices(draft, arena, &mesh->vertex_count);
        /* A bone's `inflate` does not apply to a mesh. */
        *cube = (Cube){.mesh = mesh, .has_uv = true, .has_inflate = true};
        fit_box(cube, vertices, mesh->vertex_count);
        mesh->vertices = vertices;
        mesh->faces = arena_copy(arena, draft->faces.items, draft->faces.count, sizeof(MeshFace));
        mesh->face_count = draft->faces.count;
        if (mesh->face_count <= MOST_OUTLINED_FACES)
            find_edges(mesh, arena);
    }
    ARRAY_FREE(draft->positions);
    ARRAY_FREE(draft->faces);
    return has_faces;
}
