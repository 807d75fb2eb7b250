#include "lexical.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

static const char ESCAPE_LETTERS[] = "bfnrt";
static const char ESCAPE_BYTES[] = "\b\f\n\r\t";
static const char ENCODED_ZERO[] = "\xC0\x80";

const char *json_skip_comment(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\r\n");
    const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : at;
}

const char *json_skip_trivia(const char *at)
{
    for (;;) {
        while (is_space(*at))
            at++;
        const char *after = *at == '/' ? json_skip_comment(at) : at;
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
    return text_starts_with(digits, "Infinity") ? digits + strlen("Infinity") : at;
}

long json_hex4(const char *at)
{
    long value = 0;
    for (size_t i = 0; i < 4; i++) {
        const char digit = to_lower(at[i]);
        if (!is_digit(digit) && (digit < 'a' || digit > 'f'))
            return -1;
        value = value * 16 + (is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return value;
}

/* `at` is after the \u. Gives the end of what it read. */
static const char *decode_unicode(Buffer *out, const char *at)
{
    long code = json_hex4(at);
    at += 4;
    const long low =
        code >= 0xD800 && code < 0xDC00 && at[0] == '\\' && at[1] == 'u' ? json_hex4(at + 2) : 0;
    if (low >= 0xDC00 && low < 0xE000) {
        code = 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00);
        at += 6;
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
            buffer_append(&out, letter ? &ESCAPE_BYTES[letter - ESCAPE_LETTERS] : &at[1], 1);
            at += 2;
        }
    }
    return buffer_move_to_arena(&out, arena);
}

const char *json_string_place(const JsonNode *node, size_t offset)
{
    Buffer decoded = {0};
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
