/* Moving, stretching and snapping keys. Each is one map from old times to new ones, which the
 * selected keys, their Molang, the effects, the length and the selection itself all go through. */
#include "keybone/edit/operations.h"

#include "axis_curves.h"
#include "effects.h"
#include "keybone/anim/fit.h"
#include "keybone/anim/molang_uses.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/rebake.h"
#include "mode_handles.h"
#include "parts.h"
#include "refit.h"
#include "still.h"

#include <math.h>

enum { FRAME_DECIMALS = 4 };

/* new time = old time * scale + offset, or the nearest frame if there is an fps. */
typedef struct {
    double scale, offset;
    double fps;
    bool keep_nearest; /* of keys that snap to one frame; otherwise that is refused */
} Retiming;

static bool snaps(const Retiming *retiming)
{
    return retiming->fps > 0;
}

static double new_time(const void *context, double time)
{
    const Retiming *retiming = context;
    if (snaps(retiming))
        return number_round(round(time * retiming->fps) / retiming->fps, FRAME_DECIMALS);
    if (retiming->scale == 1)
        return number_round(time + retiming->offset, 8);
    return time_tidied(time * retiming->scale + retiming->offset, retiming->scale);
}

/* Keys that move together, or stay together, may be as close as they like. A key that comes within
 * reach of one that stays could not be selected apart from it. */
static bool collide(const Key *earlier, const Key *later)
{
    const double gap = later->time - earlier->time;
    if (earlier->draft.selected == later->draft.selected)
        return gap <= 0;
    return gap <= KEY_REACH;
}

static double old_time(const Key *key)
{
    return key->draft.origin->time;
}

static double distance_moved(const Key *key)
{
    return fabs(key->time - old_time(key));
}

static int compare_old_times(const void *a, const void *b)
{
    return old_time(a) < old_time(b) ? -1 : 1;
}

/* Settles keys that have come to one time, and gives the one that stays, or NULL with an error. */
static const Key *settle_collision(ClipDraft *draft, const ChannelDraft *channel,
                                   const Retiming *retiming, Key *keys, size_t count, Error *error)
{
    const Key *nearest = keys;
    Buffer times = {0};
    array_sort(keys, count, sizeof *keys, compare_old_times);
    for (size_t i = 0; i < count; i++) {
        if (distance_moved(&keys[i]) < distance_moved(nearest))
            nearest = &keys[i];
        buffer_add_listed(&times, i + 1 < count ? ", " : " and ",
                          number_text(old_time(&keys[i])).text);
    }
    const char *kind = channel_name(channel->source->kind);
    if (retiming->keep_nearest) {
        strings_printf(draft->notes, "%s %s: of the keys at %s s, only the one at %s s was kept",
                       channel->bone_name, kind, times.data, number_text(old_time(nearest)).text);
    } else {
        error_set(error, ERROR_REFUSED, "%s %s: the keys at %s s would collide%s",
                  channel->bone_name, kind, times.data,
                  snaps(retiming) ? "; snap! keeps the nearest" : "");
        nearest = NULL;
    }
    buffer_free(&times);
    return nearest;
}

static bool settle_collisions(ClipDraft *draft, ChannelDraft *channel, const Retiming *retiming,
                              Error *error)
{
    Keys *keys = &channel->keys;
    size_t kept = 0;
    size_t start = 0;
    keys_sort(keys);
    while (start < keys->count) {
        Key *group = &keys->items[start];
        size_t size = 1;
        while (start + size < keys->count && collide(&group[size - 1], &group[size]))
            size++;
        const Key *stays = group;
        if (size > 1)
            stays = settle_collision(draft, channel, retiming, group, size, error);
        if (!stays)
            return false;
        keys->items[kept++] = *stays;
        start += size;
    }
    keys->count = kept;
    return true;
}

