/* Notes the odd shapes in a clip as it is read. This is the one place that knows them, and the
 * target's costs decide the rest: which are worth a finding, and which stop the clip from playing.
 */
#include "operations.h"

#include "keybone/base/text.h"
#include "keybone/format/animation_members.h"

#define ONE_VALUE "one value in place of three"
#define NOT_NUMBERS "\"easingArgs\" is not a list of numbers"

static void note_list(Clip *clip, const JsonNode *list)
{
    if (list->count < AXIS_COUNT) {
        const bool is_list_of_one = list->count == 1 && is_scalar(list->first);
        format_note_flaw(clip, is_list_of_one ? FAULT_LIST_OF_ONE : FAULT_SHORT_LIST, list,
                         "the list has %u of three values", list->count);
        return;
    }
    const JsonNode *part = list->first;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++, part = part->next)
        if (!is_scalar(part))
            format_note_flaw(clip, FAULT_BAD_VALUE, part, "this is not a number");
    if (part)
        format_note_flaw(clip, FAULT_LONG_LIST, part, "the list has more than three values");
}

static void note_easing(Clip *clip, const JsonNode *object)
{
    const JsonNode *easing = json_get(object, "easing");
    if (json_is(easing, JSON_NULL))
        format_note_flaw(clip, FAULT_NULL_EASING, easing, "\"easing\" is null");
    const JsonNode *arguments = json_get(object, "easingArgs");
    if (arguments && arguments->kind != JSON_ARRAY) {
        format_note_flaw(clip, FAULT_BAD_EASING_ARGS, arguments, NOT_NUMBERS);
        return;
    }
    double number = 0;
    JSON_EACH (item, arguments)
        if (!format_read_number(&clip->arena, item, &number))
            format_note_flaw(clip, FAULT_BAD_EASING_ARGS, item, NOT_NUMBERS);
}

/* `side` is a `pre`, `post` or `vector`. It may wrap its value once more, as in
 * "post": {"vector": [1, 2, 3]}. */
static void note_side(Clip *clip, const JsonNode *side)
{
    const JsonNode *wrapped = json_get(side, "vector");
    if (side->kind == JSON_ARRAY) {
        note_list(clip, side);
    } else if (is_scalar(side)) {
        format_note_flaw(clip, FAULT_BARE_SIDE, side, ONE_VALUE);
    } else if (wrapped) {
        const Fault fault =
            text_equal(side->name, "vector") ? FAULT_NESTED_VECTOR : FAULT_VECTOR_KEY;
        format_note_flaw(clip, fault, wrapped, "\"%s\" holds a \"vector\" in place of three values",
                         side->name);
        note_side(clip, wrapped);
    } else {
        format_note_flaw(clip, FAULT_BAD_VALUE, side, "\"%s\" is not a value", side->name);
    }
}

bool animation_key_has_value(const JsonNode *object)
{
    JSON_EACH (member, object)
        if (member_holds_key_value(member))
            return true;
    return false;
}

static void note_key_object(Clip *clip, const JsonNode *object)
{
    const JsonNode *vector = NULL;
    size_t sides = 0;
    JSON_EACH (member, object) {
        if (!member_holds_key_value(member))
            continue;
        sides++;
        note_side(clip, member);
        if (text_equal(member->name, "vector"))
            vector = member;
    }
    if (sides == 0)
        format_note_flaw(clip, FAULT_EMPTY_KEY, object, "the key has no value");
    if (!vector)
        return;
    if (sides == 1)
        format_note_flaw(clip, FAULT_VECTOR_KEY, vector,
                         "the key has \"vector\" in place of \"post\"");
    if (object->count > 1)
        note_easing(clip, object);
}

void animation_note_key_flaws(Clip *clip, const JsonNode *node)
{
    if (node->kind == JSON_ARRAY)
        note_list(clip, node);
    else if (node->kind == JSON_OBJECT)
        note_key_object(clip, node);
    else if (is_scalar(node))
        format_note_flaw(clip, FAULT_BARE_KEY, node, ONE_VALUE);
    else
        format_note_flaw(clip, FAULT_NOT_A_KEY, node,
                         "the key \"%s\" is neither three values nor an object", node->name);
}

