/* Compares what a Clip does not model, such as effects and other mods' members, as plain JSON.
 * Changed and removed members are listed in the old file's order, and then the added ones. */
#include "differ.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

static bool is_effect_track(const JsonNode *node)
{
    return node && node->name && text_is_one_of(node->name, EFFECT_MEMBERS);
}

/* A list of one effect means the same as that effect alone. */
static const JsonNode *unwrap_lone_effect(const JsonNode *node)
{
    const bool is_list_of_one = json_is(node, JSON_ARRAY) && node->count == 1;
    return is_list_of_one && is_effect_track(node->parent) ? node->first : node;
}

/* Two strings are also the same if they are the same Molang, however it is spelled. */
static bool same_member(Differ *differ, const JsonNode *before, const JsonNode *after)
{
    const JsonNode *a = unwrap_lone_effect(before);
    const JsonNode *b = unwrap_lone_effect(after);
    if (json_same_meaning(a, b))
        return true;
    if (!json_is(a, JSON_STRING) || !json_is(b, JSON_STRING))
        return false;
    Arena *arena = differ->arena;
    const MolangDialect dialect = {0};
    return molang_same(molang_compile(arena, json_string(arena, a), dialect),
                       molang_compile(arena, json_string(arena, b), dialect));
}

/* Finds the member of that name, or else the last whose name is the same number: "0.50" for "0.5".
 */
static const JsonNode *find_counterpart(const JsonNode *object, const char *name)
{
    const JsonNode *found = json_get(object, name);
    double time = 0;
    if (found || !number_parse(name, &time))
        return found;
    JSON_EACH (member, object) {
        double other_time = 0;
        if (member->name && number_parse(member->name, &other_time) && other_time == time)
            found = member;
    }
    return found;
}

/* Of two members with one name, only the later counts. */
static bool is_compared(const JsonNode *object, const JsonNode *member, const char *const *except)
{
    return member->name && !text_is_one_of(member->name, except) &&
           json_get(object, member->name) == member;
}

static bool is_absent_or_object(const JsonNode *node)
{
    return !node || node->kind == JSON_OBJECT;
}

static void diff_objects(Differ *differ, const JsonNode *before, const JsonNode *after,
                         const char *const *except, const char *track);

/* Either side may be NULL. An effect track is listed time by time, with entries that are named like
 * "timeline 0.5". `track` is NULL outside one. */
static void add_difference(Differ *differ, const char *name, const JsonNode *before,
                           const JsonNode *after, const char *track)
{
    static const char *const no_exceptions[] = {NULL};
    if (track) {
        name = arena_printf(differ->arena, "%s %s", track, name);
    } else if (text_is_one_of(name, EFFECT_MEMBERS) && is_absent_or_object(before) &&
               is_absent_or_object(after)) {
        diff_objects(differ, before, after, no_exceptions, name);
        return;
    }
    differ_add(differ, DIFF_OF_MEMBER, name, describe_node(differ, before),
               describe_node(differ, after));
}

static void diff_objects(Differ *differ, const JsonNode *before, const JsonNode *after,
                         const char *const *except, const char *track)
{
    JSON_EACH (member, before) {
        if (!is_compared(before, member, except))
            continue;
        const JsonNode *counterpart = find_counterpart(after, member->name);
        if (!same_member(differ, member, counterpart))
            add_difference(differ, member->name, member, counterpart, track);
    }
    JSON_EACH (member, after)
        if (is_compared(after, member, except) && !find_counterpart(before, member->name))
            add_difference(differ, member->name, NULL, member, track);
}

void diff_members(Differ *differ, const JsonNode *before, const JsonNode *after,
                  const char *const *except)
{
    diff_objects(differ, before, after, except, NULL);
}
