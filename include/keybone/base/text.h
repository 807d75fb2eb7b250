/* UTF-8, safe display and the matching of names. Letter case means ASCII's, as in the games. */
#ifndef KEYBONE_BASE_TEXT_H
#define KEYBONE_BASE_TEXT_H

#include "keybone/base/buffer.h"

#include <stdint.h>

/* What utf8_decode gives for a byte that starts no character. */
#define UTF8_INVALID UINT32_MAX

/* Reads one character and steps over it. *cursor must be before end. */
uint32_t utf8_decode(const char **cursor, const char *end);
void utf8_encode(Buffer *out, uint32_t code);
bool utf8_continues(char byte);

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(char c)
{
    return is_lower(c) || is_upper(c);
}

/* A letter, a digit or '_'. */
static inline bool is_word_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

static inline bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline char to_lower(char c)
{
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static inline char to_upper(char c)
{
    return (char)(is_lower(c) ? c - 'a' + 'A' : c);
}

/* Adds the bytes with control characters and invalid UTF-8 spelled out, as in \x1b. */
void text_escape(Buffer *out, const char *bytes, size_t length);
/* Terminal columns, by the locale; 1 where it does not know the character. */
int text_char_width(uint32_t code);
int text_width(const char *text);
size_t text_bom_length(const char *text);

/* Lines and columns count from 1, columns in characters. Zeroed, it is before the text. */
typedef struct {
    size_t offset;
    size_t line;
    size_t column;
} TextPlace;

/* Moves to an offset, in time proportional to the distance when that is forward. */
void text_advance(TextPlace *place, const char *text, size_t offset);

/* Changes the text in place, and returns it. */
char *text_to_lower(char *text);

bool text_equal(const char *a, const char *b);
/* The same for texts that may be NULL. NULL equals only NULL. */
bool text_equal_or_both_null(const char *a, const char *b);
bool text_equal_folded(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_starts_with_folded(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
bool text_contains_folded(const char *text, const char *part);
/* Whether a list that ends in NULL has the text. */
bool text_is_one_of(const char *text, const char *const *list);
/* "s" unless the count is 1. */
const char *text_plural(size_t count);

/* Globs have *, ? and [sets], and ignore case. */
bool text_is_glob(const char *pattern);
bool text_matches_glob(const char *text, const char *pattern);

/* Finds which of the offered names a mistyped one was meant to be. Set `wanted`; `best` stays
 * NULL while nothing is close. */
typedef struct {
    const char *wanted;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

typedef struct {
    char text[160];
} SuggestionText;

/* "; did you mean 'NAME'?", or "". */
SuggestionText suggestion_text(const Suggestion *suggestion);

#endif
