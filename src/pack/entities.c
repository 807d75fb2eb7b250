/* Chooses an entity, for the resolver and for the stage alike. First the entity that fits the wish
 * best is found. A pack may hold several files for that entity, one for each version of the game,
 * and of those the newest that the pack's engine allows is taken, as in the game. */
#include "entities.h"

#include "asset_name.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "name_lists.h"
#include "neighbours.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ClientEntities all;
    NameLists by_id, by_short_id, by_clip, by_geometry;
    Strings faults; /* of the files that cannot be read */
    unsigned engine;
} EntityTable;

/* For both of these, `name` may be NULL, and its letter case does not count. */
static void file_under(NameLists *table, const char *name, const ClientEntity *entity)
{
    table->names.folded = true;
    if (name)
        name_lists_add(table, name, entity);
}

static NameList filed_under(const NameLists *table, const char *name)
{
    return name ? name_lists_get(table, name) : (NameList){0};
}

const JsonNode *entity_description(const JsonNode *root)
{
    const JsonNode *body = json_get(root, "minecraft:client_entity");
    return json_get(body ? body : json_get(root, "minecraft:attachable"), "description");
}

/* `entity` says where the file is. It is left out if it describes no entity. */
static void add_entity(PackIndex *index, EntityTable *table, ClientEntity entity)
{
    Arena *arena = pack_index_arena(index);
    Error error;
    const JsonNode *root = pack_index_json(index, entity.path, &error);
    if (!root)
        strings_add(&table->faults, error.message);
    entity.description = entity_description(root);
    if (!entity.description)
        return;
    entity.id = json_string(arena, json_get(entity.description, "identifier"));
    entity.engine = target_read_engine(arena, json_get(entity.description, "min_engine_version"));

    const ClientEntity *kept = arena_copy(arena, &entity, 1, sizeof entity);
    ARRAY_PUSH(table->all, kept);
    file_under(&table->by_id, entity.id, kept);
    file_under(&table->by_short_id, entity.id ? id_without_namespace(entity.id) : NULL, kept);
    JSON_EACH (clip, json_get(entity.description, "animations"))
        file_under(&table->by_clip, json_string(arena, clip), kept);
    JSON_EACH (geometry, json_get(entity.description, "geometry"))
        if (geometry->name)
            file_under(&table->by_geometry, json_string(arena, geometry), kept);
}

/* `where` has the pack and the two flags. Its pack is NULL for a base that was not given. */
static void add_folder(PackIndex *index, EntityTable *table, ClientEntity where)
{
    if (!where.pack)
        return;
    const Strings *paths =
        pack_index_json_files(index, where.pack, where.is_attachable ? "attachables" : "entity");
    for (size_t i = 0; i < paths->count; i++) {
        where.path = paths->items[i];
        add_entity(index, table, where);
    }
}

static void read_entities(PackIndex *index, const char *pack, void *entities)
{
    EntityTable *table = entities;
    const char *base = pack_index_base(index);
    add_folder(index, table, (ClientEntity){.pack = base, .is_in_base = true});
    add_folder(index, table, (ClientEntity){.pack = pack});
    add_folder(index, table,
               (ClientEntity){.pack = base, .is_in_base = true, .is_attachable = true});
    add_folder(index, table, (ClientEntity){.pack = pack, .is_attachable = true});
    table->engine = pack_engine(pack);
}

static void release_entities(void *entities)
{
    EntityTable *table = entities;
    ARRAY_FREE(table->all);
    name_lists_free(&table->by_id);
    name_lists_free(&table->by_short_id);
    name_lists_free(&table->by_clip);
    name_lists_free(&table->by_geometry);
    strings_free(&table->faults);
}

static const EntityTable *table_of(PackIndex *index, const char *pack)
{
    static const IndexTableKind kind = {sizeof(EntityTable), read_entities, release_entities};
    return pack_index_table(index, &kind, pack);
}

NameList entities_with_clip(PackIndex *index, const char *pack, const char *clip)
{
    return filed_under(&table_of(index, pack)->by_clip, clip);
}

const ClientEntities *entities_of_pack(PackIndex *index, const char *pack, Strings *notes)
{
    const EntityTable *table = table_of(index, pack);
    for (size_t i = 0; notes && i < table->faults.count; i++)
        strings_add(notes, table->faults.items[i]);
    return &table->all;
}

const GeometrySet *entities_geometries(PackIndex *index, const char *pack)
{
    /* Rigs are looked for near an animation file, so one is made up. */
    char *file_in_pack = path_join(pack, "animations/any.json");
    const GeometrySet *set = neighbours_geometries(neighbours_of(index, file_in_pack));
    free(file_in_pack);
    return set;
}

typedef struct {
    PackIndex *index;
    const EntityTable *table;
    const EntityWish *wish;
    const GeometrySet *geometries; /* NULL until they are needed */
    Arena arena;
} Search;

static bool has_id(const ClientEntity *entity, const char *id)
{
    return entity->id && id && text_equal_folded(entity->id, id);
}

static bool has_short_id(const ClientEntity *entity, const char *id)
{
    return entity->id && text_equal_folded(id_without_namespace(entity->id), id);
}

