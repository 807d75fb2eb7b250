#include "keybone/pack/entity_files.h"

#include "entities.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path, *id;
    const JsonNode *description;
    unsigned engine;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static const JsonNode *read_tree(Arena *arena, const char *path, Strings *notes)
{
    Buffer text = {0};
    Error error;
    const bool read = file_read(path, &text, &error);
    const size_t length = text.length;
    const JsonNode *root = read ? json_parse(arena, path, buffer_move_to_arena(&text, arena),
                                             length, JSON_DEPTH_LIMIT, &error)
                                : NULL;
    if (!root)
        strings_add(notes, error.message);
    buffer_free(&text);
    return root;
}

/* The base's come first, so that the pack's own replace them. */
static Strings list_files(const EntityRequest *request, const char *folder)
{
    const char *const packs[] = {request->base, request->pack};
    Strings paths = {0};
    for (size_t i = 0; i < COUNT_OF(packs); i++)
        if (packs[i])
            folder_find_json(packs[i], folder, &paths);
    return paths;
}

static void add_candidates(const EntityRequest *request, const char *folder, Arena *arena,
                           Strings *notes, Candidates *candidates)
{
    Strings paths = list_files(request, folder);
    for (size_t i = 0; i < paths.count; i++) {
        const JsonNode *root = read_tree(arena, paths.items[i], notes);
        const JsonNode *body = json_get(root, "minecraft:client_entity");
        const JsonNode *description =
            json_get(body ? body : json_get(root, "minecraft:attachable"), "description");
        const char *id = json_string(arena, json_get(description, "identifier"));
        if (id)
            ARRAY_PUSH(*candidates,
                       (Candidate){
                           arena_strdup(arena, paths.items[i]), id, description,
                           target_read_engine(arena, json_get(description, "min_engine_version"))});
    }
    strings_free(&paths);
}

static const char *without_namespace(const char *id)
{
    return strchr(id, ':') ? strchr(id, ':') + 1 : id;
}

static bool names_clip(Arena *arena, const Candidate *candidate, const char *clip)
{
    JSON_EACH (entry, json_get(candidate->description, "animations"))
        if (entry->kind == JSON_STRING && text_equal_folded(json_string(arena, entry), clip))
            return true;
    return false;
}

/* 0 if it is not what was asked for. */
static int fitness(Arena *arena, const Candidate *candidate, const EntityRequest *request)
{
    if (request->id)
        return text_equal_folded(candidate->id, request->id)
                   ? 2
                   : text_equal_folded(without_namespace(candidate->id), request->id);
    if (!request->clip)
        return 1;
    char *stem = path_stem(request->file);
    const bool same_name = text_equal_folded(without_namespace(candidate->id), stem);
    free(stem);
    return names_clip(arena, candidate, request->clip) ? 1 + same_name : 0;
}

/* The highest version that the pack's engine allows. */
static bool is_newer(const Candidate *candidate, const Candidate *other, unsigned engine)
{
    const bool allowed = !engine || candidate->engine <= engine;
    const bool other_allowed = !engine || other->engine <= engine;
    return allowed != other_allowed ? allowed : candidate->engine >= other->engine;
}

static void explain_choice(const EntityRequest *request, const Candidates *candidates, Error *error)
{
    Suggestion suggestion = {.wanted = request->id ? without_namespace(request->id) : ""};
    Strings ids = {0};
    Buffer list = {0};
    ARRAY_EACH (const Candidate, candidate, *candidates) {
        strings_add_once(&ids, candidate->id);
        suggestion_offer(&suggestion, without_namespace(candidate->id));
    }
    strings_join(&ids, 6, &list);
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

static const Candidate *choose(const EntityRequest *request, const Candidates *candidates,
                               Arena *arena)
{
    char *manifest = path_join(request->pack, "manifest.json");
    const unsigned engine = pack_place_of(manifest).runtime.engine;
    const Candidate *best = NULL;
    bool several = false;
    int most = 0;
    free(manifest);
    ARRAY_EACH (const Candidate, candidate, *candidates) {
        const int fit = fitness(arena, candidate, request);
        const bool same = best && text_equal_folded(best->id, candidate->id);
        several = several || (best && !same);
        if (fit > most || (fit == most && same && is_newer(candidate, best, engine))) {
            best = candidate;
            most = fit;
        }
    }
    return several && !request->id && !request->clip ? NULL : best;
}

static Rig *build_rig(const GeometrySet *set, Arena *arena, const JsonNode *id)
{
    const Geometry *geometry =
        json_is(id, JSON_STRING) ? geometry_set_find(set, json_string(arena, id), NULL) : NULL;
    return geometry ? rig_build(set, geometry, RIG_WHOLE) : NULL;
}

static void dress(const EntityRequest *request, EntityFiles *files, Strings *notes)
{
    const JsonNode *table = json_get(files->description, "geometry");
    const JsonNode *usual =
        json_get(table, "default") ? json_get(table, "default") : json_first(table);
    char *inside = path_join(request->pack, "animations/any.json");
    RigShelf *shelf = rig_shelf_create(request->base);
    const GeometrySet *set = rig_shelf_geometries(shelf, inside);
    files->rig = build_rig(set, &files->arena, usual);
    files->baby_rig = build_rig(set, &files->arena, json_get(table, "baby"));
    if (!files->rig && json_is(usual, JSON_STRING))
        strings_printf(notes, "its rig, %s, is not in the pack", json_string(&files->arena, usual));
    char *named_like = path_join(request->pack, without_namespace(files->id));
    files->texture = files->rig ? pack_find_texture(files->rig, named_like, NULL) : NULL;
    files->baby_texture =
        files->baby_rig ? pack_find_texture(files->baby_rig, named_like, NULL) : NULL;
    rig_shelf_free(shelf);
    free(named_like);
    free(inside);
}

bool entity_files_load(const EntityRequest *request, EntityFiles *files, Strings *notes,
                       Error *error)
{
    Candidates candidates = {0};
    *files = (EntityFiles){0};
    add_candidates(request, "entity", &files->arena, notes, &candidates);
    if (request->id || request->clip || candidates.count == 0)
        add_candidates(request, "attachables", &files->arena, notes, &candidates);
    const Candidate *chosen = choose(request, &candidates, &files->arena);
    if (chosen) {
        Strings paths = list_files(request, "animation_controllers");
        for (size_t i = 0; i < paths.count; i++)
            JSON_EACH (controller, json_get(read_tree(&files->arena, paths.items[i], notes),
                                            "animation_controllers"))
                if (controller->name)
                    ARRAY_PUSH(files->controllers, controller);
        strings_free(&paths);
        files->id = chosen->id;
        files->description = chosen->description;
        dress(request, files, notes);
    } else {
        explain_choice(request, &candidates, error);
    }
    ARRAY_FREE(candidates);
    return files->description != NULL;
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
    Strings unread = {0};
    Candidates candidates = {0};
    add_candidates(&(EntityRequest){.pack = pack}, "entity", &arena, &unread, &candidates);
    ARRAY_EACH (const Candidate, candidate, candidates) {
        strings_add(ids, candidate->id);
        strings_add(ids, without_namespace(candidate->id));
    }
    ARRAY_FREE(candidates);
    strings_free(&unread);
    arena_free(&arena);
}
