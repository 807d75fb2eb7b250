/* The curves pane plots the three axes of the cursor's channel as the target plays them. Each key
 * is marked with its axis's letter, in upper case on the current axis. The mouse drags a key in
 * both time and value, and a Bézier handle too (../handles/).
 *
 * The pane stands in for the dopesheet while it is open. Otherwise it may stand below the
 * dopesheet, whose columns and ruler it then shares. */
#include "curves.h"

#include "../cursor.h"
#include "../handles/handle_drag.h"
#include "../handles/handle_marks.h"
#include "../layout.h"
#include "../pane.h"
#include "../playback.h"
#include "../rows.h"
#include "../styles.h"
#include "../timeline.h"
#include "../trial.h"
#include "../widgets/plot.h"
#include "trace.h"
#include "tracks.h"

#include "keybone/base/number.h"

#include <math.h>

enum { SCALE_WIDTH = 8 };

/* Values that are closer than this count as equal. */
static const double TOLERANCE = 1e-9;

typedef struct {
    Tracks tracks;
    double low, high; /* the values at the bottom and the top of the graph */
    CurvesBeside beside;
    HandleMarks handles;
    HandleDrag handle_drag;
} Curves;

HandleDrag *handle_drag_of(const Editor *editor)
{
    Curves *curves = pane_of(editor, &CURVES_PANE)->state;
    return &curves->handle_drag;
}

/* While a handle is dragged, the curves are those that letting go would give. */
static const Clip *shown_clip(const Editor *editor)
{
    const bool is_tried = handle_drag_of(editor)->state == HANDLE_DRAG_HELD && trial_clip(editor);
    return is_tried ? trial_clip(editor) : session_clip(editor->session);
}

static const Channel *shown_channel(const Editor *editor)
{
    const Channel *channel = cursor_channel(editor);
    const Bone *bone = clip_find_bone(shown_clip(editor), channel->bone_name);
    return bone ? &bone->channels[channel->kind] : channel;
}

void curves_set_beside(Editor *editor, CurvesBeside beside)
{
    Curves *curves = pane_of(editor, &CURVES_PANE)->state;
    curves->beside = beside;
}

bool curves_fit_beside(Area screen)
{
    enum { LEAST_HEIGHT = 22 };
    return screen.height >= LEAST_HEIGHT;
}

bool curves_are_beside(const Editor *editor, Area screen)
{
    enum { LARGE_WIDTH = 120, LARGE_HEIGHT = 44 };
    const Pane *pane = pane_of(editor, &CURVES_PANE);
    const Curves *curves = pane->state;
    if (pane->open || curves->beside == CURVES_BESIDE_OFF)
        return false;
    if (curves->beside == CURVES_BESIDE_ON)
        return curves_fit_beside(screen);
    return screen.width >= LARGE_WIDTH && screen.height >= LARGE_HEIGHT;
}

static Style key_style(const Editor *editor, size_t axis, bool has_cursor)
{
    if (axis != editor->cursor->axis)
        return (Style)(STYLE_AXIS_X + axis);
    return has_cursor ? STYLE_CURSOR : STYLE_KEY;
}

/* Gives the row of the graph for one side of a key. */
static int side_row(Area graph, const Plot *plot, const Trace *trace, const Value *side,
                    double time)
{
    return plot_row(graph, plot, value_sample(side, &trace->sampler, time).axis[trace->axis]);
}

/* Marks the keys on the trace's axis. A key that jumps has a mark for each side. */
static void draw_keys(Editor *editor, Area graph, const Plot *plot, const Trace *trace)
{
    const Channel *channel = trace->channel;
    const size_t axis = trace->axis;
    const uint32_t letter = (uint32_t)(axis == editor->cursor->axis ? 'X' + axis : 'x' + axis);
    const Key *current = cursor_key(editor);
    const BakedEasings easings = channel_baked_easings(shown_clip(editor), channel);
    const double before_view = trace->from - editor->timeline->step;
    for (size_t i = keys_up_to(channel->keys, channel->count, before_view); i < channel->count;
         i++) {
        const Key *key = &channel->keys[i];
        const int x = timeline_column(editor->timeline, key->time);
        if (x >= graph.width)
            break;
        if (baked_easings_hide(easings, i))
            continue;
        const bool is_current = current && key->time == current->time;
        const bool jumps = key_is_jump(key);
        const bool on_pre = jumps && editor->cursor->on_pre;
        if (jumps)
            area_put(graph, x, side_row(graph, plot, trace, &key->pre, key->time), letter,
                     key_style(editor, axis, is_current && on_pre));
        area_put(graph, x, side_row(graph, plot, trace, &key->post, key->time), letter,
                 key_style(editor, axis, is_current && !on_pre));
    }
}

