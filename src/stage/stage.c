/* The stage's clock. Each tick moves the entity, applies the inputs that are due and advances the
 * mixer, all in the step `settled`. A frame is worked out in `shown`, a copy of that step, so
 * looking at a frame changes nothing. */
#include "mixer.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PIXELS_A_BLOCK = 16 };

Stage *stage_create(const StageSetting *setting, const Mixer *mixer)
{
    Stage *stage = mem_alloc(1, sizeof *stage);
    stage->setting = *setting;
    stage->mixer = mixer;
    stage->bone_index.folded = target_folds_bone_case(setting->runtime.target);
    return stage;
}

static void free_step(Advance *step)
{
    free(step->state);
    molang_scope_free(&step->scope);
    *step = (Advance){0};
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    if (stage->plan)
        stage->mixer->release(stage->plan);
    free_step(&stage->settled);
    free_step(&stage->shown);
    names_free(&stage->text_index);
    names_free(&stage->script_index);
    names_free(&stage->bone_index);
    strings_free(&stage->clips);
    ARRAY_FREE(stage->texts);
    ARRAY_FREE(stage->scripts);
    ARRAY_FREE(stage->bones);
    ARRAY_FREE(stage->slots);
    ARRAY_FREE(stage->inputs);
    ARRAY_FREE(stage->pulses);
    ARRAY_FREE(stage->queries);
    arena_free(&stage->arena);
    free(stage);
}

void stage_rewind(Stage *stage, bool keep_inputs)
{
    free_step(&stage->settled);
    stage->ticks = stage->inputs_done = stage->pulses.count = 0;
    if (!keep_inputs)
        stage->inputs.count = 0;
    stage->controls = (Controls){0};
    stage->entity = (Entity){0};
    ARRAY_EACH (Slot, slot, stage->slots)
        *slot = (Slot){.name = slot->name};
}

void stage_scrub(Stage *stage, const char *clip, double time)
{
    stage->scrubbed = clip ? stage_keep(stage, clip) : NULL;
    stage->scrubbed_time = time;
}

/* The names and strings that a clip's Molang assigns belong to the clip, and are freed when it is
 * edited. This replaces them with the stage's own copies. */
static void keep_variables(Advance *step)
{
    ARRAY_EACH (MolangVar, var, step->scope.assigned) {
        var->name = stage_keep(step->stage, var->name);
        if (var->value.string)
            var->value.string = stage_keep(step->stage, var->value.string);
    }
}

static void compose(Stage *stage, Advance *step)
{
    ARRAY_EACH (MovedBone, bone, stage->bones)
        *bone = (MovedBone){.name = bone->name, .values = bone_values_default()};
    stage->mixer->compose(stage->plan, step, stage->bones.items);
    if (stage->clips_set_variables)
        keep_variables(step);
}

/* A value that was given to query.is_baby wins over the input `baby`. */
static bool is_baby(const Stage *stage, const Advance *step)
{
    const MolangValue *query = molang_vars_get(&step->scope.assigned, "query.is_baby");
    if (!query)
        query = molang_vars_get(stage->setting.pinned, "query.is_baby");
    return query ? query->number != 0 : stage->controls.baby;
}

/* Sets the queries and the rig that the step's Molang sees, from the entity at that time. */
static void update_queries(Stage *stage, Advance *step, const Entity *entity, double time)
{
    stage->frame.entity = *entity;
    entity_set_queries(entity, &stage->controls, stage->setting.runtime.target, &stage->queries);
    step_set_query(step, "query.delta_time", step->seconds);
    step_set_query(step, "query.frame_alpha", step->on_tick ? 0 : step->seconds * TICKS_A_SECOND);
    step_set_query(step, "query.time_stamp", floor(time * TICKS_A_SECOND + CLOCK_SLACK));
    step->scope.life_time = time;
    const bool uses_baby_rig = stage->setting.baby_rig && is_baby(stage, step);
    stage->frame.rig = uses_baby_rig ? stage->setting.baby_rig : stage->setting.rig;
}

/* Advances the mixer, and moves the entity by the root motion that it reports. The rig faces -Z,
 * and its +X is the entity's left. */
static void advance(Stage *stage, Advance *step, Entity *entity)
{
    step->push = (Vec3){{0}};
    stage->mixer->advance(stage->plan, step);
    const double yaw = entity->body_yaw * M_PI / 180;
    const double left = step->push.axis[0] / PIXELS_A_BLOCK;
    const double ahead = -step->push.axis[2] / PIXELS_A_BLOCK;
    entity->position.axis[0] += left * cos(yaw) - ahead * sin(yaw);
    entity->position.axis[2] += left * sin(yaw) + ahead * cos(yaw);
}

