/* Turning curves and Molang into keys, and taking needless keys out. */
#include "keybone/operations.h"

#include "bake.h"
#include "keybone/compare.h"
#include "keybone/text.h"

#include <math.h>

typedef struct {
    Baker baker;
    Target evaluating; /* the clip's target, but with Molang even if that has none */
    ChannelDraft *channel;
    Keys result;
    double *length; /* of the clip; 0 until an endless one needs it */
} Baking;

static bool bake_between(Baking *baking, Key *from, Key *to, Error *error)
{
    Keys between = {0};
    const bool baked = bake_stretch(&baking->baker, from, to, &between, error);
    if (!baked)
        error_prefix(error, "%s: ", draft_place(baking->baker.draft, baking->channel, from->time));
    from->smooth = from->smooth && !baking->evaluating.smooth_leaving;
    to->smooth = to->smooth && !baking->evaluating.smooth_arriving;
    to->easing = (Easing){0};
    ARRAY_PUSH(baking->result, *from);
    ARRAY_EACH (const Key, key, between)
        ARRAY_PUSH(baking->result, *key);
    ARRAY_FREE(between);
    return baked;
}

/* From the last key, or from a value for the whole clip, to the clip's end. */
static bool bake_to_end(Baking *baking, Key *last, bool varies, Error *error)
{
    if (*baking->length == 0 && varies)
        *baking->length = baking->baker.draft->session->bake_length;
    if (*baking->length == 0 && varies)
        return REFUSE(
            error, "the clip has no length to bake up to; set one with length, or give --length");
    Key end = {.time = fmax(*baking->length, last->time),
               .pre = value_default(baking->channel->source->kind)};
    const size_t before = baking->result.count;
    if (!bake_between(baking, last, &end, error))
        return false;
    key_set_value(&end, &end.pre);
    if (end.time > last->time &&
        (baking->result.count > before + 1 || !value_equal(&end.post, &last->post)))
        ARRAY_PUSH(baking->result, end);
    return true;
}

static bool value_varies(const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (value->part[axis].molang &&
            value->part[axis].molang->uses & (MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME))
            return true;
    return false;
}

static bool bake_untimed(Baking *baking, Error *error)
{
    const Channel *source = baking->channel->source;
    Key start = {.post = value_default(source->kind)};
    const bool baked =
        bake_to_end(baking, &start,
                    source->turn_count ? baking->baker.draft->clip->molang_uses & MOLANG_USES_CLOCK
                                       : value_varies(&source->keys[0].post),
                    error);
    if (baked)
        baking->result.items[0].pre = baking->result.items[0].post;
    baking->channel->constant = baking->result.count == 1;
    return baked;
}

/* One selected key stands for the segments on both sides of it. */
static bool *mark_segments(const Baking *baking, bool one_key, bool *any)
{
    const Keys *keys = &baking->channel->keys;
    bool *marked = arena_alloc(&baking->baker.draft->json.arena, keys->count, sizeof *marked);
    for (size_t i = 0; i < keys->count; i++) {
        const Key *key = &keys->items[i];
        if (i + 1 == keys->count)
            marked[i] = key->selected && value_has_molang(&key->post);
        else if (one_key ? key->selected || key[1].selected : key->selected && key[1].selected)
            marked[i] = segment_is_curved(&baking->evaluating, key, key + 1) ||
                        value_has_molang(&key->post) || value_has_molang(&key[1].pre);
        *any = *any || marked[i];
    }
    mark_touching_splines(&baking->baker.sampler, baking->channel->source, marked);
    return marked;
}

