/* Translates one statement, from its leaves up. A node is put together from its translated children
 * and the author's text between them. Brackets are added only where the new dialect would group the
 * result in another way: "a - 1 > 0" becomes "(a - 1) > 0" where comparisons bind tightest. */
#include "translate_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

/* Recipes repeat their operands, so a text can double in length at each level. */
enum { LONGEST_TEXT = 8000 };

/* A node's kind and translated children, and the place in the source that it comes from. */
typedef struct {
    const MolangNode *node;
    const char **operands;
    size_t count;
} Assembly;

/* The plainest text before a child, or after the last if `index` is the number of children. It is
 * NULL for a node that only keeps its author's text. */
static const char *plain_gap(const Translator *translator, const Assembly *assembly, size_t index)
{
    const MolangNode *node = assembly->node;
    const bool is_first = index == 0;
    const bool is_last = index == assembly->count;
    if (node->kind == NODE_GROUP)
        return is_first ? "(" : ")";
    const char *sign = translate_sign(node->kind);
    if (!sign)
        return NULL;
    if (is_last)
        return "";
    if (is_first)
        return assembly->count == 1 ? sign : "";
    return index == 2 ? " : " : arena_printf(translator->arena, " %s ", sign);
}

/* NULL where the source has no such child, as with the ": 0" that is added to "a ? b". */
static const char *written_gap(const Translator *translator, const MolangNode *node, size_t index)
{
    size_t start = node->start;
    const MolangNode *child = node->first;
    for (size_t i = 0; i < index; i++, child = child->next) {
        if (!child)
            return NULL;
        start = child->end;
    }
    return translate_source_text(translator, start, child ? child->start : node->end);
}

/* Whether the new dialect reads the text as the same kind of node, with a child in each range. */
static bool parses_alike(const Translator *translator, const Assembly *assembly, const char *text,
                         const size_t *ends)
{
    const MolangNode *root = probe_tree(translator, text);
    if (!root || root->kind != assembly->node->kind)
        return false;
    const MolangNode *child = root->first;
    for (size_t i = 0; i < assembly->count; i++, child = child->next) {
        if (!child || child->start != ends[2 * i] || child->end != ends[2 * i + 1])
            return false;
    }
    /* In some dialects the sign of -math.pi makes an undefined word of it. */
    const bool spoils_word = root->kind == NODE_NEGATE && root->first->name_kind == NAME_UNDEFINED;
    return !child && !spoils_word;
}

/* Bit i of `brackets` is for operand i. Gives NULL if the text does not come out right. */
static const char *try_assembly(const Translator *translator, const Assembly *assembly,
                                unsigned brackets, bool keeps_gaps)
{
    size_t *ends = arena_alloc(translator->arena, 2 * assembly->count + 1, sizeof *ends);
    Buffer text = {0};
    for (size_t i = 0; i <= assembly->count; i++) {
        const char *gap = keeps_gaps ? written_gap(translator, assembly->node, i)
                                     : plain_gap(translator, assembly, i);
        if (!gap) {
            buffer_free(&text);
            return NULL;
        }
        buffer_add(&text, gap);
        if (i == assembly->count)
            break;
        const bool is_bracketed = i < MATH_MOST_ARGUMENTS && (brackets >> i & 1);
        ends[2 * i] = text.length;
        buffer_printf(&text, is_bracketed ? "(%s)" : "%s", assembly->operands[i]);
        ends[2 * i + 1] = text.length;
    }
    const char *result = buffer_move_to_arena(&text, translator->arena);
    return parses_alike(translator, assembly, result, ends) ? result : NULL;
}

/* Gives NULL if the new dialect has no such node. */
static const char *assemble(const Translator *translator, const Assembly *assembly)
{
    static const unsigned fewest_first[] = {0, 1, 2, 4, 3, 5, 6, 7};
    const size_t tries = translate_sign(assembly->node->kind) ? COUNT_OF(fewest_first) : 1;
    for (size_t i = 0; i < tries; i++) {
        const char *text = try_assembly(translator, assembly, fewest_first[i], true);
        if (!text)
            text = try_assembly(translator, assembly, fewest_first[i], false);
        if (text)
            return text;
    }
    return NULL;
}

