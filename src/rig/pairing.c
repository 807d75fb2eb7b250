/* Finds which bones change places in a mirror. Bones pair in rounds, from the surest evidence to
 * the weakest, and a bone that has a partner keeps it: first as the user says, then by name, and
 * then by their place in the rig. */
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
    if (index == NOT_FOUND || !pairing->partners.items)
        return NULL;
    return pairing->partners.items[index];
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

static const RigBone *parent_of(const Pairing *pairing, const RigBone *bone)
{
    return rig_parent_of(pairing->rules.rig, bone);
}

static bool are_partners(const Pairing *pairing, const RigBone *a, const RigBone *b)
{
    if (!a || !b || a == b)
        return false;
    const char *partner = partner_of(pairing, a->name);
    return partner && text_equal_folded(partner, b->name);
}

/* Whether the pivots differ in x alone. */
static bool pivots_abreast(const RigBone *a, const RigBone *b)
{
    return fabs(a->pivot.axis[1] - b->pivot.axis[1]) <= PIVOT_SLACK &&
           fabs(a->pivot.axis[2] - b->pivot.axis[2]) <= PIVOT_SLACK;
}

static bool pivots_mirror(const RigBone *a, const RigBone *b)
{
    if (!is_off_centre(a) || !b)
        return false;
    return fabs(a->pivot.axis[0] + b->pivot.axis[0]) <= PIVOT_SLACK && pivots_abreast(a, b);
}

/* The evidence that a swapped name is a bone's partner. These are bits, and each one outweighs all
 * the lower ones together, so sums of them compare as numbers. */
enum {
    PROOF_NONE = 0,
    PROOF_EXISTS = 1,    /* the clip or the rig has a bone of that name */
    PROOF_ALL_MARKS = 2, /* every plain side mark was swapped */
    PROOF_IN_RIG = 4,
    PROOF_PIVOT = 8, /* the two pivots mirror */
    PROOF_BEST = PROOF_EXISTS | PROOF_ALL_MARKS | PROOF_IN_RIG | PROOF_PIVOT
};

static bool clip_has_bone(const Pairing *pairing, const char *name)
{
    return pairing->clip && clip_find_bone(pairing->clip, name);
}

/* Whether the rig is known to be the right one, and has this bone. */
static bool certain_rig_has_bone(const Pairing *pairing, const char *name)
{
    return pairing->rules.rig_is_certain && rig_find_bone(pairing->rules.rig, name);
}

static unsigned proof_of(const Pairing *pairing, const char *name, const char *other,
                         bool all_marks)
{
    const Rig *rig = pairing->rules.rig;
    const RigBone *other_bone = rig_find_bone(rig, other);
    const bool exists = other_bone || clip_has_bone(pairing, other);
    if (!exists || partner_of(pairing, other))
        return PROOF_NONE;
    unsigned proof = PROOF_EXISTS;
    if (all_marks)
        proof |= PROOF_ALL_MARKS;
    if (other_bone)
        proof |= PROOF_IN_RIG;
    if (pivots_mirror(rig_find_bone(rig, name), other_bone))
        proof |= PROOF_PIVOT;
    return proof;
}

/* Any set of plain marks may be swapped. A name with only doubtful marks swaps one at a time. */
static bool may_swap(const SideMarks *marks, unsigned chosen)
{
    if (marks->plain)
        return (chosen & ~marks->plain) == 0;
    const bool is_single_bit = (chosen & (chosen - 1)) == 0;
    return is_single_bit;
}

/* Pairs the bone with the swapped name that has the best proof, if that is `least_proof` or more.
 */
