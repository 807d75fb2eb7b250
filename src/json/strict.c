/* Finds the quirks of a text, which are the places where it departs from standard JSON, and
 * repairs them for cJSON and for export.
 *
 * The text has already passed the scanner, so one flat pass over its tokens is enough. Each check_
 * function looks at one token, records a quirk if it has one, and returns the place after it. */
#include "lexical.h"

#include "keybone/base/number.h"
#include "keybone/base/splice.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct {
    Arena *arena;
    const char *text;
    JsonQuirks *quirks;
} QuirkFinder;

static void add_quirk(const QuirkFinder *finder, JsonQuirkKind kind, const char *start,
                      const char *end, const char *replacement)
{
    const size_t offset = (size_t)(start - finder->text);
    ARRAY_PUSH(*finder->quirks,
               (JsonQuirk){kind, offset, offset, (size_t)(end - finder->text), replacement});
}

/* Removing a comment also removes the blanks before it, and its whole line if it is alone there. */
static const char *check_comment(const QuirkFinder *finder, const char *at)
{
    JsonQuirks *quirks = finder->quirks;
    const char *previous_end = finder->text; /* quirks must not overlap */
    if (quirks->count)
        previous_end += quirks->items[quirks->count - 1].end;
    const char *start = at;
    const char *end = json_skip_comment(at);
    while (start > previous_end && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    const char *line_end = end + strspn(end, " \t\r");
    if ((start == finder->text || start[-1] == '\n') && *line_end == '\n')
        end = line_end + 1;
    add_quirk(finder, JSON_QUIRK_COMMENT, start, end, "");
    quirks->items[quirks->count - 1].offset = (size_t)(at - finder->text);
    return end;
}

/* Adds the text, with U+FFFD in place of any bytes that are not UTF-8. */
static void add_valid_utf8(Buffer *out, const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t code = utf8_decode(&text, end);
        utf8_encode(out, code == UTF8_INVALID ? REPLACEMENT_CHARACTER : code);
    }
}

/* A standard string is valid UTF-8 and has no raw control characters. */
static bool is_standard_string(const char *at, const char *end)
{
    while (at < end) {
        if (*at >= ' ' && *at <= '~') {
            at++;
            continue;
        }
        const uint32_t code = utf8_decode(&at, end);
        if (code < ' ' || code == UTF8_INVALID)
            return false;
    }
    return true;
}

static const char *check_string(const QuirkFinder *finder, const char *start)
{
    const char *end = json_skip_string(start);
    if (is_standard_string(start, end))
        return end;
    Buffer quoted = {0};
    Buffer valid = {0};
    json_quote(&quoted, json_decode(finder->arena, start, end));
    add_valid_utf8(&valid, buffer_text(&quoted));
    add_quirk(finder, JSON_QUIRK_STRING, start, end, buffer_move_to_arena(&valid, finder->arena));
    buffer_free(&quoted);
    return end;
}

/* Rules out +1, .5, 01 and 1. as well as NaN and Infinity. */
static bool is_standard_number(const char *start, size_t length)
{
    const char *digits = *start == '-' ? start + 1 : start;
    const char *point = memchr(start, '.', length);
    const bool leading_zero = digits[0] == '0' && is_digit(digits[1]);
    const bool bare_point = point && !is_digit(point[1]);
    return is_digit(digits[0]) && !leading_zero && !bare_point;
}

static const char *check_number(const QuirkFinder *finder, const char *start, const char *end)
{
    const size_t length = (size_t)(end - start);
    const double value = number_value(start, length);
    if (!isfinite(value))
        add_quirk(finder, JSON_QUIRK_NUMBER, start, end, "0");
    else if (!is_standard_number(start, length))
        add_quirk(finder, JSON_QUIRK_NUMBER, start, end,
                  arena_strdup(finder->arena, number_text(value).text));
    return end;
}

static const char *check_token(const QuirkFinder *finder, const char *at)
{
    if (*at == '"')
        return check_string(finder, at);
    if (*at == '/')
        return check_comment(finder, at);
    if (*at == ',') {
        const char next = *json_skip_trivia(at + 1);
        if (next == '}' || next == ']')
            add_quirk(finder, JSON_QUIRK_TRAILING_COMMA, at, at + 1, "");
        return at + 1;
    }
    if (strchr("{}[]:", *at))
        return at + 1;
    const char *number_end = json_skip_number(at);
    if (number_end > at)
        return check_number(finder, at, number_end);
    return at + 1; /* a letter of true, false or null */
}

void json_find_quirks(Arena *arena, const char *text, size_t length, JsonQuirks *quirks)
{
    const QuirkFinder finder = {arena, text, quirks};
    const char *at = text + text_bom_length(text);
    if (at > text)
        add_quirk(&finder, JSON_QUIRK_BOM, text, at, "");
    while (at < text + length) {
        if (is_space(*at))
            at++;
        else
            at = check_token(&finder, at);
    }
}

void json_make_strict(Buffer *text)
{
    Arena arena = {0};
    JsonQuirks quirks = {0};
    Splices splices = {0};
    json_find_quirks(&arena, buffer_text(text), text->length, &quirks);
    ARRAY_EACH (const JsonQuirk, quirk, quirks)
        splices_add_text(&splices, quirk->start, quirk->end, quirk->replacement);
    splices_apply(&splices, text, NULL);
    splices_free(&splices);
    ARRAY_FREE(quirks);
    arena_free(&arena);
}

cJSON *json_load_tree(const char *path, const char *text, size_t length, Error *error)
{
    Arena arena = {0};
    const bool valid = json_parse(&arena, path, text, length, 0, error) != NULL;
    arena_free(&arena);
    if (!valid)
        return NULL;
    Buffer strict = {0};
    buffer_append(&strict, text, length);
    json_make_strict(&strict);
    cJSON *tree = cJSON_ParseWithLength(strict.data, strict.length);
    buffer_free(&strict);
    if (!tree) {
        /* This is the one thing that the scanner accepts and cJSON does not. */
        error_set(error, ERROR_INPUT, "a string holds half of a \\u surrogate pair");
        error_in_file(error, path);
    }
    return tree;
}

void json_print_tree(cJSON *tree, Buffer *out)
{
    char *text = cJSON_PrintUnformatted(tree);
    add_valid_utf8(out, text ? text : "null");
    buffer_add_char(out, '\n');
    cJSON_free(text);
    cJSON_Delete(tree);
}
