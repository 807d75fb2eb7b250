/* Puts a point of a bone at a goal, moment after moment, as `pin` and `plant` do. The limb reaches
 * for the goal, and its top slides by whatever it falls short. So a leg without a knee goes up into
 * the body, as animators of such rigs do it by hand. */
#ifndef KEYBONE_EDIT_HOLD_H
#define KEYBONE_EDIT_HOLD_H

#include "poser.h"

typedef struct {
    size_t bone;
    vec3s point;          /* that is held, in the bone's own frame */
    bool turns_with_limb; /* the bone is the limb's last; else it keeps `orientation` */
    Rotation orientation;
    size_t last, count; /* the limb, which may have no bones */
    size_t top;
    /* The lower joints go on from the moment before, so they never change the way that they bend.
     * Otherwise each moment starts from the clip's own pose. */
    bool keeps_bends;
    Limb limb; /* as it was solved last */
    double worst_shortfall, worst_time;
} Hold;

/* Holds the bone's pivot, with its orientation as it is now, by turning that many ancestors. */
Hold hold_pivot(const Poser *poser, size_t bone, size_t ancestors);
/* Holds a point of the bone's own frame by turning the bone and that many ancestors. */
Hold hold_point(const Poser *poser, size_t bone, vec3s point, size_t ancestors);
void hold_free(Hold *hold);

/* How many ancestors belong to the bone's own limb, up to `most`. One that carries another foot is
 * part of the body, and turning it would drag that foot along. */
size_t hold_count_ancestors(Poser *poser, size_t bone, size_t most);

/* Where the poser's pose has the held point. */
vec3s hold_place(const Hold *hold, const Poser *poser);
/* Changes the poser's pose, and returns how far the limb fell short, in pixels. */
double hold_at(Hold *hold, Poser *poser, vec3s goal);
void hold_record_shortfall(Hold *hold, const Poser *poser, double shortfall);
/* Tells the user of the worst recorded shortfall, if it matters. */
void hold_note_shortfall(const Hold *hold, const Poser *poser);

#endif
