/* Compares two versions of a clip as the target reads them. Bones are paired by name, and keys by
 * time, so a key that has moved shows as one removed and one added. */
#include "differ.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation_members.h"
#include "keybone/format/project.h"

#include <math.h>

static bool same_part(const Part *a, const Part *b)
{
    if (a->molang && b->molang)
        return molang_same(a->molang, b->molang);
    return part_equal(a, b);
}

static bool same_value(const Key *key, const Value *a, const Value *b)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!key_skips(key, axis) && !same_part(&a->part[axis], &b->part[axis]))
            return false;
    return true;
}

static bool same_key(const Key *a, const Key *b)
{
    return key_curves_equal(a, b) && a->from_rest == b->from_rest &&
           same_value(a, &a->pre, &b->pre) && same_value(a, &a->post, &b->post);
}

static void add_value(Buffer *out, const Key *key, const Value *value)
{
    buffer_add_char(out, '[');
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Part *part = &value->part[axis];
        if (axis > 0)
            buffer_add(out, ", ");
        if (key_skips(key, axis))
            buffer_add(out, "skip");
        else if (part->molang)
            json_quote(out, part->molang->source);
        else
            buffer_add(out, number_text(part->number).text);
    }
    buffer_add_char(out, ']');
}

/* Returns words such as "pre [0, 0, 0] post [1, 2, 3] easeInBack(2)". */
static const char *describe_key(Differ *differ, const Key *key)
{
    Buffer text = {0};
    if (key_is_jump(key)) {
        buffer_add(&text, "pre ");
        add_value(&text, key, &key->pre);
        buffer_add(&text, " post ");
    }
    add_value(&text, key, &key->post);
    if (key->from_rest)
        buffer_add(&text, " with no pre");
    if (key_is_smooth(key))
        buffer_add(&text, " catmullrom");
    if (key->curve.kind == CURVE_BY_AXIS) {
        buffer_add_char(&text, ' ');
        key_describe_axis_curves(key, true, &text);
    }
    const Easing easing = key->curve.easing;
    if (easing.family != EASING_NONE)
        buffer_printf(&text, " %s", easing_name(easing));
    if (easing.has_argument)
        buffer_printf(&text, "(%s)", number_text(easing.argument).text);
    return buffer_move_to_arena(&text, differ->arena);
}

/* In a project a step is a mode of its own key, and the held value is not written on the next. */
static Key as_in_project(const Key *key)
{
    Key own = *key;
    if (key->pre_is_held) {
        own.has_pre = key->own_pre != NULL;
        own.pre = key->own_pre ? *key->own_pre : key->post;
    }
    return own;
}

static const char *describe_project_key(Differ *differ, const Key *key)
{
    return arena_printf(differ->arena, "%s%s", describe_key(differ, key),
                        key->holds ? " step" : "");
}

static void diff_project_key(Differ *differ, const Key *before, const Key *after)
{
    const Key old = as_in_project(before);
    const Key key = as_in_project(after);
    if (!same_key(&old, &key) || old.holds != key.holds)
        differ_add(differ, DIFF_OF_KEY, NULL, describe_project_key(differ, &old),
                   describe_project_key(differ, &key));
}

/* The members that shape the motion have been read into the keys. Any others are compared as JSON.
 */
static void diff_key(Differ *differ, const Key *before, const Key *after, const Target *target)
{
    if (target_has_key_modes(target)) {
        diff_project_key(differ, before, after);
        return;
    }
    if (!same_key(before, after))
        differ_add(differ, DIFF_OF_KEY, NULL, describe_key(differ, before),
                   describe_key(differ, after));
    const char *const *members_read =
        target->played_key_members ? target->played_key_members : target->key_members;
    diff_members(differ, before->text.node, after->text.node, members_read);
}

/* Once a channel's keys have run out, its next one is infinitely late. */
static double time_of_key(const Channel *channel, size_t index)
{
    return index < channel->count ? channel->keys[index].time : (double)INFINITY;
}

/* Merges the two lists of keys, which are both in order of time. */
static void diff_keys(Differ *differ, const Channel *before, const Channel *after,
                      const Target *target)
{
    const bool is_timed = !before->constant || !after->constant;
    size_t i = 0;
    size_t j = 0;
    while (i < before->count || j < after->count) {
        const double old_time = time_of_key(before, i);
        const double new_time = time_of_key(after, j);
        if (is_timed)
            differ->time = new_time < old_time ? new_time : old_time;
        if (old_time + differ->time_slack < new_time) {
            differ_add(differ, DIFF_OF_KEY, NULL, describe_key(differ, &before->keys[i]), NULL);
            i++;
        } else if (new_time + differ->time_slack < old_time) {
            differ_add(differ, DIFF_OF_KEY, NULL, NULL, describe_key(differ, &after->keys[j]));
            j++;
        } else {
            diff_key(differ, &before->keys[i], &after->keys[j], target);
            i++;
            j++;
        }
    }
    differ->time = (double)NAN;
}

/* Only a target that plays keys in the order of the file can have them out of order. */
static void diff_key_order(Differ *differ, const Channel *before, const Channel *after)
{
    if (before->unsorted && !after->unsorted)
        differ_add(differ, DIFF_OF_CHANNEL, NULL, "out of order", "in order");
    else if (!before->unsorted && after->unsorted)
        differ_add(differ, DIFF_OF_CHANNEL, NULL, "in order", "out of order");
}

