/* Reads geometry files into rigs. A current file lists its geometries under "minecraft:geometry". A
 * legacy file has a member for each, and the name "geometry.a:geometry.b" means that a inherits
 * from b. The base is read first, and a bone of the same name then changes the inherited one. */
#include "assemble.h"

#include "keybone/base/text.h"
#include "keybone/format/project_outliner.h"
#include "keybone/rig/bbmodel.h"
#include "poly_mesh.h"
#include "uv.h"
#include "values.h"

#include <math.h>
#include <string.h>

enum { INHERITANCE_LIMIT = 16 };
/* The depth at which parsing stops. Cubes are most of a file, so they are parsed only when a rig is
 * built to be drawn. */
enum { CUBE_LEVEL = 6 };

typedef struct {
    Rig *rig;
    RigDetail detail;
    const Target *target; /* or NULL */
    GeometryRules rules;
    ARRAY(LooseBone) bones;
    NameIndex inherited; /* the places in `bones` of those that a base geometry gave */
    Strings undrawn;     /* the features that were met and that the preview cannot draw */
} Builder;

static void push_geometry(GeometrySet *set, Geometry geometry)
{
    set->latest.folded = true;
    geometry.earlier = names_put(&set->latest, geometry.id, set->geometries.count);
    ARRAY_PUSH(set->geometries, geometry);
}

static void add_geometry(GeometrySet *set, const char *path, const char *id, const JsonNode *body)
{
    Geometry geometry = {.path = path, .body = body};
    size_t id_length = strlen(id);
    const char *colon = strstr(id, ":geometry.");
    if (colon) {
        id_length = (size_t)(colon - id);
        geometry.inherits = colon + 1;
    }
    geometry.id = arena_strndup(&set->arena, id, id_length);
    push_geometry(set, geometry);
}

bool geometry_set_add(GeometrySet *set, const char *path, const char *text, size_t length,
                      Error *error)
{
    /* Nodes point into their text, so the set keeps a copy of it. */
    const JsonNode *root = json_parse(&set->arena, path, arena_strndup(&set->arena, text, length),
                                      length, CUBE_LEVEL, error);
    if (!root)
        return false;
    const size_t before = set->geometries.count;
    path = arena_strdup(&set->arena, path);
    if (outliner_is_in(root))
        push_geometry(set, (Geometry){.id = project_geometry_id(&set->arena, root),
                                      .path = path,
                                      .body = root,
                                      .is_project = true});
    JSON_EACH (entry, json_get(root, "minecraft:geometry")) {
        const char *id =
            json_string(&set->arena, json_get(json_get(entry, "description"), "identifier"));
        add_geometry(set, path, id ? id : "geometry.unknown", entry);
    }
    JSON_EACH (entry, root)
        if (entry->name && text_starts_with(entry->name, "geometry."))
            add_geometry(set, path, entry->name, entry);
    if (set->geometries.count > before)
        return true;
    error_set(error, ERROR_INPUT, "this is %s, not a rig (a .geo.json file)",
              json_get(root, "animations") ? "an animation file" : "some other JSON");
    error_in_file(error, path);
    return false;
}

void geometry_set_borrow(GeometrySet *set, const GeometrySet *other)
{
    ARRAY_EACH (const Geometry, geometry, other->geometries)
        push_geometry(set, *geometry);
}

const Geometry *geometry_set_find(const GeometrySet *set, const char *id, const char *near)
{
    const Geometry *found = NULL;
    for (size_t i = names_get(&set->latest, id); i != NOT_FOUND; i = found->earlier) {
        found = &set->geometries.items[i];
        if (near && text_equal(found->path, near))
            break;
    }
    return found;
}

void geometry_set_free(GeometrySet *set)
{
    ARRAY_FREE(set->geometries);
    names_free(&set->latest);
    arena_free(&set->arena);
}

