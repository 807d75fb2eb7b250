/* Other spellings for the functions and operators that a dialect lacks or calculates in its own
 * way. A recipe is Molang that every dialect groups alike, with #0, #1 and #2 for the operands. The
 * first one that agrees with the source is taken, so each list starts with the plainest. */
#include "translate_parts.h"

#include "keybone/base/easing.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

enum { MOST_OPERANDS = 3, MOST_RECIPES = 8 };

/* It is cut short rather than rounded, so that 1 converted there and back is still a sine. */
#define TO_DEGREES " * 57.295779513"
#define TO_RADIANS " / 57.2957795131"
/* An arc function may take its argument as if it were in degrees, and may give radians. */
#define ARC_RECIPES(name)                                                                          \
    "math." name "(#0)" TO_DEGREES, "math." name "(#0)" TO_RADIANS,                                \
        "math." name "(#0" TO_DEGREES ")" TO_DEGREES, "math." name "(#0" TO_DEGREES ")",           \
        "math." name "(#0" TO_RADIANS ")" TO_RADIANS, "math." name "(#0" TO_RADIANS ")"
#define WRAPPED(angle) "(" angle " - 360 * math.floor((" angle " + 180) / 360))"
#define SMOOTH_STEP(share) share " * " share " * (3 - 2 * " share ")"
#define LERP_ROTATE_RECIPES                                                                        \
    "math.lerprotate(#0, #1, #2)", "math.lerp_rotate(#0, #1, #2)",                                 \
        "#0 + " WRAPPED("#1 - #0") " * #2", WRAPPED("#0") " + " WRAPPED("#1 - #0") " * #2"
#define HERMITE_RECIPES "math.hermite_blend(#0)", SMOOTH_STEP("#0"), SMOOTH_STEP("math.ceil(#0)")
#define REMAINDER_RECIPES                                                                          \
    "math.mod(#0, #1)", "#1 == 0 ? 0 : math.mod(#0, #1)", "#1 == 0 ? #0 : math.mod(#0, #1)"

typedef struct {
    const char *name; /* of a function, after "math.", or the sign of an operator */
    const char *recipes[MOST_RECIPES];
} RecipeList;

static const RecipeList RECIPES[] = {
    {"/",
     {"#1 == 0 ? 0 : #0 / #1", "#0 / (#1 == 0 ? 1 : #1)", "#1 == 0 ? 0 : #0 / math.abs(#1)",
      "#1 == 0 ? 0 : (#1 < 0 ? 0 - #0 : #0) / #1", "(#1 < 0 ? 0 - #0 : #0) / (#1 == 0 ? 1 : #1)"}},
    {"%", {REMAINDER_RECIPES}},
    {"^", {"math.pow(#0, #1)"}},
    {"!", {"#0 == 0"}},
    {"acos", {ARC_RECIPES("acos")}},
    {"asin", {ARC_RECIPES("asin")}},
    {"atan", {"math.atan2(#0, 1)", ARC_RECIPES("atan")}},
    {"atan2", {"math.atan2(#0, #1)" TO_DEGREES, "math.atan2(#0, #1)" TO_RADIANS}},
    {"copy_sign", {"math.abs(#0) * (#1 < 0 ? -1 : 1)"}},
    {"d2r", {"#0" TO_RADIANS}},
    {"hermite", {HERMITE_RECIPES}},
    {"hermite_blend", {HERMITE_RECIPES}},
    {"inverse_lerp", {"(#2 - #0) / (#1 - #0)", "#1 == #0 ? 0 : (#2 - #0) / (#1 - #0)"}},
    {"lerp_rotate", {LERP_ROTATE_RECIPES}},
    {"lerprotate", {LERP_ROTATE_RECIPES}},
    {"min_angle", {"#0 - 360 * math.floor((#0 + 180) / 360)"}},
    {"mod", {REMAINDER_RECIPES}},
    {"r2d", {"#0" TO_DEGREES}},
    {"random", {"math.random(0, #0)"}},
    {"randomi", {"math.random_integer(#0, #1)"}},
    {"roll", {"math.die_roll(#0, #1, #2)"}},
    {"rolli", {"math.die_roll_integer(#0, #1, #2)"}},
    {"round", {"math.floor(#0 + 0.5)", "#0 < 0 ? math.ceil(#0 - 0.5) : math.floor(#0 + 0.5)"}},
    {"sign", {"#0 > 0 ? 1 : -1", "(#0 > 0) - (#0 < 0)"}},
    {"to_deg", {"#0" TO_DEGREES}},
    {"to_rad", {"#0" TO_RADIANS}},
    {"trunc", {"math.floor(#0)", "#0 < 0 ? math.ceil(#0) : math.floor(#0)"}},
};

