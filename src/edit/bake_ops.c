/* The `bake` operation, which turns curves and Molang into linear keys. For each channel it marks
 * the segments to bake, has bake.c fill each of them with keys, and then settles which keys are
 * jumps. marked[i] stands for the segment that leaves key i; that of the last key runs to the
 * clip's end. */
#include "keybone/edit/operations.h"

#include "keybone/anim/molang_uses.h"
#include "keybone/anim/period.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"

#include <math.h>

typedef struct {
    Baker baker;
    Target evaluating; /* the clip's target, but with Molang even if that has none */
    ChannelDraft *channel;
    Keys result;
    double *length; /* of the clip; 0 until an endless one needs it */
    Period *period; /* of the clip, if that was needed for its length */
    bool changed;
} Baking;

/* Adds `from` and the keys between the two to the result, but not `to`. */
static bool bake_between(Baking *baking, Key *from, Key *to, Error *error)
{
    const Baker *baker = &baking->baker;
    Keys between = {0};
    const bool baked = to->draft.origin ? bake_stretch(baker, from, to, &between, error)
                                        : bake_to_new_key(baker, from, to, &between, error);
    if (!baked)
        error_prefix(error, "%s: ", draft_place(baker->draft, baking->channel, from->time));
    if (baking->evaluating.smooth_leaving)
        key_set_smooth(from, false);
    if (baking->evaluating.smooth_arriving)
        key_set_smooth(to, false);
    to->curve.easing = (Easing){0};
    ARRAY_PUSH(baking->result, *from);
    ARRAY_EACH (const Key, key, between)
        ARRAY_PUSH(baking->result, *key);
    ARRAY_FREE(between);
    return baked;
}

/* An endless clip gets the length that the user named, or else its period. */
static bool settle_length(const Baking *baking, Error *error)
{
    ClipDraft *draft = baking->baker.draft;
    Period *period = baking->period;
    *baking->length = draft->session->bake_length;
    if (*baking->length != 0 || period->kind == PERIOD_STILL)
        return true;
    *period = clip_find_period(draft->clip, draft->inputs, baking->baker.tolerance);
    *baking->length = period->seconds;
    if (period->kind == PERIOD_FOUND || period->kind == PERIOD_STILL)
        return true;
    return REFUSE(error,
                  "the clip has no length to bake up to, and %s; set one with length, or give "
                  "--length",
                  period_obstacle(&draft->json.arena, *period));
}

/* From the last key, or from a value for the whole clip, to the clip's end. The end gets a key only
 * if something moves on the way there. */
static bool bake_to_end(Baking *baking, Key *last, bool varies, Error *error)
{
    if (varies && *baking->length == 0 && !settle_length(baking, error))
        return false;
    Key end = {.time = fmax(*baking->length, last->time)};
    const size_t before = baking->result.count;
    if (!bake_between(baking, last, &end, error))
        return false;
    const bool has_keys_between = baking->result.count > before + 1;
    const bool moves = has_keys_between || end.has_pre || !value_equal(&end.post, &last->post);
    if (moves && end.time > last->time)
        ARRAY_PUSH(baking->result, end);
    return true;
}

static bool value_varies(const Value *value)
{
    return value_molang_uses(value) & MOLANG_USES_TIME;
}

/* Such a channel has no segments to choose from, so it is sampled from start to end. */
static bool is_baked_whole(const Channel *source)
{
    const bool is_formula = source->constant && key_has_molang(source->keys);
    return is_formula || source->turn_count > 0 || source->unsorted;
}

static bool whole_channel_varies(const Clip *clip, const Channel *source)
{
    if (source->turn_count > 0)
        return (clip->molang_uses & MOLANG_USES_CLOCK) != 0;
    return value_varies(&source->keys[0].post);
}

static bool bake_whole(Baking *baking, Error *error)
{
    const Channel *source = baking->channel->source;
    const bool varies = whole_channel_varies(baking->baker.draft->clip, source);
    Key start = {.post = value_default(source->kind), .skipped_axes = source->unkeyed_axes};
    if (!bake_to_end(baking, &start, varies, error))
        return false;
    baking->result.items[0].pre = baking->result.items[0].post;
    baking->channel->constant = baking->result.count == 1;
    return true;
}

/* Whether the way to the key would change if the key were written afresh. */
static bool depends_on_form(const Baking *baking, const Key *key)
{
    return key->from_rest || (baking->evaluating.pre_lead > 0 && value_has_molang(&key->post));
}

