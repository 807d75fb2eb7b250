/* Commands that are told where bones should be, and work out the keys. Each poses the clip alone,
 * as `sample --world` does. With a '!' it poses the clip over its base, as the preview does. */
#include "handlers.h"

#include "keybone/anim/fit.h"
#include "keybone/base/text.h"
#include "keybone/edit/gait.h"
#include "keybone/scene/scene_base.h"

#include <math.h>

/* What a command has read from its arguments. Each uses only some of the members. */
typedef struct {
    Vec3 vector;
    double number;
    size_t bones;
    Reach reach;
    PinRequest pin;
    const double *speed; /* in blocks a second; NULL for the walk's own */
    bool throughout;
} Arguments;

typedef bool Operation(const Posing *posing, const Arguments *arguments, Error *error);

typedef struct {
    Session *session;
    SceneBase *own; /* made on demand, where there is no host to ask */
} BaseFinder;

static const BaseClips *find_base(void *context)
{
    BaseFinder *finder = context;
    Session *session = finder->session;
    if (session->host.shown_base)
        return session->host.shown_base(session->host.context);
    if (!finder->own)
        finder->own = scene_base_create(session);
    return scene_base_find(finder->own, session->document, session->selection.clip,
                           &(BaseChoice){0});
}

static bool run_posing(const Call *call, Operation *operation, const Arguments *arguments)
{
    BaseFinder finder = {.session = call->session};
    const Posing posing = {
        .session = call->session, .find_base = call->forced ? find_base : NULL, .context = &finder};
    const bool done = operation(&posing, arguments, call->error);
    scene_base_free(finder.own);
    return done;
}

static bool read_vector(const Call *call, size_t first, Vec3 *vector)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!call_number(call, first + axis, &vector->axis[axis]))
            return false;
    return true;
}

static bool read_bones(const Call *call, size_t index, size_t least, size_t *bones)
{
    *bones = USUAL_BONES;
    if (index >= call->count)
        return true;
    double number = 0;
    const bool is_number = call_number(call, index, &number);
    if (!is_number || number != floor(number) || number < (double)least)
        return BAD_INPUT(call->error, "'%s' is not a number of bones, from %zu up",
                         call->arguments[index], least);
    *bones = (size_t)number;
    return true;
}

static bool read_speed(const Call *call, double *speed)
{
    if (call_number(call, 0, speed))
        return true;
    return BAD_INPUT(call->error, "'%s' is not a number of blocks a second", call->arguments[0]);
}

static bool turn(const Posing *posing, const Arguments *arguments, Error *error)
{
    return pose_op_turn(posing, arguments->vector, arguments->number, error);
}

static bool run_turn(const Call *call)
{
    Arguments arguments = {0};
    const size_t axis = call_choice(call, 0, "x|y|z");
    if (axis == NOT_FOUND || !call_number(call, 1, &arguments.number))
        return false;
    arguments.vector = vec3_from_floats(rotation_key_axis(axis));
    return run_posing(call, turn, &arguments);
}

static bool run_turn_about(const Call *call)
{
    Arguments arguments = {0};
    if (!read_vector(call, 0, &arguments.vector) || !call_number(call, 3, &arguments.number))
        return false;
    const double largest = vec3_distance(arguments.vector, (Vec3){{0}});
    if (largest == 0)
        return BAD_INPUT(call->error, "0 0 0 has no direction to turn about");
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        arguments.vector.axis[axis] /= largest;
    return run_posing(call, turn, &arguments);
}

static bool slide(const Posing *posing, const Arguments *arguments, Error *error)
{
    return pose_op_slide(posing, arguments->vector, error);
}

static bool run_slide(const Call *call)
{
    Arguments arguments = {0};
    return read_vector(call, 0, &arguments.vector) && run_posing(call, slide, &arguments);
}

static bool reach(const Posing *posing, const Arguments *arguments, Error *error)
{
    return pose_op_reach(posing, &arguments->reach, error);
}

/* Reads `[COUNT] [level]`. A bone that is pulled turns with its limb, so it cannot stay level. */
static bool read_reach_options(const Call *call, size_t first, Reach *request)
{
    const size_t last = call->count - 1;
    if (last > first && call_choice(call, last, "level") == NOT_FOUND)
        return false;
    request->stays_level =
        request->kind != REACH_PULL && text_equal_folded(call->arguments[last], "level");
    request->bones = USUAL_BONES;
    const bool has_only_level = request->stays_level && last == first;
    return has_only_level || read_bones(call, first, 1, &request->bones);
}

static bool run_reach_of_kind(const Call *call, ReachKind kind)
{
    Arguments arguments = {.reach.kind = kind};
    const size_t goal = kind == REACH_PULL ? AXIS_COUNT : 0;
    if (kind == REACH_PULL && !read_vector(call, 0, &arguments.reach.grip))
        return false;
    return read_vector(call, goal, &arguments.reach.goal) &&
           read_reach_options(call, goal + AXIS_COUNT, &arguments.reach) &&
           run_posing(call, reach, &arguments);
}

