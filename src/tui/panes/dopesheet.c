/* Bones and channels down the side, and their keys along the time. */
#include "../bindings.h"
#include "../cursor.h"
#include "../pane.h"
#include "../playback.h"
#include "../rows.h"
#include "../styles.h"
#include "../timeline.h"
#include "findings.h"
#include "preview.h"
#include "tracks.h"

#include <math.h>

typedef struct {
    Editor *editor;
    const Clip *clip;
    const Timeline *timeline;
    int playhead, end; /* columns */
} Sheet;

static char key_mark(const Key *key)
{
    if (key_has_molang(key))
        return 'm';
    if (key_is_jump(key) || key->from_rest)
        return 'J';
    if (key->curve.easing.family != EASING_NONE)
        return 'e';
    return key_is_smooth(key) ? 's' : 'o';
}

static uint32_t segment_mark(const Sheet *sheet, Area track, const Key *from, const Key *to)
{
    if (from->holds)
        return '_';
    return segment_is_curved(sheet->clip->runtime.target, from, to)
               ? '~'
               : area_glyph(track, 0x2500, '-');
}

/* How many keys are before a column. */
static size_t keys_before(const Sheet *sheet, const Channel *channel, int column)
{
    size_t count = keys_up_to(channel->keys, channel->count,
                              sheet->timeline->start + (column - 0.5) * sheet->timeline->step);
    while (count > 0 && timeline_column(sheet->timeline, channel->keys[count - 1].time) >= column)
        count--;
    while (count < channel->count &&
           timeline_column(sheet->timeline, channel->keys[count].time) < column)
        count++;
    return count;
}

static void draw_constant(const Sheet *sheet, Area track, const Channel *channel)
{
    area_fill(area_part(track, 0, 0, sheet->end + 1, 1), '=', STYLE_DIM);
    area_put(track, 0, 0, (uint32_t)(channel->turn_count ? 'm' : key_mark(channel->keys)),
             STYLE_KEY);
}

static void draw_channel(const Sheet *sheet, Area track, const Channel *channel)
{
    if (channel->constant || channel->turn_count) {
        draw_constant(sheet, track, channel);
        return;
    }
    size_t first = keys_before(sheet, channel, 0);
    for (int x = 0; x < track.width; x++) {
        const size_t end = keys_before(sheet, channel, x + 1);
        const size_t here = end - first;
        if (here > 0)
            area_put(track, x, 0,
                     here == 1   ? (uint32_t)key_mark(&channel->keys[first])
                     : here <= 9 ? (uint32_t)('0' + here)
                                 : '#',
                     STYLE_KEY);
        else if (first > 0 && first < channel->count && x != sheet->playhead)
            area_put(track, x, 0,
                     segment_mark(sheet, track, &channel->keys[first - 1], &channel->keys[first]),
                     STYLE_DIM);
        first = end;
    }
}

static void draw_summary(const Sheet *sheet, Area track, const Channel *channel, bool folded)
{
    for (int x = 0; x < track.width && !channel_is_empty(channel); x++)
        if (channel->turn_count
                ? x == 0
                : keys_before(sheet, channel, x + 1) > keys_before(sheet, channel, x))
            area_put(track, x, 0, folded ? '*' : '.', folded ? STYLE_PLAIN : STYLE_DIM);
}

