/* Writes the numbers and Molang of a data point, in the file's signs. */
#include "parts.h"

#include "keybone/base/number.h"

#include <math.h>
#include <string.h>

/* Blockbench would save anything smaller with an exponent, and then misread it. */
static const double SMALLEST_NUMBER = 0.000001;

JsonNew *project_new_number(Arena *arena, double number)
{
    return json_new_number(arena, fabs(number) < SMALLEST_NUMBER ? 0 : number);
}

/* Blockbench negates an expression term by term, which goes wrong at a comparison or a choice
 * outside brackets. */
static bool needs_brackets(const Molang *molang, const char *source)
{
    if (molang->uses & MOLANG_USES_STATEMENTS)
        return false;
    int depth = 0;
    for (const char *at = source; *at; at++) {
        if (*at == '(')
            depth++;
        else if (*at == ')')
            depth--;
        else if (depth == 0 && strchr("<>=?&|!", *at))
            return true;
    }
    return false;
}

/* Molang that does not parse was not negated when it was read. */
static const char *molang_text(const KeyframeWriter *writer, const Molang *molang, size_t axis)
{
    Arena *arena = &writer->json->arena;
    if (molang->fault != MOLANG_VALID)
        return molang->source;
    const char *source = molang->source;
    if (project_negates(writer->header, writer->kind, axis))
        source = project_negate_molang(arena, molang);
    if (project_versions_differ(writer->kind, axis) && needs_brackets(molang, source))
        return arena_printf(arena, "(%s)", source);
    return source;
}

static JsonNew *new_part(const KeyframeWriter *writer, const Part *part, size_t axis, bool quoted)
{
    Arena *arena = &writer->json->arena;
    if (part->molang)
        return json_new_string(arena, molang_text(writer, part->molang, axis));
    const bool negate = project_negates(writer->header, writer->kind, axis);
    JsonNew *number = project_new_number(arena, negate ? -part->number : part->number);
    return quoted ? json_new_string(arena, number->text) : number;
}

JsonNew *project_new_point(const KeyframeWriter *writer, const Value *value)
{
    JsonNew *point = json_new_container(&writer->json->arena, JSON_NEW_OBJECT);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        json_new_add(point, POINT_AXES[axis],
                     new_part(writer, &value->part[axis], axis, writer->quotes_numbers));
    return point;
}

void project_update_point(const KeyframeWriter *writer, const JsonNode *point, const Value *old,
                          const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (part_equal(&old->part[axis], &value->part[axis]))
            continue;
        const JsonNode *node = json_get(point, POINT_AXES[axis]);
        const bool held_number = node && !old->part[axis].molang;
        const bool quoted = held_number ? node->kind == JSON_STRING : writer->quotes_numbers;
        json_edit_put(writer->json, point, POINT_AXES[axis],
                      new_part(writer, &value->part[axis], axis, quoted));
    }
}

void project_write_without_exponent(JsonEdit *edit, const JsonNode *node)
{
    Arena *arena = &edit->arena;
    double number = 0;
    format_read_number(arena, node, &number);
    JsonNew *digits = project_new_number(arena, number);
    json_edit_replace(edit, node,
                      node->kind == JSON_STRING ? json_new_string(arena, digits->text) : digits);
}
