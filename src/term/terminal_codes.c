/* Gives out the colour pairs that carry direct colour as codes (see colour_codes.h).
 *
 * Each code has a pair of its own, which never changes. Only the code's meaning does, and only
 * while it is nowhere on the screen, so curses never has to paint a cell again for it. */
#include "terminal_codes.h"

#include "colour_codes.h"
#include "keybone/base/terminal_colours.h"
#include "keybone/base/text.h"
#include "terminal_state.h"

#include <stdlib.h>
#include <string.h>

/* The pairs below the first are the styles'. With fewer codes a large picture would run out. */
enum { FIRST_PAIR = 256, FEWEST_CODES = 30000 };

static struct {
    CodedColours meanings[MOST_CODES];
    bool is_taken[MOST_CODES];
    int count; /* 0 if codes are not in use */
    int free_count;
    int latest; /* the code that was given out last */
} codes;

static bool description_suits_codes(void)
{
    const char *set_foreground = terminal_capability("setaf");
    const char *set_background = terminal_capability("setab");
    if (!*set_foreground || !*set_background)
        return false;
    /* tiparm reuses its buffer, so the first result is copied. */
    Buffer foreground = {0};
    const char *sequence = tiparm(set_foreground, FIRST_DIGIT);
    buffer_add(&foreground, sequence ? sequence : "");
    sequence = tiparm(set_background, FIRST_DIGIT);
    const bool suits = sequence && colour_codes_are_readable(buffer_text(&foreground), sequence);
    buffer_free(&foreground);
    return suits;
}

void terminal_start_codes(void)
{
    const int count = min_int(COLOR_PAIRS - FIRST_PAIR, MOST_CODES);
    const bool can_rewrite = terminal.is_ansi && terminal_can_spool();
    codes.count = 0;
    if (!environment_offers_direct_colour() || !can_rewrite || count < FEWEST_CODES)
        return;
    if (COLORS == FIRST_DIGIT + DIGIT_COUNT && description_suits_codes())
        codes.count = count;
}

bool terminal_uses_codes(void)
{
    return codes.count > 0;
}

static int pair_on_screen(int x, int y)
{
    cchar_t glyph;
    wchar_t text[CCHARW_MAX + 1];
    attr_t attributes = 0;
    short short_pair = 0;
    int pair = 0;
    if (mvin_wch(y, x, &glyph) == OK)
        getcchar(&glyph, text, &attributes, &short_pair, &pair);
    return pair;
}

void terminal_reserve_codes(int count)
{
    if (codes.free_count >= count)
        return;
    memset(codes.is_taken, 0, sizeof codes.is_taken);
    codes.free_count = codes.count;
    for (int y = 0; y < LINES; y++) {
        for (int x = 0; x < COLS; x++) {
            const int code = pair_on_screen(x, y) - FIRST_PAIR;
            if (code >= 0 && !codes.is_taken[code]) {
                codes.is_taken[code] = true;
                codes.free_count--;
            }
        }
    }
}

static bool latest_code_means(CodedColours colours)
{
    const CodedColours *latest = &codes.meanings[codes.latest];
    return codes.is_taken[codes.latest] && latest->direct == colours.direct &&
           memcmp(&latest->fore, &colours.fore, sizeof(Colour)) == 0 &&
           memcmp(&latest->back, &colours.back, sizeof(Colour)) == 0;
}

/* Direct colour takes nearly twice the bytes, so a slow link does without. So does a colour that
 * the palette has exactly. */
static bool is_worth_direct(Colour colour)
{
    if (!colour.alpha || terminal_is_slow())
        return false;
    return colour_rgb(colour_of_terminal_index(colour_terminal_index(colour))) !=
           colour_rgb(colour);
}

int terminal_coded_pair(Colour fore, Colour back)
{
    const CodedColours colours = {fore, back, is_worth_direct(fore) || is_worth_direct(back)};
    if (latest_code_means(colours) || codes.free_count == 0)
        return FIRST_PAIR + codes.latest;
    while (codes.is_taken[codes.latest])
        codes.latest = (codes.latest + 1) % codes.count;
    const int code = codes.latest;
    const bool is_first_use = !codes.meanings[code].fore.alpha;
    if (is_first_use)
        init_extended_pair(FIRST_PAIR + code, code_fore_digit(code), code_back_digit(code));
    codes.meanings[code] = colours;
    codes.is_taken[code] = true;
    codes.free_count--;
    return FIRST_PAIR + code;
}

void terminal_expand_codes(const char *bytes, size_t length, Buffer *out)
{
    if (terminal_uses_codes())
        colour_codes_expand(codes.meanings, bytes, length, out);
    else
        buffer_append(out, bytes, length);
}