/* Keys that are added after the last one become the outer points of the splines at the ends. */
static void mark_splines_at_ends(const Baking *baking, bool *marked)
{
    const Target *target = &baking->evaluating;
    const Key *keys = baking->channel->keys.items;
    const size_t last = baking->channel->keys.count - 1;
    if (!marked[last] || !value_has_molang(&keys[last].post))
        return;
    if (segment_is_smooth(target, &keys[last - 1], &keys[last]))
        marked[last - 1] = true;
    if (splines_cross_seam(&baking->baker.sampler) && segment_is_smooth(target, &keys[0], &keys[1]))
        marked[0] = true;
}

/* Adds the segments that baking the marked ones would disturb. */
static void spread_marks(const Baking *baking, bool *marked)
{
    const Keys *keys = &baking->channel->keys;
    if (keys->count > 1)
        mark_splines_at_ends(baking, marked);
    bool grown = true;
    while (grown) {
        grown = false;
        mark_touching_splines(&baking->baker.sampler, baking->channel->source, marked);
        for (size_t i = keys->count; i-- > 1;) {
            if (marked[i] && !marked[i - 1] && depends_on_form(baking, &keys->items[i])) {
                marked[i - 1] = true;
                grown = true;
            }
        }
    }
}

/* One selected time stands for the segments on both sides of it. */
static bool is_segment_selected(const Baking *baking, const Key *from, const Key *to)
{
    if (baking->baker.draft->session->selection.times.kind == TIMES_ONE)
        return from->draft.selected || to->draft.selected;
    return from->draft.selected && to->draft.selected;
}

/* Whether the segment that leaves the key is selected, and has something to bake. */
static bool needs_baking(const Baking *baking, size_t index)
{
    const Keys *keys = &baking->channel->keys;
    const Key *key = &keys->items[index];
    if (index == 0 && key->draft.selected && value_has_molang(&key->pre))
        return true;
    if (index + 1 == keys->count) {
        const bool spline_leaves = key_is_smooth(key) && !baking->evaluating.smooth_arriving;
        return key->draft.selected && (spline_leaves || value_has_molang(&key->post));
    }
    const Key *next = key + 1;
    if (!is_segment_selected(baking, key, next))
        return false;
    const bool has_molang = value_has_molang(&key->post) || value_has_molang(&next->pre);
    return has_molang || segment_is_curved(&baking->evaluating, key, next);
}

/* Returns NULL if there is nothing to bake. */
static const bool *mark_segments(const Baking *baking)
{
    const size_t count = baking->channel->keys.count;
    bool *marked = arena_alloc(&baking->baker.draft->json.arena, count, sizeof *marked);
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        marked[i] = needs_baking(baking, i);
        if (marked[i])
            any = true;
    }
    if (!any)
        return NULL;
    spread_marks(baking, marked);
    return marked;
}

/* No segment arrives at the first key, so its curve would only wait for a key to be put before. */
static void clear_idle_curve(Baking *baking)
{
    const Keys *keys = &baking->channel->keys;
    Key *first = keys->items;
    if (keys->count == 0 || !first->draft.selected)
        return;
    const bool spline_may_leave = keys->count > 1 && baking->evaluating.smooth_leaving;
    if (key_is_smooth(first) && !spline_may_leave) {
        key_set_smooth(first, false);
        baking->changed = true;
    }
    if (keys->count == 1 && first->curve.kind == CURVE_BY_AXIS) {
        first->curve.kind = CURVE_LINEAR;
        baking->changed = true;
    }
    if (first->curve.easing.family != EASING_NONE)
        baking->changed = true;
    first->curve.easing = (Easing){0};
}

/* Whether a key of the result keeps the `pre` that it has, or its lack of one. `marked` is NULL if
 * the whole channel was baked. */
static bool keeps_its_sides(const Baking *baking, const Key *key, const bool *marked)
{
    if (!key->draft.origin || !marked)
        return false;
    const size_t index = (size_t)(key->draft.origin - baking->channel->source->keys);
    const size_t arriving = index > 0 ? index - 1 : 0;
    if (marked[arriving])
        return false;
    /* Where a `pre` is reached early, the way to the key depends on its having one. */
    const bool pre_shapes_arrival = key->has_pre && baking->evaluating.pre_lead > 0;
    return !marked[index] || pre_shapes_arrival;
}

