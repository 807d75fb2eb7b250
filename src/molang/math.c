/* The math.* functions, and the table in which the parser finds them. Angles are in degrees. */
#include "tree.h"

#include "keybone/base/easing.h"
#include "keybone/base/text.h"

#include <math.h>

enum { MOST_DICE = 1024 };

static double to_radians(double degrees)
{
    return degrees * M_PI / 180;
}

static double to_degrees(double radians)
{
    return radians * 180 / M_PI;
}

static double sine(double degrees)
{
    return sin(to_radians(degrees));
}

static double cosine(double degrees)
{
    return cos(to_radians(degrees));
}

static double arc_sine(double x)
{
    return to_degrees(asin(x));
}

static double arc_cosine(double x)
{
    return to_degrees(acos(x));
}

static double arc_tangent(double x)
{
    return to_degrees(atan(x));
}

static double arc_tangent2(const MathCall *call)
{
    return to_degrees(atan2(call->arguments[0], call->arguments[1]));
}

/* These three convert the argument where the standard converts the result. */
static double arc_sine_of_degrees(double x)
{
    return asin(to_radians(x));
}

static double arc_cosine_of_degrees(double x)
{
    return acos(to_radians(x));
}

static double arc_tangent_of_degrees(double x)
{
    return atan(to_radians(x));
}

static double arc_tangent2_in_radians(const MathCall *call)
{
    return atan2(call->arguments[0], call->arguments[1]);
}

static double round_half_up(double x)
{
    return floor(x + 0.5);
}

static double power(const MathCall *call)
{
    return pow(call->arguments[0], call->arguments[1]);
}

static double least(const MathCall *call)
{
    return fmin(call->arguments[0], call->arguments[1]);
}

static double greatest(const MathCall *call)
{
    return fmax(call->arguments[0], call->arguments[1]);
}

static double clamp(const MathCall *call)
{
    return fmin(fmax(call->arguments[0], call->arguments[1]), call->arguments[2]);
}

static double pi(const MathCall *call)
{
    (void)call;
    return M_PI;
}

static double euler(const MathCall *call)
{
    (void)call;
    return M_E;
}

static double remainder_of(const MathCall *call)
{
    return fmod(call->arguments[0], call->arguments[1]);
}

static double sign(double x)
{
    return x > 0 ? 1 : -1;
}

/* Adding 0.0 turns -0 into 0, which counts as positive. */
static double copy_sign(const MathCall *call)
{
    return copysign(call->arguments[0], call->arguments[1] + 0.0);
}

static double lerp(const MathCall *call)
{
    const double *x = call->arguments;
    return x[0] + (x[1] - x[0]) * x[2];
}

static double inverse_lerp(const MathCall *call)
{
    const double *x = call->arguments;
    return (x[2] - x[0]) / (x[1] - x[0]);
}

static double min_angle(double degrees)
{
    return degrees - 360 * floor((degrees + 180) / 360);
}

static double lerp_rotate(const MathCall *call)
{
    const double *x = call->arguments;
    return x[0] + min_angle(x[1] - x[0]) * x[2];
}

static double lerp_rotate_wrapped(const MathCall *call)
{
    const double *x = call->arguments;
    return min_angle(x[0]) + min_angle(x[1] - x[0]) * x[2];
}

static double hermite_blend(double t)
{
    return t * t * (3 - 2 * t);
}

static double hermite_of_ceiling(double t)
{
    return hermite_blend(ceil(t));
}

static double ease(const MathCall *call)
{
    const double *x = call->arguments;
    return x[0] + (x[1] - x[0]) * easing_standard(easing_at(call->variant), x[2]);
}

/* SplitMix64, scaled to [0, 1). */
static double next_random(uint64_t *state)
{
    *state += 0x9E3779B97F4A7C15U;
    uint64_t bits = *state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    bits ^= bits >> 31;
    return (double)(bits >> 11) * 0x1p-53;
}