/* There is room for one more operand. */
static bool translate_children(Translator *translator, const MolangNode *node, Assembly *assembly)
{
    const size_t count = node_child_count(node);
    *assembly = (Assembly){node, arena_alloc(translator->arena, count + 1, sizeof(char *)), 0};
    for (const MolangNode *child = node->first; child; child = child->next) {
        const char *text = translate_node(translator, child);
        if (!text)
            return false;
        assembly->operands[assembly->count++] = text;
    }
    return true;
}

static const char *lacking(Translator *translator, const MolangNode *node)
{
    static const char *const names[NODE_ASSIGN + 1] = {
        [NODE_STRING] = "strings", [NODE_BREAK] = "loops",   [NODE_CONTINUE] = "loops",
        [NODE_INDEX] = "arrays",   [NODE_BLOCK] = "braces",  [NODE_RETURN] = "'return' there",
        [NODE_LOOP] = "loops",     [NODE_FOR_EACH] = "loops"};
    if (node->kind == NODE_NAME)
        return translate_fail(translator, "cannot pass arguments to %s", node->text);
    if (names[node->kind])
        return translate_fail(translator, "has no %s", names[node->kind]);
    const char *sign = translate_sign(node->kind);
    return translate_fail(translator, "has no '%s'", sign ? sign : "(");
}

static const char *assemble_or_fail(Translator *translator, const Assembly *assembly)
{
    const char *text = assemble(translator, assembly);
    return text ? text : lacking(translator, assembly->node);
}

static const char *translate_number(const Translator *translator, const MolangNode *node)
{
    const char *written = translate_source_text(translator, node->start, node->end);
    /* It is tried in brackets, since a dialect may be kinder to a number that stands alone. */
    const MolangNode *group =
        probe_tree(translator, arena_printf(translator->arena, "(%s)", written));
    const MolangNode *read = group ? group->first : NULL;
    const bool stays = read && read->kind == NODE_NUMBER && read->start == 1 &&
                       read->end + 1 == group->end && read->number == node->number;
    return stays ? written : arena_strdup(translator->arena, number_text(node->number).text);
}

static const char *translate_this(Translator *translator, const MolangNode *node)
{
    const MolangRequest *request = &translator->request;
    if (request->to.this_word == MOLANG_THIS_IS_VALUE)
        return translate_source_text(translator, node->start, node->end);
    if (!request->this_value)
        return translate_fail(translator, "has no 'this'");
    return arena_strdup(translator->arena, number_text(*request->this_value).text);
}

/* A creature with one head has only head 0, which is what the query without an argument reads. */
static bool asks_for_first_head(const Translator *translator, const Assembly *assembly)
{
    static const char *const queries[] = {"query.head_x_rotation", "query.head_y_rotation", NULL};
    double head = 1;
    return text_is_one_of(assembly->node->text, queries) && assembly->count == 1 &&
           probe_constant(translator->request.to, assembly->operands[0], &head) && head == 0;
}

static const char *translate_query(Translator *translator, const Assembly *assembly)
{
    const char *name = translate_name(translator, assembly->node);
    const char *text = name ? assemble(translator, assembly) : NULL;
    if (text)
        return text;
    return asks_for_first_head(translator, assembly) ? name : lacking(translator, assembly->node);
}

static const char *translate_calculation(Translator *translator, const Assembly *assembly)
{
    const char *text = NULL;
    if (translate_keeps_operator(translator, assembly->node, assembly->operands))
        text = assemble(translator, assembly);
    if (text)
        return text;
    return translate_by_recipe(translator, assembly->node, assembly->operands, assembly->count);
}

static const char *translate_choice(Translator *translator, Assembly *assembly)
{
    if (assembly->count == 2 && translator->request.to.grammar != MOLANG_GRAMMAR_STANDARD)
        assembly->operands[assembly->count++] = "0";
    return assemble_or_fail(translator, assembly);
}

/* Without "??", an unset variable cannot be told from one that is 0. That does not matter if the
 * fallback is 0 too, or if the left side is sure to be set. */
