/* The help starts with a lesson, and goes on to every key and command by topic. A search narrows
 * the topics down as it is typed. The text is laid out at each drawing, so that it follows the
 * window's width. */
#include "help.h"

#include "../overlay.h"
#include "../styles.h"
#include "common.h"
#include "help_page.h"
#include "help_search.h"
#include "pager.h"

#include <stdlib.h>

struct Help {
    HelpBook lesson, reference;
    LineEdit query;
    bool typing; /* keys go to the query */
    int top;     /* the first line in view; drawing brings it back within the text */
    /* How many headings to go on by, or back if negative. It waits for the next drawing, since only
     * that knows their lines. */
    int heading_steps;
};

static bool is_searching(const Help *help)
{
    return help->query.text.length > 0;
}

static void lay_out(const Help *help, Area area, HelpPage *page)
{
    if (!is_searching(help)) {
        help_page_add(page, area, &help->lesson);
        help_page_add(page, area, &help->reference);
        return;
    }
    HelpBook found = {0};
    help_search(&help->reference, buffer_text(&help->query.text), &found);
    help_page_add(page, area, &found);
    help_book_free(&found);
}

/* These two give `top` itself if there is no such heading. */
static int heading_after(const HelpPage *page, int top)
{
    ARRAY_EACH (const int, line, page->headings)
        if (*line > top)
            return *line;
    return top;
}

static int heading_before(const HelpPage *page, int top)
{
    int found = top;
    ARRAY_EACH (const int, line, page->headings)
        if (*line < top)
            found = *line;
    return found;
}

static void settle_top(Help *help, const HelpPage *page, int height)
{
    for (; help->heading_steps > 0; help->heading_steps--)
        help->top = heading_after(page, help->top);
    help->top = clamp_int(help->top, 0, page->line_count - height);
    for (; help->heading_steps < 0; help->heading_steps++)
        help->top = heading_before(page, help->top);
}

static void draw_bottom_line(const Help *help, Area line)
{
    if (help->typing) {
        const int x = area_text(line, 0, 0, STYLE_STRONG, "search: ");
        line_draw(&help->query, area_part(line, x, 0, line.width - x, 1));
        if (!is_searching(help))
            overlay_draw_words(line, x + 1, 0, STYLE_DIM,
                               "type a word, a command or a key, or press one such as Ctrl+K");
    } else if (is_searching(help)) {
        overlay_draw_words(line, 0, 0, STYLE_DIM,
                           "/ searches again, Space and Down scroll, Esc shows all the help");
    } else {
        overlay_draw_words(line, 0, 0, STYLE_DIM,
                           "/ searches, Tab goes to the next topic, Space scrolls, Esc backs out");
    }
}

static void draw_title(const Help *help, Area bar, int last_line, int line_count)
{
    Buffer place = {0};
    area_fill(bar, ' ', STYLE_BAR);
    if (line_count > 0)
        buffer_printf(&place, " %d-%d of %d ", help->top + 1, last_line, line_count);
    if (is_searching(help))
        area_printf(bar, 1, 0, STYLE_BAR, "Help on '%s'", buffer_text(&help->query.text));
    else
        area_text(bar, 1, 0, STYLE_BAR, "Help");
    area_text(bar, bar.width - (int)place.length, 0, STYLE_BAR, buffer_text(&place));
    buffer_free(&place);
}

void help_draw(Help *help, Area screen)
{
    const Area body = area_part(screen, 0, 1, screen.width, screen.height - 2);
    HelpPage page = {0};
    lay_out(help, body, &page);
    settle_top(help, &page, body.height);
    area_fill(screen, ' ', STYLE_PLAIN);
    draw_title(help, area_part(screen, 0, 0, screen.width, 1),
               min_int(help->top + body.height, page.line_count), page.line_count);
    help_page_draw(&page, body, help->top);
    if (page.line_count == 0)
        area_paragraph(body, STYLE_DIM, "No key, command or word matches.");
    draw_bottom_line(help, area_part(screen, 0, screen.height - 1, screen.width, 1));
    help_page_free(&page);
}

static void start_query(Help *help, const char *text)
{
    line_set(&help->query, text, *text != '\0');
    help->top = 0;
}

/* A key such as Ctrl+K or F5 is looked up when it is pressed, unless it edits what was typed. */
static bool is_key_to_look_up(const Help *help, KeyPress press)
{
    const bool has_typed = is_searching(help) && !help->query.offered;
    if (has_typed || press == PRESS_BACKSPACE || press == PRESS_PASTE)
        return false;
    return press == ' ' || (!press_is_text(press) && press < PRESS_RESIZE);
}

static void edit_query(Help *help, KeyPress press)
{
    const bool scrolls = press == PRESS_UP || press == PRESS_DOWN || press == PRESS_PAGE_UP ||
                         press == PRESS_PAGE_DOWN;
    if (scrolls) {
        pager_scroll(&help->top, press);
    } else if (is_key_to_look_up(help, press)) {
        Buffer name = {0};
        press_add_name(&name, press);
        start_query(help, name.data);
        buffer_free(&name);
    } else if (line_handle(&help->query, press)) {
        help->top = 0;
    }
}

bool help_handle(Help *help, KeyPress press)
{
    if (press == PRESS_ESCAPE && (help->typing || is_searching(help))) {
        help->typing = false;
        start_query(help, "");
    } else if (help->typing && press == PRESS_ENTER) {
        help->typing = false;
    } else if (help->typing) {
        edit_query(help, press);
    } else if (press == '/') {
        help->typing = true;
        start_query(help, "");
    } else if (press == PRESS_TAB) {
        help->heading_steps++;
    } else if (press == PRESS_BACK_TAB) {
        help->heading_steps--;
    } else {
        pager_scroll(&help->top, press);
        return !pager_is_closed_by(press);
    }
    return true;
}

Help *help_create(const Editor *editor, const char *title, const HelpEntry *keys, size_t count)
{
    Help *help = mem_alloc(1, sizeof *help);
    for (size_t i = 0; i < count; i++)
        help_book_add(&help->lesson, title, keys[i]);
    help_book_add_reference(&help->reference, editor);
    help_book_add_lesson(&help->lesson, editor, &help->reference);
    return help;
}

void help_free(Help *help)
{
    if (!help)
        return;
    help_book_free(&help->lesson);
    help_book_free(&help->reference);
    buffer_free(&help->query.text);
    free(help);
}

static void draw(Editor *editor, void *state, Area screen)
{
    (void)editor;
    help_draw(state, screen);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    if (!help_handle(state, press))
        editor_close_overlay(editor);
}

static void release(void *state)
{
    help_free(state);
}

void help_open(Editor *editor, const char *query)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    Help *help = help_create(editor, NULL, NULL, 0);
    start_query(help, query);
    editor_open_overlay(editor, &kind, help);
}
