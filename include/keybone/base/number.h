/* Decimal numbers as text. The program keeps LC_NUMERIC at "C", so the point is always a point. */
#ifndef KEYBONE_BASE_NUMBER_H
#define KEYBONE_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

/* The largest magnitude that a user may type or an edit may produce. */
#define NUMBER_LIMIT 1e9

/* The length of the unsigned decimal number that text starts with, or 0. */
size_t number_length(const char *text);
/* The value of `length` bytes that hold a sign, if any, and such a number. It may be infinite. */
double number_value(const char *text, size_t length);
/* Whether the whole text, apart from space around it, is one finite number. */
bool number_parse(const char *text, double *value);
/* Never gives -0. */
double number_round(double value, int decimals);

/* Within the limit; 0 if it is not a number. */
double number_limited(double value);
/* Degrees, as the same direction from -180 to 180. */
double angle_wrapped(double degrees);

typedef struct {
    char text[48];
} NumberText;

/* At most so many decimals, with no trailing zeros and, up to 1e30, no exponent. */
NumberText number_fixed(double value, int decimals);
/* As written to files: enough decimals to keep what was typed and to hide binary noise. */
NumberText number_text(double value);
/* The same with at least one decimal, as key times are spelled. */
NumberText number_time_text(double seconds);

#endif
