/* Judges how a key is spelled. An export to a file's own target leaves the text of a plain key
 * alone, and has the key writer spell every other key afresh. */
#include "tidy_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

void tidy_note_lost_key_members(const Tidier *tidier, const Key *key)
{
    /* What these two say is written again in the new target's own way. */
    static const char *const respelled[] = {"vector", "lerp_mode", NULL};
    JSON_EACH (member, key->text.node) {
        const char *name = member->name;
        if (!name || text_is_one_of(name, respelled) ||
            text_is_one_of(name, tidier->to->key_members))
            continue;
        const bool is_curve =
            text_starts_with(name, "easing") && !text_starts_with(name, "easingArgs");
        if (is_curve && text_is_one_of(name, tidier->from->key_members))
            tidy_note_dropped(tidier->report,
                              arena_printf(&tidier->report->arena,
                                           "the member '%s', with its curve baked", name));
        else
            tidy_note_dropped_member(tidier->report, name);
    }
}

/* Where Molang is not evaluated, a string is plain only if it holds a number. */
static bool is_plain_axis(const Tidier *tidier, Arena *arena, const JsonNode *node)
{
    if (node->kind != JSON_STRING)
        return node->kind == JSON_NUMBER;
    if (tidier->to->text_is_zero)
        return false;
    double number = 0;
    return tidier->from->molang || number_parse(json_string(arena, node), &number);
}

static bool is_plain_list(const Tidier *tidier, Arena *arena, const JsonNode *node)
{
    if (node->kind != JSON_ARRAY || node->count != AXIS_COUNT)
        return false;
    JSON_EACH (item, node)
        if (!is_plain_axis(tidier, arena, item))
            return false;
    return true;
}

static bool is_plain_value_member(const Tidier *tidier, Arena *arena, const JsonNode *member)
{
    if (member->kind == JSON_NUMBER)
        return !tidier->to->molang && target_cost(tidier->to, FAULT_BARE_SIDE) == COST_NOTHING;
    return is_plain_list(tidier, arena, member);
}

/* A member about the curve is plain if the target acts on it just as it is written. */
static bool is_plain_curve_member(const Tidier *tidier, Arena *arena, const Key *key,
                                  const JsonNode *member)
{
    const Easing *easing = &key->curve.easing;
    if (text_equal(member->name, "easingArgs")) {
        const bool too_few_steps = easing->family == EASING_STEPS && easing->argument < 2;
        return easing->has_argument && !too_few_steps;
    }
    const char *word = json_string(arena, member);
    const bool beside_vector = key->text.form == KEY_VECTOR;
    if (word && text_equal(word, "linear"))
        return beside_vector || !target_has_one_curve_a_key(tidier->to);

    const bool is_easing_member = text_equal(member->name, "easing");
    const bool eased = easing->family != EASING_NONE;
    if (target_has_one_curve_a_key(tidier->to))
        return beside_vector && is_easing_member && (eased || key_is_smooth(key));
    if (is_easing_member)
        return eased;
    return word && text_equal(word, "catmullrom");
}

static bool is_plain_member(const Tidier *tidier, Arena *arena, const Key *key,
                            const JsonNode *member)
{
    static const char *const value_members[] = {"pre", "post", "vector", NULL};
    const bool hidden = json_get(key->text.node, member->name) != member;
    if (hidden || !text_is_one_of(member->name, tidier->to->key_members))
        return false;
    if (text_is_one_of(member->name, value_members))
        return is_plain_value_member(tidier, arena, member);
    return is_plain_curve_member(tidier, arena, key, member);
}

static bool is_plain_object(const Tidier *tidier, Arena *arena, const Key *key)
{
    const JsonNode *node = key->text.node;
    JSON_EACH (member, node)
        if (!is_plain_member(tidier, arena, key, member))
            return false;
    return json_get(node, "post") || json_get(node, "vector");
}

bool tidy_key_is_plain(const Tidier *tidier, Arena *arena, const Channel *channel, const Key *key)
{
    const JsonNode *node = key->text.node;
    if (!channel->constant && !animation_is_plain_time(node->name))
        return false;
    /* Only one target has such keys, and their many spellings are left to its check. */
    if (key_differs_by_axis(key) || channel->kind == CHANNEL_BEND)
        return true;
    if (node->kind == JSON_ARRAY)
        return is_plain_list(tidier, arena, node);
    if (node->kind == JSON_OBJECT) {
        const bool may_be_object = !channel->constant || target_has_one_curve_a_key(tidier->to);
        return may_be_object && is_plain_object(tidier, arena, key);
    }
    /* One value stands for all three axes, as in "scale": 2. */
    if (!is_plain_axis(tidier, arena, node))
        return false;
    return channel->constant &&
           (target_has_one_curve_a_key(tidier->to) || channel->kind == CHANNEL_SCALE);
}
