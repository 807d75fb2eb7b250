/* The values at the cursor, and a small curve of the axis in hand. */
#include "inspector.h"

#include "../cursor.h"
#include "../layout.h"
#include "../pane.h"
#include "../playback.h"
#include "../rows.h"
#include "../stage_view.h"
#include "../styles.h"
#include "../timeline.h"
#include "../widgets/plot.h"
#include "trace.h"

#include "keybone/base/number.h"
#include "keybone/edit/operations.h"

#include <math.h>
#include <string.h>

enum { LABEL_WIDTH = 6, FIELD_DECIMALS = 5 };

static double played_value(Editor *editor, size_t axis)
{
    const Channel *channel = cursor_channel(editor);
    if (!channel)
        return channel_default(cursor_channel_kind(editor));
    MolangScope scope = playback_scope(editor);
    const Sampler sampler = sampler_at_cursor(editor, &scope);
    const double value = channel_sample(channel, &sampler, editor->cursor->time).axis[axis];
    molang_scope_free(&scope);
    return value;
}

static const Part *field_part(const Editor *editor, size_t axis, bool pre)
{
    const Key *key = editor->playback->on ? NULL : cursor_key(editor);
    return key ? &(pre ? &key->pre : &key->post)->part[axis] : NULL;
}

const char *inspector_field_text(Editor *editor, Arena *arena, size_t axis, bool pre)
{
    const Part *part = field_part(editor, axis, pre);
    if (part && part->molang)
        return part->molang->source;
    return arena_strdup(arena, part ? number_text(part->number).text
                                    : number_fixed(played_value(editor, axis), 3).text);
}

static void draw_field(Editor *editor, Area field, size_t axis, bool pre, bool in_hand)
{
    const Part *part = field_part(editor, axis, pre);
    const double value = part && !part->molang ? part->number : played_value(editor, axis);
    const int room = field.width - 2 - (part && part->molang ? 1 : 0);
    NumberText number = number_fixed(value, part && !part->molang ? FIELD_DECIMALS : 3);
    for (int decimals = FIELD_DECIMALS - 1; decimals >= 0 && (int)strlen(number.text) > room;
         decimals--)
        number = number_fixed(value, decimals);
    Buffer text = {0};
    buffer_printf(&text, "%c%s%s%c", in_hand ? '[' : ' ', part && part->molang ? "=" : "",
                  number.text, in_hand ? ']' : ' ');
    area_text(field, max_int(field.width - (int)text.length, 0), 0,
              in_hand ? STYLE_CURSOR
              : part  ? STYLE_PLAIN
                      : STYLE_DIM,
              text.data);
    buffer_free(&text);
}

static void draw_values(Editor *editor, Area area)
{
    const bool apart = cursor_sides_apart(editor) && !editor->playback->on;
    const int width = (area.width - LABEL_WIDTH) / AXIS_COUNT;
    area_text(area, 1, 1, STYLE_DIM, apart ? "pre" : "value");
    area_text(area, 1, 2, STYLE_DIM, apart ? "post" : "");
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const int x = LABEL_WIDTH + (int)axis * width;
        area_put(area, x + width - 2, 0, (uint32_t)('x' + axis), (Style)(STYLE_AXIS_X + axis));
        for (int line = 0; line <= (apart ? 1 : 0); line++) {
            const bool pre = apart && line == 0;
            draw_field(editor, area_part(area, x, 1 + line, width, 1), axis, pre,
                       axis == editor->cursor->axis && pre == (apart && editor->cursor->on_pre));
        }
    }
}

static void describe_key(const Channel *channel, const Key *key, Buffer *out)
{
    if (channel && channel->turn_count)
        buffer_add(out, "a list of axis turns");
    else if (!channel || channel->count == 0)
        buffer_add(out, "no keys");
    else if (channel->constant)
        buffer_add(out, "one value for the whole clip");
    else if (!key)
        buffer_add(out, "no key here");
    else
        buffer_printf(out, "%s%s%s",
                      key->holds           ? "step"
                      : key_is_smooth(key) ? "catmullrom"
                                           : "linear",
                      key->curve.easing.family != EASING_NONE ? ", " : "",
                      key->curve.easing.family != EASING_NONE ? easing_name(key->curve.easing)
                                                              : "");
}

static void draw_molang(Editor *editor, Area line)
{
    const Part *part = field_part(editor, editor->cursor->axis,
                                  editor->cursor->on_pre && cursor_sides_apart(editor));
    if (part && part->molang)
        area_text_fitted(line, area_text(line, 1, 0, STYLE_DIM, "= "), 0, line.width - 4,
                         STYLE_PLAIN, part->molang->source);
}

static void draw_curve(Editor *editor, Area area)
{
    const Channel *channel = cursor_channel(editor);
    if (!channel || channel_is_empty(channel) || area.width < 8)
        return;
    MolangScope scope = playback_scope(editor);
    Trace trace = trace_at_cursor(editor, &scope);
    Plot plot = {trace_value, &trace, true, HUGE_VAL, -HUGE_VAL};
    plot_measure(&plot, area.width);
    /* A level line says little, so the other axes are shown with it. */
    for (size_t axis = 0, others = plot.high - plot.low < 1e-9 ? 2 * AXIS_COUNT : 0; axis < others;
         axis++) {
        trace.axis = axis % AXIS_COUNT;
        if (axis < AXIS_COUNT)
            plot_measure(&plot, area.width);
        else
            plot_draw(area, &plot, STYLE_DIM);
    }
    trace.axis = editor->cursor->axis;
    plot_draw(area, &plot, (Style)(STYLE_AXIS_X + editor->cursor->axis));
    const double u = (timeline_playhead(editor) - trace.from) / (trace.to - trace.from);
    if (u >= 0 && u <= 1 + 1e-9)
        area_put(area, (int)lround(u * (area.width - 1)),
                 plot_row(area, &plot, trace_value(&trace, u)), cursor_key(editor) ? 'o' : '+',
                 STYLE_KEY);
    molang_scope_free(&scope);
}

