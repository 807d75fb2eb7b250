/* A clip's members other than its keys and effects: the loop mode, the length, the properties and
 * the names of its bones. */
#include "operations.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

/* A new member goes at the top of the clip, below `loop`, where people look for it. */
static void insert_at_top(JsonEdit *edit, const Clip *clip, const char *name, const JsonNew *value)
{
    json_edit_insert(edit, clip->node, json_get(clip->node, "loop"), name, value);
}

static void set_member(JsonEdit *edit, const Clip *clip, const char *name, const JsonNew *value)
{
    const JsonNode *member = json_get(clip->node, name);
    if (member)
        json_edit_replace(edit, member, value);
    else
        insert_at_top(edit, clip, name, value);
}

void animation_set_loop(JsonEdit *edit, const Clip *clip, LoopMode loop)
{
    /* This member makes the clip loop, whatever `loop` says. */
    if (loop != LOOP_ON && clip->runtime.target->has_loop_start)
        json_edit_remove_named(edit, clip->node, "loopTick");
    if (loop == LOOP_ON)
        set_member(edit, clip, "loop", json_new_text(&edit->arena, "true"));
    else if (loop == LOOP_HOLD)
        set_member(edit, clip, "loop", json_new_string(&edit->arena, "hold_on_last_frame"));
    else if (!json_is(json_get(clip->node, "loop"), JSON_FALSE))
        json_edit_remove_named(edit, clip->node, "loop");
}

void animation_set_loop_start(JsonEdit *edit, const Clip *clip, double seconds)
{
    json_edit_put(edit, clip->node, "loopTick", json_new_number(&edit->arena, seconds));
}

void animation_set_length(JsonEdit *edit, const Clip *clip, LengthChange change, double seconds)
{
    static const char name[] = "animation_length";
    const JsonNew *value = json_new_number(&edit->arena, seconds);
    switch (change) {
    case LENGTH_SET:
        set_member(edit, clip, name, value);
        break;
    case LENGTH_FOLLOWS_KEYS:
        json_edit_put(edit, clip->node, name, value);
        break;
    case LENGTH_REMOVED:
        json_edit_remove_named(edit, clip->node, name);
        break;
    }
}

static JsonNew *new_mixed_look(Arena *arena, const char *look, double mix)
{
    const char *text = arena_printf(arena, "{ \"look\": %s, \"mix\": %s }",
                                    json_new_string(arena, look)->text, number_text(mix).text);
    return json_new_text(arena, text);
}

static JsonNew *new_property(Arena *arena, const PropertyValue *value)
{
    switch (value->kind) {
    case PROPERTY_IS_FLAG:
        return json_new_text(arena, value->flag ? "true" : "false");
    case PROPERTY_IS_NUMBER:
        return json_new_number(arena, value->number);
    case PROPERTY_IS_MIXED_LOOK:
        return new_mixed_look(arena, value->text, value->number);
    case PROPERTY_IS_TEXT:
        break;
    }
    return json_new_string(arena, value->text);
}

/* The members of this format have the names that commands use. */
void animation_set_property(JsonEdit *edit, const Clip *clip, ClipProperty property,
                            const PropertyValue *value)
{
    const char *name = CLIP_PROPERTIES[property];
    if (value)
        set_member(edit, clip, name, new_property(&edit->arena, value));
    else
        json_edit_remove_named(edit, clip->node, name);
}

const char *animation_property_text(Arena *arena, const Clip *clip, ClipProperty property)
{
    const JsonNode *node = clip->properties[property];
    if (!node)
        return "";
    if (node->kind == JSON_STRING)
        return json_string(arena, node);
    const char *look = json_string(arena, json_get(node, "look"));
    if (!look)
        return arena_strndup(arena, node->start, (size_t)(node->end - node->start));
    double mix = 1;
    if (!json_number(json_get(node, "mix"), &mix))
        return look;
    return arena_printf(arena, "%s %s", look, number_text(mix).text);
}

static bool names_same_bone(const Target *target, const char *a, const char *b)
{
    return target->bone_names == BONE_NAMES_MERGED ? text_equal_folded(a, b) : text_equal(a, b);
}

/* Earlier members that the bone hides go along, or they would start to play. */
void animation_rename_bone(JsonEdit *edit, const Clip *clip, const Bone *bone, const char *name)
{
    JSON_EACH (member, bone->node->parent)
        if (names_same_bone(clip->runtime.target, member->name, bone->node->name))
            json_edit_rename(edit, member, name);
}

const char *animation_differing_member(const Clip *a, const Clip *b)
{
    static const char *const motion[] = {"loop", "animation_length", "bones", NULL};
    for (const char *const *name = b->runtime.target->clip_members; *name; name++) {
        if (text_is_one_of(*name, motion))
            continue;
        if (!json_same_meaning(json_get(a->node, *name), json_get(b->node, *name)))
            return *name;
    }
    return NULL;
}

static bool depends_on_clock(const JsonNode *member)
{
    return text_equal(member->name, CLIP_PROPERTIES[PROPERTY_TIME_UPDATE]) ||
           format_mentions_clock(member);
}

void animation_list_clocked_members(const Clip *clip, Strings *names)
{
    JSON_EACH (member, clip->node) {
        if (!member->name || text_equal(member->name, "bones"))
            continue;
        const bool is_played = text_is_one_of(member->name, clip->runtime.target->clip_members);
        if (is_played && depends_on_clock(member))
            strings_add(names, member->name);
    }
}
