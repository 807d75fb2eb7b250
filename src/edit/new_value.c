/* Reads typed values, and tidies a key after its values have changed. */
#include "new_value.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "missing_pre.h"

#include <math.h>
#include <string.h>

static bool is_spelled_as_number(const char *text)
{
    if (*text == '-')
        text++;
    return number_length(text) == strlen(text);
}

static bool parse_part(ClipDraft *draft, const char *text, Part *part, Error *error)
{
    if (number_parse(text, &part->number)) {
        if (fabs(part->number) <= NUMBER_LIMIT)
            return true;
        return BAD_INPUT(error, "%s is beyond the limit of a billion", text);
    }
    part->molang = molang_compile(&draft->json.arena, text, runtime_dialect(draft->clip->runtime));
    /* A number that number_parse has refused must not get in as Molang. */
    const bool is_bad_number = is_spelled_as_number(text) && part->molang->root;
    if (!*text || is_bad_number)
        return BAD_INPUT(error, "'%s' is not a value", text);
    if (part->molang->fault != MOLANG_VALID)
        return BAD_INPUT(error, "'%s' is neither a number nor Molang: %s (at character %zu)", text,
                         part->molang->fault_text, part->molang->fault_offset + 1);
    if (!draft->target->molang)
        strings_add_once(
            draft->notes,
            arena_printf(&draft->json.arena,
                         "%s does not evaluate Molang: it plays that part as the default",
                         draft->target->title));
    return true;
}

bool new_value_parse(ClipDraft *draft, const TypedValue *typed, NewValue *parsed, Error *error)
{
    *parsed = (NewValue){0};
    if (!typed)
        return true;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (text_equal(typed->part[axis], "_"))
            continue;
        parsed->given[axis] = true;
        if (!parse_part(draft, typed->part[axis], &parsed->value.part[axis], error))
            return false;
    }
    return true;
}

void new_value_assign(Value *value, const NewValue *parsed)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (parsed->given[axis] && !part_equal(&value->part[axis], &parsed->value.part[axis]))
            value->part[axis] = parsed->value.part[axis];
}

void new_value_unskip(Key *key, const NewValue *parsed)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (parsed->given[axis])
            key->skipped_axes &= (AxisSet) ~(1U << axis);
}

static void keep_only_x(ClipDraft *draft, Value *value)
{
    for (size_t axis = 1; axis < AXIS_COUNT; axis++) {
        if (!part_equal(&value->part[axis], &(Part){0}))
            strings_add_once(draft->notes, "a bend is one angle, so only X was changed");
        value->part[axis] = (Part){0};
    }
}

bool new_value_check_channel(const ChannelDraft *channel, Error *error)
{
    if (channel->source->turn_count > 0)
        return REFUSE(error, "%s rotation is a list of axis turns; bake it first",
                      channel->bone_name);
    return true;
}

/* A key shapes the splines that leave the two keys before it, itself and the key after it. */
static bool shapes_a_spline(const Keys *keys, const Key *key)
{
    const size_t index = (size_t)(key - keys->items);
    const size_t first = index > 2 ? index - 2 : 0;
    for (size_t i = first; i <= index + 1 && i < keys->count; i++)
        if (key_is_smooth(&keys->items[i]))
            return true;
    return false;
}

void new_value_settle(ClipDraft *draft, const ChannelDraft *channel, Key *key, bool keep_pre)
{
    const Target *target = draft->target;
    if (channel->source->kind == CHANNEL_BEND) {
        keep_only_x(draft, &key->pre);
        keep_only_x(draft, &key->post);
    }
    if (!value_equal(&key->pre, &key->post))
        key->has_pre = true;
    missing_pre_settle(draft, channel, key, keep_pre);

    if (target->splines_need_numbers && key_has_molang(key) && shapes_a_spline(&channel->keys, key))
        strings_add_once(
            draft->notes,
            arena_printf(&draft->json.arena,
                         "%s rejects Molang this near a catmullrom key; make that key linear",
                         target->title));

    const bool is_curved = key_is_smooth(key) || key->curve.easing.family != EASING_NONE;
    if (target_straightens_jumps(target) && key->has_pre && is_curved) {
        strings_add_once(
            draft->notes,
            arena_printf(
                &draft->json.arena,
                "%s arrives at a key with a 'pre' in a straight line, so its easing was removed",
                target->title));
        key->curve.kind = CURVE_LINEAR;
        key->curve.easing = (Easing){0};
    }
}
