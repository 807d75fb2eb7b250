/* Rules about the way from key to key: lerp modes, easings and jumps. */
#include "checker.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

static const JsonNode *member_of_key(const Checker *checker, const char *name)
{
    return checker->key->text.form == KEY_BARE ? NULL : json_get(checker->key->text.node, name);
}

static bool is_any_of(const char *name, const char *const *words)
{
    for (; name && *words; words++)
        if (text_equal_folded(name, *words))
            return true;
    return false;
}

static bool is_linear(const char *name)
{
    return is_any_of(name, (const char *const[]){"linear", "none", "", NULL});
}

/* Where a key has one curve, either member may hold any of these. */
static bool is_curve_name(const char *name)
{
    Easing easing;
    return name &&
           (is_linear(name) || is_any_of(name, (const char *const[]){"step", "catmullrom", NULL}) ||
            easing_find(name, false, &easing));
}

static void replace_by_name(Checker *checker, const JsonNode *node, const char *name)
{
    json_edit_replace(checker->edit, node, json_new_string(&checker->edit->arena, name));
}

static bool has_unknown_easing(const Checker *checker, const char *name)
{
    if (checker->target->one_curve_a_key)
        return checker->key->text.form == KEY_VECTOR && !is_curve_name(name);
    return !is_linear(name) && checker->key->curve.easing.family == EASING_NONE;
}

/* Another mod's curve is likely to be everywhere in its file, so each is reported once a clip. */
static void look_unknown_easing(Checker *checker)
{
    const JsonNode *node = member_of_key(checker, "easing");
    const char *name = text_of(checker, node);
    Easing easing;
    if (!node || node->kind == JSON_NULL || !has_unknown_easing(checker, name))
        return;
    name = name ? name
                : arena_strndup(&checker->scratch, node->start, (size_t)(node->end - node->start));
    const bool respelled =
        easing_find(name, true, &easing) ||
        easing_find(arena_printf(&checker->scratch, "ease%s", name), true, &easing);
    Suggestion nearest = {.wanted = name, .best = respelled ? easing_name(easing) : NULL};
    for (size_t i = 0; !respelled && i < EASING_COUNT; i++)
        suggestion_offer(&nearest, easing_name(easing_at(i)));
    if (!nearest.best && !first_time(checker, arena_printf(&checker->scratch, "easing %s in %s",
                                                           name, checker->clip->name)))
        return;
    if (report_fixable(checker, respelled, node->start,
                       "%s has no easing '%s', so the way to this key is linear%s",
                       checker->target->title, name, suggestion_text(&nearest).text))
        replace_by_name(checker, node, nearest.best);
}

static bool rejects_unknown_lerp_mode(const Checker *checker)
{
    return cost_is_loss(target_cost(checker->target, FAULT_UNKNOWN_LERP_MODE));
}

/* Where "step" does no harm it is left behind, since Punchy! Studio reads it as its own mark. */
static void write_step(Checker *checker, const JsonNode *lerp, const Key *next)
{
    JsonEdit *edit = checker->edit;
    JsonNew *held = json_new_copy(&edit->arena, json_get(checker->key->text.node, "post"));
    if (rejects_unknown_lerp_mode(checker))
        json_edit_remove(edit, lerp);
    if (!next || next->has_pre)
        return;
    if (next->text.form != KEY_BARE) {
        json_edit_insert(edit, next->text.node, NULL, "pre", held);
        return;
    }
    JsonNew *record = json_new_container(&edit->arena, JSON_NEW_RECORD);
    json_new_add(record, "pre", held);
    json_new_add(record, "post", json_new_copy(&edit->arena, next->text.node));
    json_edit_replace(edit, next->text.node, record);
}

static void look_at_step(Checker *checker, const JsonNode *lerp)
{
    const Key *key = checker->key;
    const Key *next = key + 1;
    const bool last = next == checker->channel->keys + checker->channel->count;
    const bool rejected = rejects_unknown_lerp_mode(checker);
    const bool holds = last || value_equal(&key->post, &next->pre);
    if (holds && !rejected)
        return;
    const bool fixable = json_get(key->text.node, "post") &&
                         (last || (next->has_pre ? holds : !json_get(next->text.node, "pre")));
    if (report_fixable(checker, fixable, lerp->start, "%s %s; a step is a \"pre\" on the next key",
                       checker->target->title,
                       rejected ? "does not allow the lerp_mode 'step'"
                                : "plays the lerp_mode 'step' as linear"))
        write_step(checker, lerp, last ? NULL : next);
}

static const char *const LERP_MODES[] = {"linear", "catmullrom", NULL};