/* Whether one of the entity's tables, such as "animations", has the value. */
static bool table_has(Search *search, const ClientEntity *entity, const char *table,
                      const char *value)
{
    JSON_EACH (entry, json_get(entity->description, table))
        if (entry->kind == JSON_STRING &&
            text_equal_folded(json_string(&search->arena, entry), value))
            return true;
    return false;
}

/* How well an entity answers a wish, in rising order. */
typedef enum { MATCH_NONE, MATCH_WEAK, MATCH_FULL } Match;

static Match match_of(Search *search, const ClientEntity *entity)
{
    const EntityWish *wish = search->wish;
    if (has_id(entity, wish->id))
        return MATCH_FULL;
    if (wish->id)
        return has_short_id(entity, wish->id) ? MATCH_WEAK : MATCH_NONE;
    if (wish->needs_id && !entity->id)
        return MATCH_NONE;
    if (wish->geometry && !table_has(search, entity, "geometry", wish->geometry))
        return MATCH_NONE;
    if (!wish->clip || table_has(search, entity, "animations", wish->clip))
        return MATCH_FULL;
    return wish->geometry ? MATCH_WEAK : MATCH_NONE;
}

static bool has_a_rig(Search *search, const ClientEntity *entity)
{
    if (!search->geometries)
        search->geometries = entities_geometries(search->index, search->wish->pack);
    JSON_EACH (entry, json_get(entity->description, "geometry")) {
        const char *id = json_string(&search->arena, entry);
        if (id && geometry_set_find(search->geometries, id, NULL))
            return true;
    }
    return false;
}

/* Each of these outweighs all that are below it together. */
enum { HAS_A_RIG = 16, SAME_FILE_STEM = 8, ID_LIKE_FILE = 4, IN_OWN_PACK = 2, USUAL_ENDING = 1 };

/* For cow.animation.json, the best is the entity x:cow in cow.entity.json. */
static int likeness_to_file(const ClientEntity *entity, const char *file)
{
    char *file_stem = path_stem(file);
    char *own_stem = path_stem(entity->path);
    int likeness = 0;
    if (text_equal_folded(file_stem, own_stem))
        likeness += SAME_FILE_STEM;
    if (has_short_id(entity, file_stem))
        likeness += ID_LIKE_FILE;
    if (text_equal(path_name(entity->path) + strlen(own_stem), ".entity.json"))
        likeness += USUAL_ENDING;
    free(own_stem);
    free(file_stem);
    return likeness;
}

static int merit_of(Search *search, const ClientEntity *entity)
{
    const EntityWish *wish = search->wish;
    int merit = entity->is_in_base ? 0 : IN_OWN_PACK;
    if (wish->id)
        return merit;
    if (wish->file)
        merit += likeness_to_file(entity, wish->file);
    if (!wish->geometry && has_a_rig(search, entity))
        merit += HAS_A_RIG;
    return merit;
}

/* The entities that may fit. No other can. */
static NameList candidates_for(const Search *search)
{
    const EntityWish *wish = search->wish;
    if (wish->id)
        return filed_under(&search->table->by_short_id, id_without_namespace(wish->id));
    if (wish->geometry)
        return filed_under(&search->table->by_geometry, wish->geometry);
    return filed_under(&search->table->by_clip, wish->clip);
}

/* Of two that fit equally well, the earlier is taken. */
static const ClientEntity *best_fit(Search *search)
{
    const NameList candidates = candidates_for(search);
    const ClientEntity *best = NULL;
    Match best_match = MATCH_NONE;
    int best_merit = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        const ClientEntity *entity = candidates.items[i];
        const Match match = match_of(search, entity);
        if (match == MATCH_NONE || match < best_match)
            continue;
        const int merit = candidates.count > 1 ? merit_of(search, entity) : 0;
        if (match > best_match || merit > best_merit) {
            best = entity;
            best_match = match;
            best_merit = merit;
        }
    }
    return best;
}

/* Of two files for the same version the later wins, so that a pack overrides its base. */
static bool supersedes(const ClientEntity *later, const ClientEntity *earlier, unsigned engine)
{
    const bool later_is_allowed = !engine || later->engine <= engine;
    const bool earlier_is_allowed = !engine || earlier->engine <= engine;
    if (later_is_allowed != earlier_is_allowed)
        return later_is_allowed;
    return later->engine >= earlier->engine;
}

/* A version that does not name the clip is no rival, so an old clip keeps its old entity. */
static const ClientEntity *newest_version(Search *search, const ClientEntity *entity)
{
    const NameList versions = filed_under(&search->table->by_id, entity->id);
    if (versions.count < 2)
        return entity;
    const Match match = match_of(search, entity);
    const ClientEntity *newest = NULL;
    for (size_t i = 0; i < versions.count; i++) {
        const ClientEntity *version = versions.items[i];
        if (match_of(search, version) != match)
            continue;
        if (!newest || supersedes(version, newest, search->table->engine))
            newest = version;
    }
    return newest;
}

const ClientEntity *entities_choose(PackIndex *index, const EntityWish *wish)
{
    Search search = {.index = index, .table = table_of(index, wish->pack), .wish = wish};
    const ClientEntity *chosen = best_fit(&search);
    if (chosen)
        chosen = newest_version(&search, chosen);
    arena_free(&search.arena);
    return chosen;
}
