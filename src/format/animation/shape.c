/* How animation JSON merges, from an axis up to the file. Values, keys and channels each have a
 * short form and longer ones. Where the versions differ in form, the shorter are lengthened first:
 *
 *     2  ->  [2, 2, 2]  ->  {"pre": [2, 2, 2], "post": [2, 2, 2]}  ->  {"0.0": {"pre": ...}}
 */
#include "keybone/format/shape.h"
#include "operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation_members.h"

static const Shape VALUE, KEY;

static const char *source_of(Arena *arena, const JsonNode *node)
{
    return json_new_copy(arena, node)->text;
}

static const char *own_name(Arena *arena, const JsonNode *node)
{
    (void)arena;
    return node->name;
}

/* What the versions of a value or a key are written with, taken together. */
typedef struct {
    bool list, object;
    bool pre, post, vector;
} Forms;

static Forms forms_of(const JsonNode *const nodes[VERSION_COUNT])
{
    Forms forms = {0};
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        const JsonNode *node = nodes[version];
        forms.list |= json_is(node, JSON_ARRAY);
        forms.object |= json_is(node, JSON_OBJECT);
        forms.pre |= json_get(node, "pre") != NULL;
        forms.post |= json_get(node, "post") != NULL;
        forms.vector |= json_get(node, "vector") != NULL;
    }
    return forms;
}

/* Returns NULL if the node already has the longest of the forms. */
static const char *lengthened(Arena *arena, const JsonNode *node, Forms forms)
{
    if (!node || node->kind == JSON_OBJECT)
        return NULL;
    const char *value = source_of(arena, node);
    if (forms.vector)
        return arena_printf(arena, "{\"vector\": %s}", value);
    if (forms.pre)
        return arena_printf(arena, "{\"pre\": %s, \"post\": %s}", value, value);
    if (forms.post)
        return arena_printf(arena, "{\"post\": %s}", value);
    if (forms.list && is_scalar(node))
        return arena_printf(arena, "[%s, %s, %s]", value, value, value);
    return NULL;
}

static bool align_forms(Arena *arena, const JsonNode *const nodes[VERSION_COUNT],
                        const char *texts[VERSION_COUNT])
{
    const Forms forms = forms_of(nodes);
    if (forms.vector && (forms.pre || forms.post))
        return false;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        texts[version] = lengthened(arena, nodes[version], forms);
    return true;
}

static const Shape *align_value(Arena *arena, const JsonNode *const nodes[VERSION_COUNT],
                                const char *texts[VERSION_COUNT])
{
    return align_forms(arena, nodes, texts) ? &VALUE : NULL;
}

static const Shape *align_key(Arena *arena, const JsonNode *const nodes[VERSION_COUNT],
                              const char *texts[VERSION_COUNT])
{
    return align_forms(arena, nodes, texts) ? &KEY : NULL;
}

/* An object that holds nothing but one value, once or twice, is that value. */
static const JsonNode *lone_value(const JsonNode *merged)
{
    JSON_EACH (member, merged)
        if (!member_holds_key_value(member) || !json_same_meaning(member, merged->first))
            return NULL;
    return json_first(merged);
}

static const Shape *child_of_key(const JsonNode *child)
{
    return member_holds_key_value(child) ? &VALUE : &PLAIN_SHAPE;
}

static const char *label_time(Arena *arena, const JsonNode *node)
{
    double time = 0;
    if (!node->name || !number_parse(node->name, &time))
        return node->name;
    return arena_printf(arena, "at %s", number_text(time).text);
}

static const Shape VALUE = {
    .is_tuple = true, .child = child_of_key, .align = align_value, .simplest = lone_value};
static const Shape KEY = {.role = SHAPE_KEY,
                          .is_tuple = true,
                          .child = child_of_key,
                          .label = label_time,
                          .align = align_key,
                          .simplest = lone_value};

/* A member that holds a value shows that its object is a constant, and no list of keys. */
static const char *identify_by_time(Arena *arena, const JsonNode *child)
{
    double time = 0;
    if (!child->name || member_holds_key_value(child))
        return NULL;
    if (!number_parse(child->name, &time))
        return child->name;
    return arena_strdup(arena, number_text(time).text);
}

static bool is_constant(const JsonNode *channel)
{
    JSON_EACH (member, channel)
        if (member_holds_key_value(member))
            return true;
    return channel && channel->kind != JSON_OBJECT;
}

static const Shape CHANNEL;

/* Beside timed keys, a constant counts as a key at 0. */
static const Shape *align_channel(Arena *arena, const JsonNode *const nodes[VERSION_COUNT],
                                  const char *texts[VERSION_COUNT])
{
    bool any_timed = false;
    bool any_constant = false;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++) {
        any_constant |= is_constant(nodes[version]);
        any_timed |= nodes[version] && !is_constant(nodes[version]);
    }
    if (!any_timed)
        return align_key(arena, nodes, texts);
    if (any_constant && !nodes[VERSION_BASE])
        return NULL;
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        if (is_constant(nodes[version]))
            texts[version] = arena_printf(arena, "{\"0.0\": %s}", source_of(arena, nodes[version]));
    return &CHANNEL;
}

static const Shape *child_of_channel(const JsonNode *child)
{
    (void)child;
    return &KEY;
}

static const Shape CHANNEL = {.role = SHAPE_COLLECTION,
                              .in_time_order = true,
                              .child = child_of_channel,
                              .identify = identify_by_time,
                              .label = own_name,
                              .align = align_channel};

static const Shape *child_of_bone(const JsonNode *child)
{
    const bool is_channel = child->name && channel_named(child->name) != CHANNEL_COUNT;
    return is_channel ? &CHANNEL : &PLAIN_SHAPE;
}

static const Shape *child_of_bones(const JsonNode *child)
{
    static const Shape bone = {.role = SHAPE_COLLECTION,
                               .may_be_renamed = true,
                               .child = child_of_bone,
                               .label = own_name};
    (void)child;
    return &bone;
}

static const Shape *child_of_effects(const JsonNode *child)
{
    static const Shape effect = {.role = SHAPE_KEY, .label = label_time};
    (void)child;
    return &effect;
}

static const Shape *child_of_clip(const JsonNode *child)
{
    static const Shape length = {.is_timed = true};
    static const Shape bones = {
        .role = SHAPE_COLLECTION, .is_timed = true, .child = child_of_bones};
    static const Shape effects = {.role = SHAPE_COLLECTION,
                                  .is_timed = true,
                                  .in_time_order = true,
                                  .child = child_of_effects,
                                  .identify = identify_by_time,
                                  .label = own_name};
    if (!child->name)
        return &PLAIN_SHAPE;
    if (text_equal(child->name, "bones"))
        return &bones;
    if (text_is_one_of(child->name, EFFECT_MEMBERS))
        return &effects;
    return text_equal(child->name, "animation_length") ? &length : &PLAIN_SHAPE;
}

static const Shape *child_of_clips(const JsonNode *child)
{
    static const Shape clip = {
        .role = SHAPE_CLIP, .may_be_renamed = true, .child = child_of_clip, .label = own_name};
    (void)child;
    return &clip;
}

static const Shape *child_of_file(const JsonNode *child)
{
    static const Shape clips = {.child = child_of_clips};
    return child->name && text_equal(child->name, "animations") ? &clips : &PLAIN_SHAPE;
}

const Shape ANIMATION_SHAPE = {.child = child_of_file};
