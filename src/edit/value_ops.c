/* Changes the values of the selected keys, or deletes them. Most operations here are a small
 * function that changes one key, which change_keys runs over the selection. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"
#include "effects.h"
#include "keybone/base/number.h"
#include "keybone/edit/draft.h"
#include "keybone/edit/falloff.h"
#include "keybone/edit/rebake.h"
#include "missing_pre.h"
#include "new_value.h"
#include "parts.h"

#include <math.h>

/* Changes one selected key. */
typedef bool KeyChange(ClipDraft *draft, const ChannelDraft *channel, Key *key,
                       const void *argument, Error *error);

/* Passes a change on to the keys that the falloff reaches. */
typedef bool ChangeSpread(ClipDraft *draft, ChannelDraft *channel, const void *argument,
                          Error *error);

typedef struct {
    KeyChange *of_key;
    const void *argument;
    ChangeSpread *spread; /* NULL if the falloff does not apply */
} ValueEdit;

/* Adds the number of keys that it has changed to `changed`. */
static bool change_channel(ClipDraft *draft, ChannelDraft *channel, ValueEdit change,
                           size_t *changed, Error *error)
{
    if (!new_value_check_channel(channel, error))
        return false;
    ARRAY_EACH (Key, key, channel->keys) {
        if (!key->draft.selected)
            continue;
        const bool was_split = key->has_pre;
        missing_pre_expose(key, channel->source->kind);
        if (!change.of_key(draft, channel, key, change.argument, error)) {
            error_prefix(error, "%s: ", draft_place(draft, channel, key->time));
            return false;
        }
        const bool split_on_purpose = key->has_pre && !was_split;
        new_value_settle(draft, channel, key, split_on_purpose);
        if (key->has_pre)
            channel->constant = false;
        (*changed)++;
    }
    return !change.spread || change.spread(draft, channel, change.argument, error);
}

/* Runs the change on every selected key, and then commits or frees the draft. */
static bool change_keys(ClipDraft *draft, ValueEdit change, Error *error)
{
    size_t changed = 0;
    draft_fold_easings(draft);
    for (size_t i = 0; i < draft->channels.count; i++) {
        if (!change_channel(draft, draft->channels.items[i], change, &changed, error)) {
            draft_free(draft);
            return false;
        }
    }
    if (changed == 0)
        return draft_found_nothing(draft, error);
    return draft_commit(draft, error);
}

static bool change_selection(Session *session, ValueEdit change, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    return change_keys(&draft, change, error);
}

typedef struct {
    KeySides sides;
    NewValue value; /* for `set` */
    Vec3 amount;    /* for `offset` */
} SideChange;

static bool set_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                    Error *error)
{
    const SideChange *change = argument;
    (void)draft, (void)channel, (void)error;
    if (change->sides != SIDES_POST)
        new_value_assign(&key->pre, &change->value);
    if (change->sides != SIDES_PRE)
        new_value_assign(&key->post, &change->value);
    new_value_unskip(key, &change->value);
    return true;
}

static bool spread_set(ClipDraft *draft, ChannelDraft *channel, const void *argument, Error *error)
{
    (void)argument;
    return falloff_spread(draft, channel, error);
}

bool key_op_set(Session *session, KeySides sides, const TypedValue *value, Error *error)
{
    ClipDraft draft;
    SideChange change = {.sides = sides};
    if (!draft_selection(&draft, session, error))
        return false;
    if (!new_value_parse(&draft, value, &change.value, error)) {
        draft_free(&draft);
        return false;
    }
    return change_keys(&draft, (ValueEdit){set_key, &change, spread_set}, error);
}

static bool offset_key(ClipDraft *draft, const ChannelDraft *channel, Key *key,
                       const void *argument, Error *error)
{
    const SideChange *change = argument;
    const Value amount = value_of(change->amount);
    (void)channel;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (key_skips(key, axis) && change->amount.axis[axis] != 0)
            strings_add_once(draft->notes,
                             "an axis that a key skips stays so; set gives it a value");
    if (change->sides != SIDES_POST && !value_add(draft, &key->pre, &amount, error))
        return false;
    if (change->sides == SIDES_PRE)
        return true;
    return value_add(draft, &key->post, &amount, error);
}

/* Each side of a key takes along the keys that lie on that side of it. */
static bool spread_offset(ClipDraft *draft, ChannelDraft *channel, const void *argument,
                          Error *error)
{
    const SideChange *change = argument;
    const Vec3 none = {{0}};
    const Vec3 earlier = change->sides == SIDES_POST ? none : change->amount;
    const Vec3 later = change->sides == SIDES_PRE ? none : change->amount;
    return falloff_add(draft, channel, earlier, later, error);
}

