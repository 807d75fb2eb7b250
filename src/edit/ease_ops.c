/* Gives keys an easing. For a target that has easings, it is written on the key that it arrives at.
 * For any other it is baked into linear keys, in place of the one that was baked there before. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"
#include "curve_ops.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"
#include "keybone/edit/rebake.h"

typedef struct {
    size_t segments; /* that were given the easing */
    size_t keys_added;
    size_t splines_baked;
    size_t unrecognisable; /* of the baked segments, those that only got plain keys */
} EaseTally;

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
        draft_drop_easing(channel, key);
        key->curve.easing = easing;
        tally->segments++;
    }
    return true;
}

/* Bakes a straight run from one key to another, at the easing's pace. */
static bool bake_easing(Baker baker, Easing easing, Key *from, Key *to, Keys *between,
                        EaseTally *tally, Error *error)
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
    const Segment segment = {run.kind, from, to};
    const bool has_molang = value_has_molang(&from->post) || value_has_molang(&to->pre);
    const bool is_plain = segment_can_be_eased(segment) && (eased.molang || !has_molang) &&
                          !key_differs_by_axis(from) && !key_differs_by_axis(to);
    if (!is_plain)
        return bake_stretch(&baker, from, to, between, error);
    const BakedCurve *curve = baked_curve_of(easing_standard, easing);
    if (!bake_eased_segment(segment, curve, baker.tolerance, between))
        tally->unrecognisable++;
    baker.draft->keys_baked += between->count;
    return bake_is_within_limits(&baker, error);
}

static size_t count_selected(const Key *keys, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        count += keys[i].draft.selected;
    return count;
}

/* Changes the selection so that it has a baked easing's ends in place of its inner keys. Only a
 * range that lies inside the easing stays on those. */
static void select_by_ends(const ClipDraft *draft, ChannelDraft *channel, const BakedEasing *baked,
                           bool reaches_inner_keys)
{
    Key *keys = channel->keys.items;
    Key *from = &keys[baked->from];
    Key *to = &keys[baked->to];
    if (count_selected(keys, baked->from + 1, baked->to) == 0)
        return;
    if (draft->session->selection.times.kind != TIMES_RANGE) {
        to->draft.selected = to->draft.selected || reaches_inner_keys;
    } else if (!from->draft.selected && !to->draft.selected) {
        return;
    } else if (count_selected(keys, baked->to, channel->keys.count) == 1) {
        from->draft.selected = true;
    }
    for (Key *key = from + 1; key < to; key++)
        key->draft.selected = false;
}

/* A run is a stretch that gets the easing once. Returns, for each key, the index of the key that
 * ends the run which starts there, or 0 if none starts there. A selected range is one run from its
 * first key to its last. Otherwise each selected key ends a run from the key before it, or from
 * the start of the baked easing that arrives at it. */
