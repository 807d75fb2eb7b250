/* Steps over single tokens of JSON text, and converts strings to and from their escaped form. The
 * text ends in a 0 byte, so these functions need no length. */
#include "lexical.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

/* Each letter, after a backslash, stands for the byte at the same index. */
static const char ESCAPE_LETTERS[] = "bfnrt";
static const char ESCAPE_BYTES[] = "\b\f\n\r\t";
/* Stands for U+0000 in a decoded string, as in Java's modified UTF-8. */
static const char ENCODED_ZERO[] = "\xC0\x80";

/* UTF-16 writes a code point above U+FFFF as a high surrogate and a low one, of ten bits each. */
enum {
    FIRST_HIGH_SURROGATE = 0xD800,
    FIRST_LOW_SURROGATE = 0xDC00,
    SURROGATE_COUNT = 0x400,
    FIRST_PAIRED_CODE = 0x10000
};

const char *json_skip_comment(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\r\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *close = strstr(at + 2, "*/");
        if (close)
            return close + 2;
    }
    return at;
}

const char *json_skip_trivia(const char *at)
{
    for (;;) {
        while (is_space(*at))
            at++;
        if (*at != '/')
            return at;
        const char *after = json_skip_comment(at);
        if (after == at)
            return at;
        at = after;
    }
}

const char *json_skip_string(const char *at)
{
    for (at++; *at != '"'; at++)
        if (*at == '\\')
            at++;
    return at + 1;
}

const char *json_skip_number(const char *at)
{
    const char *digits = *at == '-' || *at == '+' ? at + 1 : at;
    const size_t length = number_length(digits);
    if (length)
        return digits + length;
    if (text_starts_with(digits, "NaN"))
        return digits + strlen("NaN");
    if (text_starts_with(digits, "Infinity"))
        return digits + strlen("Infinity");
    return at;
}

long json_hex4(const char *at)
{
    long value = 0;
    for (size_t i = 0; i < 4; i++) {
        const char digit = to_lower(at[i]);
        if (is_digit(digit))
            value = value * 16 + (digit - '0');
        else if (digit >= 'a' && digit <= 'f')
            value = value * 16 + (digit - 'a' + 10);
        else
            return -1;
    }
    return value;
}

/* Decodes a \u escape, or a surrogate pair of them. `at` is just after the \u. Returns the end of
 * what it read. */
static const char *decode_unicode(Buffer *out, const char *at)
{
    long code = json_hex4(at);
    at += 4;
    const bool is_high = code >= FIRST_HIGH_SURROGATE && code < FIRST_LOW_SURROGATE;
    if (is_high && at[0] == '\\' && at[1] == 'u') {
        const long low_bits = json_hex4(at + 2) - FIRST_LOW_SURROGATE;
        if (low_bits >= 0 && low_bits < SURROGATE_COUNT) {
            code = FIRST_PAIRED_CODE + (code - FIRST_HIGH_SURROGATE) * SURROGATE_COUNT + low_bits;
            at += strlen("\\uDC00");
        }
    }
    if (code == 0)
        buffer_add(out, ENCODED_ZERO);
    else
        utf8_encode(out, (uint32_t)code);
    return at;
}

const char *json_decode(Arena *arena, const char *start, const char *end)
{
    const size_t length = (size_t)(end - start) - 2;
    if (!memchr(start + 1, '\\', length))
        return arena_strndup(arena, start + 1, length);
    Buffer out = {0};
    for (const char *at = start + 1; at < end - 1;) {
        if (*at != '\\') {
            buffer_add_char(&out, *at++);
        } else if (at[1] == 'u') {
            at = decode_unicode(&out, at + 2);
        } else {
            const char *letter = strchr(ESCAPE_LETTERS, at[1]);
            if (letter)
                buffer_add_char(&out, ESCAPE_BYTES[letter - ESCAPE_LETTERS]);
            else
                buffer_add_char(&out, at[1]);
            at += 2;
        }
    }
    return buffer_move_to_arena(&out, arena);
}

const char *json_string_place(const JsonNode *node, size_t offset)
{
    Buffer decoded = {0}; /* only its length matters */
    const char *at = node->start + 1;
    while (at < node->end - 1 && decoded.length < offset) {
        if (at[0] == '\\' && at[1] == 'u') {
            at = decode_unicode(&decoded, at + 2);
        } else {
            buffer_add_char(&decoded, *at);
            at += *at == '\\' ? 2 : 1;
        }
    }
    buffer_free(&decoded);
    return at;
}

void json_quote(Buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    for (; *text; text++) {
        const char *escaped = strchr(ESCAPE_BYTES, *text);
        if (*text == '"' || *text == '\\') {
            buffer_printf(out, "\\%c", *text);
        } else if (escaped) {
            buffer_printf(out, "\\%c", ESCAPE_LETTERS[escaped - ESCAPE_BYTES]);
        } else if ((unsigned char)*text < 0x20) {
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        } else if (text[0] == ENCODED_ZERO[0] && text[1] == ENCODED_ZERO[1]) {
            buffer_add(out, "\\u0000");
            text++;
        } else {
            buffer_add_char(out, *text);
        }
    }
    buffer_add_char(out, '"');
}

size_t json_comment_length(const char *at)
{
    return (size_t)(json_skip_comment(at) - at);
}
