/* Which times the dopesheet's columns stand for, and the ruler above them. */
#include "timeline.h"

#include "cursor.h"
#include "playback.h"
#include "styles.h"

#include "keybone/base/number.h"

#include <math.h>
#include <string.h>

/* A clip that holds still for most of its length is fitted by its keys. */
static double fitted_span(const Clip *clip)
{
    if (!clip)
        return ENDLESS_SECONDS;
    if (clip->last_key_time > 0 && clip->last_key_time < clip->length / 4 && !clip->molang_uses)
        return clip->last_key_time * 1.25;
    return fmax(clip_span(clip), fmin(clip->last_key_time, 2 * clip_span(clip)));
}

double timeline_playhead(const Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    return editor->playback->on && clip && clip->length == 0
               ? fmod(editor->cursor->time, ENDLESS_SECONDS)
               : editor->cursor->time;
}

/* An implied length changes with every new last key, and the view must not jump with it. */
void timeline_settle(Editor *editor, int width)
{
    Timeline *timeline = editor->timeline;
    const Clip *clip = session_clip(editor->session);
    const double length = clip && clip->length_written ? clip->length : 0;
    const double columns = max_int(width - 1, 1);
    if (timeline->step == 0 ||
        (!timeline->zoomed && (timeline->width != width || timeline->length != length)))
        *timeline = (Timeline){
            .step = fitted_span(clip) / columns, .width = width, .length = length, .follows = true};
    const double playhead = timeline_playhead(editor);
    const int column = timeline_column(timeline, playhead);
    if ((timeline->follows || playhead != timeline->playhead) && (column < 0 || column >= width))
        timeline->start = fmax(0, round(playhead / timeline->step -
                                        columns * (column < 0 || !editor->playback->on ? 0.5 : 0)) *
                                      timeline->step);
    timeline->width = width;
    timeline->playhead = playhead;
    timeline->follows = false;
}

int timeline_column(const Timeline *timeline, double time)
{
    return (int)fmin(fmax(round((time - timeline->start) / timeline->step), -1e6), 1e6);
}

/* 1, 2 or 5 times a power of ten, with room for the labels between. */
static double label_interval(const Timeline *timeline)
{
    static const double factors[] = {1, 2, 5, 10};
    const double least = timeline->step * (timeline->start >= 10 || timeline->step < 0.002 ? 8 : 5);
    const double power = pow(10, floor(log10(least)));
    size_t i = 0;
    while (i + 1 < COUNT_OF(factors) && factors[i] * power < least)
        i++;
    return factors[i] * power;
}

void timeline_draw_ruler(const Editor *editor, Area area)
{
    const Timeline *timeline = editor->timeline;
    const double interval = label_interval(timeline);
    for (int i = 0, free_from = 0; i <= area.width; i++) {
        const double time = (ceil(timeline->start / interval - 1e-9) + i) * interval;
        const NumberText label = number_fixed(time, 6);
        const char *text = label.text + (label.text[0] == '0' && label.text[1] == '.' ? 1 : 0);
        const int column = timeline_column(timeline, time);
        const int x = min_int(column, area.width - (int)strlen(text));
        if (column >= area.width)
            break;
        if (x >= free_from)
            free_from = area_text(area, x, 0, STYLE_DIM, text) + 1;
    }
    const Times range = editor->playback->range;
    if (range.kind == TIMES_RANGE) {
        area_put(area, timeline_column(timeline, range.from), 0, '[', STYLE_STRONG);
        area_put(area, timeline_column(timeline, range.to), 0, ']', STYLE_STRONG);
    }
    area_restyle(area_part(area, timeline_column(timeline, timeline_playhead(editor)), 0, 1, 1),
                 STYLE_CURSOR);
}