static void draw_track(const Sheet *sheet, Area track, const Row *row)
{
    const Times times = sheet->editor->session->selection.times;
    Channels channels = row_channels(sheet->editor, row);
    if (sheet->end < track.width - 1)
        area_put(track, sheet->end + 1, 0, area_glyph(track, 0x2595, '|'), STYLE_DIM);
    area_put(track, sheet->playhead, 0, ':', STYLE_PLAYHEAD);
    for (size_t i = 0; i < channels.count; i++) {
        if (row->kind == ROW_CHANNEL)
            draw_channel(sheet, track, channels.items[i]);
        else if (row->folded || row == cursor_row(sheet->editor))
            draw_summary(sheet, track, channels.items[i], row->folded);
    }
    ARRAY_FREE(channels);
    KeyTimes effects = row_key_times(sheet->editor, row->kind == ROW_EFFECT ? row : NULL);
    ARRAY_EACH (const double, time, effects)
        area_put(track, timeline_column(sheet->timeline, *time), 0, (uint32_t) "SPT"[row->effect],
                 STYLE_KEY);
    ARRAY_FREE(effects);
    const int from = times.kind == TIMES_ALL ? 0 : timeline_column(sheet->timeline, times.from);
    const int to =
        times.kind == TIMES_ALL ? track.width : timeline_column(sheet->timeline, times.to);
    if (cursor_selects_row(sheet->editor, row))
        area_restyle(area_part(track, from, 0, to - from + 1, 1), STYLE_SELECTED);
    if (row == cursor_row(sheet->editor))
        area_restyle(area_part(track, sheet->playhead, 0, 1, 1), STYLE_CURSOR);
}

static int indent_of(const Row *row, size_t deepest, int room)
{
    return (int)((size_t)room >= deepest ? row->depth
                                         : (row->depth * (size_t)room + deepest - 1) / deepest);
}

static void draw_label(const Sheet *sheet, Area label, const Row *row, int indent)
{
    const bool current = row == cursor_row(sheet->editor);
    const bool in_rig =
        row->rig_bone != NOT_FOUND || row->kind == ROW_EFFECT ||
        (sheet->clip->runtime.target->player_only && rig_is_moves_bone(row->name)) ||
        !resolver_known_rig(sheet->editor->session->document->resolver);
    area_put(label, 0, 0, current ? '>' : ' ', STYLE_KEY);
    if (row->kind == ROW_CHANNEL) {
        const bool keyed = row->bone && !channel_is_empty(&row->bone->channels[row->channel]);
        area_text(label, indent + 4, 0,
                  current ? STYLE_CURSOR
                  : keyed ? STYLE_PLAIN
                          : STYLE_DIM,
                  channel_name(row->channel));
        return;
    }
    if (row->bone && preview_silences(preview_of(sheet->editor), row->name))
        area_put(label, indent + 2, 0, 'm', STYLE_WARNING);
    area_put(label, indent + 1, 0, !row->foldable ? ' ' : row->folded ? '+' : '-', STYLE_DIM);
    const int end = area_text_fitted(label, indent + 3, 0, label.width - indent - (in_rig ? 3 : 4),
                                     current     ? STYLE_CURSOR
                                     : row->bone ? STYLE_STRONG
                                                 : STYLE_DIM,
                                     row->name);
    if (!in_rig)
        area_put(label, end, 0, '?', STYLE_WARNING);
}

static void scroll_to_cursor(Editor *editor, size_t height)
{
    const size_t margin = height > 6 ? 1 : 0;
    const size_t last_top =
        editor->rows->list.count > height ? editor->rows->list.count - height : 0;
    if (editor->cursor->row < editor->rows->top + margin)
        editor->rows->top = editor->cursor->row > height / 2 ? editor->cursor->row - height / 2 : 0;
    else if (editor->cursor->row + margin >= editor->rows->top + height)
        editor->rows->top = editor->cursor->row - height / 2;
    editor->rows->top = editor->rows->top > last_top ? last_top : editor->rows->top;
    editor->rows->page = (int)height;
}

static void draw_empty(const Editor *editor, Area area, bool has_clip)
{
    Buffer key = {0};
    if (has_clip) {
        area_text(area, 2, 2, STYLE_PLAIN, "This clip has no bones yet.");
        area_text(area, 2, 3, STYLE_DIM, ":select BONE rotation 0  names one, and");
        area_text(area, 2, 4, STYLE_DIM, ":rig FILE  lists those of a rig.");
    } else {
        area_text(area, 2, 2, STYLE_PLAIN,
                  editor->session->document->file.is_new ? "This is a new file."
                                                         : "This file has no clips.");
        area_printf(area, 2, 3, STYLE_DIM, "%s makes a clip.",
                    bindings_add_key_name(editor, "prompt \"new \"", &key) ? key.data
                                                                           : ":new NAME");
    }
    buffer_free(&key);
}

