/* Tells a flip from a spin that is meant. */
#include "keybone/rig/euler_flip.h"

#include "keybone/anim/fit.h"

#include <math.h>

static const double HALF_TURN = 180, WHOLE_TURN = 360;

/* A flip takes at least so many degrees, and at least so many times the shortest way. */
static const double LEAST_FLIP = 120, LEAST_DETOUR = 4;
/* Keys that are closer than this, in seconds, are a jump: no frame is likely to fall between. */
static const double JUMP_SECONDS = 0.002;
/* Nobody sees a spin that is over within one frame or tick, so none is keyed on purpose. */
static const double FRAME_SECONDS = 0.051;
/* Keys that are less than so many degrees apart, one on each side of 180, were wrapped by a tool.
 */
static const double WRAPPED_GAP = 20;

EulerFrame euler_frame_of(const Rig *rig, const char *bone)
{
    enum { Y = 1, Z = 2 };
    const RigBone *found = rig ? rig_find_bone(rig, bone) : NULL;
    if (rig && !found && rig_name_means_root(rig, bone))
        found = rig->root;
    if (!found)
        return (EulerFrame){.middle_axis = Y};
    const size_t middle = found->role == BONE_HELD_ITEM ? Z : Y;
    return (EulerFrame){middle, found->rotation.axis[middle]};
}

/* Whether the bone turns from one known set of angles to another on its way to keys[index]. */
static bool is_plain_segment(const Channel *channel, size_t index)
{
    if (index == 0 || index >= channel->count)
        return false;
    const Key *to = &channel->keys[index];
    const Key *from = to - 1;
    if (to->from_rest || from->skipped_axes != to->skipped_axes)
        return false;
    const bool jumps = from->holds || to->curve.easing.family == EASING_HOLD;
    return !jumps && !value_has_molang(&from->post) && !value_has_molang(&to->pre);
}

/* The change of one angle on the way to keys[index], or 0 if it is not known. */
static double change_before(const Channel *channel, size_t index, size_t axis)
{
    if (!is_plain_segment(channel, index))
        return 0;
    const Key *to = &channel->keys[index];
    return to->pre.part[axis].number - to[-1].post.part[axis].number;
}

/* A segment that goes round by about a whole turn is a flip if it is too quick to see, or if it
 * breaks a motion that goes the other way. In 165, 178, -178, -165 the bone turns on steadily but
 * for one segment, whereas in 0, 0, 360, 360 nothing speaks against the spin. */
static bool wraps_by_mistake(const Channel *channel, size_t index, size_t axis)
{
    const Key *to = &channel->keys[index];
    const double written = change_before(channel, index, axis);
    /* With these signs, a change is positive if it goes against the segment as it is written. */
    const double against = written < 0 ? 1 : -1;
    const double before = change_before(channel, index - 1, axis) * against;
    const double after = change_before(channel, index + 1, axis) * against;
    const double shortest = remainder(written, WHOLE_TURN) * against;

    const bool is_part_of_fast_spin = fmin(before, after) < -LEAST_FLIP;
    if (to->time - to[-1].time < FRAME_SECONDS && !is_part_of_fast_spin)
        return true;
    const bool crosses_half_turn = fabs(to->pre.part[axis].number) <= HALF_TURN &&
                                   fabs(to[-1].post.part[axis].number) <= HALF_TURN;
    if (crosses_half_turn && shortest > 0 && shortest < WRAPPED_GAP)
        return true;
    /* Half a turn or more may be the way back of a wide swing. */
    const bool before_agrees = before > 0 && before < HALF_TURN;
    const bool after_agrees = after > 0 && after < HALF_TURN;
    if (before_agrees && after_agrees)
        return shortest >= 0;
    const bool one_agrees = (before_agrees && after == 0) || (after_agrees && before == 0);
    return one_agrees && crosses_half_turn && shortest > 0;
}

static size_t widest_axis(const Channel *channel, size_t index)
{
    size_t widest = 0;
    for (size_t axis = 1; axis < AXIS_COUNT; axis++)
        if (fabs(change_before(channel, index, axis)) > fabs(change_before(channel, index, widest)))
            widest = axis;
    return widest;
}

static bool is_wide_segment(const Channel *channel, size_t index)
{
    if (channel->kind != CHANNEL_ROTATION || !is_plain_segment(channel, index))
        return false;
    const Key *to = &channel->keys[index];
    return vec3_distance(value_numbers(&to[-1].post), value_numbers(&to->pre)) >= LEAST_FLIP &&
           to->time - to[-1].time >= JUMP_SECONDS;
}

bool channel_flips_at(const Channel *channel, size_t index, EulerFrame frame, EulerFlip *flip)
{
    if (!is_wide_segment(channel, index))
        return false;
    const Vec3 from = value_numbers(&channel->keys[index - 1].post);
    const Vec3 to = value_numbers(&channel->keys[index].pre);
    const Respelling nearest = respelling_nearest(frame, to, from);
    *flip = (EulerFlip){.axis = widest_axis(channel, index),
                        .written = vec3_distance(from, to),
                        .shortest = vec3_distance(from, respelling_apply(&nearest, to)),
                        .second_set = nearest.second_set};
    if (flip->written < LEAST_DETOUR * flip->shortest)
        return false;
    return flip->second_set || wraps_by_mistake(channel, index, flip->axis);
}

bool channel_may_flip(const Channel *channel)
{
    for (size_t i = 1; i < channel->count; i++)
        if (is_wide_segment(channel, i))
            return true;
    return false;
}
