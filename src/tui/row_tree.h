/* Which bones of the rig get a row in the dopesheet's tree. Only rows.c uses it. */
#ifndef KEYBONE_TUI_ROW_TREE_H
#define KEYBONE_TUI_ROW_TREE_H

#include "rows.h"

typedef struct {
    const Bone *bone;      /* NULL if the clip does not key it */
    bool shown;            /* it has a row */
    bool closed;           /* the user has folded it, or a bone above it */
    bool shows_descendant; /* some bone below it has a row */
    size_t folded_count;   /* the bones without a row whose nearest shown ancestor it is */
} TreeBone;

typedef struct {
    TreeBone *bones;     /* one for each of the rig's; the caller frees them */
    size_t folded_count; /* all the bones that are folded away */
} RowTree;

RowTree row_tree_plan(const Rows *rows, const Clip *clip, const Rig *rig);
/* Whether a bone of the rig can have a row at all. A clip reaches only one of several bones of one
 * name, and a clip's bone that has the name but does not move the rig's is listed in its place. */
bool row_tree_can_list(const Clip *clip, const Rig *rig, size_t rig_bone);

#endif
