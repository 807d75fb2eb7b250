/* An entity lists its geometries and textures under short names, such as "default" and "baby", that
 * this file calls variants. The game picks among them with render controllers. Those are not run
 * here, so the variant is guessed from the clip's name. */
#include "entity_look.h"

#include "entities.h"
#include "keybone/base/text.h"
#include "layouts.h"

#include <string.h>

/* Whether a name such as animation.camel.baby_walk has the word after its "animation.". */
static bool has_word(const char *name, const char *word)
{
    for (const char *at = strpbrk(name, "._"); at; at = strpbrk(at + 1, "._"))
        if (text_starts_with_folded(at + 1, word) && strchr("._", at[1 + strlen(word)]))
            return true;
    return false;
}

/* A variant that the clip's name mentions beats the default, and a longer one beats a shorter. */
static size_t variant_rank(const char *variant, const char *clip)
{
    enum { RANK_OTHER = 1, RANK_DEFAULT = 2 };
    if (text_equal(variant, "default"))
        return RANK_DEFAULT;
    if (clip && has_word(clip, variant))
        return RANK_DEFAULT + strlen(variant);
    return RANK_OTHER;
}

static bool geometry_will_do(const char *id, const LookRequest *request)
{
    if (request->geometry && !text_equal_folded(id, request->geometry))
        return false;
    return !request->usable || geometry_set_find(request->usable, id, NULL);
}

/* The member of the entity's table of geometries, or NULL if none will do. */
static const JsonNode *choose_geometry(const JsonNode *description, const LookRequest *request,
                                       Arena *arena)
{
    const JsonNode *best = NULL;
    size_t best_rank = 0;
    JSON_EACH (entry, json_get(description, "geometry")) {
        const char *id = json_string(arena, entry);
        if (!entry->name || !id || !geometry_will_do(id, request))
            continue;
        const size_t rank = variant_rank(entry->name, request->clip);
        if (rank > best_rank) {
            best = entry;
            best_rank = rank;
        }
    }
    return best;
}

/* Entities name a texture without its ending. The pack's own file replaces the base's. Gives NULL
 * if there is no such file. */
static const char *texture_file(const LookRequest *request, const char *name)
{
    static const char *const endings[] = {".png", ".tga", ""};
    PackIndex *index = request->index;
    const char *packs[] = {request->pack, pack_index_base(index)};
    const char *found = NULL;
    Buffer relative = {0};
    for (size_t pack = 0; pack < COUNT_OF(packs) && packs[pack]; pack++) {
        for (size_t i = 0; !found && i < COUNT_OF(endings); i++) {
            buffer_truncate(&relative, 0);
            buffer_printf(&relative, "%s%s", name, endings[i]);
            found = pack_index_find(index, packs[pack], relative.data);
        }
    }
    buffer_free(&relative);
    return found ? layouts_absolute(index, found) : NULL;
}

/* How well a texture's short name suits a geometry's, in rising order. */
typedef enum { FIT_NONE, FIT_OTHER, FIT_DEFAULT, FIT_VARIANT, FIT_EXACT } TextureFit;

static TextureFit texture_fit(const char *name, const char *variant)
{
    if (text_equal(name, variant))
        return FIT_EXACT;
    /* A baby's texture is laid out for the baby's geometry, so it suits no other. */
    if (strstr(name, "baby") && !strstr(variant, "baby"))
        return FIT_NONE;
    if (strstr(name, variant))
        return FIT_VARIANT;
    return text_equal(name, "default") ? FIT_DEFAULT : FIT_OTHER;
}

static bool has_own_textures(const JsonNode *textures, const char *variant)
{
    if (text_equal(variant, "default"))
        return false;
    JSON_EACH (entry, textures)
        if (entry->name && texture_fit(entry->name, variant) >= FIT_VARIANT)
            return true;
    return false;
}

static const char *choose_texture(const JsonNode *description, const char *variant,
                                  const LookRequest *request, Arena *arena)
{
    const JsonNode *textures = json_get(description, "textures");
    /* A variant that has textures of its own takes no other, even if their files are missing. */
    TextureFit fit_to_beat = has_own_textures(textures, variant) ? FIT_DEFAULT : FIT_NONE;
    const char *best = NULL;
    JSON_EACH (entry, textures) {
        if (!entry->name || entry->kind != JSON_STRING)
            continue;
        const TextureFit fit = texture_fit(entry->name, variant);
        if (fit <= fit_to_beat)
            continue;
        const char *file = texture_file(request, json_string(arena, entry));
        if (file) {
            best = file;
            fit_to_beat = fit;
        }
    }
    return best;
}

Look entity_look_of(const JsonNode *description, const LookRequest *request)
{
    Arena *arena = pack_index_arena(request->index);
    const JsonNode *geometry = choose_geometry(description, request, arena);
    if (!geometry)
        return (Look){0};
    return (Look){.geometry = json_string(arena, geometry),
                  .texture = choose_texture(description, geometry->name, request, arena)};
}

Look entity_find_look(const LookRequest *request)
{
    const EntityWish wish = {.pack = request->pack,
                             .file = request->file,
                             .clip = request->clip,
                             .geometry = request->geometry};
    const ClientEntity *entity = entities_choose(request->index, &wish);
    if (!entity)
        return (Look){0};
    Look look = entity_look_of(entity->description, request);
    look.source = entity->path;
    return look;
}
