/* JSON as people save it, read into nodes that know their place in the text.
 *
 * Beyond the standard it accepts a BOM, comments, trailing commas, raw control characters in
 * strings, and numbers such as .5, +1, 01 and NaN. Every text has a 0 byte after its end. */
#ifndef KEYBONE_JSON_JSON_H
#define KEYBONE_JSON_JSON_H

#include "keybone/base/buffer.h"
#include "keybone/base/error.h"

#include <cJSON.h>
#include <stdint.h>

enum { JSON_DEPTH_LIMIT = 256, JSON_VALUE_LIMIT = 10000000 };

typedef enum {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} JsonKind;

typedef struct JsonNode {
    JsonKind kind;
    uint32_t count;           /* of children */
    const char *name;         /* decoded; NULL unless it is an object's member */
    const char *member_start; /* the name's opening quote, else the same as start */
    const char *start, *end;  /* the value */
    const struct JsonNode *parent, *first, *next;
} JsonNode;

/* Visits the children of a node, which may be NULL. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is being declared */
#define JSON_EACH(child, node)                                                                     \
    for (const JsonNode *child = json_first(node); child; child = child->next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline const JsonNode *json_first(const JsonNode *node)
{
    return node ? node->first : NULL;
}

static inline bool json_is(const JsonNode *node, JsonKind kind)
{
    return node && node->kind == kind;
}

/* Checks all the text, and makes nodes for the root and `levels` levels below it. They point
 * into the text. On a syntax error, which names `path`, it gives NULL. */
const JsonNode *json_parse(Arena *arena, const char *path, const char *text, size_t length,
                           size_t levels, Error *error);

/* The same. `loose` is false only if there is no comment, trailing comma or odd number. */
const JsonNode *json_survey(Arena *arena, const char *path, const char *text, size_t length,
                            size_t levels, bool *loose, Error *error);
/* A copy of a node, which may be NULL, with nodes for all levels below it. */
const JsonNode *json_expand(Arena *arena, const JsonNode *node);

/* The last member of that name, as the games take it; NULL also if `object` is not one. */
const JsonNode *json_get(const JsonNode *object, const char *name);
const JsonNode *json_last(const JsonNode *container);
/* Whether it is a finite number. */
bool json_number(const JsonNode *node, double *value);
/* The decoded string, or NULL for any other node. \u0000 becomes the bytes C0 80, so that
 * nothing is cut short, and json_quote turns them back. */
const char *json_string(Arena *arena, const JsonNode *node);
/* Where a byte of the decoded string is written in the text. */
const char *json_string_place(const JsonNode *node, size_t offset);
void json_quote(Buffer *out, const char *text);
/* Whether two values say the same, whatever their layout, member order and spelling of numbers,
 * in names too. Either may be NULL. */
bool json_same_meaning(const JsonNode *a, const JsonNode *b);

typedef enum {
    JSON_QUIRK_BOM,
    JSON_QUIRK_COMMENT,
    JSON_QUIRK_TRAILING_COMMA,
    JSON_QUIRK_NUMBER,
    JSON_QUIRK_STRING
} JsonQuirkKind;

/* A place where a text leaves the standard, and what a strict text has there. */
typedef struct {
    JsonQuirkKind kind;
    size_t offset;
    size_t start, end;
    const char *replacement;
} JsonQuirk;

typedef ARRAY(JsonQuirk) JsonQuirks;

/* For texts that json_parse accepts. A number that is not finite is replaced by 0. */
void json_find_quirks(Arena *arena, const char *text, size_t length, JsonQuirks *quirks);
void json_make_strict(Buffer *text);
/* Of the comment that starts here. */
size_t json_comment_length(const char *at);

/* cJSON's tree, for files that are only read. The caller deletes it. */
cJSON *json_load_tree(const char *path, const char *text, size_t length, Error *error);
/* Prints and deletes a tree, as one line of valid UTF-8. */
void json_print_tree(cJSON *tree, Buffer *out);

#endif
