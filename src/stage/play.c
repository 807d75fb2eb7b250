/* Plays one clip on the stage, for either mixer: moves its clock, runs its timeline, and adds its
 * values to the bones. */
#include "mixer.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <string.h>

static void add_bones_of(Stage *stage, const Clip *clip)
{
    for (size_t i = 0; i < clip->bone_count; i++) {
        if (names_get(&stage->bone_index, clip->bones[i].name) != NOT_FOUND)
            continue;
        const char *name = stage_keep(stage, clip->bones[i].name);
        names_put(&stage->bone_index, name, stage->bones.count);
        ARRAY_PUSH(stage->bones, (MovedBone){.name = name});
    }
}

void stage_find_bones(Stage *stage)
{
    for (size_t i = 0; i < stage->clips.count; i++) {
        const Clip *clip = stage_clip(stage, stage->clips.items[i]);
        if (!clip)
            continue;
        add_bones_of(stage, clip);
        if (clip->molang_uses & MOLANG_SETS_VARIABLE)
            stage->clips_set_variables = true;
    }
}

void stage_set_base(Stage *stage, const BaseClips *base)
{
    stage->base = base;
    ARRAY_EACH (const BaseClip, layer, base->list)
        add_bones_of(stage, layer->clip);
}

/* Gives NULL if the member is missing or broken, or if the clip's target ignores such members. */
static const Molang *member_script(Advance *step, const Clip *clip, ClipProperty property)
{
    if (!clip->runtime.target->scripts)
        return NULL;
    const Molang *script = stage_read_script(step->stage, clip->properties[property]);
    return script && script->root ? script : NULL;
}

double step_clip_member(Advance *step, const Clip *clip, ClipProperty property, double otherwise)
{
    const Molang *script = member_script(step, clip, property);
    return script ? molang_evaluate(script, &step->scope) : otherwise;
}

double step_clip_clock(Advance *step, const Clip *clip, double clock, double seconds)
{
    step->scope.anim_time = clock;
    step_set_query(step, "query.delta_time", seconds);
    const double next = step_clip_member(step, clip, PROPERTY_TIME_UPDATE, clock + seconds);
    step_set_query(step, "query.delta_time", step->seconds);
    return number_round(number_limited(next), CLOCK_DECIMALS);
}

static double time_to_show(const Advance *step, const Clip *clip, double time)
{
    const Stage *stage = step->stage;
    const bool is_scrubbed = stage->scrubbed && text_equal(stage->scrubbed, clip->name);
    return is_scrubbed && step == &stage->shown ? stage->scrubbed_time : time;
}

void step_add_clip(Advance *step, const Clip *clip, double time, double weight, MovedBone *bones)
{
    const Stage *stage = step->stage;
    Sampler sampler = sampler_for(clip, &step->scope);
    /* The rig's rest values are looked up only for the sake of `this`. */
    const Rig *rig = (clip->molang_uses & MOLANG_USES_THIS) ? stage->frame.rig : NULL;
    time = time_to_show(step, clip, time);
    step->scope.anim_time = time;
    weight *= step_clip_member(step, clip, PROPERTY_BLEND_WEIGHT, 1);
    for (size_t i = 0; i < clip->bone_count && weight != 0; i++) {
        const Bone *bone = &clip->bones[i];
        const size_t index = names_get(&stage->bone_index, bone->name);
        if (index == NOT_FOUND)
            continue;
        MovedBone *moved = &bones[index];
        if (clip_overrides_earlier(clip))
            *moved = (MovedBone){.name = moved->name, .values = bone_values_default()};
        moved_bone_add_sample(moved, bone, rig, &sampler, time, weight);
    }
}

void step_play_on_base(Advance *step, const Clip *clip, double time, MovedBone *bones)
{
    const Stage *stage = step->stage;
    if (!stage->base || stage->base->list.count == 0) {
        step_add_clip(step, clip, time, 1, bones);
        return;
    }
    MovedBones mixed = base_clips_mix(stage->base, stage->frame.rig, clip,
                                      time_to_show(step, clip, time), &step->scope);
    ARRAY_EACH (const MovedBone, moved, mixed) {
        const size_t index = names_get(&stage->bone_index, moved->name);
        if (index == NOT_FOUND)
            continue;
        bones[index] = *moved;
        bones[index].name = stage->bones.items[index].name;
    }
    ARRAY_FREE(mixed);
}

MovedBone *stage_copy_bones(const Stage *stage, const MovedBone *bones)
{
    MovedBone *copy = mem_alloc(stage->bones.count, sizeof *copy);
    if (bones)
        memcpy(copy, bones, stage->bones.count * sizeof *copy);
    return copy;
}

void moved_bone_blend(MovedBone *bone, const MovedBone *other, double share, bool shortest_way)
{
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
            double *value = &bone->values.channel[kind].axis[axis];
            double gap = other->values.channel[kind].axis[axis] - *value;
            if (shortest_way && kind == CHANNEL_ROTATION)
                gap = angle_wrapped(gap);
            *value += share * gap;
        }
    }
    bone->keyed = bone->keyed || other->keyed;
    bone->relative_to_entity = (bone->relative_to_entity && share < 1) || other->relative_to_entity;
}

const Strings *stage_clip_names(const Stage *stage)
{
    return &stage->clips;
}

void step_run_timeline(Advance *step, const Clip *clip, double after, double until)
{
    if (!step->on_tick || !clip->runtime.target->scripts)
        return;
    const EffectTrack *timeline = &clip->effects[EFFECT_TIMELINE];
    for (size_t i = 0; i < timeline->count; i++) {
        const Effect *entry = &timeline->entries[i];
        if (entry->has_time && entry->time > after && entry->time <= until)
            step_evaluate(step, stage_read_script(step->stage, entry->node), 0);
    }
}
