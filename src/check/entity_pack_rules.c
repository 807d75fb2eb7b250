/* Rules about a pack of entities. Each entity has a table from short names, such as "walk", to the
 * full names of clips and controllers, and a controller plays clips by its entity's short names.
 * The rules report the names of either kind that lead nowhere. */
#include "pack_check.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

typedef struct {
    const PackFile *file;
    const char *name;
    const JsonNode *node; /* it may be NULL for a clip */
} Definition;

typedef struct {
    const PackFile *file;
    const JsonNode *description;
} Entity;

typedef struct {
    PackCheck *pack;
    ARRAY(Definition) definitions; /* of clips and of controllers */
    NameIndex index;
    ARRAY(const char *) sorted_names; /* the same names, for finding those with a common start */
    bool has_vanilla;                 /* so a name that is not defined here is defined nowhere */

    /* The undefined names that may well be vanilla's, and where the first of them is used. */
    NameIndex borrowed;
    const char *first_borrowed;
    const PackFile *first_borrowed_file;
    const JsonNode *first_borrowed_node;

    NameIndex reported; /* "CONTROLLER SHORT_NAME", since many entities may share a controller */
} Survey;

static void define(Survey *survey, Definition definition)
{
    names_put(&survey->index, definition.name, survey->definitions.count);
    ARRAY_PUSH(survey->definitions, definition);
    ARRAY_PUSH(survey->sorted_names, definition.name);
}

