/* Gathers what the stage needs to play an entity: its description, the pack's controllers, and its
 * rigs and textures. entities.c chooses the entity. */
#include "keybone/pack/entity_files.h"

#include "asset_name.h"
#include "entities.h"
#include "entity_look.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/pack/textures.h"

#include <stdlib.h>

enum { MOST_IDS_LISTED = 6 };

/* The stage outlasts a refresh of the index, so it gets nodes of its own. */
static const JsonNode *copy_node(Arena *arena, const JsonNode *node)
{
    const size_t length = (size_t)(node->end - node->start);
    const char *text = arena_strndup(arena, node->start, length);
    Error ignored;
    const JsonNode *value = json_parse(arena, "", text, length, JSON_DEPTH_LIMIT, &ignored);
    JsonNode *copy = arena_copy(arena, value, 1, sizeof *copy);
    copy->name = node->name ? arena_strdup(arena, node->name) : NULL;
    return copy;
}

/* The ids of the entities, or of the attachables. Of several that are equal, the first is added. */
static void add_ids(const ClientEntities *entities, bool of_attachables, Strings *ids)
{
    NameIndex seen = {.folded = true};
    for (size_t i = 0; i < entities->count; i++) {
        const ClientEntity *entity = entities->items[i];
        if (!entity->id || entity->is_attachable != of_attachables)
            continue;
        if (names_put(&seen, entity->id, i) == NOT_FOUND)
            strings_add(ids, entity->id);
    }
    names_free(&seen);
}

static void explain_no_entity(const EntityRequest *request, const Strings *ids, Error *error)
{
    Suggestion suggestion = {.wanted = request->id ? id_without_namespace(request->id) : ""};
    Buffer list = {0};
    for (size_t i = 0; i < ids->count; i++)
        suggestion_offer(&suggestion, id_without_namespace(ids->items[i]));
    strings_join(ids, MOST_IDS_LISTED, &list);
    if (ids->count == 0)
        error_set(error, ERROR_INPUT, "%s has no client entity in its folder entity/",
                  request->pack);
    else if (request->id && suggestion.best)
        error_set(error, ERROR_INPUT, "there is no entity '%s'%s", request->id,
                  suggestion_text(&suggestion).text);
    else if (request->id)
        error_set(error, ERROR_INPUT, "there is no entity '%s'; the pack has %s", request->id,
                  list.data);
    else
        error_set(error, ERROR_INPUT, "choose an entity with --entity: %s", list.data);
    buffer_free(&list);
}

static EntityWish wish_of(const EntityRequest *request)
{
    return (EntityWish){.pack = request->pack,
                        .id = request->id,
                        .file = request->file,
                        .clip = request->clip,
                        .geometry = request->geometry,
                        .needs_id = true};
}

const char *entity_files_path(const EntityRequest *request)
{
    const EntityWish wish = wish_of(request);
    const ClientEntity *entity = entities_choose(request->index, &wish);
    return entity ? entity->path : NULL;
}

/* Sets the id and the description. A request with no id and no clip means the only entity, and then
 * attachables count only in a pack that has no entities. */
static bool find_entity(const EntityRequest *request, EntityFiles *files, Strings *notes,
                        Error *error)
{
    const bool wants_the_only_one = !request->id && !request->clip && !request->geometry;
    const ClientEntities *entities = entities_of_pack(request->index, request->pack, notes);
    Strings ids = {0};
    add_ids(entities, false, &ids);
    if (!wants_the_only_one || ids.count == 0)
        add_ids(entities, true, &ids);

    EntityWish wish = wish_of(request);
    if (wants_the_only_one && ids.count == 1)
        wish.id = ids.items[0];
    const ClientEntity *chosen = entities_choose(request->index, &wish);
    if (chosen) {
        files->id = arena_strdup(&files->arena, chosen->id);
        files->description = copy_node(&files->arena, chosen->description);
    } else {
        explain_no_entity(request, &ids, error);
    }
    strings_free(&ids);
    return chosen != NULL;
}

static void add_controllers(PackIndex *index, const char *pack, EntityFiles *files, Strings *notes)
{
    const Strings *paths = pack_index_json_files(index, pack, "animation_controllers");
    for (size_t i = 0; i < paths->count; i++) {
        Error error;
        const JsonNode *root = pack_index_json(index, paths->items[i], &error);
        if (!root)
            strings_add(notes, error.message);
        JSON_EACH (controller, json_get(root, "animation_controllers"))
            if (controller->name)
                ARRAY_PUSH(files->controllers, copy_node(&files->arena, controller));
    }
}

/* The base's come first, so that the pack's own replace them. */
static void read_controllers(const EntityRequest *request, EntityFiles *files, Strings *notes)
{
    const char *base = pack_index_base(request->index);
    if (base)
        add_controllers(request->index, base, files, notes);
    add_controllers(request->index, request->pack, files, notes);
}

/* `id` may be NULL. */
static Rig *build_rig(const GeometrySet *set, const char *id)
{
    if (!id)
        return NULL;
    const Geometry *geometry = geometry_set_find(set, id, NULL);
    return geometry ? rig_build(set, geometry, RIG_WHOLE) : NULL;
}

static void build_rigs(const EntityRequest *request, EntityFiles *files, Strings *notes)
{
    const JsonNode *table = json_get(files->description, "geometry");
    const JsonNode *adult = json_get(table, "default");
    if (!adult)
        adult = json_first(table);
    const char *adult_id = json_string(&files->arena, adult);
    const char *baby_id = json_string(&files->arena, json_get(table, "baby"));

    const GeometrySet *set = entities_geometries(request->index, request->pack);
    files->rig = build_rig(set, adult_id);
    files->baby_rig = build_rig(set, baby_id);
    if (adult_id && !files->rig)
        strings_printf(notes, "its rig, %s, is not in the pack", adult_id);
}

/* Several entities may share a rig, so this one's own texture comes before the usual search. */
static char *find_texture(const EntityRequest *request, const EntityFiles *files, const Rig *rig)
{
    if (!rig)
        return NULL;
    const LookRequest own = {.index = request->index, .pack = request->pack, .geometry = rig->id};
    const char *path = entity_look_of(files->description, &own).texture;
    if (!path)
        path = pack_find_texture(&(TextureRequest){.index = request->index, .rig = rig}).path;
    return path ? mem_strdup(path) : NULL;
}

bool entity_files_load(const EntityRequest *request, EntityFiles *files, Strings *notes,
                       Error *error)
{
    *files = (EntityFiles){0};
    if (!find_entity(request, files, notes, error))
        return false;
    read_controllers(request, files, notes);
    build_rigs(request, files, notes);
    files->texture = find_texture(request, files, files->rig);
    files->baby_texture = find_texture(request, files, files->baby_rig);
    return true;
}

void entity_files_free(EntityFiles *files)
{
    rig_free(files->rig);
    rig_free(files->baby_rig);
    free(files->texture);
    free(files->baby_texture);
    ARRAY_FREE(files->controllers);
    arena_free(&files->arena);
    *files = (EntityFiles){0};
}

void entity_files_list(const char *pack, Strings *ids)
{
    PackIndex *index = pack_index_create(NULL);
    Strings full_ids = {0};
    add_ids(entities_of_pack(index, pack, NULL), false, &full_ids);
    for (size_t i = 0; i < full_ids.count; i++) {
        strings_add(ids, full_ids.items[i]);
        strings_add(ids, id_without_namespace(full_ids.items[i]));
    }
    strings_free(&full_ids);
    pack_index_free(index);
}
