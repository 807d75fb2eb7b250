/* What the first button does in the preview: it selects bones, poses them, or orbits. */
#ifndef KEYBONE_TUI_POSING_DRAG_H
#define KEYBONE_TUI_POSING_DRAG_H

#include "grip.h"

typedef enum {
    TOUCH_NONE,    /* the button is up */
    TOUCH_PRESSED, /* the pointer has not moved yet, so this may be a click */
    TOUCH_ORBITING,
    TOUCH_POSING,
    TOUCH_SPENT /* the drag was cancelled or refused, and the rest of it does nothing */
} TouchState;

/* Zeroed, nothing is touched. */
typedef struct {
    TouchState state;
    Mouse start, last;
    size_t view;   /* in which the button was pressed, or NOT_FOUND */
    Strings under; /* the bones that a click there goes through, from preview_pick */

    /* The last click, for telling that the next is a click again. */
    Mouse clicked;
    Strings clicked_bones;
    size_t clicked_index;

    /* While posing. Lengths on the screen are in the rig's pixels, with Y up. */
    Grip grip;
    vec2s cells_a_pixel;
    vec2s lever;    /* from the pivot to the point that was taken hold of */
    double degrees; /* by which the pointer has gone round the pivot, which may pass 180 */
    char *command;  /* what letting go would run, or NULL */
    bool is_proven; /* one of this drag's commands has been found to work */
} Touch;

void touch_press(Editor *editor, Touch *touch, Mouse mouse);
void touch_drag(Editor *editor, Touch *touch, Mouse mouse);
void touch_release(Editor *editor, Touch *touch);
/* Takes back a drag that poses, if there is one. */
void touch_cancel(Editor *editor, Touch *touch);
void touch_free(Touch *touch);

/* The preview's, in panes/preview_pane.c. */
NEVER_NULL Touch *touch_of(const Editor *editor);

#endif
