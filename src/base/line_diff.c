/* Myers' greedy search, a bounded number of edits at a time: when a round runs out, it keeps the
 * path that got furthest and starts again there. So small changes get the shortest diff, and the
 * time for large ones stays proportional to the text. */
#include "keybone/base/line_diff.h"

#include <stdlib.h>
#include <string.h>

enum { CONTEXT_LINES = 3, EDITS_A_ROUND = 512 };

typedef struct {
    const char *start;
    size_t length; /* with its line end */
    bool changed;
} Line;

typedef ARRAY(Line) Lines;

/* The lines not yet compared, and for each number of edits and each diagonal (old lines passed
 * minus new lines passed), how many old lines the best path has passed, or -1. */
typedef struct {
    Line *old, *new;
    long old_count, new_count;
    long *reach;
} Search;

static Lines split_lines(const Buffer *text)
{
    Lines lines = {0};
    const char *end = buffer_text(text) + text->length;
    for (const char *start = buffer_text(text); start < end;) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        const char *next = newline ? newline + 1 : end;
        ARRAY_PUSH(lines, (Line){start, (size_t)(next - start), false});
        start = next;
    }
    /* An unchanged line after the last one ends every scan. */
    ARRAY_PUSH(lines, (Line){end, 0, false});
    lines.count--;
    return lines;
}

static long *reach_at(const Search *search, long edits, long diagonal)
{
    return &search->reach[edits * edits + edits + diagonal];
}

/* Where a path on this diagonal stands after its last edit, or -1 if there is none. */
static long step_onto(const Search *search, long edits, long diagonal, bool *added)
{
    long by_adding = diagonal < edits ? *reach_at(search, edits - 1, diagonal + 1) : -1;
    long by_removing = diagonal > -edits ? *reach_at(search, edits - 1, diagonal - 1) : -1;
    if (by_adding - diagonal > search->new_count)
        by_adding = -1;
    by_removing = by_removing < 0 || by_removing == search->old_count ? -1 : by_removing + 1;
    *added = by_adding >= by_removing;
    return *added ? by_adding : by_removing;
}

static long slide(const Search *search, long old, long diagonal)
{
    for (; old >= 0 && old < search->old_count && old - diagonal < search->new_count; old++) {
        const Line *a = &search->old[old];
        const Line *b = &search->new[old - diagonal];
        if (a->length != b->length || memcmp(a->start, b->start, a->length) != 0)
            break;
    }
    return old;
}

static void accept_path(Search *search, long edits, long diagonal)
{
    const long old_passed = *reach_at(search, edits, diagonal);
    const long new_passed = old_passed - diagonal;
    for (; edits > 0; edits--) {
        bool added = false;
        const long old = step_onto(search, edits, diagonal, &added);
        (added ? &search->new[old - diagonal - 1] : &search->old[old - 1])->changed = true;
        diagonal += added ? 1 : -1;
    }
    search->old += old_passed;
    search->old_count -= old_passed;
    search->new += new_passed;
    search->new_count -= new_passed;
}

static void search_one_round(Search *search)
{
    for (long edits = 0;; edits++) {
        long best = 0;
        long most_passed = -1;
        for (long diagonal = -edits; diagonal <= edits; diagonal += 2) {
            bool added = false;
            const long old =
                slide(search, edits ? step_onto(search, edits, diagonal, &added) : 0, diagonal);
            *reach_at(search, edits, diagonal) = old;
            if (old >= 0 && 2 * old - diagonal > most_passed) {
                most_passed = 2 * old - diagonal;
                best = diagonal;
            }
        }
        if (most_passed == search->old_count + search->new_count || edits == EDITS_A_ROUND) {
            accept_path(search, edits, best);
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

/* Unchanged lines from here to the next change or the end. */
static size_t common_run(const Lines *old, size_t a, const Lines *new, size_t b)
{
    size_t run = 0;
    while (a + run < old->count && !old->items[a + run].changed && !new->items[b + run].changed)
        run++;
    return run;
}

/* Adds the hunk that starts at lines *a and *b, and steps past it. */
static void add_hunk(Buffer *out, const Lines *old, size_t *a, const Lines *new, size_t *b)
{
    const size_t old_start = *a;
    const size_t new_start = *b;
    Buffer body = {0};
    for (bool last = false; !last;) {
        size_t run = common_run(old, *a, new, *b);
        last =
            run > (size_t)2 * CONTEXT_LINES || (*a + run == old->count && *b + run == new->count);
        if (last && run > CONTEXT_LINES)
            run = CONTEXT_LINES;
        for (; run > 0; run--, (*b)++)
            add_line(&body, ' ', &old->items[(*a)++]);
        while (old->items[*a].changed)
            add_line(&body, '-', &old->items[(*a)++]);
        while (new->items[*b].changed)
            add_line(&body, '+', &new->items[(*b)++]);
    }
    buffer_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", old_start + (*a > old_start ? 1 : 0),
                  *a - old_start, new_start + (*b > new_start ? 1 : 0), *b - new_start);
    buffer_append(out, body.data, body.length);
    buffer_free(&body);
}

void line_diff(const char *path, const Buffer *before, const Buffer *after, Buffer *out)
{
    Lines old = split_lines(before);
    Lines new = split_lines(after);
    Search search = {old.items, new.items, (long)old.count, (long)new.count,
                     mem_alloc((size_t)(EDITS_A_ROUND + 1) * (EDITS_A_ROUND + 1), sizeof(long))};
    while (search.old_count || search.new_count)
        search_one_round(&search);
    free(search.reach);

    for (size_t a = 0, b = 0;;) {
        const size_t run = common_run(&old, a, &new, b);
        if (a + run == old.count && b + run == new.count)
            break;
        if (a + b == 0)
            buffer_printf(out, "--- %s\n+++ %s\n", path, path);
        a += run > CONTEXT_LINES ? run - CONTEXT_LINES : 0;
        b += run > CONTEXT_LINES ? run - CONTEXT_LINES : 0;
        add_hunk(out, &old, &a, &new, &b);
    }
    ARRAY_FREE(old);
    ARRAY_FREE(new);
}
