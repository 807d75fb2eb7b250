/* The columns at the left of the dopesheet, which show the tree. Only dopesheet.c uses it. */
#ifndef KEYBONE_TUI_DOPESHEET_LABELS_H
#define KEYBONE_TUI_DOPESHEET_LABELS_H

#include "../rows.h"

typedef struct {
    int width;       /* with the gutter, which is the last column and holds the findings' marks */
    bool is_compact; /* the indents count only the depths that are in view */
} Labels;

/* Measures all the rows, so that the tracks stay in place while the rows scroll. */
Labels labels_measure(const Rows *rows, Area pane);
/* Draws the heading on the pane's first line, and below it the labels from `rows->top` on. */
void labels_draw(Editor *editor, const Labels *labels, Area pane);

#endif
