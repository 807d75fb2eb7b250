/* A project has X the other way round, and so the signs of turns about X and Y too. */
#include "bbmodel.h"

#include "keybone/base/text.h"

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static double number_at(const cJSON *list, int index)
{
    const cJSON *item = cJSON_GetArrayItem(list, index);
    return item && cJSON_IsNumber(item) ? item->valuedouble : 0;
}

static void add_numbers(cJSON *object, const char *name, const double *numbers, int count)
{
    cJSON_AddItemToObject(object, name, cJSON_CreateDoubleArray(numbers, count));
}

static void add_copy(cJSON *object, const char *name, const cJSON *value)
{
    if (value)
        cJSON_AddItemToObject(object, name, cJSON_Duplicate(value, false));
}

static void add_placing(cJSON *object, const cJSON *source)
{
    const cJSON *pivot = member(source, "origin");
    const cJSON *turn = member(source, "rotation");
    add_numbers(object, "pivot",
                (double[]){-number_at(pivot, 0), number_at(pivot, 1), number_at(pivot, 2)}, 3);
    add_numbers(object, "rotation",
                (double[]){-number_at(turn, 0), -number_at(turn, 1), number_at(turn, 2)}, 3);
}

/* The top and the bottom are given from their opposite corner. */
static void add_face(cJSON *faces, const cJSON *source)
{
    const cJSON *uv = member(source, "uv");
    const int from = text_equal(source->string, "up") || text_equal(source->string, "down") ? 2 : 0;
    const double corner[] = {number_at(uv, from), number_at(uv, from + 1)};
    cJSON *face = cJSON_AddObjectToObject(faces, source->string);
    add_numbers(face, "uv", corner, 2);
    add_numbers(
        face, "uv_size",
        (double[]){number_at(uv, 2 - from) - corner[0], number_at(uv, 3 - from) - corner[1]}, 2);
    add_copy(face, "uv_rotation", member(source, "rotation"));
}

static cJSON *convert_cube(const cJSON *element)
{
    const cJSON *from = member(element, "from");
    const cJSON *to = member(element, "to");
    const cJSON *face = NULL;
    cJSON *cube = cJSON_CreateObject();
    cJSON *faces = cJSON_AddObjectToObject(cube, "uv");
    double size[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        size[axis] = number_at(to, axis) - number_at(from, axis);
    add_numbers(cube, "origin",
                (double[]){-number_at(to, 0), number_at(from, 1), number_at(from, 2)}, 3);
    add_numbers(cube, "size", size, 3);
    add_placing(cube, element);
    add_copy(cube, "inflate", member(element, "inflate"));
    cJSON_ArrayForEach (face, member(element, "faces"))
        if (face->string && !cJSON_IsNull(member(face, "texture")))
            add_face(faces, face);
    return cube;
}

static const cJSON *with_uuid(const cJSON *list, const cJSON *uuid)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list)
        if (cJSON_Compare(member(item, "uuid"), uuid, true))
            return item;
    return NULL;
}

/* Since version 5 the outliner has only the tree, and "groups" has what the bones are. */
static void add_children(const cJSON *project, const cJSON *children, cJSON *bones, cJSON *parent)
{
    const cJSON *child = NULL;
    cJSON *cubes = NULL;
    cJSON_ArrayForEach (child, children) {
        const cJSON *element = with_uuid(member(project, "elements"), child);
        if (member(element, "to") && !cJSON_IsFalse(member(element, "export"))) {
            cJSON *owner = parent || cubes ? parent : cJSON_CreateObject();
            if (owner != parent) {
                cJSON_AddStringToObject(owner, "name", "bb_main");
                cJSON_AddItemToArray(bones, owner);
            }
            cubes = cubes ? cubes : cJSON_AddArrayToObject(owner, "cubes");
            cJSON_AddItemToArray(cubes, convert_cube(element));
        }
        const cJSON *group = with_uuid(member(project, "groups"), member(child, "uuid"));
        group = group ? group : child;
        if (!cJSON_IsObject(child) || cJSON_IsFalse(member(group, "export")))
            continue;
        cJSON *bone = cJSON_CreateObject();
        add_copy(bone, "name", member(group, "name"));
        add_copy(bone, "parent", member(parent, "name"));
        add_placing(bone, group);
        cJSON_AddItemToArray(bones, bone);
        add_children(project, member(child, "children"), bones, bone);
    }
}

/* A rig has one texture: that of the first face which names one. */
static const cJSON *choose_texture(const cJSON *project)
{
    const cJSON *textures = member(project, "textures");
    const cJSON *element = NULL;
    const cJSON *face = NULL;
    cJSON_ArrayForEach (element, member(project, "elements"))
        cJSON_ArrayForEach (face, member(element, "faces"))
            if (cJSON_IsNumber(member(face, "texture")))
                return cJSON_GetArrayItem(textures, member(face, "texture")->valueint);
    return cJSON_GetArrayItem(textures, 0);
}

cJSON *bbmodel_to_geometry(const cJSON *project)
{
    const char *name = cJSON_GetStringValue(member(project, "model_identifier"));
    cJSON *tree = cJSON_CreateObject();
    Buffer id = {0};
    buffer_printf(&id, "geometry.%s", name && *name ? name : "unknown");
    cJSON *geometry = cJSON_AddObjectToObject(tree, id.data);
    buffer_free(&id);
    add_copy(geometry, "texturewidth", member(member(project, "resolution"), "width"));
    add_copy(geometry, "textureheight", member(member(project, "resolution"), "height"));
    add_copy(geometry, "embedded_texture", member(choose_texture(project), "source"));
    add_children(project, member(project, "outliner"), cJSON_AddArrayToObject(geometry, "bones"),
                 NULL);
    return tree;
}
