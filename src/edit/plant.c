/* Mends a walk with as little change as it takes. While a foot is down, it is moved so that its
 * lowest corner is on the ground and travels with it. It still rolls from heel to toe as it was
 * animated. Between its stances it is only lifted, where it would pass through the ground. */
#include "keybone/edit/gait.h"

#include "hold.h"
#include "keybone/base/number.h"
#include "pose_span.h"

#include <cglm/struct.h>
#include <math.h>

/* Moving the sole of a leg tilts it, which moves its corner a little more, so that is repeated. */
enum { MOST_ROUNDS = 8, TRIAL_STEPS = 200, MOST_PASSES = 5 };

/* In pixels. A swinging foot is lifted only if it is deeper in the ground than LEFT_SUNK, which is
 * more than the error of a stance's keys. So lifting never changes a stance. */
static const float SETTLED = 1e-5F;
static const float LEFT_SUNK = 0.02F;
/* In pixels. A stance with less slide, and a smaller mean gap to the ground, is planted already. */
static const double LEFT_SLIDE = 0.1;
static const double LEFT_GAP = 0.02;

typedef struct {
    Hold hold;
    double speed;    /* in pixels a second */
    vec3s shift;     /* of the held point from where the clip has it, at the moment before */
    Contact contact; /* as it was solved at the moment before */
    double seconds;  /* of that moment, or negative if there was none */
} Plant;

/* How far the foot must move for its contact to have gone with the ground since the last moment. */
static vec3s slip_correction(const Plant *plant, const Poser *poser, double seconds)
{
    if (plant->seconds < 0)
        return glms_vec3_zero();
    const vec3s travel = contact_travel(&plant->contact, poser->pose);
    return (vec3s){{-travel.x, 0, (float)(plant->speed * (seconds - plant->seconds)) - travel.z}};
}

/* Moves the held point by `shift`, and on from there until the foot's lowest corner is at `level`.
 * In a stance, it also goes on until the foot has not slipped. */
static bool settle(Plant *plant, Poser *poser, float level, const double *stance_seconds,
                   Error *error)
{
    Hold *hold = &plant->hold;
    const vec3s place = hold_place(hold, poser);
    const Vec3 top_position = pose_values(poser->pose, hold->top)->channel[CHANNEL_POSITION];
    if (!hold->turns_with_limb)
        hold->orientation = pose_rotation(poser->pose, hold->bone);
    double shortfall = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        poser_set(poser, hold->top, CHANNEL_POSITION, top_position);
        shortfall = hold_at(hold, poser, glms_vec3_add(place, plant->shift));
        float height = 0;
        if (!poser_find_height(poser, hold->bone, &height, error))
            return false;
        vec3s correction = glms_vec3_zero();
        if (stance_seconds)
            correction = slip_correction(plant, poser, *stance_seconds);
        correction.y = level - height;
        if (glms_vec3_norm(correction) < SETTLED)
            break;
        plant->shift = glms_vec3_add(plant->shift, correction);
    }
    hold_record_shortfall(hold, poser, shortfall);
    return true;
}

static bool solve_stance(void *context, Poser *poser, double seconds, Error *error)
{
    Plant *plant = context;
    if (!poser_check_movable(poser, plant->hold.bone, error) ||
        !settle(plant, poser, 0, &seconds, error))
        return false;
    pose_find_contact(poser->pose, plant->hold.bone, &plant->contact);
    plant->seconds = seconds;
    return true;
}

static bool solve_lift(void *context, Poser *poser, double seconds, Error *error)
{
    (void)seconds;
    Plant *plant = context;
    float height = 0;
    if (!poser_check_movable(poser, plant->hold.bone, error) ||
        !poser_find_height(poser, plant->hold.bone, &height, error))
        return false;
    plant->shift = (vec3s){{0, -LEFT_SUNK - height, 0}};
    return height >= -LEFT_SUNK || settle(plant, poser, -LEFT_SUNK, NULL, error);
}

