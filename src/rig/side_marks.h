/* The parts of a name that say left or right. */
#ifndef KEYBONE_RIG_SIDE_MARKS_H
#define KEYBONE_RIG_SIDE_MARKS_H

#include "keybone/rig/sides.h"

enum { MOST_SIDE_MARKS = 6 };

typedef struct {
    size_t start, length;
    const char *opposite; /* in lower case */
    Side side;
    /* A mark that is not plain, as in "upright" or "bagl", counts only if the swapped name exists.
     */
    bool plain;
} SideMark;

typedef struct {
    SideMark marks[MOST_SIDE_MARKS];
    size_t count;
    unsigned plain; /* bit i is set if marks[i] is plain */
} SideMarks;

/* Whether a word starts at name[i]: after a separator, or as in "armLeft" and "LArm". */
bool name_starts_word(const char *name, size_t i);
SideMarks side_marks_of_bone(const char *name);
/* Swaps the marks whose bits are set. */
const char *side_marks_swap(Arena *arena, const char *name, const SideMarks *marks,
                            unsigned chosen);

#endif
