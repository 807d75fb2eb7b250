/* A recursive-descent scanner. The 0 byte after the text stops every loop, so no step checks the
 * length. */
#include "lexical.h"

#include "keybone/text.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *at, *end;
    size_t levels;
    const char *long_string, *long_string_end; /* the latest string that held a line end */
    const char *fault_at;
    const char *fault;
} Scanner;

static bool scan_value(Scanner *scanner, JsonNode *node, size_t depth);

static bool fail_at(Scanner *scanner, const char *at, const char *reason)
{
    scanner->fault_at = at;
    scanner->fault = reason;
    return false;
}

/* What the text has here often says more than what it should have had. */
static bool fail(Scanner *scanner, const char *expectation)
{
    const char *at = scanner->at;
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

static bool scan_string(Scanner *scanner)
{
    const char *start = scanner->at;
    const char *at = start + 1;
    bool spans_lines = false;
    for (; *at != '"'; at++) {
        if ((unsigned char)*at >= 0x20 && *at != '\\')
            continue;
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
    scanner->at = at + 1;
    if (spans_lines) {
        scanner->long_string = start;
        scanner->long_string_end = scanner->at;
    }
    return true;
}

static bool scan_name(Scanner *scanner, JsonNode *member)
{
    const char *start = scanner->at;
    if (*start != '"')
        return fail(scanner, "expected a member's name in double quotes");
    if (!scan_string(scanner))
        return false;
    if (member)
        member->name = json_decode(scanner->arena, start, scanner->at);
    scanner->at = json_skip_trivia(scanner->at);
    if (*scanner->at != ':')
        return fail(scanner, "expected ':' after the member's name");
    scanner->at = json_skip_trivia(scanner->at + 1);
    return true;
}

static JsonNode *add_child(Scanner *scanner, JsonNode *parent, JsonNode *previous)
{
    JsonNode *child = arena_alloc(scanner->arena, 1, sizeof *child);
    child->parent = parent;
    child->member_start = scanner->at;
    *(previous ? &previous->next : &parent->first) = child;
    parent->count++;
    return child;
}

static bool scan_children(Scanner *scanner, JsonNode *node, size_t depth)
{
    const bool object = *scanner->at == '{';
    const char close = object ? '}' : ']';
    if (depth >= JSON_DEPTH_LIMIT)
        return fail_at(scanner, scanner->at, "nested deeper than the limit of 256 levels");
    scanner->at = json_skip_trivia(scanner->at + 1);
    for (JsonNode *child = NULL; *scanner->at != close;) {
        if (node && depth < scanner->levels)
            child = add_child(scanner, node, child);
        if ((object && !scan_name(scanner, child)) || !scan_value(scanner, child, depth + 1))
            return false;
        scanner->at = json_skip_trivia(scanner->at);
        if (*scanner->at == ',')
            scanner->at = json_skip_trivia(scanner->at + 1);
        else if (*scanner->at != close)
            return fail(scanner, object
                                     ? "expected ',' or '}'; a comma may be missing before this"
                                     : "expected ',' or ']'; a comma may be missing before this");
    }
    scanner->at++;
    return true;
}

static bool scan_literal(Scanner *scanner, JsonKind *kind)
{
    static const char *const words[] = {
        [JSON_NULL] = "null", [JSON_FALSE] = "false", [JSON_TRUE] = "true"};
    const char *end = json_skip_number(scanner->at);
    *kind = JSON_NUMBER;
    for (size_t i = 0; end == scanner->at && i < COUNT_OF(words); i++) {
        if (text_starts_with(scanner->at, words[i])) {
            end += strlen(words[i]);
            *kind = (JsonKind)i;
        }
    }
    if (end == scanner->at)
        return fail(scanner, is_letter(*end)
                                 ? "expected a value; text and Molang need double quotes"
                                 : "expected a value");
    scanner->at = end;
    return true;
}

/* `node` is NULL below the levels that are kept. */
static bool scan_value(Scanner *scanner, JsonNode *node, size_t depth)
{
    const char *start = scanner->at;
    JsonKind kind = JSON_STRING;
    bool valid = false;
    if (*start == '{' || *start == '[') {
        kind = *start == '{' ? JSON_OBJECT : JSON_ARRAY;
        valid = scan_children(scanner, node, depth);
    } else {
        valid = *start == '"' ? scan_string(scanner) : scan_literal(scanner, &kind);
    }
    if (node) {
        node->kind = kind;
        node->start = start;
        node->end = scanner->at;
    }
    return valid;
}

static bool is_utf16(const char *text, size_t length)
{
    return length >= 2 &&
           (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF") ||
            (text[0] == '\0') != (text[1] == '\0'));
}

static bool scan_root(Scanner *scanner, JsonNode *root)
{
    if (scanner->at == scanner->end)
        return fail_at(scanner, scanner->at, "the file is empty");
    if (!scan_value(scanner, root, 0))
        return false;
    scanner->at = json_skip_trivia(scanner->at);
    return scanner->at == scanner->end ||
           fail(scanner,
                "there is text after the end of the JSON; a bracket may be closed too early");
}

const JsonNode *json_parse(Arena *arena, const char *path, const char *text, size_t length,
                           size_t levels, Error *error)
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
                       .at = json_skip_trivia(text + text_bom_length(text)),
                       .end = text + length,
                       .levels = levels};
    JsonNode *root = arena_alloc(arena, 1, sizeof *root);
    root->member_start = scanner.at;
    if (scan_root(&scanner, root))
        return root;
    error_set(error, ERROR_INPUT, "%s", scanner.fault);
    error_locate(error, path, text, length, (size_t)(scanner.fault_at - text));
    return NULL;
}
