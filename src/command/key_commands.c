#include "handlers.h"

#include "keybone/fit.h"
#include "keybone/operations.h"
#include "keybone/text.h"

static TypedValue typed_value(const Call *call)
{
    return (TypedValue){{call->arguments[0], call->arguments[1], call->arguments[2]}};
}

bool run_key(const Call *call)
{
    if (call->count == 0)
        return key_op_insert(call->session, NULL, call->error);
    const TypedValue value = typed_value(call);
    return key_op_insert(call->session, &value, call->error);
}

static bool set_sides(const Call *call, KeySides sides)
{
    const TypedValue value = typed_value(call);
    return key_op_set(call->session, sides, &value, call->error);
}

bool run_set(const Call *call)
{
    return set_sides(call, SIDES_BOTH);
}

bool run_pre(const Call *call)
{
    return set_sides(call, SIDES_PRE);
}

bool run_post(const Call *call)
{
    return set_sides(call, SIDES_POST);
}

bool run_offset(const Call *call)
{
    Vec3 amount = {{0}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!text_equal(call->arguments[axis], "_") && !call_number(call, axis, &amount.axis[axis]))
            return false;
    if (call->count == AXIS_COUNT)
        return key_op_offset(call->session, SIDES_BOTH, amount, call->error);
    const size_t side = call_choice(call, AXIS_COUNT, "pre|post");
    return side != NOT_FOUND &&
           key_op_offset(call->session, side == 0 ? SIDES_PRE : SIDES_POST, amount, call->error);
}

bool run_split(const Call *call)
{
    return key_op_split(call->session, call->error);
}

bool run_lerp(const Call *call)
{
    const size_t choice = call_choice(call, 0, "linear|catmullrom|step");
    return choice != NOT_FOUND && key_op_lerp(call->session, (LerpMode)choice, call->error);
}

bool run_ease(const Call *call)
{
    const char *name = call->arguments[0];
    Arena arena = {0};
    Easing easing = {0};
    const bool known = text_equal_folded(name, "none") || text_equal_folded(name, "linear") ||
                       easing_find(name, true, &easing) ||
                       easing_find(arena_printf(&arena, "ease%s", name), true, &easing);
    arena_free(&arena);
    if (known)
        return key_op_ease(call->session, easing, call->error);
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < EASING_COUNT; i++)
        suggestion_offer(&suggestion, easing_name(easing_at(i)));
    return BAD_INPUT(call->error, "there is no easing '%s'%s", name,
                     suggestion.best ? suggestion_text(&suggestion).text
                                     : "; the names are like easeOutBack");
}

bool run_delete(const Call *call)
{
    return key_op_delete(call->session, call->error);
}

static bool read_tolerance(const Call *call, double *tolerance)
{
    *tolerance = DEFAULT_TOLERANCE;
    return call->count == 0 ||
           (call_number(call, 0, tolerance) && tolerance_is_usable(*tolerance, call->error));
}

bool run_bake(const Call *call)
{
    double tolerance = 0;
    return read_tolerance(call, &tolerance) && key_op_bake(call->session, tolerance, call->error);
}

bool run_simplify(const Call *call)
{
    double tolerance = 0;
    return read_tolerance(call, &tolerance) &&
           key_op_simplify(call->session, tolerance, call->error);
}

/* One factor is for all three axes. */
bool run_multiply(const Call *call)
{
    Vec3 factors = {{1, 1, 1}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t index = call->count == 1 ? 0 : axis;
        if (!text_equal(call->arguments[index], "_") &&
            !call_number(call, index, &factors.axis[axis]))
            return false;
    }
    return key_op_multiply(call->session, factors, call->error);
}

bool run_round(const Call *call)
{
    double step = 0;
    if (call->count && !(call_number(call, 0, &step) &&
                         (step >= 1e-9 || BAD_INPUT(call->error, "the step must be more than 0"))))
        return false;
    return key_op_round(call->session, step, call->error);
}

bool run_reset(const Call *call)
{
    return key_op_reset(call->session, call->error);
}

bool run_tween(const Call *call)
{
    double share = 0;
    return (call->count == 0 || call_number(call, 0, &share)) &&
           key_op_tween(call->session, call->count ? &share : NULL, call->error);
}

bool run_copy(const Call *call)
{
    return key_op_copy(call->session, false, call->error);
}

bool run_copy_pose(const Call *call)
{
    return key_op_copy(call->session, true, call->error);
}

bool run_paste(const Call *call)
{
    return (call->count == 0 || call_choice(call, 0, "mirrored") != NOT_FOUND) &&
           key_op_paste(call->session, call->count > 0, call->error);
}
