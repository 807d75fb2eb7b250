/* A recursive-descent scanner that checks JSON syntax and records where each value is.
 *
 * Each scan_ function takes a place in the text and returns the place after what it read. On a
 * syntax error it records the reason in the Scanner and returns NULL. The 0 byte after the text
 * stops every loop, so nothing checks the length.
 *
 * Most of the time to open a large file is spent here. Strings and numbers therefore have an inline
 * fast path for the usual form, which falls back on a _slowly function for everything else. */
#include "lexical.h"

#include "keybone/base/text.h"
#include "keybone/json/recheck.h"

#include <limits.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *end;
    size_t levels; /* how many levels below the root get nodes */
    size_t value_count;
    bool loose;                                          /* see json_survey */
    const char *multiline_string, *multiline_string_end; /* the latest one that held a line end */
    const char *fault_at;
    const char *fault;
} Scanner;

static const char ZERO_BYTE_FAULT[] = "a zero byte does not belong in JSON";

static const char *scan_children(Scanner *scanner, const char *at, JsonNode *node, size_t depth);

static const char *fail_at(Scanner *scanner, const char *at, const char *reason)
{
    scanner->fault_at = at;
    scanner->fault = reason;
    return NULL;
}

/* Fails because the text at `at` is not what the grammar expects. Common mistakes are recognised
 * and named; `expectation` is the message for all others. */
static const char *fail_expecting(Scanner *scanner, const char *at, const char *expectation)
{
    static const char LEFT_CURLY_QUOTE[] = "\xE2\x80\x9C";
    static const char RIGHT_CURLY_QUOTE[] = "\xE2\x80\x9D";
    static const char NO_BREAK_SPACE[] = "\xC2\xA0";

    /* Bedrock lets a string span lines, but an error right after one means a missing quote. */
    if (scanner->multiline_string && at == json_skip_trivia(scanner->multiline_string_end))
        return fail_at(scanner, scanner->multiline_string, "this string has no closing quote");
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
    if (*at == '\'' || text_starts_with(at, LEFT_CURLY_QUOTE) ||
        text_starts_with(at, RIGHT_CURLY_QUOTE))
        return fail_at(scanner, at, "JSON needs straight double quotes (\")");
    if (text_starts_with(at, NO_BREAK_SPACE))
        return fail_at(scanner, at, "this is a no-break space; JSON needs a plain one");
    if (*at == '\0')
        return fail_at(scanner, at, ZERO_BYTE_FAULT);
    return fail_at(scanner, at, expectation);
}

/* Steps over a run of the byte at `at`, comparing eight bytes at a time, because indentation is
 * most of a file. It may stop before the run ends, so the caller must step over the rest. */
static inline const char *skip_indentation(const Scanner *scanner, const char *at)
{
    static const uint64_t ONE_IN_EACH_BYTE = 0x0101010101010101U;
    const uint64_t repeated = (unsigned char)*at * ONE_IN_EACH_BYTE;
    uint64_t word = 0;
    while (at + sizeof word <= scanner->end) {
        memcpy(&word, at, sizeof word);
        if (word != repeated) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
            /* The lowest bit that differs is in the first byte that differs. */
            at += (size_t)__builtin_ctzll(word ^ repeated) / CHAR_BIT;
#endif
            break;
        }
        at += sizeof word;
    }
    return at;
}

/* Steps over white space and comments. */
static inline const char *skip_space(Scanner *scanner, const char *at)
{
    while ((unsigned char)*at <= ' ') {
        if (!is_space(*at))
            return at;
        const bool line_ended = *at == '\n';
        at++;
        if (line_ended && (*at == '\t' || *at == ' '))
            at = skip_indentation(scanner, at);
    }
    if (*at != '/')
        return at;
    scanner->loose = true;
    return json_skip_trivia(at);
}

