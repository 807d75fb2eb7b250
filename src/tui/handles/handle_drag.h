/* Drags a Bézier handle in the curve view. */
#ifndef KEYBONE_TUI_HANDLE_DRAG_H
#define KEYBONE_TUI_HANDLE_DRAG_H

#include "handles.h"

typedef enum {
    HANDLE_DRAG_NONE,
    HANDLE_DRAG_HELD,
    HANDLE_DRAG_CANCELLED /* the button is still down, and the rest of the drag does nothing */
} HandleDragState;

/* Zeroed, nothing is dragged. */
typedef struct {
    HandleDragState state;
    ShownHandle handle; /* as it was when the button was pressed */
    Mouse start;
    Handle offset; /* where the handle is now */
} HandleDrag;

void handle_drag_begin(Editor *editor, HandleDrag *drag, const ShownHandle *handle, Mouse mouse);
void handle_drag_follow(Editor *editor, HandleDrag *drag, Mouse mouse, double value_per_row);
/* Makes the edit, unless the drag was cancelled. */
void handle_drag_finish(Editor *editor, HandleDrag *drag);
/* While a handle is held, only the pointer and Esc count. Gives true if the event is dealt with. */
bool handle_drag_intercepts(Editor *editor, KeyPress press);

/* The curve view's, in panes/curves.c. */
NEVER_NULL HandleDrag *handle_drag_of(const Editor *editor);

#endif
