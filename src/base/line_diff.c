/* Myers' greedy search, a bounded number of edits at a time: when a round runs out, it keeps the
 * path that got furthest and starts again there. So small changes get the shortest diff, and the
 * time for large ones stays proportional to the text. */
#include "keybone/base/line_diff.h"

#include <stdlib.h>
#include <string.h>

enum { CONTEXT_LINES = 3, EDITS_A_ROUND = 512, NO_PATH = -1 };

typedef struct {
    const char *start;
    size_t length; /* with its line end */
    bool changed;
    size_t place_length; /* of what stands before `start`; see line_diff_by_place */
} Line;

typedef ARRAY(Line) Lines;

/* `old` and `new` are the lines that are still to be compared. A path through them lies on a
 * diagonal, which is the old lines that it has passed minus the new ones. For each number of edits
 * and each diagonal, `reach` holds how many old lines the best path has passed, or NO_PATH. */
typedef struct {
    Line *old, *new;
    long old_count, new_count;
    long *reach;
} Search;

/* The last edit of a path, and how many old lines the path has passed with it, or NO_PATH. */
typedef struct {
    bool adds; /* it adds a new line; otherwise it removes an old one */
    long old_passed;
} Step;

/* A place in both texts, while the diff is being written. */
typedef struct {
    const Line *old, *new;
    const Line *old_first, *new_first;
    const Line *old_end, *new_end;
} Cursor;

static Lines split_lines(const Buffer *text)
{
    Lines lines = {0};
    const char *end = buffer_text(text) + text->length;
    for (const char *start = buffer_text(text); start < end;) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        const char *next = newline ? newline + 1 : end;
        ARRAY_PUSH(lines, (Line){start, (size_t)(next - start), false, 0});
        start = next;
    }
    /* An unchanged line after the last one ends every scan. */
    ARRAY_PUSH(lines, (Line){end, 0, false, 0});
    lines.count--;
    return lines;
}

/* Row n of the table has the 2n + 1 diagonals from -n to n, and so starts at n * n. */
static long *reach_at(const Search *search, long edits, long diagonal)
{
    return &search->reach[edits * edits + edits + diagonal];
}

/* Finds the best edit that ends on this diagonal: adding a line to the path on the next diagonal,
 * or removing one from the path on the previous diagonal. */
static Step step_onto(const Search *search, long edits, long diagonal)
{
    long by_adding = NO_PATH;
    long by_removing = NO_PATH;
    if (diagonal < edits) {
        const long old_passed = *reach_at(search, edits - 1, diagonal + 1);
        if (old_passed - diagonal <= search->new_count)
            by_adding = old_passed;
    }
    if (diagonal > -edits) {
        const long old_passed = *reach_at(search, edits - 1, diagonal - 1);
        if (old_passed != NO_PATH && old_passed < search->old_count)
            by_removing = old_passed + 1;
    }
    if (by_adding >= by_removing)
        return (Step){.adds = true, .old_passed = by_adding};
    return (Step){.adds = false, .old_passed = by_removing};
}

/* Follows a diagonal while the lines are equal, and returns how many old lines are then passed. */
static long skip_equal_lines(const Search *search, long old_passed, long diagonal)
{
    if (old_passed == NO_PATH)
        return NO_PATH;
    while (old_passed < search->old_count && old_passed - diagonal < search->new_count) {
        const Line *old = &search->old[old_passed];
        const Line *new = &search->new[old_passed - diagonal];
        if (old->length != new->length || memcmp(old->start, new->start, old->length) != 0)
            break;
        old_passed++;
    }
    return old_passed;
}

/* Walks a path backward to mark the lines that it changes, and moves the search to its end. */
static void accept_path(Search *search, long edits, long diagonal)
{
    const long old_passed = *reach_at(search, edits, diagonal);
    const long new_passed = old_passed - diagonal;
    for (; edits > 0; edits--) {
        const Step step = step_onto(search, edits, diagonal);
        if (step.adds) {
            search->new[step.old_passed - diagonal - 1].changed = true;
            diagonal++;
        } else {
            search->old[step.old_passed - 1].changed = true;
            diagonal--;
        }
    }
    search->old += old_passed;
    search->old_count -= old_passed;
    search->new += new_passed;
    search->new_count -= new_passed;
}

static void search_one_round(Search *search)
{
    for (long edits = 0;; edits++) {
        long best_diagonal = 0;
        long most_passed = -1; /* old and new lines together */
        for (long diagonal = -edits; diagonal <= edits; diagonal += 2) {
            const long start = edits > 0 ? step_onto(search, edits, diagonal).old_passed : 0;
            const long old_passed = skip_equal_lines(search, start, diagonal);
            const long new_passed = old_passed - diagonal;
            *reach_at(search, edits, diagonal) = old_passed;
            if (old_passed != NO_PATH && old_passed + new_passed > most_passed) {
                most_passed = old_passed + new_passed;
                best_diagonal = diagonal;
            }
        }
        if (most_passed == search->old_count + search->new_count || edits == EDITS_A_ROUND) {
            accept_path(search, edits, best_diagonal);
            return;
        }
    }
}

static void add_line(Buffer *out, char mark, const Line *line)
{
    buffer_add_char(out, mark);
    buffer_append(out, line->start, line->length);
    if (line->start[line->length - 1] != '\n')
        buffer_add(out, "\n\\ No newline at end of file\n");
}

/* Counts the unchanged lines up to the next change or the end. */
static size_t unchanged_run(const Cursor *at)
{
    size_t run = 0;
    while (at->old + run < at->old_end && !at->old[run].changed && !at->new[run].changed)
        run++;
    return run;
}

