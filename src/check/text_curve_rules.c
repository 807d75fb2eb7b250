/* Rules about how a key names its curve: `easing`, `easingArgs` and `lerp_mode`, and which of them
 * the target reads beside `post` or `vector`. */
#include "flaws.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation_curves.h"
#include "keybone/format/animation_repair.h"

static const char *const LERP_MODES[] = {"linear", "catmullrom", NULL};

static const JsonNode *key_member(const Key *key, const char *name)
{
    return key->text.form == KEY_BARE ? NULL : json_get(key->text.node, name);
}

static bool is_first_key(const Checker *checker)
{
    return checker->key == checker->channel->keys;
}

/* Returns the key after the checker's, or NULL if that is the last. */
static const Key *next_key(const Checker *checker)
{
    const Channel *channel = checker->channel;
    const size_t next = (size_t)(checker->key - channel->keys) + 1;
    return next < channel->count ? &channel->keys[next] : NULL;
}

static bool has_easing(const Key *key)
{
    return key->curve.easing.family != EASING_NONE;
}

/* `name` may be NULL, as it is for a member that is not a string. */
static bool is_one_of_folded(const char *name, const char *const *words)
{
    if (!name)
        return false;
    for (; *words; words++)
        if (text_equal_folded(name, *words))
            return true;
    return false;
}

static bool is_linear(const char *name)
{
    static const char *const words[] = {"linear", "none", "", NULL};
    return is_one_of_folded(name, words);
}

/* In a target where a key has one curve, `easing` and `lerp_mode` both take any of these names. */
static bool is_curve_name(const Target *target, const char *name)
{
    AxisCurve curve;
    return is_linear(name) || animation_find_curve(target, name, &curve);
}

static void replace_name(Checker *checker, const JsonNode *node, const char *name)
{
    json_edit_replace(checker->edit, node, json_new_string(&checker->edit->arena, name));
}

/* Whether a target with one curve a key reads `easing` in the checker's key. */
static bool easing_counts(const Checker *checker)
{
    const Key *key = checker->key;
    return key->text.form == KEY_VECTOR ||
           (target_has_axis_curves(checker->target) && key_member(key, "pre"));
}

static bool is_unknown_easing(const Checker *checker, const char *name)
{
    if (target_has_one_curve_a_key(checker->target))
        return easing_counts(checker) && !is_curve_name(checker->target, name);
    return !is_linear(name) && !has_easing(checker->key);
}

/* Returns the right spelling of a name such as ease_in_quad or inQuad, or NULL. */
static const char *respell_easing(Checker *checker, const char *name)
{
    Easing easing;
    if (easing_find(name, true, &easing))
        return easing_name(easing);
    if (easing_find(arena_printf(&checker->scratch, "ease%s", name), true, &easing))
        return easing_name(easing);
    return NULL;
}

static Suggestion nearest_easing(const char *name)
{
    Suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < EASING_COUNT; i++)
        suggestion_offer(&nearest, easing_name(easing_at(i)));
    return nearest;
}

static void look_at_easing_name(Checker *checker, const JsonNode *node)
{
    if (!node || node->kind == JSON_NULL)
        return;
    const char *name = string_of(checker, node);
    if (!is_unknown_easing(checker, name))
        return;
    if (!name)
        name = source_of(checker, node);

    const char *respelled = respell_easing(checker, name);
    const Suggestion nearest = respelled ? (Suggestion){.best = respelled} : nearest_easing(name);
    if (!nearest.best) {
        /* This is likely another mod's curve, used all over the file. Once a clip is enough. */
        const bool is_new = first_mention(checker, "easing %s in %s", name, checker->clip->name);
        if (!is_new)
            return;
    }
    const bool fix = report_fixable(checker, respelled != NULL, node->start,
                                    "%s has no easing '%s', so the way to this key is linear%s",
                                    checker->target->title, name, suggestion_text(&nearest).text);
    if (fix)
        replace_name(checker, node, respelled);
}

static void look_unknown_easing(Checker *checker)
{
    look_at_easing_name(checker, key_member(checker->key, "easing"));
    for (size_t axis = 0; target_has_axis_curves(checker->target) && axis < AXIS_COUNT; axis++)
        look_at_easing_name(checker, key_member(checker->key, AXIS_EASING[axis]));
}

/* The format writes a step as a `pre` on the next key that repeats this key's `post`. That can be
 * done unless the next key has another `pre` already. */
static bool can_write_step(const Key *key, const Key *next)
{
    if (!json_get(key->text.node, "post"))
        return false;
    if (!next)
        return true;
    if (next->has_pre)
        return value_equal(&key->post, &next->pre);
    return !json_get(next->text.node, "pre");
}

