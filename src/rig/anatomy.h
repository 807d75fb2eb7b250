/* What can be told of a rig's bones from their names and from where they are at rest. */
#ifndef KEYBONE_RIG_ANATOMY_H
#define KEYBONE_RIG_ANATOMY_H

#include "bone_words.h"
#include "keybone/rig/bone_map.h"

typedef struct {
    vec3s low, high;
    bool is_filled;
} Box;

typedef struct {
    BoneWords words;
    vec3s pivot;
    Rotation orientation;
    Box own, whole; /* round its cubes, and round those of its descendants too */
    Side side;      /* by its name, or else by its place */
    /* Its child of the same kind and side with the longest chain behind it, or NOT_FOUND. */
    size_t next;
    size_t chain_length; /* from this bone on */
} BoneFacts;

struct Anatomy {
    const Rig *rig;
    BoneFacts *bones;
    Box box;       /* round all the cubes, or round the pivots if there are none */
    float size;    /* that box's diagonal, which is never 0 */
    bool is_named; /* enough of its names are words of anatomy to go by them */
    size_t root;   /* the one top bone that holds all the cubes, or NOT_FOUND */
};

NEVER_NULL Anatomy *anatomy_read(Arena *arena, const Rig *rig);
vec3s box_centre(Box box);
/* Whether the bone's parent is no piece of the same chain. */
bool anatomy_starts_chain(const Anatomy *anatomy, size_t bone);
/* A point as shares of the rig's box, counted from its middle. */
vec3s anatomy_share(const Anatomy *anatomy, vec3s point);

#endif
