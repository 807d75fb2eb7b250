/* Turns a curve into few straight segments that stay within a tolerance at every millisecond. */
#ifndef KEYBONE_ANIM_FIT_H
#define KEYBONE_ANIM_FIT_H

#include "keybone/anim/clip.h"

#define DEFAULT_TOLERANCE 0.1
/* The longest stretch that is baked, or compared at every millisecond. */
#define BAKE_SECONDS_LIMIT 1200.0

enum { BAKED_KEY_LIMIT = 500000 };

typedef struct {
    double time;
    Vec3 pre, post; /* they differ at a jump */
} FitKey;

typedef ARRAY(FitKey) FitKeys;

typedef struct {
    Vec3 (*at)(void *context, double time);
    void *context;
    double tolerance; /* in the curve's own units */
} Curve;

/* Adds the keys that lie strictly between `from` and `to`. All are on the curve, and a break in
 * the curve becomes a jump; if that is at the very end, to->pre is changed. */
void fit_curve(const Curve *curve, const FitKey *from, FitKey *to, FitKeys *keys);
/* As few decimals as the tolerance can afford. */
int fit_decimals(double tolerance);
/* Rounds to so many. */
Vec3 fit_round(Vec3 value, double tolerance);
/* The largest difference on any axis. */
double vec3_distance(Vec3 a, Vec3 b);

/* Checks a tolerance in degrees that the user gave. */
bool tolerance_is_usable(double tolerance, Error *error);

#endif
