/* Decides what becomes of the Molang in a stretch that is to be baked. An axis keeps its
 * expression if it has one all through the stretch and the target can be given that. Any other
 * expression is sampled, which needs a value for each of its inputs. */
#include "bake_plan.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

typedef ARRAY(const Value *) Values;

MolangTranslation bake_translate(const Baker *baker, Arena *arena, const Molang *expression,
                                 size_t axis)
{
    const ClipDraft *draft = baker->draft;
    MolangRequest request = {runtime_dialect((Runtime){draft->target, draft->clip->runtime.engine}),
                             &baker->sampler.rest.axis[axis]};
    /* Only in the reference target is `this` known to start from the bone's rest. */
    if (!target_plays_like(draft->target, target_reference()))
        request.to.this_word = MOLANG_THIS_IS_UNKNOWN;
    /* In a position, it starts from the bone's pivot. */
    if ((expression->uses & MOLANG_USES_THIS) && baker->channel->kind == CHANNEL_POSITION &&
        !document_clip_rig(draft->document, draft->clip->name))
        request.this_value = NULL;
    return molang_translate(arena, expression, request);
}

bool molang_carries_over(const Baker *baker, const Molang *expression)
{
    const Target *source = baker->draft->clip->runtime.target;
    if (!source->molang || !baker->draft->target->molang || !expression->root)
        return false;
    if (source == baker->draft->target)
        return true;
    Arena arena = {0};
    const bool translates = bake_translate(baker, &arena, expression, 0).expression != NULL;
    arena_free(&arena);
    return translates;
}

bool has_ramp(const Baker *baker, const Key *key)
{
    return baker->sampler.target->pre_lead > 0 && key_is_jump(key) &&
           key->time != number_round(key->time, 3);
}

/* A spline that takes an outer control for radians is not that expression, even if all four
 * controls are. Listing such an axis once without its Molang keeps the expression from being kept.
 */
static const Value *without_raw_parts(const Baker *baker, const Value *control)
{
    Value *value = arena_copy(&baker->draft->json.arena, control, 1, sizeof *control);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (outer_control_is_raw(baker->sampler.target, &value->part[axis]))
            value->part[axis] = (Part){0};
    return value;
}

/* Adds the values that shape the segment which leaves keys[index]: its two ends, and for a spline
 * the value beyond each end too. */
static void add_segment_values(const Baker *baker, size_t index, Values *values)
{
    static const Value no_molang = {0};
    const Channel *channel = baker->channel;
    const Key *from = &channel->keys[index];
    const Key *to = from + 1;
    const bool smooth = segment_is_smooth(baker->sampler.target, from, to);
    const Value *controls[4];
    segment_controls(&baker->sampler, channel->keys, channel->count, index, controls);
    if (to->from_rest)
        controls[2] = &no_molang;
    if (smooth)
        ARRAY_PUSH(*values, controls[0]);
    ARRAY_PUSH(*values, controls[1]);
    ARRAY_PUSH(*values, controls[2]);
    if (smooth)
        ARRAY_PUSH(*values, controls[3]);
    if (smooth && channel->kind == CHANNEL_ROTATION)
        ARRAY_PUSH(*values, without_raw_parts(baker, controls[0]));
}

/* The values that shape the motion between two times. If the target plays the keys out of order,
 * any of them may. */
static Values values_between(const Baker *baker, double from, double to)
{
    const Channel *channel = baker->channel;
    Values values = {0};
    if (channel->count == 0)
        return values;
    const Key *keys = channel->keys;
    const Key *last = &keys[channel->count - 1];
    const size_t passed = channel->unsorted ? 0 : keys_up_to(keys, channel->count, from);
    if (passed == 0)
        ARRAY_PUSH(values, &keys[0].pre);
    else if (passed == channel->count)
        ARRAY_PUSH(values, &last->post);
    for (size_t i = passed ? passed - 1 : 0; i + 1 < channel->count; i++) {
        const bool is_in_stretch = channel->unsorted || keys[i].time < to;
        if (!is_in_stretch)
            break;
        add_segment_values(baker, i, &values);
        const Key *next = &keys[i + 1];
        const double ramp_start = next->time - baker->sampler.target->pre_lead;
        if (has_ramp(baker, next) && ramp_start < to - 1e-9)
            ARRAY_PUSH(values, &next->post);
    }
    if (last->time < to)
        ARRAY_PUSH(values, &last->post);
    return values;
}

