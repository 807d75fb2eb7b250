/* The dopesheet has bones and channels down the side, and their keys along the time. This file
 * divides the pane into labels and tracks, scrolls it and handles the mouse. dopesheet_row.c draws
 * each row. */
#include "../bindings.h"
#include "../cursor.h"
#include "../pane.h"
#include "../playback.h"
#include "../rows.h"
#include "../styles.h"
#include "../timeline.h"
#include "dopesheet_row.h"
#include "findings.h"
#include "tracks.h"

#include <math.h>

/* The columns at the left of the pane, which hold the rows' names. */
typedef struct {
    int width;      /* with the gutter, which is the last column and holds the findings' marks */
    int max_indent; /* in columns */
    size_t deepest; /* the greatest depth of any row */
} Labels;

/* The labels take what their names need, up to about a third of the pane. When that is too little,
 * the indents give way before the names do. */
static Labels measure_labels(const Rows *rows, Area area)
{
    enum { WIDTH_ALWAYS_ALLOWED = 16, WIDTH_KEPT_FOR_NAMES = 14 };
    Labels labels = {0};
    int wanted = 0;
    ARRAY_EACH (const Row, row, rows->list) {
        if (row->depth > labels.deepest)
            labels.deepest = row->depth;
        wanted = max_int(wanted, dopesheet_label_width(area, row));
    }
    labels.width = min_int(wanted, max_int(area.width * 9 / 25, WIDTH_ALWAYS_ALLOWED));
    labels.max_indent = labels.width;
    if (labels.width < wanted)
        labels.max_indent = min_int(labels.width - WIDTH_KEPT_FOR_NAMES, labels.width / 4);
    return labels;
}

/* A row is indented by a column for each level. If the tree is too deep for that, the levels are
 * scaled to the room and rounded up, so that only the roots have no indent. */
static int indent_of(const Labels *labels, const Row *row)
{
    const size_t room = (size_t)labels->max_indent;
    if (room >= labels->deepest)
        return (int)row->depth;
    return (int)((row->depth * room + labels->deepest - 1) / labels->deepest);
}

/* Gives a - b, or 0 where that would be negative. */
static size_t subtract_to_zero(size_t a, size_t b)
{
    return a > b ? a - b : 0;
}

/* When the cursor reaches an edge, the view jumps to put it in the middle. That sends less to the
 * terminal than scrolling by one row at every step. */
static void scroll_to_cursor(Rows *rows, size_t cursor, size_t height)
{
    const size_t margin = height > 6 ? 1 : 0;
    const bool at_top = cursor < rows->top + margin;
    const bool at_bottom = cursor + margin >= rows->top + height;
    if (at_top || at_bottom)
        rows->top = subtract_to_zero(cursor, height / 2);
    const size_t last_top = subtract_to_zero(rows->list.count, height);
    if (rows->top > last_top)
        rows->top = last_top;
    rows->page = (int)height;
}

static void draw_no_bones(Area area)
{
    area_sentence(area, 2, 2, STYLE_PLAIN, "This clip has no bones yet.");
    area_sentence(area, 2, 3, STYLE_DIM, ":select BONE rotation 0  names one, and");
    area_sentence(area, 2, 4, STYLE_DIM, ":rig FILE  lists those of a rig.");
}

static void draw_no_clips(const Editor *editor, Area area)
{
    const bool is_new = editor->session->document->file.is_new;
    area_sentence(area, 2, 2, STYLE_PLAIN,
                  is_new ? "This is a new file." : "This file has no clips.");
    Buffer hint = {0};
    if (!bindings_add_key_name(editor, "prompt \"new \"", &hint))
        buffer_add(&hint, ":new NAME");
    buffer_add(&hint, " makes a clip.");
    area_sentence(area, 2, 3, STYLE_DIM, hint.data);
    buffer_free(&hint);
}

/* The first line of both areas is the ruler's. */
static void draw_rows(Editor *editor, const Labels *labels, Area area, Area tracks)
{
    const Rows *rows = editor->rows;
    const Clip *clip = session_clip(editor->session);
    Sheet sheet = {.editor = editor,
                   .clip = clip,
                   .timeline = editor->timeline,
                   .playhead_column = timeline_column(editor->timeline, timeline_playhead(editor)),
                   .end_column = tracks.width};
    if (clip->length > 0)
        sheet.end_column = timeline_column(editor->timeline, clip->length);
    for (int y = 1; y < area.height; y++) {
        const size_t index = rows->top + (size_t)y - 1;
        if (index >= rows->list.count)
            break;
        const Row *row = &rows->list.items[index];
        const Area label = area_part(area, 0, y, labels->width - 1, 1);
        const Area gutter = area_part(area, labels->width - 1, y, 1, 1);
        const Area track = area_part(tracks, 0, y, tracks.width, 1);
        dopesheet_draw_label(&sheet, label, row, indent_of(labels, row));
        dopesheet_draw_track(&sheet, track, row);
        findings_mark_row(editor, row, gutter, track);
    }
}