static void define_all(Survey *survey, const PackFile *file, const JsonNode *table)
{
    JSON_EACH (node, table)
        if (node->name)
            define(survey, (Definition){file, node->name, node});
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void gather_definitions(Survey *survey)
{
    ARRAY_EACH (const PackFile, file, survey->pack->files) {
        for (size_t i = 0; file->clip_names && i < file->clip_names->count; i++)
            define(survey, (Definition){file, file->clip_names->items[i], NULL});
        define_all(survey, file, animation_clips(file->root));
        define_all(survey, file, json_get(file->root, "animation_controllers"));
    }
    array_sort(survey->sorted_names.items, survey->sorted_names.count, sizeof(const char *),
               compare_names);
}

static const Definition *find_definition(const Survey *survey, const char *name)
{
    const size_t index = names_get(&survey->index, name);
    return index == NOT_FOUND ? NULL : &survey->definitions.items[index];
}

/* Only the game's own pack has all of these. */
static bool is_vanilla(const Survey *survey)
{
    return find_definition(survey, "animation.common.look_at_target") &&
           find_definition(survey, "animation.quadruped.walk") &&
           find_definition(survey, "animation.humanoid.bob");
}

/* The place of the first sorted name that does not come before the prefix. */
static size_t first_name_from(const Survey *survey, const char *prefix, size_t length)
{
    size_t low = 0;
    size_t high = survey->sorted_names.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strncmp(survey->sorted_names.items[middle], prefix, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A clip of another creature is no likely slip, however alike its name. So a suggestion must begin
 * with all that comes before the name's last dot. */
static Suggestion nearest_definition(const Survey *survey, const char *name)
{
    const char *last_dot = strrchr(name, '.');
    const size_t prefix_length = last_dot ? (size_t)(last_dot - name) : 0;
    Suggestion nearest = {.wanted = name};
    for (size_t i = first_name_from(survey, name, prefix_length); i < survey->sorted_names.count;
         i++) {
        const char *defined = survey->sorted_names.items[i];
        if (strncmp(defined, name, prefix_length) != 0)
            break;
        suggestion_offer(&nearest, defined);
    }
    return nearest;
}

/* Without vanilla's names, only a near miss of one of the pack's own is plainly a fault. */
static void look_at_undefined(Survey *survey, const PackFile *file, const JsonNode *node,
                              const char *name)
{
    if (names_get(&survey->borrowed, name) != NOT_FOUND)
        return;
    const Suggestion nearest = nearest_definition(survey, name);
    const bool is_near_miss = nearest.best && nearest.distance == 1;
    if (survey->has_vanilla || is_near_miss) {
        pack_report(survey->pack, "undefined-clip", file, node,
                    "no file defines '%s', so nothing plays%s", name,
                    suggestion_text(&nearest).text);
        return;
    }
    if (survey->borrowed.count == 0) {
        survey->first_borrowed = name;
        survey->first_borrowed_file = file;
        survey->first_borrowed_node = node;
    }
    names_put(&survey->borrowed, name, 0);
}

static bool has_short_name(const Entity *entity, const char *name)
{
    JSON_EACH (entry, json_get(entity->description, "animations"))
        if (entry->name && text_equal_folded(entry->name, name))
            return true;
    return false;
}

/* A state lists what it plays as "walk", or with a weight as {"walk": "q.ground_speed"}. */
static const char *short_name_in_state(Arena *arena, const JsonNode *entry)
{
    if (entry->kind == JSON_OBJECT && entry->first)
        return entry->first->name;
    return json_string(arena, entry);
}

static void look_at_state(Survey *survey, const Entity *entity, const Definition *controller,
                          const JsonNode *state)
{
    Arena *arena = &survey->pack->arena;
    JSON_EACH (entry, json_get(state, "animations")) {
        const char *name = short_name_in_state(arena, entry);
        if (!name || has_short_name(entity, name))
            continue;
        const char *subject = arena_printf(arena, "%s %s", controller->name, name);
        if (names_put(&survey->reported, subject, 0) != NOT_FOUND)
            continue;
        pack_report(survey->pack, "undefined-clip", controller->file, entry,
                    "%s uses this controller and has no animation called '%s'",
                    entity->file->within, name);
    }
}

static void look_at_table(Survey *survey, const Entity *entity, const JsonNode *table)
{
    JSON_EACH (entry, table) {
        const char *name = json_string(&survey->pack->arena, entry);
        if (!name)
            continue;
        const Definition *definition = find_definition(survey, name);
        if (!definition) {
            look_at_undefined(survey, entity->file, entry, name);
            continue;
        }
        /* Only a controller has states. */
        JSON_EACH (state, json_get(definition->node, "states"))
            look_at_state(survey, entity, definition, state);
    }
}

/* In any other kind of file this finds no tables. */
static void look_at_entity_file(Survey *survey, const PackFile *file)
{
    const JsonNode *body = json_get(file->root, "minecraft:client_entity");
    if (!body)
        body = json_get(file->root, "minecraft:attachable");
    const Entity entity = {.file = file, .description = json_get(body, "description")};
    look_at_table(survey, &entity, json_get(entity.description, "animations"));
    JSON_EACH (table, json_get(entity.description, "animation_controllers"))
        look_at_table(survey, &entity, table);
}

/* An add-on may use many of vanilla's names, so they get one note together. */
static void report_borrowed(const Survey *survey)
{
    const NameIndex *borrowed = &survey->borrowed;
    if (borrowed->count == 0)
        return;
    Finding *finding = pack_report(
        survey->pack, "undefined-clip", survey->first_borrowed_file, survey->first_borrowed_node,
        "the pack does not define %zu name%s, such as '%s'; --base PACK looks in vanilla's",
        borrowed->count, text_plural(borrowed->count), survey->first_borrowed);
    if (finding)
        finding->severity = SEVERITY_NOTE;
}

void look_at_entity_pack(PackCheck *pack)
{
    Survey survey = {.pack = pack, .index.folded = true};
    gather_definitions(&survey);
    survey.has_vanilla = pack->has_base || is_vanilla(&survey);
    ARRAY_EACH (const PackFile, file, pack->files)
        if (!file->in_base)
            look_at_entity_file(&survey, file);
    report_borrowed(&survey);

    names_free(&survey.borrowed);
    names_free(&survey.reported);
    ARRAY_FREE(survey.sorted_names);
    names_free(&survey.index);
    ARRAY_FREE(survey.definitions);
}