/* Adds up `count` random numbers from range[0] to range[1]. Whole numbers include both ends. */
static double roll(const MathCall *call, double count, const double *range, bool whole)
{
    double low = range[0];
    double span = range[1] - low;
    if (whole) {
        low = round(range[0]);
        span = round(range[1]) - low + 1;
    }
    double sum = 0;
    for (int i = 1; i <= count && i <= MOST_DICE; i++) {
        const double drawn = span * next_random(call->random_state);
        sum += low + (whole ? floor(drawn) : drawn);
    }
    return sum;
}

static double random_number(const MathCall *call)
{
    return roll(call, 1, call->arguments, false);
}

/* With one argument it draws from 0 to that. */
static double random_from_zero(const MathCall *call)
{
    const double up_to[] = {0, call->arguments[0]};
    return roll(call, 1, call->argument_count == 1 ? up_to : call->arguments, false);
}

static double random_integer(const MathCall *call)
{
    return roll(call, 1, call->arguments, true);
}

static double die_roll(const MathCall *call)
{
    return roll(call, call->arguments[0], call->arguments + 1, false);
}

static double die_roll_integer(const MathCall *call)
{
    return roll(call, call->arguments[0], call->arguments + 1, true);
}

static const MathFunction FUNCTIONS[] = {
    {"abs", 1, NULL, fabs, MATH_SHARED},
    {"acos", 1, NULL, arc_cosine, MATH_DIFFERS},
    {"asin", 1, NULL, arc_sine, MATH_DIFFERS},
    {"atan", 1, NULL, arc_tangent, MATH_DIFFERS},
    {"atan2", 2, arc_tangent2, NULL, MATH_SHARED},
    {"ceil", 1, NULL, ceil, MATH_SHARED},
    {"clamp", 3, clamp, NULL, MATH_SHARED},
    {"copy_sign", 2, copy_sign, NULL, MATH_DIFFERS},
    {"cos", 1, NULL, cosine, MATH_SHARED},
    {"die_roll", 3, die_roll, NULL, MATH_RANDOM},
    {"die_roll_integer", 3, die_roll_integer, NULL, MATH_RANDOM},
    {"exp", 1, NULL, exp, MATH_SHARED},
    {"floor", 1, NULL, floor, MATH_SHARED},
    {"hermite_blend", 1, NULL, hermite_blend, MATH_SHARED},
    {"inverse_lerp", 3, inverse_lerp, NULL, MATH_DIFFERS},
    {"lerp", 3, lerp, NULL, MATH_SHARED},
    {"lerprotate", 3, lerp_rotate, NULL, MATH_SHARED},
    {"ln", 1, NULL, log, MATH_SHARED},
    {"max", 2, greatest, NULL, MATH_SHARED},
    {"min", 2, least, NULL, MATH_SHARED},
    {"min_angle", 1, NULL, min_angle, MATH_DIFFERS},
    {"mod", 2, remainder_of, NULL, MATH_SHARED},
    {"pi", 0, pi, NULL, MATH_SHARED},
    {"pow", 2, power, NULL, MATH_SHARED},
    {"random", 2, random_number, NULL, MATH_RANDOM},
    {"random_integer", 2, random_integer, NULL, MATH_RANDOM},
    {"round", 1, NULL, round, MATH_SHARED},
    {"sign", 1, NULL, sign, MATH_DIFFERS},
    {"sin", 1, NULL, sine, MATH_SHARED},
    {"sqrt", 1, NULL, sqrt, MATH_SHARED},
    {"trunc", 1, NULL, trunc, MATH_SHARED},
};

