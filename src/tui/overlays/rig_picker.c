/* Lists the built-in players and the rigs of the file's pack, for look_picker.c to show. */
#include "rig_picker.h"

#include "look_picker.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

static bool try_rig(Editor *editor, Document *stand_in, const Look *look, Buffer *remark,
                    Error *error)
{
    if (!document_load_rig(stand_in, look->path, look->geometry, error))
        return false;
    Document *document = editor->session->document;
    if (resolver_texture_is_given(document->resolver))
        document_give_texture(stand_in, document_texture_choice(document).path);
    const Clip *clip = session_clip(editor->session);
    if (!clip || clip->bone_count == 0)
        return true;
    size_t found = 0;
    for (size_t i = 0; i < clip->bone_count; i++)
        if (rig_find_bone(document_rig(stand_in), clip->bones[i].name))
            found++;
    buffer_printf(remark, "It has %zu of the clip's %zu bone%s.", found, clip->bone_count,
                  text_plural(clip->bone_count));
    return true;
}

static bool is_in_use(const Rig *rig, const char *id, const char *path)
{
    if (!rig || !text_equal(rig->id, id))
        return false;
    if (!rig->path || !path)
        return !rig->path && !path;
    return text_equal(rig->path, path) || file_is_same(rig->path, path);
}

/* `path` is NULL for a rig that is built in. `current` may be NULL. */
static void add_rig(Looks *looks, const Rig *current, const char *id, const char *path)
{
    Arena *arena = &looks->arena;
    Look look = {.name = arena_strdup(arena, id),
                 .place = "(built in)",
                 .tag = "",
                 .remark = "",
                 .path = arena_strdup(arena, path ? path : id)};
    if (path) {
        look.place = arena_printf(arena, "(%s)", path_name(path));
        look.remark = arena_printf(arena, "It is in %s.", path_name(path));
        look.geometry = arena_strdup(arena, id);
    }
    if (is_in_use(current, id, path))
        looks->current = looks->list.count;
    ARRAY_PUSH(looks->list, look);
}

void rig_picker_open(Editor *editor)
{
    static const LookKind kind = {.setting = "rig", .try_on = try_rig};
    Document *document = editor->session->document;
    workspace_refresh_index(&editor->session->workspace);
    const Rig *current = document_rig(document);
    Looks looks = {.current = NOT_FOUND};
    add_rig(&looks, current, "player", NULL);
    add_rig(&looks, current, "bedrock-player", NULL);
    add_rig(&looks, current, "pal-player", NULL);
    const GeometrySet *nearby = resolver_neighbours(document->resolver, document->file.path);
    ARRAY_EACH (const Geometry, geometry, nearby->geometries)
        add_rig(&looks, current, geometry->id, geometry->path);
    if (current && looks.current == NOT_FOUND)
        add_rig(&looks, current, current->id, current->path);
    look_picker_open(editor, &kind, looks);
}
