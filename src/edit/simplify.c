/* Taking out the keys that the motion does not need. */
#include "keybone/edit/operations.h"

#include "keybone/anim/compare.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"

typedef struct {
    const Channel *source;
    Sampler sampler;
    double tolerance;
    bool has_spline;
    Keys kept;
} Thinning;

/* A loop's splines take their ends from keys at its other end, so those stay. */
static bool may_go(const Thinning *thinning, const Key *keys, size_t index)
{
    const size_t count = thinning->source->count;
    const Sampler *sampler = &thinning->sampler;
    const bool wraps = sampler->loops && sampler->target->spline_ends != SPLINE_STARTS_FLAT;
    if (index + 1 >= count || !keys[index].draft.selected || key_is_jump(&keys[index]))
        return false;
    const Keys *kept = &thinning->kept;
    const bool may_start_smooth =
        kept->count > 1 ? segment_is_smooth(sampler->target, &kept->items[0], &kept->items[1])
                        : thinning->has_spline;
    if (wraps &&
        ((index == 1 && segment_is_smooth(sampler->target, &keys[count - 2], &keys[count - 1])) ||
         ((index + 2 == count || keys[index + 1].time >= sampler->length) && may_start_smooth)))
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
    segment_controls(&thinning->sampler, source->keys, source->count, 0, first_controls);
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
            (Key){.time = source->keys[source->count - 1].time + 1,
                  .pre = kept->count > 1 ? kept->items[1].pre : source->keys[next].pre};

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
    if (!draft_selected_keys(&draft, session, error))
        return false;
    const size_t before = draft_count_keys(&draft);
    for (size_t i = 0; i < draft.channels.count; i++) {
        ChannelDraft *channel = draft.channels.items[i];
        if (channel->keys.count < 3 || channel->source->unsorted)
            continue;
        Thinning thinning = {
            channel->source, draft_sampler(&draft, channel), tolerance, false, {0}};
        ARRAY_EACH (const Key, key, channel->keys)
            thinning.has_spline = thinning.has_spline || key_is_smooth(key);
        for (size_t k = 0; k < channel->keys.count;
             k = furthest_reach(&thinning, channel->keys.items, k + 1)) {
            channel->keys.items[k].holds = false;
            ARRAY_PUSH(thinning.kept, channel->keys.items[k]);
        }
        ARRAY_FREE(channel->keys);
        channel->keys = thinning.kept;
    }
    strings_printf(&session->notes, "dropped %zu of %zu keys", before - draft_count_keys(&draft),
                   before);
    return draft_commit(&draft, error);
}
