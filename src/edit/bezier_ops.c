/* Makes Bézier keys, and moves their handles. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"

/* A new Bézier key has flat handles of this many seconds, as in Blockbench. */
static const double NEW_HANDLE_SECONDS = 0.1;

static void move_handle(Handle *handle, const HandleChange *change, size_t axis)
{
    handle->time = change->seconds;
    if (change->given[axis])
        handle->value = change->value.axis[axis];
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
            *curve = (AxisCurve){.kind = CURVE_BEZIER,
                                 .left.time = -NEW_HANDLE_SECONDS,
                                 .right.time = NEW_HANDLE_SECONDS};
        if (change)
            move_handle(change->side == HANDLE_LEFT ? &curve->left : &curve->right, change, axis);
        if (kind == CHANNEL_BEND && axis > 0)
            curve->left.value = curve->right.value = 0;
    }
    key_set_axis_curves(&draft->json.arena, key, curves);
}

static void note_idle_handles(ClipDraft *draft, const ChannelDraft *channel)
{
    for (size_t i = 1; i < channel->keys.count; i++) {
        const Key *key = &channel->keys.items[i];
        if (key[-1].draft.selected && !key_has_bezier(key))
            strings_printf(draft->notes,
                           "%s plays a right handle only toward another Bézier key, and %s is none",
                           draft->target->title, draft_place(draft, channel, key->time));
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
        if (key_is_jump(key))
            return REFUSE(error, "%s is a jump, and in %s no Bézier leaves one",
                          draft_place(draft, channel, key->time), draft->target->title);
        if (key->holds && i + 1 < channel->keys.count)
            key_set_value(key + 1, &key[1].post);
        key->holds = key->has_pre = false;
        change_key(draft, channel->source->kind, key, change);
        (*count)++;
    }
    if (change && change->side == HANDLE_RIGHT)
        note_idle_handles(draft, channel);
    return true;
}

bool key_op_bezier(Session *session, const HandleChange *change, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    bool valid = true;
    size_t count = 0;
    if (!target_has_axis_curves(draft.target))
        valid = REFUSE(error, "%s has no Bézier keys; shape the way to a key with ease",
                       draft.target->title);
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = change_channel(&draft, draft.channels.items[i], change, &count, error);
    if (valid && count == 0)
        return draft_found_nothing(&draft, error);
    return draft_finish(&draft, valid, error);
}
