/* The input is a file, a 0 byte, and then edits to its bytes for each side in turn. Whatever they
 * make of it, a merge of JSON gives JSON for either winner, and the two differ only in its hunks.
 */
#include "fuzz.h"
#include "keybone/json/json_items.h"
#include "keybone/merge/merge.h"

#include <string.h>

/* Each edit is four bytes: a place, how many bytes to remove there, and a byte to put in or 0. */
static void edit_sides(const uint8_t *at, const uint8_t *end, Buffer sides[SIDE_COUNT])
{
    for (size_t turn = 0; end - at >= 4; at += 4, turn++) {
        Buffer *text = &sides[turn % SIDE_COUNT];
        const size_t start = (size_t)(at[0] << 8 | at[1]) % (text->length + 1);
        const size_t stop = start + at[2] % (text->length - start + 1);
        buffer_replace(text, start, stop, (const char *)&at[3], at[3] != 0);
    }
}

static bool is_json(const Buffer *text)
{
    Arena arena = {0};
    Error error;
    const bool parses = json_parse(&arena, "", buffer_text(text), text->length, 0, &error) != NULL;
    arena_free(&arena);
    return parses;
}

static void check_hunks(const Merge *merge)
{
    JsonSpan between[SIDE_COUNT];
    for (size_t i = 0; i <= merge->hunks.count; i++) {
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            const Buffer *text = &merge->outcomes[side];
            const size_t start = i > 0 ? merge->hunks.items[i - 1].end[side] : 0;
            const size_t end =
                i < merge->hunks.count ? merge->hunks.items[i].start[side] : text->length;
            hold(start <= end && end <= text->length);
            between[side] = (JsonSpan){buffer_text(text) + start, buffer_text(text) + end};
        }
        hold(json_spans_equal(between[0], between[1]));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t length = strnlen((const char *)data, size);
    Buffer base = text_of(data, length);
    Buffer sides[SIDE_COUNT] = {text_of(data, length), text_of(data, length)};
    if (length < size)
        edit_sides(data + length + 1, data + size, sides);
    Merge merge = merge_texts(&base, &sides[VERSION_OURS], &sides[VERSION_THEIRS], NULL);
    Buffer marked = {0};
    MarkedConflicts conflicts = {0};
    check_hunks(&merge);
    merge_write_markers(&merge, &marked, &conflicts);
    if (merge.method == MERGED_BY_MEANING && is_json(&sides[0]) && is_json(&sides[1]))
        hold(is_json(&merge.outcomes[0]) && is_json(&merge.outcomes[1]));
    ARRAY_FREE(conflicts);
    buffer_free(&marked);
    merge_free(&merge);
    buffer_free(&sides[0]);
    buffer_free(&sides[1]);
    buffer_free(&base);
    return 0;
}
