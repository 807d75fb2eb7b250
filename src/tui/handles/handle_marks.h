/* Draws the handles into the curve view's graph, and tells which of them the mouse is on. */
#ifndef KEYBONE_TUI_HANDLE_MARKS_H
#define KEYBONE_TUI_HANDLE_MARKS_H

#include "../panes/trace.h"
#include "handles.h"

/* A handle's end as it was last drawn, in cells of the screen. */
typedef struct {
    ShownHandle handle;
    int x, y;
} HandleMark;

typedef struct {
    HandleMark items[HANDLE_SIDE_COUNT];
    size_t count;
} HandleMarks;

/* Widens the plot's range to hold the handles of all keys in view, so that it does not change as
 * the playhead goes from key to key. */
void handles_measure(const Editor *editor, const Trace *trace, Plot *plot);
/* The lines from the keys go under the curves, and the ends over them. */
void handles_draw_lines(const Editor *editor, Area graph, const Plot *plot, const Trace *trace);
HandleMarks handles_draw_ends(const Editor *editor, Area graph, const Plot *plot,
                              const Trace *trace);
/* NULL if the mouse is on none. */
const HandleMark *handle_mark_under(const HandleMarks *marks, Mouse mouse);

#endif