/* Where to set the foot down, so that the correction is shared between the two ends of the stance.
 * A foot that falls 4 px behind the ground then starts 2 px ahead, and the leg can still reach. */
static vec3s find_first_shift(Plant *plant, Poser *poser, Times range)
{
    vec3s shift = glms_vec3_zero();
    vec3s least = shift;
    vec3s most = shift;
    plant->seconds = -1;
    for (int step = 0; step <= TRIAL_STEPS; step++) {
        const double seconds = (range.to - range.from) * step / TRIAL_STEPS;
        const double time = range.from + seconds;
        poser_play(poser, time > poser->clip->length ? clip_local_time(poser->clip, time) : time);
        shift = glms_vec3_add(shift, slip_correction(plant, poser, seconds));
        least = glms_vec3_minv(least, shift);
        most = glms_vec3_maxv(most, shift);
        if (pose_find_contact(poser->pose, plant->hold.bone, &plant->contact))
            plant->seconds = seconds;
    }
    plant->seconds = -1;
    return glms_vec3_negate(glms_vec3_center(least, most));
}

static SpanEdit span_edit_of(Plant *plant, SpanSolver *solve, double blend)
{
    return (SpanEdit){.bone = plant->hold.bone,
                      .point = plant->hold.point,
                      .solve = solve,
                      .context = plant,
                      .blend = blend,
                      .is_quiet = true};
}

static bool plant_range(Plant *plant, Poser *poser, Times range, double blend, Error *error)
{
    if (!pose_span_range(poser, &range, error))
        return false;
    /* A longer leg has more than one way to bend, and the clip's own is the better guide. */
    plant->hold.keeps_bends = plant->hold.count <= LIMB_BONES;
    plant->shift = find_first_shift(plant, poser, range);
    const SpanEdit edit = span_edit_of(plant, solve_stance, blend);
    const bool done = pose_span_edit(poser, range, &edit, error);
    hold_free(&plant->hold);
    return done;
}

static bool lift_range(Plant *plant, Poser *poser, Times range, Error *error)
{
    plant->hold.keeps_bends = false;
    const SpanEdit edit = span_edit_of(plant, solve_lift, 0);
    return pose_span_range(poser, &range, error) && pose_span_edit(poser, range, &edit, error);
}

/* The whole leg bends. With one foot only, nothing shows where the leg ends and the body begins. */
static size_t count_leg_ancestors(Poser *poser, size_t bone, size_t usual)
{
    const size_t count = hold_count_ancestors(poser, bone, NOT_FOUND);
    const bool found_body = count < poser->rig->bones[bone].depth;
    return found_body || count < usual ? count : usual;
}

/* A bone that is taller than its sole is broad is the end of a leg, and turns with it. A flatter
 * one is a foot, and keeps its angle to the ground. */
static Hold hold_foot(Poser *poser, size_t bone, size_t wanted)
{
    const Pose *rest = poser_rest(poser);
    Sole sole;
    const bool is_leg = pose_find_sole(rest, bone, &sole) &&
                        pose_pivot(rest, bone).axis[1] - sole.middle.y > sole.breadth;
    const size_t itself = is_leg ? 1 : 0;
    size_t ancestors = wanted > itself ? wanted - itself : 0;
    if (wanted == USUAL_BONES)
        ancestors = count_leg_ancestors(poser, bone, LIMB_BONES - itself);
    if (!is_leg)
        return hold_pivot(poser, bone, ancestors);
    const vec3s middle = frame_to_inner(pose_bone_frame(rest, bone), sole.middle);
    return hold_point(poser, bone, middle, ancestors);
}

static const FootGait *find_foot(const Gait *gait, const Rig *rig, size_t bone)
{
    ARRAY_EACH (const FootGait, foot, gait->feet)
        if (foot->bone == &rig->bones[bone])
            return foot;
    return NULL;
}

