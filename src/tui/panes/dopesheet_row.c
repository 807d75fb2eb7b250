/* Draws the track of one row of the dopesheet, along the timeline. A channel's track
 * has a letter for each key and a line between keys. A bone's track only marks the columns in which
 * it has keys. A track is drawn column by column, with a binary search for the keys of each, so a
 * clip with thousands of keys costs little more than a short one. */
#include "dopesheet_row.h"

#include "../cursor.h"
#include "../playback.h"
#include "../styles.h"
#include "../timeline.h"
#include "dopesheet_value.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/edit/falloff.h"

enum { SEGMENT_GLYPH = 0x2500, CLIP_END_GLYPH = 0x2595 };

static uint32_t key_mark(const Key *key)
{
    if (key_has_molang(key))
        return 'm';
    if (key_is_jump(key) || key->from_rest)
        return 'J';
    if (key_has_bezier(key))
        return 'b';
    if (key->curve.easing.family != EASING_NONE || key->curve.kind == CURVE_BY_AXIS)
        return 'e';
    return key_is_smooth(key) ? 's' : 'o';
}

/* Keys that share a column are shown by their count. */
static uint32_t column_mark(const Key *keys, size_t count)
{
    if (count == 1)
        return key_mark(keys);
    if (count <= 9)
        return (uint32_t)('0' + count);
    return '#';
}

/* Skipping an axis bends nothing by itself. An easing may be a baked one, which the target lacks.
 */
static bool segment_bends(const Target *target, const Key *from, const Key *to)
{
    if (to->curve.easing.family != EASING_NONE)
        return true;
    if (!key_differs_by_axis(from) && !key_differs_by_axis(to))
        return segment_is_curved(target, from, to);
    return key_has_bezier(from) || to->curve.kind != CURVE_LINEAR;
}

static uint32_t segment_mark(const Sheet *sheet, Area track, const Key *from, const Key *to)
{
    if (from->holds)
        return '_';
    if (segment_bends(sheet->clip->runtime.target, from, to))
        return '~';
    return area_glyph(track, SEGMENT_GLYPH, '-');
}

/* Counts the keys that are drawn left of a column. The search by time can be wrong about keys on
 * the column's very edge, so its answer is corrected with the timeline's own rounding. */
static size_t keys_before(const Sheet *sheet, const Channel *channel, int column)
{
    const Timeline *timeline = sheet->timeline;
    const Key *keys = channel->keys;
    const double left_edge = timeline->start + (column - 0.5) * timeline->step;
    size_t count = keys_up_to(keys, channel->count, left_edge);
    while (count > 0 && timeline_column(timeline, keys[count - 1].time) >= column)
        count--;
    while (count < channel->count && timeline_column(timeline, keys[count].time) < column)
        count++;
    return count;
}

static void draw_clip_end(const Sheet *sheet, Area track)
{
    area_put(track, sheet->end_column + 1, 0, area_glyph(track, CLIP_END_GLYPH, '|'), STYLE_DIM);
}

/* The cell in a column, or both cells of a wide character that lies there. */
static Area character_at(Area track, int x)
{
    if (x < 0 || x >= track.width || track.height == 0)
        return area_part(track, x, 0, 1, 1);
    const Cell *cells = &track.canvas->cells[track.y * track.canvas->width + track.x];
    if (cells[x].code == 0)
        return area_part(track, x - 1, 0, 2, 1);
    const bool is_wide = x + 1 < track.width && cells[x + 1].code == 0;
    return area_part(track, x, 0, is_wide ? 2 : 1, 1);
}

/* Draws a channel that has no times: one value for the whole clip, or a list of axis turns. The
 * playhead underlines the text, since a colon in its place would change what it says. During
 * playback it passes behind the text, which would otherwise flicker on every such row. */
static void draw_constant(const Sheet *sheet, Area track, const Row *row, const Channel *channel)
{
    enum { VALUE_X = 2 };
    const uint32_t mark = channel->turn_count > 0 ? 'm' : key_mark(channel->keys);
    const Area value = area_part(track, VALUE_X, 0, track.width - VALUE_X, 1);
    area_fill(track, ' ', STYLE_PLAIN);
    const int line_x = VALUE_X + dopesheet_draw_value(sheet->editor, value, row, channel) + 1;
    area_fill(area_part(track, line_x, 0, sheet->end_column + 1 - line_x, 1), '=', STYLE_DIM);
    if (sheet->end_column >= line_x)
        draw_clip_end(sheet, track);
    area_put(track, 0, 0, mark, STYLE_KEY);
    if (sheet->playhead_column >= line_x)
        area_put(track, sheet->playhead_column, 0, ':', STYLE_PLAYHEAD);
    else if (!sheet->editor->playback->on)
        area_restyle(character_at(track, sheet->playhead_column), STYLE_PLAYHEAD_ON_TEXT);
}

