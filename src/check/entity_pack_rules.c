/* Rules about what a Bedrock pack's entities and controllers name. */
#include "pack_check.h"

#include "keybone/base/text.h"

#include <string.h>

typedef struct {
    const PackFile *file;
    const JsonNode *node;
} Definition;

typedef struct {
    PackCheck *pack;
    ARRAY(Definition) definitions; /* of clips and of controllers */
    NameIndex index;
    bool complete; /* vanilla's names are all here */
    Strings borrowed;
    Definition first_borrowed;
    Strings said;
} Survey;

static void define_all(Survey *survey, const PackFile *file, const char *member)
{
    JSON_EACH (node, json_get(file->root, member)) {
        if (node->name) {
            names_put(&survey->index, node->name, survey->definitions.count);
            ARRAY_PUSH(survey->definitions, (Definition){file, node});
        }
    }
}

static const Definition *find(const Survey *survey, const char *name)
{
    const size_t index = name ? names_get(&survey->index, name) : NOT_FOUND;
    return index == NOT_FOUND ? NULL : &survey->definitions.items[index];
}

/* Without vanilla's names, only a near miss of one of the pack's own is plainly a fault. */
static void report_missing(Survey *survey, const PackFile *file, const JsonNode *node,
                           const char *name)
{
    Suggestion nearest = {.wanted = name};
    /* A clip of another creature is no likely slip, however alike its name. */
    const size_t family = strrchr(name, '.') ? (size_t)(strrchr(name, '.') - name) : 0;
    ARRAY_EACH (const Definition, definition, survey->definitions)
        if (strncmp(definition->node->name, name, family) == 0)
            suggestion_offer(&nearest, definition->node->name);
    if (survey->complete || (nearest.best && nearest.distance == 1)) {
        pack_report(survey->pack, "undefined-clip", file, node,
                    "no file defines '%s', so nothing plays%s", name,
                    suggestion_text(&nearest).text);
        return;
    }
    if (survey->borrowed.count == 0)
        survey->first_borrowed = (Definition){file, node};
    strings_add_once(&survey->borrowed, name);
}

static bool has_short_name(const JsonNode *description, const char *name)
{
    JSON_EACH (entry, json_get(description, "animations"))
        if (entry->name && text_equal_folded(entry->name, name))
            return true;
    return false;
}

/* A controller plays what its entity calls by that name. */
static void look_at_controller(Survey *survey, const Definition *controller, const PackFile *file,
                               const JsonNode *description)
{
    Arena *arena = &survey->pack->arena;
    JSON_EACH (state, json_get(controller->node, "states")) {
        JSON_EACH (entry, json_get(state, "animations")) {
            const char *name = entry->kind == JSON_OBJECT && entry->first
                                   ? entry->first->name
                                   : json_string(arena, entry);
            const size_t said = survey->said.count;
            if (!name || has_short_name(description, name))
                continue;
            strings_add_once(&survey->said,
                             arena_printf(arena, "%s %s", controller->node->name, name));
            if (survey->said.count > said)
                pack_report(survey->pack, "undefined-clip", controller->file, entry,
                            "%s uses this controller and has no animation called '%s'",
                            file->within, name);
        }
    }
}

static void look_at_table(Survey *survey, const PackFile *file, const JsonNode *description,
                          const JsonNode *table)
{
    JSON_EACH (entry, table) {
        const char *name = json_string(&survey->pack->arena, entry);
        const Definition *definition = find(survey, name);
        if (definition)
            look_at_controller(survey, definition, file, description);
        else if (name)
            report_missing(survey, file, entry, name);
    }
}

void look_at_entity_pack(PackCheck *pack)
{
    Survey survey = {.pack = pack, .index.folded = true};
    ARRAY_EACH (const PackFile, file, pack->files) {
        define_all(&survey, file, "animations");
        define_all(&survey, file, "animation_controllers");
    }
    /* Only the game's own pack has all of these. */
    survey.complete = pack->has_base || (find(&survey, "animation.common.look_at_target") &&
                                         find(&survey, "animation.quadruped.walk") &&
                                         find(&survey, "animation.humanoid.bob"));
    ARRAY_EACH (const PackFile, file, pack->files) {
        const JsonNode *entity = json_get(file->root, "minecraft:client_entity");
        const JsonNode *description =
            json_get(entity ? entity : json_get(file->root, "minecraft:attachable"), "description");
        if (file->in_base)
            continue;
        look_at_table(&survey, file, description, json_get(description, "animations"));
        JSON_EACH (table, json_get(description, "animation_controllers"))
            look_at_table(&survey, file, description, table);
    }
    Finding *note = !survey.borrowed.count
                        ? NULL
                        : pack_report(pack, "undefined-clip", survey.first_borrowed.file,
                                      survey.first_borrowed.node,
                                      "the pack does not define %zu name%s, such as '%s'; --base "
                                      "PACK looks in vanilla's",
                                      survey.borrowed.count, text_plural(survey.borrowed.count),
                                      survey.borrowed.items[0]);
    if (note)
        note->severity = SEVERITY_NOTE;
    strings_free(&survey.borrowed);
    strings_free(&survey.said);
    names_free(&survey.index);
    ARRAY_FREE(survey.definitions);
}