static bool stance_is_selected(const Poser *poser, const Stance *stance)
{
    const Times times = poser->session->selection.times;
    const Times range = {TIMES_RANGE, stance->from, stance->to};
    return times.kind == TIMES_ALL || times_hold(range, times.from) ||
           times_hold(range, times.from + poser->clip->length);
}

/* A blend must be over before the next stance begins. */
static double longest_blend(const FootGait *foot, const Clip *clip)
{
    const Stance *stances = foot->stances.items;
    const size_t count = foot->stances.count;
    double blend = USUAL_BLEND;
    for (size_t i = 1; i < count; i++)
        blend = fmin(blend, stances[i].from - stances[i - 1].to);
    if (count > 1 && clip->loop == LOOP_ON)
        blend = fmin(blend, stances[0].from + clip->length - stances[count - 1].to);
    return blend;
}

static bool plant_stances(Plant *plant, Poser *poser, const FootGait *foot, Error *error)
{
    ARRAY_EACH (const Stance, stance, foot->stances) {
        const Times range = {TIMES_RANGE, stance->from, stance->to};
        const bool is_planted = stance->slide < LEFT_SLIDE && stance->gap < LEFT_GAP;
        if (!is_planted && stance_is_selected(poser, stance) &&
            !plant_range(plant, poser, range, longest_blend(foot, poser->clip), error))
            return false;
    }
    return true;
}

static bool lift_out_of_dips(Plant *plant, Poser *poser, const FootGait *foot, Error *error)
{
    ARRAY_EACH (const Times, dip, foot->dips)
        if (!lift_range(plant, poser, *dip, error))
            return false;
    return true;
}

/* A blend can bring the foot down a little earlier than before, or keep it down a little longer,
 * and there it still slides. So the walk is measured again after each pass. */
static bool finish_walk(Plant *plant, Poser *poser, Error *error)
{
    const double speed = plant->speed / PIXELS_PER_BLOCK;
    bool done = true;
    bool is_finished = false;
    for (int pass = 0; done && !is_finished && pass < MOST_PASSES; pass++) {
        Gait gait;
        if (!gait_measure(poser->posing, &speed, &gait, error))
            return false;
        const FootGait *foot = find_foot(&gait, poser->rig, plant->hold.bone);
        if (foot && foot->dips.count > 0)
            done = lift_out_of_dips(plant, poser, foot, error);
        else if (foot && foot->slide > LEFT_SLIDE && pass + 1 < MOST_PASSES)
            done = plant_stances(plant, poser, foot, error);
        else
            is_finished = true;
        gait_free(&gait);
    }
    return done;
}

/* A foot that went with the ground all through a loop would have to jump back at its end. */
static bool never_steps(const FootGait *foot, const Clip *clip, double speed)
{
    const Stance *stance = foot->stances.items;
    return speed != 0 && clip->loop == LOOP_ON && foot->stances.count == 1 &&
           stance->to - stance->from >= clip->length;
}

static bool plant_foot(Poser *poser, size_t bone, const FootGait *foot, const PinRequest *request,
                       Error *error)
{
    const Times times = poser->session->selection.times;
    if (!poser_check_movable(poser, bone, error))
        return false;
    if (times.kind != TIMES_RANGE && never_steps(foot, poser->clip, request->speed)) {
        strings_printf(&poser->session->notes, "%s takes no step, so it is left as it is",
                       poser_name(poser, bone));
        return true;
    }
    Plant plant = {.hold = hold_foot(poser, bone, request->bones),
                   .speed = request->speed * PIXELS_PER_BLOCK};
    bool done = times.kind == TIMES_RANGE ? plant_range(&plant, poser, times, USUAL_BLEND, error)
                                          : plant_stances(&plant, poser, foot, error);
    if (done && times.kind == TIMES_ALL)
        done = finish_walk(&plant, poser, error);
    if (done)
        hold_note_shortfall(&plant.hold, poser);
    hold_free(&plant.hold);
    return done;
}