static void look_at_step(Checker *checker, const JsonNode *lerp_mode)
{
    const Key *key = checker->key;
    const Key *next = next_key(checker);
    const bool rejected = causes_loss(checker, FAULT_UNKNOWN_LERP_MODE);
    const bool holds_anyway = !next || value_equal(&key->post, &next->pre);
    if (holds_anyway && !rejected)
        return;
    const char *outcome =
        rejected ? "does not allow the lerp_mode 'step'" : "plays the lerp_mode 'step' as linear";
    const bool fix = report_fixable(checker, can_write_step(key, next), lerp_mode->start,
                                    "%s %s; a step is a \"pre\" on the next key",
                                    checker->target->title, outcome);
    if (!fix)
        return;
    /* Where "step" does no harm it stays, since Punchy! Studio reads it as its own mark. */
    if (rejected)
        repair_remove_lerp_mode(checker->edit, key);
    if (next && !next->has_pre)
        repair_add_pre(checker->edit, next, key);
}

static bool knows_lerp_mode(const Checker *checker, const char *name)
{
    const Target *target = checker->target;
    if (target->strict_words)
        return text_is_one_of(name, LERP_MODES);
    if (target_has_one_curve_a_key(target))
        return is_curve_name(checker->target, name);
    if (target_needs_lower_case(target, checker->channel->kind == CHANNEL_ROTATION))
        return text_equal(name, "catmullrom") || text_equal_folded(name, "linear");
    return is_one_of_folded(name, LERP_MODES);
}

static void look_unknown_lerp_mode(Checker *checker)
{
    const JsonNode *node = key_member(checker->key, "lerp_mode");
    if (!node)
        return;
    const char *name = node->kind == JSON_STRING ? string_of(checker, node) : "";
    if (knows_lerp_mode(checker, name))
        return;
    if (text_equal_folded(name, "step")) {
        look_at_step(checker, node);
        return;
    }

    Suggestion nearest = {.wanted = name};
    for (size_t i = 0; LERP_MODES[i]; i++)
        suggestion_offer(&nearest, LERP_MODES[i]);
    const SuggestionText suggestion = suggestion_text(&nearest);
    const char *advice = nearest.best ? suggestion.text : "; there are linear and catmullrom";
    const char *outcome =
        causes_loss(checker, FAULT_UNKNOWN_LERP_MODE) ? "" : ", so it plays as linear";
    const bool only_case_is_wrong = is_one_of_folded(name, LERP_MODES);
    const bool fix =
        report_fixable(checker, only_case_is_wrong, node->start, "%s has no lerp_mode '%s'%s%s",
                       checker->target->title, name, outcome, advice);
    if (fix)
        replace_name(checker, node, nearest.best);
}

/* Only the author knows where the easing was meant to be, so there is no fix. */
static void look_easing_on_first_key(Checker *checker)
{
    if (is_first_key(checker) && has_easing(checker->key))
        report(checker, key_member(checker->key, "easing")->member_start,
               "an easing shapes the way to its key, so on the first key it does nothing; "
               "it may belong on the next");
}

/* A `vector` is one plain value, so it cannot be a jump. */
static bool can_become_vector(const Key *key)
{
    return json_is(key_member(key, "post"), JSON_ARRAY) && !key_member(key, "pre");
}

/* A curve shapes the way to its key, so the first key's is never missed. */
static void look_lerp_mode_beside_post(Checker *checker)
{
    const Key *key = checker->key;
    const JsonNode *lerp_mode = key_member(key, "lerp_mode");
    const char *name = string_of(checker, lerp_mode);
    if (is_first_key(checker) || !is_curve_name(checker->target, name) || is_linear(name))
        return;
    name_cause(checker, "lerp_mode");
    const bool fix = report_fixable(checker, can_become_vector(key), lerp_mode->member_start,
                                    "%s ignores \"lerp_mode\" beside \"post\", so the way to this "
                                    "key is linear; it counts only beside \"vector\"",
                                    checker->target->title);
    if (fix)
        repair_post_to_vector(checker->edit, key);
}

static void look_easing_beside_post(Checker *checker)
{
    const Key *key = checker->key;
    if (key->text.form != KEY_POST || easing_counts(checker))
        return;
    const JsonNode *easing = key_member(key, "easing");
    if (!easing && checker->target->curve_naming == NAMES_CURVE_BESIDE_VECTOR)
        look_lerp_mode_beside_post(checker);
    if (!easing || easing->kind == JSON_NULL || is_linear(string_of(checker, easing)))
        return;
    const bool fixable = can_become_vector(key) && !key_member(key, "lerp_mode");
    const bool fix =
        report_fixable(checker, fixable, easing->member_start,
                       "%s ignores \"easing\" beside \"post\"; it counts only beside \"vector\"",
                       checker->target->title);
    if (fix)
        repair_post_to_vector(checker->edit, key);
}

