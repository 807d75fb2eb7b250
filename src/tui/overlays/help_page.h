/* The help's topics, laid out as lines of a given width. */
#ifndef KEYBONE_TUI_HELP_PAGE_H
#define KEYBONE_TUI_HELP_PAGE_H

#include "help_topics.h"

/* A piece of text at its place. `y` counts from the first line of the whole help. */
typedef struct {
    int x, y;
    Style style;
    const char *text;
} HelpPiece;

/* Zeroed, it is empty. */
typedef struct {
    Arena arena;
    ARRAY(HelpPiece) pieces;
    ARRAY(int) headings; /* their lines, in rising order */
    int line_count;
} HelpPage;

/* Adds the topics below what the page already has, wrapped to the area's width. */
void help_page_add(HelpPage *page, Area area, const HelpBook *book);
/* Draws the lines from `top` on. */
void help_page_draw(const HelpPage *page, Area area, int top);
void help_page_free(HelpPage *page);

#endif