static void draw_title(Editor *editor, Area area)
{
    const Channel *channel = cursor_channel(editor);
    const Key *key = editor->playback->on ? NULL : cursor_key(editor);
    int x = area_text(area, 1, 0, STYLE_STRONG, " ");
    x = area_text_fitted(area, x, 0, area.width - 36, STYLE_STRONG, cursor_row(editor)->name);
    x = area_printf(area, x, 0, STYLE_STRONG, " %s ", channel_name(cursor_channel_kind(editor)));
    if (key && !channel->constant)
        area_printf(area, x, 0, STYLE_PLAIN, " %ss  key %zu of %zu ",
                    number_fixed(key->time, 5).text, (size_t)(key - channel->keys) + 1,
                    channel->count);
}

static void draw_effect(Editor *editor, Area area, EffectKind kind)
{
    const Clip *clip = session_clip(editor->session);
    const Effect *effect = clip_effect_at(clip, kind, editor->cursor->time);
    const JsonNode *entry = effect ? effect->node : NULL;
    const JsonNode *first = json_is(entry, JSON_ARRAY) ? entry->first : entry;
    Arena arena = {0};
    int y = 1;
    area_printf(area, 1, 0, STYLE_STRONG, " %s %s%s", clip_effect_name(clip, kind),
                effect ? effect->time_text : "", entry ? "s " : "");
    if (!entry)
        area_text(area, 1, y, STYLE_DIM, "none here");
    for (const JsonNode *item = first; item; item = item == entry ? NULL : item->next) {
        if (item->kind == JSON_STRING)
            area_text(area, 1, y++, STYLE_PLAIN, json_string(&arena, item));
        JSON_EACH (member, item->kind == JSON_OBJECT ? item : NULL) {
            const char *text = json_string(&arena, member);
            area_text(
                area, area_printf(area, 1, y, STYLE_DIM, "%-8s ", member->name), y, STYLE_PLAIN,
                text ? text
                     : arena_strndup(&arena, member->start, (size_t)(member->end - member->start)));
            y++;
        }
    }
    arena_free(&arena);
}

static int values_width(Area area)
{
    return clamp_int(area.width * 2 / 3 + 2, min_int(36, area.width), 48);
}

/* A click on the field in hand edits it. */
static void click(Editor *editor, Area area, Mouse mouse)
{
    const int x = mouse.x - area.x;
    const int y = mouse.y - area.y;
    const int axis =
        (x - LABEL_WIDTH) / max_int((values_width(area) - LABEL_WIDTH) / AXIS_COUNT, 1);
    const bool pre = cursor_sides_apart(editor) && y <= 2;
    if (x < LABEL_WIDTH || axis >= AXIS_COUNT || y < 1 || y > 3)
        return;
    if (editor->cursor->axis == (size_t)axis && editor->cursor->on_pre == pre)
        editor_run(editor, "edit");
    editor->cursor->axis = (size_t)axis;
    editor->cursor->on_pre = pre;
}

static void draw(Editor *editor, Pane *pane)
{
    const Area area = pane->area;
    area_rule(area, 0);
    if (!cursor_row(editor))
        return;
    if (cursor_row(editor)->kind == ROW_EFFECT) {
        draw_effect(editor, area, cursor_row(editor)->effect);
        return;
    }
    const int values = values_width(area);
    Buffer kind = {0};
    draw_title(editor, area);
    draw_values(editor, area_part(area, 0, 1, values, 3));
    if (!editor->playback->on)
        describe_key(cursor_channel(editor), cursor_key(editor), &kind);
    area_text(area_part(area, 0, 4, values, 1), 1, 0, STYLE_PLAIN, buffer_text(&kind));
    draw_curve(editor, area_part(area, values + 1, 1, area.width - values - 2, area.height - 2));
    draw_molang(editor, area_part(area, 0, area.height - 1, area.width, 1));
    buffer_free(&kind);
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    enum { LINES = 6, TALL_SCREEN = 36, LINES_ON_TALL_SCREEN = 8 };
    if (stage_view_fills_screen(editor) || room->rest.width == 0)
        return false;
    const bool tall = room->screen.height >= TALL_SCREEN;
    pane->area = area_cut_bottom(&room->rest, tall ? LINES_ON_TALL_SCREEN : LINES);
    return true;
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    if (mouse.action == MOUSE_PRESS)
        click(editor, pane->area, mouse);
    else if (mouse.action == MOUSE_WHEEL_UP)
        editor_run(editor, "nudge 1");
    else if (mouse.action == MOUSE_WHEEL_DOWN)
        editor_run(editor, "nudge -1");
}

const PaneKind INSPECTOR_PANE = {.place = place, .draw = draw, .handle = handle};
