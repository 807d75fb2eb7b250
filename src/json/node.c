/* Reads parsed nodes: finds members, converts values, and compares two trees by meaning. A node
 * holds no value of its own, so numbers and strings are converted from the text on each call. */
#include "lexical.h"

#include "keybone/base/names.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

/* Names are short and mostly differ at once, so this is quicker than a call of strcmp. */
static inline bool same_name(const char *a, const char *b)
{
    for (; *a == *b; a++, b++)
        if (*a == '\0')
            return true;
    return false;
}

const JsonNode *json_get(const JsonNode *object, const char *name)
{
    if (!json_is(object, JSON_OBJECT))
        return NULL;
    const JsonNode *found = NULL;
    JSON_EACH (member, object)
        if (same_name(member->name, name))
            found = member;
    return found;
}

const JsonNode *json_last(const JsonNode *container)
{
    const JsonNode *last = NULL;
    JSON_EACH (child, container)
        last = child;
    return last;
}

bool json_number(const JsonNode *node, double *value)
{
    if (!json_is(node, JSON_NUMBER))
        return false;
    const double number = number_value(node->start, (size_t)(node->end - node->start));
    if (!isfinite(number))
        return false;
    *value = number;
    return true;
}

const char *json_string(Arena *arena, const JsonNode *node)
{
    if (!json_is(node, JSON_STRING))
        return NULL;
    return json_decode(arena, node->start, node->end);
}

/* The members of an object by name. Where a name is repeated, the index has the last. */
typedef struct {
    NameIndex index;
    const JsonNode **members;
} MemberTable;

/* Gives names that are numbers one spelling, so that the key times "0.50" and "0.5" match. */
static const char *canonical_name(Arena *arena, const char *name)
{
    double number = 0;
    if (number_parse(name, &number))
        return arena_strdup(arena, number_text(number).text);
    return name;
}

static MemberTable index_members(Arena *arena, const JsonNode *object)
{
    MemberTable table = {.members = arena_alloc(arena, object->count, sizeof(const JsonNode *))};
    size_t count = 0;
    JSON_EACH (member, object) {
        names_put(&table.index, canonical_name(arena, member->name), count);
        table.members[count++] = member;
    }
    return table;
}

static bool same_members(Arena *arena, const JsonNode *a, const JsonNode *b)
{
    MemberTable first = index_members(arena, a);
    MemberTable second = index_members(arena, b);
    bool same = first.index.count == second.index.count;
    for (const JsonNode *member = a->first; same && member; member = member->next) {
        const char *name = canonical_name(arena, member->name);
        const bool overridden = first.members[names_get(&first.index, name)] != member;
        if (overridden)
            continue;
        const size_t other = names_get(&second.index, name);
        same = other != NOT_FOUND && json_same_meaning(member, second.members[other]);
    }
    names_free(&first.index);
    names_free(&second.index);
    return same;
}

static bool same_items(const JsonNode *a, const JsonNode *b)
{
    if (a->count != b->count)
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!json_same_meaning(a, b))
            return false;
    return true;
}

/* All numbers that are not finite count as the same. */
static bool same_number(const JsonNode *a, const JsonNode *b)
{
    double a_value = 0;
    double b_value = 0;
    const bool a_finite = json_number(a, &a_value);
    const bool b_finite = json_number(b, &b_value);
    return a_finite == b_finite && a_value == b_value;
}

bool json_same_meaning(const JsonNode *a, const JsonNode *b)
{
    if (!a || !b || a->kind != b->kind)
        return a == b;
    Arena arena = {0};
    bool same = true;
    if (a->kind == JSON_NUMBER)
        same = same_number(a, b);
    else if (a->kind == JSON_STRING)
        same = text_equal(json_decode(&arena, a->start, a->end),
                          json_decode(&arena, b->start, b->end));
    else if (a->kind == JSON_OBJECT)
        same = same_members(&arena, a, b);
    else if (a->kind == JSON_ARRAY)
        same = same_items(a, b);
    arena_free(&arena);
    return same;
}
