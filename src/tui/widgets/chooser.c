/* Filters a list of names as the user types, and moves the choice through a grid of those that
 * pass.
 */
#include "chooser.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Every word of the filter must be in the name. */
static bool passes(const char *name, const char *filter)
{
    const char *at = filter + strspn(filter, " ");
    while (*at) {
        const size_t length = strcspn(at, " ");
        char *word = mem_strndup(at, length);
        const bool found = text_contains_folded(name, word);
        free(word);
        if (!found)
            return false;
        at += length;
        at += strspn(at, " ");
    }
    return true;
}

/* Looks for the filter's letters in order, with any others between them, as "clp" is in
 * "close-loop". A space matches a hyphen. Gives how much of the name that takes, or NOT_FOUND. */
static size_t match_scattered(const char *name, const char *filter)
{
    size_t length = 0;
    while (*filter) {
        const char letter = name[length];
        if (letter == '\0')
            return NOT_FOUND;
        if (to_lower(letter) == to_lower(*filter) || (*filter == ' ' && letter == '-'))
            filter++;
        length++;
    }
    return length;
}

/* The kinds of match, from best to worst. Within a kind, a shorter match is better. */
enum { RANK_PREFIX = 0, RANK_WORDS = 100, RANK_SCATTERED_FROM_START = 200, RANK_LOOSE = 300 };

/* `item` is the name with its help. Lower is better, and NOT_FOUND is no match. */
static size_t fuzzy_rank(const char *name, const char *item, const char *filter)
{
    if (passes(name, filter)) {
        if (text_starts_with_folded(name, filter))
            return RANK_PREFIX + strlen(name);
        return RANK_WORDS + strlen(name);
    }
    const size_t scattered = match_scattered(name, filter);
    if (scattered != NOT_FOUND && to_lower(*name) == to_lower(*filter))
        return RANK_SCATTERED_FROM_START + scattered;
    if (passes(item, filter))
        return RANK_LOOSE;
    if (scattered != NOT_FOUND)
        return RANK_LOOSE + scattered;
    return NOT_FOUND;
}

/* Names of equal rank keep their order. */
static void insert_by_rank(Chooser *chooser, size_t index, const size_t *ranks)
{
    size_t place = chooser->shown.count;
    ARRAY_PUSH(chooser->shown, index);
    size_t *shown = chooser->shown.items;
    while (place > 0 && ranks[shown[place - 1]] > ranks[index]) {
        shown[place] = shown[place - 1];
        place--;
    }
    shown[place] = index;
}

static void filter_fuzzily(Chooser *chooser, const char *filter)
{
    size_t *ranks = mem_alloc(chooser->names.count, sizeof *ranks);
    for (size_t i = 0; i < chooser->names.count; i++) {
        const char *item = chooser->names.items[i];
        char *name = mem_strndup(item, strcspn(item, "\t"));
        ranks[i] = fuzzy_rank(name, item, filter);
        free(name);
        if (ranks[i] != NOT_FOUND)
            insert_by_rank(chooser, i, ranks);
    }
    free(ranks);
}

/* Of several matches the shortest is the likeliest: "outback" means easeOutBack. */
static void filter_by_words(Chooser *chooser, const char *filter)
{
    size_t shortest = SIZE_MAX;
    bool chosen_is_near = false;
    for (size_t i = 0; i < chooser->names.count; i++) {
        const char *name = chooser->names.items[i];
        if (!passes(name, filter))
            continue;
        const bool is_near = i >= chooser->near_from && i < chooser->near_to;
        const bool is_likelier = is_near == chosen_is_near ? strlen(name) < shortest : is_near;
        if (is_likelier) {
            chosen_is_near = is_near;
            shortest = strlen(name);
            chooser->chosen = chooser->shown.count;
        }
        ARRAY_PUSH(chooser->shown, i);
    }
}

static void show_all(Chooser *chooser, size_t wanted)
{
    for (size_t i = 0; i < chooser->names.count; i++)
        ARRAY_PUSH(chooser->shown, i);
    if (wanted < chooser->names.count)
        chooser->chosen = wanted;
}

void chooser_refilter(Chooser *chooser, size_t wanted)
{
    const char *filter = buffer_text(&chooser->filter.text);
    chooser->shown.count = 0;
    chooser->chosen = 0;
    if (*filter == '\0')
        show_all(chooser, wanted);
    else if (chooser->fuzzy)
        filter_fuzzily(chooser, filter);
    else
        filter_by_words(chooser, filter);
}

size_t chooser_item(const Chooser *chooser)
{
    if (chooser->chosen >= chooser->shown.count)
        return NOT_FOUND;
    return chooser->shown.items[chooser->chosen];
}

/* How many places a key moves the choice. In a single column, Left and Right belong to the filter.
 */
static long step_for(const Chooser *chooser, KeyPress press)
{
    const long columns = max_int(chooser->columns, 1);
    switch (press) {
    case PRESS_UP:
    case CONTROL('P'):
        return -columns;
    case PRESS_DOWN:
    case CONTROL('N'):
        return columns;
    case PRESS_PAGE_UP:
        return -columns * chooser->rows;
    case PRESS_PAGE_DOWN:
        return columns * chooser->rows;
    case PRESS_TAB:
        return 1;
    case PRESS_BACK_TAB:
        return -1;
    case PRESS_LEFT:
        return columns > 1 ? -1 : 0;
    case PRESS_RIGHT:
        return columns > 1 ? 1 : 0;
    default:
        return 0;
    }
}

static void move_choice(Chooser *chooser, long step)
{
    const long place = (long)chooser->chosen + step;
    if (place < 0)
        chooser->chosen = 0;
    else if ((size_t)place >= chooser->shown.count)
        chooser->chosen = chooser->shown.count - 1;
    else
        chooser->chosen = (size_t)place;
}

void chooser_handle(Chooser *chooser, KeyPress press)
{
    const long step = step_for(chooser, press);
    if (step != 0 && chooser->shown.count > 0) {
        move_choice(chooser, step);
        return;
    }
    const size_t length_before = chooser->filter.text.length;
    line_handle(&chooser->filter, press);
    if (chooser->filter.text.length != length_before)
        chooser_refilter(chooser, chooser_item(chooser));
}

size_t chooser_scroll(Chooser *chooser, int columns, int rows)
{
    chooser->columns = max_int(columns, 1);
    chooser->rows = max_int(rows, 1);
    const size_t across = (size_t)chooser->columns;
    const size_t down = (size_t)chooser->rows;
    const size_t row = chooser->chosen / across;
    if (chooser->shown.count <= across * down)
        chooser->top = 0;
    else if (row < chooser->top)
        chooser->top = row;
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