/* Scans the rest of the string that opens at `start`, from `at`. */
static const char *scan_string_slowly(Scanner *scanner, const char *start, const char *at)
{
    bool spans_lines = false;
    for (; *at != '"'; at++) {
        if (at == scanner->end)
            return fail_at(scanner, start,
                           "this string has no closing quote; the file may have been cut short");
        if (*at == '\0')
            return fail_at(scanner, at, ZERO_BYTE_FAULT);
        if (*at == '\n')
            spans_lines = true;
        if (*at != '\\')
            continue;
        if (at[1] == 'u' && json_hex4(at + 2) < 0)
            return fail_at(scanner, at, "\\u needs four hex digits");
        if (!at[1] || !strchr("\"\\/bfnrtu", at[1]))
            return fail_at(scanner, at, "unknown escape; a backslash is written \\\\");
        at++;
    }
    if (spans_lines) {
        scanner->multiline_string = start;
        scanner->multiline_string_end = at + 1;
    }
    return at + 1;
}

/* Whether a byte of a string needs no checking. This leaves '!' to the slow path, so that one
 * comparison can rule out both the quote and the control characters. */
static inline bool is_ordinary_in_string(char c)
{
    if ((unsigned char)c > '"')
        return c != '\\';
    return c == ' ';
}

static inline const char *skip_ordinary(const char *at)
{
    while (is_ordinary_in_string(*at))
        at++;
    return at;
}

static inline const char *scan_string(Scanner *scanner, const char *start)
{
    const char *at = skip_ordinary(start + 1);
    if (*at == '"')
        return at + 1;
    return scan_string_slowly(scanner, start, at);
}

static inline const char *copy_between_quotes(Arena *arena, const char *start, const char *end)
{
    const size_t length = (size_t)(end - start) - 2;
    return memcpy(arena_alloc(arena, length + 1, 1), start + 1, length);
}

/* Scans a member's name and colon, up to its value. `member` may be NULL. */
static inline const char *scan_name(Scanner *scanner, const char *start, JsonNode *member)
{
    if (*start != '"')
        return fail_expecting(scanner, start, "expected a member's name in double quotes");
    const char *at = skip_ordinary(start + 1);
    const bool is_ordinary = *at == '"';
    at = is_ordinary ? at + 1 : scan_string_slowly(scanner, start, at);
    if (!at)
        return NULL;
    if (member && is_ordinary)
        member->name = copy_between_quotes(scanner->arena, start, at);
    else if (member)
        member->name = json_decode(scanner->arena, start, at);
    at = skip_space(scanner, at);
    if (*at != ':')
        return fail_expecting(scanner, at, "expected ':' after the member's name");
    return skip_space(scanner, at + 1);
}

static const char *scan_literal_slowly(Scanner *scanner, const char *at, JsonKind *kind)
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
    if (end > at)
        return end;
    if (is_letter(*at))
        return fail_expecting(scanner, at, "expected a value; text and Molang need double quotes");
    return fail_expecting(scanner, at, "expected a value");
}

/* Scans a number, true, false or null. The fast path takes a standard number with no exponent. */
static inline const char *scan_literal(Scanner *scanner, const char *start, JsonKind *kind)
{
    enum { SURELY_FINITE_DIGITS = 300 };
    const char *digits = *start == '-' ? start + 1 : start;
    const char *at = digits;
    while (is_digit(*at))
        at++;
    const bool standard_integer =
        at > digits && (*digits != '0' || at == digits + 1) && at - digits < SURELY_FINITE_DIGITS;
    if (*at == '.' && is_digit(at[1])) {
        at += 2;
        while (is_digit(*at))
            at++;
    }
    *kind = JSON_NUMBER;
    if (standard_integer && *at != '.' && *at != 'e' && *at != 'E')
        return at;
    return scan_literal_slowly(scanner, start, kind);
}

/* Fills in `node`, which is NULL below the levels that get nodes. */
static inline const char *scan_value(Scanner *scanner, const char *start, JsonNode *node,
                                     size_t depth)
{
    JsonKind kind = JSON_STRING;
    const char *end = NULL;
    if (*start == '{' || *start == '[') {
        kind = *start == '{' ? JSON_OBJECT : JSON_ARRAY;
        end = scan_children(scanner, start, node, depth);
    } else if (*start == '"') {
        end = scan_string(scanner, start);
    } else {
        end = scan_literal(scanner, start, &kind);
    }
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
    if (previous)
        previous->next = child;
    else
        parent->first = child;
    parent->count++;
    return child;
}