static bool knows_lerp_mode(const Target *target, const char *name)
{
    if (target->strict_words)
        return text_is_one_of(name, LERP_MODES);
    if (target->one_curve_a_key)
        return is_curve_name(name);
    return is_any_of(name, LERP_MODES);
}

static void look_unknown_lerp_mode(Checker *checker)
{
    const JsonNode *node = member_of_key(checker, "lerp_mode");
    const char *name = node && node->kind == JSON_STRING ? text_of(checker, node) : "";
    if (!node || knows_lerp_mode(checker->target, name))
        return;
    if (text_equal_folded(name, "step")) {
        look_at_step(checker, node);
        return;
    }
    Suggestion nearest = {.wanted = name};
    for (size_t i = 0; LERP_MODES[i]; i++)
        suggestion_offer(&nearest, LERP_MODES[i]);
    const SuggestionText suggestion = suggestion_text(&nearest);
    const char *outcome = rejects_unknown_lerp_mode(checker) ? "" : ", so it plays as linear";
    const char *advice = nearest.best ? suggestion.text : "; there are linear and catmullrom";
    if (report_fixable(checker, is_any_of(name, LERP_MODES), node->start,
                       "%s has no lerp_mode '%s'%s%s", checker->target->title, name, outcome,
                       advice))
        replace_by_name(checker, node, nearest.best);
}

/* Only the author knows where it was meant to be, so there is no fix. */
static void look_easing_on_first_key(Checker *checker)
{
    const JsonNode *node = member_of_key(checker, "easing");
    if (checker->key == checker->channel->keys && checker->key->curve.easing.family != EASING_NONE)
        report(checker, start_of(node),
               "an easing shapes the way to its key, so on the first key it does nothing; "
               "it may belong on the next");
}

static bool can_become_vector(const Checker *checker)
{
    return json_is(member_of_key(checker, "post"), JSON_ARRAY) && !member_of_key(checker, "pre");
}

static void look_easing_beside_post(Checker *checker)
{
    const JsonNode *easing =
        checker->key->text.form == KEY_POST ? member_of_key(checker, "easing") : NULL;
    if (easing && !is_linear(text_of(checker, easing)) &&
        report_fixable(checker, can_become_vector(checker) && !member_of_key(checker, "lerp_mode"),
                       start_of(easing),
                       "%s ignores \"easing\" beside \"post\"; it counts only beside \"vector\"",
                       checker->target->title))
        json_edit_rename(checker->edit, member_of_key(checker, "post"), "vector");
}

static void look_bad_easing_args(Checker *checker)
{
    const JsonNode *arguments =
        checker->key->text.form == KEY_VECTOR ? member_of_key(checker, "easingArgs") : NULL;
    const Easing easing = checker->key->curve.easing;
    double number = 0;
    if (!arguments || arguments->kind == JSON_NULL)
        return;
    if (arguments->kind != JSON_ARRAY) {
        if (report_fixable(checker, arguments->kind == JSON_NUMBER, arguments->start,
                           "%s cannot read \"easingArgs\" unless it is a list of numbers",
                           checker->target->title)) {
            JsonNew *list = json_new_container(&checker->edit->arena, JSON_NEW_LIST);
            json_new_add(list, NULL, json_new_copy(&checker->edit->arena, arguments));
            json_edit_replace(checker->edit, arguments, list);
        }
        return;
    }
    JSON_EACH (item, arguments)
        if (!json_number(item, &number) &&
            !(item->kind == JSON_STRING && number_parse(text_of(checker, item), &number)))
            report(checker, item->start,
                   "%s cannot read \"easingArgs\" unless it is a list of numbers",
                   checker->target->title);
    if (easing.family == EASING_STEPS && easing.has_argument && easing.argument < 2)
        report(checker, arguments->start,
               "'step' needs at least 2 steps, not %s; %s stops with an error",
               number_text(easing.argument).text, checker->target->title);
}

