/* Changes how the motion goes from key to key: lerp modes and easings. For a target that has
 * easings, an easing is written on the key that it arrives at. For any other it is baked into
 * linear keys. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"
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

typedef struct {
    size_t selected;
    size_t changed; /* leaves out a last key that was to become a step */
} LerpTally;

/* `next` is NULL after the last key. */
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
    if (target->smooth_leaving)
        key->curve.kind = CURVE_LINEAR;
    if (key_has_bezier(key))
        key_straighten_axes(draft, key);
    const bool loses_spline = target->smooth_arriving && next->curve.kind != CURVE_LINEAR;
    const bool loses_easing =
        target_has_one_curve_a_key(target) && next->curve.easing.family != EASING_NONE;
    if ((loses_spline || loses_easing) && !next->draft.selected)
        strings_printf(draft->notes, "%s is now linear, or %s would bend the step",
                       draft_place(draft, channel, next->time), target->title);
    if (loses_spline)
        next->curve.kind = CURVE_LINEAR;
    if (loses_easing)
        next->curve.easing = (Easing){0};
}

/* GeckoLib arrives at a key with a `pre` in a straight line. So a `pre` that only repeats the
 * `post` is removed, and a real jump is refused. */
static bool can_bend_arrival(ClipDraft *draft, const ChannelDraft *channel, Key *key, Error *error)
{
    if (!target_has_one_curve_a_key(draft->target))
        return true;
    if (key_is_jump(key) && !target_straightens_jumps(draft->target))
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
    if (target_has_one_curve_a_key(draft->target) && key->curve.easing.family != EASING_NONE) {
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
    key_straighten_axes(draft, key);
    return true;
}

static bool set_channel_lerp(ClipDraft *draft, ChannelDraft *channel, LerpMode mode,
                             LerpTally *tally, Error *error)
{
    if (channel->constant)
        return true;
    for (size_t i = 0; i < channel->keys.count; i++) {
        if (!channel->keys.items[i].draft.selected)
            continue;
        if (!set_lerp(draft, channel, i, mode, error))
            return false;
        tally->selected++;
        const bool is_last = i + 1 == channel->keys.count;
        if (mode != LERP_STEP || !is_last)
            tally->changed++;
    }
    return true;
}

bool key_op_lerp(Session *session, LerpMode mode, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    LerpTally tally = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = set_channel_lerp(&draft, draft.channels.items[i], mode, &tally, error);
    if (valid && tally.selected == 0)
        return draft_found_nothing(&draft, error);
    if (valid && tally.changed == 0)
        valid = REFUSE(error, "the last key holds anyway; a step needs a key after it");
    return draft_finish(&draft, valid, error);
}

static bool make_room_for_easing(ClipDraft *draft, const ChannelDraft *channel, Key *key,
                                 Error *error)
{
    if (!can_bend_arrival(draft, channel, key, error))
        return false;
    if (key_is_smooth(key) && target_has_one_curve_a_key(draft->target)) {
        strings_add_once(draft->notes,
                         arena_printf(&draft->json.arena,
                                      "%s has one curve a key, so the easing replaced catmullrom",
                                      draft->target->title));
        key->curve.kind = CURVE_LINEAR;
    }
    return true;
}

/* An easing is for the whole key, so it replaces what single axes have. Removing one leaves
 * Béziers, as it leaves a spline. */
static void settle_axis_curves(ClipDraft *draft, ChannelDraft *channel, size_t index, Easing easing)
{
    Key *key = &channel->keys.items[index];
    if (easing.family == EASING_NONE) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (key_axis_curve(key, axis).kind == CURVE_LINEAR)
                key_set_axis_curve(&draft->json.arena, key, axis, (AxisCurve){0});
        return;
    }
    if (key_has_bezier(key))
        strings_add_once(draft->notes, "the easing replaced a key's Bézier handles");
    if (key->curve.kind == CURVE_BY_AXIS)
        key->curve.kind = CURVE_LINEAR;
    Key *before = key - 1;
    if (index == 1 && before->draft.selected && key_has_bezier(before))
        key_straighten_axes(draft, before);
    if (key_has_bezier(before) && !before->has_pre)
        strings_printf(draft->notes,
                       "%s is a Bézier key, which wins over the easing; lerp linear ends that",
                       draft_place(draft, channel, before->time));
}

