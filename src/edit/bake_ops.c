/* Turning curves and Molang into keys. */
#include "keybone/edit/operations.h"

#include "keybone/base/text.h"
#include "keybone/edit/bake.h"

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
    const bool baked = (to->draft.origin ? bake_stretch : bake_to_new_key)(&baking->baker, from, to,
                                                                           &between, error);
    if (!baked)
        error_prefix(error, "%s: ", draft_place(baking->baker.draft, baking->channel, from->time));
    key_set_smooth(from, key_is_smooth(from) && !baking->evaluating.smooth_leaving);
    key_set_smooth(to, key_is_smooth(to) && !baking->evaluating.smooth_arriving);
    to->curve.easing = (Easing){0};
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
    Key end = {.time = fmax(*baking->length, last->time)};
    const size_t before = baking->result.count;
    if (!bake_between(baking, last, &end, error))
        return false;
    if (end.time > last->time &&
        (baking->result.count > before + 1 || end.has_pre || !value_equal(&end.post, &last->post)))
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

/* Whether the way to the key would change if the key were written afresh. */
static bool depends_on_form(const Baking *baking, const Key *key)
{
    return key->from_rest || (baking->evaluating.pre_lead > 0 && value_has_molang(&key->post));
}

/* Adds the segments that baking the marked ones would disturb. */
static void spread_marks(const Baking *baking, bool *marked)
{
    const Keys *keys = &baking->channel->keys;
    const size_t last = keys->count - 1;
    /* Keys after the last one would become the outer points of the splines at the ends. */
    if (keys->count > 1 && marked[last] && value_has_molang(&keys->items[last].post)) {
        const Target *target = &baking->evaluating;
        marked[last - 1] |= segment_is_smooth(target, &keys->items[last - 1], &keys->items[last]);
        marked[0] |= baking->baker.sampler.loops && target->spline_ends != SPLINE_STARTS_FLAT &&
                     segment_is_smooth(target, keys->items, keys->items + 1);
    }
    for (bool grown = true; grown;) {
        grown = false;
        mark_touching_splines(&baking->baker.sampler, baking->channel->source, marked);
        for (size_t i = keys->count; i-- > 1;)
            if (marked[i] && !marked[i - 1] && depends_on_form(baking, &keys->items[i]))
                grown = marked[i - 1] = true;
    }
}

/* One selected key stands for the segments on both sides of it. */
static bool *mark_segments(const Baking *baking, bool one_key, bool *any)
{
    const Keys *keys = &baking->channel->keys;
    bool *marked = arena_alloc(&baking->baker.draft->json.arena, keys->count, sizeof *marked);
    for (size_t i = 0; i < keys->count; i++) {
        const Key *key = &keys->items[i];
        if (i + 1 == keys->count)
            marked[i] = key->draft.selected &&
                        (value_has_molang(&key->post) ||
                         (key_is_smooth(key) && !baking->evaluating.smooth_arriving));
        else if (one_key ? key->draft.selected || key[1].draft.selected
                         : key->draft.selected && key[1].draft.selected)
            marked[i] = segment_is_curved(&baking->evaluating, key, key + 1) ||
                        value_has_molang(&key->post) || value_has_molang(&key[1].pre);
        marked[i] = marked[i] || (i == 0 && key->draft.selected && value_has_molang(&key->pre));
        *any = *any || marked[i];
    }
    spread_marks(baking, marked);
    return marked;
}

/* No segment arrives at the first key, so its curve would only wait for a key to be put before. */
static bool clear_idle_curve(const Baking *baking)
{
    const Keys *keys = &baking->channel->keys;
    Key *first = keys->items;
    if (keys->count == 0 || !first->draft.selected)
        return false;
    const bool idle_spline =
        key_is_smooth(first) && (keys->count == 1 || !baking->evaluating.smooth_leaving);
    const bool any = idle_spline || first->curve.easing.family != EASING_NONE;
    key_set_smooth(first, key_is_smooth(first) && !idle_spline);
    first->curve.easing = (Easing){0};
    return any;
}

/* Settles which keys are jumps, now that both their sides are known. */
static void finish_keys(Baking *baking, const bool *marked)
{
    Keys finished = {0};
    ARRAY_EACH (Key, key, baking->result) {
        const size_t index =
            key->draft.origin ? (size_t)(key->draft.origin - baking->channel->source->keys) : 0;
        const bool arrives_baked = !key->draft.origin || !marked || marked[index ? index - 1 : 0];
        key->holds = false;
        if (!arrives_baked &&
            (!marked[index] || (key->has_pre && baking->evaluating.pre_lead > 0))) {
            ARRAY_PUSH(finished, *key);
            continue;
        }
        key->has_pre = !value_equal(&key->pre, &key->post);
        bake_add_key(&baking->baker, *key, &finished);
    }
    ARRAY_FREE(baking->result);
    baking->result = finished;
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
    if (baking->result.count == 0)
        return true;
    Key *opening = &baking->result.items[0];
    if (marked[0] && (!opening->draft.origin || !key_is_jump(opening->draft.origin) ||
                      value_has_molang(&opening->pre)))
        opening->pre = opening->post;
    Key *closing = &baking->result.items[baking->result.count - 1];
    key_set_smooth(closing,
                   key_is_smooth(closing) && !(keys->count > 1 && marked[keys->count - 2]));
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
    *any = (!untimed && clear_idle_curve(baking)) || *any;
    if (!marked_any)
        return true;
    const bool baked = untimed ? bake_untimed(baking, error) : bake_timed(baking, marked, error);
    if (baked)
        finish_keys(baking, marked);
    ARRAY_FREE(channel->keys);
    channel->keys = baking->result;
    *any = true;
    return baked;
}

bool key_op_bake(Session *session, double tolerance, Error *error)
{
    ClipDraft draft;
    if (!draft_selected_keys(&draft, session, error))
        return false;
    const size_t before = draft_count_keys(&draft);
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
                       draft_count_keys(&draft));
    else
        strings_add(&session->notes, "there is no curve or Molang to bake");
    return draft_commit(&draft, error);
}
