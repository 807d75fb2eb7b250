/* Which times the columns of the dopesheet and the curves stand for. */
#ifndef KEYBONE_TUI_TIMELINE_H
#define KEYBONE_TUI_TIMELINE_H

#include "editor.h"

struct Timeline {
    double start;    /* seconds at the first column */
    double step;     /* seconds a column; 0 until it is fitted */
    bool zoomed;     /* by the user, so it is not fitted again */
    int width;       /* in columns, when it was last drawn */
    double length;   /* the clip's written length when it was fitted, or 0 */
    double playhead; /* when it was last drawn: the view follows only a playhead that moves */
    bool follows;    /* the next frame brings the playhead into view, even if it has not moved */
};

/* Fits the timeline to the clip unless it is zoomed, and keeps the playhead in view. */
void timeline_settle(Editor *editor, int width);
/* The column may lie outside the view. */
int timeline_column(const Timeline *timeline, double time);
void timeline_draw_ruler(const Editor *editor, Area area);
/* The playhead's time on the ruler. */
double timeline_playhead(const Editor *editor);

#endif
