#include "keybone/anim/molang_uses.h"

static unsigned part_molang_uses(const Part *part)
{
    return part->molang ? part->molang->uses : 0;
}

unsigned value_molang_uses(const Value *value)
{
    unsigned uses = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        uses |= part_molang_uses(&value->part[axis]);
    return uses;
}

unsigned channel_molang_uses(const Channel *channel)
{
    unsigned uses = channel_tail_molang_uses(channel);
    for (size_t i = 0; i < channel->count; i++)
        uses |=
            value_molang_uses(&channel->keys[i].pre) | value_molang_uses(&channel->keys[i].post);
    return uses;
}

unsigned channel_tail_molang_uses(const Channel *channel)
{
    unsigned uses = 0;
    for (size_t i = 0; i < channel->turn_count; i++)
        uses |= part_molang_uses(&channel->turns[i].angle);
    if (channel->count > 0)
        uses |= value_molang_uses(&channel->keys[channel->count - 1].post);
    return uses;
}