static bool reaches_end(const Cursor *at, size_t run)
{
    return at->old + run == at->old_end && at->new + run == at->new_end;
}

static void add_context(Buffer *out, Cursor *at, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_line(out, ' ', &at->old[i]);
    at->old += count;
    at->new += count;
}

/* Adds changes and the lines between them, until a gap is too long to be the context of both. */
static void add_hunk_body(Buffer *out, Cursor *at)
{
    for (;;) {
        const size_t run = unchanged_run(at);
        if (run > (size_t)2 * CONTEXT_LINES || reaches_end(at, run)) {
            add_context(out, at, run < CONTEXT_LINES ? run : CONTEXT_LINES);
            return;
        }
        add_context(out, at, run);
        for (; at->old->changed; at->old++)
            add_line(out, '-', at->old);
        for (; at->new->changed; at->new ++)
            add_line(out, '+', at->new);
    }
}

/* Lines count from 1, but an empty range is given by the number of the line before it. */
static void add_range(Buffer *out, char sign, ptrdiff_t lines_before, ptrdiff_t count)
{
    buffer_printf(out, " %c%td,%td", sign, count > 0 ? lines_before + 1 : lines_before, count);
}

/* Adds the hunk that starts at the cursor, and moves the cursor past it. */
static void add_hunk(Buffer *out, Cursor *at)
{
    const Cursor start = *at;
    Buffer body = {0};
    add_hunk_body(&body, at);
    buffer_add(out, "@@");
    add_range(out, '-', start.old - start.old_first, at->old - start.old);
    add_range(out, '+', start.new - start.new_first, at->new - start.new);
    buffer_add(out, " @@\n");
    buffer_append(out, body.data, body.length);
    buffer_free(&body);
}

static void mark_changes(Lines *old, Lines *new)
{
    const size_t table_size = (size_t)(EDITS_A_ROUND + 1) * (EDITS_A_ROUND + 1);
    Search search = {.old = old->items,
                     .new = new->items,
                     .old_count = (long)old->count,
                     .new_count = (long)new->count,
                     .reach = mem_alloc(table_size, sizeof(long))};
    while (search.old_count > 0 || search.new_count > 0)
        search_one_round(&search);
    free(search.reach);
}

KeptLines line_diff_kept(const Buffer *before, const Buffer *after)
{
    Lines old = split_lines(before);
    Lines new = split_lines(after);
    KeptLines kept = {0};
    mark_changes(&old, &new);
    const Line *counterpart = new.items;
    ARRAY_EACH (const Line, line, old) {
        if (line->changed)
            continue;
        while (counterpart->changed)
            counterpart++;
        ARRAY_PUSH(kept, (KeptLine){(size_t)(line->start - before->data),
                                    (size_t)(counterpart->start - after->data), line->length});
        counterpart++;
    }
    ARRAY_FREE(old);
    ARRAY_FREE(new);
    return kept;
}

void line_diff(const char *path, const Buffer *before, const Buffer *after, Buffer *out)
{
    Lines old = split_lines(before);
    Lines new = split_lines(after);
    mark_changes(&old, &new);
    Cursor at = {.old = old.items,
                 .new = new.items,
                 .old_first = old.items,
                 .new_first = new.items,
                 .old_end = old.items + old.count,
                 .new_end = new.items + new.count};
    size_t run = unchanged_run(&at);
    if (!reaches_end(&at, run))
        buffer_printf(out, "--- %s\n+++ %s\n", path, path);
    while (!reaches_end(&at, run)) {
        if (run > CONTEXT_LINES) {
            at.old += run - CONTEXT_LINES;
            at.new += run - CONTEXT_LINES;
        }
        add_hunk(out, &at);
        run = unchanged_run(&at);
    }
    ARRAY_FREE(old);
    ARRAY_FREE(new);
}

static Lines split_placed_lines(const Buffer *text)
{
    Lines lines = split_lines(text);
    ARRAY_EACH (Line, line, lines) {
        const char *place_end = memchr(line->start, PLACE_END, line->length);
        line->place_length = (size_t)(place_end + 1 - line->start);
        line->start += line->place_length;
        line->length -= line->place_length;
    }
    return lines;
}

/* `previous` is the line that was last added, or NULL. */
static void add_placed_line(Buffer *out, char mark, const Line *line, const Line *previous)
{
    const size_t length = line->place_length;
    const bool is_same_place = previous && previous->place_length == length &&
                               memcmp(previous->start - length, line->start - length, length) == 0;
    if (!is_same_place)
        buffer_printf(out, "@@ %.*s @@\n", (int)length - 1, line->start - length);
    add_line(out, mark, line);
}

void line_diff_by_place(const char *path, const Buffer *before, const Buffer *after, Buffer *out)
{
    Lines old = split_placed_lines(before);
    Lines new = split_placed_lines(after);
    mark_changes(&old, &new);
    const Line *previous = NULL;
    size_t i = 0;
    size_t j = 0;
    while (i < old.count || j < new.count) {
        const bool removes = old.items[i].changed;
        if (!removes && !new.items[j].changed) {
            i++;
            j++;
            continue;
        }
        if (!previous)
            buffer_printf(out, "--- %s\n+++ %s\n", path, path);
        const Line *line = removes ? &old.items[i++] : &new.items[j++];
        add_placed_line(out, removes ? '-' : '+', line, previous);
        previous = line;
    }
    ARRAY_FREE(old);
    ARRAY_FREE(new);
}
