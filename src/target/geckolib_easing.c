/* GeckoLib's easing curves, several of which are not those of easings.net. */
#include "geckolib.h"

#include <math.h>

static const double BACK_OVERSHOOT = 1.70158;

static double square(double x)
{
    return x * x;
}

static double back_in(double u, double overshoot)
{
    return u * u * ((overshoot + 1) * u - overshoot);
}

static double standard_in(Easing easing, double u)
{
    easing.direction = EASING_IN;
    return easing_standard(easing, u);
}

static double argument_or(Easing easing, double fallback)
{
    return easing.has_argument ? easing.argument : fallback;
}

/* The curve is the lowest of four parabolas. The first bounce falls back by `h`, the second by
 * its square and the third by its cube. */
static double bounce_in(double u, double h)
{
    const double rise = 7.5625 * u * u;
    const double first = 30.25 * h * square(u - 6.0 / 11) + 1 - h;
    const double second = 121 * h * h * square(u - 9.0 / 11) + 1 - h * h;
    const double third = 484 * h * h * h * square(u - 10.5 / 11) + 1 - h * h * h;
    return fmin(fmin(rise, first), fmin(second, third));
}

/* Fewer than two steps is an error in the game, and is shown here as two. Each step is taken at the
 * moment it is reached, except the last, which is taken just after. */
static double steps_in(double u, double count)
{
    const double steps = fmax(2, floor(count));
    const double reached = u * steps;
    if (u >= 1)
        return 1;
    if (fabs(reached - (steps - 1)) < 1e-9)
        return (steps - 2) / steps;
    return fmin(floor(reached + 1e-9), steps - 1) / steps;
}

static double curve_in(Easing easing, double u)
{
    switch (easing.family) {
    case EASING_QUINT:
        /* GeckoLib's easeInQuint is really a quartic. */
        if (easing.direction == EASING_IN)
            return square(u * u);
        return standard_in(easing, u);
    case EASING_EXPO:
        return exp2(10 * u - 10);
    case EASING_BACK:
        return back_in(u, BACK_OVERSHOOT * argument_or(easing, 1));
    case EASING_ELASTIC:
        return 1 - pow(cos(u * M_PI / 2), 3) * cos(argument_or(easing, 1) * u * M_PI);
    case EASING_BOUNCE:
        return bounce_in(u, argument_or(easing, 0.5));
    case EASING_STEPS:
        return steps_in(u, argument_or(easing, 2));
    default:
        return standard_in(easing, u);
    }
}

double geckolib_ease(Easing easing, double u)
{
    return easing_directed(curve_in, easing, u);
}
