/* How the motion goes from key to key: lerp modes and easings. */
#include "keybone/edit/operations.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"

typedef struct {
    size_t segments; /* that were given the easing */
    size_t keys_added;
    size_t splines_baked;
    double from, to; /* of the last run that was baked */
} EaseTally;

static void end_step(Key *key, Key *next)
{
    if (key->holds && next)
        key_set_value(next, &next->post);
    key->holds = false;
}

/* Nothing may bend a step, and in some targets the next key has a say in that. */
static void begin_step(ClipDraft *draft, const ChannelDraft *channel, Key *key, Key *next)
{
    const Target *target = draft->target;
    key->holds = true;
    key_set_smooth(key, key_is_smooth(key) && !target->smooth_leaving);
    const bool loses_spline = target->smooth_arriving && key_is_smooth(next);
    const bool loses_easing = target->one_curve_a_key && next->curve.easing.family != EASING_NONE;
    if ((loses_spline || loses_easing) && !next->draft.selected)
        strings_printf(draft->notes, "%s is now linear, or %s would bend the step",
                       draft_place(draft, channel, next->time), target->title);
    key_set_smooth(next, key_is_smooth(next) && !loses_spline);
    next->curve.easing = loses_easing ? (Easing){0} : next->curve.easing;
}

/* GeckoLib cannot bend the way to a key with a `pre`. */
static bool can_bend_arrival(ClipDraft *draft, const ChannelDraft *channel, Key *key, Error *error)
{
    if (!draft->target->one_curve_a_key)
        return true;
    if (key_is_jump(key))
        return REFUSE(error, "%s is a jump, and %s only arrives at one in a straight line",
                      draft_place(draft, channel, key->time), draft->target->title);
    key->has_pre = false;
    return true;
}

static bool make_smooth(ClipDraft *draft, const ChannelDraft *channel, size_t index, Error *error)
{
    Key *key = &channel->keys.items[index];
    const bool was_smooth = key_is_smooth(key);
    if (!can_bend_arrival(draft, channel, key, error))
        return false;
    key->curve.kind = CURVE_SPLINE;
    if (draft->target->one_curve_a_key && key->curve.easing.family != EASING_NONE) {
        strings_add_once(draft->notes,
                         arena_printf(&draft->json.arena,
                                      "%s has one curve a key, so catmullrom replaced the easing",
                                      draft->target->title));
        key->curve.easing = (Easing){0};
    }
    if (!was_smooth && draft->target->splines_need_numbers &&

        spline_meets_molang(channel->keys.items, channel->keys.count, index))
        return REFUSE(error,
                      "%s cannot be catmullrom: %s rejects Molang in it, the key before it or "
                      "the two after",
                      draft_place(draft, channel, key->time), draft->target->title);
    return true;
}

static bool set_lerp(ClipDraft *draft, ChannelDraft *channel, size_t index, LerpMode mode,
                     Error *error)
{
    Key *key = &channel->keys.items[index];
    Key *next = index + 1 < channel->keys.count ? key + 1 : NULL;
    if (key->from_rest) {
        strings_printf(draft->notes, "%s got the 'pre' that it lacked",
                       draft_place(draft, channel, key->time));
        key->from_rest = false;
        key->has_pre = true;
    }
    if (mode == LERP_STEP) {
        if (next)
            begin_step(draft, channel, key, next);
        return true;
    }
    end_step(key, next);
    if (mode == LERP_SMOOTH)
        return make_smooth(draft, channel, index, error);
    /* The `pre` that Bedrock needed beside catmullrom has no more use. */
    if (key_is_smooth(key) && !key_is_jump(key))
        key->has_pre = false;
    key->curve.kind = CURVE_LINEAR;
    return true;
}

bool key_op_lerp(Session *session, LerpMode mode, Error *error)
{
    ClipDraft draft;
    size_t selected = 0;
    size_t changed = 0;
    bool valid = true;
    if (!draft_selection(&draft, session, error))
        return false;
    for (size_t i = 0; i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        for (size_t j = 0; valid && !channel->constant && j < channel->keys.count; j++) {
            if (!channel->keys.items[j].draft.selected)
                continue;
            valid = set_lerp(&draft, channel, j, mode, error);
            selected++;
            changed += mode != LERP_STEP || j + 1 < channel->keys.count ? 1 : 0;
        }
    }
    if (valid && selected && !changed)
        valid = REFUSE(error, "the last key holds anyway; a step needs a key after it");
    if (valid)
        return changed ? draft_commit(&draft, error) : draft_found_nothing(&draft, error);
    draft_free(&draft);
    return false;
}

static bool write_easing(ClipDraft *draft, ChannelDraft *channel, Easing easing, EaseTally *tally,
                         Error *error)
{
    const bool removing = easing.family == EASING_NONE;
    for (size_t i = removing ? 0 : 1; !channel->constant && i < channel->keys.count; i++) {
        Key *key = &channel->keys.items[i];
        if (!key->draft.selected)
            continue;
        if (!removing && !can_bend_arrival(draft, channel, key, error))
            return false;
        if (!removing && key_is_smooth(key) && draft->target->one_curve_a_key) {
            strings_add_once(
                draft->notes,
                arena_printf(&draft->json.arena,
                             "%s has one curve a key, so the easing replaced catmullrom",
                             draft->target->title));
            key->curve.kind = CURVE_LINEAR;
        }
        key->curve.easing = easing;
        tally->segments++;
    }
    return true;
}

