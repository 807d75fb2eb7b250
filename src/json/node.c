/* Reading parsed nodes. */
#include "lexical.h"

#include "keybone/base/names.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

const JsonNode *json_get(const JsonNode *object, const char *name)
{
    const JsonNode *found = NULL;
    JSON_EACH (member, object)
        if (member->name && member->name[0] == name[0] &&
            (!name[0] || member->name[1] == name[1]) && text_equal(member->name, name))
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
    if (isfinite(number))
        *value = number;
    return isfinite(number);
}

const char *json_string(Arena *arena, const JsonNode *node)
{
    return json_is(node, JSON_STRING) ? json_decode(arena, node->start, node->end) : NULL;
}

typedef struct {
    NameIndex index;
    const JsonNode **members;
} MemberTable;

static const char *plain_name(Arena *arena, const char *name)
{
    double number = 0;
    return number_parse(name, &number) ? arena_strdup(arena, number_text(number).text) : name;
}

static MemberTable list_members(Arena *arena, const JsonNode *object)
{
    MemberTable table = {.members = arena_alloc(arena, object->count, sizeof(const JsonNode *))};
    size_t count = 0;
    JSON_EACH (member, object) {
        names_put(&table.index, plain_name(arena, member->name), count);
        table.members[count++] = member;
    }
    return table;
}

static bool same_members(Arena *arena, const JsonNode *a, const JsonNode *b)
{
    MemberTable first = list_members(arena, a);
    MemberTable second = list_members(arena, b);
    bool same = first.index.count == second.index.count;
    for (const JsonNode *member = a->first; same && member; member = member->next) {
        const char *name = plain_name(arena, member->name);
        const size_t other = names_get(&second.index, name);
        same = other != NOT_FOUND && (first.members[names_get(&first.index, name)] != member ||
                                      json_same_meaning(member, second.members[other]));
    }
    names_free(&first.index);
    names_free(&second.index);
    return same;
}

bool json_same_meaning(const JsonNode *a, const JsonNode *b)
{
    if (!a || !b || a->kind != b->kind)
        return a == b;
    Arena arena = {0};
    double numbers[2] = {0};
    bool same = true;
    if (a->kind == JSON_NUMBER) {
        same =
            json_number(a, &numbers[0]) == json_number(b, &numbers[1]) && numbers[0] == numbers[1];
    } else if (a->kind == JSON_STRING) {
        same = text_equal(json_decode(&arena, a->start, a->end),
                          json_decode(&arena, b->start, b->end));
    } else if (a->kind == JSON_OBJECT) {
        same = same_members(&arena, a, b);
    } else {
        same = a->count == b->count;
        for (a = a->first, b = b->first; same && a && b; a = a->next, b = b->next)
            same = json_same_meaning(a, b);
    }
    arena_free(&arena);
    return same;
}
