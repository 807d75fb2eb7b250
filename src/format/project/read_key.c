/* Reads one keyframe into Bedrock's signs:
 *
 *     {"data_points": [PRE, POST], "interpolation": "bezier", "bezier_left_time": [-0.1, ...], ...}
 */
#include "parts.h"

#include "keybone/anim/axis_curve.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/format/animation_curves.h"

#include <string.h>

const char *const POINT_AXES[AXIS_COUNT] = {"x", "y", "z"};
const char *const HANDLE_MEMBERS[HANDLE_MEMBER_COUNT] = {"bezier_left_time", "bezier_left_value",
                                                         "bezier_right_time", "bezier_right_value"};

static const char SPACES[] = " \t\r\n";

/* Old files wrap a point's members in `values`, or have them on the key itself. */
const JsonNode *project_point(const JsonNode *keyframe, size_t index)
{
    const JsonNode *points = json_get(keyframe, "data_points");
    const JsonNode *point = points ? points->first : keyframe;
    if (index > 0)
        point = points && points->count > 1 ? json_last(points) : NULL;
    const JsonNode *wrapped = json_get(point, "values");
    if (json_is(wrapped, JSON_OBJECT))
        return wrapped;
    return json_is(point, JSON_OBJECT) ? point : NULL;
}

const char *project_negate_molang(Arena *arena, const Molang *molang)
{
    const Strings no_inputs = {0};
    Buffer out = {0};
    molang_mirror(molang, (MolangMirror){.negate_result = true, .inputs = &no_inputs}, &out);
    return buffer_move_to_arena(&out, arena);
}

/* Blockbench reads 1e-7 as the unknown word "1e" less 7. It replaces only a number with a fraction
 * and an exponent of two digits, such as 1.5e-15, by 0. `text` is the number as it is written. */
static double played_number(Clip *clip, const JsonNode *node, const char *text, double number)
{
    const char *exponent = strpbrk(text, "eE");
    if (!exponent || exponent[1] != '-')
        return number;
    const char *digits = exponent + strlen("e-");
    const size_t digit_count = strspn(digits, "0123456789");
    if (strchr(text, '.') && digit_count >= 2)
        return 0;
    const double played = number_limited(-number_value(digits, digit_count));
    format_note_flaw(clip, FAULT_EXPONENT, node, "the number has an exponent, and is read as %s",
                     number_text(played).text);
    return played;
}

/* Broken Molang such as "-35-" plays as the number that it starts with. */
static double leading_number(const char *text)
{
    text += strspn(text, SPACES);
    const size_t sign = *text == '-' ? 1 : 0;
    const size_t length = number_length(text + sign);
    const char *rest = text + sign + length;
    if (length == 0 || rest[strspn(rest, "+- \t\r\n")] != '\0')
        return 0;
    return number_limited(number_value(text, sign + length));
}

static void read_molang(Clip *clip, const char *text, bool negate, Part *part)
{
    const MolangDialect dialect = runtime_dialect(clip->runtime);
    part->molang = molang_compile(&clip->arena, text, dialect);
    part->number = 0;
    if (part->molang->fault == MOLANG_UNKNOWN_FUNCTION) {
        format_note_flaw(clip, FAULT_UNKNOWN_FUNCTION, part->node,
                         "its Molang calls an unknown function");
    } else if (part->molang->fault != MOLANG_VALID) {
        format_note_flaw(clip, FAULT_MOLANG_SYNTAX, part->node, "its Molang does not parse");
        part->number = leading_number(text);
    } else if (negate) {
        part->molang = molang_compile(&clip->arena,
                                      project_negate_molang(&clip->arena, part->molang), dialect);
    }
    clip->molang_uses |= part->molang->uses;
}