static const char *const PROBED_OPERANDS[MOST_OPERANDS] = {"variable.a", "variable.b",
                                                           "variable.c"};

/* Whether the mark, such as "#1", is all of a function's argument, and so needs no brackets. */
static bool is_whole_argument(const char *recipe, const char *mark)
{
    const bool starts = mark - recipe >= 2 && (mark[-1] == '(' || mark[-2] == ',');
    return starts && (mark[2] == ',' || mark[2] == ')');
}

/* Gives NULL if the recipe takes more operands than there are. */
static const char *fill_in(const Translator *translator, const char *recipe,
                           const char *const *operands, size_t count)
{
    Buffer text = {0};
    for (const char *at = recipe; *at; at++) {
        if (*at != '#') {
            buffer_add_char(&text, *at);
            continue;
        }
        const size_t index = (size_t)(at[1] - '0');
        if (index >= count) {
            buffer_free(&text);
            return NULL;
        }
        const bool is_bare = is_whole_argument(recipe, at);
        buffer_add(&text, is_bare ? operands[index] : probe_bracketed(translator, operands[index]));
        at++;
    }
    return buffer_move_to_arena(&text, translator->arena);
}

/* The In curve of a family, for a share `#0` from 0 to 1. The bounces are too long to write out. */
static const char *curve_recipe(Easing easing)
{
    const bool in_out = easing.direction == EASING_IN_OUT;
    switch (easing.family) {
    case EASING_SINE:
        return "1 - math.cos(#0 * 90)";
    case EASING_QUAD:
        return "math.pow(#0, 2)";
    case EASING_CUBIC:
        return "math.pow(#0, 3)";
    case EASING_QUART:
        return "math.pow(#0, 4)";
    case EASING_QUINT:
        return "math.pow(#0, 5)";
    case EASING_EXPO:
        return "#0 == 0 ? 0 : math.pow(2, 10 * #0 - 10)";
    case EASING_CIRC:
        return "1 - math.sqrt(1 - math.pow(#0, 2))";
    case EASING_BACK:
        if (in_out)
            return "math.pow(#0, 2) * (3.5949095 * #0 - 2.5949095)";
        return "math.pow(#0, 2) * (2.70158 * #0 - 1.70158)";
    default:
        return NULL;
    }
}

static const char *curve_at(const Translator *translator, Easing easing, const char *share)
{
    Buffer text = {0};
    for (const char *at = curve_recipe(easing); *at; at++) {
        if (*at == '#') {
            buffer_add(&text, share);
            at++;
        } else {
            buffer_add_char(&text, *at);
        }
    }
    return buffer_move_to_arena(&text, translator->arena);
}

/* The recipe for math.ease_*(a, b, share), or NULL. */
static const char *easing_recipe(const Translator *translator, Easing easing)
{
    if (!curve_recipe(easing))
        return NULL;
    Arena *arena = translator->arena;
    if (easing.direction == EASING_IN)
        return arena_printf(arena, "math.lerp(#0, #1, %s)",
                            curve_at(translator, easing, "math.clamp(#2, 0, 1)"));
    if (easing.direction == EASING_OUT)
        return arena_printf(arena, "math.lerp(#1, #0, %s)",
                            curve_at(translator, easing, "math.clamp(1 - #2, 0, 1)"));
    return arena_printf(arena,
                        "#2 < 0.5 ? math.lerp(#0, #1, (%s) / 2) : math.lerp(#1, #0, (%s) / 2)",
                        curve_at(translator, easing, "math.max(2 * #2, 0)"),
                        curve_at(translator, easing, "math.max(2 - 2 * #2, 0)"));
}

/* The function's name in lower case and without "math.", or the operator's sign. */
static const char *name_of(const Translator *translator, const MolangNode *node)
{
    if (node->kind != NODE_MATH)
        return translate_sign(node->kind);
    Buffer name = {0};
    const char *text = translate_source_text(translator, node->start, node->end);
    for (const char *at = strchr(text, '.') + 1; *at && *at != '('; at++)
        if (!is_space(*at))
            buffer_add_char(&name, to_lower(*at));
    return buffer_move_to_arena(&name, translator->arena);
}