static bool write_easings(ClipDraft *draft, ChannelDraft *channel, Easing easing, EaseTally *tally,
                          Error *error)
{
    if (channel->constant)
        return true;
    const bool removing = easing.family == EASING_NONE;
    /* Nothing arrives at the first key, so it may lose an easing but does not get one. */
    const size_t first = removing ? 0 : 1;
    for (size_t i = first; i < channel->keys.count; i++) {
        Key *key = &channel->keys.items[i];
        if (!key->draft.selected)
            continue;
        if (!removing && !make_room_for_easing(draft, channel, key, error))
            return false;
        settle_axis_curves(draft, channel, i, easing);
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
    if (easing.family == EASING_NONE)
        return true;
    return bake_stretch(&baker, from, to, between, error);
}

/* A run is a stretch that gets the easing once. Returns, for each key, the index of the key that
 * ends the run which starts there, or 0 if none starts there. A selected range is one run from its
 * first key to its last. Otherwise each selected key ends a run from the key before it. */
static size_t *plan_runs(ClipDraft *draft, const ChannelDraft *channel)
{
    const Keys *keys = &channel->keys;
    const bool is_range = draft->session->selection.times.kind == TIMES_RANGE;
    size_t *ends = arena_alloc(&draft->json.arena, keys->count, sizeof *ends);
    size_t start = 0;
    for (size_t i = 1; i < keys->count; i++) {
        if (!is_range)
            start = i - 1;
        else if (!keys->items[i - 1].draft.selected)
            start = i;
        if (keys->items[i].draft.selected && start < i)
            ends[start] = i;
    }
    return ends;
}

/* Marks the segments whose shape changes, and the splines that would change with them. */
static const bool *mark_runs(const Baker *baker, size_t count, const size_t *ends, Easing easing)
{
    bool *marked = arena_alloc(&baker->draft->json.arena, count, sizeof *marked);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i; j < ends[i]; j++)
            marked[j] = easing.family != EASING_NONE || ends[i] > i + 1;
    mark_touching_splines(&baker->sampler, baker->channel, marked);
    return marked;
}

/* The ends of a baked stretch need a `pre` only where the motion jumps. */
static void straighten_ends(Key *from, Key *to)
{
    from->curve.kind = CURVE_LINEAR;
    from->holds = false;
    from->has_pre = !value_equal(&from->pre, &from->post);
    to->has_pre = !value_equal(&to->pre, &to->post);
}

/* Replaces the keys inside each run by baked ones. A spline that touches a run would change its
 * shape, so it is baked as it was. */
static bool bake_easings(ClipDraft *draft, ChannelDraft *channel, Easing easing, EaseTally *tally,
                         Error *error)
{
    const Baker baker = {.draft = draft,
                         .channel = channel->source,
                         .sampler = draft_sampler(draft, channel),
                         .tolerance = DEFAULT_TOLERANCE,
                         .may_keep_molang = true};
    const size_t count = channel->keys.count;
    const size_t *ends = plan_runs(draft, channel);
    const bool *marked = mark_runs(&baker, count, ends, easing);

    Keys result = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < count;) {
        const bool starts_run = ends[i] != 0;
        const size_t next = starts_run ? ends[i] : i + 1;
        Key *from = &channel->keys.items[i];
        Key *to = channel->keys.items + next;
        Keys between = {0};
        if (starts_run) {
            valid = bake_easing(baker, easing, from, to, &between, error);
            straighten_ends(from, to);
            tally->segments++;
            tally->from = from->time;
            tally->to = to->time;
        } else if (marked[i]) {
            valid = bake_stretch(&baker, from, to, &between, error);
            straighten_ends(from, to);
            tally->splines_baked++;
        }
        if (!valid)
            error_prefix(error, "%s: %s has no easings, so ",
                         draft_place(draft, channel, from->time), draft->target->title);
        ARRAY_PUSH(result, *from);
        ARRAY_EACH (const Key, added, between)
            ARRAY_PUSH(result, *added);
        tally->keys_added += between.count;
        ARRAY_FREE(between);
        i = next;
    }
    ARRAY_FREE(channel->keys);
    channel->keys = result;
    return valid;
}

static bool has_selected_key(const ChannelDraft *channel)
{
    ARRAY_EACH (const Key, key, channel->keys)
        if (key->draft.selected)
            return true;
    return false;
}

/* Begins a draft and eases its keys. If that fails, the draft has been freed. */
static bool draft_easing(ClipDraft *draft, Session *session, Easing easing, EaseTally *tally,
                         Error *error)
{
    if (!draft_selection(draft, session, error))
        return false;
    bool valid = true;
    bool any_selected = false;
    for (size_t i = 0; valid && i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        if (!channel->constant && has_selected_key(channel))
            any_selected = true;
        if (draft->target->ease)
            valid = write_easings(draft, channel, easing, tally, error);
        else
            valid = bake_easings(draft, channel, easing, tally, error);
    }
    if (valid && !any_selected)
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
