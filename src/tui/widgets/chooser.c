#include "chooser.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Every word of the filter must be in the name. */
static bool passes(const char *name, const char *filter)
{
    bool found = true;
    for (filter += strspn(filter, " "); found && *filter; filter += strspn(filter, " ")) {
        char *word = mem_strndup(filter, strcspn(filter, " "));
        found = text_contains_folded(name, word);
        filter += strlen(word);
        free(word);
    }
    return found;
}

/* Lower is better: the name's start, a part of it, words of its help, then scattered letters. */
static size_t fuzzy_rank(const char *item, const char *filter)
{
    enum { TIER = 100 };
    char *name = mem_strndup(item, strcspn(item, "\t"));
    const char *wanted = filter;
    size_t spread = 0;
    for (const char *at = name; *at && *wanted; at++, spread++)
        wanted += to_lower(*at) == to_lower(*wanted) || (*wanted == ' ' && *at == '-') ? 1 : 0;
    size_t rank = NOT_FOUND;
    if (passes(name, filter))
        rank = (text_starts_with_folded(name, filter) ? 0 : TIER) + strlen(name);
    else if (!*wanted && to_lower(*name) == to_lower(*filter))
        rank = (size_t)2 * TIER + spread;
    else if (passes(item, filter) || !*wanted)
        rank = (size_t)3 * TIER + (passes(item, filter) ? 0 : spread);
    free(name);
    return rank;
}

static void refilter_fuzzily(Chooser *chooser, const char *filter)
{
    size_t *ranks = mem_alloc(chooser->names.count, sizeof *ranks);
    for (size_t i = 0; i < chooser->names.count; i++) {
        ranks[i] = fuzzy_rank(chooser->names.items[i], filter);
        if (ranks[i] == NOT_FOUND)
            continue;
        size_t place = chooser->shown.count;
        ARRAY_PUSH(chooser->shown, i);
        for (; place > 0 && ranks[chooser->shown.items[place - 1]] > ranks[i]; place--)
            chooser->shown.items[place] = chooser->shown.items[place - 1];
        chooser->shown.items[place] = i;
    }
    free(ranks);
}

/* Of several matches the shortest is the likeliest: "outback" means easeOutBack. */
void chooser_refilter(Chooser *chooser, size_t wanted)
{
    const char *filter = buffer_text(&chooser->filter.text);
    size_t shortest = NOT_FOUND;
    chooser->shown.count = chooser->chosen = 0;
    if (chooser->fuzzy && *filter) {
        refilter_fuzzily(chooser, filter);
        return;
    }
    for (size_t i = 0; i < chooser->names.count; i++) {
        const size_t length = strlen(chooser->names.items[i]);
        if (!passes(chooser->names.items[i], filter))
            continue;
        if (*filter ? length < shortest : i == wanted) {
            chooser->chosen = chooser->shown.count;
            shortest = length;
        }
        ARRAY_PUSH(chooser->shown, i);
    }
}

size_t chooser_item(const Chooser *chooser)
{
    return chooser->chosen < chooser->shown.count ? chooser->shown.items[chooser->chosen]
                                                  : NOT_FOUND;
}

static long step_for(const Chooser *chooser, KeyPress press)
{
    const long row = max_int(chooser->columns, 1);
    switch (press) {
    case PRESS_UP:
    case CONTROL('P'):
        return -row;
    case PRESS_DOWN:
    case CONTROL('N'):
        return row;
    case PRESS_PAGE_UP:
        return -row * chooser->rows;
    case PRESS_PAGE_DOWN:
        return row * chooser->rows;
    case PRESS_TAB:
        return 1;
    case PRESS_BACK_TAB:
        return -1;
    default:
        return row > 1 && (press == PRESS_LEFT || press == PRESS_RIGHT)
                   ? (press == PRESS_LEFT ? -1 : 1)
                   : 0;
    }
}

void chooser_handle(Chooser *chooser, KeyPress press)
{
    const long step = step_for(chooser, press);
    const size_t length = chooser->filter.text.length;
    const long place = (long)chooser->chosen + step;
    if (step && chooser->shown.count)
        chooser->chosen = place < 0                              ? 0
                          : (size_t)place < chooser->shown.count ? (size_t)place
                                                                 : chooser->shown.count - 1;
    else if (line_handle(&chooser->filter, press) && chooser->filter.text.length != length)
        chooser_refilter(chooser, chooser_item(chooser));
}

size_t chooser_scroll(Chooser *chooser, int columns, int rows)
{
    chooser->columns = max_int(columns, 1);
    chooser->rows = max_int(rows, 1);
    const size_t across = (size_t)chooser->columns;
    const size_t down = (size_t)chooser->rows;
    const size_t row = chooser->chosen / across;
    if (row < chooser->top || chooser->shown.count <= across * down)
        chooser->top = chooser->shown.count <= across * down ? 0 : row;
    else if (row >= chooser->top + down)
        chooser->top = row - down + 1;
    return chooser->top * across;
}

void chooser_draw_footer(const Chooser *chooser, Area footer, const char *label, const char *hint)
{
    area_fill(footer, ' ', STYLE_PLAIN);
    area_printf(footer, 0, 0, STYLE_DIM, "%zu of %zu.  %s", chooser->shown.count,
                chooser->names.count, hint);
    const int x = area_text(footer, 0, 1, STYLE_STRONG, label);
    line_draw(&chooser->filter, area_part(footer, x, 1, footer.width - x, 1));
}

void chooser_free(Chooser *chooser)
{
    buffer_free(&chooser->filter.text);
    strings_free(&chooser->names);
    ARRAY_FREE(chooser->shown);
}
