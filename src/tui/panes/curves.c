/* The cursor's channel as three curves, as the target plays them, with its keys on them. */
#include "../cursor.h"
#include "../pane.h"
#include "../playback.h"
#include "../rows.h"
#include "../styles.h"
#include "../timeline.h"
#include "../widgets/plot.h"
#include "trace.h"
#include "tracks.h"

#include "keybone/base/number.h"

#include <math.h>

typedef struct {
    Tracks tracks;
    double low, high; /* the values at the bottom and the top of the graph */
} Curves;

static void draw_keys(Editor *editor, Area area, const Plot *plot, const Trace *trace, bool in_hand)
{
    const Channel *channel = trace->channel;
    const Key *current = cursor_key(editor);
    for (size_t i = keys_up_to(channel->keys, channel->count, trace->from - editor->timeline->step);
         i < channel->count; i++) {
        const Key *key = &channel->keys[i];
        const int x = timeline_column(editor->timeline, key->time);
        if (x >= area.width)
            break;
        for (int pre = key_is_jump(key) ? 1 : 0; pre >= 0; pre--) {
            const double value =
                value_sample(pre ? &key->pre : &key->post, &trace->sampler, key->time)
                    .axis[trace->axis];
            const bool cursor = in_hand && key == current &&
                                (bool)pre == (editor->cursor->on_pre && key_is_jump(key));
            area_put(area, x, plot_row(area, plot, value),
                     (uint32_t)((in_hand ? 'X' : 'x') + trace->axis),
                     cursor    ? STYLE_CURSOR
                     : in_hand ? STYLE_KEY
                               : (Style)(STYLE_AXIS_X + trace->axis));
        }
    }
}

static void draw_scale(Area labels, Area graph, const Plot *plot)
{
    const double marks[] = {plot->high, plot->low, 0};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const int y = plot_row(graph, plot, marks[i]);
        if (i < 2 || (plot->low < 0 && plot->high > 0 && y > 0 && y < graph.height - 1))
            area_printf(labels, 0, y, STYLE_DIM, "%*s", labels.width - 1,
                        number_fixed(marks[i], plot->high - plot->low > 10 ? 0 : 2).text);
    }
}

static void draw(Editor *editor, Pane *pane)
{
    enum { LABELS = 8 };
    Curves *curves = pane->state;
    const Area area = pane->area;
    if (area.width == 0)
        return;
    const Channel *channel = cursor_channel(editor);
    const Area tracks = area_part(area, LABELS, 0, area.width - LABELS - 1, area.height);
    const Area graph = area_part(tracks, 0, 1, tracks.width, tracks.height - 1);
    curves->tracks.area = tracks;
    timeline_settle(editor, tracks.width);
    timeline_draw_ruler(editor, tracks);
    area_fill(area_part(graph, timeline_column(editor->timeline, timeline_playhead(editor)), 0, 1,
                        graph.height),
              ':', STYLE_PLAYHEAD);
    if (!channel || channel_is_empty(channel)) {
        area_text(graph, 2, 1, STYLE_DIM, "This row has no keys to draw.");
        return;
    }
    MolangScope scope = playback_scope(editor);
    Trace trace = trace_at_cursor(editor, &scope);
    Plot plot = {trace_value, &trace, false, HUGE_VAL, -HUGE_VAL};
    for (trace.axis = 0; trace.axis < AXIS_COUNT; trace.axis++)
        plot_measure(&plot, graph.width);
    /* The scale holds still under a key that is being dragged. */
    if (!pane_holds_mouse(editor, pane) || curves->tracks.drag.kind == DRAG_NONE) {
        const double margin = plot.high - plot.low < 1e-9 ? 10 * channel_unit(channel->kind) : 0;
        curves->low = plot.low - margin;
        curves->high = plot.high + margin;
    }
    plot.low = curves->low;
    plot.high = curves->high;
    draw_scale(area_part(area, 0, 1, LABELS, graph.height), graph, &plot);
    for (size_t i = 1; i <= (size_t)2 * AXIS_COUNT; i++) {
        trace.axis = (editor->cursor->axis + i) % AXIS_COUNT;
        if (i <= AXIS_COUNT)
            plot_draw(graph, &plot, (Style)(STYLE_AXIS_X + trace.axis));
        else
            draw_keys(editor, graph, &plot, &trace, trace.axis == editor->cursor->axis);
    }
    molang_scope_free(&scope);
}

/* While it is open it stands in for the dopesheet. */
static bool place(const Editor *editor, Pane *pane, Room *room)
{
    return pane->open && editor->rows->list.count > 0 && room_take_rest(room, pane);
}

static double value_a_row(const Curves *curves)
{
    return (curves->high - curves->low) / max_int(curves->tracks.area.height - 2, 1);
}

static void choose_nearest_axis(Editor *editor, const Curves *curves, Mouse mouse)
{
    Cursor *cursor = editor->cursor;
    const Key *key = cursor_key(editor);
    if (!key)
        return;
    const int row = mouse.y - curves->tracks.area.y - 1;
    const double value = curves->high - row * value_a_row(curves);
    const Part *parts = key->post.part;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (fabs(parts[axis].number - value) < fabs(parts[cursor->axis].number - value) - 1e-9)
            cursor->axis = axis;
}

static void press(Editor *editor, Curves *curves, Mouse mouse)
{
    Tracks *tracks = &curves->tracks;
    const bool on_ruler = mouse.y == tracks->area.y;
    tracks->drag.kind = DRAG_NONE;
    playback_stop(editor);
    if (!on_ruler)
        tracks_choose_row(editor, editor->cursor->row);
    if (mouse.x < tracks->area.x)
        return;
    tracks_press(editor, tracks, on_ruler ? NULL : cursor_row(editor), mouse);
    if (tracks->drag.kind == DRAG_KEY)
        choose_nearest_axis(editor, curves, mouse);
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    Curves *curves = pane->state;
    if (mouse.action == MOUSE_PRESS)
        press(editor, curves, mouse);
    else if (mouse.action == MOUSE_DRAG)
        tracks_drag(editor, &curves->tracks, mouse, value_a_row(curves));
    else
        tracks_zoom(editor, mouse);
}

const PaneKind CURVES_PANE = {
    .state_size = sizeof(Curves), .place = place, .draw = draw, .handle = handle};
