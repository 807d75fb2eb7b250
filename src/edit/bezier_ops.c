/* Makes Bézier keys, and moves their handles. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"

static void move_handle(AxisCurve *curve, const HandleChange *change, size_t axis)
{
    const bool gives_values = change->given[0] || change->given[1] || change->given[2];
    if (gives_values && !change->given[axis])
        return;
    Handle *handle = change->side == HANDLE_LEFT ? &curve->left : &curve->right;
    handle->time = change->seconds;
    if (gives_values)
        handle->value = change->value.axis[axis];
    /* Subtracting from 0 makes no -0. */
    if (change->side == HANDLE_BOTH)
        curve->left = (Handle){0 - handle->time, 0 - handle->value};
}

/* `change` is NULL if the handles are to stay. */
static void change_key(ClipDraft *draft, ChannelKind kind, Key *key, const HandleChange *change)
{
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        AxisCurve *curve = &curves[axis];
        *curve = key_axis_curve(key, axis);
        if (curve->easing.family != EASING_NONE && !key_skips(key, axis))
            strings_add_once(draft->notes, "the Bézier replaced an easing");
        if (curve->kind != CURVE_BEZIER)
            *curve = DEFAULT_BEZIER;
        if (change)
            move_handle(curve, change, axis);
        if (kind == CHANNEL_BEND && axis > 0)
            curve->left.value = curve->right.value = 0;
    }
    key_set_axis_curves(&draft->json.arena, key, curves);
    if (change)
        key->handles_apart = change->side != HANDLE_BOTH;
}

/* `from` and the key after it are a segment in which a handle has been placed. */
static void note_idle_handle(ClipDraft *draft, const ChannelDraft *channel, const Key *from,
                             HandleSide side)
{
    const Target *target = draft->target;
    const Key *to = from + 1;
    if (!target_has_key_modes(target)) {
        if (side == HANDLE_RIGHT && !key_has_bezier(to))
            strings_printf(draft->notes,
                           "%s plays a right handle only toward another Bézier key, and %s is none",
                           target->title, draft_place(draft, channel, to->time));
    } else if (channel->source->slerp_rest) {
        strings_add_once(draft->notes,
                         "handles do not play in a bone that interpolates quaternions");
    } else if (!segment_is_bezier(target, from, to, 0)) {
        const Key *other = side == HANDLE_LEFT ? from : to;
        strings_printf(draft->notes, "%s is %s, so the handle toward it does not play",
                       draft_place(draft, channel, other->time),
                       from->holds ? "a step" : "catmullrom");
    }
}

static void note_idle_handles(ClipDraft *draft, const ChannelDraft *channel, HandleSide side)
{
    for (size_t i = 1; i < channel->keys.count; i++) {
        const Key *from = &channel->keys.items[i - 1];
        if (side != HANDLE_LEFT && from->draft.selected)
            note_idle_handle(draft, channel, from, HANDLE_RIGHT);
        if (side != HANDLE_RIGHT && from[1].draft.selected)
            note_idle_handle(draft, channel, from, HANDLE_LEFT);
    }
}

/* Adds the number of keys that it acts on to `count`. */
static bool change_channel(ClipDraft *draft, ChannelDraft *channel, const HandleChange *change,
                           size_t *count, Error *error)
{
    if (channel->constant)
        return true;
    for (size_t i = 0; i < channel->keys.count; i++) {
        Key *key = &channel->keys.items[i];
        if (!key->draft.selected)
            continue;
        const bool may_jump = target_has_key_modes(draft->target);
        if (key_is_jump(key) && !may_jump)
            return REFUSE(error, "%s is a jump, and in %s no Bézier leaves one",
                          draft_place(draft, channel, key->time), draft->target->title);
        if (key->holds && i + 1 < channel->keys.count)
            key_set_value(key + 1, &key[1].post);
        key->holds = false;
        key->has_pre = key->has_pre && may_jump;
        change_key(draft, channel->source->kind, key, change);
        (*count)++;
    }
    if (change)
        note_idle_handles(draft, channel, change->side);
    return true;
}

bool target_need_beziers(const Target *target, Error *error)
{
    if (target_has_axis_curves(target))
        return true;
    return REFUSE(error, "%s has no Bézier keys; shape the way to a key with ease", target->title);
}

bool key_op_bezier(Session *session, const HandleChange *change, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    bool valid = target_need_beziers(draft.target, error);
    size_t count = 0;
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = change_channel(&draft, draft.channels.items[i], change, &count, error);
    if (valid && count == 0)
        return draft_found_nothing(&draft, error);
    return draft_finish(&draft, valid, error);
}
