/* Lines of text to scroll through. A tab in a line sets where its wrapped part hangs, and a line
 * that starts with '#' is a heading. */
#include "pager.h"

#include "../overlay.h"
#include "../styles.h"

#include "keybone/term/terminal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char *title;
    Strings lines;
    int top;
} Pager;

static void wrap_line(Area area, const char *line, Strings *out)
{
    const char *tab = strchr(line, '\t');
    char *head = mem_strndup(line, tab ? (size_t)(tab - line) : 0);
    const int hang = area_text_width(area, head);
    const bool own_line = hang > area.width / 2;
    Strings parts = {0};
    area_wrap(area, tab ? tab + 1 : line, area.width - 1 - (own_line ? 6 : hang), &parts);
    if (own_line)
        strings_add(out, head);
    for (size_t i = 0; i < parts.count; i++)
        strings_printf(out, "%s%*s%s", i || own_line ? "" : head,
                       own_line ? 6
                       : i      ? hang
                                : 0,
                       "", parts.items[i]);
    strings_free(&parts);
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
    for (int y = 0; y < page && pager->top + y < count; y++) {
        const char *line = lines.items[pager->top + y];
        area_text(screen, 0, 1 + y, *line == '#' ? STYLE_KEY : STYLE_PLAIN,
                  *line == '#' ? line + 1 : line);
    }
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
        pager->top = INT32_MAX / 2;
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
