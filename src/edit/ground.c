/* Moves bones straight up or down until they touch the ground. */
#include "pose_span.h"

#include "keybone/base/text.h"
#include "time_list.h"

static bool put_on_ground(Poser *poser, size_t bone, Error *error)
{
    float height = 0;
    if (!poser_check_movable(poser, bone, error) || !poser_find_height(poser, bone, &height, error))
        return false;
    poser_slide(poser, bone, (vec3s){{0, -height, 0}});
    return true;
}

static bool is_selected(const Poser *poser, size_t bone, ChannelKind kind)
{
    const Selection *selection = &poser->session->selection;
    ARRAY_EACH (const SelectedChannel, channel, selection->channels)
        if (channel->kind == kind && text_equal_folded(channel->bone, poser_name(poser, bone)))
            return true;
    return selection->whole_clip;
}

/* The one selected time, or else the times of the bone's selected keys. */
static TimeList selected_times(const Poser *poser, size_t bone)
{
    const Times selected = poser->session->selection.times;
    TimeList times = {0};
    if (selected.kind == TIMES_ONE || poser->clip->length == 0) {
        ARRAY_PUSH(times, selected.kind == TIMES_ONE ? selected.from : 0);
        return times;
    }
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel *channel = poser_channel(poser, bone, kind);
        size_t first = 0;
        size_t end = 0;
        if (!channel->constant && is_selected(poser, bone, kind))
            times_find_keys(selected, channel, &first, &end);
        for (size_t i = first; i < end; i++)
            ARRAY_PUSH(times, channel->keys[i].time);
    }
    time_list_tidy(&times, KEY_REACH);
    return times;
}

static bool ground_at(Poser *poser, size_t bone, const TimeList *times, Error *error)
{
    ARRAY_EACH (const double, time, *times) {
        if (*time < 0)
            return REFUSE(error, "a key cannot be before 0 s");
        poser_play(poser, *time);
        if (!put_on_ground(poser, bone, error))
            return false;
    }
    return poser_write(poser, error);
}

static bool solve_ground(void *context, Poser *poser, double seconds, Error *error)
{
    (void)seconds;
    return put_on_ground(poser, *(const size_t *)context, error);
}

static bool ground_throughout(Poser *poser, size_t bone, Error *error)
{
    Times range = poser->session->selection.times;
    const SpanEdit edit = {
        .bone = bone, .solve = solve_ground, .context = &bone, .blend = USUAL_BLEND};
    return pose_span_range(poser, &range, error) && pose_span_edit(poser, range, &edit, error);
}

bool pose_op_ground(const Posing *posing, bool throughout, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    poser.spreads = false;
    bool done = true;
    for (size_t i = 0; done && i < poser.selected.count; i++) {
        const size_t bone = poser.selected.items[i];
        TimeList times = selected_times(&poser, bone);
        if (throughout || times.count == 0)
            done = ground_throughout(&poser, bone, error);
        else
            done = ground_at(&poser, bone, &times, error);
        ARRAY_FREE(times);
    }
    poser_free(&poser);
    return done;
}
