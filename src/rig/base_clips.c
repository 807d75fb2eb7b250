/* Adds up a clip and the clips of its base, bone by bone. */
#include "keybone/rig/base_clips.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

typedef struct {
    const Rig *rig;
    MovedBones bones;
    NameIndex index; /* of `bones` */
} Mix;

bool clip_overrides_earlier(const Clip *clip)
{
    return clip->runtime.target->scripts && json_is(clip->properties[PROPERTY_OVERRIDE], JSON_TRUE);
}

static void limit_values(BoneValues *values)
{
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            values->channel[kind].axis[axis] = number_limited(values->channel[kind].axis[axis]);
}

void moved_bone_add_sample(MovedBone *moved, const Bone *bone, const Rig *rig, Sampler *sampler,
                           double time, double weight)
{
    BoneValues present = rig_rest_values(rig, bone->name);
    BoneValues values;
    bone_values_add(&present, &moved->values, 1);
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        sampler->rest = present.channel[kind];
        values.channel[kind] = channel_sample(&bone->channels[kind], sampler, time);
    }
    bone_values_add(&moved->values, &values, weight);
    limit_values(&moved->values);
    moved->keyed = true;
    moved->relative_to_entity = moved->relative_to_entity || bone->relative_to_entity;
}

static MovedBone *find_or_add_bone(Mix *mix, const char *name)
{
    size_t index = names_get(&mix->index, name);
    if (index == NOT_FOUND) {
        index = mix->bones.count;
        names_put(&mix->index, name, index);
        ARRAY_PUSH(mix->bones, (MovedBone){.name = name, .values = bone_values_default()});
    }
    return &mix->bones.items[index];
}

static void add_clip(Mix *mix, const Clip *clip, double time, double weight, MolangScope *scope)
{
    Sampler sampler = sampler_for(clip, scope);
    sampler.blurs_jumps = true;
    for (size_t i = 0; i < clip->bone_count && weight != 0; i++) {
        MovedBone *moved = find_or_add_bone(mix, clip->bones[i].name);
        if (clip_overrides_earlier(clip))
            *moved = (MovedBone){.name = moved->name, .values = bone_values_default()};
        moved_bone_add_sample(moved, &clip->bones[i], mix->rig, &sampler, time, weight);
    }
}

/* The clock is moved to the time in one step from 0, so "q.anim_time + 2 * q.delta_time" gives
 * twice the time. */
static double clock_of(const BaseClip *layer, double seconds, MolangScope *scope)
{
    if (!layer->clock)
        return seconds;
    scope->anim_time = 0;
    molang_vars_set(&scope->assigned, "query.delta_time", (MolangValue){seconds, NULL});
    return molang_evaluate(layer->clock, scope);
}

static void add_base_clip(Mix *mix, const BaseClip *layer, double seconds, MolangScope *scope)
{
    const double time = clip_local_time(layer->clip, clock_of(layer, seconds, scope));
    double weight = layer->weight;
    scope->anim_time = time;
    if (layer->own_weight)
        weight *= molang_evaluate(layer->own_weight, scope);
    add_clip(mix, layer->clip, time, weight, scope);
}

static bool is_same_clip(const BaseClip *layer, const Clip *clip)
{
    return clip && text_equal(layer->clip->name, clip->name);
}

static size_t place_of(const BaseClips *base, const Clip *clip)
{
    for (size_t i = 0; i < base->list.count; i++)
        if (is_same_clip(&base->list.items[i], clip))
            return i;
    return base->place;
}

MovedBones base_clips_mix(const BaseClips *base, const Rig *rig, const Clip *clip,
                          double local_time, MolangScope *scope)
{
    Mix mix = {.rig = rig};
    if (base->list.count > 0)
        mix.index.folded = target_folds_bone_case(base->list.items[0].clip->runtime.target);
    MolangScope standing = molang_scope_copy(base->scope);
    standing.life_time = local_time;
    const size_t place = place_of(base, clip);
    for (size_t i = 0; i <= base->list.count; i++) {
        if (i == place && clip)
            add_clip(&mix, clip, local_time, 1, scope);
        if (i < base->list.count && !is_same_clip(&base->list.items[i], clip))
            add_base_clip(&mix, &base->list.items[i], local_time, &standing);
    }
    molang_scope_free(&standing);
    names_free(&mix.index);
    return mix.bones;
}
