/* Reads the cubes and meshes of a project. Its X axis points the other way from a rig's, so X and
 * the turns about X and Y change sign. */
#include "bbmodel_parts.h"

#include "keybone/rig/vector.h"
#include "mesh_draft.h"
#include "uv.h"
#include "values.h"

#include <assert.h>

Vec3 project_place(const JsonNode *node)
{
    Vec3 place = {{0}};
    read_vec3(node, &place);
    place.axis[0] = 0 - place.axis[0]; /* unlike a bare minus, this makes no -0 */
    return place;
}

Vec3 project_turn(const JsonNode *node)
{
    Vec3 turn = project_place(node);
    turn.axis[1] = 0 - turn.axis[1];
    return turn;
}

/* A project gives a face as two corners, [u1, v1, u2, v2]. A rig has one corner and a size, and
 * starts the top and the bottom from the second corner. */
static FaceUv read_face(const JsonNode *node, CubeFace face)
{
    double uv[4] = {0};
    read_numbers(json_get(node, "uv"), uv, COUNT_OF(uv));
    const size_t from = face == FACE_UP || face == FACE_DOWN ? 2 : 0;
    const size_t to = 2 - from;
    return (FaceUv){.u = (float)uv[from],
                    .v = (float)uv[from + 1],
                    .width = (float)(uv[to] - uv[from]),
                    .height = (float)(uv[to + 1] - uv[from + 1]),
                    .quarter_turns = read_quarter_turns(json_get(node, "rotation")),
                    .drawn = node != NULL};
}

/* Blockbench saves the faces of a cube with box UV as well, but other programs may not. */
static void read_uv(Cube *cube, const JsonNode *element, bool box_uv)
{
    const JsonNode *faces = json_get(element, "faces");
    bool has_area = false;
    cube->has_uv = true;
    for (CubeFace face = 0; face < FACE_COUNT; face++) {
        cube->faces[face] = read_face(json_get(faces, FACE_NAMES[face]), face);
        if (cube->faces[face].width != 0 && cube->faces[face].height != 0)
            has_area = true;
    }
    read_flag(json_get(element, "box_uv"), &box_uv);
    if (!box_uv || has_area)
        return;
    double corner[2] = {0};
    bool mirror = false;
    read_numbers(json_get(element, "uv_offset"), corner, COUNT_OF(corner));
    read_flag(json_get(element, "mirror_uv"), &mirror);
    cube_set_box_uv(cube, corner[0], corner[1], mirror);
}

Cube project_cube(const JsonNode *element, bool box_uv, TextureTable *textures)
{
    const Vec3 from = project_place(json_get(element, "from"));
    const Vec3 to = project_place(json_get(element, "to"));
    Cube cube = {
        .origin = {{to.axis[0], from.axis[1], from.axis[2]}},
        .size = {{from.axis[0] - to.axis[0], to.axis[1] - from.axis[1], to.axis[2] - from.axis[2]}},
        .pivot = project_place(json_get(element, "origin")),
        .rotation = project_turn(json_get(element, "rotation"))};
    cube.has_inflate = read_number(json_get(element, "inflate"), &cube.inflate);
    read_uv(&cube, element, box_uv);
    const JsonNode *faces = json_get(element, "faces");
    for (CubeFace face = 0; face < FACE_COUNT; face++) {
        const JsonNode *texture = json_get(json_get(faces, FACE_NAMES[face]), "texture");
        FaceUv *uv = &cube.faces[face];
        if (json_is(texture, JSON_NULL))
            uv->drawn = false;
        if (uv->drawn)
            uv->texture = texture_table_use(textures, texture);
    }
    return cube;
}

/* Unlike a cube or a group, a mesh turns about Z first, and about X last. */
static Rotation mesh_rotation(const JsonNode *element)
{
    const Vec3 turn = project_turn(json_get(element, "rotation"));
    Rotation rotation = rotation_from_euler((Vec3){{0}});
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Vec3 one = {{0}};
        one.axis[axis] = turn.axis[axis];
        rotation = rotation_multiply(rotation, rotation_from_euler(one));
    }
    return rotation;
}

