/* Rewrites the clip's clock so that an expression follows its keys when they move in time. A
 * bracket that is already a linear function of the clock, such as (q.anim_time * 2), is merged
 * with the new function. So a retime and its inverse give the original text back. */
#include "tree.h"

#include "keybone/base/number.h"
#include "keybone/base/splice.h"
#include "keybone/base/text.h"

#include <math.h>

enum { SHORT_DECIMALS = 6 };

/* The linear function scale * clock + offset. */
typedef struct {
    const MolangNode *clock;
    double scale, offset;
} Line;

/* Recognises the forms that write_line writes, and gives false for any other. */
static bool read_line(const MolangNode *node, NameKind name, Line *line)
{
    if (node->kind == NODE_NAME && node->name_kind == name) {
        *line = (Line){node, 1, 0};
        return true;
    }
    if (node->kind != NODE_MULTIPLY && node->kind != NODE_ADD && node->kind != NODE_SUBTRACT)
        return false;
    const MolangNode *left = node->first;
    const MolangNode *right = left->next;
    if (node->kind == NODE_SUBTRACT && left->kind == NODE_NUMBER) {
        if (!read_line(right, name, line))
            return false;
        *line = (Line){line->clock, -line->scale, left->number - line->offset};
        return true;
    }
    if (right->kind != NODE_NUMBER || !read_line(left, name, line))
        return false;
    if (node->kind == NODE_MULTIPLY)
        *line = (Line){line->clock, line->scale * right->number, line->offset * right->number};
    else if (node->kind == NODE_ADD)
        line->offset += right->number;
    else
        line->offset -= right->number;
    return true;
}

/* Numbers are written with ten decimals, so after a retime and its inverse the tenth may be off.
 * This turns 0.9999999999 back into 1. */
static double drop_rounding_error(double value)
{
    const double short_form = number_round(value, SHORT_DECIMALS);
    return fabs(value - short_form) < 1e-9 * fmax(1, fabs(value)) ? short_form : value;
}

static void write_line(const char *source, Line line, bool bracket, Buffer *out)
{
    const double scale = drop_rounding_error(line.scale);
    const double offset = drop_rounding_error(line.offset);
    const bool is_clock_alone = scale == 1 && offset == 0;
    const bool bracketed = bracket && !is_clock_alone;
    if (bracketed)
        buffer_add(out, "(");
    if (scale < 0)
        buffer_printf(out, "%s - ", number_text(offset).text);
    buffer_append(out, source + line.clock->start, line.clock->end - line.clock->start);
    if (fabs(scale) != 1)
        buffer_printf(out, " * %s", number_text(fabs(scale)).text);
    if (scale >= 0 && offset != 0)
        buffer_printf(out, " %c %s", offset < 0 ? '-' : '+', number_text(fabs(offset)).text);
    if (bracketed)
        buffer_add(out, ")");
}

/* Whether the node is replaced as a whole: it is the clock, or a bracket around a linear function
 * of it. A clock that wraps is not linear, so it cannot be merged with such a bracket. */
static bool read_replaceable(const MolangNode *node, NameKind name, MolangClock clock, Line *line)
{
    if (node->kind == NODE_NAME)
        return read_line(node, name, line);
    if (node->kind == NODE_GROUP && clock.wrap == 0)
        return read_line(node->first, name, line);
    return false;
}

static void retime_node(const char *source, const MolangNode *node, NameKind name,
                        MolangClock clock, Splices *splices)
{
    Line line;
    if (!read_replaceable(node, name, clock, &line)) {
        for (const MolangNode *child = node_first_read(node); child; child = child->next)
            retime_node(source, child, name, clock, splices);
        return;
    }
    Buffer text = {0};
    const Line merged = {line.clock, line.scale * clock.scale,
                         line.scale * clock.offset + line.offset};
    /* The brackets of "return(q.anim_time * 2)" may go, and the words must stay apart. */
    if (node->start > 0 && is_letter(source[node->start - 1]))
        buffer_add(&text, " ");
    if (clock.wrap > 0)
        buffer_add(&text, "math.mod(");
    write_line(source, merged, clock.wrap == 0, &text);
    if (clock.wrap > 0)
        buffer_printf(&text, ", %s)", number_text(clock.wrap).text);
    splices_add_text(splices, node->start, node->end, text.data);
    buffer_free(&text);
}

/* Frees the splices. */
static void add_spliced(const char *source, Splices *splices, Buffer *out)
{
    Buffer text = {0};
    buffer_add(&text, source);
    splices_apply(splices, &text, NULL);
    buffer_add(out, buffer_text(&text));
    buffer_free(&text);
    splices_free(splices);
}

void molang_retime(const Molang *expression, MolangClock clock, Buffer *out)
{
    Splices splices = {0};
    retime_node(expression->source, expression->root, NAME_ANIM_TIME, clock, &splices);
    add_spliced(expression->source, &splices, out);
}

void molang_delay_life_time(const Molang *expression, double seconds, Buffer *out)
{
    const MolangClock in_seconds = {1, -seconds, 0};
    const MolangClock in_ticks = {1, -seconds * TICKS_IN_A_SECOND, 0};
    Splices splices = {0};
    retime_node(expression->source, expression->root, NAME_LIFE_TIME, in_seconds, &splices);
    retime_node(expression->source, expression->root, NAME_LIFE_TICKS, in_ticks, &splices);
    add_spliced(expression->source, &splices, out);
}