static void read_faces(Cube *cube, const JsonNode *faces)
{
    cube->has_uv = true;
    for (CubeFace face = 0; face < FACE_COUNT; face++) {
        const JsonNode *node = json_get(faces, FACE_NAMES[face]);
        FaceUv *uv = &cube->faces[face];
        Vec3 pair = {{0}};
        if (!read_vec3(json_get(node, "uv"), &pair))
            continue;
        *uv = cube_face_uv(cube, face, pair.axis[0], pair.axis[1]);
        if (read_vec3(json_get(node, "uv_size"), &pair)) {
            uv->width = (float)pair.axis[0];
            uv->height = (float)pair.axis[1];
        }
        uv->quarter_turns = read_quarter_turns(json_get(node, "uv_rotation"));
    }
}

static Cube read_cube(const JsonNode *node, bool mirror, GeometryRules rules)
{
    Cube cube = {0};
    read_vec3(json_get(node, "origin"), &cube.origin);
    read_vec3(json_get(node, "size"), &cube.size);
    read_vec3(json_get(node, "rotation"), &cube.rotation);
    cube.has_inflate = read_number(json_get(node, "inflate"), &cube.inflate);
    if (!read_vec3(json_get(node, "pivot"), &cube.pivot) && !rules.cubes_turn_about_origin)
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            cube.pivot.axis[axis] = cube.origin.axis[axis] + cube.size.axis[axis] / 2;
    const JsonNode *uv = json_get(node, "uv");
    Vec3 corner = {{0}};
    read_flag(json_get(node, "mirror"), &mirror);
    read_vec3(uv, &corner);
    if (json_is(uv, JSON_OBJECT))
        read_faces(&cube, uv);
    else
        cube_set_box_uv(&cube, corner.axis[0], corner.axis[1], mirror);
    return cube;
}

static bool has_non_number(const JsonNode *object)
{
    static const char *const vectors[] = {"pivot", "rotation", "origin", "size", NULL};
    double value = 0;
    JSON_EACH (member, object) {
        if (!member->name || !text_is_one_of(member->name, vectors))
            continue;
        JSON_EACH (item, member)
            if (!read_number(item, &value))
                return true;
    }
    return false;
}

static void note_non_number(const Builder *builder, const RigBone *bone, const JsonNode *object)
{
    if (builder->detail == RIG_WHOLE && has_non_number(object))
        strings_add_once(&builder->rig->notes,
                         arena_printf(&builder->rig->arena,
                                      "bone '%s' has a value that is not a number, and counts as 0",
                                      bone->name));
}

static void note_unloadable_uv(const Builder *builder, const JsonNode *uv)
{
    if (!builder->rules.needs_whole_box_uv)
        return;
    Vec3 corner = {{0}};
    read_vec3(uv, &corner);
    const bool is_whole =
        corner.axis[0] == floor(corner.axis[0]) && corner.axis[1] == floor(corner.axis[1]);
    if (json_is(uv, JSON_OBJECT) || !is_whole)
        strings_add_once(
            &builder->rig->notes,
            arena_printf(&builder->rig->arena,
                         "%s takes only box UV in whole numbers, but a cube has other UV",
                         builder->target->title));
}

/* Adds to the cubes that the bone inherits, unless it says `reset`. */
static void read_cubes(Builder *builder, RigBone *bone, const JsonNode *node)
{
    const JsonNode *list = json_get(node, "cubes");
    const JsonNode *mesh = json_get(node, "poly_mesh");
    bool reset = false;
    read_flag(json_get(node, "reset"), &reset);
    if (reset) {
        bone->cube_count = 0;
        bone->has_cubes = false;
    }
    if (json_first(list) || mesh)
        bone->has_cubes = true;
    if (builder->detail == RIG_BONES)
        return;
    Arena scratch = {0};
    size_t count = bone->cube_count;
    const size_t added = (list ? list->count : 0) + (mesh != NULL);
    Cube *cubes = arena_alloc(&builder->rig->arena, count + added, sizeof *cubes);
    for (size_t i = 0; i < count; i++)
        cubes[i] = bone->cubes[i];
    note_non_number(builder, bone, node);
    JSON_EACH (item, json_expand(&scratch, list)) {
        note_non_number(builder, bone, item);
        note_unloadable_uv(builder, json_get(item, "uv"));
        if (item->kind == JSON_OBJECT)
            cubes[count++] = read_cube(item, bone->mirror, builder->rules);
    }
    if (mesh && poly_mesh_read(builder->rig, bone->name, mesh, &cubes[count]))
        count++;
    bone->cubes = cubes;
    bone->cube_count = count;
    arena_free(&scratch);
}

