/* Left and right, in names and in rigs. */
#ifndef KEYBONE_RIG_SIDES_H
#define KEYBONE_RIG_SIDES_H

#include "keybone/rig/rig.h"

typedef enum { SIDE_NONE, SIDE_LEFT, SIDE_RIGHT } Side;

/* The side that a bone's name plainly has; of several, the last. */
Side bone_name_side(const char *name);
/* The name with every plain side swapped, in the same letter case; the same pointer if none. */
const char *bone_name_swapped(Arena *arena, const char *name);

/* The main hand counts as the right. */
Side clip_name_side(const char *name);
/* A name with no side counts as the right one: "punch_alt" gives "punch_left_alt". */
const char *clip_name_twin(Arena *arena, const char *name);
/* "punch_left_alt" gives "punch_alt"; NULL unless clip_name_twin would lead back. */
const char *clip_name_without_left(Arena *arena, const char *name);

typedef struct {
    const char *first, *second;
} BonePair;

typedef struct {
    const Rig *rig; /* or NULL */
    /* The user or an entity named the rig, so a partner that it lacks does not exist. */
    bool rig_is_certain;
    const BonePair *pairs;
    size_t pair_count;
} PairingRules;

/* Who changes places with whom in a mirror. If A's partner is B, then B's is A. */
typedef struct Pairing Pairing;

/* Pairs the bones of the clip, which may be NULL, and of the rig. The caller frees it. */
NEVER_NULL Pairing *pairing_create(const PairingRules *rules, const Clip *clip);
void pairing_free(Pairing *pairing);
/* The same pointer if the bone stays itself. */
const char *pairing_partner(Pairing *pairing, const char *bone);
/* Whether the bone stays itself though its name or its pivot puts it on one side. */
bool pairing_is_stranded(Pairing *pairing, const char *bone);
/* Adds a note, once, if the bone and its partner hang from bones that are neither the same nor
 * partners. Mirrored keys then do not give a mirrored pose. */
void pairing_warn_of_parents(Pairing *pairing, const char *bone, Strings *notes);

#endif
