/* Reads and applies the inputs that steer the stage. An input is NAME=VALUE at a time. The name
 * is one of the entity's controls, a graph's slot or any Molang name. The value is Molang, which is
 * compiled when it is read and evaluated when its tick comes. */
#include "mixer.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

typedef enum {
    SPEED,
    HEADING,
    LOOK_YAW,
    LOOK_PITCH,
    TARGET,
    STRAFE,
    BABY,
    WATER,
    JUMP,
    DROP
} Control;

static const char *const CONTROLS[] = {"speed",  "heading", "look_yaw", "look_pitch", "target",
                                       "strafe", "baby",    "water",    "jump",       "drop"};
static const double MOST_SPEED = 1000; /* blocks a second */
static const double MOST_DROP = 1000;  /* blocks */

static Slot *find_slot(const Stage *stage, const char *name)
{
    ARRAY_EACH (Slot, slot, stage->slots)
        if (text_equal(slot->name, name))
            return slot;
    return NULL;
}

static bool read_name(Stage *stage, const char *name, Input *input, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        if (text_equal_folded(name, CONTROLS[i])) {
            input->control = i;
            return true;
        }
        suggestion_offer(&suggestion, CONTROLS[i]);
    }
    input->control = NOT_FOUND;
    input->name = molang_full_name(&stage->arena, name);
    if (input->name)
        return true;
    if (suggestion.best)
        return BAD_INPUT(error, "there is no input '%s'%s", name,
                         suggestion_text(&suggestion).text);
    return BAD_INPUT(
        error,
        "there is no input '%s'; the inputs are speed, heading, look_yaw, look_pitch, "
        "target, strafe, baby, water, jump, drop, and Molang names such as query.is_sitting",
        name);
}

static bool read_slot(Stage *stage, const char *clip, Input *input, Error *error)
{
    if (!find_slot(stage, input->name)) {
        Suggestion suggestion = {.wanted = input->name};
        ARRAY_EACH (const Slot, slot, stage->slots)
            suggestion_offer(&suggestion, slot->name);
        return BAD_INPUT(error, "there is no %s%s", input->name, suggestion_text(&suggestion).text);
    }
    if (!clip)
        return BAD_INPUT(error, "%s needs a clip, or none: %s=CLIP", input->name, input->name);
    if (text_equal(clip, "none"))
        return true;
    if (!stage_clip(stage, clip)) {
        stage->setting.explain(stage->setting.context, clip, error);
        return false;
    }
    input->string = stage_keep(stage, clip);
    strings_add_once(&stage->clips, clip);
    stage_find_bones(stage);
    return true;
}

static bool read_number(Stage *stage, const char *name, const char *text, const Molang **value,
                        Error *error)
{
    *value = stage_compile(stage, text);
    if ((*value)->root)
        return true;
    return BAD_INPUT(error, "the value of %s must be a number or Molang, not '%s'%s", name, text,
                     strchr(text, ',') ? "; decimals take a point" : "");
}

static bool read_target(Stage *stage, const char *text, Input *input, Error *error)
{
    if (text_equal(text, "none"))
        return true;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t length = strcspn(text, ",");
        const bool has_comma = text[length] == ',';
        const bool needs_comma = axis + 1 < AXIS_COUNT;
        if (has_comma != needs_comma)
            return BAD_INPUT(error, "target needs X,Y,Z in blocks, or none");
        if (!read_number(stage, "target", arena_strndup(&stage->arena, text, length),
                         &input->values[axis], error))
            return false;
        text += length + 1;
    }
    return true;
}

/* The switches and the Molang names may stand alone, and then mean 1. */
static bool needs_value(const Input *input)
{
    return input->control <= TARGET || input->control == DROP;
}

/* Only a plain number can be checked this early. The value of Molang is clamped when it is applied.
 */
static bool check_range(const Input *input, const char *text, Error *error)
{
    double number = 0;
    if (!number_parse(text, &number))
        return true;
    if (input->control == DROP && (number <= 0 || number > MOST_DROP))
        return BAD_INPUT(error, "drop is a height above 0, and at most %g blocks", MOST_DROP);
    if (input->control == SPEED && (number < 0 || number > MOST_SPEED))
        return BAD_INPUT(
            error, "the speed must be from 0 to %g blocks a second; to go back, set heading=180",
            MOST_SPEED);
    return true;
}

/* Whether the text is one Molang string and nothing more. */
static bool is_quoted(const char *text)
{
    return text[0] == '\'' && strchr(text + 1, '\'') == text + strlen(text) - 1;
}

/* `text` is NULL if the input has no '='. */
static bool read_value(Stage *stage, const char *name, const char *text, Input *input, Error *error)
{
    if (input->name && text_starts_with(input->name, "slot."))
        return read_slot(stage, text, input, error);
    if (!text && needs_value(input))
        return BAD_INPUT(error, "%s needs a value: %s=VALUE", name, name);
    if (!text)
        return true;
    if (*text == '\0')
        return BAD_INPUT(error, "%s needs a value after the =", name);
    if (input->control == TARGET)
        return read_target(stage, text, input, error);
    if (!check_range(input, text, error))
        return false;
    if (input->name && is_quoted(text)) {
        input->string = arena_strndup(&stage->arena, text + 1, strlen(text) - 2);
        return true;
    }
    return read_number(stage, name, text, &input->values[0], error);
}

/* Keeps the inputs sorted by tick, and those of one tick in the order in which they came. */
static void insert_input(Stage *stage, Input input)
{
    ARRAY_PUSH(stage->inputs, input);
    size_t at = stage->inputs.count - 1;
    for (; at > 0 && stage->inputs.items[at - 1].tick > input.tick; at--)
        stage->inputs.items[at] = stage->inputs.items[at - 1];
    stage->inputs.items[at] = input;
}

