/* Follows each foot through the clip in short steps. In each it takes the corner that is lowest,
 * and sees where that same corner goes, so a foot that rolls from heel to toe does not slide. */
#include "keybone/edit/gait.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "poser.h"
#include "time_list.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdlib.h>

enum { STEPS_PER_SECOND = 200, MOST_STEPS = 4000, SPEED_DECIMALS = 3, TIME_DECIMALS = 3 };

/* In pixels. A foot is down within CONTACT of the ground. If it never gets there but comes within
 * HOVER, it is down when it is at its lowest. */
static const double CONTACT = 0.1;
static const double HOVER = 2;

/* What a foot does from one moment to the next. */
typedef struct {
    double height; /* at the higher of the two moments; INFINITY if it is not drawn */
    vec3s travel;
    bool is_down;
} FootStep;

typedef struct {
    size_t bone;
    FootStep *steps;
    double lowest;
    vec3s corner, own_corner; /* the latest lowest one, in the model and in the bone's frame */
} Trace;

typedef struct {
    Trace *traces;
    size_t foot_count, step_count;
    double step_seconds;
    bool loops;
} Walk;

/* Ends the step before the moment, and begins the one after it. */
static void trace_moment(Trace *trace, const Pose *pose, size_t moment)
{
    const Frame frame = pose_bone_frame(pose, trace->bone);
    Point lowest;
    const bool is_drawn =
        pose_lowest_corner(pose, trace->bone, &lowest) && !pose_joint_is_flat(pose, trace->bone);
    const double height = is_drawn ? (double)lowest.axis[1] : (double)INFINITY;
    if (moment > 0) {
        FootStep *step = &trace->steps[moment - 1];
        step->height = fmax(step->height, height);
        step->travel = glms_vec3_sub(frame_to_outer(frame, trace->own_corner), trace->corner);
    }
    trace->steps[moment].height = height;
    trace->lowest = fmin(trace->lowest, height);
    if (is_drawn) {
        trace->corner = point_to_floats(lowest);
        trace->own_corner = frame_to_inner(frame, trace->corner);
    }
}

static Walk trace_feet(Poser *poser, const BoneList *feet)
{
    const double seconds = clip_span(poser->clip);
    Walk walk = {.traces = mem_alloc(feet->count, sizeof(Trace)),
                 .foot_count = feet->count,
                 .step_count = (size_t)fmin(ceil(seconds * STEPS_PER_SECOND), MOST_STEPS),
                 .loops = poser->clip->loop == LOOP_ON && poser->clip->length > 0};
    walk.step_seconds = seconds / (double)walk.step_count;
    for (size_t i = 0; i < feet->count; i++)
        walk.traces[i] = (Trace){.bone = feet->items[i],
                                 .steps = mem_alloc(walk.step_count + 1, sizeof(FootStep)),
                                 .lowest = INFINITY};
    for (size_t moment = 0; moment <= walk.step_count; moment++) {
        poser_play(poser, (double)moment * walk.step_seconds);
        for (size_t i = 0; i < feet->count; i++)
            trace_moment(&walk.traces[i], poser->pose, moment);
    }
    for (size_t i = 0; i < feet->count; i++) {
        const Trace *trace = &walk.traces[i];
        const double level = fmax(trace->lowest, 0) + CONTACT;
        for (size_t step = 0; step < walk.step_count && trace->lowest <= HOVER; step++)
            trace->steps[step].is_down = trace->steps[step].height <= level;
    }
    return walk;
}

/* The median speed of the feet that are down. A stiff leg scrapes the ground on its way forward
 * too, so only the backward strokes count, unless the creature plainly walks backward. */
static double find_speed(const Walk *walk)
{
    /* In pixels a step: less than this is the noise of floats. */
    static const double still = 1e-4;
    ARRAY(double) travels = {0};
    size_t backward = 0;
    size_t forward = 0;
    for (size_t i = 0; i < walk->foot_count; i++) {
        for (size_t step = 0; step < walk->step_count; step++) {
            const double travel = (double)walk->traces[i].steps[step].travel.z;
            if (!walk->traces[i].steps[step].is_down)
                continue;
            ARRAY_PUSH(travels, travel);
            backward += travel > still;
            forward += travel < -still;
        }
    }
    numbers_sort(travels.items, travels.count);
    size_t first = forward;
    size_t end = travels.count;
    if (forward > 2 * backward) {
        first = 0;
        end -= backward;
    }
    const double median = first < end ? travels.items[(first + end) / 2] : 0;
    ARRAY_FREE(travels);
    return number_round(median / walk->step_seconds / PIXELS_PER_BLOCK, SPEED_DECIMALS);
}