static void report_easing_args(Checker *checker, const Flaw *flaw)
{
    const JsonNode *node = flaw->node;
    const bool is_member = node->name != NULL;
    const bool is_in_key = checker->key && node->parent == checker->key->text.node;
    const bool is_null = is_member && node->kind == JSON_NULL;
    const bool is_lone_number = is_in_key && node->kind == JSON_NUMBER;
    if (!report_flawed_value(checker, flaw, is_null || is_lone_number))
        return;
    if (is_null)
        json_edit_remove(checker->edit, node);
    else
        repair_list_easing_argument(checker->edit, checker->key);
}

static void look_bad_easing_args(Checker *checker)
{
    each_flaw(checker, report_easing_args);
}

static void report_null_easing(Checker *checker, const Flaw *flaw)
{
    name_cause(checker, "null");
    if (report_flaw(checker, flaw, true))
        json_edit_remove(checker->edit, flaw->node);
}

static void look_null_easing(Checker *checker)
{
    each_flaw(checker, report_null_easing);
}

/* Beside `vector` the two versions agree only if `lerp_mode` names the same curve as `easing`. */
static void look_versions_differ_on_vector(Checker *checker)
{
    const Key *key = checker->key;
    const JsonNode *lerp_mode = key_member(key, "lerp_mode");
    const char *name = string_of(checker, lerp_mode);
    if (!name)
        return;
    const char *easing = string_of(checker, key_member(key, "easing"));
    const bool agree = easing ? text_equal_folded(name, easing) : is_linear(name);
    if (agree)
        return;
    const bool fix =
        report_fixable(checker, true, lerp_mode->member_start,
                       "%s ignores \"lerp_mode\" beside \"vector\", but in %s it "
                       "overrides \"easing\"",
                       affected_runtime(checker), checker->target->newer_version->title);
    if (fix)
        repair_remove_all_lerp_modes(checker->edit, key);
}

static void look_versions_differ_on_post(Checker *checker)
{
    const Key *key = checker->key;
    const char *newer = checker->target->newer_version->title;
    const JsonNode *inner_easing = json_get(key_member(key, "post"), "easing");
    if (inner_easing && !is_linear(string_of(checker, inner_easing))) {
        report(checker, inner_easing->member_start,
               "%s ignores an easing inside \"post\", but %s plays it", affected_runtime(checker),
               newer);
        return;
    }

    const JsonNode *lerp_mode = key_member(key, "lerp_mode");
    const bool is_curved = key_is_smooth(key) || has_easing(key);
    if (!lerp_mode || !is_curved)
        return;
    const bool fixable = can_become_vector(key) && !key_member(key, "easing");
    const bool fix = report_fixable(checker, fixable, lerp_mode->member_start,
                                    "%s plays this \"lerp_mode\" beside \"post\", but %s plays "
                                    "it as linear",
                                    affected_runtime(checker), newer);
    if (fix)
        repair_post_to_vector(checker->edit, key);
}

/* A curve shapes the way to its key, so neither version plays that of the first key. */
static void look_versions_differ(Checker *checker)
{
    if (is_first_key(checker))
        return;
    if (checker->key->text.form == KEY_VECTOR)
        look_versions_differ_on_vector(checker);
    else if (checker->key->text.form == KEY_POST)
        look_versions_differ_on_post(checker);
}

static const Rule ROWS[] = {
    {"unknown-easing", FAULT_UNKNOWN_EASING, SCOPE_KEY, look_unknown_easing, 0,
     "An easing that the target does not know plays as linear",
     "Mends its spelling if only separators or 'ease' are amiss"},
    {"unknown-lerp-mode", FAULT_UNKNOWN_LERP_MODE, SCOPE_KEY, look_unknown_lerp_mode, 0,
     "{risk|plays|play} it as linear, and {loss|does|do} not allow it",
     "Writes a step as a 'pre' on the next key; mends letter case"},
    {"easing-on-first-key", FAULT_EASING_ON_FIRST_KEY, SCOPE_KEY, look_easing_on_first_key, 0,
     "An easing shapes the way to its key, so on the first it is never used", NULL},
    {"easing-beside-post", FAULT_EASING_BESIDE_POST, SCOPE_KEY, look_easing_beside_post, 0,
     "{all|ignores|ignore} an easing beside 'post'",
     "Renames 'post' to 'vector' if there is no 'pre'"},
    {"null-easing", FAULT_NULL_EASING, SCOPE_CLIP, look_null_easing, 0,
     "An easing is null; {file|drops|drop} the whole file", "Removes it"},
    {"bad-easing-args", FAULT_BAD_EASING_ARGS, SCOPE_CLIP, look_bad_easing_args, 0,
     "easingArgs must be a list of numbers, and 'step' needs at least 2",
     "Puts a lone number in a list, and removes a null"},
    {"geckolib-versions", FAULT_VERSIONS_DIFFER, SCOPE_KEY, look_versions_differ,
     SOFT_UNLESS_GIVEN | ONLY_WHEN_ASKED, "{summaries}",
     "Writes it as 'vector' and 'easing', which both play as 4 does"},
};

const RuleGroup TEXT_CURVE_RULES = {ROWS, COUNT_OF(ROWS)};
