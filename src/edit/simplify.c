/* Takes out the keys that the motion does not need. It walks each channel from its start. From
 * each key that it keeps, it skips as many keys as it can while the motion stays within the
 * tolerance, and keeps the key that it lands on. */
#include "keybone/edit/operations.h"

#include "keybone/anim/baked_easing.h"
#include "keybone/anim/compare.h"
#include "keybone/base/text.h"
#include "keybone/edit/bake.h"

#include <math.h>

/* How many keys on each side of a gap can affect the splines that are compared. The window that
 * is played holds those, and a stand-in at each end for a key across the seam of a loop. */
enum { SPLINE_REACH = 3, WINDOW_SIZE = 2 * SPLINE_REACH + 2 };

typedef struct {
    const Channel *source;
    Sampler sampler;
    double tolerance; /* in degrees */
    bool has_spline;
    BakedEasings easings;
    Keys kept; /* so far; it starts with the channel's first key */
} Thinning;

/* Until a second key is kept, the first segment is not known, and any spline may become it. */
static bool may_start_smooth(const Thinning *thinning)
{
    const Keys *kept = &thinning->kept;
    if (kept->count < 2)
        return thinning->has_spline;
    return segment_is_smooth(thinning->sampler.target, &kept->items[0], &kept->items[1]);
}

/* In a loop, the second key shapes a spline at the end, and the last key but one shapes a spline
 * at the start. */
static bool shapes_other_end(const Thinning *thinning, const Key *keys, size_t index)
{
    const Sampler *sampler = &thinning->sampler;
    const size_t count = thinning->source->count;
    if (!splines_cross_seam(sampler))
        return false;
    if (index == 1 && segment_is_smooth(sampler->target, &keys[count - 2], &keys[count - 1]))
        return true;
    const bool is_before_end = index + 2 == count || keys[index + 1].time >= sampler->length;
    return is_before_end && may_start_smooth(thinning);
}

/* Dropping one of its keys would cost a baked easing its editability, so that is done only for a
 * tolerance that is larger than both its own and the usual one. */
static bool holds_up_easing(const Thinning *thinning, size_t index)
{
    for (size_t arrival = index; arrival <= index + 1; arrival++) {
        const BakedEasing *baked = baked_easing_before(thinning->easings, arrival);
        if (baked && thinning->tolerance <= fmax(baked->tolerance, DEFAULT_TOLERANCE))
            return true;
    }
    return false;
}

static bool may_drop(const Thinning *thinning, const Key *keys, size_t index)
{
    const bool is_last = index + 1 >= thinning->source->count;
    if (is_last || !keys[index].draft.selected || key_is_jump(&keys[index]))
        return false;
    if (shapes_other_end(thinning, keys, index) || holds_up_easing(thinning, index))
        return false;
    /* Only the motion near the key is compared, and an axis that a neighbour skips reaches further.
     */
    const unsigned skipped_nearby = keys[index - 1].skipped_axes | keys[index + 1].skipped_axes;
    if (skipped_nearby & ~(unsigned)keys[index].skipped_axes)
        return false;
    return !key_has_molang(&keys[index - 1]) && !key_has_molang(&keys[index]) &&
           !key_has_molang(&keys[index + 1]);
}

/* Fills the window with the last kept keys, and then the source's keys from `next` on. Returns how
 * many keys it holds. */
static size_t fill_window(const Thinning *thinning, size_t next, Key window[WINDOW_SIZE])
{
    const Channel *source = thinning->source;
    const Keys *kept = &thinning->kept;
    const bool crosses_seam = splines_cross_seam(&thinning->sampler);
    size_t count = 0;
    if (crosses_seam && kept->count < SPLINE_REACH) {
        const Value *controls[4];
        segment_controls(&thinning->sampler, source->keys, source->count, 0, controls);
        window[count++] = (Key){.time = kept->items[0].time - 1, .post = *controls[0]};
    }
    const size_t first_kept = kept->count > SPLINE_REACH ? kept->count - SPLINE_REACH : 0;
    for (size_t i = first_kept; i < kept->count; i++)
        window[count++] = kept->items[i];
    for (size_t i = next; i < next + SPLINE_REACH && i < source->count; i++)
        window[count++] = source->keys[i];
    if (crosses_seam && next + SPLINE_REACH > source->count) {
        const Key *second = kept->count > 1 ? &kept->items[1] : &source->keys[next];
        const Key *last = &source->keys[source->count - 1];
        window[count++] = (Key){.time = last->time + 1, .pre = second->pre};
    }
    return count;
}

/* Whether the motion stays within the tolerance if the last kept key leads straight to key `next`.
 * Only a window of keys is played, so that the cost does not grow with the channel. */
static bool can_reach(const Thinning *thinning, size_t next)
{
    const Channel *source = thinning->source;
    const Keys *kept = &thinning->kept;
    Key window[WINDOW_SIZE];
    const size_t count = fill_window(thinning, next, window);
    PlayedChannel thinned = {&(Channel){.kind = source->kind, .keys = window, .count = count},
                             thinning->sampler};
    thinned.sampler.loops = false;

    /* A spline on either side of the gap changes too, so those segments are compared as well. */
    const Key *from = &kept->items[kept->count - 1];
    if (kept->count > 1)
        from--;
    const Key *to = &source->keys[next];
    if (next + 1 < source->count)
        to++;
    Difference worst = {0};
    channel_compare(&(PlayedChannel){source, thinning->sampler}, &thinned, from->time, to->time,
                    &worst);
    return worst.degrees <= thinning->tolerance;
}

/* Returns the index of the next key to keep, which is `next` or a later one. The stride doubles
 * until one fails and is then halved, so that a long run of needless keys costs few comparisons. */
static size_t furthest_reach(const Thinning *thinning, const Key *keys, size_t next)
{
    size_t droppable_until = next;
    bool growing = true;
    size_t stride = 1;
    while (stride > 0) {
        const size_t goal = next + stride;
        while (droppable_until < goal && may_drop(thinning, keys, droppable_until))
            droppable_until++;
        if (droppable_until >= goal && can_reach(thinning, goal))
            next = goal;
        else
            growing = false;
        stride = growing ? stride * 2 : stride / 2;
    }
    return next;
}

static void simplify_channel(ClipDraft *draft, ChannelDraft *channel, double tolerance)
{
    if (channel->keys.count < 3 || channel->source->unsorted)
        return;
    Thinning thinning = {.source = channel->source,
                         .sampler = draft_sampler(draft, channel),
                         .tolerance = tolerance,
                         .easings = channel_baked_easings(draft->clip, channel->source)};
    ARRAY_EACH (const Key, key, channel->keys)
        if (key_is_smooth(key))
            thinning.has_spline = true;
    Key *keys = channel->keys.items;
    for (size_t i = 0; i < channel->keys.count; i = furthest_reach(&thinning, keys, i + 1)) {
        keys[i].holds = false;
        ARRAY_PUSH(thinning.kept, keys[i]);
    }
    ARRAY_FREE(channel->keys);
    channel->keys = thinning.kept;
}

bool key_op_simplify(Session *session, double tolerance, Error *error)
{
    ClipDraft draft;
    if (!draft_selected_keys(&draft, session, error))
        return false;
    const size_t before = draft_count_keys(&draft);
    for (size_t i = 0; i < draft.channels.count; i++)
        simplify_channel(&draft, draft.channels.items[i], tolerance);
    strings_printf(&session->notes, "dropped %zu of %zu keys", before - draft_count_keys(&draft),
                   before);
    return draft_commit(&draft, error);
}
