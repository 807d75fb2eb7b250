/* Shows lines of text on the whole screen, to scroll through. The lines are kept as they were given
 * and wrapped at each drawing, so that they follow the window's width. */
#include "pager.h"

#include "../overlay.h"
#include "../styles.h"

#include "keybone/term/terminal.h"

#include <stdlib.h>
#include <string.h>

/* How far text is indented when it starts on the line below its head. */
enum { SHORT_INDENT = 6 };

/* A `top` beyond any text. It leaves room to scroll further without an overflow. */
enum { PAST_THE_END = INT32_MAX / 2 };

typedef struct {
    char *title;
    Strings lines;
    int top; /* the first wrapped line in view; drawing brings it back within the text */
} Pager;

/* Adds the wrapped text, indented. `head`, unless it is NULL, fills the first line's indent. */
static void add_wrapped(Area area, const char *head, int indent, const char *text, Strings *out)
{
    Strings parts = {0};
    area_wrap(area, text, area.width - 1 - indent, &parts);
    for (size_t i = 0; i < parts.count; i++) {
        if (i == 0 && head)
            strings_printf(out, "%s%s", head, parts.items[i]);
        else
            strings_printf(out, "%*s%s", indent, "", parts.items[i]);
    }
    strings_free(&parts);
}

/* A head that takes more than half the width gets a line of its own. */
static void wrap_line(Area area, const char *line, Strings *out)
{
    const char *tab = strchr(line, '\t');
    if (!tab) {
        add_wrapped(area, NULL, 0, line, out);
        return;
    }
    char *head = mem_strndup(line, (size_t)(tab - line));
    const int head_width = area_text_width(area, head);
    if (head_width > area.width / 2) {
        strings_add(out, head);
        add_wrapped(area, NULL, SHORT_INDENT, tab + 1, out);
    } else {
        add_wrapped(area, head, head_width, tab + 1, out);
    }
    free(head);
}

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

static void draw_line(Area screen, int y, const char *line)
{
    if (line[0] == '#')
        area_text(screen, 0, y, STYLE_KEY, line + 1);
    else
        area_text(screen, 0, y, STYLE_PLAIN, line);
}

static void draw(Editor *editor, void *state, Area screen)
{
    Pager *pager = state;
    Strings lines = {0};
    (void)editor;
    for (size_t i = 0; i < pager->lines.count; i++)
        wrap_line(screen, pager->lines.items[i], &lines);
    const int count = (int)lines.count;
    const int page = page_lines(screen.height);
    pager->top = clamp_int(pager->top, 0, count - page);
    area_fill(screen, ' ', STYLE_PLAIN);
    area_fill(area_part(screen, 0, 0, screen.width, 1), ' ', STYLE_BAR);
    area_text(screen, 1, 0, STYLE_BAR, pager->title);
    for (int y = 0; y < page && pager->top + y < count; y++)
        draw_line(screen, 1 + y, lines.items[pager->top + y]);
    area_printf(screen, 0, screen.height - 1, STYLE_DIM,
                "%d-%d of %d.  Down and Space scroll, Esc backs out", pager->top + 1,
                min_int(pager->top + page, count), count);
    strings_free(&lines);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Pager *pager = state;
    if (press == PRESS_DOWN || press == 'j')
        pager->top++;
    else if (press == PRESS_UP || press == 'k')
        pager->top = max_int(pager->top - 1, 0);
    else if (press == PRESS_PAGE_DOWN || press == ' ')
        pager->top += current_page_lines();
    else if (press == PRESS_PAGE_UP || press == 'b')
        pager->top = max_int(pager->top - current_page_lines(), 0);
    else if (press == PRESS_HOME || press == 'g')
        pager->top = 0;
    else if (press == PRESS_END || press == 'G')
        pager->top = PAST_THE_END;
    else if (press == PRESS_ESCAPE || press == PRESS_ENTER || press == 'q' || press == '?')
        editor_close_overlay(editor);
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
