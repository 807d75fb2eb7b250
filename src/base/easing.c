/* cglm has easings too, but its Elastic and Bounce are not those of easings.net. */
#include "keybone/base/easing.h"

#include "keybone/base/text.h"

#include <math.h>

#define FAMILY_NAMES(family) "easeIn" family, "easeOut" family, "easeInOut" family

static const char *const NAMES[EASING_COUNT] = {
    FAMILY_NAMES("Sine"),    FAMILY_NAMES("Quad"),   FAMILY_NAMES("Cubic"), FAMILY_NAMES("Quart"),
    FAMILY_NAMES("Quint"),   FAMILY_NAMES("Expo"),   FAMILY_NAMES("Circ"),  FAMILY_NAMES("Back"),
    FAMILY_NAMES("Elastic"), FAMILY_NAMES("Bounce"),
};

static const double BACK_OVERSHOOT = 1.70158;

Easing easing_at(size_t index)
{
    return (Easing){.family = (EasingFamily)(EASING_SINE + index / 3),
                    .direction = (EasingDirection)(index % 3)};
}

const char *easing_name(Easing easing)
{
    if (easing.family == EASING_NONE)
        return "linear";
    return easing.family == EASING_STEPS
               ? "step"
               : NAMES[(easing.family - EASING_SINE) * 3 + easing.direction];
}

static bool spells(const char *given, const char *name, bool loosely)
{
    for (; *given; given++) {
        if (loosely && (*given == '_' || *given == '-' || *given == ' '))
            continue;
        if (to_lower(*given) != to_lower(*name))
            return false;
        name++;
    }
    return *name == '\0';
}

bool easing_find(const char *name, bool loosely, Easing *easing)
{
    for (size_t i = 0; i < EASING_COUNT; i++) {
        if (spells(name, NAMES[i], loosely)) {
            *easing = easing_at(i);
            return true;
        }
    }
    return false;
}

bool easing_equal(Easing a, Easing b)
{
    return a.family == b.family && a.direction == b.direction && a.has_argument == b.has_argument &&
           (!a.has_argument || a.argument == b.argument);
}

static double square(double x)
{
    return x * x;
}

static double back_in(double u, double overshoot)
{
    return u * u * ((overshoot + 1) * u - overshoot);
}

static double bounce_out(double u)
{
    const double x = 2.75 * u;
    if (x < 1)
        return square(x);
    if (x < 2)
        return square(x - 1.5) + 0.75;
    return x < 2.5 ? square(x - 2.25) + 0.9375 : square(x - 2.625) + 0.984375;
}

static double standard_in(Easing easing, double u)
{
    const bool both_ends = easing.direction == EASING_IN_OUT;
    if (u <= 0 || u >= 1)
        return u <= 0 ? 0 : 1;
    switch (easing.family) {
    case EASING_SINE:
        return 1 - cos(u * M_PI / 2);
    case EASING_QUAD:
        return u * u;
    case EASING_CUBIC:
        return u * u * u;
    case EASING_QUART:
        return square(u * u);
    case EASING_QUINT:
        return square(u * u) * u;
    case EASING_EXPO:
        return exp2(10 * u - 10);
    case EASING_CIRC:
        return 1 - sqrt(1 - u * u);
    case EASING_BACK:
        return back_in(u, both_ends ? 2.5949095 : BACK_OVERSHOOT);
    case EASING_ELASTIC:
        return -exp2(10 * u - 10) *
               sin(2 * M_PI * (both_ends ? (10 * u - 11.125) / 4.5 : (10 * u - 10.75) / 3));
    case EASING_BOUNCE:
        return 1 - bounce_out(1 - u);
    case EASING_NONE:
    case EASING_STEPS:
        break;
    }
    return u;
}

static double argument_or(Easing easing, double fallback)
{
    return easing.has_argument ? easing.argument : fallback;
}

static double geckolib_bounce(double u, double a)
{
    const double first = fmin(7.5625 * u * u, 30.25 * a * square(u - 6.0 / 11) + 1 - a);
    const double third = 121 * a * a * square(u - 9.0 / 11) + 1 - a * a;
    const double fourth = 484 * a * a * a * square(u - 10.5 / 11) + 1 - a * a * a;
    return fmin(first, fmin(third, fourth));
}

/* Fewer than two steps is an error in the game; it is shown as two. */
static double geckolib_steps(double u, double count)
{
    const double steps = fmax(2, floor(count));
    const double reached = u * steps;
    if (u >= 1)
        return 1;
    if (fabs(reached - (steps - 1)) < 1e-9)
        return (steps - 2) / steps;
    return fmin(floor(reached + 1e-9), steps - 1) / steps;
}

static double geckolib_in(Easing easing, double u)
{
    switch (easing.family) {
    case EASING_QUINT:
        return easing.direction == EASING_IN ? square(u * u) : standard_in(easing, u);
    case EASING_EXPO:
        return exp2(10 * u - 10);
    case EASING_BACK:
        return back_in(u, BACK_OVERSHOOT * argument_or(easing, 1));
    case EASING_ELASTIC:
        return 1 - pow(cos(u * M_PI / 2), 3) * cos(argument_or(easing, 1) * u * M_PI);
    case EASING_BOUNCE:
        return geckolib_bounce(u, argument_or(easing, 0.5));
    case EASING_STEPS:
        return geckolib_steps(u, argument_or(easing, 2));
    default:
        return standard_in(easing, u);
    }
}

static double directed(double (*ease_in)(Easing, double), Easing easing, double u)
{
    if (easing.direction == EASING_IN)
        return ease_in(easing, u);
    if (easing.direction == EASING_OUT)
        return 1 - ease_in(easing, 1 - u);
    return u < 0.5 ? ease_in(easing, 2 * u) / 2 : 1 - ease_in(easing, 2 - 2 * u) / 2;
}

double easing_standard(Easing easing, double u)
{
    return directed(standard_in, easing, u);
}

double easing_geckolib(Easing easing, double u)
{
    return directed(geckolib_in, easing, u);
}
