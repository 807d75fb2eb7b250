/* Keeps a point of a bone in its place, or on the passing ground, over a range of time. The limb
 * reaches for the place at each moment, and its top slides by whatever it falls short. So a leg
 * without a knee goes up into the body, as animators of such rigs do it by hand. */
#include "keybone/edit/gait.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "pose_span.h"

#include <cglm/struct.h>
#include <math.h>

/* Lifting a tilted sole out of the ground tilts it a little more, so that is done a few times. */
enum { LEVELLING_ROUNDS = 6 };

typedef struct {
    size_t bone;
    size_t last, count; /* the limb, which may have no bones */
    size_t top;
    /* The bone is the end of a leg and not a foot: it turns with the limb, and its sole is held. */
    bool rolls;
    vec3s point; /* that is held, in the bone's own frame */
    vec3s start; /* where that is held at first */
    Rotation orientation;
    double speed; /* in pixels a second */
    Limb limb;    /* as it was solved at the moment before */
    double worst_shortfall, worst_time;
} Pin;

static vec3s held_point(const Pin *pin, const Poser *poser)
{
    return frame_to_outer(pose_bone_frame(poser->pose, pin->bone), pin->point);
}

/* The lower joints go on from the moment before, so they never change the way that they bend. */
static void reach_for(Pin *pin, Poser *poser, vec3s goal)
{
    Limb limb = poser_take_limb(poser, pin->last, pin->count, held_point(pin, poser));
    for (size_t i = 1; i < pin->limb.count; i++) {
        limb.joints[i].turn = pin->limb.joints[i].turn;
        limb.joints[i].hinge = pin->limb.joints[i].hinge;
    }
    limb_reach(&limb, goal);
    for (size_t i = 0; i < limb.count; i++) {
        LimbJoint *joint = &limb.joints[i];
        poser_turn(poser, joint->bone, joint->turn);
        /* Made afresh from its angles, a turn gathers no rounding errors from moment to moment. */
        joint->turn = pose_joint(poser->pose, joint->bone).turn;
    }
    limb_free(&pin->limb);
    pin->limb = limb;
}

/* Returns how far the limb fell short. */
static double hold_at(Pin *pin, Poser *poser, vec3s goal)
{
    if (pin->count > 0)
        reach_for(pin, poser, goal);
    if (!pin->rolls)
        poser_turn(poser, pin->bone, pose_turn_for(poser->pose, pin->bone, pin->orientation));
    const vec3s shortfall = glms_vec3_sub(goal, held_point(pin, poser));
    poser_slide(poser, pin->top, shortfall);
    return (double)glms_vec3_norm(shortfall);
}

static bool solve_pin(void *context, Poser *poser, double seconds, Error *error)
{
    Pin *pin = context;
    if (!poser_check_movable(poser, pin->bone, error))
        return false;
    const BoneValues old_top = *pose_values(poser->pose, pin->top);
    vec3s goal = pin->start;
    goal.z += (float)(pin->speed * seconds);
    double shortfall = hold_at(pin, poser, goal);
    Point lowest;
    for (int round = 0; pin->rolls && round < LEVELLING_ROUNDS; round++) {
        if (!pose_lowest_corner(poser->pose, pin->bone, &lowest))
            break;
        goal.y -= lowest.axis[1];
        poser_set(poser, pin->top, CHANNEL_POSITION, old_top.channel[CHANNEL_POSITION]);
        shortfall = hold_at(pin, poser, goal);
    }
    if (shortfall > pin->worst_shortfall) {
        pin->worst_shortfall = shortfall;
        pin->worst_time = poser->time;
    }
    return true;
}

/* How many ancestors belong to the bone's own limb, up to `most`. One that carries another foot is
 * part of the body, and turning it would drag that foot along. */
static size_t count_limb_ancestors(Poser *poser, size_t bone, size_t most)
{
    const Rig *rig = poser->rig;
    BoneList feet = poser_find_feet(poser);
    size_t count = 0;
    for (const RigBone *top = &rig->bones[bone]; count < most; count++) {
        const RigBone *parent = rig_parent_of(rig, top);
        bool is_body = !parent;
        for (size_t i = 0; !is_body && i < feet.count; i++) {
            const RigBone *foot = &rig->bones[feet.items[i]];
            is_body = rig_bone_is_within(foot, rig, parent) &&
                      !rig_bone_is_within(foot, rig, top) && !rig_bone_is_within(top, rig, foot);
        }
        if (is_body)
            break;
        top = parent;
    }
    ARRAY_FREE(feet);
    return count;
}

static void choose_limb(Pin *pin, Poser *poser, size_t wanted)
{
    const RigBone *bones = poser->rig->bones;
    const size_t itself = pin->rolls ? 1 : 0;
    size_t ancestors = wanted > itself ? wanted - itself : 0;
    if (wanted == USUAL_BONES)
        ancestors = count_limb_ancestors(poser, pin->bone, LIMB_BONES - itself);
    if (ancestors > bones[pin->bone].depth)
        ancestors = bones[pin->bone].depth;
    pin->count = ancestors + itself;
    pin->last = pin->rolls ? pin->bone : bones[pin->bone].parent;
    pin->top = pin->bone;
    for (size_t i = 0; i < ancestors; i++)
        pin->top = bones[pin->top].parent;
}

