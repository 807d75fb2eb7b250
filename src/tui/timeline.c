/* Which times the dopesheet's columns stand for, and the ruler above them. */
#include "timeline.h"

#include "cursor.h"
#include "playback.h"
#include "styles.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

/* The seconds that a fitted timeline shows. Keys past the clip's end are shown up to twice its
 * length. A clip that holds still for most of its length is fitted to its keys. */
static double fitted_span(const Clip *clip)
{
    if (!clip)
        return ENDLESS_SECONDS;
    const bool keys_end_early = clip->last_key_time > 0 && clip->last_key_time < clip->length / 4;
    if (keys_end_early && !clip->molang_uses)
        return clip->last_key_time * 1.25;
    return fmax(clip_span(clip), fmin(clip->last_key_time, 2 * clip_span(clip)));
}

/* While a clip without an end plays, the playhead crosses the ruler again and again. */
double timeline_playhead(const Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    if (editor->playback->on && clip && clip->length == 0)
        return fmod(editor->cursor->time, ENDLESS_SECONDS);
    return editor->cursor->time;
}

/* The number of steps from the first column to the last. */
static double steps_across(int width)
{
    return max_int(width - 1, 1);
}

/* Only a written length counts. An implied one changes with every new last key, and the view must
 * not jump with it. */
static void fit_if_needed(Timeline *timeline, const Clip *clip, int width)
{
    const double length = clip && clip->length_written ? clip->length : 0;
    const bool is_outdated = timeline->width != width || timeline->length != length;
    if (timeline->step == 0 || (is_outdated && !timeline->zoomed))
        *timeline = (Timeline){
            .step = fitted_span(clip) / steps_across(width), .length = length, .follows = true};
    timeline->width = width;
}

/* A playhead that is out of view is brought to the middle. One that plays off the right edge is put
 * at the left edge instead, so that the view turns like a page. */
static void scroll_to(Timeline *timeline, double playhead, bool playing)
{
    const int column = timeline_column(timeline, playhead);
    if (column >= 0 && column < timeline->width)
        return;
    const bool turns_page = playing && column >= 0;
    double first_step = playhead / timeline->step;
    if (!turns_page)
        first_step -= steps_across(timeline->width) / 2;
    timeline->start = fmax(0, round(first_step) * timeline->step);
}

void timeline_settle(Editor *editor, int width)
{
    Timeline *timeline = editor->timeline;
    fit_if_needed(timeline, session_clip(editor->session), width);
    const double playhead = timeline_playhead(editor);
    if (timeline->follows || playhead != timeline->playhead)
        scroll_to(timeline, playhead, editor->playback->on);
    timeline->playhead = playhead;
    timeline->follows = false;
}

/* The limits keep the column within an int. */
int timeline_column(const Timeline *timeline, double time)
{
    return (int)fmin(fmax(round((time - timeline->start) / timeline->step), -1e6), 1e6);
}

/* The seconds between labels: the least of 1, 2 or 5 times a power of ten that leaves them room. */
static double label_interval(const Timeline *timeline)
{
    static const double factors[] = {1, 2, 5};
    const bool has_long_labels = timeline->start >= 10 || timeline->step < 0.002;
    const int label_columns = has_long_labels ? 8 : 5;
    const double least = timeline->step * label_columns;
    const double power = pow(10, floor(log10(least)));
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        if (factors[i] * power >= least)
            return factors[i] * power;
    return 10 * power;
}

/* A label at the right edge is moved left to fit, and is left out if it then touches another. */
static void draw_labels(const Timeline *timeline, Area area)
{
    const double interval = label_interval(timeline);
    const double first = ceil(timeline->start / interval - 1e-9);
    int first_free_column = 0;
    for (int i = 0; i <= area.width; i++) {
        const double time = (first + i) * interval;
        const int column = timeline_column(timeline, time);
        if (column >= area.width)
            break;
        const NumberText label = number_fixed(time, 6);
        const char *text = label.text;
        if (text_starts_with(text, "0."))
            text++;
        const int x = min_int(column, area.width - (int)strlen(text));
        if (x >= first_free_column)
            first_free_column = area_text(area, x, 0, STYLE_DIM, text) + 1;
    }
}

/* Blanks the label that a marker would cut into, since half a number would be misread. */
static void clear_label_at(Area area, int x)
{
    const Cell *row =
        &area.canvas->cells[(size_t)area.y * (size_t)area.canvas->width + (size_t)area.x];
    int first = x;
    while (first > 0 && row[first - 1].style == STYLE_DIM)
        first--;
    for (int at = first; at < area.width && row[at].style == STYLE_DIM; at++)
        area_put(area, at, 0, ' ', STYLE_PLAIN);
}

/* The columns from a marker to the next one, or to the ruler's end. */
static int room_after(const Timeline *timeline, const Clip *clip, int column, int width)
{
    int end = width;
    for (size_t i = 0; i < clip->marker_count; i++) {
        const int other = timeline_column(timeline, clip->markers[i].time);
        if (other > column)
            end = min_int(end, other);
    }
    return end - column;
}

/* A marker's name follows it as far as there is room. */
static void draw_markers(const Timeline *timeline, const Clip *clip, Area area)
{
    enum { MOST_COLUMNS = 12 };
    for (size_t i = 0; i < clip->marker_count; i++) {
        const Marker *marker = &clip->markers[i];
        const int column = timeline_column(timeline, marker->time);
        if (column < 0 || column >= area.width)
            continue;
        int width = 1;
        if (*marker->name) {
            width = min_int(1 + text_width(marker->name), MOST_COLUMNS);
            width = min_int(width, room_after(timeline, clip, column, area.width));
        }
        for (int x = column; x <= column + width && x < area.width; x++)
            clear_label_at(area, x);
        area_put(area, column, 0, area.canvas->unicode ? 0x25BC : 'v', STYLE_WARNING);
        area_text(area_part(area, column + 1, 0, width - 1, 1), 0, 0, STYLE_WARNING, marker->name);
    }
}

void timeline_draw_ruler(const Editor *editor, Area area)
{
    const Timeline *timeline = editor->timeline;
    draw_labels(timeline, area);
    const Clip *clip = session_clip(editor->session);
    if (clip && area.height > 0)
        draw_markers(timeline, clip, area);
    const Times range = editor->playback->range;
    if (range.kind == TIMES_RANGE) {
        area_put(area, timeline_column(timeline, range.from), 0, '[', STYLE_STRONG);
        area_put(area, timeline_column(timeline, range.to), 0, ']', STYLE_STRONG);
    }
    const int playhead = timeline_column(timeline, timeline_playhead(editor));
    area_restyle(area_part(area, playhead, 0, 1, 1), STYLE_CURSOR);
}