/* A foot is meant if it is selected, or a part of it, or a bone that carries it. */
static bool foot_is_selected(const Poser *poser, const RigBone *foot)
{
    const Rig *rig = poser->rig;
    ARRAY_EACH (const size_t, bone, poser->selected)
        if (rig_bone_is_within(foot, rig, &rig->bones[*bone]) ||
            rig_bone_is_within(&rig->bones[*bone], rig, foot))
            return true;
    return false;
}

static bool has_selected_stance(const Poser *poser, const FootGait *foot)
{
    ARRAY_EACH (const Stance, stance, foot->stances)
        if (stance_is_selected(poser, stance))
            return true;
    return false;
}

/* Without a range, these are the feet that are down. With one, bones that have nothing to do with a
 * foot can be planted too, as a hand is in a cartwheel. */
static BoneList list_bones_to_plant(const Poser *poser, const Gait *gait)
{
    const bool has_range = poser->session->selection.times.kind == TIMES_RANGE;
    BoneList bones = {0};
    ARRAY_EACH (const FootGait, foot, gait->feet)
        if (foot_is_selected(poser, foot->bone) && (has_range || has_selected_stance(poser, foot)))
            ARRAY_PUSH(bones, (size_t)(foot->bone - poser->rig->bones));
    if (bones.count > 0 || !has_range)
        return bones;
    ARRAY_EACH (const size_t, bone, poser->selected)
        ARRAY_PUSH(bones, *bone);
    return bones;
}

static bool note_result(const Poser *poser, const BoneList *bones, const Gait *before, Error *error)
{
    Gait after;
    if (!gait_measure(poser->posing, &before->speed, &after, error))
        return false;
    ARRAY_EACH (const size_t, bone, *bones) {
        const FootGait *old = find_foot(before, poser->rig, *bone);
        const FootGait *new = find_foot(&after, poser->rig, *bone);
        if (!old || !new)
            continue;
        strings_printf(&poser->session->notes, "%s slides %s px (was %s) and sinks %s px (was %s)",
                       old->bone->name, number_fixed(new->slide, 2).text,
                       number_fixed(old->slide, 2).text,
                       number_fixed(fmax(-new->lowest, 0), 1).text,
                       number_fixed(fmax(-old->lowest, 0), 1).text);
    }
    gait_free(&after);
    return true;
}

static void explain_nothing_to_plant(const Poser *poser, const Gait *gait, Error *error)
{
    bool has_foot = false;
    ARRAY_EACH (const FootGait, foot, gait->feet)
        if (foot_is_selected(poser, foot->bone))
            has_foot = true;
    if (has_foot)
        error_set(
            error, ERROR_REFUSED,
            "no selected foot is on the ground there; select the range in which it should be");
    else
        error_set(error, ERROR_REFUSED,
                  "no foot is selected; select one, such as %s, or the whole clip",
                  gait->feet.items[0].bone->name);
}

static bool plant_selected(Poser *poser, PinRequest request, Error *error)
{
    Gait gait;
    if (!gait_measure(poser->posing, request.at_walk_speed ? NULL : &request.speed, &gait, error))
        return false;
    request.speed = gait.speed;
    BoneList bones = list_bones_to_plant(poser, &gait);
    bool done = bones.count > 0;
    if (!done)
        explain_nothing_to_plant(poser, &gait, error);
    else if (request.at_walk_speed)
        gait_note_speed(&gait, &poser->session->notes);
    for (size_t i = 0; done && i < bones.count; i++) {
        const size_t bone = bones.items[i];
        done = plant_foot(poser, bone, find_foot(&gait, poser->rig, bone), &request, error);
    }
    done = done && note_result(poser, &bones, &gait, error);
    ARRAY_FREE(bones);
    gait_free(&gait);
    return done;
}

bool pose_op_plant(const Posing *posing, PinRequest request, Error *error)
{
    Poser poser;
    if (!poser_begin(&poser, posing, error))
        return false;
    const bool done = plant_selected(&poser, request, error);
    poser_free(&poser);
    return done;
}
