/* Inserting and deleting keys, and changing their values. */
#include "keybone/edit/operations.h"

#include "effects.h"
#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/draft.h"
#include "missing_pre.h"
#include "parts.h"

#include <math.h>
#include <string.h>

enum { KEPT_VALUE_DECIMALS = 5 };

typedef struct {
    Value value;
    bool given[AXIS_COUNT];
} NewValue;

/* Changes one selected key. */
typedef bool KeyChange(ClipDraft *draft, const ChannelDraft *channel, Key *key,
                       const void *argument, Error *error);

static bool parse_part(ClipDraft *draft, const char *text, Part *part, Error *error)
{
    if (number_parse(text, &part->number))
        return fabs(part->number) <= NUMBER_LIMIT ||
               BAD_INPUT(error, "%s is beyond the limit of a billion", text);
    part->molang = molang_compile(&draft->json.arena, text, runtime_dialect(draft->clip->runtime));
    if (!*text || (number_length(text + (*text == '-')) == strlen(text + (*text == '-')) &&
                   part->molang->root))
        return BAD_INPUT(error, "'%s' is not a value", text);
    if (part->molang->fault != MOLANG_VALID)
        return BAD_INPUT(error, "'%s' is neither a number nor Molang: %s (at character %zu)", text,
                         part->molang->fault_text, part->molang->fault_offset + 1);
    if (!draft->target->molang)
        strings_add_once(
            draft->notes,
            arena_printf(&draft->json.arena,
                         "%s does not evaluate Molang: it plays that part as the default",
                         draft->target->title));
    return true;
}

static bool parse_value(ClipDraft *draft, const TypedValue *typed, NewValue *parsed, Error *error)
{
    *parsed = (NewValue){0};
    for (size_t axis = 0; typed && axis < AXIS_COUNT; axis++) {
        parsed->given[axis] = !text_equal(typed->part[axis], "_");
        if (parsed->given[axis] &&
            !parse_part(draft, typed->part[axis], &parsed->value.part[axis], error))
            return false;
    }
    return true;
}

static void assign(Value *value, const NewValue *parsed)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (parsed->given[axis] && !part_equal(&value->part[axis], &parsed->value.part[axis]))
            value->part[axis] = parsed->value.part[axis];
}

/* Says what the target will make of a key that has just been changed. */
static void warn_about(ClipDraft *draft, const ChannelDraft *channel, Key *key)
{
    Strings *notes = draft->notes;
    const Target *target = draft->target;
    const size_t index = (size_t)(key - channel->keys.items);

    for (size_t i = index > 2 ? index - 2 : 0;
         target->splines_need_numbers && key_has_molang(key) && i <= index + 1 &&
         i < channel->keys.count;
         i++)
        if (key_is_smooth(&channel->keys.items[i]))
            strings_add_once(
                notes,
                arena_printf(&draft->json.arena,
                             "%s rejects Molang this near a catmullrom key; make that key linear",
                             target->title));

    if (target->one_curve_a_key && key->has_pre &&
        (key_is_smooth(key) || key->curve.easing.family != EASING_NONE)) {
        strings_add_once(
            notes,
            arena_printf(
                &draft->json.arena,
                "%s arrives at a key with a 'pre' in a straight line, so its easing was removed",
                target->title));
        key->curve.kind = CURVE_LINEAR;
        key->curve.easing = (Easing){0};
    }
}

static bool refuse_turns(const ChannelDraft *channel, Error *error)
{
    return REFUSE(error, "%s rotation is a list of axis turns; bake it first", channel->bone_name);
}

static void note_sides(Key *key)
{
    key->has_pre = key->has_pre || !value_equal(&key->pre, &key->post);
}

/* Runs the change on every selected key, and then commits or frees the draft. */
static bool change_keys(ClipDraft *draft, KeyChange *change, const void *argument, Error *error)
{
    size_t changed = 0;
    bool valid = true;
    for (size_t i = 0; valid && i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        valid = channel->source->turn_count == 0 || refuse_turns(channel, error);
        ARRAY_EACH (Key, key, channel->keys) {
            if (!valid || !key->draft.selected)
                continue;
            const bool was_split = key->has_pre;
            missing_pre_expose(key, channel->source->kind);
            valid = change(draft, channel, key, argument, error);
            if (!valid) {
                error_prefix(error, "%s: ", draft_place(draft, channel, key->time));
                continue;
            }
            const bool split_on_purpose = key->has_pre && !was_split;
            note_sides(key);
            missing_pre_settle(draft, channel, key, split_on_purpose);
            channel->constant = channel->constant && !key->has_pre;
            warn_about(draft, channel, key);
            changed++;
        }
    }
    if (valid)
        return changed ? draft_commit(draft, error) : draft_found_nothing(draft, error);
    draft_free(draft);
    return false;
}

typedef struct {
    KeySides sides;
    NewValue value;
    Vec3 amount;
} SideChange;