static void diff_channel(Differ *differ, const Channel *before, const Channel *after,
                         const Target *target)
{
    /* A list of turns has no keys, so it is compared as JSON. */
    if (before->turn_count > 0 || after->turn_count > 0) {
        if (!json_same_meaning(before->node, after->node))
            differ_add(differ, DIFF_OF_CHANNEL, NULL, describe_node(differ, before->node),
                       describe_node(differ, after->node));
    } else if (before->count == 0 && after->count > 0) {
        differ_add(differ, DIFF_OF_CHANNEL, NULL, NULL, describe_key_count(differ, after->count));
    } else if (before->count > 0 && after->count == 0) {
        differ_add(differ, DIFF_OF_CHANNEL, NULL, describe_key_count(differ, before->count), NULL);
    } else {
        diff_keys(differ, before, after, target);
        diff_key_order(differ, before, after);
    }
}

static const char *on_or_off(bool is_on)
{
    return is_on ? "on" : "off";
}

static void diff_switch(Differ *differ, const char *name, bool before, bool after)
{
    if (before != after)
        differ_add(differ, DIFF_OF_MEMBER, name, on_or_off(before), on_or_off(after));
}

static void diff_bone(Differ *differ, const Bone *before, const Bone *after, const Target *target)
{
    if (target_has_key_modes(target)) {
        diff_switch(differ, "global rotation", before->relative_to_entity,
                    after->relative_to_entity);
        diff_switch(differ, "quaternion interpolation",
                    before->channels[CHANNEL_ROTATION].slerp_rest != NULL,
                    after->channels[CHANNEL_ROTATION].slerp_rest != NULL);
    } else {
        diff_members(differ, before->node, after->node, BONE_MEMBERS_READ);
    }
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        differ->channel = kind;
        diff_channel(differ, &before->channels[kind], &after->channels[kind], target);
    }
    differ->channel = CHANNEL_COUNT;
}

static const char *describe_bone(Differ *differ, const Bone *bone)
{
    size_t keys = 0;
    for (size_t kind = 0; kind < CHANNEL_COUNT; kind++)
        keys += bone->channels[kind].count;
    return describe_key_count(differ, keys);
}

static void diff_bones(Differ *differ, const Clip *before, const Clip *after)
{
    for (size_t i = 0; i < before->bone_count; i++) {
        const Bone *bone = &before->bones[i];
        const Bone *counterpart = clip_find_played_bone(after, bone->name);
        differ->bone = bone->name;
        if (counterpart)
            diff_bone(differ, bone, counterpart, after->runtime.target);
        else
            differ_add(differ, DIFF_OF_BONE, NULL, describe_bone(differ, bone), NULL);
    }
    for (size_t i = 0; i < after->bone_count; i++) {
        const Bone *bone = &after->bones[i];
        differ->bone = bone->name;
        if (!clip_find_played_bone(before, bone->name))
            differ_add(differ, DIFF_OF_BONE, NULL, NULL, describe_bone(differ, bone));
    }
    differ->bone = NULL;
}

const char *describe_length(Differ *differ, const Clip *clip)
{
    return clip->length > 0 ? arena_strdup(differ->arena, number_text(clip->length).text) : "none";
}

static const JsonNode *parse_without_keys(Arena *arena, const Clip *clip)
{
    const JsonStyle style = {.newline = "\n", .one_line = true, .colon = ": ", .spaced = true};
    Buffer text = {0};
    json_new_write(project_clip_without_keys(arena, clip), &style, "", &text);
    const size_t length = text.length;
    Error ignored;
    return json_parse(arena, "", buffer_move_to_arena(&text, arena), length, JSON_DEPTH_LIMIT,
                      &ignored);
}

/* Returns words such as "0.5 (hit), 1", or NULL if the clip has no markers. */
static const char *describe_markers(Differ *differ, const Clip *clip)
{
    Buffer text = {0};
    for (size_t i = 0; i < clip->marker_count; i++) {
        buffer_add_listed(&text, ", ", number_text(clip->markers[i].time).text);
        if (*clip->markers[i].name)
            buffer_printf(&text, " (%s)", clip->markers[i].name);
    }
    return text.length > 0 ? buffer_move_to_arena(&text, differ->arena) : NULL;
}

/* A project's clip also has uuids, and the state of Blockbench's panels, which mean nothing. */
static void diff_project_members(Differ *differ, const Clip *before, const Clip *after)
{
    diff_members(differ, parse_without_keys(differ->arena, before),
                 parse_without_keys(differ->arena, after), CLIP_MEMBERS_READ);
    const char *old_markers = describe_markers(differ, before);
    const char *new_markers = describe_markers(differ, after);
    if (!text_equal_or_both_null(old_markers, new_markers))
        differ_add(differ, DIFF_OF_MEMBER, "markers", old_markers, new_markers);
}

void diff_clips(Differ *differ, const Clip *before, const Clip *after)
{
    if (fabs(before->length - after->length) > differ->time_slack)
        differ_add(differ, DIFF_OF_MEMBER, "length", describe_length(differ, before),
                   describe_length(differ, after));
    if (before->loop != after->loop)
        differ_add(differ, DIFF_OF_MEMBER, "loop", loop_name(before->loop), loop_name(after->loop));
    if (before->format == &PROJECT_FORMAT && after->format == &PROJECT_FORMAT)
        diff_project_members(differ, before, after);
    else
        diff_members(differ, before->node, after->node, CLIP_MEMBERS_READ);
    diff_bones(differ, before, after);
}
