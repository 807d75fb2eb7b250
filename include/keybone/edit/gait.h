/* Measures a walk: when each foot is on the ground, how fast the ground must pass for the feet to
 * stand still on it, and how far they slide at that speed. Times are on the clip's own clock. */
#ifndef KEYBONE_EDIT_GAIT_H
#define KEYBONE_EDIT_GAIT_H

#include "keybone/edit/posing.h"

/* A time for which a foot is down and bears the creature. Across a loop's seam, `to` lies past the
 * clip's end. */
typedef struct {
    double from, to;
    double slide; /* the furthest that the foot gets from where it came down, in pixels */
    double gap;   /* its mean distance above or below the ground */
} Stance;

typedef struct {
    const RigBone *bone;
    ARRAY(Stance) stances;
    double slide;      /* the worst of them */
    double drag;       /* the furthest that it scrapes along the ground between two stances */
    ARRAY(Times) dips; /* the ranges in which it is in the ground */
    double lowest;     /* the height of its lowest corner in the whole clip; below 0 it sinks */
} FootGait;

typedef struct {
    double implied_speed; /* in blocks a second, as `pin` takes it */
    double speed;         /* that the slides are measured at */
    double seconds;       /* that were measured; a stance that ends later crosses a loop's seam */
    ARRAY(FootGait) feet;
    Strings caveats; /* why the figures may not be those of the game */
} Gait;

/* `speed` may be NULL, for the one that the walk implies. After success, free the gait. */
bool gait_measure(const Posing *posing, const double *speed, Gait *gait, Error *error);
void gait_free(Gait *gait);
void gait_note_speed(const Gait *gait, Strings *lines);
/* Adds the lines on the speed, and one for each foot. */
void gait_describe(const Gait *gait, Strings *lines);

#endif