/* The inherited bone of that name, or else a new one. `name` may be NULL. */
static LooseBone *find_or_add_bone(Builder *builder, const char *name)
{
    if (name && builder->bones.items) {
        const size_t index = names_get(&builder->inherited, name);
        if (index != NOT_FOUND)
            return &builder->bones.items[index];
    }
    ARRAY_PUSH(builder->bones, (LooseBone){.bone.name = name ? name : ""});
    return &builder->bones.items[builder->bones.count - 1];
}

static void read_bone(Builder *builder, const JsonNode *node)
{
    static const char *const undrawn[] = {"texture_meshes", "binding"};
    Arena *arena = &builder->rig->arena;
    const char *name = json_string(arena, json_get(node, "name"));
    const char *parent = json_string(arena, json_get(node, "parent"));
    LooseBone *loose = find_or_add_bone(builder, name);
    if (!name || !*name)
        strings_add_once(&builder->rig->notes, "a bone has no name, so no clip can move it");
    if (parent)
        loose->parent_name = parent;
    read_vec3(json_get(node, "pivot"), &loose->bone.pivot);
    read_vec3(json_get(node, "rotation"), &loose->bone.rotation);
    read_vec3(json_get(node, "bind_pose_rotation"), &loose->bone.cube_rotation);
    if (!builder->rules.ignores_bone_inflate)
        read_number(json_get(node, "inflate"), &loose->bone.inflate);
    read_flag(json_get(node, "neverRender"), &loose->bone.never_render);
    if (!builder->rules.ignores_bone_mirror)
        read_flag(json_get(node, "mirror"), &loose->bone.mirror);
    read_cubes(builder, &loose->bone, node);
    for (size_t i = 0; i < COUNT_OF(undrawn); i++)
        if (json_get(node, undrawn[i]))
            strings_add_once(&builder->undrawn, undrawn[i]);
}

static void read_texture_size(Rig *rig, const JsonNode *body)
{
    const JsonNode *description = json_get(body, "description");
    if (description) {
        read_number(json_get(description, "texture_width"), &rig->texture_width);
        read_number(json_get(description, "texture_height"), &rig->texture_height);
    } else {
        read_number(json_get(body, "texturewidth"), &rig->texture_width);
        read_number(json_get(body, "textureheight"), &rig->texture_height);
    }
}

/* `generation` counts the steps of inheritance so far, so that a circle of them ends. */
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
    read_texture_size(builder->rig, geometry->body);
    JSON_EACH (node, json_get(geometry->body, "bones"))
        if (node->kind == JSON_OBJECT)
            read_bone(builder, node);
}

Rig *rig_build(const GeometrySet *set, const Geometry *geometry, RigDetail detail)
{
    return rig_build_for(set, geometry, detail, NULL);
}

static Rig *rig_of_geometry(const GeometrySet *set, const Geometry *geometry, RigDetail detail,
                            const Target *target)
{
    Rig *rig = mem_alloc(1, sizeof *rig);
    Builder builder = {.rig = rig, .detail = detail, .target = target, .inherited.folded = true};
    if (target)
        builder.rules = target->pack.geometry;
    rig->id = arena_strdup(&rig->arena, geometry->id);
    rig->path = arena_strdup(&rig->arena, geometry->path);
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

Rig *rig_build_for(const GeometrySet *set, const Geometry *geometry, RigDetail detail,
                   const Target *target)
{
    Rig *rig = geometry->is_project ? rig_of_project(geometry->path, geometry->body, detail)
                                    : rig_of_geometry(set, geometry, detail, target);
    if (target && target->pack.geometry.has_root_alias && rig->bone_count > 0)
        rig_set_root(rig, rig->bones[0].name, false);
    return rig;
}