static size_t *plan_runs(ClipDraft *draft, const ChannelDraft *channel)
{
    const Keys *keys = &channel->keys;
    const bool is_range = draft->session->selection.times.kind == TIMES_RANGE;
    size_t *ends = arena_alloc(&draft->json.arena, keys->count, sizeof *ends);
    size_t first_selected = NOT_FOUND;
    for (size_t i = 0; i < keys->count; i++) {
        if (!keys->items[i].draft.selected)
            continue;
        if (is_range && first_selected == NOT_FOUND) {
            first_selected = i;
        } else if (is_range) {
            ends[first_selected] = i;
        } else if (i > 0) {
            const BakedEasing *baked =
                baked_easing_before(channel_baked_easings(draft->clip, channel->source), i);
            ends[baked ? baked->from : i - 1] = i;
        }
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
            valid = bake_easing(baker, easing, from, to, &between, tally, error);
            straighten_ends(from, to);
            tally->segments++;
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

static void select_easings_by_ends(ClipDraft *draft)
{
    const bool reaches_inner_keys = draft_reaches_inner_keys(draft);
    for (size_t i = 0; i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        const BakedEasings easings = channel_baked_easings(draft->clip, channel->source);
        for (size_t k = 0; k < easings.count; k++)
            select_by_ends(draft, channel, &easings.items[k], reaches_inner_keys);
    }
}

/* Begins a draft and eases its keys. If that fails, the draft has been freed. */
static bool draft_easing(ClipDraft *draft, Session *session, Easing easing, EaseTally *tally,
                         Error *error)
{
    if (!draft_selection(draft, session, error))
        return false;
    bool valid = true;
    bool any_selected = false;
    select_easings_by_ends(draft);
    if (draft->target->ease)
        draft_fold_easings(draft);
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
        valid = FOUND_NOTHING(
            error, "an easing shapes the way to a key, and no selected key has one before it");
    if (!valid)
        draft_free(draft);
    return valid;
}

static bool removes_keys(const ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++)
        if (draft->channels.items[i]->keys.count < draft->channels.items[i]->source->count)
            return true;
    return false;
}

/* Keys that only may be a bake are never replaced unasked. So an easing for the last of them covers
 * just the last short stretch, and the user is told how to cover them all. */
static void advise_on_old_bakes(ClipDraft *draft)
{
    const Times times = draft->session->selection.times;
    if (draft->target->ease || times.kind != TIMES_ONE)
        return;
    for (size_t i = 0; i < draft->channels.count; i++) {
        const ChannelDraft *channel = draft->channels.items[i];
        const Channel *source = channel->source;
        size_t index = 0;
        size_t end = 0;
        times_find_keys(times, source, &index, &end);
        BakedEasing old;
        if (index == end || source->unsorted ||
            baked_easing_before(channel_baked_easings(draft->clip, source), index) ||
            !channel_find_old_bake(source, index, &old))
            continue;
        strings_printf(draft->notes,
                       "%s: the keys before it follow an %s but may be your own, so they stay; to "
                       "replace them, ease the range %s..%s",
                       draft_place(draft, channel, source->keys[index].time),
                       easing_name(old.curve->easing),
                       number_text(source->keys[old.from].time).text,
                       number_text(source->keys[index].time).text);
    }
}

bool key_op_ease(Session *session, Easing easing, Error *error)
{
    ClipDraft draft;
    EaseTally tally = {0};
    if (!draft_easing(&draft, session, easing, &tally, error))
        return false;
    if (tally.keys_added)
        strings_printf(&session->notes, "baked %s into %zu key%s", easing_name(easing),
                       tally.keys_added, text_plural(tally.keys_added));
    const bool all_failed = tally.unrecognisable > 0 && tally.unrecognisable == tally.segments;
    if (all_failed)
        strings_printf(&session->notes, "%s has no easings, and " EASING_NOT_RECOGNISABLE,
                       draft.target->title);
    if (!draft.target->ease && easing.family == EASING_NONE && !removes_keys(&draft) &&
        session->selection.times.kind != TIMES_RANGE)
        strings_add(&session->notes,
                    "there is no baked easing to remove; for plain keys, select their whole range");
    advise_on_old_bakes(&draft);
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

bool key_op_free_easings(Session *session, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    const bool reaches_inner_keys = draft_reaches_inner_keys(&draft);
    bool valid = false;
    for (size_t i = 0; i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        const BakedEasings easings = channel_baked_easings(draft.clip, channel->source);
        for (size_t k = 0; k < easings.count; k++) {
            const BakedEasing *baked = &easings.items[k];
            const size_t first = reaches_inner_keys ? baked->from + 1 : baked->to;
            if (count_selected(channel->keys.items, first, baked->to + 1) == 0)
                continue;
            baked_easing_spoil(baked, channel->source->kind, channel->keys.items);
            valid = true;
        }
    }
    if (valid)
        strings_add(draft.notes,
                    "a key's last decimal changes, so that the easing is not seen again");
    else
        valid = FOUND_NOTHING(error, "no baked easing arrives at a selected key");
    return draft_finish(&draft, valid, error);
}
