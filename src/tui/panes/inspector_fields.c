/* The inspector's table of values, with a field for each axis. On a key the fields show what is
 * written, with a line for `pre` and one for `post` if the sides are edited apart. Elsewhere they
 * show what the target plays at the playhead. */
#include "inspector_fields.h"

#include "../cursor.h"
#include "../playback.h"
#include "../styles.h"
#include "inspector.h"
#include "trace.h"

#include "keybone/base/number.h"

#include <string.h>

enum { LABEL_WIDTH = 6, WRITTEN_DECIMALS = 5, PLAYED_DECIMALS = 3 };

const Key *fields_key(const Editor *editor)
{
    if (editor->playback->on)
        return NULL;
    return cursor_key(editor);
}

/* Gives NULL if no key is shown, or if that skips the axis. */
static const Part *written_part(const Editor *editor, size_t axis, bool pre)
{
    const Key *key = fields_key(editor);
    if (!key || key_skips(key, axis))
        return NULL;
    return pre ? &key->pre.part[axis] : &key->post.part[axis];
}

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

const char *inspector_field_text(Editor *editor, Arena *arena, size_t axis, bool pre)
{
    const Part *part = written_part(editor, axis, pre);
    if (!part)
        return arena_strdup(arena, number_fixed(played_value(editor, axis), PLAYED_DECIMALS).text);
    if (part->molang)
        return part->molang->source;
    return arena_strdup(arena, number_text(part->number).text);
}

/* A number that is too wide takes the most decimals that fit, or none. */
static NumberText fit_number(double value, int usual_decimals, int width)
{
    NumberText number = number_fixed(value, usual_decimals);
    for (int decimals = WRITTEN_DECIMALS - 1; decimals >= 0; decimals--) {
        if ((int)strlen(number.text) <= width)
            break;
        number = number_fixed(value, decimals);
    }
    return number;
}

/* Molang is shown by its result, after an equals sign. */
static void add_value(Editor *editor, const Part *part, size_t axis, int width, Buffer *out)
{
    const Key *key = fields_key(editor);
    if (key && key_skips(key, axis)) {
        buffer_add(out, "skip");
        return;
    }
    if (part && !part->molang) {
        buffer_add(out, fit_number(part->number, WRITTEN_DECIMALS, width).text);
        return;
    }
    if (part) {
        buffer_add_char(out, '=');
        width--;
    }
    buffer_add(out, fit_number(played_value(editor, axis), PLAYED_DECIMALS, width).text);
}

static Style field_style(const Part *part, bool current)
{
    if (current)
        return STYLE_CURSOR;
    return part ? STYLE_PLAIN : STYLE_DIM;
}

/* The value is set to the right, between brackets if it is the current one and between spaces if
 * not. */
static void draw_field(Editor *editor, Area field, size_t axis, bool pre, bool current)
{
    const Part *part = written_part(editor, axis, pre);
    const char *ends = current ? "[]" : "  ";
    Buffer text = {0};
    buffer_add_char(&text, ends[0]);
    add_value(editor, part, axis, field.width - 2, &text);
    buffer_add_char(&text, ends[1]);
    const int x = max_int(field.width - (int)text.length, 0);
    area_text(field, x, 0, field_style(part, current), text.data);
    buffer_free(&text);
}

static int field_width(int table_width)
{
    return (table_width - LABEL_WIDTH) / AXIS_COUNT;
}

static void draw_side(Editor *editor, Area line, const char *label, bool pre, bool has_cursor)
{
    const int width = field_width(line.width);
    area_text(line, 1, 0, STYLE_DIM, label);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const Area field = area_part(line, LABEL_WIDTH + (int)axis * width, 0, width, 1);
        draw_field(editor, field, axis, pre, has_cursor && axis == editor->cursor->axis);
    }
}

/* Each name stands over the last digit of its field. */
static void draw_axis_names(Area table)
{
    const int width = field_width(table.width);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const int field_end = LABEL_WIDTH + ((int)axis + 1) * width;
        area_put(table, field_end - 2, 0, (uint32_t)('x' + axis), (Style)(STYLE_AXIS_X + axis));
    }
}

void fields_draw(Editor *editor, Area table)
{
    const Area first_line = area_part(table, 0, 1, table.width, 1);
    const Area second_line = area_part(table, 0, 2, table.width, 1);
    const bool on_pre = editor->cursor->on_pre;
    draw_axis_names(table);
    if (cursor_sides_apart(editor) && !editor->playback->on) {
        draw_side(editor, first_line, "pre", true, on_pre);
        draw_side(editor, second_line, "post", false, !on_pre);
    } else {
        draw_side(editor, first_line, "value", false, true);
    }
}

/* Gives NULL unless the current field is Molang. */
static const Molang *molang_in_hand(const Editor *editor)
{
    const bool pre = editor->cursor->on_pre && cursor_sides_apart(editor);
    const Part *part = written_part(editor, editor->cursor->axis, pre);
    return part ? part->molang : NULL;
}

bool inspector_shows_molang(const Editor *editor)
{
    return molang_in_hand(editor) != NULL;
}

void fields_draw_molang(const Editor *editor, Area line)
{
    const Molang *molang = molang_in_hand(editor);
    if (!molang)
        return;
    const int x = area_text(line, 1, 0, STYLE_DIM, "= ");
    area_text_fitted(line, x, 0, line.width - x - 1, STYLE_PLAIN, molang->source);
}

void fields_click(Editor *editor, int table_width, int x, int y)
{
    if (x < LABEL_WIDTH || y < 0 || y >= FIELD_TABLE_LINES)
        return;
    const size_t axis = (size_t)((x - LABEL_WIDTH) / max_int(field_width(table_width), 1));
    if (axis >= AXIS_COUNT)
        return;
    /* A click on an axis's name counts as one on the field below it. */
    const bool pre = cursor_sides_apart(editor) && y <= 1;
    Cursor *cursor = editor->cursor;
    if (cursor->axis == axis && cursor->on_pre == pre)
        editor_run(editor, "edit");
    cursor->axis = axis;
    cursor->on_pre = pre;
}
