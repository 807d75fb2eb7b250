/* Rules about bones whose keys move nothing, since the rig lacks them or the game ignores them. */
#include "checker.h"

#include "keybone/base/text.h"
#include "keybone/format/format.h"
#include "keybone/pack/own_rigs.h"

#include <string.h>

static bool is_second_layer(const char *name)
{
    return text_equal_folded(name, "hat") || text_contains_folded(name, "jacket") ||
           text_contains_folded(name, "sleeve") || text_contains_folded(name, "pants") ||
           text_contains_folded(name, "layer");
}

static void look_second_layer(Checker *checker)
{
    const Bone *bone = checker->bone;
    if (is_second_layer(bone->name))
        report(checker, bone->node->member_start,
               "'%s' is the skin's second layer, where keys do nothing; key the part itself",
               bone->name);
}

/* Whether two names differ only in case and separators, as rightArm and right_arm do. */
static bool same_letters(const char *a, const char *b)
{
    static const char separators[] = "_- ";
    for (;; a++, b++) {
        a += strspn(a, separators);
        b += strspn(b, separators);
        if (to_lower(*a) != to_lower(*b))
            return false;
        if (*a == '\0')
            return true;
    }
}

/* The game's player has more bones than the built-in rig shows. Those of the second layer have a
 * rule of their own. */
static bool game_knows_bone(const Target *target, const Rig *rig, const char *name)
{
    const RigBone *found = rig_find_bone(rig, name);
    if (found && (target_folds_bone_case(target) || text_equal(found->name, name)))
        return true;
    if (rig_name_means_root(rig, name))
        return true;
    if (target->adds_bone && target->adds_bone(rig->id, name))
        return true;
    return target->player == OWN_PLAYER_JAVA &&
           (rig_is_java_player_bone(name) || is_second_layer(name));
}

/* Returns the first of the rigs that has the checker's bone, or NULL. */
static const Rig *find_rig_with_bone(const Checker *checker, const OwnRigs *rigs)
{
    for (size_t i = 0; i < rigs->count; i++)
        if (game_knows_bone(checker->target, rigs->items[i], checker->bone->name))
            return rigs->items[i];
    return NULL;
}

typedef void RigLister(PackIndex *index, const char *file, OwnRigs *rigs);

/* The same among the rigs that `list` gives for the checker's file. */
static const Rig *find_listed_rig_with_bone(const Checker *checker, RigLister *list)
{
    const Document *document = checker->document;
    OwnRigs rigs = {0};
    list(resolver_index(document->resolver), document->file.path, &rigs);
    const Rig *found = find_rig_with_bone(checker, &rigs);
    ARRAY_FREE(rigs);
    return found;
}

static size_t count_known_bones(const Rig *rig, const Clip *clip)
{
    size_t known = 0;
    for (size_t i = 0; i < clip->bone_count; i++)
        if (rig_find_bone(rig, clip->bones[i].name))
            known++;
    return known;
}

/* A rig that is only guessed shows little. It counts if it has the bone in another letter case, or
 * if the bone would give it most of the clip's and no rig around it has the bone either. */
static bool guessed_rig_is_evidence(const Checker *checker, const Rig *rig)
{
    const char *name = checker->bone->name;
    if (rig_find_bone(rig, name))
        return true;
    const bool nearly_fits =
        (count_known_bones(rig, checker->clip) + 1) * 2 > checker->clip->bone_count;
    return nearly_fits && !resolver_neighbours_have_bone(checker->document->resolver, name);
}

static bool is_only_rig(const Checker *checker)
{
    return resolver_rig_is_given(checker->document->resolver) ||
           checker->target->player == OWN_PLAYER_JAVA;
}

/* Whether the bone's absence from the rig shows a mistake. It does not if the pack also plays the
 * file on a rig that has the bone. */
static bool rig_is_evidence(const Checker *checker, const Rig *rig)
{
    if (is_only_rig(checker) || rig->certainty == RIG_OF_RUNTIME)
        return true;
    if (!rig->path || find_listed_rig_with_bone(checker, own_rigs_of_file))
        return false;
    return rig->certainty >= RIG_SAME_NAME || guessed_rig_is_evidence(checker, rig);
}

/* The length of a name without the digits at its end. */
static size_t stem_length(const char *name)
{
    size_t length = strlen(name);
    while (length > 0 && is_digit(name[length - 1]))
        length--;
    return length;
}

/* Bones have names that are much alike, so only a near miss is taken for a slip: eyelid_left is not
 * eye_left misspelt, and tail3 is not tail2. */
static bool may_be_slip_for(const char *name, const char *candidate)
{
    enum { LETTERS_FOR_TWO_SLIPS = 12 };
    const char *number = name + stem_length(name);
    const char *other_number = candidate + stem_length(candidate);
    if (*number && *other_number && !text_equal(number, other_number))
        return false;
    Suggestion trial = {.wanted = name};
    suggestion_offer(&trial, candidate);
    return trial.best && trial.distance <= (strlen(name) >= LETTERS_FOR_TWO_SLIPS ? 2 : 1);
}

/* Offers the rig's bones to the suggestion, except those that the clip keys already. Returns the
 * last of them that has the same letters as the checker's bone, or NULL. */
static const char *find_meant_bone(const Checker *checker, const Rig *rig, Suggestion *nearest)
{
    const char *respelled = NULL;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const char *candidate = rig->bones[i].name;
        const Bone *keyed = clip_find_bone(checker->clip, candidate);
        if (keyed && keyed != checker->bone)
            continue;
        if (may_be_slip_for(checker->bone->name, candidate))
            suggestion_offer(nearest, candidate);
        if (same_letters(checker->bone->name, candidate))
            respelled = candidate;
    }
    return respelled;
}

