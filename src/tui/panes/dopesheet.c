/* The dopesheet has bones and channels down the side, and their keys along the time. This file
 * divides the pane into labels and tracks, scrolls it and handles the mouse. dopesheet_labels.c
 * draws the labels, and dopesheet_row.c each track. */
#include "../bindings.h"
#include "../cursor.h"
#include "../pane.h"
#include "../playback.h"
#include "../rows.h"
#include "../styles.h"
#include "../timeline.h"
#include "dopesheet_labels.h"
#include "dopesheet_row.h"
#include "findings.h"
#include "tracks.h"

#include <math.h>

/* Gives a - b, or 0 where that would be negative. */
static size_t subtract_to_zero(size_t a, size_t b)
{
    return a > b ? a - b : 0;
}

/* A line after the last row says how to see the bones that a large rig folds away. */
static bool has_folded_note(const Rows *rows)
{
    return rows->rig_is_large && rows->folded_count > 0;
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
    const size_t note_lines = has_folded_note(rows) && height > 1 ? 1 : 0;
    const size_t last_top = subtract_to_zero(rows->list.count + note_lines, height);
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

static void draw_folded_note(const Editor *editor, Area area)
{
    const Rows *rows = editor->rows;
    Buffer note = {0};
    buffer_printf(&note, "%zu more bone%s: ", rows->folded_count,
                  rows->folded_count == 1 ? "" : "s");
    if (!bindings_add_key_name(editor, "all-bones", &note))
        buffer_add(&note, ":all-bones");
    buffer_add(&note, " shows all");
    area_sentence(area, 1, 1 + (int)(rows->list.count - rows->top), STYLE_DIM, note.data);
    buffer_free(&note);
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
        const Area gutter = area_part(area, labels->width - 1, y, 1, 1);
        const Area track = area_part(tracks, 0, y, tracks.width, 1);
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
    const Labels labels = labels_measure(rows, area);
    tracks->area = area_part(area, labels.width, 0, area.width - labels.width - 1, area.height);
    timeline_settle(editor, tracks->area.width);
    scroll_to_cursor(rows, editor->cursor->row, (size_t)max_int(area.height - 1, 1));
    timeline_draw_ruler(editor, tracks->area);
    labels_draw(editor, &labels, area);
    draw_rows(editor, &labels, area, tracks->area);
    if (has_folded_note(rows))
        draw_folded_note(editor, area);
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
