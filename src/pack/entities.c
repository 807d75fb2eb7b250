/* Chooses an entity, for the resolver and for the stage alike. First the entity that fits the wish
 * best is found. A pack may hold several files for that entity, one for each version of the game,
 * and of those the newest that the pack's engine allows is taken, as in the game. */
#include "entities.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* How well an entity answers a wish, in rising order. */
typedef enum { MATCH_NONE, MATCH_WEAK, MATCH_FULL } Match;

/* Each of these outweighs all that are below it together. */
enum { SAME_FILE_STEM = 4, ID_LIKE_FILE = 2, USUAL_ENDING = 1 };

void entities_add(ClientEntities *entities, Arena *arena, const char *path, const JsonNode *root)
{
    const JsonNode *body = json_get(root, "minecraft:client_entity");
    if (!body)
        body = json_get(root, "minecraft:attachable");
    const JsonNode *description = json_get(body, "description");
    if (!description)
        return;
    const ClientEntity entity = {
        .path = arena_strdup(arena, path),
        .id = json_string(arena, json_get(description, "identifier")),
        .description = description,
        .engine = target_read_engine(arena, json_get(description, "min_engine_version"))};
    ARRAY_PUSH(*entities, entity);
}

const char *entity_short_id(const char *id)
{
    const char *colon = strchr(id, ':');
    return colon ? colon + 1 : id;
}

static bool has_id(const ClientEntity *entity, const char *id)
{
    return entity->id && id && text_equal_folded(entity->id, id);
}

static bool has_short_id(const ClientEntity *entity, const char *id)
{
    return entity->id && text_equal_folded(entity_short_id(entity->id), id);
}

static bool names_clip(const ClientEntity *entity, const char *clip, Arena *arena)
{
    JSON_EACH (entry, json_get(entity->description, "animations"))
        if (entry->kind == JSON_STRING && text_equal_folded(json_string(arena, entry), clip))
            return true;
    return false;
}

static Match match_of(const ClientEntity *entity, const EntityWish *wish, Arena *arena)
{
    if (has_id(entity, wish->id))
        return MATCH_FULL;
    if (wish->id)
        return has_short_id(entity, wish->id) ? MATCH_WEAK : MATCH_NONE;
    if (!wish->clip || names_clip(entity, wish->clip, arena))
        return MATCH_FULL;
    return wish->clip_is_optional ? MATCH_WEAK : MATCH_NONE;
}

/* For cow.animation.json, the best is the entity x:cow in cow.entity.json. */
static int likeness_to_file(const ClientEntity *entity, const EntityWish *wish)
{
    if (wish->id || !wish->file)
        return 0;
    char *file_stem = path_stem(wish->file);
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

/* Of two that fit equally well, the earlier is taken. */
static const ClientEntity *best_fit(const ClientEntities *entities, const EntityWish *wish,
                                    Arena *arena)
{
    const ClientEntity *best = NULL;
    Match best_match = MATCH_NONE;
    int best_likeness = 0;
    ARRAY_EACH (const ClientEntity, entity, *entities) {
        const Match match = match_of(entity, wish, arena);
        if (match == MATCH_NONE || match < best_match)
            continue;
        const int likeness = likeness_to_file(entity, wish);
        if (match > best_match || likeness > best_likeness) {
            best = entity;
            best_match = match;
            best_likeness = likeness;
        }
    }
    return best;
}

/* Of two files for the same version the later wins, so that a pack overrides its base. */
static bool supersedes(const ClientEntity *later, const ClientEntity *earlier, const char *pack)
{
    const unsigned engine = pack_engine(pack);
    const bool later_is_allowed = !engine || later->engine <= engine;
    const bool earlier_is_allowed = !engine || earlier->engine <= engine;
    if (later_is_allowed != earlier_is_allowed)
        return later_is_allowed;
    return later->engine >= earlier->engine;
}

const ClientEntity *entities_choose(const ClientEntities *entities, const EntityWish *wish,
                                    Arena *arena)
{
    const ClientEntity *best = best_fit(entities, wish, arena);
    if (!best || !best->id)
        return best;
    /* A version that does not name the clip is no rival, so an old clip keeps its old entity. */
    const Match match = match_of(best, wish, arena);
    const ClientEntity *newest = NULL;
    ARRAY_EACH (const ClientEntity, version, *entities) {
        if (!has_id(version, best->id) || match_of(version, wish, arena) != match)
            continue;
        if (!newest || supersedes(version, newest, wish->pack))
            newest = version;
    }
    return newest;
}