/* Vertices have names, and are measured from the mesh's origin. */
static void read_vertices(MeshDraft *draft, NameIndex *names, const JsonNode *element)
{
    const Vec3 origin = project_place(json_get(element, "origin"));
    const Rotation rotation = mesh_rotation(element);
    JSON_EACH (vertex, json_get(element, "vertices")) {
        if (!vertex->name)
            continue;
        names_put(names, vertex->name, draft->positions.count);
        ARRAY_PUSH(draft->positions,
                   vec3_add(origin, rotation_apply(rotation, project_place(vertex)), 1));
    }
}

/* Whether the line through `a` and `b` runs between the other two points. */
static bool separates(Vec3 a, Vec3 b, Vec3 one, Vec3 other)
{
    const Vec3 line = vec3_add(b, a, -1);
    return vec3_dot(vec3_cross(line, vec3_add(one, a, -1)),
                    vec3_cross(line, vec3_add(other, a, -1))) < 0;
}

/* A project lists a quad's corners in any order. This puts them in order round it, by finding which
 * two of the first three are a diagonal. */
static void sort_quad(MeshFace *face, const Vec3 *positions)
{
    assert(positions); /* each corner names a vertex that was read */
    const MeshFace saved = *face;
    Vec3 at[MESH_FACE_MOST_CORNERS];
    for (size_t k = 0; k < COUNT_OF(at); k++)
        at[k] = positions[saved.corners[k].vertex];
    if (separates(at[1], at[2], at[0], at[3])) {
        face->corners[0] = saved.corners[2];
        face->corners[1] = saved.corners[0];
        face->corners[2] = saved.corners[1];
    } else if (separates(at[0], at[1], at[2], at[3])) {
        face->corners[1] = saved.corners[2];
        face->corners[2] = saved.corners[1];
    }
}

/* Leaves each corner's UV in the units of its texture. */
static bool read_corners(MeshFace *face, const JsonNode *node, const NameIndex *names,
                         Arena *scratch)
{
    JSON_EACH (item, json_get(node, "vertices")) {
        const char *name = json_string(scratch, item);
        const size_t vertex = name ? names_get(names, name) : NOT_FOUND;
        if (vertex == NOT_FOUND || face->corner_count == MESH_FACE_MOST_CORNERS)
            return false;
        double uv[2] = {0};
        read_numbers(json_get(json_get(node, "uv"), name), uv, COUNT_OF(uv));
        face->corners[face->corner_count++] =
            (MeshCorner){(uint32_t)vertex, (float)uv[0], (float)uv[1]};
    }
    return true;
}

static void paint_face(MeshFace *face, const JsonNode *texture, TextureTable *textures)
{
    face->texture = texture_table_use(textures, texture);
    const UvSize size = texture_table_uv_size(textures, face->texture);
    for (size_t k = 0; k < face->corner_count; k++) {
        face->corners[k].u /= (float)size.width;
        face->corners[k].v /= (float)size.height;
    }
}

bool project_mesh(const JsonNode *element, TextureTable *textures, Arena *arena, Cube *cube,
                  size_t *damaged_count)
{
    Arena scratch = {0};
    MeshDraft draft = {0};
    NameIndex names = {0};
    read_vertices(&draft, &names, element);
    JSON_EACH (node, json_get(element, "faces")) {
        MeshFace face = {0};
        const JsonNode *texture = json_get(node, "texture");
        if (!read_corners(&face, node, &names, &scratch)) {
            (*damaged_count)++;
            continue;
        }
        /* A face of two corners is an edge, which only the modeller sees. */
        if (face.corner_count < 3 || json_is(texture, JSON_NULL))
            continue;
        if (face.corner_count == MESH_FACE_MOST_CORNERS)
            sort_quad(&face, draft.positions.items);
        paint_face(&face, texture, textures);
        ARRAY_PUSH(draft.faces, face);
    }
    names_free(&names);
    arena_free(&scratch);
    return mesh_draft_finish(&draft, arena, cube);
}
