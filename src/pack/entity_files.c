/* Gathers what the stage needs to play an entity: its description, the pack's controllers, and its
 * rigs and textures. entities.c chooses the entity. */
#include "keybone/pack/entity_files.h"

#include "entities.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "neighbours.h"

#include <stdlib.h>

enum { MOST_IDS_LISTED = 6 };

/* Gives NULL, and a note, for a file that cannot be read. */
static const JsonNode *read_tree(Arena *arena, const char *path, Strings *notes)
{
    Buffer text = {0};
    Error error;
    const JsonNode *root = NULL;
    if (file_read(path, &text, &error)) {
        const size_t length = text.length;
        root = json_parse(arena, path, buffer_move_to_arena(&text, arena), length, JSON_DEPTH_LIMIT,
                          &error);
    }
    if (!root)
        strings_add(notes, error.message);
    buffer_free(&text);
    return root;
}

/* The base's files come first, so that the pack's own replace them. */
static Strings list_files(const EntityRequest *request, const char *folder)
{
    Strings paths = {0};
    if (request->base)
        folder_find_json(request->base, folder, &paths);
    folder_find_json(request->pack, folder, &paths);
    return paths;
}

/* An entity without an id cannot be played, so it is left out. */
static void read_entities(const EntityRequest *request, const char *folder, Arena *arena,
                          Strings *notes, ClientEntities *entities)
{
    Strings paths = list_files(request, folder);
    ClientEntities all = {0};
    for (size_t i = 0; i < paths.count; i++)
        entities_add(&all, arena, paths.items[i], read_tree(arena, paths.items[i], notes));
    ARRAY_EACH (const ClientEntity, entity, all)
        if (entity->id)
            ARRAY_PUSH(*entities, *entity);
    ARRAY_FREE(all);
    strings_free(&paths);
}

static void explain_no_entity(const EntityRequest *request, const ClientEntities *entities,
                              Error *error)
{
    Suggestion suggestion = {.wanted = request->id ? entity_short_id(request->id) : ""};
    Strings ids = {0};
    Buffer list = {0};
    ARRAY_EACH (const ClientEntity, entity, *entities) {
        strings_add_once(&ids, entity->id);
        suggestion_offer(&suggestion, entity_short_id(entity->id));
    }
    strings_join(&ids, MOST_IDS_LISTED, &list);
    if (ids.count == 0)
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
    strings_free(&ids);
}

static bool have_several_ids(const ClientEntities *entities)
{
    ARRAY_EACH (const ClientEntity, entity, *entities)
        if (!text_equal_folded(entity->id, entities->items[0].id))
            return true;
    return false;
}

/* Sets the id and the description. A request with no id and no clip means the only entity, and then
 * attachables count only in a pack that has no entities. */
static bool find_entity(const EntityRequest *request, EntityFiles *files, Strings *notes,
                        Error *error)
{
    const bool wants_the_only_one = !request->id && !request->clip;
    ClientEntities entities = {0};
    read_entities(request, "entity", &files->arena, notes, &entities);
    if (!wants_the_only_one || entities.count == 0)
        read_entities(request, "attachables", &files->arena, notes, &entities);

    const EntityWish wish = {
        .pack = request->pack, .id = request->id, .file = request->file, .clip = request->clip};
    const ClientEntity *chosen = entities_choose(&entities, &wish, &files->arena);
    const bool is_ambiguous = wants_the_only_one && have_several_ids(&entities);
    const bool found = chosen && !is_ambiguous;
    if (found) {
        files->id = chosen->id;
        files->description = chosen->description;
    } else {
        explain_no_entity(request, &entities, error);
    }
    ARRAY_FREE(entities);
    return found;
}

static void read_controllers(const EntityRequest *request, EntityFiles *files, Strings *notes)
{
    Strings paths = list_files(request, "animation_controllers");
    for (size_t i = 0; i < paths.count; i++) {
        const JsonNode *root = read_tree(&files->arena, paths.items[i], notes);
        JSON_EACH (controller, json_get(root, "animation_controllers"))
            if (controller->name)
                ARRAY_PUSH(files->controllers, controller);
    }
    strings_free(&paths);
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

    /* Rigs are looked for near an animation file, so one is made up. */
    char *file_in_pack = path_join(request->pack, "animations/any.json");
    PackIndex *index = pack_index_create(request->base);
    const GeometrySet *set = neighbours_geometries(neighbours_of(index, file_in_pack));
    files->rig = build_rig(set, adult_id);
    files->baby_rig = build_rig(set, baby_id);
    if (adult_id && !files->rig)
        strings_printf(notes, "its rig, %s, is not in the pack", adult_id);
    pack_index_free(index);
    free(file_in_pack);
}

static void find_textures(const EntityRequest *request, EntityFiles *files)
{
    /* Several entities may share a rig. A file that is named like this one makes it preferred. */
    char *namesake = path_join(request->pack, entity_short_id(files->id));
    if (files->rig)
        files->texture = pack_find_texture(files->rig, namesake, NULL);
    if (files->baby_rig)
        files->baby_texture = pack_find_texture(files->baby_rig, namesake, NULL);
    free(namesake);
}

bool entity_files_load(const EntityRequest *request, EntityFiles *files, Strings *notes,
                       Error *error)
{
    *files = (EntityFiles){0};
    if (!find_entity(request, files, notes, error))
        return false;
    read_controllers(request, files, notes);
    build_rigs(request, files, notes);
    find_textures(request, files);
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
    Arena arena = {0};
    Strings ignored_notes = {0};
    ClientEntities entities = {0};
    read_entities(&(EntityRequest){.pack = pack}, "entity", &arena, &ignored_notes, &entities);
    ARRAY_EACH (const ClientEntity, entity, entities) {
        strings_add(ids, entity->id);
        strings_add(ids, entity_short_id(entity->id));
    }
    ARRAY_FREE(entities);
    strings_free(&ignored_notes);
    arena_free(&arena);
}
