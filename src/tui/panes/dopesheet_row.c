/* Draws one row of the dopesheet: its label, and its track along the timeline. A channel's track
 * has a letter for each key and a line between keys. A bone's track only marks the columns in which
 * it has keys. A track is drawn column by column, with a binary search for the keys of each, so a
 * clip with thousands of keys costs little more than a short one. */
#include "dopesheet_row.h"

#include "../cursor.h"
#include "../styles.h"
#include "../timeline.h"
#include "preview.h"

#include "keybone/anim/axis_curve.h"

enum { SEGMENT_GLYPH = 0x2500, CLIP_END_GLYPH = 0x2595 };

/* The columns of a label's parts, counted from its indent. */
enum { FOLD_MARK_X = 1, MUTE_MARK_X = 2, BONE_NAME_X = 3, CHANNEL_NAME_X = 4 };

int dopesheet_label_width(Area area, const Row *row)
{
    enum { LEAST_NAME_WIDTH = 9, GUTTER = 1 };
    int name_width = LEAST_NAME_WIDTH;
    if (row->kind == ROW_BONE)
        name_width = max_int(area_text_width(area, row->name), LEAST_NAME_WIDTH);
    return (int)row->depth + BONE_NAME_X + name_width + GUTTER;
}

static Style channel_name_style(const Row *row, bool has_cursor)
{
    if (has_cursor)
        return STYLE_CURSOR;
    const bool keyed = row->bone && !channel_is_empty(&row->bone->channels[row->channel]);
    return keyed ? STYLE_PLAIN : STYLE_DIM;
}

static Style bone_name_style(const Row *row, bool has_cursor)
{
    if (has_cursor)
        return STYLE_CURSOR;
    return row->bone ? STYLE_STRONG : STYLE_DIM;
}

static uint32_t fold_mark(const Row *row)
{
    if (!row->foldable)
        return ' ';
    return row->folded ? '+' : '-';
}

/* No bone counts as missing while the rig is unknown. */
static bool is_missing_from_rig(const Sheet *sheet, const Row *row)
{
    if (row->rig_bone != NOT_FOUND || row->kind == ROW_EFFECT)
        return false;
    if (clip_adds_pivot(sheet->clip, row->name))
        return false;
    if (sheet->clip->runtime.target->player_only && rig_is_java_player_bone(row->name))
        return false;
    return resolver_known_rig(sheet->editor->session->document->resolver) != NULL;
}

void dopesheet_draw_label(const Sheet *sheet, Area label, const Row *row, int indent)
{
    const bool has_cursor = row == cursor_row(sheet->editor);
    area_put(label, 0, 0, has_cursor ? '>' : ' ', STYLE_KEY);
    if (row->kind == ROW_CHANNEL) {
        area_text(label, indent + CHANNEL_NAME_X, 0, channel_name_style(row, has_cursor),
                  channel_name(row->channel));
        return;
    }
    area_put(label, indent + FOLD_MARK_X, 0, fold_mark(row), STYLE_DIM);
    if (row->bone && preview_silences(preview_of(sheet->editor), row->name))
        area_put(label, indent + MUTE_MARK_X, 0, 'm', STYLE_WARNING);

    /* A bone that the rig lacks has a question mark after its name. */
    const bool missing = is_missing_from_rig(sheet, row);
    const int name_x = indent + BONE_NAME_X;
    int name_width = label.width - name_x;
    if (missing)
        name_width--;
    const int name_end =
        area_text_fitted(label, name_x, 0, name_width, bone_name_style(row, has_cursor), row->name);
    if (missing)
        area_put(label, name_end, 0, '?', STYLE_WARNING);
}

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

/* Skipping an axis bends nothing by itself. */
static bool segment_bends(const Target *target, const Key *from, const Key *to)
{
    if (!key_differs_by_axis(from) && !key_differs_by_axis(to))
        return segment_is_curved(target, from, to);
    return key_has_bezier(from) || to->curve.kind != CURVE_LINEAR ||
           to->curve.easing.family != EASING_NONE;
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

/* Draws a channel that has no times: one value for the whole clip, or a list of axis turns. */
static void draw_constant(const Sheet *sheet, Area track, const Channel *channel)
{
    const uint32_t mark = channel->turn_count > 0 ? 'm' : key_mark(channel->keys);
    area_fill(area_part(track, 0, 0, sheet->end_column + 1, 1), '=', STYLE_DIM);
    area_put(track, 0, 0, mark, STYLE_KEY);
}

static void draw_channel(const Sheet *sheet, Area track, const Channel *channel)
{
    if (channel->constant || channel->turn_count > 0) {
        draw_constant(sheet, track, channel);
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
            draw_channel(sheet, track, channels.items[i]);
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

void dopesheet_draw_track(const Sheet *sheet, Area track, const Row *row)
{
    if (sheet->end_column < track.width - 1)
        area_put(track, sheet->end_column + 1, 0, area_glyph(track, CLIP_END_GLYPH, '|'),
                 STYLE_DIM);
    area_put(track, sheet->playhead_column, 0, ':', STYLE_PLAYHEAD);
    draw_keys(sheet, track, row);
    if (row->kind == ROW_EFFECT)
        draw_effects(sheet, track, row);
    if (cursor_selects_row(sheet->editor, row))
        area_restyle(selected_part(sheet, track), STYLE_SELECTED);
    if (row == cursor_row(sheet->editor))
        area_restyle(area_part(track, sheet->playhead_column, 0, 1, 1), STYLE_CURSOR);
}
