/* Writes a rig as a geometry file, indented with tabs, with one cube to a line. */
#include "keybone/rig/write_geometry.h"

#include "keybone/base/number.h"
#include "keybone/rig/mesh.h"
#include "uv.h"
#include "values.h"

#include <math.h>
#include <string.h>

/* Blockbench saves five decimals. A share of a large texture needs more to find its texel. */
enum { DECIMALS = 5, SHARE_DECIMALS = 8 };
/* How deep each thing is indented. */
enum { GEOMETRY_MEMBER = 3, BONE = 4, BONE_MEMBER = 5, CUBE = 6 };
static const double PIXELS_A_BLOCK = 16;

typedef struct {
    const Rig *rig;
    const GeometryLayout *layout;
    Buffer *out;
    NameIndex locators; /* those written so far */
    GeometryReport report;
} Writer;

static void new_line(const Writer *writer, size_t depth)
{
    buffer_add_char(writer->out, '\n');
    for (size_t i = 0; i < depth; i++)
        buffer_add_char(writer->out, '\t');
}

/* Starts a line for an item or a member, after a comma unless it is the first. */
static void next_line(const Writer *writer, size_t depth)
{
    const char last = writer->out->data[writer->out->length - 1];
    if (last != '[' && last != '{')
        buffer_add_char(writer->out, ',');
    new_line(writer, depth);
}

static void start_member(const Writer *writer, size_t depth, const char *name)
{
    next_line(writer, depth);
    json_quote(writer->out, name);
    buffer_add(writer->out, ": ");
}

static void open_member(const Writer *writer, size_t depth, const char *name, char bracket)
{
    start_member(writer, depth, name);
    buffer_add_char(writer->out, bracket);
}

static void close_line(const Writer *writer, size_t depth, char bracket)
{
    new_line(writer, depth);
    buffer_add_char(writer->out, bracket);
}

static void add_numbers(Buffer *out, const char *before, const double *numbers, size_t count,
                        int decimals)
{
    buffer_printf(out, "%s[", before);
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%s", i > 0 ? ", " : "", number_fixed(numbers[i], decimals).text);
    buffer_add_char(out, ']');
}

static void add_vec3(Buffer *out, const char *before, Vec3 vector)
{
    add_numbers(out, before, vector.axis, AXIS_COUNT, DECIMALS);
}

static void add_pair(Buffer *out, const char *before, float first, float second)
{
    add_numbers(out, before, (double[]){(double)first, (double)second}, 2, DECIMALS);
}

static FaceUv placed_face(const Writer *writer, FaceUv face)
{
    if (!writer->layout->places || !face.drawn)
        return face;
    const UvPlace *place = &writer->layout->places[face.texture];
    const UvSize own = writer->rig->project->textures.items[face.texture].uv_size;
    const double across = place->size.width / own.width;
    const double down = place->size.height / own.height;
    face.u = (float)(place->u + (double)face.u * across);
    face.v = (float)(place->v + (double)face.v * down);
    face.width = (float)((double)face.width * across);
    face.height = (float)((double)face.height * down);
    return face;
}

static bool is_same_face(const FaceUv *a, const FaceUv *b)
{
    return a->drawn == b->drawn && a->quarter_turns == b->quarter_turns && a->u == b->u &&
           a->v == b->v && a->width == b->width && a->height == b->height;
}

/* Writes the faces as box UV if that says the same, since every runtime reads it. */
static bool add_box_uv(Buffer *out, const Cube *cube, bool mirror)
{
    /* The box starts at the left of its first side, and at the top of its upper face. */
    const FaceUv *side = &cube->faces[mirror ? FACE_WEST : FACE_EAST];
    const float u = mirror ? side->u + side->width : side->u;
    const float v = cube->faces[FACE_UP].v;
    Cube box = *cube;
    cube_set_box_uv(&box, (double)u, (double)v, mirror);
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (!is_same_face(&box.faces[face], &cube->faces[face]))
            return false;
    add_pair(out, ", \"uv\": ", u, v);
    if (mirror)
        buffer_add(out, ", \"mirror\": true");
    return true;
}

static void add_face_uvs(Writer *writer, const Cube *cube)
{
    Buffer *out = writer->out;
    writer->report.per_face_count++;
    buffer_add(out, ", \"uv\": {");
    for (size_t face = 0; face < FACE_COUNT; face++) {
        const FaceUv *uv = &cube->faces[face];
        if (!uv->drawn)
            continue;
        start_member(writer, CUBE + 1, FACE_NAMES[face]);
        add_pair(out, "{\"uv\": ", uv->u, uv->v);
        add_pair(out, ", \"uv_size\": ", uv->width, uv->height);
        if (uv->quarter_turns > 0) {
            buffer_printf(out, ", \"uv_rotation\": %d", uv->quarter_turns * 90);
            writer->report.has_uv_rotation = true;
        }
        buffer_add_char(out, '}');
    }
    close_line(writer, CUBE, '}');
}