static bool follows_the_clock(const Key *key)
{
    return value_molang_uses(&key->post) & MOLANG_USES_CLOCK;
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
        if (!to->has_pre || !from->draft.selected || !to->draft.selected || longer_run <= lead)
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

/* Molang follows a move or a stretch of a span of time, but not a snap or a move of one time. */
static bool molang_follows(const ClipDraft *draft, const Retiming *retiming)
{
    return !snaps(retiming) && draft->session->selection.times.kind != TIMES_ONE;
}

static bool move_key(ClipDraft *draft, const ChannelDraft *channel, const Retiming *retiming,
                     Key *key, Error *error)
{
    key->time = new_time(retiming, key->time);
    if (key->time < 0)
        return REFUSE(error, "%s would move to before 0 s",
                      draft_place(draft, channel, old_time(key)));
    if (key->time > NUMBER_LIMIT)
        return REFUSE(error, "%s would move beyond the limit of a billion seconds",
                      draft_place(draft, channel, old_time(key)));
    return true;
}

/* Keeps the stretched motion between the first and the last selected key. Unless the handles do so,
 * what strays is baked. `has_handles` is what channel_stretch_handles gave. */
static bool keep_stretched_shape(ClipDraft *draft, ChannelDraft *channel, MolangClock clock,
                                 bool has_handles, Error *error)
{
    double from = NUMBER_LIMIT;
    double to = 0;
    ARRAY_EACH (const Key, key, channel->keys) {
        if (key->draft.selected) {
            from = fmin(from, key->time);
            to = fmax(to, key->time);
        }
    }
    Replay replay = {channel->source, draft_sampler(draft, channel), .clock = clock};
    if (target_has_key_modes(draft->target))
        has_handles = keys_fit_handles(draft, &channel->keys, &replay, from, to);
    return has_handles || refit_channel(draft, channel, replay_motion(&replay), from, to, error);
}

/* Adds the number of keys that it acts on to `count`. */
static bool retime_channel(ClipDraft *draft, ChannelDraft *channel, const Retiming *retiming,
                           size_t *count, Error *error)
{
    const MolangClock clock = {1 / retiming->scale, -retiming->offset / retiming->scale, 0};
    const bool all_times = draft->session->selection.times.kind == TIMES_ALL;
    /* One expression for the whole clip can only be retimed as a whole. */
    const bool is_formula = channel->constant && follows_the_clock(channel->keys.items);
    const bool cannot_follow = channel->source->turn_count > 0 || (is_formula && !all_times);
    if (cannot_follow && !snaps(retiming))
        strings_printf(draft->notes, "%s is Molang for the whole clip, and could not follow",
                       draft_place(draft, channel, 0));
    if (cannot_follow)
        return true;
    if (channel->constant && !is_formula) {
        /* This changes nothing, but notes any Molang that goes by another clock. */
        if (all_times && channel->keys.count > 0 && molang_follows(draft, retiming))
            key_retime(draft, channel->keys.items, clock);
        return true;
    }
    ARRAY_EACH (Key, key, channel->keys) {
        if (!key->draft.selected)
            continue;
        (*count)++;
        if (molang_follows(draft, retiming))
            key_retime(draft, key, clock);
        if (!channel->constant && !move_key(draft, channel, retiming, key, error))
            return false;
    }
    const bool stretches = !channel->constant && retiming->scale != 1;
    const bool has_handles = stretches && channel_stretch_handles(draft, channel, retiming->scale);
    note_unstretched_lead(draft, channel, retiming->scale);
    if (!settle_collisions(draft, channel, retiming, error))
        return false;
    return !stretches || keep_stretched_shape(draft, channel, clock, has_handles, error);
}

static void note_keys_past_the_end(const ClipDraft *draft, double new_length)
{
    for (size_t i = 0; i < draft->channels.count; i++) {
        ARRAY_EACH (const Key, key, draft->channels.items[i]->keys) {
            const bool was_inside =
                key->draft.origin && old_time(key) <= draft->clip->length + KEY_REACH;
            if (was_inside && key->time > new_length + KEY_REACH)
                strings_add_once(draft->notes, KEY_PAST_THE_END);
        }
    }
}

/* A loop that starts again at 0 goes on doing so. A later start moves with the keys around it. */
static void retime_loop_start(ClipDraft *draft, const Retiming *retiming, double new_length)
{
    const Selection *selection = &draft->session->selection;
    const Clip *clip = draft->clip;
    double start = clip->loop_start;
    const bool is_selected = selection->whole_clip && selection->times.kind != TIMES_ONE &&
                             times_hold(selection->times, start);
    if (start > 0 && is_selected)
        start = fmax(new_time(retiming, start), 0);
    start = fmin(start, new_length);
    if (start != clip->loop_start)
        clip->format->set_loop_start(&draft->json, clip, start);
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
    double length = clip->length;
    if (end_is_selected && clip->length > 0 && !is_instant) {
        length = new_time(retiming, clip->length);
        if (!(length > 0 && length <= NUMBER_LIMIT))
            return REFUSE(error, "the clip would be %s s long", number_text(length).text);
    }
    retime_loop_start(draft, retiming, length);
    /* The tool that made the file still goes by a length that the target ignores. */
    if (length != clip->length && clip->unused_length > 0)
        clip->format->set_length(&draft->json, clip, LENGTH_FOLLOWS_KEYS,
                                 new_time(retiming, clip->unused_length));
    if (!clip->length_written)
        return true;
    if (length != clip->length)
        clip->format->set_length(&draft->json, clip, LENGTH_FOLLOWS_KEYS, length);
    note_keys_past_the_end(draft, length);
    return true;
}

/* A stretch leaves one time in place. A segment that crosses that time, with only one end selected,
 * changes on the unselected side too. */
static void note_crossing_segments(ClipDraft *draft, const Retiming *retiming)
{
    const double about = retiming->offset / (1 - retiming->scale);
    size_t crossing = 0;
    for (size_t i = 0; i < draft->channels.count; i++) {
        const Keys *keys = &draft->channels.items[i]->keys;
        for (size_t k = 1; k < keys->count; k++) {
            const Key *from = &keys->items[k - 1];
            const Key *to = &keys->items[k];
            const bool crosses = from->time < about - KEY_REACH && to->time > about + KEY_REACH;
            const bool moves = !value_equal(&from->post, &to->pre);
            if (from->draft.selected != to->draft.selected && crosses && moves)
                crossing++;
        }
    }
    if (crossing)
        strings_printf(draft->notes,
                       "%zu channel%s had no key at %s s, and changed on both sides of it",
                       crossing, text_plural(crossing), number_text(number_round(about, 8)).text);
}

static bool retime_draft(ClipDraft *draft, const Retiming *retiming, size_t *count, Error *error)
{
    if (retiming->scale != 1)
        note_crossing_segments(draft, retiming);
    for (size_t i = 0; i < draft->channels.count; i++)
        if (!retime_channel(draft, draft->channels.items[i], retiming, count, error))
            return false;
    if (!effects_retime(draft, new_time, retiming, count, error))
        return false;
    if (!retime_length(draft, retiming, error))
        return false;
    if (molang_follows(draft, retiming))
        effects_name_unfollowed(draft);
    return true;
}

/* The selection stays on its keys. An open end of a range stays open. */
static void retime_selection(Selection *selection, const Retiming *retiming)
{
    Times *times = &selection->times;
    if (times->from > -NUMBER_LIMIT)
        times->from = new_time(retiming, times->from);
    if (times->to < NUMBER_LIMIT)
        times->to = new_time(retiming, times->to);
    if (times->kind != TIMES_ALL)
        selection->playhead = fmax(new_time(retiming, selection->playhead), 0);
}

static bool retime(Session *session, Retiming retiming, Error *error)
{
    ClipDraft draft;
    size_t count = 0;
    if (!draft_selection(&draft, session, error))
        return false;
    draft_fold_easings(&draft);
    if (!retime_draft(&draft, &retiming, &count, error)) {
        draft_free(&draft);
        return false;
    }
    if (count == 0 && !draft_is_still(&draft))
        return draft_found_nothing(&draft, error);
    retime_selection(&session->selection, &retiming);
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
