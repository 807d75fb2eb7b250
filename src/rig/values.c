/* Reads the numbers, vectors and flags of geometry files and projects. */
#include "values.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

const char *const FACE_NAMES[FACE_COUNT] = {"east", "north", "west", "south", "up", "down"};

bool read_number(const JsonNode *node, double *value)
{
    Arena arena = {0};
    const bool read = json_is(node, JSON_STRING) ? number_parse(json_string(&arena, node), value)
                                                 : json_number(node, value);
    *value = number_limited(*value);
    arena_free(&arena);
    return read;
}

bool read_numbers(const JsonNode *node, double *values, size_t count)
{
    if (!json_is(node, JSON_ARRAY))
        return false;
    const JsonNode *item = node->first;
    for (size_t i = 0; item && i < count; i++, item = item->next)
        read_number(item, &values[i]);
    return true;
}

bool read_vec3(const JsonNode *node, Vec3 *value)
{
    return read_numbers(node, value->axis, AXIS_COUNT);
}

void read_flag(const JsonNode *node, bool *value)
{
    if (node)
        *value = node->kind == JSON_TRUE || text_starts_with_folded(node->start, "\"true\"");
}

size_t read_index(const JsonNode *node, size_t count)
{
    double index = 0;
    if (!read_number(node, &index) || index < 0 || index >= (double)count || index != floor(index))
        return NOT_FOUND;
    return (size_t)index;
}

unsigned char read_quarter_turns(const JsonNode *node)
{
    double degrees = 0;
    read_number(node, &degrees);
    return (unsigned char)(lround(degrees / 90) & 3);
}
