/* Converts a Blockbench project to a legacy geometry tree, which geometry.c then reads like any
 * other. A project's X axis points the other way, so X and the turns about X and Y change sign. */
#include "bbmodel.h"

#include "keybone/base/text.h"

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static double number_at(const cJSON *list, int index)
{
    const cJSON *item = cJSON_GetArrayItem(list, index);
    if (!item || !cJSON_IsNumber(item))
        return 0;
    return item->valuedouble;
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

static void add_pivot_and_rotation(cJSON *object, const cJSON *source)
{
    const cJSON *pivot = member(source, "origin");
    const cJSON *turn = member(source, "rotation");
    add_numbers(object, "pivot",
                (double[]){-number_at(pivot, 0), number_at(pivot, 1), number_at(pivot, 2)}, 3);
    add_numbers(object, "rotation",
                (double[]){-number_at(turn, 0), -number_at(turn, 1), number_at(turn, 2)}, 3);
}

/* A project gives a face as two corners, [u1, v1, u2, v2]. A geometry gives one corner and a size,
 * and starts the top and the bottom from the second corner. */
static void add_face(cJSON *faces, const cJSON *source)
{
    const cJSON *uv = member(source, "uv");
    const bool is_reversed = text_equal(source->string, "up") || text_equal(source->string, "down");
    const int from = is_reversed ? 2 : 0;
    const int to = 2 - from;
    const double corner[] = {number_at(uv, from), number_at(uv, from + 1)};
    const double size[] = {number_at(uv, to) - corner[0], number_at(uv, to + 1) - corner[1]};
    cJSON *face = cJSON_AddObjectToObject(faces, source->string);
    add_numbers(face, "uv", corner, 2);
    add_numbers(face, "uv_size", size, 2);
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
    add_pivot_and_rotation(cube, element);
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

static bool is_exported(const cJSON *item)
{
    return !cJSON_IsFalse(member(item, "export"));
}

/* Cubes that are in no group get a bone of their own, named as Blockbench names it. */
static cJSON *add_cube_list(cJSON *bones, cJSON *bone)
{
    if (!bone) {
        bone = cJSON_CreateObject();
        cJSON_AddStringToObject(bone, "name", "bb_main");
        cJSON_AddItemToArray(bones, bone);
    }
    return cJSON_AddArrayToObject(bone, "cubes");
}

/* From format 5 on, the outliner holds only the tree, and a group's data is in "groups". */
static const cJSON *group_of(const cJSON *project, const cJSON *outliner_item)
{
    const cJSON *group = with_uuid(member(project, "groups"), member(outliner_item, "uuid"));
    return group ? group : outliner_item;
}

/* A child in the outliner is either the UUID of an element or an object for a group. */
static void add_children(const cJSON *project, const cJSON *children, cJSON *bones, cJSON *parent)
{
    const cJSON *child = NULL;
    cJSON *cubes = NULL;
    cJSON_ArrayForEach (child, children) {
        const cJSON *element = with_uuid(member(project, "elements"), child);
        const bool is_cube = member(element, "to") != NULL;
        if (is_cube && is_exported(element)) {
            if (!cubes)
                cubes = add_cube_list(bones, parent);
            cJSON_AddItemToArray(cubes, convert_cube(element));
        }
        const cJSON *group = group_of(project, child);
        if (!cJSON_IsObject(child) || !is_exported(group))
            continue;
        cJSON *bone = cJSON_CreateObject();
        add_copy(bone, "name", member(group, "name"));
        add_copy(bone, "parent", member(parent, "name"));
        add_pivot_and_rotation(bone, group);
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
