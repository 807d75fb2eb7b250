/* A recursive-descent scanner. The 0 byte after the text stops every loop, so no step checks the
 * length. Each step takes a place and gives the one after it, or NULL at a fault. */
#include "lexical.h"

#include "keybone/base/text.h"

#include <limits.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *end;
    size_t levels, values;
    bool loose;
    const char *long_string, *long_string_end; /* the latest string that held a line end */
    const char *fault_at;
    const char *fault;
} Scanner;

static const char *scan_children(Scanner *scanner, const char *at, JsonNode *node, size_t depth);

static const char *fail_at(Scanner *scanner, const char *at, const char *reason)
{
    scanner->fault_at = at;
    scanner->fault = reason;
    return NULL;
}

/* What the text has here often says more than what it should have had. */
static const char *fail(Scanner *scanner, const char *at, const char *expectation)
{
    /* Bedrock lets a string span lines, but trouble right after one means a lost quote. */
    if (scanner->long_string && at == json_skip_trivia(scanner->long_string_end))
        return fail_at(scanner, scanner->long_string, "this string has no closing quote");
    if (at == scanner->end) {
        while (is_space(at[-1]))
            at--;
        return fail_at(scanner, at,
                       "the file ends before its brackets are closed; it may have been cut short");
    }
    if (text_starts_with(at, "/*"))
        return fail_at(scanner, at, "this comment is never closed");
    if (text_starts_with(at, "<<<<<<<") || text_starts_with(at, "======="))
        return fail_at(scanner, at, "this is an unresolved merge conflict");
    if (*at == '\'' || text_starts_with(at, "\xE2\x80\x9C") || text_starts_with(at, "\xE2\x80\x9D"))
        return fail_at(scanner, at, "JSON needs straight double quotes (\")");
    if (text_starts_with(at, "\xC2\xA0"))
        return fail_at(scanner, at, "this is a no-break space; JSON needs a plain one");
    return fail_at(scanner, at, *at ? expectation : "a zero byte does not belong in JSON");
}

/* Indentation is most of a file, so it is stepped over a word at a time. */
static inline const char *skip_space(Scanner *scanner, const char *at)
{
    static const uint64_t EACH_BYTE = 0x0101010101010101U;
    while ((unsigned char)*at <= ' ') {
        if (!is_space(*at))
            return at;
        if (*at++ != '\n' || (*at != '\t' && *at != ' '))
            continue;
        const uint64_t run = (unsigned char)*at * EACH_BYTE;
        for (uint64_t word = run; word == run && at + sizeof word <= scanner->end;) {
            memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
            at += word == run ? sizeof word : (size_t)__builtin_ctzll(word ^ run) / CHAR_BIT;
#else
            at += word == run ? sizeof word : 0;
#endif
        }
    }
    if (*at != '/')
        return at;
    scanner->loose = true;
    return json_skip_trivia(at);
}

static const char *scan_odd_string(Scanner *scanner, const char *start, const char *at)
{
    bool spans_lines = false;
    for (; *at != '"'; at++) {
        if (*at == '\0')
            return at == scanner->end
                       ? fail_at(
                             scanner, start,
                             "this string has no closing quote; the file may have been cut short")
                       : fail_at(scanner, at, "a zero byte does not belong in JSON");
        spans_lines = spans_lines || *at == '\n';
        if (*at != '\\')
            continue;
        if (at[1] == 'u' && json_hex4(at + 2) < 0)
            return fail_at(scanner, at, "\\u needs four hex digits");
        if (!at[1] || !strchr("\"\\/bfnrtu", at[1]))
            return fail_at(scanner, at, "unknown escape; a backslash is written \\\\");
        at++;
    }
    if (spans_lines) {
        scanner->long_string = start;
        scanner->long_string_end = at + 1;
    }
    return at + 1;
}

static inline const char *scan_string(Scanner *scanner, const char *start)
{
    const char *at = start + 1;
    while ((unsigned char)*at > '"' ? *at != '\\' : *at == ' ')
        at++;
    return *at == '"' ? at + 1 : scan_odd_string(scanner, start, at);
}

static inline const char *scan_name(Scanner *scanner, const char *start, JsonNode *member)
{
    if (*start != '"')
        return fail(scanner, start, "expected a member's name in double quotes");
    const char *at = scan_string(scanner, start);
    if (!at)
        return NULL;
    if (member)
        member->name = json_decode(scanner->arena, start, at);
    at = skip_space(scanner, at);
    return *at == ':' ? skip_space(scanner, at + 1)
                      : fail(scanner, at, "expected ':' after the member's name");
}

static const char *scan_odd_literal(Scanner *scanner, const char *at, JsonKind *kind)
{
    static const char *const words[] = {
        [JSON_NULL] = "null", [JSON_FALSE] = "false", [JSON_TRUE] = "true"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_starts_with(at, words[i])) {
            *kind = (JsonKind)i;
            return at + strlen(words[i]);
        }
    }
    const char *end = json_skip_number(at);
    scanner->loose = true;
    return end > at ? end
                    : fail(scanner, at,
                           is_letter(*at) ? "expected a value; text and Molang need double quotes"
                                          : "expected a value");
}

