/* Changes to JSON text that leave all other bytes alone. Callers say which nodes to change. Commas,
 * line ends and indentation are handled here, and copy the layout of the neighbouring text. */
#ifndef KEYBONE_JSON_JSON_EDIT_H
#define KEYBONE_JSON_JSON_EDIT_H

#include "keybone/base/splice.h"
#include "keybone/json/json.h"

/* How a file is laid out. A "record" is a small object, such as a key, which files often keep on
 * one line even though their other objects have a line for each member. */
typedef struct {
    const char *newline;
    char indent[9];      /* one level */
    bool one_line;       /* the whole file is on one line */
    char colon[4];       /* with the spaces around it */
    bool spaced;         /* a space follows a comma within a line */
    bool padded_lists;   /* [ 1, 2 ] */
    bool tall_lists;     /* each item has its own line */
    bool padded_records; /* { "a": 1 } */
    bool tall_records;   /* each member has its own line */
} JsonStyle;

/* Infers the style from the start of the file. Records are written on one line unless
 * json_style_follow is later given one that is not. */
JsonStyle json_style_of(const char *text, size_t length);
/* Whether text that is laid out in one style would fit in the other, line ends aside. */
bool json_styles_agree(const JsonStyle *a, const JsonStyle *b);
/* Copies the layout of the list or record whose opening bracket is at `open`. */
void json_style_follow(JsonStyle *style, const char *open);
/* Copies the spaces around the colon of the member whose name starts at `name`. */
void json_style_follow_colon(JsonStyle *style, const char *name);

/* A value that is yet to be written. See JsonStyle for how a record differs from an object. */
typedef enum { JSON_NEW_TEXT, JSON_NEW_LIST, JSON_NEW_RECORD, JSON_NEW_OBJECT } JsonNewKind;

typedef struct JsonNew {
    JsonNewKind kind;
    const char *text; /* JSON_NEW_TEXT only: finished JSON, written as it is */
    const char *name;
    struct JsonNew *first, *last, *next;
} JsonNew;

/* json_new_text and json_new_add do not copy their strings, which must outlive the value. */
JsonNew *json_new_text(Arena *arena, const char *text);
JsonNew *json_new_string(Arena *arena, const char *text);
JsonNew *json_new_number(Arena *arena, double value);
JsonNew *json_new_copy(Arena *arena, const JsonNode *node);
JsonNew *json_new_container(Arena *arena, JsonNewKind kind);
/* Appends a child. `name` is NULL if the container is a list. */
void json_new_add(JsonNew *container, const char *name, JsonNew *value);
/* Writes a value that starts on a line indented by `indent`. */
void json_new_write(const JsonNew *value, const JsonStyle *style, const char *indent, Buffer *out);

/* A batch of changes to one parsed text. A node that is replaced or removed must have no other
 * change inside it. */
typedef struct {
    const char *text;
    const char *first_indent; /* the indentation of the line that the text starts on */
    JsonStyle style;          /* for the values written from now on */
    Arena arena;              /* lasts as long as the edit */
    Splices splices;
    ARRAY(struct JsonChange) changes;
} JsonEdit;

JsonEdit json_edit_begin(const char *text, const char *first_indent, JsonStyle style);
void json_edit_replace(JsonEdit *edit, const JsonNode *node, const JsonNew *value);
void json_edit_rename(JsonEdit *edit, const JsonNode *member, const char *name);
/* Removes a member with the comment on its last line. Comments on other lines stay. */
void json_edit_remove(JsonEdit *edit, const JsonNode *member);
/* Removes every member of that name. */
void json_edit_remove_named(JsonEdit *edit, const JsonNode *object, const char *name);
/* Inserts after a member, or first if `after` is NULL. Insertions at one place keep their order.
 * To insert into a list, give it as `object`, and NULL as `name`. */
void json_edit_insert(JsonEdit *edit, const JsonNode *object, const JsonNode *after,
                      const char *name, const JsonNew *value);
/* Replaces the member's value, or adds the member last. */
void json_edit_put(JsonEdit *edit, const JsonNode *object, const char *name, const JsonNew *value);
/* Removes a member and inserts it again, with its comment, under a new name and value. */
void json_edit_move(JsonEdit *edit, const JsonNode *member, const JsonNode *after, const char *name,
                    const JsonNew *value);

/* Returns the splices for all changes so far, with offsets from `text`. The edit owns them. */
Splices *json_edit_splices(JsonEdit *edit);
/* Adds the text of a node's value with the changes applied, all of which must lie within it. */
void json_edit_render(JsonEdit *edit, const JsonNode *node, Buffer *out);
void json_edit_free(JsonEdit *edit);

/* Returns the indentation of the line that holds `at`. `text` may be part of a file and start in
 * the middle of a line, so for its first line this returns `first_indent`. */
const char *json_indent_at(Arena *arena, const char *text, const char *first_indent,
                           const char *at);

#endif
