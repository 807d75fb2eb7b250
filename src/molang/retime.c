/* Rewrites query.anim_time so that an expression follows its keys in time. A bracket that is
 * already a straight function of the clock is folded into the new one, so that going there and
 * back gives the first text. */
#include "tree.h"

#include "keybone/base/number.h"
#include "keybone/base/splice.h"

#include <math.h>

enum { DECIMALS = 9 };

/* scale * clock + offset */
typedef struct {
    const MolangNode *clock;
    double scale, offset;
} Line;

static bool read_line(const MolangNode *node, Line *line)
{
    const MolangNode *left = node->first;
    const MolangNode *right = left ? left->next : NULL;
    if (node->kind == NODE_NAME && node->name_kind == NAME_ANIM_TIME) {
        *line = (Line){node, 1, 0};
        return true;
    }
    if (node->kind == NODE_SUBTRACT && right && left->kind == NODE_NUMBER &&
        read_line(right, line)) {
        *line = (Line){line->clock, -line->scale, left->number - line->offset};
        return true;
    }
    const bool arithmetic =
        node->kind == NODE_MULTIPLY || node->kind == NODE_ADD || node->kind == NODE_SUBTRACT;
    if (!arithmetic || !right || right->kind != NODE_NUMBER || !read_line(left, line))
        return false;
    if (node->kind == NODE_MULTIPLY)
        *line = (Line){line->clock, line->scale * right->number, line->offset * right->number};
    else
        line->offset += node->kind == NODE_ADD ? right->number : -right->number;
    return true;
}

/* Ten decimals are written, and the tenth is what going back may be off by. */
static double tidy(double value)
{
    const double short_form = number_round(value, DECIMALS - 3);
    return fabs(value - short_form) < 1e-9 * fmax(1, fabs(value)) ? short_form : value;
}

static void write_line(const char *source, Line line, bool bracket, Buffer *out)
{
    const double scale = tidy(line.scale);
    const double offset = tidy(line.offset);
    const bool bare = !bracket || (scale == 1 && offset == 0);
    buffer_add(out, bare ? "" : "(");
    if (scale < 0)
        buffer_printf(out, "%s - ", number_text(offset).text);
    buffer_append(out, source + line.clock->start, line.clock->end - line.clock->start);
    if (fabs(scale) != 1)
        buffer_printf(out, " * %s", number_text(fabs(scale)).text);
    if (scale >= 0 && offset != 0)
        buffer_printf(out, " %c %s", offset < 0 ? '-' : '+', number_text(fabs(offset)).text);
    buffer_add(out, bare ? "" : ")");
}

static void retime_node(const char *source, const MolangNode *node, MolangClock clock,
                        Splices *splices)
{
    Line line;
    const bool whole = node->kind == NODE_GROUP ? clock.wrap == 0 && read_line(node->first, &line)
                                                : node->kind == NODE_NAME && read_line(node, &line);
    if (!whole) {
        for (const MolangNode *child = node->first; child; child = child->next)
            retime_node(source, child, clock, splices);
        return;
    }
    Buffer text = {0};
    buffer_add(&text, clock.wrap > 0 ? "math.mod(" : "");
    write_line(
        source,
        (Line){line.clock, line.scale * clock.scale, line.scale * clock.offset + line.offset},
        clock.wrap == 0, &text);
    if (clock.wrap > 0)
        buffer_printf(&text, ", %s)", number_text(clock.wrap).text);
    splices_add_text(splices, node->start, node->end, text.data);
    buffer_free(&text);
}

void molang_retime(const Molang *expression, MolangClock clock, Buffer *out)
{
    Splices splices = {0};
    Buffer text = {0};
    buffer_add(&text, expression->source);
    retime_node(expression->source, expression->root, clock, &splices);
    splices_apply(&splices, &text, NULL);
    buffer_add(out, buffer_text(&text));
    buffer_free(&text);
    splices_free(&splices);
}
