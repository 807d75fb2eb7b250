/* Bones pair in three rounds: as the user says, by name, and by their place in the rig. */
#include "side_marks.h"

#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Pixels by which a mirrored pivot may be off. */
static const double PIVOT_SLACK = 0.05;

struct Pairing {
    Arena arena;
    PairingRules rules;
    const Clip *clip;
    NameIndex paired; /* a bone's place in `partners` */
    ARRAY(const char *) partners;
};

static const char *partner_of(const Pairing *pairing, const char *name)
{
    const size_t index = names_get(&pairing->paired, name);
    return pairing->partners.items && index != NOT_FOUND ? pairing->partners.items[index] : NULL;
}

static void pair(Pairing *pairing, const char *first, const char *second)
{
    names_put(&pairing->paired, first, pairing->partners.count);
    ARRAY_PUSH(pairing->partners, second);
    names_put(&pairing->paired, second, pairing->partners.count);
    ARRAY_PUSH(pairing->partners, first);
}

static bool is_off_centre(const RigBone *bone)
{
    return bone && fabs(bone->pivot.axis[0]) > PIVOT_SLACK;
}

static bool pivots_mirror(const RigBone *a, const RigBone *b)
{
    return is_off_centre(a) && b && fabs(a->pivot.axis[0] + b->pivot.axis[0]) <= PIVOT_SLACK &&
           fabs(a->pivot.axis[1] - b->pivot.axis[1]) <= PIVOT_SLACK &&
           fabs(a->pivot.axis[2] - b->pivot.axis[2]) <= PIVOT_SLACK;
}

/* The evidence that a name leads to, from 0 for none up to the rig's agreement on both counts. */
enum { PROOF_IN_CLIP = 1, PROOF_ALL_MARKS = 2, PROOF_IN_RIG = 4, PROOF_PIVOT = 8, PROOF_BEST = 15 };

static unsigned proof_of(const Pairing *pairing, const char *name, const char *other,
                         bool all_marks)
{
    const Rig *rig = pairing->rules.rig;
    const RigBone *bone = rig_find_bone(rig, other);
    if (partner_of(pairing, other) ||
        (!bone && !(pairing->clip && clip_find_bone(pairing->clip, other))))
        return 0;
    unsigned proof = PROOF_IN_CLIP;
    proof |= all_marks ? PROOF_ALL_MARKS : 0U;
    proof |= bone ? PROOF_IN_RIG : 0U;
    proof |= pivots_mirror(rig_find_bone(rig, name), bone) ? PROOF_PIVOT : 0U;
    return proof;
}

/* Tries every choice of the plain marks, or else each doubtful mark alone. */
static void pair_by_name(Pairing *pairing, const char *name, unsigned least_proof)
{
    if (partner_of(pairing, name))
        return;
    const SideMarks marks = side_marks_of_bone(name);
    const char *best = NULL;
    for (unsigned chosen = 1; chosen < 1U << marks.count; chosen++) {
        if (marks.plain ? chosen & ~marks.plain : chosen & (chosen - 1))
            continue;
        const char *other = side_marks_swap(&pairing->arena, name, &marks, chosen);
        const unsigned proof = proof_of(pairing, name, other, chosen == marks.plain);
        if (proof >= least_proof) {
            least_proof = proof + 1;
            best = other;
        }
    }
    if (best)
        pair(pairing, name, best);
}

/* A plainly sided bone keeps the partner that its name gives, unless the rig rules that out. */
static bool is_free(const Pairing *pairing, const RigBone *bone)
{
    return !partner_of(pairing, bone->name) &&
           rig_find_bone(pairing->rules.rig, bone->name) == bone &&
           (pairing->rules.rig_is_certain || bone_name_side(bone->name) == SIDE_NONE);
}

static bool same_but_for_digits(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (to_lower(*a) != to_lower(*b) || !*a)
            return !*a && !*b;
    }
}

/* 0 if the two cannot be partners; of several candidates the likeliest has the most. */
static int likeness(const Pairing *pairing, const RigBone *a, const RigBone *b)
{
    const RigBone *bones = pairing->rules.rig->bones;
    const char *other_parent =
        a->parent == NOT_FOUND ? NULL : partner_of(pairing, bones[a->parent].name);
    const bool parents_pair = other_parent && a->parent != b->parent && b->parent != NOT_FOUND &&
                              text_equal_folded(other_parent, bones[b->parent].name);
    const bool mirrored = pivots_mirror(a, b);
    if (a == b || (!mirrored && !parents_pair) || !is_free(pairing, b))
        return 0;
    return (mirrored ? 4 : 0) + (parents_pair || a->parent == b->parent ? 2 : 0) +
           (same_but_for_digits(a->name, b->name) ? 1 : 0);
}

