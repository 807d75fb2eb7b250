/* What steers the stage: NAME=VALUE at a time. A value is Molang, worked out when its tick comes.
 */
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
/* Blocks a second, and blocks. */
static const double MOST_SPEED = 1000, MOST_DROP = 1000;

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
    for (input->control = 0; input->control < COUNT_OF(CONTROLS); input->control++) {
        if (text_equal_folded(name, CONTROLS[input->control]))
            return true;
        suggestion_offer(&suggestion, CONTROLS[input->control]);
    }
    input->control = NOT_FOUND;
    input->name = molang_full_name(&stage->arena, name);
    if (input->name)
        return true;
    return BAD_INPUT(error, "there is no input '%s'%s", name,
                     suggestion.best ? suggestion_text(&suggestion).text
                                     : "; the inputs are speed, heading, look_yaw, look_pitch, "
                                       "target, strafe, baby, water, jump, drop, "
                                       "and Molang names such as query.is_sitting");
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
    return (*value)->root ||
           BAD_INPUT(error, "the value of %s must be a number or Molang, not '%s'%s", name, text,
                     strchr(text, ',') ? "; decimals take a point" : "");
}

static bool read_target(Stage *stage, const char *text, Input *input, Error *error)
{
    if (text_equal(text, "none"))
        return true;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t length = strcspn(text, ",");
        if ((text[length] == ',') != (axis + 1 < AXIS_COUNT))
            return BAD_INPUT(error, "target needs X,Y,Z in blocks, or none");
        if (!read_number(stage, "target", arena_strndup(&stage->arena, text, length),
                         &input->values[axis], error))
            return false;
        text += length + 1;
    }
    return true;
}

static bool read_value(Stage *stage, const char *name, const char *text, Input *input, Error *error)
{
    double number = 0;
    if (input->name && text_starts_with(input->name, "slot."))
        return read_slot(stage, text, input, error);
    if (text && !*text)
        return BAD_INPUT(error, "%s needs a value after the =", name);
    if (text && input->control == DROP && number_parse(text, &number) &&
        (number <= 0 || number > MOST_DROP))
        return BAD_INPUT(error, "drop is a height above 0, and at most %g blocks", MOST_DROP);
    if (!text)
        return input->control == NOT_FOUND || (input->control > TARGET && input->control != DROP) ||
               BAD_INPUT(error, "%s needs a value: %s=VALUE", name, name);
    if (input->control == TARGET)
        return read_target(stage, text, input, error);
    if (input->control == SPEED && number_parse(text, &number) &&
        (number < 0 || number > MOST_SPEED))
        return BAD_INPUT(
            error, "the speed must be from 0 to %g blocks a second; to go back, set heading=180",
            MOST_SPEED);
    if (input->name && text[0] == '\'' && strchr(text + 1, '\'') == text + strlen(text) - 1) {
        input->string = arena_strndup(&stage->arena, text + 1, strlen(text) - 2);
        return true;
    }
    return read_number(stage, name, text, &input->values[0], error);
}

bool stage_add_input(Stage *stage, double time, const char *text, Error *error)
{
    const char *equals = strchr(text, '=');
    const char *name = arena_strndup(&stage->arena, text, strcspn(text, "="));
    Input input = {
        .tick = (size_t)fmax(ceil(time * TICKS_A_SECOND - CLOCK_SLACK), (double)stage->ticks)};
    if (!read_name(stage, name, &input, error) ||
        !read_value(stage, name, equals ? equals + 1 : NULL, &input, error))
        return false;
    ARRAY_PUSH(stage->inputs, input);
    size_t at = stage->inputs.count - 1;
    for (; at > 0 && stage->inputs.items[at - 1].tick > input.tick; at--)
        stage->inputs.items[at] = stage->inputs.items[at - 1];
    stage->inputs.items[at] = input;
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
    if (!number_parse(arena_strndup(&stage->arena, line, length), &time) || time < 0 ||
        time > STAGE_SECONDS_LIMIT)
        return BAD_INPUT(error,
                         "a line starts with seconds from 0 to %g, as in: 1.5 speed=4.3 jump",
                         STAGE_SECONDS_LIMIT);
    return stage_add_inputs(stage, time, line + length, error);
}

/* Gives a copy in which every line end, be it LF, CR LF or CR, is LF. */
static const char *with_plain_line_ends(Arena *arena, const char *text)
{
    Buffer plain = {0};
    for (; *text; text++) {
        if (*text != '\r')
            buffer_add_char(&plain, *text);
        else if (text[1] != '\n')
            buffer_add_char(&plain, '\n');
    }
    return buffer_move_to_arena(&plain, arena);
}

bool stage_read_inputs(Stage *stage, const char *path, const char *text, Error *error)
{
    text = with_plain_line_ends(&stage->arena, text);
    for (const char *line = text + text_bom_length(text); *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        if (!read_line(stage, arena_strndup(&stage->arena, line, strcspn(line, "#\n")), error)) {
            error_locate(error, path, text, strlen(text), (size_t)(line - text));
            return false;
        }
    }
    return true;
}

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
    case LOOK_PITCH:
        look_by_angles(controls, &stage->entity);
        *(input->control == LOOK_YAW ? &controls->look_yaw : &controls->look_pitch) =
            angle_wrapped(value);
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

static void apply_input(Stage *stage, const Input *input)
{
    Advance *step = &stage->settled;
    Slot *slot = input->name ? find_slot(stage, input->name) : NULL;
    Vec3 values;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        values.axis[axis] = number_limited(step_evaluate(step, input->values[axis], 1));
    if (!input->name) {
        set_control(stage, input, values);
        return;
    }
    if (slot && input->string)
        *slot = (Slot){slot->name, input->string, slot->fillings + 1};
    molang_vars_set(&step->scope.assigned, input->name,
                    slot ? (MolangValue){input->string != NULL, NULL}
                         : (MolangValue){input->string ? 0 : values.axis[0], input->string});
    if (!slot && !input->string && !input->values[0])
        ARRAY_PUSH(stage->pulses, input->name);
}

void stage_apply_inputs(Stage *stage)
{
    while (stage->pulses.count)
        molang_vars_set(&stage->settled.scope.assigned, stage->pulses.items[--stage->pulses.count],
                        (MolangValue){0, NULL});
    for (; stage->inputs_done < stage->inputs.count &&
           stage->inputs.items[stage->inputs_done].tick <= stage->ticks;
         stage->inputs_done++)
        apply_input(stage, &stage->inputs.items[stage->inputs_done]);
}
