/* The three-way merge of lines that git itself would make, for a text that cannot be merged by
 * meaning. A line of the base that both sides have kept is an anchor, and what lies between two
 * anchors is taken from the side that has changed it. */
#include "merger.h"

#include "keybone/base/line_diff.h"

static void add_stretch(Merge *merge, const JsonSpan spans[VERSION_COUNT])
{
    static const Conflict conflict = {.place = "", .reason = "both sides changed these lines"};
    JsonSpan taken[SIDE_COUNT] = {spans[VERSION_OURS], spans[VERSION_THEIRS]};
    if (json_spans_equal(spans[VERSION_THEIRS], spans[VERSION_BASE]))
        taken[VERSION_THEIRS] = taken[VERSION_OURS];
    else if (json_spans_equal(spans[VERSION_OURS], spans[VERSION_BASE]))
        taken[VERSION_OURS] = taken[VERSION_THEIRS];
    Hunk hunk = {.conflict = &conflict};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Buffer *outcome = &merge->outcomes[side];
        hunk.start[side] = outcome->length;
        buffer_append(outcome, taken[side].start, json_span_length(taken[side]));
        hunk.end[side] = outcome->length;
    }
    if (!json_spans_equal(taken[0], taken[1]))
        ARRAY_PUSH(merge->hunks, hunk);
}

/* Adds the text of each version from where its span ends to these offsets. */
static void advance(Merge *merge, const Buffer *const texts[VERSION_COUNT],
                    const size_t offsets[VERSION_COUNT], JsonSpan spans[VERSION_COUNT])
{
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        spans[version] =
            (JsonSpan){spans[version].end, buffer_text(texts[version]) + offsets[version]};
    add_stretch(merge, spans);
}

void merge_lines(Merge *merge, const Buffer *const texts[VERSION_COUNT])
{
    KeptLines ours = line_diff_kept(texts[VERSION_BASE], texts[VERSION_OURS]);
    KeptLines theirs = line_diff_kept(texts[VERSION_BASE], texts[VERSION_THEIRS]);
    JsonSpan spans[VERSION_COUNT];
    size_t offsets[VERSION_COUNT];
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        spans[version].end = buffer_text(texts[version]);
    size_t next = 0;
    ARRAY_EACH (const KeptLine, line, ours) {
        while (next < theirs.count && theirs.items[next].before < line->before)
            next++;
        if (next == theirs.count || theirs.items[next].before != line->before)
            continue;
        offsets[VERSION_BASE] = line->before;
        offsets[VERSION_OURS] = line->after;
        offsets[VERSION_THEIRS] = theirs.items[next].after;
        advance(merge, texts, offsets, spans);
        for (MergeVersion version = 0; version < VERSION_COUNT; version++)
            offsets[version] += line->length;
        advance(merge, texts, offsets, spans);
    }
    for (MergeVersion version = 0; version < VERSION_COUNT; version++)
        offsets[version] = texts[version]->length;
    advance(merge, texts, offsets, spans);
    merge->method = MERGED_BY_LINES;
    ARRAY_FREE(ours);
    ARRAY_FREE(theirs);
}
