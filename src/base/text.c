/* Helpers for text: UTF-8 one character at a time, safe display, comparing names, and suggesting
 * the name that a mistyped one was meant to be. */
#include "keybone/base/text.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

/* Longer names get no suggestions. */
enum { LONGEST_COMPARED = 128 };

bool utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* By the number of continuation bytes: the least code that needs so many, and the bits that mark
 * the lead byte. */
static const uint32_t LEAST_CODE[] = {0, 0x80, 0x800, 0x10000};
static const uint32_t LEAD_BITS[] = {0, 0xC0, 0xE0, 0xF0};

static size_t continuations_after(unsigned char lead)
{
    if (lead >= 0xF0)
        return 3;
    if (lead >= 0xE0)
        return 2;
    return 1;
}

uint32_t utf8_decode(const char **cursor, const char *end)
{
    const unsigned char lead = (unsigned char)**cursor;
    (*cursor)++;
    if (lead < 0x80)
        return lead;
    const size_t more = continuations_after(lead);
    if (lead < 0xC2 || lead > 0xF4 || (size_t)(end - *cursor) < more)
        return UTF8_INVALID;
    uint32_t code = lead & (0x3FU >> more);
    for (size_t i = 0; i < more; i++) {
        if (!utf8_continues((*cursor)[i]))
            return UTF8_INVALID;
        code = code << 6 | ((unsigned char)(*cursor)[i] & 0x3FU);
    }
    const bool is_overlong = code < LEAST_CODE[more];
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (is_overlong || is_surrogate || code > 0x10FFFF)
        return UTF8_INVALID;
    *cursor += more;
    return code;
}

void utf8_encode(Buffer *out, uint32_t code)
{
    size_t more = COUNT_OF(LEAST_CODE) - 1;
    while (code < LEAST_CODE[more])
        more--;
    buffer_add_char(out, (char)(LEAD_BITS[more] | code >> (6 * more)));
    for (size_t i = more; i-- > 0;)
        buffer_add_char(out, (char)(0x80 | (code >> (6 * i) & 0x3F)));
}

/* C1 controls, and the marks that reorder or break a line. */
static bool is_wide_control(uint32_t code)
{
    return (code >= 0x80 && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Steps over printable ASCII, which is all that most text has. */
static const char *skip_printable(const char *at, const char *end)
{
    while (at < end && *at >= ' ' && *at <= '~')
        at++;
    return at;
}

void text_escape(Buffer *out, const char *bytes, size_t length)
{
    const char *end = bytes + length;
    while (bytes < end) {
        const char *start = bytes;
        bytes = skip_printable(start, end);
        if (bytes > start) {
            buffer_append(out, start, (size_t)(bytes - start));
            continue;
        }
        const uint32_t code = utf8_decode(&bytes, end);
        if (code == UTF8_INVALID || code < 0x20 || code == 0x7F)
            buffer_printf(out, "\\x%02x", (unsigned char)*start);
        else if (is_wide_control(code))
            buffer_printf(out, "\\u%04x", code);
        else
            buffer_append(out, start, (size_t)(bytes - start));
    }
}

int text_char_width(uint32_t code)
{
    if (code < 0x80 || code == UTF8_INVALID)
        return 1;
    const int width = wcwidth((wchar_t)code);
    return width < 0 ? 1 : width;
}

int text_width(const char *text)
{
    int width = 0;
    for (const char *end = text + strlen(text); text < end;)
        width += text_char_width(utf8_decode(&text, end));
    return width;
}

size_t text_bom_length(const char *text)
{
    return text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
}

void text_advance(TextPlace *place, const char *text, size_t offset)
{
    if (place->line == 0 || offset < place->offset)
        *place = (TextPlace){text_bom_length(text), 1, 1};
    for (; place->offset < offset; place->offset++) {
        if (text[place->offset] == '\n') {
            place->line++;
            place->column = 1;
        } else if (!utf8_continues(text[place->offset])) {
            place->column++;
        }
    }
}

char *text_to_lower(char *text)
{
    for (char *at = text; *at; at++)
        *at = to_lower(*at);
    return text;
}

/* Most texts that are compared differ in their first byte, and checking that saves a call. */
bool text_equal(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

bool text_equal_or_both_null(const char *a, const char *b)
{
    return a && b ? text_equal(a, b) : a == b;
}

bool text_starts_with_folded(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (to_lower(*text) != to_lower(*prefix))
            return false;
    return true;
}

bool text_equal_folded(const char *a, const char *b)
{
    return text_starts_with_folded(a, b) && a[strlen(b)] == '\0';
}

bool text_starts_with(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix)
            return false;
    return true;
}

bool text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    const size_t tail = strlen(suffix);
    return length >= tail && text_equal(text + length - tail, suffix);
}

bool text_contains_folded(const char *text, const char *part)
{
    for (; *text; text++)
        if (text_starts_with_folded(text, part))
            return true;
    return *part == '\0';
}

bool text_is_one_of(const char *text, const char *const *list)
{
    for (; *list; list++)
        if (text_equal(text, *list))
            return true;
    return false;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool text_is_glob(const char *pattern)
{
    return strpbrk(pattern, "*?[") != NULL;
}

bool text_matches_glob(const char *text, const char *pattern)
{
    return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}

static size_t least_of(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The number of edits that turn one name into the other, where swapping two neighbours is one edit.
 * Cell j of row i is for the first i letters of a and the first j of b. Only three rows are kept.
 */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t change = to_lower(a[i - 1]) == to_lower(b[j - 1]) ? 0 : 1;
            row[j] = least_of(least_of(above[j], row[j - 1]) + 1, above[j - 1] + change);
            const bool swapped = i > 1 && j > 1 && to_lower(a[i - 1]) == to_lower(b[j - 2]) &&
                                 to_lower(a[i - 2]) == to_lower(b[j - 1]);
            if (swapped)
                row[j] = least_of(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *name)
{
    const size_t wanted_length = strlen(suggestion->wanted);
    const size_t length = strlen(name);
    /* About one edit in four letters is allowed, and three at most. */
    const size_t allowed = least_of(3, (wanted_length + 2) / 4);
    const bool too_long = wanted_length > LONGEST_COMPARED || length > LONGEST_COMPARED;
    const bool lengths_too_far =
        length > wanted_length + allowed || wanted_length > length + allowed;
    if (too_long || lengths_too_far)
        return;
    const size_t distance = edit_distance(suggestion->wanted, wanted_length, name, length);
    /* A slip is likelier to add a letter at the end than to change one in the middle. */
    const bool nearer =
        distance < suggestion->distance ||
        (distance == suggestion->distance && text_starts_with_folded(suggestion->wanted, name));
    if (distance <= allowed && (!suggestion->best || nearer)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

SuggestionText suggestion_text(const Suggestion *suggestion)
{
    SuggestionText result = {""};
    if (suggestion->best)
        snprintf(result.text, sizeof result.text, "; did you mean '%s'?", suggestion->best);
    return result;
}
