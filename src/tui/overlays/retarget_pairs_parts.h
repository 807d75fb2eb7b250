/* The state of the overlay of pairs. */
#ifndef KEYBONE_TUI_RETARGET_PAIRS_PARTS_H
#define KEYBONE_TUI_RETARGET_PAIRS_PARTS_H

#include "../widgets/chooser.h"
#include "../widgets/figure.h"
#include "retarget_pairs.h"

typedef struct {
    Editor *editor;
    char *rig_name;
    RetargetDirection direction;
    RetargetRigs rigs;
    Strings corrections; /* as for bone_map_create */
    BoneMap map;

    Chooser sources;      /* an item for each source bone; nothing is typed into it */
    Chooser destinations; /* an item for each destination bone */
    bool is_choosing;     /* a partner, from `destinations` */

    Figure from, onto;
    View view;
    double started;   /* on the monotonic clock */
    double paused_at; /* on the same clock, or 0 while the figures play */

    Clip *result;  /* NULL if the command fails */
    Error failure; /* why it does */
    bool is_due;   /* the command has changed since `result` was made */
    uint64_t revision;
} PairsOverlay;

void retarget_pairs_draw(PairsOverlay *pairs, Area screen);

#endif
