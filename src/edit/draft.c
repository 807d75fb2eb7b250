/* Copies channels out of a clip for an operation to change, and hands the copies to the clip's
 * format to be written. */
#include "keybone/edit/draft.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/rebake.h"
#include "keybone/format/format.h"
#include "skipped.h"

/* The sources of the channels of a bone that the clip lacks. */
static const Channel UNKEYED[CHANNEL_COUNT] = {{.kind = CHANNEL_POSITION},
                                               {.kind = CHANNEL_ROTATION},
                                               {.kind = CHANNEL_SCALE},
                                               {.kind = CHANNEL_BEND}};

void draft_begin_detached(ClipDraft *draft, Document *document, const Clip *clip,
                          const MolangInputs *inputs, Strings *notes)
{
    *draft = (ClipDraft){
        .document = document,
        .inputs = inputs,
        .notes = notes,
        .clip = clip,
        .target = clip->runtime.target,
        .json = document_begin_clip_edit(document, clip),
        .scope = molang_scope_for(inputs),
    };
}

void draft_begin(ClipDraft *draft, Session *session, const Clip *clip)
{
    draft_begin_detached(draft, session->document, clip, &session->inputs, &session->notes);
    draft->session = session;
}

ChannelDraft *draft_channel(ClipDraft *draft, const char *bone, ChannelKind kind, Times times)
{
    ChannelDraft *channel = arena_alloc(&draft->json.arena, 1, sizeof *channel);
    channel->bone = clip_find_bone(draft->clip, bone);
    if (channel->bone) {
        channel->bone_name = channel->bone->name;
        channel->source = &channel->bone->channels[kind];
    } else {
        channel->bone_name = arena_strdup(&draft->json.arena, bone);
        channel->source = &UNKEYED[kind];
    }
    channel->constant = channel->source->constant;
    size_t first = 0;
    size_t end = 0;
    times_find_keys(times, channel->source, &first, &end);
    for (size_t i = 0; i < channel->source->count; i++) {
        Key key = channel->source->keys[i];
        key.draft.origin = &channel->source->keys[i];
        key.draft.selected = i >= first && i < end;
        ARRAY_PUSH(channel->keys, key);
    }
    ARRAY_PUSH(draft->channels, channel);
    return channel;
}

bool draft_selection(ClipDraft *draft, Session *session, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    const Selection *selection = &session->selection;
    if (!clip)
        return false;
    draft_begin(draft, session, clip);
    draft->of_selection = true;
    for (size_t i = 0; selection->whole_clip && i < clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < channel_kinds_of(clip->runtime.target); kind++)
            draft_channel(draft, clip->bones[i].name, kind, selection->times);
    ARRAY_EACH (const SelectedChannel, selected, selection->channels) {
        ChannelDraft *channel =
            draft_channel(draft, selected->bone, selected->kind, selection->times);
        channel->named = selected->named;
    }
    return true;
}

Sampler draft_sampler(ClipDraft *draft, const ChannelDraft *channel)
{
    Sampler sampler = sampler_for(draft->clip, &draft->scope);
    sampler.rest = document_rest_values(draft->document, draft->clip, channel->bone_name)
                       .channel[channel->source->kind];
    return sampler;
}

const char *draft_place(ClipDraft *draft, const ChannelDraft *channel, double time)
{
    const char *name = channel_name(channel->source->kind);
    if (channel->source->constant || channel->source->turn_count)
        return arena_printf(&draft->json.arena, "%s %s", channel->bone_name, name);
    return arena_printf(&draft->json.arena, "%s %s at %s s", channel->bone_name, name,
                        number_fixed(time, 5).text);
}

/* The channel has keys, but none of them at the times. */
static const Key *nearest_key(const Channel *channel, Times times)
{
    const size_t passed = keys_up_to(channel->keys, channel->count, times.from);
    if (passed == 0)
        return &channel->keys[0];
    const Key *before = &channel->keys[passed - 1];
    if (passed == channel->count)
        return before;
    const Key *after = &channel->keys[passed];
    return times.from - before->time < after->time - times.to ? before : after;
}

static void explain_one_bone(const ClipDraft *draft, const ChannelDraft *channel, Error *error)
{
    const Channel *source = channel->source;
    const char *bone = channel->bone_name;
    const char *kind = channel_name(source->kind);
    if (!channel->bone) {
        Suggestion suggestion = {.wanted = bone};
        for (size_t i = 0; i < draft->clip->bone_count; i++)
            suggestion_offer(&suggestion, draft->clip->bones[i].name);
        error_set(error, ERROR_REFUSED, "'%s' has no keys in this clip%s", bone,
                  suggestion_text(&suggestion).text);
    } else if (draft->channels.count > 1) {
        error_set(error, ERROR_REFUSED, "'%s' has no key there", bone);
    } else if (source->constant) {
        error_set(error, ERROR_REFUSED, "%s %s is one value with no keys in time", bone, kind);
    } else if (source->count == 0) {
        error_set(error, ERROR_REFUSED, "%s %s has no keys", bone, kind);
    } else {
        const Key *nearest = nearest_key(source, draft->session->selection.times);
        error_set(error, ERROR_REFUSED, "%s %s has no key there; the nearest is at %s s", bone,
                  kind, number_text(nearest->time).text);
    }
}

