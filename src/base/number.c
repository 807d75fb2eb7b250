/* Reads and writes decimal numbers. The syntax is checked here rather than by strtod, which would
 * also take hexadecimal, "inf" and "nan". Numbers are written with a limited count of digits, so
 * that 0.1 + 0.2 comes out as 0.3. */
#include "keybone/base/number.h"

#include "keybone/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A double holds any whole number of this many digits exactly. */
enum { EXACT_DIGITS = 15, MOST_DECIMALS = 10 };

static const double POWERS_OF_TEN[EXACT_DIGITS + 1] = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static const char *skip_digits(const char *text)
{
    while (is_digit(*text))
        text++;
    return text;
}

static const char *skip_sign(const char *text)
{
    return *text == '-' || *text == '+' ? text + 1 : text;
}

static const char *skip_spaces(const char *text)
{
    while (is_space(*text))
        text++;
    return text;
}

size_t number_length(const char *text)
{
    if (!is_digit(text[0]) && !(text[0] == '.' && is_digit(text[1])))
        return 0;
    const char *end = skip_digits(text);
    if (*end == '.')
        end = skip_digits(end + 1);
    if (*end == 'e' || *end == 'E') {
        const char *digits = skip_sign(end + 1);
        if (is_digit(*digits))
            end = skip_digits(digits);
    }
    return (size_t)(end - text);
}

static double value_by_library(const char *text, size_t length)
{
    char *copy = mem_strndup(text, length);
    const double value = strtod(copy, NULL);
    free(copy);
    return value;
}

/* Files are mostly short numbers with no exponent, so those bypass strtod. Their digits and the
 * power of ten are both exact as doubles, so one division gives the same result. */
double number_value(const char *text, size_t length)
{
    if (length > EXACT_DIGITS)
        return value_by_library(text, length);
    uint64_t digits = 0;
    size_t decimals = 0;
    const char *end = text + length;
    for (const char *at = skip_sign(text); at < end; at++) {
        if (is_digit(*at))
            digits = digits * 10 + (uint64_t)(*at - '0');
        else if (*at == '.')
            decimals = (size_t)(end - at - 1);
        else
            return value_by_library(text, length);
    }
    const double value = (double)digits / POWERS_OF_TEN[decimals];
    return *text == '-' ? -value : value;
}

bool number_parse(const char *text, double *value)
{
    const char *start = skip_spaces(text);
    const char *digits = skip_sign(start);
    const char *end = digits + number_length(digits);
    if (end == digits || *skip_spaces(end) != '\0')
        return false;
    const double parsed = number_value(start, (size_t)(end - start));
    if (!isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}

double number_round(double value, int decimals)
{
    const double scale = POWERS_OF_TEN[decimals];
    if (fabs(value) * scale > POWERS_OF_TEN[EXACT_DIGITS])
        return value; /* a double this large does not hold so many decimals */
    return round(value * scale) / scale + 0.0; /* adding 0 turns -0 into 0 */
}

NumberText number_fixed(double value, int decimals)
{
    NumberText result;
    if (isnan(value) || fabs(value) >= 1e30) {
        snprintf(result.text, sizeof result.text, "%g", value);
        return result;
    }
    int length = snprintf(result.text, sizeof result.text, "%.*f", decimals, value);
    if (decimals > 0) {
        while (result.text[length - 1] == '0')
            length--;
        if (result.text[length - 1] == '.')
            length--;
        result.text[length] = '\0';
    }
    if (text_equal(result.text, "-0"))
        return (NumberText){"0"};
    return result;
}

/* A large number gets fewer decimals, so that all its digits are ones that a double holds. */
NumberText number_text(double value)
{
    int decimals = MOST_DECIMALS;
    while (decimals > 0 && fabs(value) >= POWERS_OF_TEN[EXACT_DIGITS - 1 - decimals])
        decimals--;
    return number_fixed(value, decimals);
}

NumberText number_time_text(double seconds)
{
    NumberText result = number_text(seconds);
    if (!strpbrk(result.text, ".e"))
        memcpy(result.text + strlen(result.text), ".0", sizeof ".0");
    return result;
}

double number_limited(double value)
{
    if (isnan(value))
        return 0;
    return fmax(-NUMBER_LIMIT, fmin(value, NUMBER_LIMIT));
}

double angle_wrapped(double degrees)
{
    return remainder(degrees, 360);
}
