/* What the dopesheet and the curves share: an area whose columns are times, in which the mouse
 * drags keys or the playhead. */
#ifndef KEYBONE_TUI_TRACKS_H
#define KEYBONE_TUI_TRACKS_H

#include "../rows.h"

typedef enum { DRAG_NONE, DRAG_PLAYHEAD, DRAG_KEY } DragKind;

typedef struct {
    DragKind kind;
    Mouse start;
    double time;  /* the key's time before the drag */
    bool changed; /* the last undo step is this drag's */
} Drag;

typedef struct {
    Area area; /* the ruler and what is below it, as last drawn */
    Drag drag; /* begun by the last press */
} Tracks;

/* The time of a key or effect that is drawn in that column of a row, or NAN. */
double tracks_key_time(Editor *editor, const Tracks *tracks, const Row *row, int x);
/* Puts the cursor on a row, and selects nothing else. */
void tracks_choose_row(Editor *editor, size_t row);
/* Starts to drag the row's key that is under the mouse, or else the playhead. The row is NULL for a
 * press on the ruler or below the last row. */
void tracks_press(Editor *editor, Tracks *tracks, const Row *row, Mouse mouse);
/* A key's value changes by `value_per_row` for each row that it is dragged up. */
void tracks_drag(Editor *editor, Tracks *tracks, Mouse mouse, double value_per_row);
void tracks_zoom(Editor *editor, Mouse wheel);

#endif