bool key_op_offset(Session *session, KeySides sides, Vec3 amount, Error *error)
{
    const SideChange change = {.sides = sides, .amount = amount};
    return change_selection(session, (ValueEdit){offset_key, &change, spread_offset}, error);
}

static bool multiply_key(ClipDraft *draft, const ChannelDraft *channel, Key *key,
                         const void *argument, Error *error)
{
    const Vec3 *factors = argument;
    const Value value = value_of(*factors);
    (void)channel;
    key_multiply_handles(draft, key, *factors);
    return value_multiply(draft, &key->pre, &value, error) &&
           value_multiply(draft, &key->post, &value, error);
}

static bool spread_multiply(ClipDraft *draft, ChannelDraft *channel, const void *argument,
                            Error *error)
{
    const Vec3 *factors = argument;
    return falloff_multiply(draft, channel, *factors, error);
}

bool key_op_multiply(Session *session, Vec3 factors, Error *error)
{
    return change_selection(session, (ValueEdit){multiply_key, &factors, spread_multiply}, error);
}

/* Molang is left alone, and a number that is already round keeps its spelling. */
static void round_value(Value *value, double step)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        const double rounded = number_round(round(part->number / step) * step, 10);
        if (!part->molang && rounded != part->number)
            *part = (Part){.number = rounded};
    }
}

static bool round_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                      Error *error)
{
    const double given = *(const double *)argument;
    const double step = given > 0 ? given : channel_unit(channel->source->kind);
    (void)draft, (void)error;
    round_value(&key->pre, step);
    round_value(&key->post, step);
    return true;
}

bool key_op_round(Session *session, double step, Error *error)
{
    return change_selection(session, (ValueEdit){round_key, &step, NULL}, error);
}

static bool reset_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                      Error *error)
{
    const Value rest = value_default(channel->source->kind);
    (void)argument, (void)error;
    key_multiply_handles(draft, key, (Vec3){{0}});
    key_set_value(key, &rest);
    return true;
}

bool key_op_reset(Session *session, Error *error)
{
    const TypedValue unchanged = {{"_", "_", "_"}};
    if (session->selection.times.kind == TIMES_ONE && !key_op_insert(session, &unchanged, error))
        return false;
    return change_selection(session, (ValueEdit){.of_key = reset_key}, error);
}

static bool split_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                      Error *error)
{
    (void)draft, (void)channel, (void)argument, (void)error;
    key->has_pre = true;
    return true;
}

static bool join_key(ClipDraft *draft, const ChannelDraft *channel, Key *key, const void *argument,
                     Error *error)
{
    (void)draft, (void)channel, (void)argument, (void)error;
    key_set_value(key, &key->post);
    return true;
}

static bool all_selected_are_split(const ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++)
        ARRAY_EACH (const Key, key, draft->channels.items[i]->keys)
            if (key->draft.selected && !key->has_pre)
                return false;
    return true;
}

static void end_steps_before_selected(Keys *keys)
{
    for (size_t i = 1; i < keys->count; i++)
        if (keys->items[i].draft.selected)
            keys->items[i - 1].holds = false;
}

bool key_op_split(Session *session, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    if (!all_selected_are_split(&draft))
        return change_keys(&draft, (ValueEdit){.of_key = split_key}, error);
    /* A step before a joined key would only write its `pre` again. */
    for (size_t i = 0; i < draft.channels.count; i++)
        end_steps_before_selected(&draft.channels.items[i]->keys);
    return change_keys(&draft, (ValueEdit){.of_key = join_key}, error);
}

/* Returns how many keys and turns it has deleted. A list of turns is deleted whole. */
static size_t delete_selected(ChannelDraft *channel)
{
    const size_t before = channel->keys.count;
    size_t kept = 0;
    ARRAY_EACH (const Key, key, channel->keys)
        if (!key->draft.selected)
            channel->keys.items[kept++] = *key;
    channel->keys.count = kept;
    channel->dropped = channel->source->turn_count > 0;
    return before - kept + channel->source->turn_count;
}

bool key_op_delete(Session *session, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    size_t deleted = 0;
    draft_fold_easings(&draft);
    for (size_t i = 0; i < draft.channels.count; i++)
        deleted += delete_selected(draft.channels.items[i]);
    effects_delete(&draft, &deleted);
    if (deleted == 0)
        return draft_found_nothing(&draft, error);
    return draft_commit(&draft, error);
}
