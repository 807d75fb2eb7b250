/* Gives cells to curses, with the attributes and the colour pair that each needs.
 *
 * A style with a colour has the pair of its own number. A picture's cells take pairs as they come.
 */
#include "terminal_state.h"

#include "keybone/base/terminal_colours.h"
#include "terminal_codes.h"

enum { PALETTE_COLOURS = 256, DIRECT_COLOURS = 1 << 24 };
/* To curses, this colour is the terminal's own. */
enum { DEFAULT_COLOUR = -1 };

static const short HUES[] = {
    [HUE_DEFAULT] = DEFAULT_COLOUR, [HUE_RED] = COLOR_RED,   [HUE_GREEN] = COLOR_GREEN,
    [HUE_YELLOW] = COLOR_YELLOW,    [HUE_BLUE] = COLOR_BLUE, [HUE_CYAN] = COLOR_CYAN,
};

static const attr_t ATTRIBUTES[] = {
    [EMPHASIS_NORMAL] = A_NORMAL,
    [EMPHASIS_DIM] = A_DIM,
    [EMPHASIS_BOLD] = A_BOLD,
    [EMPHASIS_REVERSE] = A_REVERSE,
    [EMPHASIS_BOLD_UNDERLINE] = A_BOLD | A_UNDERLINE,
};

static bool style_is_coloured(Style style)
{
    return terminal.has_colour && terminal.styles.looks[style].hue != HUE_DEFAULT;
}

void terminal_start_colours(void)
{
    terminal.has_colour = false;
    if (!has_colors() || environment_forbids_colour())
        return;
    if (start_color() != OK)
        return;
    terminal.has_colour = true;
    const short background = use_default_colors() == OK ? DEFAULT_COLOUR : COLOR_BLACK;
    for (Style style = 0; style < terminal.styles.count; style++)
        if (style_is_coloured(style))
            init_pair((short)style, HUES[terminal.styles.looks[style].hue], background);
    terminal_start_codes();
}

bool terminal_has_colour(void)
{
    return terminal.has_colour;
}

bool terminal_has_many_colours(void)
{
    return terminal.has_colour && COLORS >= PALETTE_COLOURS;
}

static int colour_number(Colour colour)
{
    if (!colour.alpha)
        return DEFAULT_COLOUR;
    if (COLORS < DIRECT_COLOURS)
        return colour_terminal_index(colour);
    /* With direct colour the lowest numbers still mean the palette. A trace of green avoids them.
     */
    const int rgb = (int)colour_rgb(colour);
    return rgb < PALETTE_COLOURS ? rgb + PALETTE_COLOURS : rgb;
}

void terminal_reserve_pairs(int count)
{
    if (terminal_uses_codes())
        terminal_reserve_codes(count);
    if (terminal.highest_pair == 0 || terminal.highest_pair + count < COLOR_PAIRS)
        return;
    reset_color_pairs();
    terminal_start_colours();
    canvas_free(&terminal.shown);
    terminal.highest_pair = 0;
}

static int pair_for(const Cell *cell)
{
    if (cell->fore.alpha && terminal_uses_codes())
        return terminal_coded_pair(cell->fore, cell->back);
    if (cell->fore.alpha && terminal_has_many_colours()) {
        const int pair = alloc_pair(colour_number(cell->fore), colour_number(cell->back));
        terminal.highest_pair = max_int(terminal.highest_pair, pair);
        return max_int(pair, 0);
    }
    return style_is_coloured(cell->style) ? (int)cell->style : 0;
}

static attr_t attributes_of(Style style)
{
    const StyleLook *look = &terminal.styles.looks[style];
    if (style_is_coloured(style))
        return ATTRIBUTES[look->with_colour];
    return ATTRIBUTES[look->without_colour];
}

void terminal_put_cell(const Cell *cell, int x, int y)
{
    const wchar_t text[] = {(wchar_t)cell->code, (wchar_t)cell->combining, 0};
    int pair = pair_for(cell);
    cchar_t glyph;
    /* Curses fills the second half of a wide character by itself. */
    if (!cell->code)
        return;
    if (setcchar(&glyph, text, attributes_of(cell->style), 0, &pair) == OK)
        mvadd_wch(y, x, &glyph);
}