/* The recipe that says what the source says, for a node with so many operands. */
static const char *own_recipe(const Translator *translator, const MolangNode *node, size_t count)
{
    static const char *const lists[MOST_OPERANDS + 1] = {"", "(#0)", "(#0, #1)", "(#0, #1, #2)"};
    const char *name = name_of(translator, node);
    if (node->kind == NODE_MATH)
        return arena_printf(translator->arena, "math.%s%s", name, lists[count]);
    return arena_printf(translator->arena, count == 1 ? "%s#0" : "#0 %s #1", name);
}

/* An operand that is a constant is tried as itself. So x / 2 needs no guard against a 0. */
static bool recipe_agrees(const Translator *translator, const MolangNode *node, const char *recipe,
                          const char *const *operands, size_t count)
{
    const char *tried[MOST_OPERANDS];
    for (size_t i = 0; i < count; i++) {
        double value = 0;
        const bool is_constant = probe_constant(translator->request.to, operands[i], &value);
        tried[i] = is_constant ? arena_printf(translator->arena, "(%s)", number_text(value).text)
                               : PROBED_OPERANDS[i];
    }
    const char *new_text = fill_in(translator, recipe, tried, count);
    const char *old_text = fill_in(translator, own_recipe(translator, node, count), tried, count);
    return new_text && probe_agree(translator, old_text, new_text);
}

bool translate_keeps_operator(Translator *translator, const MolangNode *node,
                              const char *const *operands)
{
    const size_t count = node_child_count(node);
    if (node->kind == NODE_MATH && count == node->function->argument_count) {
        size_t variant = 0;
        const char *name = name_of(translator, node);
        if (molang_find_function(&translator->request.to, name, &variant) == node->function)
            return true;
    }
    return count <= MOST_OPERANDS &&
           recipe_agrees(translator, node, own_recipe(translator, node, count), operands, count);
}

/* A random number must be drawn once, so it cannot be an operand that the recipe repeats. */
static bool repeats_an_effect(const Translator *translator, const char *recipe,
                              const char *const *operands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char mark[] = {'#', (char)('0' + i), '\0'};
        const char *first = strstr(recipe, mark);
        if (first && strstr(first + 1, mark) && probe_has_effects(translator, operands[i]))
            return true;
    }
    return false;
}

static void list_recipes(const Translator *translator, const MolangNode *node, size_t count,
                         Strings *recipes)
{
    const char *name = name_of(translator, node);
    /* Some dialects ignore extra arguments. */
    if (node->kind == NODE_MATH && node->function->argument_count <= count)
        strings_add(recipes, own_recipe(translator, node, node->function->argument_count));
    if (text_starts_with(name, "ease_")) {
        const char *recipe = easing_recipe(translator, easing_at(node->variant));
        if (recipe)
            strings_add(recipes, recipe);
    }
    for (size_t i = 0; i < COUNT_OF(RECIPES); i++) {
        if (!text_equal(RECIPES[i].name, name))
            continue;
        for (size_t k = 0; k < MOST_RECIPES && RECIPES[i].recipes[k]; k++)
            strings_add(recipes, RECIPES[i].recipes[k]);
    }
}

const char *translate_by_recipe(Translator *translator, const MolangNode *node,
                                const char *const *operands, size_t count)
{
    if (count > MOST_OPERANDS)
        count = MOST_OPERANDS;
    Strings recipes = {0};
    const char *text = NULL;
    list_recipes(translator, node, count, &recipes);
    for (size_t i = 0; i < recipes.count && !text; i++) {
        const char *recipe = recipes.items[i];
        if (recipe_agrees(translator, node, recipe, operands, count) &&
            !repeats_an_effect(translator, recipe, operands, count))
            text = fill_in(translator, recipe, operands, count);
    }
    strings_free(&recipes);
    if (text)
        return text;

    double value = 0;
    if (probe_constant(translator->source->dialect,
                       translate_source_text(translator, node->start, node->end), &value))
        return arena_strdup(translator->arena, number_text(value).text);
    return translate_fail(translator, "has nothing that calculates as %s%s does here",
                          node->kind == NODE_MATH ? "math." : "", name_of(translator, node));
}