static void add_cube(Writer *writer, Cube cube)
{
    Buffer *out = writer->out;
    writer->report.cube_count++;
    /* Box UV goes by the size as it will be read. */
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        cube.size.axis[axis] = number_round(cube.size.axis[axis], DECIMALS);
    for (size_t face = 0; face < FACE_COUNT; face++)
        cube.faces[face] = placed_face(writer, cube.faces[face]);
    next_line(writer, CUBE);
    add_vec3(out, "{\"origin\": ", cube.origin);
    add_vec3(out, ", \"size\": ", cube.size);
    if (cube.inflate != 0)
        buffer_printf(out, ", \"inflate\": %s", number_fixed(cube.inflate, DECIMALS).text);
    if (!vec3_is_zero(cube.rotation)) {
        add_vec3(out, ", \"pivot\": ", cube.pivot);
        add_vec3(out, ", \"rotation\": ", cube.rotation);
    }
    if (!add_box_uv(out, &cube, false) && !add_box_uv(out, &cube, true))
        add_face_uvs(writer, &cube);
    buffer_add_char(out, '}');
}

static void add_cubes(Writer *writer, const RigBone *bone)
{
    open_member(writer, BONE_MEMBER, "cubes", '[');
    for (size_t i = 0; i < bone->cube_count; i++)
        if (!bone->cubes[i].mesh)
            add_cube(writer, bone->cubes[i]);
    close_line(writer, BONE_MEMBER, ']');
}

/* A bone has one poly_mesh, so its meshes are joined. Each face gets a normal, and each corner a
 * UV.
 */
typedef struct {
    Buffer positions, normals, uvs, polys;
    size_t position_count, normal_count, uv_count;
} MeshLists;

static const char *separator_in(const Buffer *list)
{
    return list->length > 0 ? ", " : "";
}

static void add_corner_uv(const Writer *writer, Buffer *uvs, const MeshFace *face, size_t corner)
{
    const GeometryLayout *layout = writer->layout;
    double u = (double)face->corners[corner].u;
    double v = (double)face->corners[corner].v;
    if (layout->places) {
        const UvPlace *place = &layout->places[face->texture];
        u = (place->u + u * place->size.width) / layout->texture_size.width;
        v = (place->v + v * place->size.height) / layout->texture_size.height;
    }
    add_numbers(uvs, separator_in(uvs), (double[]){u, 1 - v}, 2, SHARE_DECIMALS);
}

/* Every poly is a quad, so a triangle repeats its first corner. */
static void add_poly(MeshLists *lists, const MeshFace *face)
{
    buffer_printf(&lists->polys, "%s[", separator_in(&lists->polys));
    for (size_t k = 0; k < MESH_FACE_MOST_CORNERS; k++) {
        const size_t corner = k % face->corner_count;
        buffer_printf(&lists->polys, "%s[%zu, %zu, %zu]", k > 0 ? ", " : "",
                      lists->position_count + face->corners[corner].vertex, lists->normal_count,
                      lists->uv_count + corner);
    }
    buffer_add_char(&lists->polys, ']');
}

