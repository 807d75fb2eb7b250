/* Moving, stretching and snapping keys, which keep their order among themselves. */
#include "keybone/edit/operations.h"

#include "effects.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "parts.h"
#include "refit.h"
#include "still.h"

#include <math.h>

enum { FRAME_DECIMALS = 4 };

/* new time = old time * scale + offset, or the nearest frame if there is an fps. */
typedef struct {
    double scale, offset;
    double fps;
    bool keep_nearest;
} Retiming;

static double new_time(const void *context, double time)
{
    const Retiming *retiming = context;
    if (retiming->fps > 0)
        return number_round(round(time * retiming->fps) / retiming->fps, FRAME_DECIMALS);
    return retiming->scale == 1
               ? number_round(time + retiming->offset, 8)
               : time_tidied(time * retiming->scale + retiming->offset, retiming->scale);
}

static bool collide(const Key *a, const Key *b)
{
    return b->time - a->time <= (a->selected == b->selected ? 0 : KEY_REACH);
}

static int compare_old_times(const void *a, const void *b)
{
    return ((const Key *)a)->origin->time < ((const Key *)b)->origin->time ? -1 : 1;
}

/* Settles keys that have come to one time, and gives the one that stays. */
static const Key *settle_collision(ClipDraft *draft, const ChannelDraft *channel,
                                   const Retiming *retiming, Key *keys, size_t count, Error *error)
{
    const Key *nearest = keys;
    Buffer times = {0};
    array_sort(keys, count, sizeof *keys, compare_old_times);
    for (size_t i = 0; i < count; i++) {
        if (fabs(keys[i].time - keys[i].origin->time) < fabs(nearest->time - nearest->origin->time))
            nearest = &keys[i];
        buffer_add_listed(&times, i + 1 < count ? ", " : " and ",
                          number_text(keys[i].origin->time).text);
    }
    const char *kind = channel_name(channel->source->kind);
    if (retiming->keep_nearest)
        strings_printf(
            &draft->session->notes, "%s %s: of the keys at %s s, only the one at %s s was kept",
            channel->bone_name, kind, times.data, number_text(nearest->origin->time).text);
    else
        error_set(error, ERROR_REFUSED, "%s %s: the keys at %s s would collide%s",
                  channel->bone_name, kind, times.data,
                  retiming->fps > 0 ? "; snap! keeps the nearest" : "");
    buffer_free(&times);
    return retiming->keep_nearest ? nearest : NULL;
}

static bool settle_collisions(ClipDraft *draft, ChannelDraft *channel, const Retiming *retiming,
                              Error *error)
{
    Keys *keys = &channel->keys;
    size_t kept = 0;
    keys_sort(keys);
    for (size_t start = 0, end = 1; start < keys->count; start = end++) {
        while (end < keys->count && collide(&keys->items[end - 1], &keys->items[end]))
            end++;
        const Key *stays = end - start == 1
                               ? &keys->items[start]
                               : settle_collision(draft, channel, retiming, &keys->items[start],
                                                  end - start, error);
        if (!stays)
            return false;
        keys->items[kept++] = *stays;
    }
    keys->count = kept;
    return true;
}

static bool follows_the_clock(const Key *key)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (key->post.part[axis].molang && key->post.part[axis].molang->uses & MOLANG_USES_CLOCK)
            return true;
    return false;
}

/* A target that reaches a `pre` early does so by a fixed time, which does not stretch. So the line
 * toward it ends a little sooner or later than in the stretched motion. */
static void note_unstretched_lead(ClipDraft *draft, const ChannelDraft *channel, double scale)
{
    const double lead = draft->target->pre_lead;
    const Sampler sampler = sampler_for(draft->clip, &draft->scope);
    double worst = 0;
    double worst_time = 0;
    for (size_t i = 1; lead > 0 && i < channel->keys.count; i++) {
        const Key *from = &channel->keys.items[i - 1];
        const Key *to = &channel->keys.items[i];
        const double longer_run = to->time - from->time - fmin(lead, lead * scale);
        if (!to->has_pre || !from->selected || !to->selected || longer_run <= lead)
            continue;
        const double rise = vec3_distance(value_sample(&from->post, &sampler, to->time),
                                          value_sample(&to->pre, &sampler, to->time));
        const double distance = rise / longer_run * fabs(lead * scale - lead);
        if (distance > worst) {
            worst = distance;
            worst_time = to->time - fmax(lead, lead * scale);
        }
    }
    refit_note_error(draft, channel, worst, worst_time);
}

