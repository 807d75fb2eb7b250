/* What a merge must know of a format. Each value in a file has a shape, which says how its children
 * are told apart and which shapes they have. The merge itself knows no member's name. */
#ifndef KEYBONE_FORMAT_SHAPE_H
#define KEYBONE_FORMAT_SHAPE_H

#include "keybone/json/json.h"

/* The three texts of a merge. Arrays of three nodes are in this order, with NULL where a version
 * lacks the value. */
typedef enum { VERSION_OURS, VERSION_THEIRS, VERSION_BASE, VERSION_COUNT } MergeVersion;

typedef enum {
    SHAPE_MEMBER,     /* anything else */
    SHAPE_COLLECTION, /* of bones, keys or the like; leaving it out means the same as emptying it */
    SHAPE_CLIP,
    SHAPE_KEY /* also an effect or a marker. A conflict inside it shows all of it */
} ShapeRole;

typedef struct Shape Shape;

/* A zeroed Shape is plain JSON: objects merge by their members' names, and lists do not merge. */
struct Shape {
    ShapeRole role;
    bool is_timed;       /* a member of a clip that has to follow when the clip is retimed */
    bool is_incidental;  /* an editor's own state, such as a selection; it never conflicts */
    bool is_tuple;       /* a list whose items are told apart by their place */
    bool quotes_numbers; /* "1" means the same as 1 */
    bool may_be_renamed;
    bool in_time_order; /* its members are named by their times */

    /* Each of these may be NULL. */

    const Shape *(*child)(const JsonNode *child);
    /* Gives a child a text that it has in every version. If it returns NULL for any child, the
     * container merges only as a whole. */
    const char *(*identify)(Arena *arena, const JsonNode *child);
    /* What a value keeps when it is renamed, or NULL if it has no such thing. */
    const char *(*lasting_id)(Arena *arena, const JsonNode *node);
    /* What a message calls the value, such as "head" or "at 0.5". */
    const char *(*label)(Arena *arena, const JsonNode *node);
    /* For a value that can be spelled in several forms. It sets `texts` for the versions that must
     * be respelled so that all have one form, and returns the shape of that form. It returns NULL
     * if they have no form in common. */
    const Shape *(*align)(Arena *arena, const JsonNode *const nodes[VERSION_COUNT],
                          const char *texts[VERSION_COUNT]);
    /* After `align` has respelled a side: the part of the merged value that says it all, if any. */
    const JsonNode *(*simplest)(const JsonNode *merged);
};

/* Members of a file's root whose changes, though each would merge, must not be put together. */
typedef struct {
    const char *reason;         /* NULL if there are none */
    const char *const *members; /* it ends in NULL; NULL for the whole file */
} FileClash;

extern const Shape PLAIN_SHAPE;

const Shape *shape_of_child(const Shape *shape, const JsonNode *child);

#endif