/* Nearly every number is a short, standard one with no exponent. */
static inline const char *scan_literal(Scanner *scanner, const char *start, JsonKind *kind)
{
    enum { SURELY_FINITE_DIGITS = 300 };
    const char *digits = *start == '-' ? start + 1 : start;
    const char *at = digits;
    while (is_digit(*at))
        at++;
    const bool standard =
        at > digits && (*digits != '0' || at == digits + 1) && at - digits < SURELY_FINITE_DIGITS;
    if (*at == '.' && is_digit(at[1]))
        for (at += 2; is_digit(*at);)
            at++;
    *kind = JSON_NUMBER;
    return standard && *at != '.' && *at != 'e' && *at != 'E'
               ? at
               : scan_odd_literal(scanner, start, kind);
}

/* `node` is NULL below the levels that are kept. */
static inline const char *scan_value(Scanner *scanner, const char *start, JsonNode *node,
                                     size_t depth)
{
    JsonKind kind = *start == '{' ? JSON_OBJECT : *start == '[' ? JSON_ARRAY : JSON_STRING;
    const char *end = kind != JSON_STRING ? scan_children(scanner, start, node, depth)
                      : *start == '"'     ? scan_string(scanner, start)
                                          : scan_literal(scanner, start, &kind);
    if (node) {
        node->kind = kind;
        node->start = start;
        node->end = end;
    }
    return end;
}

static JsonNode *add_child(Scanner *scanner, const char *at, JsonNode *parent, JsonNode *previous)
{
    JsonNode *child = arena_alloc(scanner->arena, 1, sizeof *child);
    child->parent = parent;
    child->member_start = at;
    *(previous ? &previous->next : &parent->first) = child;
    parent->count++;
    return child;
}

static const char *scan_children(Scanner *scanner, const char *at, JsonNode *node, size_t depth)
{
    const bool object = *at == '{';
    const bool kept = node && depth < scanner->levels;
    const char close = object ? '}' : ']';
    if (depth >= JSON_DEPTH_LIMIT)
        return fail_at(scanner, at, "nested deeper than the limit of 256 levels");
    at = skip_space(scanner, at + 1);
    for (JsonNode *child = NULL; *at != close;) {
        if (++scanner->values > JSON_VALUE_LIMIT)
            return fail_at(scanner, at, "more than the limit of 10 million values");
        if (kept)
            child = add_child(scanner, at, node, child);
        at = object ? scan_name(scanner, at, child) : at;
        at = at ? scan_value(scanner, at, child, depth + 1) : NULL;
        if (!at)
            return NULL;
        at = skip_space(scanner, at);
        if (*at == ',') {
            at = skip_space(scanner, at + 1);
            scanner->loose = scanner->loose || *at == close;
        } else if (*at != close) {
            return fail(scanner, at,
                        object ? "expected ',' or '}'; a comma may be missing before this"
                               : "expected ',' or ']'; a comma may be missing before this");
        }
    }
    return at + 1;
}

static bool is_utf16(const char *text, size_t length)
{
    return length >= 2 &&
           (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF") ||
            (text[0] == '\0') != (text[1] == '\0'));
}

static bool scan_root(Scanner *scanner, const char *text, JsonNode *root)
{
    const char *at = root->member_start = skip_space(scanner, text + text_bom_length(text));
    at = at == scanner->end ? fail_at(scanner, at, "the file is empty")
                            : scan_value(scanner, at, root, 0);
    at = at ? skip_space(scanner, at) : NULL;
    return at &&
           (at == scanner->end ||
            fail(scanner, at,
                 "there is text after the end of the JSON; a bracket may be closed too early"));
}

const JsonNode *json_survey(Arena *arena, const char *path, const char *text, size_t length,
                            size_t levels, bool *loose, Error *error)
{
    if (is_utf16(text, length)) {
        error_set(error, ERROR_INPUT,
                  "the file is UTF-16, and the games read UTF-8; save it as UTF-8 (iconv -f UTF-16 "
                  "-t UTF-8)");
        error_locate(error, path, "", 0, 0);
        error->excerpt[0] = '\0';
        return NULL;
    }
    Scanner scanner = {.arena = arena,

                       .end = text + length,
                       .levels = levels};
    JsonNode *root = arena_alloc(arena, 1, sizeof *root);
    const bool valid = scan_root(&scanner, text, root);
    *loose = scanner.loose;
    if (valid)
        return root;
    error_set(error, ERROR_INPUT, "%s", scanner.fault);
    error_locate(error, path, text, length, (size_t)(scanner.fault_at - text));
    return NULL;
}

const JsonNode *json_parse(Arena *arena, const char *path, const char *text, size_t length,
                           size_t levels, Error *error)
{
    bool loose = false;
    return json_survey(arena, path, text, length, levels, &loose, error);
}

const JsonNode *json_expand(Arena *arena, const JsonNode *node)
{
    if (!node)
        return NULL;
    Scanner scanner = {.arena = arena, .end = node->end, .levels = JSON_DEPTH_LIMIT};
    JsonNode *copy = arena_copy(arena, node, 1, sizeof *node);
    copy->first = NULL;
    copy->count = 0;
    scan_value(&scanner, node->start, copy, 0);
    return copy;
}
