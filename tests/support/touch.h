/* The mouse on the editor's preview, and where the bones of the quest example are in the world. */
#ifndef KEYBONE_SUPPORT_TOUCH_H
#define KEYBONE_SUPPORT_TOUCH_H

#include "support/clips.h"
#include "support/tmux.h"

/* Counted from 0. */
typedef struct {
    int x, y;
} Spot;

Spot spot_beside(Spot spot, int right, int down);

void mouse_press(Tmux *tmux, Spot spot);
void mouse_move(Tmux *tmux, Spot spot);
void mouse_release(Tmux *tmux, Spot spot);
void mouse_click(Tmux *tmux, Spot spot);
void mouse_drag(Tmux *tmux, Spot from, Spot to);

/* Where the preview marks the selected bone's pivot, once all input so far has been answered. */
Spot pivot_spot(Tmux *tmux);
/* The same among several views, for the first that lies beyond a column. */
Spot pivot_spot_from(Tmux *tmux, int column);
/* Waits until the mark is within a cell of there. It sends no keys, so it works during a drag. */
void expect_pivot_near(Tmux *tmux, Spot wanted);

/* Copies the creature's files to the scratch folder, and gives the name of its animation file. */
const char *copy_quest(Tmux *tmux, const char *creature);
/* Presses Ctrl+S and gives the clip as it is then in the file. */
const Clip *saved_clip(Tmux *tmux, const char *creature, const char *clip);

typedef struct {
    Vec3 pivot;
    double height; /* of the lowest corner of the bone and its descendants */
} Place;

Place place_of(Tmux *tmux, const char *creature, const Clip *clip, const char *bone, double time);

#endif