static void list_mesh(const Writer *writer, MeshLists *lists, const Mesh *mesh)
{
    for (size_t i = 0; i < mesh->face_count; i++) {
        const MeshFace *face = &mesh->faces[i];
        add_poly(lists, face);
        add_vec3(&lists->normals, separator_in(&lists->normals), mesh_face_normal(mesh, face));
        lists->normal_count++;
        for (size_t k = 0; k < face->corner_count; k++)
            add_corner_uv(writer, &lists->uvs, face, k);
        lists->uv_count += face->corner_count;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        add_vec3(&lists->positions, separator_in(&lists->positions), mesh->vertices[i].position);
    lists->position_count += mesh->vertex_count;
}

static void move_list(const Writer *writer, const char *name, Buffer *list)
{
    start_member(writer, CUBE, name);
    buffer_printf(writer->out, "[%s]", buffer_text(list));
    buffer_free(list);
}

static void add_poly_mesh(const Writer *writer, const RigBone *bone)
{
    MeshLists lists = {0};
    for (size_t i = 0; i < bone->cube_count; i++)
        if (bone->cubes[i].mesh)
            list_mesh(writer, &lists, bone->cubes[i].mesh);
    open_member(writer, BONE_MEMBER, "poly_mesh", '{');
    start_member(writer, CUBE, "normalized_uvs");
    buffer_add(writer->out, "true");
    move_list(writer, "positions", &lists.positions);
    move_list(writer, "normals", &lists.normals);
    move_list(writer, "uvs", &lists.uvs);
    move_list(writer, "polys", &lists.polys);
    close_line(writer, BONE_MEMBER, '}');
}

static void add_locator(Writer *writer, const Locator *locator)
{
    Buffer *out = writer->out;
    if (names_put(&writer->locators, locator->name, 0) != NOT_FOUND) {
        strings_add(&writer->report.repeated_locators, locator->name);
        return;
    }
    start_member(writer, CUBE, locator->name);
    if (vec3_is_zero(locator->rotation) && !locator->ignores_scale) {
        add_vec3(out, "", locator->position);
        return;
    }
    add_vec3(out, "{\"offset\": ", locator->position);
    add_vec3(out, ", \"rotation\": ", locator->rotation);
    buffer_add(out, locator->ignores_scale ? ", \"ignore_inherited_scale\": true}" : "}");
}

static void add_bone(Writer *writer, const RigBone *bone)
{
    Buffer *out = writer->out;
    const RigBone *parent = rig_parent_of(writer->rig, bone);
    size_t mesh_count = 0;
    for (size_t i = 0; i < bone->cube_count; i++)
        mesh_count += bone->cubes[i].mesh != NULL;
    writer->report.bone_count++;
    writer->report.mesh_count += mesh_count;
    next_line(writer, BONE);
    buffer_add_char(out, '{');
    start_member(writer, BONE_MEMBER, "name");
    json_quote(out, bone->name);
    if (parent) {
        start_member(writer, BONE_MEMBER, "parent");
        json_quote(out, parent->name);
    }
    start_member(writer, BONE_MEMBER, "pivot");
    add_vec3(out, "", bone->pivot);
    if (!vec3_is_zero(bone->rotation)) {
        start_member(writer, BONE_MEMBER, "rotation");
        add_vec3(out, "", bone->rotation);
    }
    if (bone->cube_count > mesh_count)
        add_cubes(writer, bone);
    if (mesh_count > 0)
        add_poly_mesh(writer, bone);
    if (bone->locator_count > 0) {
        open_member(writer, BONE_MEMBER, "locators", '{');
        for (size_t i = 0; i < bone->locator_count; i++)
            add_locator(writer, &bone->locators[i]);
        close_line(writer, BONE_MEMBER, '}');
    }
    close_line(writer, BONE, '}');
}

/* How far the rig reaches at rest, in blocks. */
typedef struct {
    double radius; /* from its upright axis */
    double bottom, top;
} Reach;

static Reach reach_of(const Rig *rig)
{
    Reach reach = {0};
    Pose *pose = pose_create(rig);
    for (size_t i = 0; i < rig->bone_count; i++) {
        for (size_t j = 0; j < rig->bones[i].cube_count; j++) {
            Point corners[CORNER_COUNT];
            pose_cube(pose, i, j, corners);
            for (size_t k = 0; k < CORNER_COUNT; k++) {
                const float *at = corners[k].axis;
                reach.radius = fmax(reach.radius, (double)hypotf(at[0], at[2]) / PIXELS_A_BLOCK);
                reach.bottom = fmin(reach.bottom, (double)at[1] / PIXELS_A_BLOCK);
                reach.top = fmax(reach.top, (double)at[1] / PIXELS_A_BLOCK);
            }
        }
    }
    pose_free(pose);
    return reach;
}

static void add_described_number(const Writer *writer, const char *name, double number)
{
    start_member(writer, GEOMETRY_MEMBER + 1, name);
    buffer_add(writer->out, number_fixed(number_limited(number), DECIMALS).text);
}

/* The game does not draw a model while its visible bounds are out of sight. They get half a block
 * to spare on every side, for movement. */
static void add_description(const Writer *writer)
{
    const Reach reach = reach_of(writer->rig);
    const double height = ceil(reach.top - reach.bottom + 1);
    open_member(writer, GEOMETRY_MEMBER, "description", '{');
    start_member(writer, GEOMETRY_MEMBER + 1, "identifier");
    json_quote(writer->out, writer->layout->id);
    add_described_number(writer, "texture_width", writer->layout->texture_size.width);
    add_described_number(writer, "texture_height", writer->layout->texture_size.height);
    add_described_number(writer, "visible_bounds_width", ceil(2 * reach.radius + 1));
    add_described_number(writer, "visible_bounds_height", height);
    start_member(writer, GEOMETRY_MEMBER + 1, "visible_bounds_offset");
    add_numbers(writer->out, "", (double[]){0, number_limited((reach.top + reach.bottom) / 2), 0},
                AXIS_COUNT, 2);
    close_line(writer, GEOMETRY_MEMBER, '}');
}

GeometryReport rig_write_geometry(const Rig *rig, const GeometryLayout *layout, Buffer *out)
{
    /* The version depends on what the geometry turns out to need, so that is written first. */
    Buffer geometry = {0};
    Writer writer = {.rig = rig, .layout = layout, .out = &geometry};
    buffer_add_char(&geometry, '{');
    add_description(&writer);
    open_member(&writer, GEOMETRY_MEMBER, "bones", '[');
    for (size_t i = 0; i < rig->bone_count; i++)
        if (!rig->bones[i].never_render)
            add_bone(&writer, &rig->bones[i]);
    close_line(&writer, GEOMETRY_MEMBER, ']');
    close_line(&writer, GEOMETRY_MEMBER - 1, '}');
    buffer_printf(out,
                  "{\n\t\"format_version\": \"%s\",\n\t\"minecraft:geometry\": [\n\t\t%s\n\t]\n}\n",
                  writer.report.has_uv_rotation ? "1.21.0" : "1.12.0", geometry.data);
    buffer_free(&geometry);
    names_free(&writer.locators);
    return writer.report;
}