static bool retime_channel(ClipDraft *draft, ChannelDraft *channel, const Retiming *retiming,
                           size_t *count, Error *error)
{
    const MolangClock clock = {1 / retiming->scale, -retiming->offset / retiming->scale, 0};
    const bool all_times = draft->session->selection.times.kind == TIMES_ALL;
    Strings *notes = &draft->session->notes;
    if (retiming->fps == 0 &&
        (channel->source->turn_count ||
         (channel->constant && !all_times && follows_the_clock(channel->keys.items))))
        strings_printf(notes, "%s is Molang for the whole clip, and could not follow",
                       draft_place(draft, channel, 0));
    ARRAY_EACH (Key, key, channel->keys) {
        if (!key->selected || (channel->constant && !(all_times && follows_the_clock(key))))
            continue;
        (*count)++;
        if (retiming->fps == 0 && draft->session->selection.times.kind != TIMES_ONE)
            key_retime(draft, key, clock);
        if (channel->constant)
            continue;
        key->time = new_time(retiming, key->time);
        if (key->time < 0 || key->time > NUMBER_LIMIT)
            return REFUSE(error, "%s would move %s", draft_place(draft, channel, key->origin->time),
                          key->time < 0 ? "to before 0 s"
                                        : "beyond the limit of a billion seconds");
    }
    note_unstretched_lead(draft, channel, retiming->scale);
    return settle_collisions(draft, channel, retiming, error);
}

/* The end moves with the keys when the whole clip up to there is selected. */
static bool retime_length(ClipDraft *draft, const Retiming *retiming, Error *error)
{
    const Selection *selection = &draft->session->selection;
    const Clip *clip = draft->clip;
    const bool end_is_selected = selection->whole_clip && selection->times.kind != TIMES_ONE &&
                                 times_hold(selection->times, clip->length);
    /* Some targets read a pose's length of 0 as an instant, which is no length to change. */
    const bool is_instant = clip->length < KEY_REACH && draft_is_still(draft);
    const bool follows = end_is_selected && clip->length > 0 && !is_instant;
    const double length = follows ? new_time(retiming, clip->length) : clip->length;
    if (follows && !(length > 0 && length <= NUMBER_LIMIT))
        return REFUSE(error, "the clip would be %s s long", number_text(length).text);
    if (clip->length_written && length != clip->length)
        json_edit_put(&draft->json, clip->node, "animation_length",
                      json_new_number(&draft->json.arena, length));
    for (size_t i = 0; clip->length_written && i < draft->channels.count; i++)
        ARRAY_EACH (const Key, key, draft->channels.items[i]->keys)
            if (key->time > length + KEY_REACH && key->origin->time <= clip->length + KEY_REACH)
                strings_add_once(&draft->session->notes, KEY_PAST_THE_END);
    if (retiming->fps == 0 && selection->times.kind != TIMES_ONE)
        effects_name_unfollowed(draft);
    return true;
}

/* A segment that crosses the time a stretch goes about changes on the unselected side too. */
static void note_crossing_segments(ClipDraft *draft, const Retiming *retiming)
{
    const double about = retiming->offset / (1 - retiming->scale);
    size_t crossing = 0;
    for (size_t i = 0; i < draft->channels.count; i++) {
        const Keys *keys = &draft->channels.items[i]->keys;
        for (size_t k = 1; k < keys->count; k++) {
            const Key *key = &keys->items[k];
            if (key[-1].selected != key->selected && key[-1].time < about - KEY_REACH &&
                key->time > about + KEY_REACH && !value_equal(&key[-1].post, &key->pre))
                crossing++;
        }
    }
    if (crossing)
        strings_printf(&draft->session->notes,
                       "%zu channel%s had no key at %s s, and changed on both sides of it",
                       crossing, text_plural(crossing), number_text(number_round(about, 8)).text);
}

static bool retime(Session *session, Retiming retiming, Error *error)
{
    ClipDraft draft;
    size_t count = 0;
    bool valid = true;
    if (!draft_selection(&draft, session, error))
        return false;
    if (retiming.scale != 1 && retiming.fps == 0)
        note_crossing_segments(&draft, &retiming);
    for (size_t i = 0; valid && i < draft.channels.count; i++)
        valid = retime_channel(&draft, draft.channels.items[i], &retiming, &count, error);
    if (!valid || !effects_retime(&draft, new_time, &retiming, &count, error) ||
        !retime_length(&draft, &retiming, error)) {
        draft_free(&draft);
        return false;
    }
    if (count == 0 && !draft_is_still(&draft))
        return draft_found_nothing(&draft, error);
    Selection *selection = &session->selection;
    Times *times = &selection->times;
    times->from = times->from > -NUMBER_LIMIT ? new_time(&retiming, times->from) : times->from;
    times->to = times->to < NUMBER_LIMIT ? new_time(&retiming, times->to) : times->to;
    if (times->kind != TIMES_ALL)
        selection->playhead = fmax(new_time(&retiming, selection->playhead), 0);
    return draft_commit_retimed(&draft, error);
}

bool key_op_move(Session *session, double seconds, Error *error)
{
    return retime(session, (Retiming){.scale = 1, .offset = seconds}, error);
}

bool key_op_stretch(Session *session, double factor, double about, Error *error)
{
    return retime(session, (Retiming){.scale = factor, .offset = about - about * factor}, error);
}

bool key_op_snap(Session *session, double fps, bool keep_nearest, Error *error)
{
    return retime(session, (Retiming){.scale = 1, .fps = fps, .keep_nearest = keep_nearest}, error);
}