static void draw_scale_label(Area scale, Area graph, const Plot *plot, double value)
{
    const int decimals = plot->high - plot->low > 10 ? 0 : 2;
    area_printf(scale, 0, plot_row(graph, plot, value), STYLE_DIM, "%*s", scale.width - 1,
                number_fixed(value, decimals).text);
}

/* Labels the top and the bottom, and zero if it has a row of its own between them. */
static void draw_scale(Area scale, Area graph, const Plot *plot)
{
    draw_scale_label(scale, graph, plot, plot->high);
    draw_scale_label(scale, graph, plot, plot->low);
    const bool spans_zero = plot->low < 0 && plot->high > 0;
    const int zero_row = plot_row(graph, plot, 0);
    if (spans_zero && zero_row > 0 && zero_row < graph.height - 1)
        draw_scale_label(scale, graph, plot, 0);
}

/* Fits the range of values to all three axes. If they are all one level line, it gets ten units of
 * room above and below. */
static void fit_range(Curves *curves, const Plot *measured, ChannelKind kind)
{
    const bool level = measured->high - measured->low < TOLERANCE;
    const double margin = level ? 10 * channel_unit(kind) : 0;
    curves->low = measured->low - margin;
    curves->high = measured->high + margin;
}

/* The current axis comes last, so that it is drawn over the others. */
static size_t axis_in_drawing_order(const Editor *editor, size_t index)
{
    return (editor->cursor->axis + 1 + index) % AXIS_COUNT;
}

static void draw_graph(Editor *editor, Pane *pane, Area graph)
{
    Curves *curves = pane->state;
    MolangScope scope = playback_scope(editor);
    Trace trace = trace_at_cursor(editor, &scope);
    trace.channel = shown_channel(editor);
    Plot plot = trace_plot(&trace);
    trace_measure_all_axes(&trace, &plot, graph.width);
    handles_measure(editor, &trace, &plot);
    /* The scale holds still under a key or a handle that is being dragged. */
    const bool holds_something =
        curves->tracks.drag.kind != DRAG_NONE || curves->handle_drag.state == HANDLE_DRAG_HELD;
    if (!pane_holds_mouse(editor, pane) || !holds_something)
        fit_range(curves, &plot, trace.channel->kind);
    plot.low = curves->low;
    plot.high = curves->high;
    draw_scale(
        area_part(pane->area, graph.x - pane->area.x - SCALE_WIDTH, 1, SCALE_WIDTH, graph.height),
        graph, &plot);
    handles_draw_lines(editor, graph, &plot, &trace);
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        trace.axis = axis_in_drawing_order(editor, i);
        plot_draw(graph, &plot, (Style)(STYLE_AXIS_X + trace.axis));
    }
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        trace.axis = axis_in_drawing_order(editor, i);
        /* Below the dopesheet the graph is low, and three axes' letters would hide the curves. */
        if (pane->open || trace.axis == editor->cursor->axis)
            draw_keys(editor, graph, &plot, &trace);
    }
    curves->handles = handles_draw_ends(editor, graph, &plot, &trace);
    molang_scope_free(&scope);
}

/* The dopesheet has been drawn already, and has fitted the timeline to its tracks. Gives the area
 * below those. */
static Area draw_heading_below_sheet(const Editor *editor, Area area)
{
    const Tracks *sheet = pane_of(editor, &DOPESHEET_PANE)->state;
    area_rule(area, 0);
    int x = area_text(area, 1, 0, STYLE_DIM, " curves ");
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        x = area_printf(area, x, 0, (Style)(STYLE_AXIS_X + axis), "%c ", "xyz"[axis]);
    return area_part(area, sheet->area.x - area.x, 0, sheet->area.width, area.height);
}