static void draw(Editor *editor, Pane *pane)
{
    Tracks *state = pane->state;
    const Area area = pane->area;
    if (area.width == 0)
        return;
    const Clip *clip = session_clip(editor->session);
    if (!clip || editor->rows->list.count == 0) {
        draw_empty(editor, area, clip != NULL);
        return;
    }
    size_t deepest = 0;
    int wanted = 0;
    ARRAY_EACH (const Row, row, editor->rows->list) {
        deepest = row->depth > deepest ? row->depth : deepest;
        wanted = max_int(
            wanted, (int)row->depth + 4 +
                        max_int(row->kind == ROW_BONE ? area_text_width(area, row->name) : 0, 9));
    }
    const int labels = min_int(wanted, max_int(area.width * 9 / 25, 16));
    const Area tracks = area_part(area, labels, 0, area.width - labels - 1, area.height);
    state->area = tracks;
    timeline_settle(editor, tracks.width);
    scroll_to_cursor(editor, (size_t)max_int(area.height - 1, 1));
    const Sheet sheet = {editor, clip, editor->timeline,
                         timeline_column(editor->timeline, timeline_playhead(editor)),
                         clip->length > 0 ? timeline_column(editor->timeline, clip->length)
                                          : tracks.width};
    timeline_draw_ruler(editor, tracks);
    if (editor->rows->list.count >= (size_t)area.height)
        area_printf(area_part(area, 0, 0, labels - 1, 1), 1, 0, STYLE_DIM, "row %zu/%zu",
                    editor->cursor->row + 1, editor->rows->list.count);
    for (int y = 1; y < area.height && editor->rows->top + (size_t)y <= editor->rows->list.count;
         y++) {
        const Row *row = &editor->rows->list.items[editor->rows->top + (size_t)y - 1];
        draw_label(
            &sheet, area_part(area, 0, y, labels - 1, 1), row,
            indent_of(row, deepest, labels < wanted ? min_int(labels - 14, labels / 4) : labels));
        draw_track(&sheet, area_part(tracks, 0, y, tracks.width, 1), row);
        findings_mark_row(editor, row, area_part(area, labels - 1, y, 1, 1),
                          area_part(tracks, 0, y, tracks.width, 1));
    }
}

/* Behind a full-screen preview it has no width, but it still gets the wheel. */
static bool place(const Editor *editor, Pane *pane, Room *room)
{
    (void)editor;
    return room_take_rest(room, pane);
}

/* A key of a wider selection takes the rest along. */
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
    const bool again = row == editor->cursor->row;
    tracks_choose_row(editor, row);
    if (again && cursor_row(editor)->kind == ROW_BONE)
        editor_run(editor, "fold");
}

static void press(Editor *editor, Tracks *tracks, Mouse mouse)
{
    const Rows *rows = editor->rows;
    tracks->drag.kind = DRAG_NONE;
    if (rows->list.count == 0)
        return;
    const size_t row = rows->top + (size_t)(mouse.y - tracks->area.y - 1);
    const bool on_row = mouse.y != tracks->area.y && row < rows->list.count;
    playback_stop(editor);
    if (mouse.x < tracks->area.x) {
        if (on_row)
            press_label(editor, row);
    } else if (!on_row) {
        tracks_press(editor, tracks, NULL, mouse);
    } else if (!grab_selection(editor, tracks, &rows->list.items[row], mouse)) {
        tracks_choose_row(editor, row);
        tracks_press(editor, tracks, cursor_row(editor), mouse);
    }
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
