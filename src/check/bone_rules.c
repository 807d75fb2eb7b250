/* Rules about bones whose keys move nothing, since the rig lacks them or the game ignores them. */
#include "checker.h"

#include "keybone/base/text.h"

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
    if (found && (target->folds_bone_case || text_equal(found->name, name)))
        return true;
    return target->player_only && (rig_is_java_player_bone(name) || is_second_layer(name));
}

/* Whether the rig would have more than half of the clip's bones, if it had one more. */
static bool rig_nearly_fits(const Rig *rig, const Clip *clip)
{
    size_t known = 0;
    for (size_t i = 0; i < clip->bone_count; i++)
        if (rig_find_bone(rig, clip->bones[i].name))
            known++;
    return (known + 1) * 2 > clip->bone_count;
}

/* Whether the bone's absence from this rig shows a mistake. Clips are often shared between rigs, so
 * a rig that was only found nearby shows little: it counts if it has the bone in another letter
 * case, or if it fits the clip and no rig around it has the bone either. */
static bool rig_is_evidence(const Checker *checker, const Rig *rig)
{
    const Document *document = checker->document;
    const char *name = checker->bone->name;
    if (resolver_rig_is_given(document->resolver) || checker->target->player_only)
        return true;
    if (!rig->path)
        return false;
    if (rig_find_bone(rig, name))
        return true;
    return rig_nearly_fits(rig, checker->clip) &&
           !resolver_neighbours_have_bone(document->resolver, name);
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
        suggestion_offer(nearest, candidate);
        if (same_letters(checker->bone->name, candidate))
            respelled = candidate;
    }
    return respelled;
}

static void look_unknown_bone(Checker *checker)
{
    const Bone *bone = checker->bone;
    const Rig *rig = document_rig(checker->document);
    if (!rig || game_knows_bone(checker->target, rig, bone->name) || !rig_is_evidence(checker, rig))
        return;

    Suggestion nearest = {.wanted = bone->name};
    const char *respelled = find_meant_bone(checker, rig, &nearest);
    bool fixable = false;
    if (respelled) {
        nearest.best = respelled;
        /* Of rightArm and right-arm, only one can become right_arm. */
        fixable = first_mention(checker, "bone %s in %s", respelled, checker->clip->name);
    }
    name_cause(checker, "%s", bone->name);
    const bool fix = report_fixable(checker, fixable, bone->node->member_start,
                                    "the rig (%s) has no bone '%s', so its keys move nothing%s",
                                    rig_title(rig), bone->name, suggestion_text(&nearest).text);
    if (fix)
        json_edit_rename(checker->edit, bone->node, respelled);
}

static const Rule ROWS[] = {
    {"second-layer-bone", FAULT_SECOND_LAYER_BONE, SCOPE_BONE, look_second_layer, 0,
     "The skin's second layer follows its part, and keys on it do nothing", NULL},
    {"unknown-bone", FAULT_LIKELY_MISTAKE, SCOPE_BONE, look_unknown_bone,
     SOFT_IN_OTHER_MODS | ONLY_WHEN_ASKED | FIX_IS_A_GUESS,
     "The rig has no such bone, so its keys move nothing",
     "Renames it if only the case or the underscores differ"},
};

const RuleGroup BONE_RULES = {ROWS, COUNT_OF(ROWS)};
