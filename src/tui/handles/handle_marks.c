/* A handle is a dim line from its key to an `o`. The one that the keys would move ends in `@`. */
#include "handle_marks.h"

#include "../cursor.h"
#include "../timeline.h"

#include <math.h>

static double key_value(const Trace *trace, const ShownHandle *handle)
{
    const Key *key = channel_key_at(trace->channel, handle->key_time);
    const Value *side = handle->side == HANDLE_LEFT ? &key->pre : &key->post;
    return value_sample(side, &trace->sampler, key->time).axis[trace->axis];
}

void handles_measure(const Editor *editor, const Trace *trace, Plot *plot)
{
    const Channel *channel = trace->channel;
    const size_t first = keys_up_to(channel->keys, channel->count, trace->from - KEY_REACH);
    const size_t end = keys_up_to(channel->keys, channel->count, trace->to + KEY_REACH);
    for (size_t i = first; i < end; i++) {
        if (channel->keys[i].curve.kind != CURVE_BY_AXIS)
            continue;
        for (size_t side = 0; side < HANDLE_SIDE_COUNT; side++) {
            ShownHandle handle;
            if (!handle_of_key(editor, channel, i, (HandleSide)side, &handle) || !handle.is_bezier)
                continue;
            const double value = key_value(trace, &handle) + handle.offset.value;
            plot->low = fmin(plot->low, value);
            plot->high = fmax(plot->high, value);
        }
    }
}

static bool find_shown(const Editor *editor, const Trace *trace, size_t side, ShownHandle *handle)
{
    return handle_at_playhead(editor, trace->channel, (HandleSide)side, handle) &&
           handle->is_bezier;
}

static double share_of_width(const Trace *trace, double time)
{
    return (time - trace->from) / (trace->to - trace->from);
}

void handles_draw_lines(const Editor *editor, Area graph, const Plot *plot, const Trace *trace)
{
    for (size_t side = 0; side < HANDLE_SIDE_COUNT; side++) {
        ShownHandle handle;
        if (!find_shown(editor, trace, side, &handle))
            continue;
        const PlotPoint key = {share_of_width(trace, handle.key_time), key_value(trace, &handle)};
        const PlotPoint end = {share_of_width(trace, handle.key_time + handle.offset.time),
                               key.value + handle.offset.value};
        plot_draw_line(graph, plot, key, end, STYLE_DIM);
    }
}

/* A short handle stands beside its key, so that each can be taken hold of. */
static HandleMark place_end(const Editor *editor, Area graph, const Plot *plot, const Trace *trace,
                            const ShownHandle *handle)
{
    const double value = key_value(trace, handle);
    const int key_x = timeline_column(editor->timeline, handle->key_time);
    HandleMark mark = {*handle,
                       timeline_column(editor->timeline, handle->key_time + handle->offset.time),
                       plot_row(graph, plot, value + handle->offset.value)};
    if (mark.x == key_x && mark.y == plot_row(graph, plot, value))
        mark.x += handle->side == HANDLE_LEFT ? -1 : 1;
    const bool key_is_in_view = key_x >= 0 && key_x < graph.width;
    if (key_is_in_view)
        mark.x = clamp_int(mark.x, 0, graph.width - 1);
    return mark;
}

HandleMarks handles_draw_ends(const Editor *editor, Area graph, const Plot *plot,
                              const Trace *trace)
{
    HandleMarks marks = {0};
    ShownHandle chosen;
    const bool has_chosen =
        handle_mode_is_on(editor) && handle_chosen(editor, trace->channel, &chosen);
    for (size_t side = 0; side < HANDLE_SIDE_COUNT; side++) {
        ShownHandle handle;
        if (!find_shown(editor, trace, side, &handle))
            continue;
        HandleMark mark = place_end(editor, graph, plot, trace, &handle);
        if (mark.x < 0 || mark.x >= graph.width)
            continue;
        const bool is_chosen = has_chosen && chosen.side == handle.side;
        area_put(graph, mark.x, mark.y, is_chosen ? '@' : 'o',
                 is_chosen ? STYLE_KEY : STYLE_STRONG);
        mark.x += graph.x;
        mark.y += graph.y;
        marks.items[marks.count++] = mark;
    }
    return marks;
}

const HandleMark *handle_mark_under(const HandleMarks *marks, Mouse mouse)
{
    for (size_t i = 0; i < marks->count; i++)
        if (marks->items[i].x == mouse.x && marks->items[i].y == mouse.y)
            return &marks->items[i];
    return NULL;
}
