/* The 30 curves of easings.net. */
#ifndef KEYBONE_BASE_EASING_H
#define KEYBONE_BASE_EASING_H

#include <stdbool.h>
#include <stddef.h>

/* Both enums take one byte, because every key holds an Easing. */
typedef enum __attribute__((packed)) {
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
    EASING_STEPS, /* GeckoLib and its kin only; always EASING_IN */
    EASING_HOLD   /* stays at the start until the end; always EASING_IN */
} EasingFamily;

typedef enum __attribute__((packed)) { EASING_IN, EASING_OUT, EASING_IN_OUT } EasingDirection;

/* A zeroed Easing is linear. */
typedef struct {
    EasingFamily family;
    EasingDirection direction;
    bool has_argument; /* the key has GeckoLib's easingArgs */
    double argument;   /* the first of them */
} Easing;

enum { EASING_COUNT = 30 };

/* Returns one of the 30 curves, which are ordered by EasingFamily and then by EasingDirection. */
Easing easing_at(size_t index);
/* Returns a name such as "easeOutBack", or "step", "constant" or "linear". */
const char *easing_name(Easing easing);
/* Finds one of the 30 by name, in any letter case. If `loosely`, '_', '-' and ' ' are ignored. */
bool easing_find(const char *name, bool loosely, Easing *easing);
bool easing_equal(Easing a, Easing b);

/* Turns the share u of the time between two keys, from 0 to 1, into the share of the change in
 * value. The result may lie outside that range. */
double easing_standard(Easing easing, double u);
/* The same for a runtime's own curves. Their Out and InOut forms are made from `ease_in`. */
double easing_directed(double (*ease_in)(Easing, double), Easing easing, double u);

/* Whether two runtimes' easings are one curve, as far as points between its ends can show. */
bool easing_curves_match(double (*ease)(Easing, double), Easing easing,
                         double (*other_ease)(Easing, double), Easing other);
/* Finds which of another runtime's 30 easings is the same curve, and prefers the same name. For
 * example, GeckoLib's easeInQuint is easeInQuart elsewhere. */
bool easing_find_curve(double (*ease)(Easing, double), Easing easing,
                       double (*other_ease)(Easing, double), Easing *other);

#endif