static bool run_reach(const Call *call)
{
    return run_reach_of_kind(call, REACH_TO);
}

static bool run_reach_by(const Call *call)
{
    return run_reach_of_kind(call, REACH_BY);
}

static bool run_pull(const Call *call)
{
    return run_reach_of_kind(call, REACH_PULL);
}

static bool swivel(const Posing *posing, const Arguments *arguments, Error *error)
{
    return pose_op_swivel(posing, arguments->number, arguments->bones, error);
}

static bool run_swivel(const Call *call)
{
    Arguments arguments = {0};
    return call_number(call, 0, &arguments.number) && read_bones(call, 1, 1, &arguments.bones) &&
           run_posing(call, swivel, &arguments);
}

static bool pin(const Posing *posing, const Arguments *arguments, Error *error)
{
    return pose_op_pin(posing, arguments->pin, error);
}

static bool plant(const Posing *posing, const Arguments *arguments, Error *error)
{
    return pose_op_plant(posing, arguments->pin, error);
}

/* `request` has the speed that stands if none is given. */
static bool run_with_speed(const Call *call, Operation *operation, PinRequest request)
{
    if (call->count > 0) {
        request.at_walk_speed = text_equal_folded(call->arguments[0], "auto");
        if (!request.at_walk_speed && !read_speed(call, &request.speed))
            return false;
    }
    return read_bones(call, 1, 0, &request.bones) &&
           run_posing(call, operation, &(Arguments){.pin = request});
}

static bool run_pin(const Call *call)
{
    return run_with_speed(call, pin, (PinRequest){.speed = 0});
}

static bool run_plant(const Call *call)
{
    return run_with_speed(call, plant, (PinRequest){.at_walk_speed = true});
}

static bool ground(const Posing *posing, const Arguments *arguments, Error *error)
{
    return pose_op_ground(posing, arguments->throughout, error);
}

static bool run_ground(const Call *call)
{
    if (call->count > 0 && call_choice(call, 0, "keys|throughout") == NOT_FOUND)
        return false;
    const bool throughout = call->count > 0 && text_equal_folded(call->arguments[0], "throughout");
    return run_posing(call, ground, &(Arguments){.throughout = throughout});
}

static bool report_feet(const Posing *posing, const Arguments *arguments, Error *error)
{
    Gait gait;
    if (!gait_measure(posing, arguments->speed, &gait, error))
        return false;
    gait_describe(&gait, &posing->session->notes);
    gait_free(&gait);
    return true;
}

static bool run_feet(const Call *call)
{
    if (call->count == 0)
        return run_posing(call, report_feet, &(Arguments){.speed = NULL});
    double speed = 0;
    return read_speed(call, &speed) && run_posing(call, report_feet, &(Arguments){.speed = &speed});
}

enum { POSES = TAKES_FORCE | CHANGES_TEXT };

static const Command ROWS[] = {
    {"turn", "x|y|z DEGREES",
     "Turn the bones about an axis of the model, whatever their parents' pose", run_turn, NULL,
     POSES},
    {"turn-about", "X Y Z DEGREES", "Turn the bones about any direction in the model",
     run_turn_about, NULL, POSES},
    {"slide", "X Y Z", "Move the bones along the model's axes, whatever their parents' pose",
     run_slide, NULL, POSES},
    {"reach", "X Y Z [COUNT] [level]",
     "Turn the bone's nearest two ancestors to put its pivot at a point; level keeps its tilt",
     run_reach, NULL, POSES},
    {"reach-by", "X Y Z [COUNT] [level]", "Reach for a point that far from where the pivot is now",
     run_reach_by, NULL, POSES},
    {"pull", "X Y Z X Y Z [COUNT]",
     "Turn the bone and its parent so that its point at the first place goes to the second",
     run_pull, NULL, POSES},
    {"swivel", "DEGREES [COUNT]", "Swing the knee or elbow round, while the bone's pivot stays",
     run_swivel, NULL, POSES},
    {"pin", "[SPEED [COUNT]]",
     "Hold the bone still over the range, or on ground that passes at SPEED blocks a second",
     run_pin, NULL, POSES},
    {"plant", "[SPEED [COUNT]]",
     "Stop a foot or all feet from sliding and sinking, in the range or whenever down", run_plant,
     NULL, POSES},
    {"ground", "[keys|throughout]",
     "Move the bone up or down until its lowest corner is on the ground", run_ground, NULL, POSES},
    {"feet", "[SPEED]", "Say how far each foot slides, and the ground speed that the walk implies",
     run_feet, NULL, TAKES_FORCE},
};

const CommandGroup POSE_COMMANDS = {"Posing", ROWS, COUNT_OF(ROWS)};