/* Gives the area of the ruler and the graph. */
static Area draw_own_ruler(Editor *editor, Area area)
{
    const Area tracks = area_part(area, SCALE_WIDTH, 0, area.width - SCALE_WIDTH - 1, area.height);
    timeline_settle(editor, tracks.width);
    timeline_draw_ruler(editor, tracks);
    return tracks;
}

static void draw(Editor *editor, Pane *pane)
{
    Curves *curves = pane->state;
    const Area area = pane->area;
    if (area.width == 0)
        return;
    const Area tracks =
        pane->open ? draw_own_ruler(editor, area) : draw_heading_below_sheet(editor, area);
    const Area graph = area_part(tracks, 0, 1, tracks.width, tracks.height - 1);
    curves->tracks.area = tracks;
    curves->handles.count = 0;
    const int playhead = timeline_column(editor->timeline, timeline_playhead(editor));
    area_fill(area_part(graph, playhead, 0, 1, graph.height), ':', STYLE_PLAYHEAD);
    const Channel *channel = cursor_channel(editor);
    if (!channel || channel_is_empty(channel))
        area_sentence(graph, 2, 1, STYLE_DIM, "This row has no keys to draw.");
    else
        draw_graph(editor, pane, graph);
    /* On a slow link the dopesheet answers a key first. */
    if (!pane->open)
        area_mark_picture(graph);
}

/* Below the dopesheet it takes a quarter of the lines, if that leaves enough for both. */
static bool place(const Editor *editor, Pane *pane, Room *room)
{
    enum { LEAST_LINES = 6, MOST_LINES = 20 };
    if (editor->rows->list.count == 0)
        return false;
    if (pane->open)
        return room_take_rest(room, pane);
    if (room->filled || room->rest.height < 2 * LEAST_LINES ||
        !curves_are_beside(editor, room->screen))
        return false;
    pane->area =
        area_cut_bottom(&room->rest, clamp_int(room->rest.height / 4, LEAST_LINES, MOST_LINES));
    return true;
}

/* The line below the ruler stands for `high`, and the last line for `low`. */
static double value_per_row(const Curves *curves)
{
    return (curves->high - curves->low) / max_int(curves->tracks.area.height - 2, 1);
}

/* Chooses the axis whose value is nearest to the mouse. In a tie the current axis stays. */
static void choose_nearest_axis(Editor *editor, const Curves *curves, Mouse mouse)
{
    Cursor *cursor = editor->cursor;
    const Key *key = cursor_key(editor);
    if (!key)
        return;
    const int row = mouse.y - curves->tracks.area.y - 1;
    const double value = curves->high - row * value_per_row(curves);
    const Part *parts = key->post.part;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double distance = fabs(parts[axis].number - value);
        const double nearest = fabs(parts[cursor->axis].number - value);
        if (distance < nearest - TOLERANCE)
            cursor->axis = axis;
    }
}

static void press(Editor *editor, Curves *curves, Mouse mouse)
{
    Tracks *tracks = &curves->tracks;
    const bool on_ruler = mouse.y == tracks->area.y;
    tracks->drag.kind = DRAG_NONE;
    const HandleMark *mark =
        editor->playback->on ? NULL : handle_mark_under(&curves->handles, mouse);
    if (mark) {
        handle_drag_begin(editor, &curves->handle_drag, &mark->handle, mouse);
        return;
    }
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
    else if (mouse.action == MOUSE_DRAG && curves->handle_drag.state != HANDLE_DRAG_NONE)
        handle_drag_follow(editor, &curves->handle_drag, mouse, value_per_row(curves));
    else if (mouse.action == MOUSE_DRAG)
        tracks_drag(editor, &curves->tracks, mouse, value_per_row(curves));
    else
        tracks_zoom(editor, mouse);
}

static void let_go(Editor *editor, Pane *pane)
{
    Curves *curves = pane->state;
    handle_drag_finish(editor, &curves->handle_drag);
}

const PaneKind CURVES_PANE = {
    .state_size = sizeof(Curves), .place = place, .draw = draw, .handle = handle, .let_go = let_go};