static void pair_by_name(Pairing *pairing, const char *name, unsigned least_proof)
{
    if (partner_of(pairing, name))
        return;
    const SideMarks marks = side_marks_of_bone(name);
    const char *best = NULL;
    for (unsigned chosen = 1; chosen < 1U << marks.count; chosen++) {
        if (!may_swap(&marks, chosen))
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

static void pair_rig_by_name(Pairing *pairing)
{
    static const unsigned rounds[] = {PROOF_BEST, PROOF_PIVOT, PROOF_IN_RIG | PROOF_ALL_MARKS,
                                      PROOF_IN_RIG};
    const Rig *rig = pairing->rules.rig;
    for (size_t round = 0; round < COUNT_OF(rounds); round++)
        for (size_t i = 0; i < rig->bone_count; i++)
            pair_by_name(pairing, rig->bones[i].name, rounds[round]);
}

static void pair_clip_by_name(Pairing *pairing)
{
    static const unsigned rounds[] = {PROOF_ALL_MARKS, PROOF_EXISTS};
    const Clip *clip = pairing->clip;
    for (size_t round = 0; round < COUNT_OF(rounds); round++)
        for (size_t i = 0; i < clip->bone_count; i++)
            if (!certain_rig_has_bone(pairing, clip->bones[i].name))
                pair_by_name(pairing, clip->bones[i].name, rounds[round]);
}

/* Whether the bone may still be paired by its place. A plainly sided bone keeps the partner that
 * its name gives, unless the rig rules that out. */
static bool is_free(const Pairing *pairing, const RigBone *bone)
{
    if (partner_of(pairing, bone->name))
        return false;
    const bool name_means_another_bone = rig_find_bone(pairing->rules.rig, bone->name) != bone;
    if (name_means_another_bone)
        return false;
    return pairing->rules.rig_is_certain || bone_name_side(bone->name) == SIDE_NONE;
}

static bool same_but_for_digits(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (to_lower(*a) != to_lower(*b))
            return false;
        if (!*a)
            return true;
    }
}

/* How likely two bones are to be partners, or 0 if they cannot be. */
static int likeness(const Pairing *pairing, const RigBone *a, const RigBone *b)
{
    enum { LIKE_NAMES = 1, LIKE_PARENTS = 2, MIRRORED_PIVOTS = 4 };
    const bool parents_pair = are_partners(pairing, parent_of(pairing, a), parent_of(pairing, b));
    const bool mirrored = pivots_mirror(a, b);
    if (a == b || (!mirrored && !parents_pair) || !is_free(pairing, b))
        return 0;
    int score = 0;
    if (mirrored)
        score += MIRRORED_PIVOTS;
    if (parents_pair || a->parent == b->parent)
        score += LIKE_PARENTS;
    if (same_but_for_digits(a->name, b->name))
        score += LIKE_NAMES;
    return score;
}

/* The likeliest partner, or NULL if there is none or two are equally likely. */
static const RigBone *only_likeliest(const Pairing *pairing, const RigBone *bone)
{
    const Rig *rig = pairing->rules.rig;
    const RigBone *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const int score = likeness(pairing, bone, &rig->bones[i]);
        if (score > best_score) {
            best = &rig->bones[i];
            best_score = score;
        } else if (score == best_score) {
            best = NULL;
        }
    }
    return best;
}

static bool on_opposite_sides(const RigBone *a, const RigBone *b, double centre)
{
    const double low = fmin(a->pivot.axis[0], b->pivot.axis[0]);
    const double high = fmax(a->pivot.axis[0], b->pivot.axis[0]);
    return low < centre - PIVOT_SLACK && high > centre + PIVOT_SLACK;
}

/* Many rigs have both pivots of a pair shifted the same way: the wolf's leg0 and leg1 turn at
 * x = -2.5 and 0.5. Such bones are numbered siblings that stand abreast, one on each side of their
 * parent. A row of three or more, like a ghast's tentacles, has no evident pairs and gives NULL. */
static const RigBone *only_sibling_abreast(const Pairing *pairing, const RigBone *bone)
{
    const Rig *rig = pairing->rules.rig;
    const RigBone *found = NULL;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *other = &rig->bones[i];
        const bool is_sibling = other != bone && other->parent == bone->parent;
        if (!is_sibling || !pivots_abreast(bone, other) ||
            !same_but_for_digits(bone->name, other->name))
            continue;
        if (found)
            return NULL;
        found = other;
    }
    if (!found || !is_free(pairing, found))
        return NULL;
    const RigBone *parent = parent_of(pairing, bone);
    const double centre = parent ? parent->pivot.axis[0] : 0;
    return on_opposite_sides(bone, found, centre) ? found : NULL;
}

