/* Changes to JSON text that touch nothing else. Callers name nodes; commas, line ends and
 * indentation are settled here, after the fashion of the neighbouring text. */
#ifndef KEYBONE_JSON_JSON_EDIT_H
#define KEYBONE_JSON_JSON_EDIT_H

#include "keybone/base/splice.h"
#include "keybone/json/json.h"

typedef struct {
    const char *newline;
    char indent[9];    /* one level */
    bool one_line;     /* the file has no line structure */
    char colon[4];     /* with the spaces around it */
    bool spaced;       /* a space follows a comma within a line */
    bool padded_lists; /* [ 1, 2 ] */
    bool tall_lists;   /* one item a line */
    bool padded_records;
    bool tall_records;
} JsonStyle;

/* Judges by the start of the file. Records stay on one line until an example says otherwise. */
JsonStyle json_style_of(const char *text, size_t length);
/* Takes the layout of lists or of records from the one whose bracket is at `open`. */
void json_style_follow(JsonStyle *style, const char *open);
/* Takes the spaces around the colon from the member whose name starts at `name`. */
void json_style_follow_colon(JsonStyle *style, const char *name);

/* A value to be written. A record is a small object, such as a key, that files lay out in a way
 * of their own. */
typedef enum { JSON_NEW_TEXT, JSON_NEW_LIST, JSON_NEW_RECORD, JSON_NEW_OBJECT } JsonNewKind;

typedef struct JsonNew {
    JsonNewKind kind;
    const char *text; /* written as it is */
    const char *name;
    struct JsonNew *first, *last, *next;
} JsonNew;

/* These keep the pointers that they are given. */
JsonNew *json_new_text(Arena *arena, const char *text);
JsonNew *json_new_string(Arena *arena, const char *text);
JsonNew *json_new_number(Arena *arena, double value);
JsonNew *json_new_copy(Arena *arena, const JsonNode *node);
JsonNew *json_new_container(Arena *arena, JsonNewKind kind);
/* `name` is NULL in a list. */
void json_new_add(JsonNew *container, const char *name, JsonNew *value);
/* Writes a value that starts on a line indented by `indent`. */
void json_new_write(const JsonNew *value, const JsonStyle *style, const char *indent, Buffer *out);

/* A batch of changes to one parsed text. A node that is replaced or removed must have no other
 * change inside it. */
typedef struct {
    const char *text;
    const char *first_indent; /* of the line that the text starts on */
    JsonStyle style;          /* for the values written from now on */
    Arena arena;              /* lasts as long as the edit */
    Splices splices;
    ARRAY(struct JsonChange) changes;
} JsonEdit;

JsonEdit json_edit_begin(const char *text, const char *first_indent, JsonStyle style);
void json_edit_replace(JsonEdit *edit, const JsonNode *node, const JsonNew *value);
void json_edit_rename(JsonEdit *edit, const JsonNode *member, const char *name);
/* A comment on the member's last line goes with it; comments on other lines stay. */
void json_edit_remove(JsonEdit *edit, const JsonNode *member);
/* Removes every member of that name. */
void json_edit_remove_named(JsonEdit *edit, const JsonNode *object, const char *name);
/* Inserts after a member, or first if `after` is NULL. Insertions at one place keep their order. */
void json_edit_insert(JsonEdit *edit, const JsonNode *object, const JsonNode *after,
                      const char *name, const JsonNew *value);
/* Replaces the member's value, or adds the member last. */
void json_edit_put(JsonEdit *edit, const JsonNode *object, const char *name, const JsonNew *value);
/* Removes a member and inserts it again, with its comment, under a new name and value. */
void json_edit_move(JsonEdit *edit, const JsonNode *member, const JsonNode *after, const char *name,
                    const JsonNew *value);

/* The splices for all changes so far, by offsets from `text`. They belong to the edit. */
Splices *json_edit_splices(JsonEdit *edit);
/* Adds the text of a node's value with the changes applied, all of which must lie within it. */
void json_edit_render(JsonEdit *edit, const JsonNode *node, Buffer *out);
void json_edit_free(JsonEdit *edit);

/* The indentation of the line that holds `at`; `first_indent` if that line begins before `text`. */
const char *json_indent_at(Arena *arena, const char *text, const char *first_indent,
                           const char *at);

#endif
