/* Draws the track of one row of the dopesheet. Only dopesheet.c uses it. */
#ifndef KEYBONE_TUI_DOPESHEET_ROW_H
#define KEYBONE_TUI_DOPESHEET_ROW_H

#include "../rows.h"

/* What all the rows of one frame share. Columns count from the left of the tracks, and may lie
 * outside them. */
typedef struct {
    Editor *editor;
    const Clip *clip;
    const Timeline *timeline;
    int playhead_column;
    int end_column; /* where the clip ends; just past the tracks if it has no length */
} Sheet;

void dopesheet_draw_track(const Sheet *sheet, Area track, const Row *row);

#endif
