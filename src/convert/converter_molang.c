/* The Molang of a channel: what has to be said about it, and its translation. The other steps work
 * on the source's expressions, so the translation comes last. */
#include "converter.h"

#include "keybone/base/text.h"

static bool reads_ground_speed(const Molang *expression)
{
    for (size_t i = 0; i < expression->input_count; i++)
        if (text_equal(expression->inputs[i], "query.ground_speed"))
            return true;
    return false;
}

static void warn_of_speed_unit(const Converter *converter, const Molang *expression)
{
    const Target *from = converter->from;
    const Target *to = converter->to;
    if (from->speeds_by_tick == to->speeds_by_tick || !reads_ground_speed(expression))
        return;
    const Target *by_second = from->speeds_by_tick ? to : from;
    const Target *by_tick = from->speeds_by_tick ? from : to;
    const char *warning = arena_printf(converter->arena,
                                       "query.ground_speed is blocks a second in %s and blocks a "
                                       "tick in %s; it was left as it is",
                                       by_second->title, by_tick->title);
    strings_add_once(&converter->report->warnings, warning);
}

static void warn_of_unevaluated_molang(const Converter *converter)
{
    const char *title = converter->from->title;
    const char *warning =
        arena_printf(converter->arena,
                     "clip '%s', bone %s: %s does not evaluate Molang, so it was written as the "
                     "number that %s plays",
                     converter->draft->clip->name, converter->channel->bone_name, title, title);
    strings_add_once(&converter->report->warnings, warning);
}

/* Some runtimes load such an expression, and play a number in its place. */
static bool plays_broken_molang(const Target *target, const Molang *expression)
{
    const bool is_syntax = expression->fault == MOLANG_BAD_SYNTAX;
    return target_cost(target, is_syntax ? FAULT_MOLANG_SYNTAX : FAULT_UNKNOWN_FUNCTION) <=
           COST_VALUE;
}

static bool prepare_broken_molang(const Converter *converter, Part *part, double time)
{
    const Molang *expression = part->molang;
    const char *reason = arena_printf(converter->arena, "its Molang is broken: %s, in \"%.60s\"",
                                      expression->fault_text, expression->source);
    if (!plays_broken_molang(converter->from, expression))
        return converter_refuse(converter, time, reason);
    const char *warning = arena_printf(
        converter->arena, "clip '%s', %s: %s; it was written as the number that %s plays",
        converter->draft->clip->name, draft_place(converter->draft, converter->channel, time),
        reason, converter->from->title);
    strings_add_once(&converter->report->warnings, warning);
    *part = (Part){.number = part->number};
    return true;
}

bool converter_prepare_molang(const Converter *converter, Part *part, double time)
{
    const Molang *expression = part->molang;
    if (!expression)
        return true;
    if (!converter->from->molang) {
        warn_of_unevaluated_molang(converter);
        *part = (Part){.number = part->number};
        return true;
    }
    if (expression->fault != MOLANG_VALID)
        return prepare_broken_molang(converter, part, time);
    if (!converter->to->molang)
        return true;
    if ((expression->uses & MOLANG_USES_FOREIGN) && !converter->same_target)
        strings_add_once(&converter->report->warnings,
                         "some Molang reads another mod's names, which only that mod knows");
    warn_of_speed_unit(converter, expression);
    return true;
}

static bool part_loses_variable(const Converter *converter, const Part *part, size_t axis)
{
    if (!part->molang || !(part->molang->uses & MOLANG_SETS_VARIABLE))
        return false;
    const Molang *translated =
        bake_translate(&converter->baker, converter->arena, part->molang, axis).expression;
    if (translated && (translated->uses & MOLANG_SETS_VARIABLE))
        return false;
    Strings assigned = {0};
    Strings inputs = {0};
    molang_list_assigned(part->molang, &assigned);
    clip_list_inputs(converter->draft->clip, &inputs);
    bool is_read = false;
    for (size_t i = 0; i < assigned.count && !is_read; i++)
        is_read = strings_contain(&inputs, assigned.items[i]);
    strings_free(&assigned);
    strings_free(&inputs);
    return is_read;
}

bool converter_loses_variable(const Converter *converter)
{
    if (converter->same_target || !converter->from->molang || !converter->to->molang)
        return false;
    for (size_t i = 0; i < converter->source->count; i++) {
        const Key *key = &converter->source->keys[i];
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            if (part_loses_variable(converter, &key->pre.part[axis], axis) ||
                part_loses_variable(converter, &key->post.part[axis], axis))
                return true;
    }
    return false;
}

static void warn_of_this(const Converter *converter)
{
    const char *warning =
        arena_printf(converter->arena,
                     "for %s, 'this' was written as each bone's value at rest; those "
                     "values no longer cancel what other clips do",
                     converter->to->title);
    strings_add_once(&converter->report->warnings, warning);
}

static bool translate_value(const Converter *converter, Value *value, double time)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        Part *part = &value->part[axis];
        if (!part->molang)
            continue;
        const MolangTranslation translation =
            bake_translate(&converter->baker, converter->arena, part->molang, axis);
        const Molang *result = translation.expression;
        if (!result)
            return converter_refuse(converter, time, translation.obstacle);
        if (part->molang->uses & ~result->uses & MOLANG_USES_THIS)
            warn_of_this(converter);
        double number = 0;
        if (molang_read_number(result->dialect, result->source, &number))
            *part = (Part){.number = number};
        else if (!text_equal(result->source, part->molang->source))
            *part = (Part){.molang = result};
    }
    return true;
}

void converter_translate_keys(const Converter *converter)
{
    ARRAY_EACH (Key, key, converter->channel->keys) {
        if (!translate_value(converter, &key->post, key->time))
            return;
        if (!key->has_pre)
            key->pre = key->post;
        else if (!translate_value(converter, &key->pre, key->time))
            return;
    }
}