/* Scans the object or array whose opening bracket is at `at`. */
static const char *scan_children(Scanner *scanner, const char *at, JsonNode *node, size_t depth)
{
    const bool is_object = *at == '{';
    const bool makes_nodes = node && depth < scanner->levels;
    const char close = is_object ? '}' : ']';
    if (depth >= JSON_DEPTH_LIMIT)
        return fail_at(scanner, at, "nested deeper than the limit of 256 levels");
    at = skip_space(scanner, at + 1);
    JsonNode *child = NULL;
    while (*at != close) {
        if (++scanner->value_count > JSON_VALUE_LIMIT)
            return fail_at(scanner, at, "more than the limit of 10 million values");
        if (makes_nodes)
            child = add_child(scanner, at, node, child);
        if (is_object)
            at = scan_name(scanner, at, child);
        if (at)
            at = scan_value(scanner, at, child, depth + 1);
        if (!at)
            return NULL;
        at = skip_space(scanner, at);
        if (*at == ',') {
            at = skip_space(scanner, at + 1);
            if (*at == close)
                scanner->loose = true;
        } else if (*at != close) {
            return fail_expecting(scanner, at,
                                  is_object
                                      ? "expected ',' or '}'; a comma may be missing before this"
                                      : "expected ',' or ']'; a comma may be missing before this");
        }
    }
    return at + 1;
}

/* UTF-16 starts with a byte order mark, or with an ASCII character, one of whose bytes is 0. */
static bool is_utf16(const char *text, size_t length)
{
    if (length < 2)
        return false;
    const bool has_bom = text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF");
    const bool one_zero = (text[0] == '\0') != (text[1] == '\0');
    return has_bom || one_zero;
}

/* Says why the bytes cannot be JSON at all, or returns NULL. */
static const char *explain_other_bytes(const char *text, size_t length)
{
    if (is_utf16(text, length))
        return "the file is UTF-16, and the games read UTF-8; save it as UTF-8 (iconv -f UTF-16 "
               "-t UTF-8)";
    if (length >= 2 && text_starts_with(text, "\x1F\x8B"))
        return "the file is compressed with gzip and has to be unpacked";
    if (length >= 4 && text_starts_with(text, "PK\3\4"))
        return "the file is a zip archive and has to be unpacked";
    return NULL;
}

static const char *scan_root(Scanner *scanner, const char *text, JsonNode *root)
{
    const char *at = skip_space(scanner, text + text_bom_length(text));
    if (at == scanner->end)
        return fail_at(scanner, at, "the file is empty");
    root->member_start = at;
    at = scan_value(scanner, at, root, 0);
    if (!at)
        return NULL;
    at = skip_space(scanner, at);
    if (at != scanner->end)
        return fail_expecting(
            scanner, at,
            "there is text after the end of the JSON; a bracket may be closed too early");
    return at;
}

const JsonNode *json_survey(Arena *arena, const char *path, const char *text, size_t length,
                            size_t levels, bool *loose, Error *error)
{
    const char *other_bytes = explain_other_bytes(text, length);
    if (other_bytes) {
        error_set(error, ERROR_INPUT, "%s", other_bytes);
        error_locate(error, path, "", 0, 0);
        error->excerpt[0] = '\0';
        return NULL;
    }
    Scanner scanner = {.arena = arena, .end = text + length, .levels = levels};
    JsonNode *root = arena_alloc(arena, 1, sizeof *root);
    const bool valid = scan_root(&scanner, text, root) != NULL;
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

/* The child whose brackets hold the bytes from `start` to `end`, or NULL. */
static const JsonNode *container_around(const JsonNode *parent, const char *start, const char *end)
{
    JSON_EACH (child, parent) {
        if (child->end <= end)
            continue;
        const bool is_container = child->kind == JSON_OBJECT || child->kind == JSON_ARRAY;
        return is_container && child->start < start ? child : NULL;
    }
    return NULL;
}

bool json_survives_change(const JsonNode *root, const char *text, size_t length, size_t start,
                          size_t end)
{
    /* In a longer text the values of the whole would have to be counted. */
    if (length > JSON_VALUE_LIMIT)
        return false;
    const JsonNode *changed = root;
    size_t depth = 0;
    for (;; depth++) {
        const JsonNode *inner = container_around(changed, root->start + start, root->start + end);
        if (!inner)
            break;
        changed = inner;
    }
    Scanner scanner = {.end = text + length - (root->end - changed->end)};
    return scan_value(&scanner, text + (changed->start - root->start), NULL, depth) == scanner.end;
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
