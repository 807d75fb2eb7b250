/* What several of the steps that convert a channel need to ask or report. */
#include "converter.h"

bool converter_refuse(const Converter *converter, double time, const char *reason)
{
    return converter_refuse_for(converter, time, reason, NULL);
}

bool converter_refuse_for(const Converter *converter, double time, const char *reason,
                          const char *cause)
{
    const char *place = draft_place(converter->draft, converter->channel, time);
    tidy_refuse(converter->report, (Refusal){converter->draft->clip->name, place, reason, cause});
    return false;
}

bool converter_part_carries_over(const Converter *converter, const Part *part)
{
    const bool plays_as_number = !part->molang || !converter->from->molang;
    if (plays_as_number)
        return true;
    return !converter->bakes_all_molang && molang_carries_over(&converter->baker, part->molang);
}

bool converter_value_carries_over(const Converter *converter, const Value *value)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (!converter_part_carries_over(converter, &value->part[axis]))
            return false;
    return true;
}

bool converter_jumps_at_seam(const Converter *converter)
{
    const Sampler *sampler = &converter->baker.sampler;
    if (!sampler->loops || sampler->length <= 0)
        return false;
    const Key *first = converter->source->keys;
    return first && first->time == 0 && key_is_jump(first);
}
