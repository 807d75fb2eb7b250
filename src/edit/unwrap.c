/* Takes the flips out of rotations. Each key is respelled (keybone/rig/euler_flip.h) to lie nearest
 * to the one before it, so the poses at the keys stay and the bone takes the short way between. */
#include "keybone/edit/shaping.h"

#include "axis_curves.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/rig/euler_flip.h"
#include "missing_pre.h"
#include "new_value.h"
#include "parts.h"

#include <math.h>

/* A segment that loses more than so many degrees may have been a spin that was meant. */
static const double LEAST_SPIN = 270;

/* The state of the walk along one channel. */
typedef struct {
    ClipDraft *draft;
    ChannelDraft *channel;
    EulerFrame frame;
    Respelling respelling; /* of the latest value */
    Vec3 latest;           /* its angles, as they now are */
    AxisSet known;         /* the axes on which those are numbers */
    bool used_second_set;
} Walk;

static AxisSet numeric_axes(const Value *value, AxisSet skipped)
{
    AxisSet axes = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!value->part[axis].molang)
            axes |= (AxisSet)(1U << axis);
    return axes & (AxisSet)~skipped;
}

static void remember(Walk *walk, const Value *value, AxisSet skipped)
{
    const Vec3 angles = value_numbers(value);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!(skipped >> axis & 1))
            walk->latest.axis[axis] = angles.axis[axis];
    walk->known = (walk->known & skipped) | numeric_axes(value, skipped);
}

/* Molang has no one angle to compare, so an axis that has it on either side goes along with the key
 * before. That keeps the motion between the two as it was. */
static void aim_at_latest(Walk *walk, const Value *value, AxisSet skipped)
{
    const AxisSet compared = walk->known & numeric_axes(value, skipped);
    const Vec3 angles = value_numbers(value);
    if (compared == ALL_AXES)
        walk->respelling = respelling_nearest(walk->frame, angles, walk->latest);
    else
        respelling_turn_near(&walk->respelling, angles, walk->latest, compared);
}

static bool respell_value(Walk *walk, Value *value, AxisSet skipped, Error *error)
{
    const Value factor = value_of(walk->respelling.factor);
    const Value offset = value_of(walk->respelling.offset);
    if (!value_multiply(walk->draft, value, &factor, error) ||
        !value_add(walk->draft, value, &offset, error))
        return false;
    remember(walk, value, skipped);
    walk->used_second_set = walk->used_second_set || walk->respelling.second_set;
    return true;
}

/* Unless `aims` is set, the key is respelled just as the one before it was. */
static bool respell_key(Walk *walk, Key *key, bool aims, Error *error)
{
    const Key old = *key;
    missing_pre_expose(key, CHANNEL_ROTATION);
    Value *const sides[] = {&key->pre, &key->post};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (aims)
            aim_at_latest(walk, sides[i], key->skipped_axes);
        if (!respell_value(walk, sides[i], key->skipped_axes, error)) {
            error_prefix(error, "%s: ", draft_place(walk->draft, walk->channel, key->time));
            return false;
        }
    }
    const Value arrival = key_arrival(&old, CHANNEL_ROTATION);
    if (value_equal(&key->pre, &arrival) && value_equal(&key->post, &old.post)) {
        *key = old;
        return true;
    }
    key_multiply_handles(walk->draft, key, walk->respelling.factor);
    new_value_settle(walk->draft, walk->channel, key, false);
    return true;
}

static bool flipped_on_arrival(const Walk *walk, const Key *key)
{
    const Channel *source = walk->channel->source;
    EulerFlip flip;
    return key->draft.origin &&
           channel_flips_at(source, (size_t)(key->draft.origin - source->keys), walk->frame, &flip);
}

/* How many degrees shorter the segment that arrives at the key has become. */
static double degrees_saved(const Key *key)
{
    const Key *old = key->draft.origin;
    const Key *old_before = key[-1].draft.origin;
    if (!old || !old_before)
        return 0;
    return vec3_distance(value_numbers(&old_before->post), value_numbers(&old->pre)) -
           vec3_distance(value_numbers(&key[-1].post), value_numbers(&key->pre));
}

/* Names the first spin that was taken out although it did not look like a flip. */
static void note_lost_spin(const Walk *walk)
{
    const Keys *keys = &walk->channel->keys;
    for (size_t i = 1; i < keys->count; i++) {
        const Key *key = &keys->items[i];
        if (degrees_saved(key) < LEAST_SPIN || flipped_on_arrival(walk, key))
            continue;
        strings_printf(walk->draft->notes,
                       "%s no longer spins from %s to %s s; to keep a spin, undo and select only "
                       "the key that flips",
                       walk->channel->bone_name, number_text(key[-1].time).text,
                       number_text(key->time).text);
        return;
    }
}

/* A range is a limit that the user has set, so the flip may only have moved to its end. */
static void note_flip_after(const Walk *walk, const Key *next)
{
    const bool has_moved = !value_equal(&next[-1].post, &next[-1].draft.origin->post);
    if (has_moved && degrees_saved(next) < 0)
        strings_printf(walk->draft->notes,
                       "%s is outside the range, and is now reached the long way",
                       draft_place(walk->draft, walk->channel, next->time));
}

/* If one key is selected, those after it go along, or the flip would only move to the next segment.
 * They are compared afresh only where they flip too, as when one stray key flips there and back. */
static bool unwrap_channel(Walk *walk, Error *error)
{
    const Keys *keys = &walk->channel->keys;
    const bool later_keys_follow = walk->draft->session->selection.times.kind == TIMES_ONE;
    bool has_begun = false;
    for (size_t i = 0; i < keys->count; i++) {
        Key *key = &keys->items[i];
        has_begun = has_begun || key->draft.selected;
        if (i == 0 || !has_begun) {
            remember(walk, &key->post, key->skipped_axes);
            continue;
        }
        if (!key->draft.selected && !later_keys_follow) {
            note_flip_after(walk, key);
            break;
        }
        if (!respell_key(walk, key, key->draft.selected || flipped_on_arrival(walk, key), error))
            return false;
    }
    note_lost_spin(walk);
    return true;
}

static bool has_selected_rotation(const ChannelDraft *channel)
{
    if (channel->source->kind != CHANNEL_ROTATION)
        return false;
    ARRAY_EACH (const Key, key, channel->keys)
        if (key->draft.selected)
            return true;
    return false;
}

static bool unwrap_draft(ClipDraft *draft, Error *error)
{
    const Rig *rig = document_clip_rig(draft->document, draft->clip->name);
    bool found = false;
    for (size_t i = 0; i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        if (!has_selected_rotation(channel))
            continue;
        found = true;
        const EulerFrame frame = euler_frame_of(rig, channel->bone_name);
        Walk walk = {draft, channel, frame, .respelling = respelling_to_set(frame, false)};
        if (!unwrap_channel(&walk, error))
            return false;
        if (walk.used_second_set && !(rig && rig_find_bone(rig, channel->bone_name)))
            strings_printf(draft->notes,
                           "no rig shows %s, so it was taken to have no rest rotation about Y",
                           channel->bone_name);
    }
    /* A clip that turns nothing has nothing to unwrap, which must not stop a script. */
    if (!found && !draft->session->selection.whole_clip)
        return FOUND_NOTHING(error, "no rotation keys are selected");
    return true;
}

bool key_op_unwrap(Session *session, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    return draft_finish(&draft, unwrap_draft(&draft, error), error);
}
