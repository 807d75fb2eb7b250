/* Each family of easings is defined by its ease-in curve, and the out and in-out curves are made
 * from that by reflection. cglm has easings too, but its Elastic and Bounce are not those of
 * easings.net. */
#include "keybone/base/easing.h"

#include "keybone/base/text.h"

#include <math.h>

#define FAMILY_NAMES(family) "easeIn" family, "easeOut" family, "easeInOut" family

static const char *const NAMES[EASING_COUNT] = {
    FAMILY_NAMES("Sine"),    FAMILY_NAMES("Quad"),   FAMILY_NAMES("Cubic"), FAMILY_NAMES("Quart"),
    FAMILY_NAMES("Quint"),   FAMILY_NAMES("Expo"),   FAMILY_NAMES("Circ"),  FAMILY_NAMES("Back"),
    FAMILY_NAMES("Elastic"), FAMILY_NAMES("Bounce"),
};

enum { DIRECTION_COUNT = 3 };

/* Both make the curve overshoot by 10%. Each half of an in-out curve has half the height, and so
 * needs the larger one. */
static const double BACK_OVERSHOOT = 1.70158;
static const double BACK_IN_OUT_OVERSHOOT = 2.5949095;

Easing easing_at(size_t index)
{
    return (Easing){.family = (EasingFamily)(EASING_SINE + index / DIRECTION_COUNT),
                    .direction = (EasingDirection)(index % DIRECTION_COUNT)};
}

const char *easing_name(Easing easing)
{
    if (easing.family == EASING_NONE)
        return "linear";
    if (easing.family == EASING_STEPS)
        return "step";
    if (easing.family == EASING_HOLD)
        return "constant";
    return NAMES[(easing.family - EASING_SINE) * DIRECTION_COUNT + easing.direction];
}

static bool matches_name(const char *given, const char *name, bool loosely)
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
        if (matches_name(name, NAMES[i], loosely)) {
            *easing = easing_at(i);
            return true;
        }
    }
    return false;
}

bool easing_equal(Easing a, Easing b)
{
    if (a.family != b.family || a.direction != b.direction || a.has_argument != b.has_argument)
        return false;
    return !a.has_argument || a.argument == b.argument;
}

static double square(double x)
{
    return x * x;
}

static double back_in(double u, double overshoot)
{
    return u * u * ((overshoot + 1) * u - overshoot);
}

/* The fall and the three bounces are four parabolas, each of which reaches 1 at its ends. */
static double bounce_out(double u)
{
    const double x = 2.75 * u;
    if (x < 1)
        return square(x);
    if (x < 2)
        return square(x - 1.5) + 0.75;
    if (x < 2.5)
        return square(x - 2.25) + 0.9375;
    return square(x - 2.625) + 0.984375;
}

/* easings.net gives the in-out curve a longer period than the other two. */
static double elastic_in(double u, bool in_out)
{
    const double turns = in_out ? (10 * u - 11.125) / 4.5 : (10 * u - 10.75) / 3;
    return -exp2(10 * u - 10) * sin(2 * M_PI * turns);
}

static double standard_in(Easing easing, double u)
{
    const bool in_out = easing.direction == EASING_IN_OUT;
    if (u <= 0)
        return 0;
    if (u >= 1)
        return 1;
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
        return back_in(u, in_out ? BACK_IN_OUT_OVERSHOOT : BACK_OVERSHOOT);
    case EASING_ELASTIC:
        return elastic_in(u, in_out);
    case EASING_BOUNCE:
        return 1 - bounce_out(1 - u);
    case EASING_HOLD:
        return 0;
    case EASING_NONE:
    case EASING_STEPS:
        break;
    }
    return u;
}

double easing_directed(double (*ease_in)(Easing, double), Easing easing, double u)
{
    if (easing.direction == EASING_IN)
        return ease_in(easing, u);
    if (easing.direction == EASING_OUT)
        return 1 - ease_in(easing, 1 - u);
    if (u < 0.5)
        return ease_in(easing, 2 * u) / 2;
    return 1 - ease_in(easing, 2 - 2 * u) / 2;
}

double easing_standard(Easing easing, double u)
{
    return easing_directed(standard_in, easing, u);
}

bool easing_curves_match(double (*ease)(Easing, double), Easing easing,
                         double (*other_ease)(Easing, double), Easing other)
{
    enum { POINTS = 64 };
    const double largest_gap = 1e-6; /* as a share of the way */
    /* Comparing points cannot show that two curves jump at the same moments. */
    if (other.family == EASING_STEPS)
        return false;
    if (ease == other_ease && easing_equal(easing, other))
        return true;
    for (int point = 1; point < POINTS; point++) {
        const double u = (double)point / POINTS;
        if (fabs(ease(easing, u) - other_ease(other, u)) >= largest_gap)
            return false;
    }
    return true;
}

bool easing_find_curve(double (*ease)(Easing, double), Easing easing,
                       double (*other_ease)(Easing, double), Easing *other)
{
    Easing candidate = {.family = easing.family, .direction = easing.direction};
    for (size_t i = 0; !easing_curves_match(ease, easing, other_ease, candidate); i++) {
        if (i == EASING_COUNT)
            return false;
        candidate = easing_at(i);
    }
    *other = candidate;
    return true;
}
