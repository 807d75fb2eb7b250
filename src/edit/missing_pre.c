/* Changing the values of a key whose `pre` is missing, and so is played as the default. */
#include "missing_pre.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

Value key_arrival(const Key *key, ChannelKind kind)
{
    return key->from_rest ? value_default(kind) : key->pre;
}

void missing_pre_expose(Key *key, ChannelKind kind)
{
    key->pre = key_arrival(key, kind);
    key->from_rest = false;
}

/* A spline takes its end slope from the key after its segment: from `pre` if that is written, and
 * otherwise from `post`. This returns the key where a spline starts that the key's new `pre` bends,
 * or NULL. */
static const Key *spline_shaped_by(ClipDraft *draft, const ChannelDraft *channel, const Key *key)
{
    if (!key_is_jump(key))
        return NULL;
    const Keys *keys = &channel->keys;
    const size_t index = (size_t)(key - keys->items);
    /* In a loop, the second key shapes the last segment. */
    const size_t start = index >= 2 ? index - 2 : keys->count - 2;
    if (!segment_is_smooth(draft->target, &keys->items[start], &keys->items[start + 1]))
        return NULL;
    const Sampler sampler = sampler_for(draft->clip, &draft->scope);
    const Value *controls[4];
    segment_controls(&sampler, keys->items, keys->count, start, controls);
    if (controls[3] != &key->pre)
        return NULL;
    return &keys->items[start];
}

void missing_pre_settle(ClipDraft *draft, const ChannelDraft *channel, Key *key, bool keep)
{
    if (!key->draft.origin || !key->draft.origin->from_rest)
        return;
    const Value rest = value_default(channel->source->kind);
    if (!keep && value_equal(&key->pre, &rest)) {
        key_set_value(key, &key->post);
        key->from_rest = true;
        return;
    }
    key->has_pre = true;
    Buffer note = {0};
    buffer_printf(&note, "%s got a 'pre': with none, %s reached it at the rest value",
                  draft_place(draft, channel, key->time), draft->target->title);
    const Key *spline = spline_shaped_by(draft, channel, key);
    if (spline)
        buffer_printf(&note, "; that bends the spline from %s s", number_text(spline->time).text);
    ARRAY_PUSH(*draft->notes, buffer_take(&note));
}