bool stage_add_input(Stage *stage, double time, const char *text, Error *error)
{
    const char *equals = strchr(text, '=');
    const char *name = arena_strndup(&stage->arena, text, strcspn(text, "="));
    const char *value = equals ? equals + 1 : NULL;
    const double first_tick = ceil(time * TICKS_A_SECOND - CLOCK_SLACK);
    Input input = {.tick = (size_t)fmax(first_tick, (double)stage->ticks)};
    if (!read_name(stage, name, &input, error) || !read_value(stage, name, value, &input, error))
        return false;
    insert_input(stage, input);
    return true;
}

bool stage_add_inputs(Stage *stage, double time, const char *inputs, Error *error)
{
    static const char spaces[] = " \t\r";
    for (inputs += strspn(inputs, spaces); *inputs; inputs += strspn(inputs, spaces)) {
        const size_t length = strcspn(inputs, spaces);
        if (!stage_add_input(stage, time, arena_strndup(&stage->arena, inputs, length), error))
            return false;
        inputs += length;
    }
    return true;
}

static bool read_line(Stage *stage, const char *line, Error *error)
{
    const size_t length = strcspn(line, " \t\r");
    double time = 0;
    if (!*line)
        return true;
    const bool has_time = number_parse(arena_strndup(&stage->arena, line, length), &time);
    if (!has_time || time < 0 || time > STAGE_SECONDS_LIMIT)
        return BAD_INPUT(error,
                         "a line starts with seconds from 0 to %g, as in: 1.5 speed=4.3 jump",
                         STAGE_SECONDS_LIMIT);
    return stage_add_inputs(stage, time, line + length, error);
}

bool stage_read_inputs(Stage *stage, const char *path, const char *text, Error *error)
{
    for (const char *line = text + text_bom_length(text); *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        if (!read_line(stage, arena_strndup(&stage->arena, line, strcspn(line, "#\n")), error)) {
            error_locate(error, path, text, strlen(text), (size_t)(line - text));
            return false;
        }
    }
    return true;
}

/* The angle that the input does not give starts from where the head points. */
static void look_by_angles(Controls *controls, const Entity *entity)
{
    if (controls->look != LOOK_BY_ANGLES) {
        controls->look_yaw = entity->head_yaw;
        controls->look_pitch = entity->head_pitch;
    }
    controls->look = LOOK_BY_ANGLES;
}

static void set_control(Stage *stage, const Input *input, Vec3 values)
{
    Controls *controls = &stage->controls;
    const double value = values.axis[0];
    switch ((Control)input->control) {
    case SPEED:
        controls->speed = fmax(0, fmin(value, MOST_SPEED));
        break;
    case HEADING:
        controls->heading = angle_wrapped(value);
        break;
    case LOOK_YAW:
        look_by_angles(controls, &stage->entity);
        controls->look_yaw = angle_wrapped(value);
        break;
    case LOOK_PITCH:
        look_by_angles(controls, &stage->entity);
        controls->look_pitch = angle_wrapped(value);
        break;
    case TARGET:
        controls->look = input->values[0] ? LOOK_AT_TARGET : LOOK_AHEAD;
        controls->target = values;
        break;
    case STRAFE:
        controls->strafes = value != 0;
        break;
    case BABY:
        controls->baby = value != 0;
        break;
    case WATER:
        controls->water = value != 0;
        break;
    case JUMP:
        controls->jump = value != 0;
        break;
    case DROP:
        controls->drop = fmin(value, MOST_DROP);
        break;
    }
    entity_set_queries(&stage->entity, controls, stage->setting.runtime.target, &stage->queries);
}

/* `clip` is NULL to let the slot go. It then keeps its old clip, so that this can fade out. */
static void set_slot(Stage *stage, Slot *slot, const char *clip)
{
    MolangValue filled = {0};
    if (clip) {
        slot->clip = clip;
        slot->fillings++;
        filled.number = 1;
    }
    molang_vars_set(&stage->settled.scope.assigned, slot->name, filled);
}

static void set_variable(Stage *stage, const Input *input, double number)
{
    MolangVars *assigned = &stage->settled.scope.assigned;
    if (input->string) {
        molang_vars_set(assigned, input->name, (MolangValue){0, input->string});
        return;
    }
    molang_vars_set(assigned, input->name, (MolangValue){number, NULL});
    if (!input->values[0])
        ARRAY_PUSH(stage->pulses, input->name);
}

static void apply_input(Stage *stage, const Input *input)
{
    Vec3 values;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        values.axis[axis] = number_limited(step_evaluate(&stage->settled, input->values[axis], 1));
    if (!input->name) {
        set_control(stage, input, values);
        return;
    }
    Slot *slot = find_slot(stage, input->name);
    if (slot)
        set_slot(stage, slot, input->string);
    else
        set_variable(stage, input, values.axis[0]);
}

void stage_apply_inputs(Stage *stage)
{
    for (size_t i = 0; i < stage->pulses.count; i++)
        molang_vars_set(&stage->settled.scope.assigned, stage->pulses.items[i],
                        (MolangValue){0, NULL});
    stage->pulses.count = 0;
    while (stage->inputs_done < stage->inputs.count) {
        const Input *input = &stage->inputs.items[stage->inputs_done];
        if (input->tick > stage->ticks)
            break;
        apply_input(stage, input);
        stage->inputs_done++;
    }
}