static Part read_part(Clip *clip, ChannelKind kind, const JsonNode *point, size_t axis)
{
    const bool negate = project_negates(project_clip(clip)->header, kind, axis);
    Part part = {.number = channel_default(kind), .node = json_get(point, POINT_AXES[axis])};
    if (!is_scalar(part.node)) {
        if (part.node)
            format_note_flaw(clip, FAULT_BAD_VALUE, part.node, "this is not a number");
        return part;
    }
    const char *text = json_string(&clip->arena, part.node);
    if (!text)
        text = arena_strndup(&clip->arena, part.node->start,
                             (size_t)(part.node->end - part.node->start));
    if (number_parse(text, &part.number))
        part.number = played_number(clip, part.node, text, part.number);
    else if (part.node->kind == JSON_NUMBER || text[strspn(text, SPACES)] == '\0')
        part.number = 0;
    else
        read_molang(clip, text, negate, &part);
    if (negate && part.number != 0)
        part.number = -part.number;
    return part;
}

static Value read_point(Clip *clip, ChannelKind kind, const JsonNode *point)
{
    Value value;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        value.part[axis] = read_part(clip, kind, point, axis);
    return value;
}

double *project_handle_number(AxisCurve *curve, HandleMember member)
{
    double *const numbers[HANDLE_MEMBER_COUNT] = {&curve->left.time, &curve->left.value,
                                                  &curve->right.time, &curve->right.value};
    return numbers[member];
}

static void read_handles(Clip *clip, ChannelKind kind, Key *key)
{
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        curves[axis] = DEFAULT_BEZIER;
    key->handles_apart = json_is(json_get(key->text.node, "bezier_linked"), JSON_FALSE);
    for (HandleMember member = 0; member < HANDLE_MEMBER_COUNT; member++) {
        const JsonNode *item = json_first(json_get(key->text.node, HANDLE_MEMBERS[member]));
        for (size_t axis = 0; item && axis < AXIS_COUNT; axis++, item = item->next)
            format_read_number(&clip->arena, item, project_handle_number(&curves[axis], member));
    }
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (!project_negates(project_clip(clip)->header, kind, axis))
            continue;
        /* Subtracting from 0 makes no -0. */
        curves[axis].left.value = 0 - curves[axis].left.value;
        curves[axis].right.value = 0 - curves[axis].right.value;
    }
    key_set_axis_curves(&clip->arena, key, curves);
}

static void read_easing(Clip *clip, Key *key)
{
    const CurveNodes nodes = {json_get(key->text.node, "easing"),
                              json_get(key->text.node, "easingArgs")};
    const char *name = json_string(&clip->arena, nodes.name);
    if (!name || text_equal(name, "linear"))
        return;
    key->curve.easing = animation_read_curve(&clip->arena, clip->runtime.target, nodes).easing;
    if (key->curve.easing.family == EASING_NONE)
        format_note_flaw(clip, FAULT_UNKNOWN_EASING, nodes.name, "'%s' is not an easing", name);
}

static void read_curve(Clip *clip, ChannelKind kind, Key *key)
{
    const JsonNode *node = json_get(key->text.node, "interpolation");
    const char *mode = json_string(&clip->arena, node);
    if (clip->runtime.target->ease)
        read_easing(clip, key);
    if (!mode || text_equal(mode, "linear"))
        return;
    if (text_equal(mode, "catmullrom"))
        key->curve.kind = CURVE_SPLINE;
    else if (text_equal(mode, "step"))
        key->holds = true;
    else if (text_equal(mode, "bezier"))
        read_handles(clip, kind, key);
    else
        format_note_flaw(clip, FAULT_UNKNOWN_LERP_MODE, node,
                         "'%s' is not linear, step, catmullrom or bezier", mode);
}

void project_read_key(Clip *clip, ChannelKind kind, const JsonNode *keyframe, Key *key)
{
    const JsonNode *second = project_point(keyframe, 1);
    *key = (Key){.text = {keyframe, KEY_POST}, .has_pre = second != NULL};
    key->pre = read_point(clip, kind, project_point(keyframe, 0));
    key->post = second ? read_point(clip, kind, second) : key->pre;
    read_curve(clip, kind, key);
    /* Blockbench turns the flag off when it loads a key whose axes differ. */
    key->is_uniform = kind == CHANNEL_SCALE &&
                      !json_is(json_get(keyframe, "uniform"), JSON_FALSE) &&
                      value_is_uniform(&key->pre) && value_is_uniform(&key->post);
}
