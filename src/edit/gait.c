/* Follows each foot through the clip in short steps. In each it takes the corner that is lowest,
 * and sees where that same corner goes, so a foot that rolls from heel to toe does not slide. */
#include "keybone/edit/gait.h"

#include "keybone/base/number.h"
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
/* In pixels. A stance goes on through a bounce or a forward twitch that is smaller than this. */
static const double TWITCH = 0.5;
/* In pixels. A foot that is deeper than this is in the ground. */
static const double SUNK = 0.04;
/* In pixels a step: less than this is the noise of floats. */
static const double STILL = 1e-4;
/* A touch that is shorter than this share of the foot's longest one is no stance. */
static const double SHORTEST_STANCE = 0.2;

/* What a foot does from one moment to the next. */
typedef struct {
    double height; /* at the higher of the two moments; INFINITY if it is not drawn */
    double depth;  /* below the ground, at the lower of them */
    vec3s travel;
    bool is_down;
    bool bears; /* it is part of a stance */
} FootStep;

typedef struct {
    size_t bone;
    FootStep *steps;
    double lowest;
    Contact contact; /* the latest one */
} Trace;

typedef struct {
    Trace *traces;
    size_t foot_count, step_count;
    double seconds, step_seconds;
    bool loops;
} Walk;

/* Ends the step before the moment, and begins the one after it. */
static void trace_moment(Trace *trace, const Pose *pose, size_t moment)
{
    const vec3s travel = contact_travel(&trace->contact, pose);
    const bool is_drawn = pose_find_contact(pose, trace->bone, &trace->contact);
    const double height = is_drawn ? (double)trace->contact.point.y : (double)INFINITY;
    if (moment > 0) {
        FootStep *step = &trace->steps[moment - 1];
        step->height = fmax(step->height, height);
        step->depth = fmax(step->depth, -height);
        step->travel = travel;
    }
    trace->steps[moment] = (FootStep){.height = height, .depth = -height};
    trace->lowest = fmin(trace->lowest, height);
}

