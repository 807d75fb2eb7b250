/* The inspector shows what is at the cursor. On a bone or a channel that is a table of values
 * (inspector_fields.c), the kind of key, and a small curve of the current axis. On a row of effects
 * it is the members of the effect. */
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
#include "inspector_fields.h"
#include "trace.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/anim/baked_easing.h"
#include "keybone/base/number.h"
#include "keybone/edit/operations.h"

#include <math.h>

static const char *interpolation_name(const Key *key)
{
    if (key->holds)
        return "step";
    return key_is_smooth(key) ? "catmullrom" : "linear";
}

/* Gives the reason why the cursor has no key with a time, or NULL if it has one. */
static const char *why_no_key(const Channel *channel, const Key *key)
{
    if (channel && channel->turn_count > 0)
        return "a list of axis turns";
    if (!channel || channel->count == 0)
        return "no keys";
    if (channel->constant && key_has_molang(channel->keys))
        return "Molang for the whole clip";
    if (channel->constant)
        return "one value for the whole clip";
    if (!key)
        return "no key here";
    return NULL;
}

/* There is room for one axis, so the curve follows the cursor. A handle is its time and its value.
 */
static void draw_axis_curve(Area line, const Key *key, size_t axis)
{
    const AxisCurve curve = key_axis_curve(key, axis);
    const char *name = key_skips(key, axis) ? "skipped" : axis_curve_name(&curve);
    const int x = area_printf(line, 1, 0, STYLE_PLAIN, "%c %s", "xyz"[axis], name);
    if (curve.kind == CURVE_BEZIER && !key_skips(key, axis))
        area_printf(line, x, 0, STYLE_DIM, "  %ss %s | %ss %s",
                    number_fixed(curve.left.time, 2).text, number_fixed(curve.left.value, 1).text,
                    number_fixed(curve.right.time, 2).text,
                    number_fixed(curve.right.value, 1).text);
}

static void draw_key_kind(const Editor *editor, Area line)
{
    const Key *key = cursor_key(editor);
    const char *reason = why_no_key(cursor_channel(editor), key);
    if (reason) {
        area_text(line, 1, 0, STYLE_PLAIN, reason);
        return;
    }
    if (key->curve.kind == CURVE_BY_AXIS) {
        draw_axis_curve(line, key, editor->cursor->axis);
        return;
    }
    const BakedEasing *baked = cursor_baked_easing(editor);
    if (baked) {
        area_printf(line, 1, 0, STYLE_PLAIN, "%s, baked into %zu keys",
                    easing_name(baked->curve->easing), baked->to - baked->from - 1);
        return;
    }
    const int x = area_text(line, 1, 0, STYLE_PLAIN, interpolation_name(key));
    if (key->curve.easing.family != EASING_NONE)
        area_printf(line, x, 0, STYLE_PLAIN, ", %s", easing_name(key->curve.easing));
}

/* Draws every axis dimly, and widens the plot's range to hold them. */
static void draw_all_axes(Area area, Trace *trace, Plot *plot)
{
    const size_t own_axis = trace->axis;
    trace_measure_all_axes(trace, plot, area.width);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        trace->axis = axis;
        plot_draw(area, plot, STYLE_DIM);
    }
    trace->axis = own_axis;
}

static void mark_playhead(const Editor *editor, Area area, const Trace *trace, const Plot *plot)
{
    const double u = (timeline_playhead(editor) - trace->from) / (trace->to - trace->from);
    const bool in_view = u >= 0 && u <= 1 + 1e-9;
    if (!in_view)
        return;
    const int x = (int)lround(u * (area.width - 1));
    const int y = plot_row(area, plot, trace_value(trace, u));
    area_put(area, x, y, cursor_key(editor) ? 'o' : '+', STYLE_KEY);
}

static void draw_curve(Editor *editor, Area area)
{
    enum { LEAST_WIDTH = 8 };
    const Channel *channel = cursor_channel(editor);
    if (!channel || channel_is_empty(channel) || area.width < LEAST_WIDTH)
        return;
    MolangScope scope = playback_scope(editor);
    Trace trace = trace_at_cursor(editor, &scope);
    Plot plot = trace_plot(&trace);
    plot_measure(&plot, area.width);
    /* A level line says little, so the other axes are shown with it. */
    const bool level = plot.high - plot.low < 1e-9;
    if (level)
        draw_all_axes(area, &trace, &plot);
    /* The table shows which axis this is. In the axis's colour, each gap in the line would cost two
     * changes of colour at every step of the cursor. */
    plot_draw(area, &plot, STYLE_PLAIN);
    mark_playhead(editor, area, &trace, &plot);
    area_mark_picture(area);
    molang_scope_free(&scope);
}

