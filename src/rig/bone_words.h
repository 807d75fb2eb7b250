/* What a bone's name says, whichever way it is spelled. */
#ifndef KEYBONE_RIG_BONE_WORDS_H
#define KEYBONE_RIG_BONE_WORDS_H

#include "keybone/rig/sides.h"

/* The parts of a body that are treated in a way of their own. */
typedef enum {
    PART_UNKNOWN,
    PART_TRUNK,
    PART_HEAD,
    PART_SNOUT, /* a jaw, a nose or the like, which shows where a head faces */
    PART_ARM,
    PART_LEG,
    PART_WING,
    PART_OTHER
} BodyPart;

/* Words for a place, as bits. Each is followed by its opposite. */
typedef enum {
    AT_FRONT = 1 << 0,
    AT_BACK = 1 << 1,
    AT_INSIDE = 1 << 2,
    AT_OUTSIDE = 1 << 3,
    AT_TOP = 1 << 4,
    AT_BOTTOM = 1 << 5
} PlaceWord;

/* Ways to write a name, from the strictest to the loosest. Names that agree in one are a pair. */
typedef enum {
    FORM_EXACT,   /* as it is, but for letter case */
    FORM_JOINED,  /* without separators, and with the side last: "LeftForeArm" is "forearm_l" */
    FORM_SORTED,  /* with the words in any order */
    FORM_MEANING, /* with one word for each thing: "calf" is "lower_leg" */
    FORM_COUNT
} NameForm;

typedef struct {
    const char *forms[FORM_COUNT];
    /* What the bone is a piece of, without its side, place or number. It is "wing" for both
     * "wing_left_tip" and "Wing2", and "" for a name that says nothing, such as "bone7". */
    const char *kind;
    BodyPart part; /* PART_OTHER for a trimming, such as "leg_fur" */
    Side side;
    unsigned places; /* PlaceWord bits */
    bool is_numbered;
} BoneWords;

BoneWords bone_words_read(Arena *arena, const char *name);
/* Whether one says "front" where the other says "back", or the like. */
bool bone_words_are_opposed(const BoneWords *a, const BoneWords *b);

#endif
