/* A name is shortened by keeping the characters nearest to its landmarks. These are the places
 * where it first differs from each rival and, with less weight, its two ends. Beside
 * `wing_feather_right_outer_tip`, `wing_feather_left_outer_tip` becomes something like
 * `…left_outer_tip`. */
#include "short_name.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { ELLIPSIS = 0x2026 };
/* What a step away from a landmark costs. A word is read forwards, so that way is cheaper. */
enum { STEP_FORWARD = 2, STEP_BACK = 5, STEP_INTO_WORD = 3 };
/* What the two ends cost, where a place of difference costs nothing. A name's start mostly repeats
 * its parent's, so it is kept only when there is room to spare. */
enum { FIRST_LETTER = 20, LAST_LETTER = 2, FAR_AWAY = 1 << 30 };

typedef struct {
    char text[8];  /* one character */
    size_t offset; /* in the name, in bytes */
    int width;
    int cost; /* the cheapest are kept */
    bool kept;
} Letter;

typedef ARRAY(Letter) Letters;

static Letters split_letters(Area area, const char *name)
{
    Letters letters = {0};
    const char *end = name + strlen(name);
    for (const char *at = name; at < end;) {
        const char *start = at;
        Letter letter = {.offset = (size_t)(start - name), .cost = FAR_AWAY};
        utf8_decode(&at, end);
        memcpy(letter.text, start, (size_t)(at - start));
        letter.width = area_text_width(area, letter.text);
        ARRAY_PUSH(letters, letter);
    }
    return letters;
}

/* If the rival only goes on where the name ends, the name's last letter is marked. */
static void mark_difference(Letters *letters, const char *name, const char *rival)
{
    size_t shared = 0;
    while (name[shared] && name[shared] == rival[shared])
        shared++;
    size_t index = 0;
    while (index + 1 < letters->count && letters->items[index + 1].offset <= shared)
        index++;
    letters->items[index].cost = 0;
}

/* Words are joined as in `left_arm` or `leftArm`. `letter` is not the name's first. */
static bool starts_word(const Letter *letter)
{
    const char before = letter[-1].text[0];
    const char own = letter->text[0];
    return before == '_' || (before >= 'a' && before <= 'z' && own >= 'A' && own <= 'Z');
}

static void spread_costs(Letters *letters)
{
    Letter *items = letters->items;
    const size_t last = letters->count - 1;
    items[0].cost = min_int(items[0].cost, FIRST_LETTER);
    items[last].cost = min_int(items[last].cost, LAST_LETTER);
    for (size_t i = 1; i <= last; i++) {
        const int step = STEP_FORWARD + (starts_word(&items[i]) ? STEP_INTO_WORD : 0);
        items[i].cost = min_int(items[i].cost, items[i - 1].cost + step);
    }
    for (size_t i = last; i > 0; i--) {
        const int step = starts_word(&items[i]) ? STEP_BACK + STEP_INTO_WORD : STEP_FORWARD;
        items[i - 1].cost = min_int(items[i - 1].cost, items[i].cost + step);
    }
}

/* A tie goes to the later letter, which tells the name from a more similar rival. Gives NULL if all
 * are kept. */
static Letter *cheapest_left_out(Letters *letters)
{
    Letter *cheapest = NULL;
    ARRAY_EACH (Letter, letter, *letters)
        if (!letter->kept && (!cheapest || letter->cost <= cheapest->cost))
            cheapest = letter;
    return cheapest;
}

/* Keeping a letter cuts a gap in two, shortens it or closes it, and each gap takes a column. */
static int width_of_keeping(const Letters *letters, const Letter *letter)
{
    const bool gap_before = letter > letters->items && !letter[-1].kept;
    const bool gap_after = letter + 1 < letters->items + letters->count && !letter[1].kept;
    return letter->width + (int)gap_before + (int)gap_after - 1;
}

static void choose_letters(Letters *letters, int room)
{
    int width = 1;
    for (Letter *letter = cheapest_left_out(letters); letter; letter = cheapest_left_out(letters)) {
        const int added = width_of_keeping(letters, letter);
        if (width + added > room)
            return;
        width += added;
        letter->kept = true;
    }
}

int short_name_draw(Area area, Style style, const char *name, const RivalNames *rivals)
{
    if (area_text_width(area, name) <= area.width)
        return area_text(area, 0, 0, style, name);
    Letters letters = split_letters(area, name);
    if (letters.count == 0)
        return 0;
    for (size_t i = 0; i < rivals->count; i++)
        mark_difference(&letters, name, rivals->items[i]);
    spread_costs(&letters);
    choose_letters(&letters, area.width);
    int x = 0;
    for (size_t i = 0; i < letters.count; i++) {
        if (letters.items[i].kept)
            x = area_text(area, x, 0, style, letters.items[i].text);
        else if (i == 0 || letters.items[i - 1].kept)
            area_put(area, x++, 0, area_glyph(area, ELLIPSIS, '~'), style);
    }
    ARRAY_FREE(letters);
    return min_int(x, area.width);
}