/* The dopesheet may have cut the bone's name, so here the key's time and number give way to it. */
static void draw_title(Editor *editor, Area area)
{
    const Channel *channel = cursor_channel(editor);
    const Key *key = fields_key(editor);
    const char *kind = channel_name(cursor_channel_kind(editor));
    int x = area_text(area, 1, 0, STYLE_STRONG, " ");
    const int name_width = area.width - x - area_text_width(area, kind) - 2;
    x = area_text_fitted(area, x, 0, name_width, STYLE_STRONG, cursor_row(editor)->name);
    x = area_printf(area, x, 0, STYLE_STRONG, " %s ", kind);
    if (!key || channel->constant)
        return;
    Buffer place = {0};
    buffer_printf(&place, " %ss ", number_fixed(key->time, 5).text);
    const size_t time_length = place.length;
    const Channel *shown = channel_folded(session_clip(editor->session), channel);
    const Key *shown_key = shown == channel ? key : channel_key_at(shown, key->time);
    buffer_printf(&place, " key %zu of %zu ", (size_t)(shown_key - shown->keys) + 1, shown->count);
    if (x + (int)place.length > area.width + 1)
        buffer_truncate(&place, time_length);
    if (x + (int)place.length <= area.width + 1)
        area_text(area, x, 0, STYLE_PLAIN, place.data);
    buffer_free(&place);
}

/* A string is shown without its quotes, and any other value as it is written. */
static const char *member_text(Arena *arena, const JsonNode *member)
{
    const char *string = json_string(arena, member);
    if (string)
        return string;
    return arena_strndup(arena, member->start, (size_t)(member->end - member->start));
}

/* An effect is a string, or an object with a line for each member. Gives the next line. */
static int draw_effect(Area area, int y, const JsonNode *effect)
{
    Arena arena = {0};
    if (effect->kind == JSON_STRING) {
        area_sentence(area, 1, y, STYLE_PLAIN, json_string(&arena, effect));
        y++;
    } else if (effect->kind == JSON_OBJECT) {
        JSON_EACH (member, effect) {
            const int x = area_printf(area, 1, y, STYLE_DIM, "%-8s ", member->name);
            area_sentence(area, x, y, STYLE_PLAIN, member_text(&arena, member));
            y++;
        }
    }
    arena_free(&arena);
    return y;
}

/* What is written at a time is one effect or a list of them. */
static void draw_effects(Editor *editor, Area area, EffectKind kind)
{
    const Clip *clip = session_clip(editor->session);
    const Effect *entry = clip_effect_at(clip, kind, editor->cursor->time);
    const int x = area_printf(area, 1, 0, STYLE_STRONG, " %s ", clip_effect_name(clip, kind));
    if (!entry) {
        area_text(area, 1, 1, STYLE_DIM, "none here");
        return;
    }
    area_printf(area, x, 0, STYLE_STRONG, "%ss ", entry->time_text);
    if (entry->node->kind != JSON_ARRAY) {
        draw_effect(area, 1, entry->node);
        return;
    }
    int y = 1;
    JSON_EACH (effect, entry->node)
        y = draw_effect(area, y, effect);
}

/* The table takes about two thirds of the pane, and the curve has the rest. */
static int table_width(Area area)
{
    enum { LEAST = 36, MOST = 48 };
    return clamp_int(area.width * 2 / 3 + 2, min_int(LEAST, area.width), MOST);
}

/* The small curve would only repeat those that stand between the dopesheet and this pane. */
static bool has_curves_above(const Editor *editor)
{
    const Pane *curves = pane_of(editor, &CURVES_PANE);
    return curves->shown && !curves->open;
}

static void draw_channel(Editor *editor, Area area)
{
    const int width = table_width(area);
    draw_title(editor, area);
    fields_draw(editor, area_part(area, 0, 1, width, FIELD_TABLE_LINES));
    if (!editor->playback->on)
        draw_key_kind(editor, area_part(area, 0, 1 + FIELD_TABLE_LINES, width, 1));
    if (!has_curves_above(editor))
        draw_curve(editor, area_part(area, width + 1, 1, area.width - width - 2, area.height - 2));
    const Area last_line = area_part(area, 0, area.height - 1, area.width, 1);
    fields_draw_molang(editor, last_line);
    /* The table's last line is free unless the key has two sides. */
    if (!cursor_sides_apart(editor))
        inspector_draw_world(editor, area_part(area, 0, FIELD_TABLE_LINES, width, 1));
    else if (!inspector_shows_molang(editor))
        inspector_draw_world(editor, last_line);
}

static void draw(Editor *editor, Pane *pane)
{
    const Row *row = cursor_row(editor);
    area_rule(pane->area, 0);
    if (!row)
        return;
    if (row->kind == ROW_EFFECT)
        draw_effects(editor, pane->area, row->effect);
    else
        draw_channel(editor, pane->area);
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    enum { LINES = 6 };
    if (stage_view_fills_screen(editor) || room->rest.width == 0)
        return false;
    pane->area = area_cut_bottom(&room->rest, LINES);
    return true;
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    const Area area = pane->area;
    if (mouse.action == MOUSE_PRESS)
        fields_click(editor, table_width(area), mouse.x - area.x, mouse.y - area.y - 1);
    else if (mouse.action == MOUSE_WHEEL_UP)
        editor_run(editor, "nudge 1");
    else if (mouse.action == MOUSE_WHEEL_DOWN)
        editor_run(editor, "nudge -1");
}

const PaneKind INSPECTOR_PANE = {.place = place, .draw = draw, .handle = handle};