/* In a loop, a stance that the seam cuts is followed from where it begins. */
static size_t first_step(const Walk *walk, const Trace *trace)
{
    size_t step = 0;
    if (!walk->loops || !trace->steps[walk->step_count - 1].is_down)
        return 0;
    while (step < walk->step_count && trace->steps[step].is_down)
        step++;
    return step % walk->step_count;
}

static void find_stances(const Walk *walk, const Trace *trace, double speed, FootGait *foot)
{
    const double ground_travel = speed * PIXELS_PER_BLOCK * walk->step_seconds;
    const size_t first = first_step(walk, trace);
    Stance *stance = NULL;
    double x = 0;
    double z = 0;
    for (size_t i = first; i < first + walk->step_count; i++) {
        const FootStep *step = &trace->steps[i % walk->step_count];
        if (!step->is_down) {
            stance = NULL;
            continue;
        }
        if (!stance) {
            const double from = number_round((double)i * walk->step_seconds, TIME_DECIMALS);
            ARRAY_PUSH(foot->stances, (Stance){.from = from});
            stance = &foot->stances.items[foot->stances.count - 1];
            x = z = 0;
        }
        x += (double)step->travel.x;
        z += (double)step->travel.z - ground_travel;
        stance->to = number_round((double)(i + 1) * walk->step_seconds, TIME_DECIMALS);
        stance->slide = fmax(stance->slide, hypot(x, z));
        foot->slide = fmax(foot->slide, stance->slide);
    }
}

bool gait_measure(const Posing *posing, const double *speed, Gait *gait, Error *error)
{
    Poser poser;
    if (!poser_begin_unselected(&poser, posing, error))
        return false;
    BoneList feet = poser_find_feet(&poser);
    if (feet.count == 0) {
        poser_free(&poser);
        return REFUSE(error, "no part of the rig stands on the ground, so it has no feet");
    }
    const Walk walk = trace_feet(&poser, &feet);
    *gait = (Gait){.implied_speed = find_speed(&walk)};
    gait->speed = speed ? *speed : gait->implied_speed;
    for (size_t i = 0; i < walk.foot_count; i++) {
        const Trace *trace = &walk.traces[i];
        FootGait foot = {.bone = &poser.rig->bones[trace->bone], .lowest = trace->lowest};
        find_stances(&walk, trace, gait->speed, &foot);
        ARRAY_PUSH(gait->feet, foot);
        free(trace->steps);
    }
    free(walk.traces);
    ARRAY_FREE(feet);
    poser_free(&poser);
    return true;
}

void gait_free(Gait *gait)
{
    ARRAY_EACH (FootGait, foot, gait->feet)
        ARRAY_FREE(foot->stances);
    ARRAY_FREE(gait->feet);
}

static void describe_foot(const FootGait *foot, Buffer *line)
{
    enum { LISTED_STANCES = 4 };
    if (foot->stances.count == 0) {
        buffer_printf(line, "%s is never on the ground", foot->bone->name);
        return;
    }
    buffer_printf(line, "%s slides %s px", foot->bone->name, number_fixed(foot->slide, 2).text);
    if (number_round(foot->lowest, 1) != 0)
        buffer_printf(line, " and %s %s px", foot->lowest < 0 ? "sinks" : "hovers",
                      number_fixed(fabs(foot->lowest), 2).text);
    for (size_t i = 0; i < foot->stances.count && i < LISTED_STANCES; i++)
        buffer_printf(line, "%s%s..%s", i == 0 ? ", down at " : ", ",
                      number_text(foot->stances.items[i].from).text,
                      number_text(foot->stances.items[i].to).text);
    if (foot->stances.count > LISTED_STANCES)
        buffer_printf(line, " and %zu more", foot->stances.count - LISTED_STANCES);
}

void gait_describe(const Gait *gait, Strings *lines)
{
    Buffer line = {0};
    buffer_printf(&line, "the walk implies %s blocks a second",
                  number_text(gait->implied_speed).text);
    if (gait->speed != gait->implied_speed)
        buffer_printf(&line, "; the slides are at %s", number_text(gait->speed).text);
    strings_add(lines, line.data);
    buffer_free(&line);
    ARRAY_EACH (const FootGait, foot, gait->feet) {
        describe_foot(foot, &line);
        strings_add(lines, line.data);
        buffer_free(&line);
    }
}
