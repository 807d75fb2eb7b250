#include "cli.h"

#include "keybone/number.h"
#include "keybone/pose.h"
#include "keybone/text.h"

#include <stdlib.h>

/* Posing is done in 32-bit floats, so the world has fewer digits worth printing. */
enum { VALUE_DECIMALS = 6, WORLD_DECIMALS = 4, TABLE_DECIMALS = 4 };

typedef struct {
    const Clip *clip;
    double time;
    const BoneValues *values;
    const Pose *pose; /* NULL without --world */
} Moment;

static Vec3 widen(Point point)
{
    return (Vec3){{(double)point.axis[0], (double)point.axis[1], (double)point.axis[2]}};
}

static cJSON *describe_world_bone(const Pose *pose, size_t index)
{
    const RigBone *bone = &pose_rig(pose)->bones[index];
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToObject(
        entry, "pivot",
        cli_json_vector(widen(pose_pivot(pose, index)).axis, AXIS_COUNT, WORLD_DECIMALS));
    cJSON *cubes = cJSON_AddArrayToObject(entry, "cubes");
    for (size_t i = 0; i < bone->cube_count && !bone->prop; i++) {
        Point corners[CORNER_COUNT];
        cJSON *cube = cJSON_CreateArray();
        pose_cube(pose, index, i, corners);
        for (size_t k = 0; k < CORNER_COUNT; k++)
            cJSON_AddItemToArray(
                cube, cli_json_vector(widen(corners[k]).axis, AXIS_COUNT, WORLD_DECIMALS));
        cJSON_AddItemToArray(cubes, cube);
    }
    return entry;
}

static cJSON *describe(const Moment *moment)
{
    cJSON *sample = cJSON_CreateObject();
    cJSON_AddNumberToObject(sample, "time", moment->time);
    cJSON *bones = cJSON_AddObjectToObject(sample, "bones");
    for (size_t i = 0; i < moment->clip->bone_count; i++) {
        cJSON *bone = cJSON_AddObjectToObject(bones, moment->clip->bones[i].name);
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            cJSON_AddItemToObject(
                bone, channel_name(kind),
                cli_json_vector(moment->values[i].channel[kind].axis, AXIS_COUNT, VALUE_DECIMALS));
    }
    if (moment->pose) {
        const Rig *rig = pose_rig(moment->pose);
        cJSON *world = cJSON_AddObjectToObject(sample, "world");
        for (size_t i = 0; i < rig->bone_count; i++)
            if (rig_find_bone(rig, rig->bones[i].name) == &rig->bones[i])
                cJSON_AddItemToObject(world, rig->bones[i].name,
                                      describe_world_bone(moment->pose, i));
    }
    return sample;
}

static void add_row(Buffer *out, const char *bone, const char *what, Vec3 value)
{
    buffer_add(out, "  ");
    cli_add_column(out, bone, 20);
    buffer_printf(out, " %-8s", what);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        buffer_printf(out, " %10s", number_fixed(value.axis[axis], TABLE_DECIMALS).text);
    buffer_add_char(out, '\n');
}

static void add_table(const Moment *moment, Buffer *out)
{
    buffer_printf(out, "%s s\n", number_text(moment->time).text);
    for (size_t i = 0; i < moment->clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (moment->clip->bones[i].channels[kind].node)
                add_row(out, moment->clip->bones[i].name, channel_name(kind),
                        moment->values[i].channel[kind]);
    for (size_t i = 0; moment->pose && i < pose_rig(moment->pose)->bone_count; i++)
        add_row(out, pose_rig(moment->pose)->bones[i].name, "pivot",
                widen(pose_pivot(moment->pose, i)));
}

static void print_samples(Session *session, const Clip *clip, const TimeList *times, Pose *pose,
                          bool json)
{
    BoneValues *rests = mem_alloc(clip->bone_count, sizeof *rests);
    BoneValues *values = mem_alloc(clip->bone_count, sizeof *values);
    for (size_t i = 0; i < clip->bone_count; i++)
        rests[i] = session_rest_values(session, clip, clip->bones[i].name);
    Buffer text = {0};
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "target", clip->runtime.target->name);
    cJSON *samples = cJSON_AddArrayToObject(report, "samples");
    ARRAY_EACH (const double, time, *times) {
        MolangScope scope = session_scope(session);
        scope.life_time = *time;
        if (pose)
            pose_play(pose, clip, clip_local_time(clip, *time), &scope);
        else
            clip_sample(clip, clip_local_time(clip, *time), &scope, rests, values);
        const Moment moment = {clip, *time, pose ? pose_clip_values(pose) : values, pose};
        if (json)
            cJSON_AddItemToArray(samples, describe(&moment));
        else
            add_table(&moment, &text);
        molang_scope_free(&scope);
    }
    if (json)
        json_print_tree(report, &text);
    else
        cJSON_Delete(report);
    cli_print(&text);
    buffer_free(&text);
    free(rests);
    free(values);
}

static bool sample(const Options *options, Error *error)
{
    Session session;
    if (!options_has(options, FLAG_TIME))
        return BAD_INPUT(error, "sample needs --time T[,T...]");
    if (!cli_open(&session, options->operands.items[0], options, error))
        return false;
    TimeList times = {0};
    const bool world = options_has(options, FLAG_WORLD);
    const Clip *clip =
        cli_times(options, &times, error) ? cli_clip(&session, options, error) : NULL;
    const Rig *rig = clip && world ? cli_rig(&session, error) : NULL;
    const bool ready = clip && (rig || !world);
    if (ready) {
        Pose *pose = rig ? pose_create(rig) : NULL;
        cli_warn_of_faults(&session, clip);
        print_samples(&session, clip, &times, pose, options_has(options, FLAG_JSON));
        pose_free(pose);
    }
    ARRAY_FREE(times);
    session_free(&session);
    return ready;
}

const Subcommand SAMPLE_SUBCOMMAND = {
    .name = "sample",
    .usage = "FILE --clip NAME --time T[,T...] [--world]",
    .summary = "Print what a clip's bones are worth at some times",
    .flags = FLAG(CLIP) | FLAG(TIME) | FLAG(WORLD) | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = sample,
};
