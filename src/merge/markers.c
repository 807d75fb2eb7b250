/* Turns hunks, which may start and end anywhere, into conflict markers, which need lines of their
 * own. A hunk sheds the lines that its sides share, and then takes in the rest of its first and
 * last lines. A line that is too long to read, such as a whole project, is broken instead. */
#include "keybone/merge/merge.h"

#include "keybone/base/text.h"

#include <string.h>

/* How many bytes a hunk may grow by at each end. */
enum { LONGEST_CONTEXT = 160 };

typedef struct {
    const char *text[SIDE_COUNT];
    size_t length; /* of ours */
} Texts;

static bool is_line_start(const Texts *texts, size_t side, size_t offset)
{
    return offset == 0 || texts->text[side][offset - 1] == '\n';
}

static bool are_line_starts(const Texts *texts, const size_t offsets[SIDE_COUNT])
{
    return is_line_start(texts, 0, offsets[0]) && is_line_start(texts, 1, offsets[1]);
}

static void shift(size_t offsets[SIDE_COUNT], ptrdiff_t distance)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        offsets[side] += (size_t)distance;
}

static bool has_both_sides(const size_t start[SIDE_COUNT], const size_t end[SIDE_COUNT])
{
    return start[0] < end[0] && start[1] < end[1];
}

static void shed_shared_lines(const Texts *texts, Hunk *hunk)
{
    size_t at[SIDE_COUNT] = {hunk->start[0], hunk->start[1]};
    while (has_both_sides(at, hunk->end) && texts->text[0][at[0]] == texts->text[1][at[1]]) {
        shift(at, 1);
        if (are_line_starts(texts, at))
            memcpy(hunk->start, at, sizeof at);
    }
    memcpy(at, hunk->end, sizeof at);
    while (has_both_sides(hunk->start, at) &&
           texts->text[0][at[0] - 1] == texts->text[1][at[1] - 1]) {
        shift(at, -1);
        if (are_line_starts(texts, at))
            memcpy(hunk->end, at, sizeof at);
    }
}

/* The text between hunks is the same in both outcomes, so ours is searched for both. `limit` is the
 * end of the hunk before. */
static void reach_line_start(const Texts *texts, size_t limit, Hunk *hunk)
{
    size_t at = hunk->start[0];
    while (at > limit && !is_line_start(texts, 0, at) && hunk->start[0] - at < LONGEST_CONTEXT)
        at--;
    if (at == limit || is_line_start(texts, 0, at))
        shift(hunk->start, -(ptrdiff_t)(hunk->start[0] - at));
}

/* `limit` is the start of the hunk after. */
static void reach_line_end(const Texts *texts, size_t limit, Hunk *hunk)
{
    if (are_line_starts(texts, hunk->end))
        return;
    for (size_t at = hunk->end[0]; at <= limit && at - hunk->end[0] <= LONGEST_CONTEXT; at++) {
        const bool ends_line = at > hunk->end[0] && is_line_start(texts, 0, at);
        if (ends_line || at == texts->length) {
            shift(hunk->end, (ptrdiff_t)(at - hunk->end[0]));
            return;
        }
    }
}

/* Hunks that are close on one line become one. */
static Hunks fit_to_lines(const Merge *merge, const Texts *texts)
{
    Hunks hunks = {0};
    ARRAY_EACH (const Hunk, found, merge->hunks) {
        Hunk hunk = *found;
        Hunk *last = hunks.count ? &hunks.items[hunks.count - 1] : NULL;
        shed_shared_lines(texts, &hunk);
        if (last)
            reach_line_end(texts, hunk.start[0], last);
        reach_line_start(texts, last ? last->end[0] : 0, &hunk);
        if (last && last->end[0] == hunk.start[0] && !are_line_starts(texts, last->end))
            memcpy(last->end, hunk.end, sizeof hunk.end);
        else
            ARRAY_PUSH(hunks, hunk);
    }
    if (hunks.count > 0)
        reach_line_end(texts, texts->length, &hunks.items[hunks.count - 1]);
    ARRAY_EACH (Hunk, hunk, hunks)
        shed_shared_lines(texts, hunk);
    return hunks;
}

void conflict_describe(const Conflict *conflict, Buffer *out)
{
    Buffer text = {0};
    if (conflict->clip)
        buffer_add(&text, conflict->clip);
    if (*conflict->place)
        buffer_add_listed(&text, ", ", conflict->place);
    buffer_add_listed(&text, ": ", conflict->reason);
    text_escape(out, text.data, text.length);
    buffer_free(&text);
}

static void end_line(Buffer *out, const char *newline)
{
    if (out->length > 0 && out->data[out->length - 1] != '\n')
        buffer_add(out, newline);
}

void merge_write_markers(const Merge *merge, Buffer *out, MarkedConflicts *marked)
{
    const Texts texts = {{buffer_text(&merge->outcomes[0]), buffer_text(&merge->outcomes[1])},
                         merge->outcomes[0].length};
    const char *ours = texts.text[VERSION_OURS];
    const char *newline = strstr(ours, "\r\n") ? "\r\n" : "\n";
    Hunks hunks = fit_to_lines(merge, &texts);
    size_t copied = 0;
    TextPlace place = {0};
    ARRAY_EACH (const Hunk, hunk, hunks) {
        buffer_append(out, ours + copied, hunk->start[0] - copied);
        end_line(out, newline);
        text_advance(&place, buffer_text(out), out->length);
        ARRAY_PUSH(*marked, (MarkedConflict){hunk->conflict, place.line});
        buffer_add(out, "<<<<<<< ours (");
        conflict_describe(hunk->conflict, out);
        buffer_printf(out, ")%s", newline);
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            buffer_append(out, texts.text[side] + hunk->start[side],
                          hunk->end[side] - hunk->start[side]);
            end_line(out, newline);
            buffer_printf(out, "%s%s", side == VERSION_OURS ? "=======" : ">>>>>>> theirs",
                          newline);
        }
        copied = hunk->end[0];
    }
    buffer_append(out, ours + copied, texts.length - copied);
    ARRAY_FREE(hunks);
}