static Walk trace_feet(Poser *poser, const BoneList *feet)
{
    const double seconds = clip_span(poser->clip);
    Walk walk = {.traces = mem_alloc(feet->count, sizeof(Trace)),
                 .foot_count = feet->count,
                 .seconds = seconds,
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
    ARRAY(double) travels = {0};
    size_t backward = 0;
    size_t forward = 0;
    for (size_t i = 0; i < walk->foot_count; i++) {
        for (size_t step = 0; step < walk->step_count; step++) {
            const double travel = (double)walk->traces[i].steps[step].travel.z;
            if (!walk->traces[i].steps[step].is_down)
                continue;
            ARRAY_PUSH(travels, travel);
            backward += travel > STILL;
            forward += travel < -STILL;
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

/* Steps that follow each other. In a loop, `end` may lie past the last step, across the seam. */
typedef struct {
    size_t first, end;
} Run;

typedef ARRAY(Run) Runs;
typedef bool StepTest(const FootStep *step);

static size_t run_length(Run run)
{
    return run.end - run.first;
}

static bool step_bears(const FootStep *step)
{
    return step->bears;
}

static bool step_swings(const FootStep *step)
{
    return !step->bears;
}

static bool step_drags(const FootStep *step)
{
    return step->is_down && !step->bears;
}

static bool step_is_sunk(const FootStep *step)
{
    return step->depth > SUNK;
}

static FootStep *step_at(const Walk *walk, const Trace *trace, size_t step)
{
    return &trace->steps[step % walk->step_count];
}

/* In a loop, a run that the seam cuts is followed from where it begins. The caller frees them. */
static Runs find_runs(const Walk *walk, const Trace *trace, StepTest *test)
{
    size_t start = 0;
    if (walk->loops && test(step_at(walk, trace, walk->step_count - 1)))
        while (start < walk->step_count && test(step_at(walk, trace, start)))
            start++;
    start %= walk->step_count;
    Runs runs = {0};
    for (size_t i = start; i < start + walk->step_count; i++) {
        if (!test(step_at(walk, trace, i)))
            continue;
        if (runs.count == 0 || runs.items[runs.count - 1].end != i)
            ARRAY_PUSH(runs, (Run){i, i});
        runs.items[runs.count - 1].end++;
    }
    return runs;
}

/* A whole millisecond, unless it is the clip's end, which may lie between two. */
static double step_time(const Walk *walk, size_t step)
{
    if (step == walk->step_count)
        return walk->seconds;
    return number_round((double)step * walk->step_seconds, TIME_DECIMALS);
}

static Times run_times(const Walk *walk, Run run)
{
    return (Times){TIMES_RANGE, step_time(walk, run.first), step_time(walk, run.end)};
}

/* The furthest that the foot gets from its first place on ground that passes at that speed. */
static double run_slide(const Walk *walk, const Trace *trace, Run run, double speed)
{
    double x = 0;
    double z = 0;
    double furthest = 0;
    for (size_t i = run.first; i < run.end; i++) {
        const vec3s travel = step_at(walk, trace, i)->travel;
        x += (double)travel.x;
        z += (double)travel.z - speed * PIXELS_PER_BLOCK * walk->step_seconds;
        furthest = fmax(furthest, hypot(x, z));
    }
    return furthest;
}

static double run_gap(const Walk *walk, const Trace *trace, Run run)
{
    double sum = 0;
    for (size_t i = run.first; i < run.end; i++)
        sum += fabs(step_at(walk, trace, i)->height);
    return sum / (double)run_length(run);
}

static size_t longest_run(const Runs *runs)
{
    size_t longest = 0;
    ARRAY_EACH (const Run, run, *runs)
        if (run_length(*run) > longest)
            longest = run_length(*run);
    return longest;
}

static void set_bears(const Walk *walk, const Trace *trace, Run run, bool bears)
{
    for (size_t i = run.first; i < run.end; i++)
        step_at(walk, trace, i)->bears = bears;
}

/* `direction` is the sign of the ground's travel along z, or 0 if the creature stands. */
static bool is_twitch(const Walk *walk, const Trace *trace, Run swing, double direction)
{
    const bool is_between_stances =
        walk->loops || (swing.first > 0 && swing.end < walk->step_count);
    double advance = 0;
    for (size_t i = swing.first; i < swing.end; i++) {
        const FootStep *step = step_at(walk, trace, i);
        advance -= direction * (double)step->travel.z;
        if (step->height > fmax(trace->lowest, 0) + TWITCH || advance > TWITCH)
            return false;
    }
    return is_between_stances && run_length(swing) < walk->step_count;
}

/* A foot bears the creature while it is down, unless it is scraping forward to its next step. */
static void mark_stances(const Walk *walk, const Trace *trace, double implied_speed)
{
    const double direction = (implied_speed > 0) - (implied_speed < 0);
    for (size_t i = 0; i < walk->step_count; i++) {
        FootStep *step = &trace->steps[i];
        step->bears = step->is_down && direction * (double)step->travel.z > -STILL;
    }
    Runs swings = find_runs(walk, trace, step_swings);
    /* However small a walk's steps are, its longest swing is one of them. */
    const size_t sure_swing = direction != 0 ? longest_run(&swings) : NOT_FOUND;
    ARRAY_EACH (const Run, swing, swings)
        if (run_length(*swing) != sure_swing && is_twitch(walk, trace, *swing, direction))
            set_bears(walk, trace, *swing, true);
    ARRAY_FREE(swings);

    Runs stances = find_runs(walk, trace, step_bears);
    const double shortest = SHORTEST_STANCE * (double)longest_run(&stances);
    ARRAY_EACH (const Run, stance, stances)
        if ((double)run_length(*stance) < shortest)
            set_bears(walk, trace, *stance, false);
    ARRAY_FREE(stances);
}

static void measure_foot(const Walk *walk, const Trace *trace, double speed, FootGait *foot)
{
    Runs stances = find_runs(walk, trace, step_bears);
    ARRAY_EACH (const Run, run, stances) {
        const Times times = run_times(walk, *run);
        const Stance stance = {times.from, times.to, run_slide(walk, trace, *run, speed),
                               run_gap(walk, trace, *run)};
        ARRAY_PUSH(foot->stances, stance);
        foot->slide = fmax(foot->slide, stance.slide);
    }
    ARRAY_FREE(stances);
    Runs drags = find_runs(walk, trace, step_drags);
    ARRAY_EACH (const Run, run, drags)
        foot->drag = fmax(foot->drag, run_slide(walk, trace, *run, speed));
    ARRAY_FREE(drags);
    Runs dips = find_runs(walk, trace, step_is_sunk);
    ARRAY_EACH (const Run, run, dips)
        ARRAY_PUSH(foot->dips, run_times(walk, *run));
    ARRAY_FREE(dips);
}

static bool has_molang(const Clip *clip)
{
    for (size_t i = 0; i < clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            for (size_t k = 0; k < clip->bones[i].channels[kind].count; k++)
                if (key_has_molang(&clip->bones[i].channels[kind].keys[k]))
                    return true;
    return false;
}

static void add_caveats(const Clip *clip, Gait *gait)
{
    const bool stands = gait->implied_speed == 0;
    if (clip->properties[PROPERTY_TIME_UPDATE])
        strings_add(&gait->caveats,
                    "the clip has anim_time_update, so a second here is one unit of that clock");
    else if (stands && has_molang(clip))
        strings_add(&gait->caveats,
                    "only the clock runs here: inputs such as the distance moved stand still");
    if (clip->length == 0 && !stands)
        strings_printf(&gait->caveats,
                       "the clip has no end, so its first %s s are measured; length gives it one",
                       number_text(clip_span(clip)).text);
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
    *gait = (Gait){.implied_speed = find_speed(&walk), .seconds = walk.seconds};
    add_caveats(poser.clip, gait);
    gait->speed = speed ? *speed : gait->implied_speed;
    for (size_t i = 0; i < walk.foot_count; i++) {
        const Trace *trace = &walk.traces[i];
        FootGait foot = {.bone = &poser.rig->bones[trace->bone], .lowest = trace->lowest};
        mark_stances(&walk, trace, gait->implied_speed);
        measure_foot(&walk, trace, gait->speed, &foot);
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
    ARRAY_EACH (FootGait, foot, gait->feet) {
        ARRAY_FREE(foot->stances);
        ARRAY_FREE(foot->dips);
    }
    ARRAY_FREE(gait->feet);
    strings_free(&gait->caveats);
}
