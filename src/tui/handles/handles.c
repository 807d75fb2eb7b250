/* Finds the handles at the playhead, and words the command that moves one. */
#include "handles.h"

#include "../cursor.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/base/number.h"

#include <math.h>

bool handle_of_key(const Editor *editor, const Channel *channel, size_t index, HandleSide side,
                   ShownHandle *handle)
{
    const size_t axis = editor->cursor->axis;
    const Key *key = &channel->keys[index];
    const bool is_left = side == HANDLE_LEFT;
    if (key_skips(key, axis) || (is_left ? index == 0 : index + 1 == channel->count))
        return false;
    AxisCurve curve = key_axis_curve(key, axis);
    const bool is_bezier = curve.kind == CURVE_BEZIER;
    bool is_linked = true;
    if (is_bezier)
        is_linked = key_links_handles(editor->session->document->runtime.target, key, axis);
    else
        curve = DEFAULT_BEZIER;
    const HandleMode *mode = handle_mode_of(editor);
    if (mode->switches_link && mode->switched_time == key->time)
        is_linked = !is_linked;
    const Key *from = is_left ? key - 1 : key;
    *handle = (ShownHandle){.side = side,
                            .key_time = key->time,
                            .offset = is_left ? curve.left : curve.right,
                            .is_bezier = is_bezier,
                            .is_linked = is_linked,
                            .is_uniform = key->is_uniform,
                            .segment = {TIMES_RANGE, from->time, from[1].time}};
    return true;
}

bool handle_at_playhead(const Editor *editor, const Channel *channel, HandleSide side,
                        ShownHandle *handle)
{
    if (!channel || channel->constant)
        return false;
    const double time = editor->cursor->time;
    const Key *key = channel_key_at(channel, time);
    if (key)
        return handle_of_key(editor, channel, (size_t)(key - channel->keys), side, handle);
    const size_t passed = keys_up_to(channel->keys, channel->count, time);
    if (passed == 0 || passed == channel->count)
        return false;
    return handle_of_key(editor, channel, side == HANDLE_LEFT ? passed : passed - 1, side, handle);
}

bool handle_chosen(const Editor *editor, const Channel *channel, ShownHandle *handle)
{
    const HandleSide side = handle_mode_of(editor)->side;
    const HandleSide other = side == HANDLE_LEFT ? HANDLE_RIGHT : HANDLE_LEFT;
    return handle_at_playhead(editor, channel, side, handle) ||
           handle_at_playhead(editor, channel, other, handle);
}

Handle handle_kept_on_side(const ShownHandle *handle, Handle offset)
{
    offset.time = handle->side == HANDLE_LEFT ? fmin(offset.time, 0) : fmax(offset.time, 0);
    return offset;
}

static const char *side_name(const ShownHandle *handle)
{
    return handle->side == HANDLE_LEFT ? "left" : "right";
}

void handle_add_command(const Editor *editor, const ShownHandle *handle, Handle offset,
                        Buffer *command)
{
    /* `both` takes the right handle. */
    if (handle->is_linked && handle->side == HANDLE_LEFT)
        offset = (Handle){0 - offset.time, 0 - offset.value};
    buffer_add(command, "select ");
    command_quote(command, editor->cursor->bone);
    buffer_printf(command, " %s %s; handle %s %s", channel_name(cursor_channel_kind(editor)),
                  number_text(handle->key_time).text,
                  handle->is_linked ? "both" : side_name(handle), number_text(offset.time).text);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const bool moves = handle->is_uniform || axis == editor->cursor->axis;
        buffer_printf(command, " %s", moves ? number_text(offset.value).text : "_");
    }
}

void handle_describe(const ShownHandle *handle, Handle offset, Buffer *out)
{
    buffer_printf(out, "%s %ss %s%s", side_name(handle), number_fixed(offset.time, 3).text,
                  offset.value < 0 ? "" : "+", number_fixed(offset.value, 3).text);
}