/* Settles which keys are jumps, now that both their sides are known, and gives them to the draft.
 */
static void finish_keys(Baking *baking, const bool *marked)
{
    Keys finished = {0};
    ARRAY_EACH (Key, key, baking->result) {
        key->holds = false;
        if (keeps_its_sides(baking, key, marked)) {
            ARRAY_PUSH(finished, *key);
            continue;
        }
        key->has_pre = !value_equal(&key->pre, &key->post);
        bake_add_key(&baking->baker, *key, &finished);
    }
    ARRAY_FREE(baking->channel->keys);
    baking->channel->keys = finished;
    baking->changed = true;
}

static bool bake_segment(Baking *baking, size_t index, Error *error)
{
    const Keys *keys = &baking->channel->keys;
    Key *key = &keys->items[index];
    if (index + 1 < keys->count)
        return bake_between(baking, key, key + 1, error);
    return bake_to_end(baking, key, value_varies(&key->post), error);
}

/* Clears what the first and the last key of the result say about segments that do not exist. */
static void tidy_ends(Baking *baking, const bool *marked)
{
    if (baking->result.count == 0)
        return;
    Key *opening = &baking->result.items[0];
    const Key *origin = opening->draft.origin;
    const bool keeps_jump = origin && key_is_jump(origin) && !value_has_molang(&opening->pre);
    if (marked[0] && !keeps_jump)
        opening->pre = opening->post;
    const size_t old_count = baking->channel->keys.count;
    if (old_count > 1 && marked[old_count - 2])
        key_set_smooth(&baking->result.items[baking->result.count - 1], false);
}

static bool bake_marked(Baking *baking, const bool *marked, Error *error)
{
    const Keys *keys = &baking->channel->keys;
    Key *first = &keys->items[0];
    /* The first key's `pre` plays from the clip's start up to that key. */
    if (marked[0] && first->time > 0 && value_has_molang(&first->pre)) {
        Key start = {.post = value_default(baking->channel->source->kind)};
        if (!bake_between(baking, &start, first, error))
            return false;
    }
    for (size_t i = 0; i < keys->count; i++) {
        if (!marked[i])
            ARRAY_PUSH(baking->result, keys->items[i]);
        else if (!bake_segment(baking, i, error))
            return false;
    }
    tidy_ends(baking, marked);
    return true;
}

static bool bake_channel(Baking *baking, Error *error)
{
    if (is_baked_whole(baking->channel->source)) {
        if (!bake_whole(baking, error))
            return false;
        finish_keys(baking, NULL);
        return true;
    }
    const bool *marked = mark_segments(baking);
    clear_idle_curve(baking);
    if (!marked)
        return true;
    if (!bake_marked(baking, marked, error))
        return false;
    finish_keys(baking, marked);
    return true;
}

static bool bake_draft(ClipDraft *draft, double tolerance, Error *error)
{
    const Clip *clip = draft->clip;
    const size_t before = draft_count_keys(draft);
    double length = clip->length;
    Period period = {0};
    bool changed = false;
    for (size_t i = 0; i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        Baking baking = {.baker = {.draft = draft,
                                   .channel = channel->source,
                                   .sampler = draft_sampler(draft, channel),
                                   .tolerance = tolerance},
                         .evaluating = *draft->target,
                         .channel = channel,
                         .length = &length,
                         .period = &period};
        baking.evaluating.molang = true;
        baking.baker.sampler.target = &baking.evaluating;
        const bool baked = bake_channel(&baking, error);
        ARRAY_FREE(baking.result);
        if (!baked)
            return false;
        if (baking.changed)
            changed = true;
    }
    if (period.kind == PERIOD_FOUND) {
        clip->format->set_loop(&draft->json, clip, LOOP_ON);
        strings_add(draft->notes, period_notice(&draft->json.arena, clip, period));
    }
    if (length != clip->length)
        clip->format->set_length(&draft->json, clip, LENGTH_FOLLOWS_KEYS, length);
    if (changed)
        strings_printf(draft->notes, "%zu key%s became %zu", before, text_plural(before),
                       draft_count_keys(draft));
    else
        strings_add(draft->notes, "there is no curve or Molang to bake");
    return true;
}

bool key_op_bake(Session *session, double tolerance, Error *error)
{
    ClipDraft draft;
    if (!draft_selected_keys(&draft, session, error))
        return false;
    const bool baked = bake_draft(&draft, tolerance, error);
    return draft_finish(&draft, baked, error);
}
