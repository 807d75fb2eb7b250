/* What the pickers share: a filter that is typed, and a choice among the items that pass it. */
#ifndef KEYBONE_TUI_CHOOSER_H
#define KEYBONE_TUI_CHOOSER_H

#include "line_edit.h"

typedef struct {
    LineEdit filter;
    bool fuzzy;          /* scattered letters match too, and the best matches come first */
    Strings names;       /* in a fuzzy chooser, each may be followed by a tab and its help */
    ARRAY(size_t) shown; /* indexes of the names that pass */
    size_t chosen;       /* a place in `shown` */
    size_t top;          /* the first row in view */
    /* A match among the names from `near_from` up to `near_to` is chosen before any other. */
    size_t near_from, near_to;
    int columns, rows; /* as last drawn */
} Chooser;

/* Applies the filter, and chooses the best match. With an empty filter it chooses the name whose
 * index is `wanted`. */
void chooser_refilter(Chooser *chooser, size_t wanted);
/* The chosen name's index, or NOT_FOUND. */
size_t chooser_item(const Chooser *chooser);
/* Moves the choice or edits the filter. */
void chooser_handle(Chooser *chooser, KeyPress press);
/* Scrolls a grid of this size to the choice, and gives the place of the first item in view. */
size_t chooser_scroll(Chooser *chooser, int columns, int rows);
/* Fills the two bottom lines with the hint and the filter. */
void chooser_draw_footer(const Chooser *chooser, Area footer, const char *label, const char *hint);
void chooser_free(Chooser *chooser);

#endif
