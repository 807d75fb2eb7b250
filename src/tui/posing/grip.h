/* A hold on the cursor's bone, and the commands that move it from there. */
#ifndef KEYBONE_TUI_GRIP_H
#define KEYBONE_TUI_GRIP_H

#include "../panes/preview_touch.h"

/* Places and directions are in the model's space. It refers to no pose, so it lasts for a drag. */
typedef struct {
    vec3s right, up, away; /* as in Figure */
    vec3s pivot;
    vec3s direction; /* in which the bone points from its pivot, of length 1 */
    float length;    /* from the pivot to the bone's far end */

    /* A reach bends this many bones. At the end of a whole limb, as on a foot, they are the bone's
     * ancestors and its pivot is led. Otherwise, as on a shin, the bone is the last of them, and
     * `held` is led. */
    size_t limb_bones;
    bool leads_pivot;
    bool stays_level; /* it is a foot whose pivot is led, and does not tilt with its leg */
    vec3s held;       /* a point on the bone; at first its far end */
    size_t top;       /* the limb's first bone, such as the thigh */
    vec3s top_pivot;
} Grip;

/* Fails if the cursor is on no bone that the preview would show moving. It also leaves selected
 * only what the tool is to act on. */
bool grip_take(Editor *editor, size_t view, Grip *grip, Error *error);

/* Each adds a command. The sign of a turn is such that +X goes toward +Y about +Z. */
void grip_add_turn(vec3s axis, double degrees, Buffer *command);
/* Tips a direction toward another by so many degrees at most. Adds nothing if they are the same. */
void grip_add_turn_toward(const Grip *grip, vec3s from, vec3s to, double most, Buffer *command);
void grip_add_slide(vec3s offset, Buffer *command);
/* Adds nothing if the limb is one bone that already points at the place. */
void grip_add_reach(const Grip *grip, vec3s offset, Buffer *command);
/* Swings the knee or the elbow round, while the pivot that is led stays. */
void grip_add_swivel(const Grip *grip, double degrees, Buffer *command);

#endif
