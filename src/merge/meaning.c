/* Hashes what a value says. Two values count as the same if their 64-bit hashes are. */
#include "merger.h"

#include "keybone/base/number.h"

#include <string.h>

/* The finishing step of SplitMix64, which makes sums of hashes safe. */
uint64_t hash_join(uint64_t a, uint64_t b)
{
    uint64_t hash = (a << 21 | a >> 43) + b * 0x9E3779B97F4A7C15U + 1;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EBU;
    return hash ^ hash >> 31;
}

uint64_t hash_text(const char *text)
{
    return bytes_hash(BYTES_HASH_START, text, strlen(text));
}

static uint64_t hash_span(JsonSpan span)
{
    return bytes_hash(BYTES_HASH_START, span.start, json_span_length(span));
}

const char *identify_child(Arena *arena, const Shape *shape, const JsonNode *child, size_t index)
{
    if (shape->identify)
        return shape->identify(arena, child);
    if (!child->name && shape->is_tuple)
        return arena_printf(arena, "%zu", index);
    return child->name;
}

static uint64_t hash_scalar(Arena *arena, const Shape *shape, const JsonNode *node)
{
    const char *text = json_string(arena, node);
    double number = 0;
    const bool is_quoted_number = text && shape->quotes_numbers && number_parse(text, &number);
    if (is_quoted_number || json_number(node, &number)) {
        if (number == 0)
            number = 0; /* and not -0 */
        return hash_join(JSON_NUMBER, bytes_hash(0, (const char *)&number, sizeof number));
    }
    return hash_join(node->kind, text ? hash_text(text) : hash_span(json_span_of(node)));
}

static uint64_t hash_value(Arena *arena, const Shape *shape, const JsonNode *node)
{
    if (node->kind != JSON_OBJECT && node->kind != JSON_ARRAY)
        return hash_scalar(arena, shape, node);
    uint64_t sum = 0;
    size_t index = 0;
    JSON_EACH (child, node) {
        const Shape *inner = shape_of_child(shape, child);
        const char *id = shape->identify ? shape->identify(arena, child) : NULL;
        if (!id)
            id = child->name;
        if (!inner->is_incidental)
            sum += hash_join(id ? hash_text(id) : index, hash_value(arena, inner, child));
        index++;
    }
    return hash_join(node->kind, sum);
}

uint64_t meaning_of(const Shape *shape, const JsonNode *node)
{
    if (!node)
        return 0;
    Arena arena = {0};
    const uint64_t hash = hash_value(&arena, shape, node);
    arena_free(&arena);
    return hash;
}

uint64_t comments_of(JsonSpan span)
{
    uint64_t sum = 0;
    JsonSpan comment;
    while (json_next_comment(&span, &comment))
        sum += hash_join(0, hash_span(comment));
    return sum;
}

bool say_the_same(const Shape *shape, const JsonNode *a, const JsonNode *b)
{
    if (json_spans_equal(json_span_of(a), json_span_of(b)))
        return true;
    return meaning_of(shape, a) == meaning_of(shape, b) &&
           comments_of(json_span_of(a)) == comments_of(json_span_of(b));
}