/* Bakes a straight run from one key to another, at the easing's pace. */
static bool bake_easing(Baker baker, Easing easing, Key *from, Key *to, Keys *between, Error *error)
{
    Target eased = *baker.sampler.target;
    eased.ease = easing_standard;
    const Key ends[2] = {
        {.time = from->time, .pre = from->post, .post = from->post},
        {.time = to->time, .pre = to->pre, .post = to->pre, .curve.easing = easing}};
    const Channel run = {.kind = baker.channel->kind, .keys = ends, .count = 2};
    baker.channel = &run;
    baker.sampler.target = &eased;
    to->from_rest = false;
    return easing.family == EASING_NONE || bake_stretch(&baker, from, to, between, error);
}

/* Gives, for each key, the key that an eased run from it ends on, or 0. A range is one run. */
static size_t *plan_runs(ClipDraft *draft, const ChannelDraft *channel)
{
    const Keys *keys = &channel->keys;
    const bool one_run = draft->session->selection.times.kind == TIMES_RANGE;
    size_t *ends = arena_alloc(&draft->json.arena, keys->count, sizeof *ends);
    for (size_t i = 1, start = 0; i < keys->count; i++) {
        if (!one_run || !keys->items[i - 1].draft.selected)
            start = one_run ? i : i - 1;
        if (keys->items[i].draft.selected && start < i)
            ends[start] = i;
    }
    return ends;
}

/* The segments whose shape changes, and the splines that would change with them. */
static const bool *mark_runs(const Baker *baker, size_t count, const size_t *ends, Easing easing)
{
    bool *marked = arena_alloc(&baker->draft->json.arena, count, sizeof *marked);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i; j < ends[i]; j++)
            marked[j] = easing.family != EASING_NONE || ends[i] > i + 1;
    mark_touching_splines(&baker->sampler, baker->channel, marked);
    return marked;
}

static bool bake_easings(ClipDraft *draft, ChannelDraft *channel, Easing easing, EaseTally *tally,
                         Error *error)
{
    const Baker baker = {draft, channel->source, draft_sampler(draft, channel), DEFAULT_TOLERANCE,
                         true};
    const size_t count = channel->keys.count;
    const size_t *ends = plan_runs(draft, channel);
    const bool *marked = mark_runs(&baker, count, ends, easing);

    Keys result = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < count;) {
        Key *key = &channel->keys.items[i];
        const size_t next = ends[i] ? ends[i] : i + 1;
        Keys between = {0};
        if (ends[i])
            valid = bake_easing(baker, easing, key, &channel->keys.items[next], &between, error);
        else if (marked[i])
            valid = bake_stretch(&baker, key, key + 1, &between, error);
        if (!valid)
            error_prefix(error, "%s: %s has no easings, so ",
                         draft_place(draft, channel, key->time), draft->target->title);
        if (ends[i] || marked[i]) {
            key->curve.kind = CURVE_LINEAR;
            key->holds = false;
            key->has_pre = !value_equal(&key->pre, &key->post);
            channel->keys.items[next].has_pre =
                !value_equal(&channel->keys.items[next].pre, &channel->keys.items[next].post);
        }
        ARRAY_PUSH(result, *key);
        ARRAY_EACH (const Key, added, between)
            ARRAY_PUSH(result, *added);
        if (ends[i]) {
            tally->segments++;
            tally->from = key->time;
            tally->to = channel->keys.items[next].time;
        }
        tally->splines_baked += !ends[i] && marked[i] ? 1 : 0;
        tally->keys_added += between.count;
        ARRAY_FREE(between);
        i = next;
    }
    ARRAY_FREE(channel->keys);
    channel->keys = result;
    return valid;
}

/* Leaves the draft to the caller only if it succeeds. */
static bool draft_easing(ClipDraft *draft, Session *session, Easing easing, EaseTally *tally,
                         Error *error)
{
    if (!draft_selection(draft, session, error))
        return false;
    bool valid = true;
    bool selected = false;
    for (size_t i = 0; valid && i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        ARRAY_EACH (const Key, key, channel->keys)
            selected = selected || (key->draft.selected && !channel->constant);
        valid = (draft->target->ease ? write_easing : bake_easings)(draft, channel, easing, tally,
                                                                    error);
    }
    if (valid && !selected)
        return draft_found_nothing(draft, error);
    if (valid && tally->segments == 0)
        valid = REFUSE(error,
                       "an easing shapes the way to a key, and no selected key has one before it");
    if (!valid)
        draft_free(draft);
    return valid;
}

bool key_op_ease(Session *session, Easing easing, Error *error)
{
    ClipDraft draft;
    EaseTally tally = {0};
    if (!draft_easing(&draft, session, easing, &tally, error))
        return false;
    if (tally.keys_added)
        strings_printf(&session->notes,
                       "baked %s into %zu key%s; to change it, select %s..%s and ease again",
                       easing_name(easing), tally.keys_added, text_plural(tally.keys_added),
                       number_text(tally.from).text, number_text(tally.to).text);
    if (!draft.target->ease && easing.family == EASING_NONE &&
        session->selection.times.kind != TIMES_RANGE)
        strings_printf(&session->notes,
                       "%s has no easings to remove; for a baked one, select its whole range",
                       draft.target->title);
    if (tally.splines_baked)
        strings_printf(&session->notes,
                       "that includes %zu smooth segment%s nearby, to keep the shape",
                       tally.splines_baked, text_plural(tally.splines_baked));
    return draft_commit(&draft, error);
}

size_t key_op_ease_cost(Session *session, Easing easing)
{
    ClipDraft draft;
    EaseTally tally = {0};
    Error error;
    if (!draft_easing(&draft, session, easing, &tally, &error))
        return NOT_FOUND;
    draft_free(&draft);
    return tally.keys_added;
}
