/* Renames an effect in one file: where a clip or a controller plays it, and where an entity says
 * which sound or particle the name stands for. */
#include "rename_parts.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"
#include "keybone/format/effect_names.h"

static bool is_list_of_effects(const JsonNode *node)
{
    return node->name && (text_is_one_of(node->name, EFFECT_MEMBERS) ||
                          text_equal(node->name, "particle_emitters"));
}

/* An entity that has the new name already is having one effect replaced by another. It keeps both,
 * since two members cannot have one name. */
static void rename_declaration(Renamer *renamer, const JsonNode *declarations)
{
    const PackRename *rename = renamer->rename;
    const JsonNode *old = json_get(declarations, rename->from);
    if (!old)
        return;
    renamer->definitions++;
    if (!json_get(declarations, rename->to))
        renamer_replace_name(renamer, old, rename->to);
    else if (!text_equal(rename->from, rename->to))
        strings_printf(renamer->warnings,
                       "%s already has an effect '%s', which now plays in place of '%s'",
                       renamer->path, rename->to, rename->from);
}

static void rename_use(Renamer *renamer, const JsonNode *node)
{
    if (node->kind != JSON_STRING)
        return;
    const PackRename *rename = renamer->rename;
    const char *text =
        effect_renamed(renamer->arena, json_string(renamer->arena, node), rename->from, rename->to);
    if (text) {
        renamer_replace_value(renamer, node, text);
        renamer->definitions++;
    }
}

static void rename_uses(Renamer *renamer, const JsonNode *node)
{
    rename_use(renamer, node);
    /* The other strings of an effect, such as its locator, are no effect's name. */
    const bool is_effect = json_get(node, "effect") != NULL;
    JSON_EACH (child, node)
        if (!is_effect || child->kind != JSON_STRING || text_equal(child->name, "effect"))
            rename_uses(renamer, child);
}

static void rename_below(Renamer *renamer, const JsonNode *node)
{
    if (!is_list_of_effects(node) || animation_node_is_clip(node) || animation_node_is_bone(node)) {
        JSON_EACH (child, node)
            rename_below(renamer, child);
    } else if (node_is_within(node, 1, "description")) {
        rename_declaration(renamer, node);
    } else {
        rename_uses(renamer, node);
    }
}

void rename_effect_in_file(Renamer *renamer)
{
    rename_below(renamer, renamer->root);
}