static bool is_of_one_bone(const ClipDraft *draft)
{
    if (draft->channels.count == 0)
        return false;
    const ChannelDraft *first = draft->channels.items[0];
    const ChannelDraft *last = draft->channels.items[draft->channels.count - 1];
    return text_equal(first->bone_name, last->bone_name);
}

bool draft_found_nothing(ClipDraft *draft, Error *error)
{
    if (is_of_one_bone(draft))
        explain_one_bone(draft, draft->channels.items[0], error);
    else
        error_set(error, ERROR_REFUSED, "no keys are selected");
    error->found_nothing = true;
    draft_free(draft);
    return false;
}

/* Brings each bone's channels together, and otherwise keeps the order they were taken in. It links
 * each channel to the next one of its bone, and then follows the links from each bone's first. */
static void group_by_bone(ClipDraft *draft)
{
    Arena *arena = &draft->json.arena;
    const size_t count = draft->channels.count;
    ChannelDraft **taken = arena_copy(arena, draft->channels.items, count, sizeof(ChannelDraft *));
    size_t *next = arena_alloc(arena, count, sizeof *next);
    bool *is_first = arena_alloc(arena, count, sizeof *is_first);
    NameIndex last_of_bone = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t previous = names_put(&last_of_bone, taken[i]->bone_name, i);
        next[i] = NOT_FOUND;
        is_first[i] = previous == NOT_FOUND;
        if (!is_first[i])
            next[previous] = i;
    }
    names_free(&last_of_bone);

    size_t placed = 0;
    for (size_t first = 0; first < count; first++) {
        if (!is_first[first])
            continue;
        for (size_t i = first; i != NOT_FOUND; i = next[i])
            draft->channels.items[placed++] = taken[i];
    }
}

void draft_write(ClipDraft *draft)
{
    group_by_bone(draft);
    const ChannelDrafts drafts = {.clip = draft->clip,
                                  .target = draft->target,
                                  .style = draft->document->style,
                                  .channels = draft->channels.items,
                                  .count = draft->channels.count};
    draft->clip->format->write_channels(&draft->json, &drafts);
}

static void free_channels(ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++)
        ARRAY_FREE(draft->channels.items[i]->keys);
    ARRAY_FREE(draft->channels);
    molang_scope_free(&draft->scope);
}

static void note_skipped_in_selection(const ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++) {
        const ChannelDraft *channel = draft->channels.items[i];
        if (!channel->dropped && !channel->drops_skipped)
            note_skipped_keys(draft->session, draft->clip, channel->bone_name, channel->source,
                              draft->session->selection.times);
    }
}

/* A format passes over the channels that it cannot hold. That is a failure if there are no others.
 */
static bool check_some_channel_is_allowed(ClipDraft *draft, Error *error)
{
    const Clip *clip = draft->clip;
    const ChannelDraft *refused = NULL;
    const char *reason = NULL;
    for (size_t i = 0; clip->format->refuse_channel && i < draft->channels.count; i++) {
        const ChannelDraft *channel = draft->channels.items[i];
        if (channel->keys.count == 0 && channel->source->count == 0)
            continue;
        reason = clip->format->refuse_channel(clip, channel->bone_name, channel->source->kind);
        if (!reason)
            return true;
        refused = channel;
    }
    if (refused)
        return REFUSE(error, "%s cannot have %s keys: %s", refused->bone_name,
                      channel_name(refused->source->kind), reason);
    return true;
}

bool draft_commit(ClipDraft *draft, Error *error)
{
    if (!check_some_channel_is_allowed(draft, error)) {
        draft_free(draft);
        return false;
    }
    if (draft->of_selection)
        note_skipped_in_selection(draft);
    draft_rebake_easings(draft);
    draft_write(draft);
    free_channels(draft);
    return session_apply_to_clip(draft->session, draft->clip, &draft->json, error);
}

void draft_free(ClipDraft *draft)
{
    free_channels(draft);
    json_edit_free(&draft->json);
}

bool draft_finish(ClipDraft *draft, bool valid, Error *error)
{
    if (valid)
        return draft_commit(draft, error);
    draft_free(draft);
    return false;
}

static int compare_times(const void *first, const void *second)
{
    const Key *a = first;
    const Key *b = second;
    if (a->time == b->time)
        return 0;
    return a->time < b->time ? -1 : 1;
}

void keys_sort(Keys *keys)
{
    array_sort(keys->items, keys->count, sizeof(Key), compare_times);
}

void key_set_value(Key *key, const Value *value)
{
    key->pre = key->post = *value;
    key->has_pre = key->from_rest = false;
}

bool spline_meets_molang(const Key *keys, size_t count, size_t index)
{
    if (!key_is_smooth(&keys[index]))
        return false;
    /* A spline is shaped by its own two keys and by one more on each side. */
    const size_t first = index > 0 ? index - 1 : 0;
    for (size_t i = first; i <= index + 2 && i < count; i++)
        if (key_has_molang(&keys[i]))
            return true;
    return false;
}
