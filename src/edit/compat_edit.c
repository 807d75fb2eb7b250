/* The steps of editing a compat file that emotes and actions have in common. */
#include "compat_edit.h"

#include <string.h>

const JsonNode *member_path_follow(const JsonNode *node, const MemberPath *path)
{
    for (size_t i = 0; i < path->count; i++)
        node = json_get(node, path->names[i]);
    return node;
}

bool member_path_add(JsonEdit *edit, const CompatFile *file, const MemberPath *path, JsonNew *value,
                     Error *error)
{
    const JsonNode *object = file->root;
    size_t depth = 0;
    while (depth + 1 < path->count && json_get(object, path->names[depth]))
        object = json_get(object, path->names[depth++]);
    if (!json_is(object, JSON_OBJECT))
        return REFUSE(error, "\"%s\" is not an object in %s", object->name, file->path);
    for (size_t i = path->count - 1; i > depth; i--) {
        JsonNew *outer = json_new_container(&edit->arena, JSON_NEW_OBJECT);
        json_new_add(outer, path->names[i], value);
        value = outer;
    }
    json_edit_put(edit, object, path->names[depth], value);
    return true;
}

bool compat_file_finish_edit(CompatFiles *compat, const CompatFile *file, JsonEdit *edit,
                             bool valid, Error *error)
{
    if (valid)
        return compat_file_apply(compat, file, edit, error);
    json_edit_free(edit);
    return false;
}

const char *compat_file_name_in_pack(const CompatFiles *compat, const CompatFile *file)
{
    const char *below = file->path + strlen(compat->namespace_folder);
    return below + strspn(below, "/");
}