typedef const RigBone *PartnerFinder(const Pairing *pairing, const RigBone *bone);

/* Pairs the free bones that find each other, and returns whether there were any. Parents come first
 * in a rig, so their pairs are known when their children are reached. */
static bool pair_by_place(Pairing *pairing, PartnerFinder *find)
{
    const Rig *rig = pairing->rules.rig;
    bool paired = false;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const RigBone *bone = &rig->bones[i];
        if (!is_free(pairing, bone))
            continue;
        const RigBone *other = find(pairing, bone);
        if (other && find(pairing, other) == bone) {
            pair(pairing, bone->name, other->name);
            paired = true;
        }
    }
    return paired;
}

static void pair_rig_by_place(Pairing *pairing)
{
    pair_by_place(pairing, only_likeliest);
    const bool found_shifted_pairs = pair_by_place(pairing, only_sibling_abreast);
    /* The children of those pairs can follow their parents. */
    if (found_shifted_pairs)
        pair_by_place(pairing, only_likeliest);
}

Pairing *pairing_create(const PairingRules *rules, const Clip *clip)
{
    Pairing *pairing = mem_alloc(1, sizeof *pairing);
    *pairing = (Pairing){.rules = *rules, .clip = clip, .paired.folded = true};
    for (size_t i = 0; i < rules->pair_count; i++)
        pair(pairing, rules->pairs[i].first, rules->pairs[i].second);
    if (rules->rig)
        pair_rig_by_name(pairing);
    if (clip)
        pair_clip_by_name(pairing);
    if (rules->rig)
        pair_rig_by_place(pairing);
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
    if (clip_has_bone(pairing, partner))
        return clip_find_bone(pairing->clip, partner)->name;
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
    if (certain_rig_has_bone(pairing, bone))
        return bone;
    const char *swapped = bone_name_swapped(&pairing->arena, bone);
    const bool stays_itself =
        certain_rig_has_bone(pairing, swapped) && clip_has_bone(pairing, swapped);
    const bool name_is_taken = stays_itself || partner_of(pairing, swapped);
    return name_is_taken ? bone : swapped;
}

bool pairing_is_stranded(Pairing *pairing, const char *bone)
{
    if (partner_of(pairing, bone) || pairing_partner(pairing, bone) != bone)
        return false;
    return bone_name_side(bone) != SIDE_NONE ||
           is_off_centre(rig_find_bone(pairing->rules.rig, bone));
}

static const char *name_or_nothing(const RigBone *bone)
{
    return bone ? bone->name : "nothing";
}

void pairing_warn_of_parents(Pairing *pairing, const char *bone, Strings *notes)
{
    const char *partner = partner_of(pairing, bone);
    if (!partner)
        return;
    const RigBone *a = rig_find_bone(pairing->rules.rig, bone);
    const RigBone *b = rig_find_bone(pairing->rules.rig, partner);
    if (!are_partners(pairing, a, b))
        return;
    /* A fault higher up the two chains moves these bones too. */
    while (are_partners(pairing, parent_of(pairing, a), parent_of(pairing, b))) {
        a = parent_of(pairing, a);
        b = parent_of(pairing, b);
    }
    if (a->parent == b->parent)
        return;
    /* The rig's order makes the note the same for both bones, so that it is added once. */
    const RigBone *first = a;
    const RigBone *second = b;
    if (b < a) {
        first = b;
        second = a;
    }
    strings_add_once(notes,
                     arena_printf(&pairing->arena,
                                  "%s hangs from %s but %s from %s, which are not a pair, "
                                  "so the mirror may be some pixels off",
                                  first->name, name_or_nothing(parent_of(pairing, first)),
                                  second->name, name_or_nothing(parent_of(pairing, second))));
}
