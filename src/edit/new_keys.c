/* Gives new keys the default interpolation, by running `lerp` on them. So each target gets it in
 * the form that it plays, and refuses what it cannot play. */
#include "keybone/edit/shaping.h"

#include "keybone/edit/operations.h"

/* The channel's key at the time, if the same channel of `before` had none; otherwise NULL. */
static const Key *find_new_key(const Clip *before, const Channel *channel, const char *bone,
                               double time)
{
    const Bone *old = clip_find_bone(before, bone);
    const bool was_there = old && !old->channels[channel->kind].constant &&
                           channel_key_at(&old->channels[channel->kind], time);
    if (was_there || channel->constant)
        return NULL;
    return channel_key_at(channel, time);
}

/* A spline is shaped by the key before it and the two after it. */
static bool molang_is_near(const Channel *channel, const Key *key)
{
    const size_t index = (size_t)(key - channel->keys);
    for (size_t i = index > 0 ? index - 1 : 0; i <= index + 2 && i < channel->count; i++)
        if (key_has_molang(&channel->keys[i]))
            return true;
    return false;
}

static void apply_to_selection(Session *session)
{
    static const LerpMode modes[] = {[NEW_KEYS_LINEAR] = LERP_LINEAR,
                                     [NEW_KEYS_SMOOTH] = LERP_SMOOTH,
                                     [NEW_KEYS_STEP] = LERP_STEP};
    Error error;
    const bool done = session->new_keys == NEW_KEYS_BEZIER
                          ? key_op_bezier(session, NULL, &error)
                          : key_op_lerp(session, modes[session->new_keys], &error);
    if (!done)
        strings_printf(&session->notes, "default-lerp was not used: %s", error.message);
}

/* A step is written in the key after it, so a channel's last key cannot have one. It gets it when a
 * new key follows it. */
static const Key *key_to_change(const Session *session, const Channel *channel, const Key *added)
{
    const bool is_last = added == &channel->keys[channel->count - 1];
    if (session->new_keys != NEW_KEYS_STEP || !is_last)
        return added;
    return channel->count > 1 ? added - 1 : NULL;
}

typedef struct {
    const char *bone;
    ChannelKind kind;
    double time;
} KeyPlace;

typedef ARRAY(KeyPlace) KeyPlaces;

static void add_place(Session *session, const Clip *before, const Bone *bone, ChannelKind kind,
                      double time, KeyPlaces *places)
{
    const Target *target = before->runtime.target;
    const Channel *channel = &bone->channels[kind];
    const Key *added = find_new_key(before, channel, bone->name, time);
    const Key *key = added ? key_to_change(session, channel, added) : NULL;
    if (!key)
        return;
    const bool needs_numbers = session->new_keys == NEW_KEYS_SMOOTH && target->splines_need_numbers;
    if (needs_numbers && molang_is_near(channel, key))
        strings_printf(&session->notes,
                       "the new key of %s %s is not catmullrom, which %s rejects this near Molang",
                       bone->name, channel_name(kind), target->title);
    else
        ARRAY_PUSH(*places, (KeyPlace){bone->name, kind, key->time});
}

static int compare_times(const void *first, const void *second)
{
    const KeyPlace *a = first;
    const KeyPlace *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

void new_keys_take_default(Session *session, const Clip *before, double time)
{
    if (session->new_keys == NEW_KEYS_AUTO)
        return;
    const Clip *clip = session_clip(session);
    KeyPlaces places = {0};
    for (size_t i = 0; i < clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            add_place(session, before, &clip->bones[i], kind, time, &places);
    array_sort(places.items, places.count, sizeof(KeyPlace), compare_times);

    /* A selection has one time, so the keys are changed in one batch for each. */
    Selection *selection = &session->selection;
    Selection kept = {0};
    selection_copy(&kept, selection);
    for (size_t next = 0; next < places.count;) {
        const double at = places.items[next].time;
        selection_clear(selection, (Times){TIMES_ONE, at, at});
        for (; next < places.count && places.items[next].time == at; next++)
            selection_add(selection, places.items[next].bone, places.items[next].kind, true);
        apply_to_selection(session);
    }
    selection_copy(selection, &kept);
    selection_free(&kept);
    ARRAY_FREE(places);
}