void animation_note_channel_flaws(Clip *clip, const Channel *channel)
{
    const JsonNode *node = channel->node;
    if (is_scalar(node)) {
        const Fault fault = channel->kind == CHANNEL_SCALE ? FAULT_BARE_SCALE : FAULT_BARE_CHANNEL;
        format_note_flaw(clip, fault, node, ONE_VALUE);
        if (node->kind == JSON_STRING)
            format_note_flaw(clip, FAULT_TEXT_CHANNEL, node, "\"%s\" is one string", node->name);
    } else if (node->kind == JSON_OBJECT && node->count == 0) {
        format_note_flaw(clip, FAULT_EMPTY_CHANNEL, node, "\"%s\" has no keys", node->name);
    } else if (node->kind != JSON_OBJECT && node->kind != JSON_ARRAY) {
        format_note_flaw(clip, FAULT_NOT_A_KEY, node, "\"%s\" holds neither a value nor keys",
                         node->name);
    }
}

static void note_effect(Clip *clip, EffectKind kind, const JsonNode *entry)
{
    const bool is_list = entry->kind == JSON_ARRAY;
    if (kind == EFFECT_TIMELINE) {
        if (is_list && entry->count > 1)
            format_note_flaw(clip, FAULT_TIMELINE_LIST, entry,
                             "the timeline has a list of %u at \"%s\"", entry->count, entry->name);
    } else if (is_list) {
        format_note_flaw(clip, FAULT_EFFECT_LIST, entry,
                         "\"%s\" has a list at \"%s\" in place of one effect", EFFECT_MEMBERS[kind],
                         entry->name);
    } else if (kind == EFFECT_SOUND && !json_get(entry, "effect")) {
        format_note_flaw(clip, FAULT_SOUND_WITHOUT_EFFECT, entry,
                         "the sound at \"%s\" has no \"effect\"", entry->name);
    }
}

/* Effects of a kind that the target never reads can do no harm. */
static void note_effects(Clip *clip, EffectKind kind)
{
    const JsonNode *track = json_get(clip->node, EFFECT_MEMBERS[kind]);
    if (!json_is(track, JSON_OBJECT) ||
        !text_is_one_of(track->name, clip->runtime.target->clip_members))
        return;
    JSON_EACH (entry, track)
        note_effect(clip, kind, entry);
}

static void note_bones(Clip *clip, const JsonNode *bones)
{
    if (bones->kind != JSON_OBJECT) {
        format_note_flaw(clip, FAULT_BONES_NOT_OBJECT, bones, "its 'bones' is not an object");
        return;
    }
    if (bones->count == 0)
        format_note_flaw(clip, FAULT_EMPTY_BONES, bones, "its 'bones' is empty");
    JSON_EACH (bone, bones) {
        if (bone->kind != JSON_OBJECT)
            format_note_flaw(clip, FAULT_BONE_NOT_OBJECT, bone, "bone '%s' is not an object",
                             bone->name);
        const JsonNode *relative_to = json_get(bone, "relative_to");
        if (json_is(relative_to, JSON_OBJECT))
            format_note_flaw(clip, FAULT_RELATIVE_TO, relative_to, "\"relative_to\" is an object");
    }
}

void animation_note_clip_flaws(Clip *clip)
{
    if (clip->node->kind != JSON_OBJECT) {
        format_note_flaw(clip, FAULT_CLIP_NOT_OBJECT, clip->node, "it is not an object");
        return;
    }
    const JsonNode *length = json_get(clip->node, "animation_length");
    if (json_is(length, JSON_STRING))
        format_note_flaw(clip, FAULT_QUOTED_LENGTH, length,
                         "\"animation_length\" should be a number of seconds, without quotes");
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        note_effects(clip, kind);
    const JsonNode *bones = animation_bones(clip->node);
    if (bones)
        note_bones(clip, bones);
}