/* Whether the rig lacks a whole chain that the checker's bone is part of, such as tail1 to tail12.
 * That is one fault, and no slip of the pen. */
static bool lacks_whole_chain(const Checker *checker, const Rig *rig)
{
    enum { LEAST_LINKS = 4 };
    const char *name = checker->bone->name;
    const size_t length = stem_length(name);
    size_t links = 0;
    for (size_t i = 0; i < checker->clip->bone_count; i++) {
        const char *other = checker->clip->bones[i].name;
        if (stem_length(other) == length && strncmp(other, name, length) == 0 &&
            !rig_find_bone(rig, other))
            links++;
    }
    return links >= LEAST_LINKS;
}

/* Lets gather_missing_bones fold the finding that was just added. */
static void mark_as_lacking(Checker *checker, const Rig *rig)
{
    Findings *findings = checker->findings;
    findings->list.items[findings->list.count - 1].lacking_rig =
        arena_strdup(&findings->arena, rig_title(rig));
}

static void report_chain(Checker *checker, const Rig *rig)
{
    const Bone *bone = checker->bone;
    const int length = (int)stem_length(bone->name);
    name_cause(checker, "chain %.*s", length, bone->name);
    report(checker, bone->node->member_start,
           "the rig (%s) has no bone '%s', and lacks others that are numbered like it, so their "
           "keys move nothing",
           rig_title(rig), bone->name);
    mark_as_lacking(checker, rig);
}

static void report_unknown_bone(Checker *checker, const Rig *rig)
{
    const Bone *bone = checker->bone;
    Suggestion nearest = {.wanted = bone->name};
    const char *respelled = find_meant_bone(checker, rig, &nearest);
    if (!respelled && lacks_whole_chain(checker, rig)) {
        report_chain(checker, rig);
        return;
    }
    bool fixable = false;
    if (respelled) {
        nearest.best = respelled;
        /* Of rightArm and right-arm, only one can become right_arm. */
        fixable = first_mention(checker, "bone %s", respelled);
    }
    name_cause(checker, "%s", bone->name);
    const bool fix = report_fixable(checker, fixable, bone->node->member_start,
                                    "the rig (%s) has no bone '%s', so its keys move nothing%s",
                                    rig_title(rig), bone->name, suggestion_text(&nearest).text);
    /* Another spelling stays a finding of its own, since it has a fix. */
    if (!respelled)
        mark_as_lacking(checker, rig);
    if (fix)
        checker->clip->format->rename_bone(checker->edit, checker->clip, bone, respelled);
}

/* Only a mod's code knows whether it plays newt.animation.json on newt_baby.geo.json too. Returns
 * whether such a variant has the bone. */
static bool report_variants_bone(Checker *checker, const Rig *rig)
{
    if (is_only_rig(checker) || rig->certainty != RIG_SAME_NAME)
        return false;
    const Rig *variant = find_listed_rig_with_bone(checker, own_rigs_of_variants);
    if (!variant)
        return false;
    const Bone *bone = checker->bone;
    name_cause(checker, "%s", bone->name);
    Finding *finding =
        report(checker, bone->node->member_start,
               "the rig (%s) has no bone '%s', so its keys move only %s, if that shares this file",
               rig_title(rig), bone->name, rig_title(variant));
    finding->severity = SEVERITY_NOTE;
    return true;
}

static void look_at_bone(Checker *checker)
{
    const Bone *bone = checker->bone;
    const Rig *rig = document_clip_rig(checker->document, checker->clip->name);
    if (!rig || game_knows_bone(checker->target, rig, bone->name))
        return;
    if (text_is_one_of(bone->name, checker->clip->format->effect_names))
        report(
            checker, bone->node->member_start,
            "\"%s\" is among the bones, where it never plays; move it up one level, into the clip",
            bone->name);
    else if (rig_is_evidence(checker, rig) && !report_variants_bone(checker, rig))
        report_unknown_bone(checker, rig);
}

/* Entities often share a clip, and then a bone needs to be in only one of their rigs. */
static void look_unknown_bone(Checker *checker)
{
    const Document *document = checker->document;
    const Clip *clip = checker->clip;
    OwnRigs entity_rigs = {0};
    bool rigs_are_known = true;
    if (target_layout(document->place) == PACK_OF_ENTITIES && !is_only_rig(checker))
        rigs_are_known = own_rigs_of_entities(resolver_index(document->resolver),
                                              document->file.path, clip->name, &entity_rigs);
    for (size_t i = 0; rigs_are_known && i < clip->bone_count; i++) {
        point_at(checker, &clip->bones[i], NULL, NULL);
        if (!clip_adds_pivot(clip, clip->bones[i].name) &&
            !find_rig_with_bone(checker, &entity_rigs))
            look_at_bone(checker);
    }
    point_at(checker, NULL, NULL, NULL);
    ARRAY_FREE(entity_rigs);
}

static const Rule ROWS[] = {
    {"second-layer-bone", FAULT_SECOND_LAYER_BONE, SCOPE_BONE, look_second_layer, 0,
     "The skin's second layer follows its part, and keys on it do nothing", NULL},
    {"unknown-bone", FAULT_LIKELY_MISTAKE, SCOPE_CLIP, look_unknown_bone,
     ONLY_WHEN_ASKED | FIX_IS_A_GUESS, "The rig has no such bone, so its keys move nothing",
     "Renames it if only the case or the underscores differ"},
};

const RuleGroup BONE_RULES = {ROWS, COUNT_OF(ROWS)};
