/* Shows lines of text on the whole screen, to scroll through. The lines are kept as they were given
 * and wrapped at each drawing, so that they follow the window's width. */
#include "pager.h"

#include "../overlay.h"
#include "../styles.h"

#include "keybone/term/terminal.h"

#include <stdlib.h>

/* A `top` beyond any text. It leaves room to scroll further without an overflow. */
enum { PAST_THE_END = INT32_MAX / 2 };

typedef struct {
    char *title;
    Strings lines;
    int top; /* the first wrapped line in view; drawing brings it back within the text */
} Pager;

/* The title and the hint take a line each. */
static int page_lines(int screen_height)
{
    return screen_height - 2;
}

/* The terminal is asked, since a key may come before the pager has been drawn. */
static int current_page_lines(void)
{
    int width = 0;
    int height = 0;
    terminal_size(&width, &height);
    return page_lines(height);
}

static void draw(Editor *editor, void *state, Area screen)
{
    Pager *pager = state;
    Strings lines = {0};
    (void)editor;
    for (size_t i = 0; i < pager->lines.count; i++)
        area_wrap(screen, pager->lines.items[i], screen.width - 1, &lines);
    const int count = (int)lines.count;
    const int page = page_lines(screen.height);
    pager->top = clamp_int(pager->top, 0, count - page);
    area_fill(screen, ' ', STYLE_PLAIN);
    area_fill(area_part(screen, 0, 0, screen.width, 1), ' ', STYLE_BAR);
    area_text(screen, 1, 0, STYLE_BAR, pager->title);
    for (int y = 0; y < page && pager->top + y < count; y++)
        area_text(screen, 0, 1 + y, STYLE_PLAIN, lines.items[pager->top + y]);
    area_printf(screen, 0, screen.height - 1, STYLE_DIM,
                "%d-%d of %d.  Down and Space scroll, Esc backs out", pager->top + 1,
                min_int(pager->top + page, count), count);
    strings_free(&lines);
}

void pager_scroll(int *top, KeyPress press)
{
    if (press == PRESS_DOWN || press == 'j')
        (*top)++;
    else if (press == PRESS_UP || press == 'k')
        *top = max_int(*top - 1, 0);
    else if (press == PRESS_PAGE_DOWN || press == ' ')
        *top += current_page_lines();
    else if (press == PRESS_PAGE_UP || press == 'b')
        *top = max_int(*top - current_page_lines(), 0);
    else if (press == PRESS_HOME || press == 'g')
        *top = 0;
    else if (press == PRESS_END || press == 'G')
        *top = PAST_THE_END;
}

bool pager_is_closed_by(KeyPress press)
{
    return press == PRESS_ESCAPE || press == PRESS_ENTER || press == 'q' || press == '?';
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Pager *pager = state;
    if (pager_is_closed_by(press))
        editor_close_overlay(editor);
    else
        pager_scroll(&pager->top, press);
}

static void release(void *state)
{
    Pager *pager = state;
    strings_free(&pager->lines);
    free(pager->title);
    free(pager);
}

void pager_open(Editor *editor, const char *title, const Strings *lines)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    Pager *pager = mem_alloc(1, sizeof *pager);
    pager->title = mem_strdup(title);
    for (size_t i = 0; i < lines->count; i++)
        strings_add(&pager->lines, lines->items[i]);
    editor_open_overlay(editor, &kind, pager);
}