static void look_versions_differ(Checker *checker)
{
    const char *played = who_pays(checker);
    const char *newer = checker->target->newer_version;
    const Key *key = checker->key;
    const JsonNode *lerp = member_of_key(checker, "lerp_mode");
    const JsonNode *nested = json_get(member_of_key(checker, "post"), "easing");
    const char *name = text_of(checker, lerp);
    const char *easing = text_of(checker, member_of_key(checker, "easing"));
    if (key == checker->channel->keys)
        return;
    if (key->text.form == KEY_VECTOR) {
        if (name && !(easing ? text_equal_folded(name, easing) : is_linear(name)) &&
            report_fixable(checker, true, start_of(lerp),
                           "%s ignores \"lerp_mode\" beside \"vector\", but in %s it "
                           "overrides \"easing\"",
                           played, newer))
            json_edit_remove_named(checker->edit, key->text.node, "lerp_mode");
    } else if (nested && !is_linear(text_of(checker, nested))) {
        report(checker, start_of(nested), "%s ignores an easing inside \"post\", but %s plays it",
               played, newer);
    } else if (lerp && (key_is_smooth(key) || key->curve.easing.family != EASING_NONE) &&
               report_fixable(checker, can_become_vector(checker) && !easing, start_of(lerp),
                              "%s plays this \"lerp_mode\" beside \"post\", but %s plays "
                              "it as linear",
                              played, newer)) {
        json_edit_rename(checker->edit, member_of_key(checker, "post"), "vector");
        json_edit_rename(checker->edit, lerp, "easing");
    }
}

/* Where `post` is the default anyway, nothing shows. */
static void look_post_without_pre(Checker *checker)
{
    const Key *key = checker->key;
    if (!key->from_rest)
        return;
    const Value rest = value_default(checker->channel->kind);
    if (!value_equal(&key->post, &rest) &&
        report_fixable(
            checker, true, start_of(key->text.node),
            "\"post\" has no \"pre\" after a linear key, so %s moves toward %g and then jumps",
            checker->target->title, channel_default(checker->channel->kind)))
        json_edit_insert(checker->edit, key->text.node, NULL, "pre",
                         json_new_copy(&checker->edit->arena, json_get(key->text.node, "post")));
}

/* The spline that leaves key i is made from keys i - 1 to i + 2. */
static void look_molang_near_smooth(Checker *checker)
{
    const Channel *channel = checker->channel;
    const size_t index = (size_t)(checker->key - channel->keys);
    if (!key_has_molang(checker->key))
        return;
    for (size_t i = index > 2 ? index - 2 : 0; i <= index + 1 && i < channel->count; i++) {
        if (key_is_smooth(&channel->keys[i])) {
            report(checker, start_of(checker->key->text.node),
                   "%s rejects the Molang at %s s, since the catmullrom key at %s s needs "
                   "plain numbers around it",
                   checker->target->title, number_text(checker->key->time).text,
                   number_text(channel->keys[i].time).text);
            return;
        }
    }
}

static const Rule ROWS[] = {
    {"unknown-easing", FAULT_UNKNOWN_EASING, SCOPE_KEY, look_unknown_easing, 0,
     "An easing that the target does not know plays as linear",
     "Mends its spelling if only separators or 'ease' are amiss"},
    {"unknown-lerp-mode", FAULT_UNKNOWN_LERP_MODE, SCOPE_KEY, look_unknown_lerp_mode,
     SOFT_IN_OTHER_MODS, "{risk|plays|play} it as linear, and {loss|does|do} not allow it",
     "Writes a step as a 'pre' on the next key; mends letter case"},
    {"easing-on-first-key", FAULT_EASING_ON_FIRST_KEY, SCOPE_KEY, look_easing_on_first_key, 0,
     "An easing shapes the way to its key, so on the first it is never used", NULL},
    {"easing-beside-post", FAULT_EASING_BESIDE_POST, SCOPE_KEY, look_easing_beside_post, 0,
     "{all|ignores|ignore} an easing beside 'post'",
     "Renames 'post' to 'vector' if there is no 'pre'"},
    {"bad-easing-args", FAULT_BAD_EASING_ARGS, SCOPE_KEY, look_bad_easing_args, 0,
     "easingArgs must be a list of numbers, and 'step' needs at least 2",
     "Puts a lone number in a list"},
    {"geckolib-versions", FAULT_VERSIONS_DIFFER, SCOPE_KEY, look_versions_differ, ONLY_WHEN_ASKED,
     "{summaries}", "Writes it as 'vector' and 'easing', which both play as 4 does"},
    {"post-without-pre", FAULT_POST_WITHOUT_PRE, SCOPE_KEY, look_post_without_pre,
     SOFT_IN_OTHER_MODS,
     "After a linear key, {all|moves|move} toward the default and then jumps to 'post'",
     "Adds a 'pre' equal to 'post'"},
    {"molang-near-smooth", FAULT_MOLANG_NEAR_SMOOTH, SCOPE_KEY, look_molang_near_smooth,
     SOFT_UNLESS_CERTAIN | ONLY_WHEN_ASKED,
     "{all|rejects|reject} Molang in a catmullrom key, the key before it or the two after", NULL},
};

const RuleGroup CURVE_RULES = {ROWS, COUNT_OF(ROWS)};
