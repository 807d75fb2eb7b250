/* Reads geometry files, new and legacy, into rigs. */
#include "assemble.h"

#include "bbmodel.h"
#include "keybone/number.h"
#include "keybone/text.h"
#include "uv.h"

#include <math.h>
#include <string.h>

enum { INHERITANCE_LIMIT = 16 };

typedef struct {
    Rig *rig;
    ARRAY(LooseBone) bones;
    NameIndex inherited;
    Strings undrawn;
} Builder;

/* The last member of that name, like json_get. */
static const cJSON *member(const cJSON *object, const char *name)
{
    const cJSON *found = NULL;
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, object)
        if (child->string && child->string[0] == name[0] && text_equal(child->string, name))
            found = child;
    return found;
}

static void add_geometry(GeometrySet *set, const char *path, const char *id, const cJSON *body)
{
    const char *colon = strstr(id, ":geometry.");
    ARRAY_PUSH(set->geometries,
               (Geometry){
                   .id = arena_strndup(&set->arena, id, colon ? (size_t)(colon - id) : strlen(id)),
                   .inherits = colon ? colon + 1 : NULL,
                   .path = path,
                   .body = body,
               });
}

bool geometry_set_add(GeometrySet *set, const char *path, const char *text, size_t length,
                      Error *error)
{
    cJSON *tree = json_load_tree(path, text, length, error);
    if (!tree)
        return false;
    if (member(tree, "outliner")) {
        cJSON *project = tree;
        tree = bbmodel_to_geometry(project);
        cJSON_Delete(project);
    }
    const size_t before = set->geometries.count;
    const cJSON *entry = NULL;
    path = arena_strdup(&set->arena, path);
    ARRAY_PUSH(set->trees, tree);
    cJSON_ArrayForEach (entry, member(tree, "minecraft:geometry")) {
        const char *id = cJSON_GetStringValue(member(member(entry, "description"), "identifier"));
        add_geometry(set, path, id ? id : "geometry.unknown", entry);
    }
    cJSON_ArrayForEach (entry, tree)
        if (entry->string && text_starts_with(entry->string, "geometry."))
            add_geometry(set, path, entry->string, entry);
    if (set->geometries.count > before)
        return true;
    error_set(error, ERROR_INPUT, "this is %s, not a rig (a .geo.json file)",
              member(tree, "animations") ? "an animation file" : "some other JSON");
    error_in_file(error, path);
    return false;
}

const Geometry *geometry_set_find(const GeometrySet *set, const char *id, const char *near)
{
    const Geometry *found = NULL;
    ARRAY_EACH (const Geometry, geometry, set->geometries)
        if (text_equal_folded(geometry->id, id) &&
            (!found || (near && text_equal(geometry->path, near))))
            found = geometry;
    return found;
}

void geometry_set_free(GeometrySet *set)
{
    for (size_t i = 0; i < set->trees.count; i++)
        cJSON_Delete(set->trees.items[i]);
    ARRAY_FREE(set->trees);
    ARRAY_FREE(set->geometries);
    arena_free(&set->arena);
}

/* The readers leave the value alone, and give false, if the member is missing. */
static bool read_number(const cJSON *node, double *value)
{
    if (cJSON_IsNumber(node))
        *value = node->valuedouble;
    else if (!cJSON_IsString(node) || !number_parse(node->valuestring, value))
        return false;
    *value = fmax(-NUMBER_LIMIT, fmin(*value, NUMBER_LIMIT));
    return true;
}

static bool read_vec3(const cJSON *node, Vec3 *value)
{
    const cJSON *item = cJSON_IsArray(node) ? node->child : NULL;
    for (size_t axis = 0; item && axis < AXIS_COUNT; axis++, item = item->next)
        read_number(item, &value->axis[axis]);
    return cJSON_IsArray(node);
}

static void read_flag(const cJSON *node, bool *value)
{
    if (node)
        *value = cJSON_IsTrue(node) ||
                 (cJSON_IsString(node) && text_equal_folded(node->valuestring, "true"));
}

static void read_faces(Cube *cube, const cJSON *faces)
{
    static const char *const names[FACE_COUNT] = {"east", "north", "west", "south", "up", "down"};
    cube->has_uv = true;
    for (CubeFace face = 0; face < FACE_COUNT; face++) {
        const cJSON *node = member(faces, names[face]);
        FaceUv *uv = &cube->faces[face];
        Vec3 pair = {{0}};
        double degrees = 0;
        if (!read_vec3(member(node, "uv"), &pair))
            continue;
        *uv = cube_face_uv(cube, face, pair.axis[0], pair.axis[1]);
        if (read_vec3(member(node, "uv_size"), &pair)) {
            uv->width = (float)pair.axis[0];
            uv->height = (float)pair.axis[1];
        }
        read_number(member(node, "uv_rotation"), &degrees);
        uv->quarter_turns = (unsigned char)(lround(degrees / 90) & 3);
    }
}

