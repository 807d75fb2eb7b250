/* Writes a constant channel's value on its track, as in "0, math.sin(q.anim_time * 90…, 15". When
 * the three axes do not fit, the longest Molang gives way first, so that every axis is still seen.
 * Where too little of it would be left to read, its result at the playhead takes its place, as in
 * "0, =12.5, 15". A number is never cut, since a part of it would read as another number. */
#include "dopesheet_value.h"

#include "../cursor.h"
#include "../playback.h"
#include "../styles.h"
#include "trace.h"

#include "keybone/base/number.h"

#include <string.h>

enum { MOST_DECIMALS = 5, RESULT_DECIMALS = 1, SEPARATOR_WIDTH = 2 };
/* Most expressions start with "math.sin(q.anim_time", so fewer columns tell none from another. */
enum { LEAST_MOLANG_WIDTH = 24 };

typedef struct {
    Buffer text;
    int width; /* the columns that it gets */
    bool is_molang;
} Field;

typedef struct {
    Field axes[AXIS_COUNT];
    size_t count;
} Fields;

/* Each run of spaces and line breaks becomes one space. No more is copied than could be shown. */
static void add_molang(Buffer *out, const char *source, int columns)
{
    enum { MOST_BYTES_A_COLUMN = 8 };
    static const char spaces[] = " \t\r\n";
    const size_t enough = (size_t)(columns + 1) * MOST_BYTES_A_COLUMN;
    const char *at = source + strspn(source, spaces);
    while (*at && out->length < enough) {
        const size_t gap = strspn(at, spaces);
        if (gap == 0)
            buffer_add_char(out, *at++);
        else if (at[gap])
            buffer_add_char(out, ' ');
        at += gap;
    }
    if (out->length == 0)
        buffer_add(out, "\"\"");
}

static bool parts_read_alike(const Part *a, const Part *b)
{
    if (a->molang && b->molang)
        return strcmp(a->molang->source, b->molang->source) == 0;
    return !a->molang && !b->molang && a->number == b->number;
}

/* A bend is one angle. One expression for all three axes is shown once, as is an even scale. */
static size_t axes_to_show(const Channel *channel)
{
    const Part *parts = channel->keys[0].post.part;
    const bool alike = parts_read_alike(parts, parts + 1) && parts_read_alike(parts, parts + 2);
    const bool once = alike && (parts[0].molang || channel->kind == CHANNEL_SCALE);
    return once || channel->kind == CHANNEL_BEND ? 1 : AXIS_COUNT;
}

/* With `results`, each Molang is replaced by its axis of them. */
static Fields make_fields(Area area, const Channel *channel, const Vec3 *results, int decimals)
{
    Fields fields = {.count = axes_to_show(channel)};
    for (size_t axis = 0; axis < fields.count; axis++) {
        const Part *part = &channel->keys[0].post.part[axis];
        Field *field = &fields.axes[axis];
        field->is_molang = part->molang && !results;
        if (field->is_molang)
            add_molang(&field->text, part->molang->source, area.width);
        else if (part->molang)
            buffer_printf(&field->text, "=%s",
                          number_fixed(results->axis[axis], RESULT_DECIMALS).text);
        else
            buffer_add(&field->text, number_fixed(part->number, decimals).text);
        field->width = area_text_width(area, field->text.data);
    }
    return fields;
}

static void free_fields(Fields *fields)
{
    for (size_t axis = 0; axis < fields->count; axis++)
        buffer_free(&fields->axes[axis].text);
}

/* The width of them all, if no Molang gets more than `molang_width`. */
static int total_width(const Fields *fields, int molang_width)
{
    int total = ((int)fields->count - 1) * SEPARATOR_WIDTH;
    for (size_t axis = 0; axis < fields->count; axis++) {
        const Field *field = &fields->axes[axis];
        total += field->is_molang ? min_int(field->width, molang_width) : field->width;
    }
    return total;
}

static Vec3 sample_at_playhead(Editor *editor, const Row *row, const Channel *channel)
{
    MolangScope scope = playback_scope(editor);
    const Sampler sampler = sampler_of_channel(editor, row->name, channel->kind, &scope);
    const Vec3 results = channel_sample(channel, &sampler, editor->cursor->time);
    molang_scope_free(&scope);
    return results;
}

/* Numbers lose decimals only when the Molang's results do not make enough room. */
static Fields fit_results(Area area, const Channel *channel, Vec3 results)
{
    for (int decimals = MOST_DECIMALS;; decimals--) {
        Fields fields = make_fields(area, channel, &results, decimals);
        if (decimals == 1 || total_width(&fields, 0) <= area.width)
            return fields;
        free_fields(&fields);
    }
}

static Fields fit_fields(Editor *editor, Area area, const Row *row, const Channel *channel)
{
    Fields fields = make_fields(area, channel, NULL, MOST_DECIMALS);
    /* In playback the results would change too fast to read, and cost bytes in every frame. */
    if (!editor->playback->on && total_width(&fields, LEAST_MOLANG_WIDTH) > area.width) {
        free_fields(&fields);
        return fit_results(area, channel, sample_at_playhead(editor, row, channel));
    }
    int molang_width = max_int(area.width, LEAST_MOLANG_WIDTH);
    while (molang_width > LEAST_MOLANG_WIDTH && total_width(&fields, molang_width) > area.width)
        molang_width--;
    for (size_t axis = 0; axis < fields.count; axis++)
        if (fields.axes[axis].is_molang)
            fields.axes[axis].width = min_int(fields.axes[axis].width, molang_width);
    return fields;
}

int dopesheet_draw_value(Editor *editor, Area area, const Row *row, const Channel *channel)
{
    if (channel->turn_count > 0)
        return area_printf(area, 0, 0, STYLE_PLAIN, "%zu axis turn%s", channel->turn_count,
                           channel->turn_count == 1 ? "" : "s");
    Fields fields = fit_fields(editor, area, row, channel);
    int x = 0;
    for (size_t axis = 0; axis < fields.count; axis++) {
        const Field *field = &fields.axes[axis];
        if (axis > 0)
            x = area_text(area, x, 0, STYLE_PLAIN, ", ");
        if (x + field->width > area.width && field->is_molang && x < area.width) {
            area_sentence(area, x, 0, STYLE_PLAIN, field->text.data);
            x = area.width;
            break;
        }
        if (x + field->width > area.width) {
            x = area_text(area, x, 0, STYLE_PLAIN, area.canvas->unicode ? "\u2026" : "...");
            break;
        }
        area_sentence(area_part(area, x, 0, field->width, 1), 0, 0, STYLE_PLAIN, field->text.data);
        x += field->width;
    }
    free_fields(&fields);
    return x;
}