static bool bake_timed(Baking *baking, const bool *marked, Error *error)
{
    Keys *keys = &baking->channel->keys;
    Key *first = &keys->items[0];
    Key start = {.post = value_default(baking->channel->source->kind)};
    if (marked[0] && first->time > 0 && value_has_molang(&first->pre) &&
        !bake_between(baking, &start, first, error))
        return false;
    for (size_t i = 0; i < keys->count; i++) {
        Key *key = &keys->items[i];
        if (!marked[i])
            ARRAY_PUSH(baking->result, *key);
        else if (!(i + 1 < keys->count ? bake_between(baking, key, key + 1, error)
                                       : bake_to_end(baking, key, value_varies(&key->post), error)))
            return false;
    }
    Key *opening = &baking->result.items[0];
    if (marked[0] &&
        (!opening->origin || !key_is_jump(opening->origin) || value_has_molang(&opening->pre)))
        opening->pre = opening->post;
    Key *closing = &baking->result.items[baking->result.count - 1];
    closing->smooth = closing->smooth && !(keys->count > 1 && marked[keys->count - 2]);
    ARRAY_EACH (Key, key, baking->result) {
        const size_t index =
            key->origin ? (size_t)(key->origin - baking->channel->source->keys) : 0;
        key->holds = false;
        if (key->origin && (marked[index] || (index > 0 && marked[index - 1])))
            key->has_pre = !value_equal(&key->pre, &key->post);
    }
    return true;
}

static bool bake_channel(Baking *baking, bool *any, Error *error)
{
    ChannelDraft *channel = baking->channel;
    const Channel *source = channel->source;
    const bool untimed = source->turn_count || source->unsorted ||
                         (source->constant && key_has_molang(source->keys));
    bool marked_any = untimed;
    const bool *marked =
        untimed
            ? NULL
            : mark_segments(baking, baking->baker.draft->session->selection.times.kind == TIMES_ONE,
                            &marked_any);
    if (!marked_any)
        return true;
    const bool baked = untimed ? bake_untimed(baking, error) : bake_timed(baking, marked, error);
    ARRAY_FREE(channel->keys);
    channel->keys = baking->result;
    *any = true;
    return baked;
}

static size_t count_keys(const ClipDraft *draft)
{
    size_t count = 0;
    for (size_t i = 0; i < draft->channels.count; i++)
        count += draft->channels.items[i]->keys.count;
    return count;
}

static bool has_selected_keys(const ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++) {
        ARRAY_EACH (const Key, key, draft->channels.items[i]->keys)
            if (key->selected)
                return true;
        if (draft->channels.items[i]->source->turn_count)
            return true;
    }
    return false;
}

bool key_op_bake(Session *session, double tolerance, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    if (!has_selected_keys(&draft))
        return draft_found_nothing(&draft, error);
    const size_t before = count_keys(&draft);
    double length = draft.clip->length;
    bool any = false;
    for (size_t i = 0; i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        Baking baking = {
            {&draft, channel->source, draft_sampler(&draft, channel), tolerance, false},
            *draft.target,
            channel,
            {0},
            &length};
        baking.evaluating.molang = true;
        baking.baker.sampler.target = &baking.evaluating;
        if (!bake_channel(&baking, &any, error)) {
            draft_free(&draft);
            return false;
        }
    }
    if (length != draft.clip->length)
        json_edit_put(&draft.json, draft.clip->node, "animation_length",
                      json_new_number(&draft.json.arena, length));
    if (any)
        strings_printf(&session->notes, "%zu key%s became %zu", before, text_plural(before),
                       count_keys(&draft));
    else
        strings_add(&session->notes, "there is no curve or Molang to bake");
    return draft_commit(&draft, error);
}

typedef struct {
    const Channel *source;
    Sampler sampler;
    double tolerance;
    Keys kept;
} Thinning;

