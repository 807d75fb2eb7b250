/* Commands that insert, change, copy and delete the selected keys. */
#include "handlers.h"

#include "keybone/anim/fit.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <stdio.h>
#include <string.h>

static TypedValue typed_value(const Call *call)
{
    return (TypedValue){{call->arguments[0], call->arguments[1], call->arguments[2]}};
}

static bool run_key(const Call *call)
{
    if (call->count == 0)
        return key_op_insert(call->session, NULL, call->error);
    const TypedValue value = typed_value(call);
    return key_op_insert(call->session, &value, call->error);
}

/* A message that asks whether another bone was meant has the better advice already. */
static void suggest_inserting(const Call *call)
{
    char *message = call->error->message;
    const size_t length = strlen(message);
    if (!text_ends_with(message, "?"))
        snprintf(message + length, sizeof call->error->message - length, "; %s inserts a key",
                 call->session->in_script ? "'key'" : "i or :key");
}

static bool set_sides(const Call *call, KeySides sides)
{
    const TypedValue value = typed_value(call);
    if (key_op_set(call->session, sides, &value, call->error))
        return true;
    if (call->error->found_nothing)
        suggest_inserting(call);
    return false;
}

static bool run_set(const Call *call)
{
    return set_sides(call, SIDES_BOTH);
}

static bool run_pre(const Call *call)
{
    return set_sides(call, SIDES_PRE);
}

static bool run_post(const Call *call)
{
    return set_sides(call, SIDES_POST);
}

/* An underscore leaves `value` at the default that the caller has put there. */
static bool read_number_or_keep(const Call *call, size_t index, double *value)
{
    if (text_equal(call->arguments[index], "_"))
        return true;
    return call_number(call, index, value);
}

static bool run_offset(const Call *call)
{
    Vec3 amount = {{0}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!read_number_or_keep(call, axis, &amount.axis[axis]))
            return false;
    if (call->count == AXIS_COUNT)
        return key_op_offset(call->session, SIDES_BOTH, amount, call->error);
    const size_t side = call_choice(call, AXIS_COUNT, "pre|post");
    if (side == NOT_FOUND)
        return false;
    return key_op_offset(call->session, side == 0 ? SIDES_PRE : SIDES_POST, amount, call->error);
}

static bool run_split(const Call *call)
{
    return key_op_split(call->session, call->error);
}

static bool run_lerp(const Call *call)
{
    const size_t choice = call_choice(call, 0, "linear|catmullrom|step|bezier");
    if (choice == NOT_FOUND)
        return false;
    if (choice > LERP_STEP)
        return key_op_bezier(call->session, NULL, call->error);
    return key_op_lerp(call->session, (LerpMode)choice, call->error);
}

/* The side says which way the handle points, so its seconds may be typed with either sign. */
static bool run_handle(const Call *call)
{
    HandleChange change = {0};
    const size_t side = call_choice(call, 0, HANDLE_SIDES);
    if (side == NOT_FOUND || !call_number(call, 1, &change.seconds))
        return false;
    change.side = (HandleSide)side;
    const bool points_wrong_way = side == HANDLE_LEFT ? change.seconds > 0 : change.seconds < 0;
    if (points_wrong_way)
        change.seconds = -change.seconds;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        change.given[axis] = !text_equal(call->arguments[2 + axis], "_");
        if (!read_number_or_keep(call, 2 + axis, &change.value.axis[axis]))
            return false;
    }
    return key_op_bezier(call->session, &change, call->error);
}

/* The "ease" of a name may be left out, as in outBack. */
static bool find_easing(const char *name, Easing *easing)
{
    if (text_equal_folded(name, "none") || text_equal_folded(name, "linear")) {
        *easing = (Easing){0};
        return true;
    }
    if (easing_find(name, true, easing))
        return true;
    Buffer full_name = {0};
    buffer_printf(&full_name, "ease%s", name);
    const bool found = easing_find(full_name.data, true, easing);
    buffer_free(&full_name);
    return found;
}

static bool explain_unknown_easing(const char *name, Error *error)
{
    static const char *const modes[] = {"step", "catmullrom", "bezier", NULL};
    if (text_is_one_of(name, modes))
        return BAD_INPUT(error, "there is no easing '%s'; for that kind of key, use: lerp %s", name,
                         name);
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < EASING_COUNT; i++)
        suggestion_offer(&suggestion, easing_name(easing_at(i)));
    if (!suggestion.best)
        return BAD_INPUT(error, "there is no easing '%s'; the names are like easeOutBack", name);
    return BAD_INPUT(error, "there is no easing '%s'%s", name, suggestion_text(&suggestion).text);
}

static bool run_ease(const Call *call)
{
    const char *name = call->arguments[0];
    Easing easing = {0};
    const Target *target = call->session->document->runtime.target;
    if (text_equal_folded(name, "free"))
        return key_op_free_easings(call->session, call->error);
    if (target->hold_easing && text_equal_folded(name, "constant"))
        easing.family = EASING_HOLD;
    else if (!find_easing(name, &easing))
        return explain_unknown_easing(name, call->error);
    return key_op_ease(call->session, easing, call->error);
}

static bool run_delete(const Call *call)
{
    return key_op_delete(call->session, call->error);
}

static bool read_tolerance(const Call *call, double *tolerance)
{
    *tolerance = DEFAULT_TOLERANCE;
    if (call->count == 0)
        return true;
    if (!call_number(call, 0, tolerance))
        return false;
    return tolerance_is_usable(*tolerance, call->error);
}

static bool run_bake(const Call *call)
{
    double tolerance = 0;
    if (!read_tolerance(call, &tolerance))
        return false;
    return key_op_bake(call->session, tolerance, call->error);
}

