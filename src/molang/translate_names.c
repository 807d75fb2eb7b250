/* Translates names: short forms, clocks, and words that only some dialects take for variables. */
#include "translate_parts.h"

#include "keybone/base/text.h"

#include <string.h>

/* The standard names for the phase and the strength of the walk. */
static const char STANDARD_SWING[] = "query.modified_distance_moved";
static const char STANDARD_SWING_AMOUNT[] = "query.modified_move_speed";

static const char *or_standard(const char *name, const char *standard)
{
    return name ? name : standard;
}

/* The tree of a name alone, or NULL if the dialect does not read it as one. */
static const MolangNode *read_name(Arena *arena, const char *text, MolangDialect dialect)
{
    const MolangNode *root = molang_compile(arena, text, dialect)->root;
    return root && root->kind == NODE_NAME && root->end == strlen(text) ? root : NULL;
}

static const char *variable_named(Arena *arena, const char *word)
{
    char *name = arena_printf(arena, "variable.%s", word);
    for (char *at = name + strlen("variable."); *at; at++)
        if (*at == '.')
            *at = '_';
    return name;
}

const char *molang_translate_input(Arena *arena, const char *input, MolangDialect from,
                                   MolangDialect to)
{
    if (text_equal(input, or_standard(from.limb_swing, STANDARD_SWING)))
        return or_standard(to.limb_swing, STANDARD_SWING);
    if (text_equal(input, or_standard(from.limb_swing_amount, STANDARD_SWING_AMOUNT)))
        return or_standard(to.limb_swing_amount, STANDARD_SWING_AMOUNT);
    const MolangNode *read = read_name(arena, input, to);
    const bool is_plain = read && read->name_kind == NAME_PLAIN;
    const bool is_mere_word = !strchr(input, '.') || text_starts_with(input, "temp.");
    return is_mere_word && !is_plain ? variable_named(arena, input) : input;
}

/* "variable.x" becomes "v.x" if the author wrote short names, and the new dialect reads them. */
static const char *in_authors_style(const Translator *translator, const MolangNode *node,
                                    const char *name)
{
    const char *written = translator->source->source + node->start;
    const char *dot = strchr(name, '.');
    if (written[1] != '.' || !dot)
        return name;
    const char *short_name = arena_printf(translator->arena, "%c%s", name[0], dot);
    const MolangNode *read = read_name(translator->arena, short_name, translator->request.to);
    return read && text_equal(read->text, name) ? short_name : name;
}

/* The author's spelling if the new dialect reads that as `name`. */
static const char *spelling_of(const Translator *translator, const MolangNode *node,
                               const char *name)
{
    const char *start = translator->source->source + node->start;
    const char *written = arena_strndup(translator->arena, start, molang_name_length(start));
    const MolangNode *read = read_name(translator->arena, written, translator->request.to);
    if (read && text_equal(read->text, name))
        return written;
    return in_authors_style(translator, node, name);
}

static const char *translate_clock(Translator *translator, const MolangNode *node)
{
    const char *const names[] = {node->text, "query.anim_time", "variable.anim_time",
                                 "query.life_time"};
    const bool in_ticks = node->name_kind == NAME_LIFE_TICKS;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const MolangNode *read = read_name(translator->arena, names[i], translator->request.to);
        if (read && read->name_kind == node->name_kind)
            return spelling_of(translator, node, names[i]);
        if (read && in_ticks && read->name_kind == NAME_LIFE_TIME)
            return arena_printf(translator->arena, "%s * 20",
                                spelling_of(translator, node, names[i]));
    }
    return translate_fail(translator, "has no %s", node->text);
}

static bool mentions(const MolangNode *node, const char *name)
{
    for (; node; node = node->next)
        if ((node->kind == NODE_NAME && text_equal(node->text, name)) ||
            mentions(node->first, name))
            return true;
    return false;
}

static const char *translate_variable(Translator *translator, const MolangNode *node)
{
    const Molang *source = translator->source;
    const MolangDialect to = translator->request.to;
    if (source->dialect.grammar == to.grammar && node->input_name)
        return translate_source_text(translator, node->start, node->end);
    if (node->input_name && (source->uses & MOLANG_SETS_VARIABLE) &&
        mentions(source->root, node->input_name))
        return translate_fail(translator, "takes %s and %s for one variable", node->text,
                              node->input_name);

    const char *name = node_input_name(node);
    const bool is_temporary = node->name_kind == NAME_TEMPORARY;
    if (!is_temporary)
        name = molang_translate_input(translator->arena, name, source->dialect, to);
    const MolangNode *read = read_name(translator->arena, name, to);
    if (!read || read->name_kind == NAME_UNDEFINED)
        return translate_fail(translator, "has no %s", name);
    if (read->name_kind >= NAME_ANIM_TIME)
        return translate_fail(translator, "uses %s as a clock", name);
    /* A temporary starts each evaluation as 0, but the variable that stands for it would not. */
    const bool is_unset = is_temporary && !strings_contain(&translator->assigned, node->text);
    if (is_unset && read->name_kind != NAME_TEMPORARY)
        return "0";
    return spelling_of(translator, node, name);
}

const char *translate_name(Translator *translator, const MolangNode *node)
{
    if (node->name_kind == NAME_UNDEFINED)
        return "0";
    for (size_t i = translator->substitutions.count; i-- > 0;)
        if (text_equal(translator->substitutions.items[i].name, node->text))
            return translator->substitutions.items[i].text;
    if (node->name_kind >= NAME_ANIM_TIME)
        return translate_clock(translator, node);
    return translate_variable(translator, node);
}

static void list_assigned(const MolangNode *node, Strings *names)
{
    for (; node; node = node->next) {
        const MolangNode *target = node->kind == NODE_ASSIGN ? node->first : NULL;
        if (target && target->kind == NODE_NAME && target->name_kind == NAME_PLAIN)
            strings_add_once(names, node_input_name(target));
        list_assigned(node->first, names);
    }
}

void molang_list_assigned(const Molang *expression, Strings *names)
{
    list_assigned(expression->root, names);
}
