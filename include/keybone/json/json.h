/* JSON as people save it, read into nodes that know their place in the text.
 *
 * Beyond the standard it accepts a BOM, comments, trailing commas, raw control characters in
 * strings, and numbers such as .5, +1, 01 and NaN. Every text given to these functions must have
 * a 0 byte after its end. */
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
    uint32_t count;           /* the number of children */
    const char *name;         /* decoded; NULL unless the node is a member of an object */
    const char *member_start; /* the name's opening quote, or `start` if there is no name */
    const char *start, *end;  /* the text of the value */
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

/* Checks the syntax of the whole text, but makes nodes only for the root and `levels` levels below
 * it. They point into the text. On a syntax error it returns NULL, and the error names `path`. */
const JsonNode *json_parse(Arena *arena, const char *path, const char *text, size_t length,
                           size_t levels, Error *error);

/* Like json_parse, and also sets `loose` if the text may hold a comment, a trailing comma or a
 * nonstandard number. It may be set needlessly, but it never misses one of those. */
const JsonNode *json_survey(Arena *arena, const char *path, const char *text, size_t length,
                            size_t levels, bool *loose, Error *error);
/* Returns a copy of the node that has nodes for all the levels below it, or NULL for NULL. */
const JsonNode *json_expand(Arena *arena, const JsonNode *node);

/* Returns the member of that name, or NULL. If the name is repeated the last one counts, as in the
 * games. `object` may be NULL or a node of any kind. */
const JsonNode *json_get(const JsonNode *object, const char *name);
/* Returns the last child, or NULL if there is none. */
const JsonNode *json_last(const JsonNode *container);
/* Returns whether the node is a finite number, and sets `value` only if it is. */
bool json_number(const JsonNode *node, double *value);
/* Returns the decoded string, or NULL for any other node. \u0000 becomes the bytes C0 80 so that it
 * does not end the C string; json_quote turns them back. */
const char *json_string(Arena *arena, const JsonNode *node);
/* Returns where byte `offset` of the decoded string is written in the text. */
const char *json_string_place(const JsonNode *node, size_t offset);
/* Adds the text as a JSON string, with quotes and escapes. */
void json_quote(Buffer *out, const char *text);
/* Compares two values, ignoring layout, member order and the spelling of numbers. Names that are
 * numbers compare as numbers too, so "0.50" matches "0.5". Either node may be NULL. */
bool json_same_meaning(const JsonNode *a, const JsonNode *b);

typedef enum {
    JSON_QUIRK_BOM,
    JSON_QUIRK_COMMENT,
    JSON_QUIRK_TRAILING_COMMA,
    JSON_QUIRK_NUMBER,
    JSON_QUIRK_STRING
} JsonQuirkKind;

/* A place where a text departs from standard JSON, and how to repair it. */
typedef struct {
    JsonQuirkKind kind;
    size_t offset;     /* the place to report */
    size_t start, end; /* the bytes to replace, which may include white space around it */
    const char *replacement;
} JsonQuirk;

typedef ARRAY(JsonQuirk) JsonQuirks;

/* Lists the quirks of a text that json_parse accepts. The repair for NaN or an infinity is 0. */
void json_find_quirks(Arena *arena, const char *text, size_t length, JsonQuirks *quirks);
/* Repairs every quirk of a text that json_parse accepts. */
void json_make_strict(Buffer *text);
/* Takes the white space and the needless zeros out of standard JSON. It ends in one line end. */
void json_minify(Buffer *text);
/* Returns the length of the comment that starts at `at`, or 0 if none does. */
size_t json_comment_length(const char *at);

/* Parses a file that is never edited into a cJSON tree, which the caller deletes. */
cJSON *json_load_tree(const char *path, const char *text, size_t length, Error *error);
/* Adds the tree as one line of valid UTF-8, and deletes the tree. */
void json_print_tree(cJSON *tree, Buffer *out);

#endif