static bool set_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                    Error *error)
{
    const SideChange *change = argument;
    (void)draft, (void)channel, (void)error;
    if (change->sides != SIDES_POST)
        assign(&key->pre, &change->value);
    if (change->sides != SIDES_PRE)
        assign(&key->post, &change->value);
    return true;
}

bool key_op_set(Session *session, KeySides sides, const TypedValue *value, Error *error)
{
    ClipDraft draft;
    SideChange change = {.sides = sides};
    if (!draft_selection(&draft, session, error))
        return false;
    if (parse_value(&draft, value, &change.value, error))
        return change_keys(&draft, set_key, &change, error);
    draft_free(&draft);
    return false;
}

static bool offset_key(ClipDraft *draft, const ChannelDraft *channel, Key *key,
                       const void *argument, Error *error)
{
    const SideChange *change = argument;
    const Value amount = value_of(change->amount);
    (void)channel;
    if (change->sides != SIDES_POST && !value_add(draft, &key->pre, &amount, error))
        return false;
    return change->sides == SIDES_PRE || value_add(draft, &key->post, &amount, error);
}

bool key_op_offset(Session *session, KeySides sides, Vec3 amount, Error *error)
{
    ClipDraft draft;
    return draft_selection(&draft, session, error) &&
           change_keys(&draft, offset_key, &(SideChange){.sides = sides, .amount = amount}, error);
}

static bool multiply_key(ClipDraft *draft, const ChannelDraft *channel, Key *key,
                         const void *argument, Error *error)
{
    (void)channel;
    return value_multiply(draft, &key->pre, argument, error) &&
           value_multiply(draft, &key->post, argument, error);
}

bool key_op_multiply(Session *session, Vec3 factors, Error *error)
{
    ClipDraft draft;
    const Value value = value_of(factors);
    return draft_selection(&draft, session, error) &&
           change_keys(&draft, multiply_key, &value, error);
}

static bool round_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                      Error *error)
{
    const double given = *(const double *)argument;
    const double step = given > 0 ? given : channel_unit(channel->source->kind);
    Value *const sides[] = {&key->pre, &key->post};
    (void)draft, (void)error;
    for (size_t i = 0; i < COUNT_OF(sides) * AXIS_COUNT; i++) {
        Part *part = &sides[i / AXIS_COUNT]->part[i % AXIS_COUNT];
        const double rounded = number_round(round(part->number / step) * step, 10);
        if (!part->molang && rounded != part->number)
            *part = (Part){.number = rounded};
    }
    return true;
}

bool key_op_round(Session *session, double step, Error *error)
{
    ClipDraft draft;
    return draft_selection(&draft, session, error) && change_keys(&draft, round_key, &step, error);
}

static bool reset_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                      Error *error)
{
    const Value rest = value_default(channel->source->kind);
    (void)draft, (void)argument, (void)error;
    key_set_value(key, &rest);
    return true;
}

bool key_op_reset(Session *session, Error *error)
{
    ClipDraft draft;
    const TypedValue unchanged = {{"_", "_", "_"}};
    if (session->selection.times.kind == TIMES_ONE && !key_op_insert(session, &unchanged, error))
        return false;
    return draft_selection(&draft, session, error) && change_keys(&draft, reset_key, NULL, error);
}

static bool split_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                      Error *error)
{
    const bool *join = argument;
    (void)draft, (void)channel, (void)error;
    if (*join)
        key_set_value(key, &key->post);
    key->has_pre = !*join;
    return true;
}

bool key_op_split(Session *session, Error *error)
{
    ClipDraft draft;
    bool join = true;
    if (!draft_selection(&draft, session, error))
        return false;
    for (size_t i = 0; i < draft.channels.count; i++)
        ARRAY_EACH (const Key, key, draft.channels.items[i]->keys)
            join = join && (!key->draft.selected || key->has_pre);
    /* A step before a joined key would only write its `pre` again. */
    for (size_t i = 0; join && i < draft.channels.count; i++)
        for (size_t j = 1; j < draft.channels.items[i]->keys.count; j++)
            if (draft.channels.items[i]->keys.items[j].draft.selected)
                draft.channels.items[i]->keys.items[j - 1].holds = false;
    return change_keys(&draft, split_key, &join, error);
}

bool key_op_delete(Session *session, Error *error)
{
    ClipDraft draft;
    size_t deleted = 0;
    if (!draft_selection(&draft, session, error))
        return false;
    for (size_t i = 0; i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        size_t kept = 0;
        ARRAY_EACH (const Key, key, channel->keys)
            if (!key->draft.selected)
                channel->keys.items[kept++] = *key;
        channel->dropped = channel->source->turn_count > 0;
        deleted += channel->keys.count - kept + channel->source->turn_count;
        channel->keys.count = kept;
    }
    effects_delete(&draft, &deleted);
    return deleted ? draft_commit(&draft, error) : draft_found_nothing(&draft, error);
}