static bool run_simplify(const Call *call)
{
    double tolerance = 0;
    if (!read_tolerance(call, &tolerance))
        return false;
    return key_op_simplify(call->session, tolerance, call->error);
}

/* One factor is for all three axes. */
static bool run_multiply(const Call *call)
{
    Vec3 factors = {{1, 1, 1}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t index = call->count == 1 ? 0 : axis;
        if (!read_number_or_keep(call, index, &factors.axis[axis]))
            return false;
    }
    return key_op_multiply(call->session, factors, call->error);
}

static bool run_round(const Call *call)
{
    /* A step of 0 stands for each channel's own unit. */
    double step = 0;
    if (call->count > 0) {
        if (!call_number(call, 0, &step))
            return false;
        if (step < 1e-9)
            return BAD_INPUT(call->error, "the step must be more than 0");
    }
    return key_op_round(call->session, step, call->error);
}

static bool run_reset(const Call *call)
{
    return key_op_reset(call->session, call->error);
}

/* Reads a word such as y or xz. It gives 0 for any other. */
static AxisSet read_axes(const char *word)
{
    AxisSet axes = 0;
    for (; *word; word++) {
        const char letter = to_lower(*word);
        if (letter < 'x' || letter > 'z')
            return 0;
        axes |= (AxisSet)(1U << (letter - 'x'));
    }
    return axes;
}

/* The share and the axes may come in either order. */
static bool run_tween(const Call *call)
{
    AxisSet axes = 0;
    double share = 0;
    bool has_share = false;
    for (size_t i = 0; i < call->count; i++) {
        const AxisSet named = read_axes(call->arguments[i]);
        axes |= named;
        if (named)
            continue;
        if (has_share)
            return BAD_INPUT(call->error, "'%s' is not one of x|y|z", call->arguments[i]);
        if (!call_number(call, i, &share))
            return false;
        has_share = true;
    }
    if (!axes)
        axes = ALL_AXES;
    return key_op_tween(call->session, has_share ? &share : NULL, axes, call->error);
}

static bool run_copy(const Call *call)
{
    return key_op_copy(call->session, false, call->error);
}

static bool run_copy_pose(const Call *call)
{
    return key_op_copy(call->session, true, call->error);
}

static bool run_paste(const Call *call)
{
    const bool mirrored = call->count > 0;
    if (mirrored && call_choice(call, 0, "mirrored") == NOT_FOUND)
        return false;
    return key_op_paste(call->session, mirrored, call->error);
}

static const Command ROWS[] = {
    {"key", "[X Y Z]", "Insert a keyframe, with these values or else the current ones", run_key,
     NULL, CHANGES_TEXT},
    {"set", "X Y Z", "Set the keys' values to numbers or Molang; _ leaves an axis as it is",
     run_set, NULL, CHANGES_TEXT},
    {"pre", "X Y Z", "Set the value just before each key, to make a jump there", run_pre, NULL,
     CHANGES_TEXT},
    {"post", "X Y Z", "Set the value just after each key, to make a jump there", run_post, NULL,
     CHANGES_TEXT},
    {"offset", "X Y Z [pre|post]", "Add to the keys' values, Molang included", run_offset, NULL,
     CHANGES_TEXT},
    {"multiply", "X [Y Z]", "Multiply the keys' values, Molang included", run_multiply, NULL,
     CHANGES_TEXT},
    {"round", "[STEP]", "Round values to a step: by default a degree, 0.1 pixel, 0.01 of scale",
     run_round, NULL, CHANGES_TEXT},
    {"tween", "[x|y|z] [SHARE]",
     "Make each key an in-between of its neighbours; SHARE 0 is the key before, 1 the key after",
     run_tween, NULL, CHANGES_TEXT},
    {"reset", "", "Reset to the rest pose, by keying it", run_reset, NULL, CHANGES_TEXT},
    {"split", "", "Let the keys jump, with a value before (pre) and after (post), or join the two",
     run_split, NULL, CHANGES_TEXT},
    {"delete", "", "Delete the keys", run_delete, NULL, CHANGES_TEXT},
};

const CommandGroup KEY_COMMANDS = {"Keyframes", ROWS, COUNT_OF(ROWS)};

static const Command CURVE_ROWS[] = {
    {"lerp", "linear|catmullrom|step|bezier",
     "Set the keys' interpolation: straight, smooth, held, or a Bezier curve", run_lerp, NULL,
     CHANGES_TEXT},
    {"handle", HANDLE_SIDES " SECONDS X Y Z",
     "Place a Bezier handle as an offset from its key, or both as opposites; _ keeps an axis",
     run_handle, NULL, CHANGES_TEXT},
    {"ease", "EASING|none|free",
     "Shape the way to each key; in " FORMAT_TITLE " it is baked, and free makes plain keys of it",
     run_ease, NULL, CHANGES_TEXT},
    {"bake", "[DEGREES]", "Turn curves and Molang into linear keys, within a tolerance", run_bake,
     NULL, CHANGES_TEXT},
    {"simplify", "[DEGREES]", "Drop the keys that the motion does not need, within a tolerance",
     run_simplify, NULL, CHANGES_TEXT},
};

const CommandGroup CURVE_COMMANDS = {"Interpolation and easing", CURVE_ROWS, COUNT_OF(CURVE_ROWS)};

static const Command COPY_ROWS[] = {
    {"copy", "", "Copy the keys", run_copy, NULL, 0},
    {"copy-pose", "", "Copy the pose at the playhead", run_copy_pose, NULL, 0},
    {"paste", "[mirrored]", "Paste the copied keys or pose at the playhead", run_paste, NULL,
     CHANGES_TEXT},
};

const CommandGroup COPY_COMMANDS = {"Copying and pasting", COPY_ROWS, COUNT_OF(COPY_ROWS)};
