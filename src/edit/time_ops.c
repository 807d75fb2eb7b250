/* Moving keys in time. */
#include "keybone/operations.h"

#include "draft.h"
#include "keybone/number.h"

#include <math.h>

enum { TIME_DECIMALS = 8 };

static double moved(double time, double seconds)
{
    return number_round(time + seconds, TIME_DECIMALS);
}

static bool is_allowed(double time, const char *what, Error *error)
{
    if (time < 0)
        return REFUSE(error, "%s would move to before 0 s", what);
    return time <= NUMBER_LIMIT ||
           REFUSE(error, "%s would move beyond the limit of a billion seconds", what);
}

static bool move_channel(ClipDraft *draft, ChannelDraft *channel, double seconds, size_t *count,
                         Error *error)
{
    ARRAY_EACH (Key, key, channel->keys) {
        if (!key->selected || channel->constant)
            continue;
        key->time = moved(key->time, seconds);
        if ((key->time < 0 || key->time > NUMBER_LIMIT) &&
            !is_allowed(key->time, draft_place(draft, channel, key->origin->time), error))
            return false;
        if (draft->clip->length_written && !draft->session->selection.whole_clip &&
            key->time > draft->clip->length + KEY_REACH)
            strings_add_once(&draft->session->notes,
                             "a key is now past the clip's end; length moves that");
        (*count)++;
    }
    keys_sort(&channel->keys);
    for (size_t i = 1; i < channel->keys.count; i++) {
        const Key *a = &channel->keys.items[i - 1];
        const Key *b = &channel->keys.items[i];
        if (b->time - a->time <= (a->selected == b->selected ? 0 : KEY_REACH))
            return REFUSE(error, "%s would collide with the key at %s s",
                          draft_place(draft, channel, (a->selected ? a : b)->origin->time),
                          number_text((a->selected ? b : a)->origin->time).text);
    }
    return true;
}

static bool move_effects_and_length(ClipDraft *draft, double seconds, size_t *count, Error *error)
{
    const Clip *clip = draft->clip;
    for (const char *const *name = EFFECT_MEMBERS; *name; name++) {
        JSON_EACH (effect, json_get(clip->node, *name)) {
            double time = 0;
            if (!effect->name || !number_parse(effect->name, &time))
                continue;
            if (!is_allowed(moved(time, seconds),
                            arena_printf(&draft->json.arena, "the entry of %s at %s s", *name,
                                         effect->name),
                            error))
                return false;
            json_edit_rename(&draft->json, effect, number_time_text(moved(time, seconds)).text);
            (*count)++;
        }
    }
    if (!clip->length_written)
        return true;
    json_edit_put(&draft->json, clip->node, "animation_length",
                  json_new_number(&draft->json.arena, moved(clip->length, seconds)));
    return is_allowed(moved(clip->length, seconds), "the clip's end", error);
}

bool key_op_move(Session *session, double seconds, Error *error)
{
    ClipDraft draft;
    size_t count = 0;
    bool valid = true;
    if (!draft_selection(&draft, session, error))
        return false;
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = move_channel(&draft, draft.channels.items[i], seconds, &count, error);
    if (valid && session->selection.whole_clip && seconds != 0)
        valid = move_effects_and_length(&draft, seconds, &count, error);
    if (!valid) {
        draft_free(&draft);
        return false;
    }
    Times *times = &session->selection.times;
    if (count)
        *times = (Times){times->kind, moved(times->from, seconds), moved(times->to, seconds)};
    return count ? draft_commit(&draft, error) : draft_found_nothing(&draft, error);
}