/* The key that leaves the motion as it is, as nearly as one key can. */
static Key key_between(ClipDraft *draft, const ChannelDraft *channel, double time)
{
    const Channel *source = channel->source;
    const size_t passed = keys_up_to(source->keys, source->count, time);
    const Key *before = passed ? &source->keys[passed - 1] : NULL;
    const Key *after = passed < source->count ? &source->keys[passed] : NULL;
    const Value *start = before ? &before->post : after ? &after->pre : NULL;
    const Value *end = after ? &after->pre : start;
    const Sampler sampler = draft_sampler(draft, channel);
    draft->scope.life_time = time;
    Key key = {.time = time, .draft.selected = true, .holds = before && before->holds};
    key_set_smooth(&key, before && after ? segment_is_smooth(draft->target, before, after)
                                         : start && key_is_smooth((before ? before : after)));
    Value value = value_of(channel_sample(source, &sampler, time));
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const bool to_rest = after && after->from_rest;
        const bool level = start && !to_rest && part_equal(&start->part[axis], &end->part[axis]);
        if (level &&
            (start->part[axis].molang || start->part[axis].number == value.part[axis].number))
            value.part[axis] = start->part[axis];
        else
            value.part[axis].number = number_round(value.part[axis].number, KEPT_VALUE_DECIMALS);
    }
    key_set_value(&key, &value);
    return key;
}

/* A constant stays as the key at 0, so that the time before the new key keeps its value. */
static void insert_key(ClipDraft *draft, ChannelDraft *channel, double time, const NewValue *value)
{
    if (!channel_key_at(channel->source, time)) {
        ARRAY_EACH (Key, key, channel->keys)
            key->draft.selected = false;
        ARRAY_PUSH(channel->keys, key_between(draft, channel, time));
        keys_sort(&channel->keys);
    }
    channel->constant = false;
    ARRAY_EACH (Key, key, channel->keys) {
        if (key->draft.selected) {
            missing_pre_expose(key, channel->source->kind);
            assign(&key->pre, value);
            assign(&key->post, value);
            note_sides(key);
            missing_pre_settle(draft, channel, key, false);
            warn_about(draft, channel, key);
        }
    }
}

/* Channels that were named take a key; of the others, those that have keys, else rotation. */
static bool takes_key(const ChannelDraft *channel)
{
    if (channel->named || !channel_is_empty(channel->source))
        return true;
    for (size_t kind = 0; channel->bone && kind < CHANNEL_COUNT; kind++)
        if (!channel_is_empty(&channel->bone->channels[kind]))
            return false;
    return channel->source->kind == CHANNEL_ROTATION;
}

static void note_new_bone(Session *session, const ChannelDraft *channel)
{
    const Rig *rig = channel->bone ? NULL : document_rig(session->document);
    if (!rig || rig_find_bone(rig, channel->bone_name) ||
        (!rig->path && rig_is_moves_bone(channel->bone_name)))
        return;
    Suggestion suggestion = {.wanted = channel->bone_name};
    Buffer note = {0};
    for (size_t i = 0; i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    buffer_printf(&note, "the rig has no bone '%s'%s", channel->bone_name,
                  suggestion_text(&suggestion).text);
    strings_add_once(&session->notes, note.data);
    buffer_free(&note);
}

static void note_changed_motion(Session *session, const Clip *before)
{
    const Clip *after = session_clip(session);
    if (after->length != before->length && before->length > 0)
        strings_printf(&session->notes, "the clip is now %s s long",
                       number_text(after->length).text);
    const Difference difference =
        after->length == before->length ? clip_compare(before, after) : (Difference){0};
    if (difference.degrees > DEFAULT_TOLERANCE / 10)
        strings_printf(&session->notes, "the motion around the key changed, by up to %s at %s s",
                       difference_text(&difference).text, number_text(difference.time).text);
}

bool key_op_insert(Session *session, const TypedValue *value, Error *error)
{
    const Times times = session->selection.times;
    if (times.kind != TIMES_ONE)
        return REFUSE(error, "a key needs one time: select BONE CHANNEL TIME");
    if (times.from < 0)
        return REFUSE(error, "a key cannot be before 0 s");
    ClipDraft draft;
    NewValue parsed;
    if (!draft_selection(&draft, session, error))
        return false;
    const Clip *clip = draft.clip;
    bool valid = parse_value(&draft, value, &parsed, error);
    size_t keyed = 0;
    for (size_t i = 0; valid && i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        valid = channel->source->turn_count == 0 || refuse_turns(channel, error);
        if (valid && takes_key(channel)) {
            insert_key(&draft, channel, times.from, &parsed);
            note_new_bone(session, channel);
            keyed++;
        }
    }
    if (!valid)
        draft_free(&draft);
    if (!valid || !(keyed ? draft_commit(&draft, error) : draft_found_nothing(&draft, error)))
        return false;
    if (clip->length_written && times.from > clip->length)
        strings_printf(&session->notes, "the key is past the clip's end at %s s; length moves that",
                       number_text(clip->length).text);
    if (!value)
        note_changed_motion(session, clip);
    return true;
}