static void start(Stage *stage)
{
    stage->settled = (Advance){.stage = stage,
                               .state = mem_alloc(1, stage->state_size),
                               .scope = {.given = stage->setting.pinned,
                                         .assumed = &stage->queries,
                                         .random_state = stage->setting.seed,
                                         .answer = entity_answer,
                                         .answer_context = &stage->frame.entity},
                               .on_tick = true,
                               .scale = 1,
                               .axis_scale = {{1, 1, 1}}};
    stage_find_bones(stage);
}

static double time_of_tick(size_t tick)
{
    return (double)tick / TICKS_A_SECOND;
}

static void run_tick(Stage *stage)
{
    Advance *step = &stage->settled;
    if (stage->ticks == 0) {
        start(stage);
    } else {
        /* Keys that set variables must run once for every tick, even one that was not shown. */
        if (stage->clips_set_variables) {
            update_queries(stage, step, &stage->entity, time_of_tick(stage->ticks - 1));
            compose(stage, step);
        }
        entity_tick(&stage->entity, &stage->controls);
        step->seconds = time_of_tick(1);
    }
    /* An input's value may read the queries, and the input may in turn change them. */
    update_queries(stage, step, &stage->entity, time_of_tick(stage->ticks));
    stage_apply_inputs(stage);
    update_queries(stage, step, &stage->entity, time_of_tick(stage->ticks));
    advance(stage, step, &stage->entity);
    stage->ticks++;
}

static void copy_step(Advance *to, const Advance *from, size_t state_size)
{
    free_step(to);
    *to = *from;
    to->state = mem_alloc(1, state_size);
    memcpy(to->state, from->state, state_size);
    to->scope = molang_scope_copy(&from->scope);
}

const StageFrame *stage_frame(Stage *stage, double time)
{
    const size_t tick = (size_t)(fmax(time, 0) * TICKS_A_SECOND + CLOCK_SLACK);
    if (tick + 1 < stage->ticks)
        stage_rewind(stage, true);
    while (stage->ticks <= tick)
        run_tick(stage);

    Advance *step = &stage->shown;
    Entity entity = stage->entity;
    copy_step(step, &stage->settled, stage->state_size);
    step->on_tick = time - time_of_tick(tick) < CLOCK_SLACK;
    if (!step->on_tick) {
        Controls controls = stage->controls;
        step->seconds = time - time_of_tick(tick);
        entity_tick(&entity, &controls);
        entity = entity_between(&stage->entity, &entity, step->seconds * TICKS_A_SECOND);
    }
    update_queries(stage, step, &entity, time);
    if (!step->on_tick)
        advance(stage, step, &entity);
    step_restore_pinned(step);
    compose(stage, step);
    stage->frame = (StageFrame){.time = time,
                                .entity = entity,
                                .controls = stage->controls,
                                .rig = stage->frame.rig,
                                .target = stage->setting.runtime.target,
                                .bones = stage->bones.items,
                                .bone_count = stage->bones.count,
                                .scale = step->scale,
                                .axis_scale = step->axis_scale};
    return &stage->frame;
}

Vec3 stage_frame_total_scale(const StageFrame *frame)
{
    Vec3 total;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        total.axis[axis] = number_limited(frame->scale * frame->axis_scale.axis[axis]);
    return total;
}

bool stage_frame_is_scaled(const StageFrame *frame)
{
    const Vec3 total = stage_frame_total_scale(frame);
    return total.axis[0] != 1 || total.axis[1] != 1 || total.axis[2] != 1;
}

bool stage_frame_is_collapsed(const StageFrame *frame)
{
    const Vec3 total = stage_frame_total_scale(frame);
    size_t flat_axes = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (total.axis[axis] == 0)
            flat_axes++;
    return flat_axes >= 2;
}

void stage_describe(const Stage *stage, bool with_idle_nodes, StageLines *lines)
{
    stage->mixer->describe(stage->plan, stage->shown.state, with_idle_nodes, lines);
}

bool stage_has_value(const Stage *stage, const char *name)
{
    return molang_vars_have(stage->setting.pinned, name) ||
           molang_vars_have(&stage->shown.scope.assigned, name) ||
           molang_vars_have(&stage->queries, name);
}

const MolangValue *stage_value(const Stage *stage, const char *name)
{
    const MolangValue *value = molang_vars_get(stage->setting.pinned, name);
    if (!value)
        value = molang_vars_get(&stage->shown.scope.assigned, name);
    if (!value)
        value = molang_vars_get(&stage->queries, name);
    return value;
}