static const RigBone *only_likeliest(const Pairing *pairing, const RigBone *bone)
{
    const Rig *rig = pairing->rules.rig;
    const RigBone *best = NULL;
    int most = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const int score = likeness(pairing, bone, &rig->bones[i]);
        if (score >= most)
            best = score > most ? &rig->bones[i] : NULL;
        most = score > most ? score : most;
    }
    return best;
}

/* Parents come first in a rig, so their pairs are known when their children are reached. */
static void pair_by_place(Pairing *pairing)
{
    const Rig *rig = pairing->rules.rig;
    for (size_t i = 0; rig && i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        const RigBone *other = is_free(pairing, bone) ? only_likeliest(pairing, bone) : NULL;
        if (other && only_likeliest(pairing, other) == bone)
            pair(pairing, bone->name, other->name);
    }
}

Pairing *pairing_create(const PairingRules *rules, const Clip *clip)
{
    static const unsigned rounds[] = {PROOF_BEST,   PROOF_PIVOT,     PROOF_IN_RIG | PROOF_ALL_MARKS,
                                      PROOF_IN_RIG, PROOF_ALL_MARKS, PROOF_IN_CLIP};
    Pairing *pairing = mem_alloc(1, sizeof *pairing);
    *pairing = (Pairing){.rules = *rules, .clip = clip, .paired.folded = true};
    for (size_t i = 0; i < rules->pair_count; i++)
        pair(pairing, rules->pairs[i].first, rules->pairs[i].second);
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        for (size_t i = 0;
             rules->rig && rounds[round] >= PROOF_IN_RIG && i < rules->rig->bone_count; i++)
            pair_by_name(pairing, rules->rig->bones[i].name, rounds[round]);
        for (size_t i = 0; clip && rounds[round] < PROOF_IN_RIG && i < clip->bone_count; i++)
            if (!rules->rig_is_certain || !rig_find_bone(rules->rig, clip->bones[i].name))
                pair_by_name(pairing, clip->bones[i].name, rounds[round]);
    }
    pair_by_place(pairing);
    return pairing;
}

void pairing_free(Pairing *pairing)
{
    names_free(&pairing->paired);
    ARRAY_FREE(pairing->partners);
    arena_free(&pairing->arena);
    free(pairing);
}

/* Spells the partner as the clip does, or else like `bone`, so that a second mirror leads back. */
static const char *respell(Pairing *pairing, const char *bone, const char *partner)
{
    const SideMarks marks = side_marks_of_bone(bone);
    for (unsigned chosen = 1; chosen < 1U << marks.count; chosen++) {
        const char *swapped = side_marks_swap(&pairing->arena, bone, &marks, chosen);
        if (text_equal_folded(swapped, partner))
            return swapped;
    }
    const Bone *keyed = pairing->clip ? clip_find_bone(pairing->clip, partner) : NULL;
    if (keyed)
        return keyed->name;
    char *spelled = arena_strdup(&pairing->arena, partner);
    for (size_t i = 0; bone[i] && to_lower(bone[i]) == to_lower(spelled[i]); i++)
        spelled[i] = bone[i];
    return spelled;
}

const char *pairing_partner(Pairing *pairing, const char *bone)
{
    const char *partner = partner_of(pairing, bone);
    if (partner)
        return text_equal_folded(partner, bone) ? bone : respell(pairing, bone, partner);
    if (pairing->rules.rig_is_certain && rig_find_bone(pairing->rules.rig, bone))
        return bone;
    const char *swapped = bone_name_swapped(&pairing->arena, bone);
    const bool taken =
        partner_of(pairing, swapped) ||
        (pairing->rules.rig_is_certain && pairing->clip && clip_find_bone(pairing->clip, swapped) &&
         rig_find_bone(pairing->rules.rig, swapped));
    return taken ? bone : swapped;
}

bool pairing_is_stranded(Pairing *pairing, const char *bone)
{
    return !partner_of(pairing, bone) && pairing_partner(pairing, bone) == bone &&
           (bone_name_side(bone) != SIDE_NONE ||
            is_off_centre(rig_find_bone(pairing->rules.rig, bone)));
}