/* X is evaluated first, so in a constant channel Y and Z may read a variable that it sets. */
static bool is_set_by_x(const Channel *channel, const Molang *reader, const char *name)
{
    const Molang *x = channel->constant ? channel->keys[0].post.part[0].molang : NULL;
    if (!x || molang_same(x, reader))
        return false;
    Strings assigned = {0};
    molang_list_assigned(x, &assigned);
    const bool is_set = strings_contain(&assigned, name);
    strings_free(&assigned);
    return is_set;
}

/* Refuses Molang whose value depends on something that the user has not given. The expression is
 * NULL for a number. */
static bool can_evaluate(const Baker *baker, const Molang *expression, Error *error)
{
    const ClipDraft *draft = baker->draft;
    if (!expression || !baker->sampler.target->molang)
        return true;
    /* An export has already judged broken Molang, and bakes the number that plays in its place. */
    if (!expression->root)
        return !draft->session || REFUSE(error, "its Molang is broken: %s", expression->fault_text);
    Buffer unset = {0};
    for (size_t i = 0; i < expression->input_count; i++) {
        const char *name = expression->inputs[i];
        if (molang_vars_get(&draft->inputs->vars, name) ||
            is_set_by_x(baker->channel, expression, name))
            continue;
        buffer_add_listed(&unset, " and ", name);
        if (draft->missing_inputs)
            strings_add(draft->missing_inputs, name);
    }
    if (unset.length)
        return REFUSE(error,
                      "it has to be baked, and its Molang needs %s; give values with --var or the "
                      "var command",
                      buffer_move_to_arena(&unset, &baker->draft->json.arena));
    if (expression->uses & MOLANG_USES_RANDOM && !draft->inputs->seed_given)
        return REFUSE(
            error, "it has to be baked, and its Molang is random; give --seed to bake one outcome");
    if (expression->uses & MOLANG_USES_THIS && baker->channel->kind == CHANNEL_POSITION &&
        !document_clip_rig(draft->document, draft->clip->name))
        return REFUSE(
            error,
            "it has to be baked, and 'this' in a position needs the bone's pivot; give the rig");
    if (expression->uses & MOLANG_USES_LIFE_TIME)
        strings_add_once(draft->notes, arena_printf(&baker->draft->json.arena,
                                                    "%s was baked as the time since the clip began",
                                                    molang_life_time_title(&expression->dialect)));
    return true;
}

/* The Molang that all the values have on an axis, if the baked keys may keep it; otherwise NULL. */
static const Part *molang_to_keep(const Baker *baker, const Values *values, size_t axis)
{
    if (!baker->may_keep_molang || values->count == 0)
        return NULL;
    const Part *first = &values->items[0]->part[axis];
    if (!first->molang || !molang_carries_over(baker, first->molang))
        return NULL;
    /* The progress from key to key would mean something else between the new keys. */
    if (first->molang->uses & MOLANG_USES_KEY_PROGRESS)
        return NULL;
    for (size_t i = 1; i < values->count; i++)
        if (!part_equal(first, &values->items[i]->part[axis]))
            return NULL;
    return first;
}

static bool plan_axes(Stretch *stretch, const Values *values, Error *error)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        stretch->kept[axis] = molang_to_keep(stretch->baker, values, axis);
        if (stretch->kept[axis])
            continue;
        for (size_t i = 0; i < values->count; i++)
            if (!can_evaluate(stretch->baker, values->items[i]->part[axis].molang, error))
                return false;
    }
    return true;
}

bool plan_stretch(Stretch *stretch, double from, double to, Error *error)
{
    const Baker *baker = stretch->baker;
    for (size_t i = 0; i < baker->channel->turn_count; i++)
        if (!can_evaluate(baker, baker->channel->turns[i].angle.molang, error))
            return false;
    Values values = values_between(baker, from, to);
    const bool valid = plan_axes(stretch, &values, error);
    ARRAY_FREE(values);
    return valid;
}