static void draw(Editor *editor, Pane *pane)
{
    Tracks *tracks = pane->state;
    Rows *rows = editor->rows;
    const Area area = pane->area;
    if (area.width == 0)
        return;
    if (!session_clip(editor->session)) {
        draw_no_clips(editor, area);
        return;
    }
    if (rows->list.count == 0) {
        draw_no_bones(area);
        return;
    }
    const Labels labels = measure_labels(rows, area);
    tracks->area = area_part(area, labels.width, 0, area.width - labels.width - 1, area.height);
    timeline_settle(editor, tracks->area.width);
    scroll_to_cursor(rows, editor->cursor->row, (size_t)max_int(area.height - 1, 1));
    timeline_draw_ruler(editor, tracks->area);
    const bool scrolls = rows->list.count >= (size_t)area.height;
    if (scrolls)
        area_printf(area_part(area, 0, 0, labels.width - 1, 1), 1, 0, STYLE_DIM, "row %zu/%zu",
                    editor->cursor->row + 1, rows->list.count);
    draw_rows(editor, &labels, area, tracks->area);
}

/* Behind a full-screen preview it has no width, but it still gets the wheel. */
static bool place(const Editor *editor, Pane *pane, Room *room)
{
    (void)editor;
    return room_take_rest(room, pane);
}

/* A press on one of several selected keys starts to drag them all. Gives false if the mouse is on
 * no such key. */
static bool grab_selection(Editor *editor, Tracks *tracks, const Row *row, Mouse mouse)
{
    const Selection *selection = &editor->session->selection;
    cursor_to_selection(editor);
    const double time = tracks_key_time(editor, tracks, row, mouse.x);
    if (cursor_is_alone(editor) || isnan(time))
        return false;
    const bool row_selected = selection->whole_clip || cursor_selects_row(editor, row);
    if (!row_selected || !times_hold(selection->times, time))
        return false;
    tracks->drag = (Drag){.kind = DRAG_KEY, .start = mouse, .time = time};
    return true;
}

/* A click on the name of the bone that has the cursor folds it. */
static void press_label(Editor *editor, size_t row)
{
    const bool had_cursor = row == editor->cursor->row;
    tracks_choose_row(editor, row);
    if (had_cursor && cursor_row(editor)->kind == ROW_BONE)
        editor_run(editor, "fold");
}

static void press_track(Editor *editor, Tracks *tracks, size_t row, Mouse mouse)
{
    if (grab_selection(editor, tracks, &editor->rows->list.items[row], mouse))
        return;
    tracks_choose_row(editor, row);
    tracks_press(editor, tracks, cursor_row(editor), mouse);
}

static void press(Editor *editor, Tracks *tracks, Mouse mouse)
{
    const Rows *rows = editor->rows;
    tracks->drag.kind = DRAG_NONE;
    if (rows->list.count == 0)
        return;
    const size_t row = rows->top + (size_t)(mouse.y - tracks->area.y - 1);
    const bool on_row = mouse.y != tracks->area.y && row < rows->list.count;
    const bool on_labels = mouse.x < tracks->area.x;
    playback_stop(editor);
    if (on_row && on_labels)
        press_label(editor, row);
    else if (on_row)
        press_track(editor, tracks, row, mouse);
    else if (!on_labels)
        tracks_press(editor, tracks, NULL, mouse);
}

static void scroll(Editor *editor, Mouse wheel)
{
    enum { WHEEL_ROWS = 3 };
    for (int i = 0; i < WHEEL_ROWS; i++)
        editor_run(editor, wheel.action == MOUSE_WHEEL_UP ? "row -1" : "row 1");
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    Tracks *tracks = pane->state;
    if (mouse.action == MOUSE_PRESS)
        press(editor, tracks, mouse);
    else if (mouse.action == MOUSE_DRAG)
        tracks_drag(editor, tracks, mouse, 0);
    else if (mouse.y == tracks->area.y)
        tracks_zoom(editor, mouse);
    else
        scroll(editor, mouse);
}

const PaneKind DOPESHEET_PANE = {
    .state_size = sizeof(Tracks), .place = place, .draw = draw, .handle = handle};
