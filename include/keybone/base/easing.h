/* The 30 curves of easings.net, and GeckoLib's own versions of them. */
#ifndef KEYBONE_BASE_EASING_H
#define KEYBONE_BASE_EASING_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    EASING_NONE,
    EASING_SINE,
    EASING_QUAD,
    EASING_CUBIC,
    EASING_QUART,
    EASING_QUINT,
    EASING_EXPO,
    EASING_CIRC,
    EASING_BACK,
    EASING_ELASTIC,
    EASING_BOUNCE,
    EASING_STEPS /* GeckoLib only; always EASING_IN */
} EasingFamily;

typedef enum { EASING_IN, EASING_OUT, EASING_IN_OUT } EasingDirection;

/* Zeroed, it is an even pace. */
typedef struct {
    EasingFamily family;
    EasingDirection direction;
    bool has_argument; /* GeckoLib's first easingArgs */
    double argument;
} Easing;

enum { EASING_COUNT = 30 };

/* The 30, in the order of EasingFamily and then EasingDirection. */
Easing easing_at(size_t index);
/* "easeOutBack", "step" or "linear". */
const char *easing_name(Easing easing);
/* Finds one of the 30 in any letter case and, if `loosely`, with any '_', '-' or ' ' in it. */
bool easing_find(const char *name, bool loosely, Easing *easing);
bool easing_equal(Easing a, Easing b);

/* Both bend progress u in [0, 1]; the result may lie outside it. */
double easing_standard(Easing easing, double u);
double easing_geckolib(Easing easing, double u);

#endif
