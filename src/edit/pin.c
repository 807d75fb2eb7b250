/* Keeps a bone as it is at the start of a range: in its place, or on the passing ground. */
#include "keybone/edit/gait.h"

#include "hold.h"
#include "pose_span.h"

typedef struct {
    Hold hold;
    vec3s start;
    double speed; /* in pixels a second */
} Pin;

static bool solve_pin(void *context, Poser *poser, double seconds, Error *error)
{
    Pin *pin = context;
    if (!poser_check_movable(poser, pin->hold.bone, error))
        return false;
    vec3s goal = pin->start;
    goal.z += (float)(pin->speed * seconds);
    hold_record_shortfall(&pin->hold, poser, hold_at(&pin->hold, poser, goal));
    return true;
}

static bool pin_bone(Poser *poser, size_t bone, const PinRequest *request, Error *error)
{
    Times range = poser->session->selection.times;
    if (!pose_span_range(poser, &range, error))
        return false;
    poser_play(poser, range.from);
    if (!poser_check_movable(poser, bone, error))
        return false;
    size_t ancestors = request->bones;
    if (ancestors == USUAL_BONES)
        ancestors = hold_count_ancestors(poser, bone, LIMB_BONES);
    Pin pin = {.hold = hold_pivot(poser, bone, ancestors),
               .start = poser_pivot(poser, bone),
               .speed = request->speed * PIXELS_PER_BLOCK};
    const SpanEdit edit = {.bone = bone,
                           .point = pin.hold.point,
                           .solve = solve_pin,
                           .context = &pin,
                           .blend = USUAL_BLEND};
    const bool done = pose_span_edit(poser, range, &edit, error);
    if (done)
        hold_note_shortfall(&pin.hold, poser);
    hold_free(&pin.hold);
    return done;
}

static bool take_walk_speed(const Posing *posing, PinRequest *request, Error *error)
{
    Gait gait;
    if (!gait_measure(posing, NULL, &gait, error))
        return false;
    request->speed = gait.implied_speed;
    gait_note_speed(&gait, &posing->session->notes);
    gait_free(&gait);
    return true;
}

bool pose_op_pin(const Posing *posing, PinRequest request, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    bool done = !request.at_walk_speed || take_walk_speed(posing, &request, error);
    for (size_t i = 0; done && i < poser.selected.count; i++)
        done = pin_bone(&poser, poser.selected.items[i], &request, error);
    poser_free(&poser);
    return done;
}