static const char *translate_fallback(Translator *translator, const Assembly *assembly)
{
    const MolangNode *left = assembly->node->first;
    while (left->kind == NODE_GROUP)
        left = left->first;
    const bool is_name = left->kind == NODE_NAME;
    if (is_name && left->name_kind == NAME_UNDEFINED)
        return assembly->operands[1];
    const bool is_assigned = is_name && strings_contain(&translator->assigned, left->text);
    if (is_name && left->name_kind == NAME_TEMPORARY && !is_assigned &&
        translator->request.to.grammar != MOLANG_GRAMMAR_STANDARD)
        return assembly->operands[1];
    const char *text = assemble(translator, assembly);
    if (text)
        return text;
    const bool may_be_unset =
        is_name ? left->name_kind < NAME_ANIM_TIME && !is_assigned : left->kind == NODE_FALLBACK;
    double fallback = 1;
    probe_constant(translator->request.to, assembly->operands[1], &fallback);
    if (!may_be_unset || fallback == 0)
        return assembly->operands[0];
    return lacking(translator, assembly->node);
}

static bool splits_at_operators(const Translator *translator)
{
    return translator->request.to.grammar == MOLANG_GRAMMAR_SPLIT_AT_OPERATORS;
}

/* The value is read before the variable is set. A grammar that splits the text at its operators may
 * look for a '?' before the '=', so there a choice gets brackets. */
static const char *translate_assignment(Translator *translator, const MolangNode *node)
{
    const MolangNode *target = node->first;
    if (target->kind != NODE_NAME)
        return lacking(translator, target);
    const char *operands[2] = {NULL, translate_node(translator, target->next)};
    if (!operands[1] || target->name_kind == NAME_UNDEFINED)
        return operands[1];
    if (translator->substitutions.count > 0)
        return translate_fail(translator, "has no statements");
    if (splits_at_operators(translator) && strchr(operands[1], '?'))
        operands[1] = probe_bracketed(translator, operands[1]);
    strings_add_once(&translator->assigned, target->text);
    operands[0] = translate_name(translator, target);
    return operands[0] ? assemble_or_fail(translator, &(Assembly){node, operands, 2}) : NULL;
}

/* A grammar that splits the text at its operators may take the '-' of "2 * -(x)" for one. */
static void bracket_negated_group(const Translator *translator, Assembly *assembly)
{
    if (splits_at_operators(translator) && text_starts_with(assembly->operands[1], "-("))
        assembly->operands[1] = arena_printf(translator->arena, "(%s)", assembly->operands[1]);
}

static const char *translate_parent(Translator *translator, const MolangNode *node)
{
    Assembly assembly;
    if (!translate_children(translator, node, &assembly))
        return NULL;
    if (node_is_binary(node))
        bracket_negated_group(translator, &assembly);
    switch (node->kind) {
    case NODE_NAME:
        return translate_query(translator, &assembly);
    case NODE_MATH:
    case NODE_NOT:
    case NODE_POWER:
    case NODE_REMAINDER:
    case NODE_DIVIDE:
        return translate_calculation(translator, &assembly);
    case NODE_CHOICE:
        return translate_choice(translator, &assembly);
    case NODE_FALLBACK:
        return translate_fallback(translator, &assembly);
    default:
        return assemble_or_fail(translator, &assembly);
    }
}

static const char *translate_any(Translator *translator, const MolangNode *node)
{
    if (node->kind == NODE_NUMBER)
        return translate_number(translator, node);
    if (node->kind == NODE_THIS)
        return translate_this(translator, node);
    if (node->kind == NODE_ASSIGN)
        return translate_assignment(translator, node);
    if (node->kind == NODE_NAME && (!node->first || node->name_kind == NAME_UNDEFINED))
        return translate_name(translator, node);
    return translate_parent(translator, node);
}

const char *translate_node(Translator *translator, const MolangNode *node)
{
    const char *text = translate_any(translator, node);
    if (text && strlen(text) > LONGEST_TEXT + strlen(translator->source->source))
        return translate_fail(translator, "would need too long an expression for it");
    return text;
}