/* A loop's splines take their ends from keys at its other end, so those stay. */
static bool may_go(const Thinning *thinning, const Key *keys, size_t index)
{
    const size_t count = thinning->source->count;
    const Sampler *sampler = &thinning->sampler;
    const bool wraps = sampler->loops && sampler->target->spline_ends != SPLINE_STARTS_FLAT;
    if (index + 1 >= count || !keys[index].selected || key_is_jump(&keys[index]))
        return false;
    if (wraps &&
        ((index == 1 && segment_is_smooth(sampler->target, &keys[count - 2], &keys[count - 1])) ||
         ((index + 2 == count || keys[index + 1].time >= sampler->length) &&
          segment_is_smooth(sampler->target, &keys[0], &keys[1]))))
        return false;
    return !key_has_molang(&keys[index - 1]) && !key_has_molang(&keys[index]) &&
           !key_has_molang(&keys[index + 1]);
}

/* Whether the motion stays within the tolerance if the last kept key leads straight to key `next`.
 * It is played from a window of the keys around them, which is all that a spline can see. */
static bool can_reach(const Thinning *thinning, size_t next)
{
    enum { REACH = 3 };
    const Channel *source = thinning->source;
    const Keys *kept = &thinning->kept;
    const Value *first_controls[4];
    const Value *last_controls[4];
    segment_controls(&thinning->sampler, source->keys, source->count, 0, first_controls);
    segment_controls(&thinning->sampler, source->keys, source->count, source->count - 2,
                     last_controls);
    const bool wraps =
        thinning->sampler.loops && thinning->sampler.target->spline_ends != SPLINE_STARTS_FLAT;
    Key window[2 * REACH + 2];
    size_t count = 0;
    if (wraps && kept->count < REACH)
        window[count++] = (Key){.time = kept->items[0].time - 1, .post = *first_controls[0]};
    for (size_t i = kept->count > REACH ? kept->count - REACH : 0; i < kept->count; i++)
        window[count++] = kept->items[i];
    for (size_t i = next; i < next + REACH && i < source->count; i++)
        window[count++] = source->keys[i];
    if (wraps && next + REACH > source->count)
        window[count++] =
            (Key){.time = source->keys[source->count - 1].time + 1, .pre = *last_controls[3]};

    PlayedChannel thinned = {&(Channel){.kind = source->kind, .keys = window, .count = count},
                             thinning->sampler};
    Difference worst = {0};
    thinned.sampler.loops = false;
    channel_compare(&(PlayedChannel){source, thinning->sampler}, &thinned,
                    kept->items[kept->count > 1 ? kept->count - 2 : 0].time,
                    source->keys[next + 1 < source->count ? next + 1 : next].time, &worst);
    return worst.degrees <= thinning->tolerance;
}

/* Strides double while they hold and are then halved, so that a long run costs little. */
static size_t furthest_reach(const Thinning *thinning, const Key *keys, size_t next)
{
    size_t free_until = next;
    bool growing = true;
    for (size_t stride = 1; stride > 0; stride = growing ? stride * 2 : stride / 2) {
        while (free_until < next + stride && may_go(thinning, keys, free_until))
            free_until++;
        if (free_until >= next + stride && can_reach(thinning, next + stride))
            next += stride;
        else
            growing = false;
    }
    return next;
}

bool key_op_simplify(Session *session, double tolerance, Error *error)
{
    ClipDraft draft;
    if (!draft_selection(&draft, session, error))
        return false;
    if (!has_selected_keys(&draft))
        return draft_found_nothing(&draft, error);
    const size_t before = count_keys(&draft);
    for (size_t i = 0; i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        if (channel->keys.count < 3 || channel->source->unsorted)
            continue;
        Thinning thinning = {channel->source, draft_sampler(&draft, channel), tolerance, {0}};
        for (size_t k = 0; k < channel->keys.count;
             k = furthest_reach(&thinning, channel->keys.items, k + 1)) {
            channel->keys.items[k].holds = false;
            ARRAY_PUSH(thinning.kept, channel->keys.items[k]);
        }
        ARRAY_FREE(channel->keys);
        channel->keys = thinning.kept;
    }
    strings_printf(&session->notes, "dropped %zu of %zu keys", before - count_keys(&draft), before);
    return draft_commit(&draft, error);
}