static Cube read_cube(const cJSON *node, bool mirror)
{
    Cube cube = {0};
    read_vec3(member(node, "origin"), &cube.origin);
    read_vec3(member(node, "size"), &cube.size);
    read_vec3(member(node, "rotation"), &cube.rotation);
    cube.has_inflate = read_number(member(node, "inflate"), &cube.inflate);
    if (!read_vec3(member(node, "pivot"), &cube.pivot))
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            cube.pivot.axis[axis] = cube.origin.axis[axis] + cube.size.axis[axis] / 2;
    const cJSON *uv = member(node, "uv");
    Vec3 corner = {{0}};
    read_flag(member(node, "mirror"), &mirror);
    read_vec3(uv, &corner);
    if (cJSON_IsObject(uv))
        read_faces(&cube, uv);
    else
        cube_set_box_uv(&cube, corner.axis[0], corner.axis[1], mirror);
    return cube;
}

/* Adds to the cubes that the bone inherits, unless it says `reset`. */
static void read_cubes(Builder *builder, RigBone *bone, const cJSON *node)
{
    const cJSON *list = member(node, "cubes");
    const cJSON *item = NULL;
    bool reset = false;
    read_flag(member(node, "reset"), &reset);
    size_t count = reset ? 0 : bone->cube_count;
    Cube *cubes =
        arena_alloc(&builder->rig->arena, count + (size_t)cJSON_GetArraySize(list), sizeof *cubes);
    for (size_t i = 0; i < count; i++)
        cubes[i] = bone->cubes[i];
    cJSON_ArrayForEach (item, list)
        if (cJSON_IsObject(item))
            cubes[count++] = read_cube(item, bone->mirror);
    bone->cubes = cubes;
    bone->cube_count = count;
}

static void read_bone(Builder *builder, const cJSON *node)
{
    static const char *const undrawn[] = {"poly_mesh", "texture_meshes", "binding"};
    Arena *arena = &builder->rig->arena;
    const char *name = cJSON_GetStringValue(member(node, "name"));
    const char *parent = cJSON_GetStringValue(member(node, "parent"));
    size_t index = name ? names_get(&builder->inherited, name) : NOT_FOUND;
    if (index >= builder->bones.count || !builder->bones.items) {
        index = builder->bones.count;
        ARRAY_PUSH(builder->bones, (LooseBone){.bone.name = arena_strdup(arena, name ? name : "")});
    }
    LooseBone *loose = &builder->bones.items[index];
    if (parent)
        loose->parent_name = parent;
    read_vec3(member(node, "pivot"), &loose->bone.pivot);
    read_vec3(member(node, "rotation"), &loose->bone.rotation);
    read_vec3(member(node, "bind_pose_rotation"), &loose->bone.cube_rotation);
    read_number(member(node, "inflate"), &loose->bone.inflate);
    read_flag(member(node, "neverRender"), &loose->bone.never_render);
    read_flag(member(node, "mirror"), &loose->bone.mirror);
    read_cubes(builder, &loose->bone, node);
    for (size_t i = 0; i < COUNT_OF(undrawn); i++)
        if (member(node, undrawn[i]))
            strings_add_once(&builder->undrawn, undrawn[i]);
}

static void read_geometry(Builder *builder, const GeometrySet *set, const Geometry *geometry,
                          size_t generation)
{
    const Geometry *base =
        geometry->inherits ? geometry_set_find(set, geometry->inherits, geometry->path) : NULL;
    if (base && base != geometry && generation < INHERITANCE_LIMIT)
        read_geometry(builder, set, base, generation + 1);
    else if (geometry->inherits)
        strings_printf(&builder->rig->notes, "%s inherits from %s, which %s", geometry->id,
                       geometry->inherits, base ? "leads back to it" : "was not found");
    for (size_t i = builder->bones.count; i-- > 0;)
        names_put(&builder->inherited, builder->bones.items[i].bone.name, i);
    const cJSON *node = NULL;
    const cJSON *description = member(geometry->body, "description");
    read_number(description ? member(description, "texture_width")
                            : member(geometry->body, "texturewidth"),
                &builder->rig->texture_width);
    read_number(description ? member(description, "texture_height")
                            : member(geometry->body, "textureheight"),
                &builder->rig->texture_height);
    cJSON_ArrayForEach (node, member(geometry->body, "bones"))
        if (cJSON_IsObject(node))
            read_bone(builder, node);
}

Rig *rig_build(const GeometrySet *set, const Geometry *geometry)
{
    Rig *rig = mem_alloc(1, sizeof *rig);
    Builder builder = {.rig = rig, .inherited.folded = true};
    rig->id = arena_strdup(&rig->arena, geometry->id);
    rig->path = arena_strdup(&rig->arena, geometry->path);
    const char *image = cJSON_GetStringValue(member(geometry->body, "embedded_texture"));
    rig->embedded_texture = image ? arena_strdup(&rig->arena, image) : NULL;
    read_geometry(&builder, set, geometry, 0);
    rig_assemble(rig, builder.bones.items, builder.bones.count);
    for (size_t i = 0; i < builder.undrawn.count; i++)
        strings_printf(&rig->notes, "%s uses %s, which the preview leaves out", rig->id,
                       builder.undrawn.items[i]);
    strings_free(&builder.undrawn);
    names_free(&builder.inherited);
    ARRAY_FREE(builder.bones);
    return rig;
}