static void draw_channel(const Sheet *sheet, Area track, const Row *row, const Channel *channel)
{
    if (channel->constant || channel->turn_count > 0) {
        draw_constant(sheet, track, row, channel);
        return;
    }
    const Key *keys = channel->keys;
    size_t first = keys_before(sheet, channel, 0);
    for (int x = 0; x < track.width; x++) {
        /* The keys from `first` up to `end` are in this column. */
        const size_t end = keys_before(sheet, channel, x + 1);
        const bool between_keys = first > 0 && first < channel->count;
        if (end > first) {
            area_put(track, x, 0, column_mark(&keys[first], end - first), STYLE_KEY);
        } else if (between_keys && x != sheet->playhead_column) {
            const uint32_t mark = segment_mark(sheet, track, &keys[first - 1], &keys[first]);
            area_put(track, x, 0, mark, STYLE_DIM);
        }
        first = end;
    }
}

/* Puts the same mark in every column in which the channel has a key. */
static void draw_summary(const Sheet *sheet, Area track, const Channel *channel, uint32_t mark,
                         Style style)
{
    if (channel_is_empty(channel))
        return;
    if (channel->turn_count > 0) {
        area_put(track, 0, 0, mark, style);
        return;
    }
    size_t first = keys_before(sheet, channel, 0);
    for (int x = 0; x < track.width; x++) {
        const size_t end = keys_before(sheet, channel, x + 1);
        if (end > first)
            area_put(track, x, 0, mark, style);
        first = end;
    }
}

/* The keys of an unfolded bone are on the rows below it, so its own row repeats them only while it
 * has the cursor. */
static void draw_keys(const Sheet *sheet, Area track, const Row *row)
{
    Channels channels = row_channels(sheet->editor, row);
    for (size_t i = 0; i < channels.count; i++) {
        if (row->kind == ROW_CHANNEL)
            draw_channel(sheet, track, row, channels.items[i]);
        else if (row->folded)
            draw_summary(sheet, track, channels.items[i], '*', STYLE_PLAIN);
        else if (row == cursor_row(sheet->editor))
            draw_summary(sheet, track, channels.items[i], '.', STYLE_DIM);
    }
    ARRAY_FREE(channels);
}

static void draw_effects(const Sheet *sheet, Area track, const Row *row)
{
    /* They stand for sound, particle and timeline, in the order of EffectKind. */
    static const uint32_t marks[] = {'S', 'P', 'T'};
    KeyTimes times = row_key_times(sheet->editor, row);
    ARRAY_EACH (const double, time, times)
        area_put(track, timeline_column(sheet->timeline, *time), 0, marks[row->effect], STYLE_KEY);
    ARRAY_FREE(times);
}

static Area selected_part(const Sheet *sheet, Area track)
{
    const Times times = sheet->editor->session->selection.times;
    if (times.kind == TIMES_ALL)
        return track;
    const int from = timeline_column(sheet->timeline, times.from);
    const int to = timeline_column(sheet->timeline, times.to);
    return area_part(track, from, 0, to - from + 1, 1);
}

/* Underlines the time in which keys would follow a change to the selected ones. */
static void draw_falloff(const Sheet *sheet, Area track)
{
    const Session *session = sheet->editor->session;
    const Times times = session->selection.times;
    if (session->falloff <= 0 || times.kind == TIMES_ALL)
        return;
    const FalloffReach reach = {sheet->clip, times.from, times.to, session->falloff};
    for (int x = 0; x <= sheet->end_column && x < track.width; x++) {
        const double time = sheet->timeline->start + x * sheet->timeline->step;
        if (time >= 0 && falloff_share(&reach, time) > 0)
            area_restyle(character_at(track, x), STYLE_FALLOFF);
    }
}

void dopesheet_draw_track(const Sheet *sheet, Area track, const Row *row)
{
    draw_clip_end(sheet, track);
    area_put(track, sheet->playhead_column, 0, ':', STYLE_PLAYHEAD);
    draw_keys(sheet, track, row);
    if (row->kind == ROW_EFFECT)
        draw_effects(sheet, track, row);
    const bool is_selected = cursor_selects_row(sheet->editor, row);
    if (row->kind != ROW_EFFECT && (is_selected || row == cursor_row(sheet->editor)))
        draw_falloff(sheet, track);
    if (is_selected)
        area_restyle(selected_part(sheet, track), STYLE_SELECTED);
    if (row == cursor_row(sheet->editor))
        area_restyle(character_at(track, sheet->playhead_column), STYLE_CURSOR);
}
