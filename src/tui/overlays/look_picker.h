/* What the rig picker and the texture picker share: a list beside a preview of the chosen item.
 *
 * The preview shows a stand-in for the open file, which has the same path and no clips. The item is
 * tried on the stand-in, so backing out has nothing to restore. */
#ifndef KEYBONE_TUI_LOOK_PICKER_H
#define KEYBONE_TUI_LOOK_PICKER_H

#include "../editor.h"

typedef struct {
    const char *name, *place; /* the filter searches both; the place is cut first */
    const char *tag;          /* a few words at the right of the row, or "" */
    const char *remark;       /* shown below the list while the item is chosen */
    const char *path;         /* or the name of a built-in rig */
    const char *geometry;     /* NULL if there is none to name */
    bool is_unlikely;         /* its row is dim */
} Look;

typedef struct {
    const char
        *setting; /* "rig" or "texture": the command that gives it, and its word in `remember` */
    bool needs_colour;
    /* Gives the item to the stand-in. `remark` may hear more about it. */
    bool (*try_on)(Editor *editor, Document *stand_in, const Look *look, Buffer *remark,
                   Error *error);
} LookKind;

typedef struct {
    Arena arena; /* for the items' strings */
    ARRAY(Look) list;
    size_t current; /* the one in use, or NOT_FOUND */
} Looks;

/* Takes the looks over. There must be one at least. */
void look_picker_open(Editor *editor, const LookKind *kind, Looks looks);

#endif
