/* Decimal numbers as text. The program keeps LC_NUMERIC at "C", so the point is always a point. */
#ifndef KEYBONE_BASE_NUMBER_H
#define KEYBONE_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

/* The largest magnitude that a user may type or an edit may produce. */
#define NUMBER_LIMIT 1e9

/* Returns the length of the unsigned decimal number that text starts with, or 0. */
size_t number_length(const char *text);
/* Converts `length` bytes that hold such a number, perhaps signed. The result may be infinite. */
double number_value(const char *text, size_t length);
/* If the text is one finite number, with any space around it, sets `value` and returns true. */
bool number_parse(const char *text, double *value);
/* Rounds to at most 15 decimals. The result is never -0. */
double number_round(double value, int decimals);

/* Clamps a value to NUMBER_LIMIT on either side of 0, and turns NaN into 0. */
double number_limited(double value);
/* Returns the angle from -180 to 180 degrees that points the same way. */
double angle_wrapped(double degrees);

/* Text that is returned by value, so that `number_text(x).text` needs no buffer. */
typedef struct {
    char text[48];
} NumberText;

/* Writes at most so many decimals, with no trailing zeros and, up to 1e30, no exponent. */
NumberText number_fixed(double value, int decimals);
/* Writes a number for a file, with enough decimals to keep what was typed, but few enough to hide
 * binary rounding errors. */
NumberText number_text(double value);
/* The same with at least one decimal, as key times are spelled. */
NumberText number_time_text(double seconds);

#endif