/* A bone that is taller than its sole is broad is a leg, and a flatter one is a foot. */
static bool is_end_of_leg(Poser *poser, size_t bone, Sole *sole)
{
    const Pose *rest = poser_rest(poser);
    return pose_find_sole(rest, bone, sole) &&
           pose_pivot(rest, bone).axis[1] - sole->middle.y > sole->breadth;
}

static bool choose_point(Pin *pin, Poser *poser, bool on_ground, Error *error)
{
    Sole sole;
    const bool is_leg = is_end_of_leg(poser, pin->bone, &sole);
    pin->rolls = on_ground && is_leg;
    pin->orientation = pose_rotation(poser->pose, pin->bone);
    if (pin->rolls)
        pin->point = frame_to_inner(pose_bone_frame(poser_rest(poser), pin->bone), sole.middle);
    else
        pin->point =
            frame_to_inner(pose_bone_frame(poser->pose, pin->bone), poser_pivot(poser, pin->bone));
    pin->start = held_point(pin, poser);
    if (!on_ground)
        return true;
    float height = 0;
    if (!poser_find_height(poser, pin->bone, &height, error))
        return false;
    pin->start.y -= height;
    return true;
}

static void note_shortfall(const Pin *pin, const Poser *poser)
{
    Strings *notes = &poser->session->notes;
    const double tolerance = DEFAULT_TOLERANCE * channel_unit(CHANNEL_POSITION);
    if (pin->count == 0 || pin->worst_shortfall <= tolerance)
        return;
    strings_printf(notes, "%s, so %s slides by up to %s px, at %s s",
                   pin->count == 1 ? "the limb has no knee" : "out of reach",
                   poser_name(poser, pin->top), number_fixed(pin->worst_shortfall, 2).text,
                   number_fixed(pin->worst_time, 3).text);
}

static bool pin_bone(Poser *poser, size_t bone, Times range, const PinRequest *request,
                     Error *error)
{
    Pin pin = {.bone = bone, .speed = request->speed * PIXELS_PER_BLOCK};
    if (!pose_span_range(poser, &range, error))
        return false;
    poser_play(poser, range.from);
    if (!poser_check_movable(poser, bone, error) ||
        !choose_point(&pin, poser, request->on_ground, error))
        return false;
    choose_limb(&pin, poser, request->bones);
    const SpanEdit edit = {bone, pin.point, solve_pin, &pin};
    const bool done = pose_span_edit(poser, range, &edit, error);
    limb_free(&pin.limb);
    if (done)
        note_shortfall(&pin, poser);
    return done;
}

/* The foot that the bone is, or carries, or is part of. NULL if there is none. */
static const FootGait *find_foot(const Gait *gait, const Rig *rig, const RigBone *bone)
{
    ARRAY_EACH (const FootGait, foot, gait->feet)
        if (rig_bone_is_within(foot->bone, rig, bone) || rig_bone_is_within(bone, rig, foot->bone))
            return foot;
    return NULL;
}

static bool stance_is_selected(const Stance *stance, Times times, double length)
{
    const Times range = {TIMES_RANGE, stance->from, stance->to};
    return times.kind == TIMES_ALL || times_hold(range, times.from) ||
           times_hold(range, times.from + length);
}

static bool plant_stances(Poser *poser, size_t bone, const Gait *gait, const PinRequest *request,
                          Error *error)
{
    const FootGait *foot = find_foot(gait, poser->rig, &poser->rig->bones[bone]);
    size_t planted = 0;
    for (size_t i = 0; foot && i < foot->stances.count; i++) {
        const Stance *stance = &foot->stances.items[i];
        if (!stance_is_selected(stance, poser->session->selection.times, poser->clip->length))
            continue;
        if (!pin_bone(poser, bone, (Times){TIMES_RANGE, stance->from, stance->to}, request, error))
            return false;
        planted++;
    }
    if (planted == 0)
        return REFUSE(error,
                      "%s is not on the ground there; select the range in which it should be",
                      poser_name(poser, bone));
    return true;
}

static bool pin_selected(Poser *poser, PinRequest request, Error *error)
{
    const Times times = poser->session->selection.times;
    const bool finds_ranges = request.on_ground && times.kind != TIMES_RANGE;
    Gait gait = {0};
    if ((finds_ranges || request.at_walk_speed) && !gait_measure(poser->posing, NULL, &gait, error))
        return false;
    if (request.at_walk_speed) {
        request.speed = gait.implied_speed;
        strings_printf(&poser->session->notes, "the ground passes at %s blocks a second",
                       number_text(request.speed).text);
    }
    bool done = true;
    for (size_t i = 0; done && i < poser->selected.count; i++) {
        const size_t bone = poser->selected.items[i];
        if (finds_ranges)
            done = plant_stances(poser, bone, &gait, &request, error);
        else
            done = pin_bone(poser, bone, times, &request, error);
    }
    gait_free(&gait);
    return done;
}

bool pose_op_pin(const Posing *posing, const PinRequest *request, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    const bool done = pin_selected(&poser, *request, error);
    poser_free(&poser);
    return done;
}
