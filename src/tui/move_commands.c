/* Commands that move the cursor or change what is selected. */
#include "handlers.h"

#include "keybone/text.h"

#include <math.h>

static bool move_rows(const Call *call, double rows_each)
{
    Editor *editor = call->host;
    double count = 0;
    if (!call_number(call, 0, &count))
        return false;
    if (editor->rows.count)
        cursor_go_to_row(editor,
                         (size_t)fmax(0, fmin((double)editor->cursor_row + count * rows_each,
                                              (double)editor->rows.count - 1)));
    return true;
}

bool go_row(const Call *call)
{
    return move_rows(call, 1);
}

bool go_page(const Call *call)
{
    return move_rows(call, ((const Editor *)call->host)->rows_shown);
}

/* A step across the clip's end stops there first, since the end is seldom on the grid. */
bool go_frame(const Call *call)
{
    Editor *editor = call->host;
    const Clip *clip = session_clip(call->session);
    double frames = 0;
    if (!call_number(call, 0, &frames))
        return false;
    const double from = editor->cursor.time;
    const double to = frames_from(editor, from, round(frames));
    const bool crosses = clip && clip->length_written &&
                         fmin(from, to) + KEY_REACH < clip->length &&
                         clip->length < fmax(from, to) - KEY_REACH;
    cursor_go_to_time(editor, crosses ? clip->length : to);
    return true;
}

/* NAN if there is none. */
static double neighbouring_key(const Channels *channels, double time, bool later)
{
    double best = NAN;
    for (size_t i = 0; i < channels->count; i++) {
        const Channel *channel = channels->items[i];
        const Key *here = channel_key_at(channel, time);
        const size_t passed = here ? (size_t)(here - channel->keys) + (later ? 1 : 0)
                                   : keys_up_to(channel->keys, channel->count, time);
        if (!channel->constant && (later ? passed < channel->count : passed > 0))
            best = later ? fmin(best, channel->keys[passed].time)
                         : fmax(best, channel->keys[passed - 1].time);
    }
    return best;
}

/* On a row without keys it goes by those of the whole clip, which is where new keys usually go. */
static Channels channels_to_follow(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    Channels channels =
        cursor_row(editor) ? row_channels(editor, cursor_row(editor)) : (Channels){0};
    for (size_t i = 0; i < channels.count; i++)
        if (channels.items[i]->count && !channels.items[i]->constant)
            return channels;
    for (size_t i = 0; clip && i < clip->bone_count * CHANNEL_COUNT; i++)
        ARRAY_PUSH(channels, &clip->bones[i / CHANNEL_COUNT].channels[i % CHANNEL_COUNT]);
    return channels;
}

bool go_jump(const Call *call)
{
    Editor *editor = call->host;
    double count = 0;
    if (!call_number(call, 0, &count))
        return false;
    Channels channels = channels_to_follow(editor);
    for (long left = lround(fabs(count)); left > 0; left--) {
        const double time = neighbouring_key(&channels, editor->cursor.time, count > 0);
        if (!(time >= 0)) {
            editor_say(editor, "no %s key", count > 0 ? "later" : "earlier");
            break;
        }
        cursor_go_to_time(editor, time);
    }
    ARRAY_FREE(channels);
    return true;
}

bool go_goto(const Call *call)
{
    const Clip *clip = session_clip(call->session);
    double time = 0;
    if (text_equal(call->arguments[0], "end"))
        time = clip ? clip_span(clip) : 0;
    else if (!text_equal(call->arguments[0], "start") && !call_number(call, 0, &time))
        return false;
    cursor_go_to_time(call->host, time);
    return true;
}

bool go_channel(const Call *call)
{
    Editor *editor = call->host;
    const size_t channel = call_choice(call, 0, "position|rotation|scale");
    if (channel != NOT_FOUND && editor->cursor.bone)
        cursor_go_to_bone(editor, editor->cursor.bone, (ChannelKind)channel);
    return channel != NOT_FOUND;
}

bool go_field(const Call *call)
{
    Editor *editor = call->host;
    const size_t axis = call_choice(call, 0, "x|y|z");
    double steps = 0;
    if (axis != NOT_FOUND) {
        editor->axis = axis;
        return true;
    }
    if (!call_number(call, 0, &steps))
        return false;
    const long count = cursor_sides_apart(editor) ? 2 * AXIS_COUNT : AXIS_COUNT;
    const long field =
        (((long)editor->axis + (editor->on_pre ? AXIS_COUNT : 0) + lround(steps)) % count + count) %
        count;
    editor->axis = (size_t)field % AXIS_COUNT;
    editor->on_pre = field >= AXIS_COUNT;
    return true;
}

/* A new search takes the very name if there is one, else the first match; a repeat, the next. */
bool go_find(const Call *call)
{
    Editor *editor = call->host;
    if (call->count)
        mem_replace_string(&editor->search, call->arguments[0]);
    if (!editor->search)
        return REFUSE(call->error, "nothing has been searched for yet");
    Strings bones = {0};
    size_t chosen = 0;
    rows_list_matches(editor, editor->search, &bones);
    for (size_t i = 0; i < bones.count; i++)
        if (call->count
                ? text_equal_folded(bones.items[i], editor->search)
                : editor->cursor.bone && text_equal_folded(bones.items[i], editor->cursor.bone))
            chosen = call->count ? i : (i + 1) % bones.count;
    const bool found =
        bones.count > 0 || REFUSE(call->error, "no bone matches '%s'", editor->search);
    if (found) {
        cursor_go_to_bone(editor, bones.items[chosen], CHANNEL_COUNT);
        if (cursor_channel(editor) && cursor_channel(editor)->node)
            cursor_go_to_bone(editor, bones.items[chosen], cursor_channel_kind(editor));
    }
    strings_free(&bones);
    return found;
}

bool go_range(const Call *call)
{
    Editor *editor = call->host;
    const bool selecting = editor->anchor.bone != NULL;
    cursor_drop_selection(editor);
    if (!selecting && editor->cursor.bone)
        editor->anchor =
            (Spot){mem_strdup(editor->cursor.bone), editor->cursor.channel, editor->cursor.time};
    return true;
}

bool go_select_all(const Call *call)
{
    Editor *editor = call->host;
    cursor_drop_selection(editor);
    selection_set_clip(&call->session->selection, call->session->selection.clip);
    editor->holding = HOLDING_SELECTION;
    return true;
}

bool go_cancel(const Call *call)
{
    Editor *editor = call->host;
    cursor_drop_selection(editor);
    editor->panel.open = false;
    return true;
}