/* The meanings that only a dialect's `function_changes` give a name to. */
static const MathFunction OTHER_MEANINGS[] = {
    {"acos_in_radians", 1, NULL, acos, MATH_DIFFERS},
    {"acos_of_degrees", 1, NULL, arc_cosine_of_degrees, MATH_DIFFERS},
    {"asin_in_radians", 1, NULL, asin, MATH_DIFFERS},
    {"asin_of_degrees", 1, NULL, arc_sine_of_degrees, MATH_DIFFERS},
    {"atan2_in_radians", 2, arc_tangent2_in_radians, NULL, MATH_DIFFERS},
    {"atan_in_radians", 1, NULL, atan, MATH_DIFFERS},
    {"atan_of_degrees", 1, NULL, arc_tangent_of_degrees, MATH_DIFFERS},
    {"e", 0, euler, NULL, MATH_DIFFERS},
    {"hermite_of_ceiling", 1, NULL, hermite_of_ceiling, MATH_DIFFERS},
    {"lerprotate_wrapped", 3, lerp_rotate_wrapped, NULL, MATH_DIFFERS},
    {"random_from_zero", 2, random_from_zero, NULL, MATH_RANDOM},
    {"round_half_up", 1, NULL, round_half_up, MATH_DIFFERS},
    {"to_deg", 1, NULL, to_degrees, MATH_DIFFERS},
    {"to_rad", 1, NULL, to_radians, MATH_DIFFERS},
};

static const MathFunction EASE = {"ease", 3, ease, NULL, MATH_DIFFERS};

/* Whether `name` is the easing's name in snake case, as ease_in_quad is for easeInQuad. */
static bool names_easing(const char *name, Easing easing)
{
    for (const char *letter = easing_name(easing); *letter; letter++) {
        if (is_upper(*letter)) {
            if (*name != '_')
                return false;
            name++;
        }
        if (*name != to_lower(*letter))
            return false;
        name++;
    }
    return *name == '\0';
}

static const MathFunction *find_standard(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (text_equal(name, FUNCTIONS[i].name))
            return &FUNCTIONS[i];
    return NULL;
}

/* `meaning` may be NULL. */
static const MathFunction *find_meaning(const char *meaning)
{
    if (!meaning)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(OTHER_MEANINGS); i++)
        if (text_equal(meaning, OTHER_MEANINGS[i].name))
            return &OTHER_MEANINGS[i];
    return find_standard(meaning);
}

static const MolangFunctionChange *find_change(const MolangDialect *dialect, const char *name)
{
    for (const MolangFunctionChange *row = dialect->function_changes; row && row->name; row++)
        if (*name == *row->name && text_equal(name, row->name))
            return row;
    return NULL;
}

const MathFunction *molang_find_function(const MolangDialect *dialect, const char *name,
                                         size_t *variant)
{
    const MolangFunctionChange *change = find_change(dialect, name);
    const MathFunction *function = change ? find_meaning(change->meaning) : find_standard(name);
    if (function || find_change(dialect, EASE.name))
        return function;
    for (size_t i = 0; i < EASING_COUNT; i++) {
        if (names_easing(name, easing_at(i))) {
            *variant = i;
            return &EASE;
        }
    }
    return NULL;
}

const char *molang_function_name(const MolangDialect *dialect, const MathFunction *function)
{
    const bool is_standard = function == &EASE || function == find_standard(function->name);
    if (is_standard && !find_change(dialect, function->name))
        return function->name;
    for (const MolangFunctionChange *row = dialect->function_changes; row && row->name; row++)
        if (find_meaning(row->meaning) == function)
            return row->name;
    return NULL;
}

size_t molang_least_arguments(const MathFunction *function)
{
    return function->call == random_from_zero ? 1 : function->argument_count;
}

const char *molang_suggest_function(const MolangDialect *dialect, const char *name)
{
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (!find_change(dialect, FUNCTIONS[i].name))
            suggestion_offer(&suggestion, FUNCTIONS[i].name);
    for (const MolangFunctionChange *row = dialect->function_changes; row && row->name; row++)
        if (row->meaning)
            suggestion_offer(&suggestion, row->name);
    return suggestion.best;
}
