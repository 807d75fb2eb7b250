/* The time after which a clip that has no length, only Molang, plays the same again. */
#ifndef KEYBONE_ANIM_PERIOD_H
#define KEYBONE_ANIM_PERIOD_H

#include "keybone/anim/clip.h"

/* In seconds. A longer period is not looked for. */
#define PERIOD_LIMIT 180.0

typedef enum {
    PERIOD_UNKNOWN, /* it has not been looked for */
    PERIOD_FOUND,
    PERIOD_STILL,       /* it reads a clock, but nothing comes of that */
    PERIOD_NEEDS_INPUT, /* it may repeat once `input` has a value */
    PERIOD_TOO_LONG,    /* each part repeats, but not all together within the limit */
    PERIOD_NONE
} PeriodKind;

typedef struct {
    PeriodKind kind;
    double seconds;    /* for PERIOD_FOUND, and 0 otherwise */
    const char *input; /* for PERIOD_NEEDS_INPUT; it lives as long as the clip */
} Period;

/* For a clip whose length is 0. It reads the period from the expressions, and then confirms by
 * sampling that the next rounds are like the first, within a tenth of the tolerance in degrees.
 * Whole turns of a rotation do not count. Molang is evaluated even if the target does not do so. */
Period clip_find_period(const Clip *clip, const MolangInputs *inputs, double tolerance);
/* For a period that was not found: why, as in "it does not repeat within 180 s". The text is in the
 * arena. */
const char *period_obstacle(Arena *arena, Period period);
/* For a period that was found: the sentence which says that the clip was made a loop of it. */
const char *period_notice(Arena *arena, const Clip *clip, Period period);

#endif
