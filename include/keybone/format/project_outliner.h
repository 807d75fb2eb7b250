/* The tree of a Blockbench project: its bones, and the elements that hang from them. The project's
 * clips and its rig are both read through this, so that they agree on what each bone is called. */
#ifndef KEYBONE_FORMAT_PROJECT_OUTLINER_H
#define KEYBONE_FORMAT_PROJECT_OUTLINER_H

#include "keybone/base/names.h"
#include "keybone/json/json.h"

/* A group, or a null object, which can be animated too. */
typedef struct {
    const char *uuid;       /* or NULL */
    const char *saved_name; /* as the project has it; "" if it has none */
    /* No other bone has this name, in any letter case. The first of the groups that share a name
     * keeps it, and the others are numbered as Blockbench would: body, body2, body3. */
    const char *name;
    size_t parent; /* an earlier bone, or NOT_FOUND */
    bool is_null_object;
    const JsonNode *node; /* holds its name and its place; its members may need json_expand */
} OutlinerBone;

typedef struct {
    size_t bone;          /* NOT_FOUND if it is in no group */
    const JsonNode *node; /* an entry of `elements`; its members may need json_expand */
} OutlinerElement;

/* A zeroed Outliner is empty. Its strings are its own, but its nodes last only as long as the root
 * that it was read from. */
typedef struct {
    Arena arena;
    ARRAY(OutlinerBone) bones;       /* depth first */
    ARRAY(OutlinerElement) elements; /* in the tree's order, each once, without null objects */
    NameIndex by_uuid;               /* from a bone's uuid to its place in `bones` */
    NameIndex by_name;               /* the same from its `name`, in any letter case */
    size_t missing_count;            /* the uuids in the tree that name nothing */
    size_t repeated_count;           /* those that are in it again, which are passed over */
} Outliner;

/* `root` must have nodes for this many levels: `elements`, an element, and its members. */
enum { OUTLINER_LEVELS = 3 };

/* Whether the root is that of a project with a model. */
bool outliner_is_in(const JsonNode *root);
/* Takes time in proportion to the project's size. A damaged tree is read as far as it makes sense.
 */
void outliner_read(Outliner *outliner, const JsonNode *root);
void outliner_free(Outliner *outliner);

#endif
