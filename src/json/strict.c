/* Finds where a text leaves standard JSON, and hands standard text to and from cJSON. */
#include "lexical.h"

#include "keybone/base/number.h"
#include "keybone/base/splice.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *text;
    JsonQuirks *quirks;
} Finder;

static void add_quirk(const Finder *finder, JsonQuirkKind kind, const char *start, const char *end,
                      const char *replacement)
{
    const size_t offset = (size_t)(start - finder->text);
    ARRAY_PUSH(*finder->quirks,
               (JsonQuirk){kind, offset, offset, (size_t)(end - finder->text), replacement});
}

/* A comment takes the space before it along, and its whole line if it is alone there. */
static const char *take_comment(const Finder *finder, const char *at)
{
    const char *floor =
        finder->text +
        (finder->quirks->count ? finder->quirks->items[finder->quirks->count - 1].end : 0);
    const char *start = at;
    const char *end = json_skip_comment(at);
    while (start > floor && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    const char *line_end = end + strspn(end, " \t\r");
    if ((start == finder->text || start[-1] == '\n') && *line_end == '\n')
        end = line_end + 1;
    add_quirk(finder, JSON_QUIRK_COMMENT, start, end, "");
    finder->quirks->items[finder->quirks->count - 1].offset = (size_t)(at - finder->text);
    return end;
}

/* Bytes that are not UTF-8 become U+FFFD. */
static void add_valid_utf8(Buffer *out, const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t code = utf8_decode(&text, end);
        utf8_encode(out, code == UTF8_INVALID ? 0xFFFD : code);
    }
}

static const char *take_string(const Finder *finder, const char *start)
{
    const char *end = json_skip_string(start);
    for (const char *at = start; at < end;) {
        const uint32_t code = *at >= 0x20 && *at < 0x7F ? (uint32_t)*at++ : utf8_decode(&at, end);
        if (code >= 0x20 && code != UTF8_INVALID)
            continue;
        Buffer quoted = {0};
        Buffer valid = {0};
        json_quote(&quoted, json_decode(finder->arena, start, end));
        add_valid_utf8(&valid, buffer_text(&quoted));
        add_quirk(finder, JSON_QUIRK_STRING, start, end,
                  buffer_move_to_arena(&valid, finder->arena));
        buffer_free(&quoted);
        break;
    }
    return end;
}

static const char *take_number(const Finder *finder, const char *start, const char *end)
{
    const size_t length = (size_t)(end - start);
    const char *digits = *start == '-' ? start + 1 : start;
    const char *point = memchr(start, '.', length);
    const double value = number_value(start, length);
    if (!is_digit(digits[0]) || (digits[0] == '0' && is_digit(digits[1])) ||
        (point && !is_digit(point[1])) || !isfinite(value))
        add_quirk(finder, JSON_QUIRK_NUMBER, start, end,
                  arena_strdup(finder->arena, number_text(isfinite(value) ? value : 0).text));
    return end;
}

static const char *take_token(const Finder *finder, const char *at)
{
    if (*at == '"')
        return take_string(finder, at);
    if (*at == '/')
        return take_comment(finder, at);
    if (*at == ',') {
        const char next = *json_skip_trivia(at + 1);
        if (next == '}' || next == ']')
            add_quirk(finder, JSON_QUIRK_TRAILING_COMMA, at, at + 1, "");
        return at + 1;
    }
    const char *end = is_space(*at) || strchr("{}[]:", *at) ? at : json_skip_number(at);
    return end > at ? take_number(finder, at, end) : at + 1;
}

void json_find_quirks(Arena *arena, const char *text, size_t length, JsonQuirks *quirks)
{
    const Finder finder = {arena, text, quirks};
    const char *at = text + text_bom_length(text);
    if (at > text)
        add_quirk(&finder, JSON_QUIRK_BOM, text, at, "");
    while (at < text + length)
        at = is_space(*at) ? at + 1 : take_token(&finder, at);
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
