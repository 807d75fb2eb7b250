/* Operations that are told where bones should be, and work out the keys. Points and directions are
 * in the model's coordinates, as `sample --world` prints them. */
#ifndef KEYBONE_EDIT_POSING_H
#define KEYBONE_EDIT_POSING_H

#include "keybone/edit/session.h"
#include "keybone/rig/base_clips.h"

/* What every such operation is given. */
typedef struct {
    Session *session;
    /* Gives the clips that play under the open one. It is asked again after every change. If it is
     * NULL, the clip is posed alone. */
    const BaseClips *(*find_base)(void *context);
    void *context;
} Posing;

/* As a number of bones, this leaves the choice to the operation. */
#define USUAL_BONES NOT_FOUND

/* At the playhead, these turn or move each selected bone by just so much: one that a selected
 * ancestor carries along is left alone. The axis and its sign are as in rotation_about. */
bool pose_op_turn(const Posing *posing, Vec3 axis, double degrees, Error *error);
bool pose_op_slide(const Posing *posing, Vec3 shift, Error *error);

typedef enum {
    REACH_TO,  /* the bone's pivot goes to `goal`, and its ancestors turn */
    REACH_BY,  /* the same, but `goal` is counted from where the pivot is */
    REACH_PULL /* the bone's point at `grip` goes to `goal`, and the bone is one of those that turn
                */
} ReachKind;

typedef struct {
    ReachKind kind;
    Vec3 grip, goal;
    size_t bones;     /* how many turn */
    bool stays_level; /* the bone keeps its orientation in the model; not with REACH_PULL */
} Reach;

/* These act on the one selected bone, at the playhead. */
bool pose_op_reach(const Posing *posing, const Reach *reach, Error *error);
/* Swings its limb about the line from the limb's top to its pivot, which therefore stays. */
bool pose_op_swivel(const Posing *posing, double degrees, size_t bones, Error *error);

typedef struct {
    double speed;       /* in blocks a second, at which the place moves backward */
    bool at_walk_speed; /* the speed is instead the one that the walk implies */
    size_t bones;       /* how many turn to reach the place */
} PinRequest;

/* Over the selected range, holds each selected bone as it is at the start. */
bool pose_op_pin(const Posing *posing, PinRequest request, Error *error);
/* Keeps the feet of the selected bones on the ground, without sliding: over the selected range, or
 * in the stance that holds the selected time, or else in every stance. */
bool pose_op_plant(const Posing *posing, PinRequest request, Error *error);
/* Moves each selected bone up or down to the ground, at the selected time or keys. Where no key is
 * selected, or with `throughout`, it does so all through the selected times. */
bool pose_op_ground(const Posing *posing, bool throughout, Error *error);

#endif
