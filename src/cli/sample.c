/* `keybone sample`: prints the values of a clip's bones at some times. With --world it also poses
 * the rig, and prints where each bone ends up. */
#include "cli.h"

#include "input.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/rig/pose.h"
#include "moments.h"
#include "output.h"

#include <stdlib.h>

typedef struct {
    const Clip *clip;
    double time;
    const BoneValues *values; /* one for each of the clip's bones */
    const Pose *pose;         /* NULL without --world */
} Moment;

/* Scripts look a bone up as the clip spells it, even where the target reads it as another name. */
static const char *written_name(const Clip *clip, size_t index)
{
    const Bone *bone = &clip->bones[index];
    return clip->runtime.target->bone_names == BONE_NAMES_SNAKE_CASE ? bone->node->name
                                                                     : bone->name;
}

static cJSON *describe(const Moment *moment)
{
    cJSON *sample = cJSON_CreateObject();
    cJSON_AddNumberToObject(sample, "time", moment->time);
    cJSON *bones = cJSON_AddObjectToObject(sample, "bones");
    for (size_t i = 0; i < moment->clip->bone_count; i++)
        moment_describe_bone(bones, written_name(moment->clip, i), &moment->values[i],
                             moment->clip->bones[i].channels[CHANNEL_BEND].node != NULL);
    if (moment->pose)
        moment_describe_world(sample, moment->pose);
    return sample;
}

static void add_table(const Moment *moment, Buffer *out)
{
    buffer_printf(out, "%s s\n", number_text(moment->time).text);
    for (size_t i = 0; i < moment->clip->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (moment->clip->bones[i].channels[kind].node)
                moment_add_row(out, written_name(moment->clip, i), channel_name(kind),
                               moment->values[i].channel[kind]);
    if (moment->pose)
        moment_add_pivots(out, moment->pose);
}

static void print_samples(Session *session, const Clip *clip, const TimeList *times, Pose *pose,
                          bool json)
{
    BoneValues *rests = mem_alloc(clip->bone_count, sizeof *rests);
    BoneValues *values = mem_alloc(clip->bone_count, sizeof *values);
    for (size_t i = 0; i < clip->bone_count; i++)
        rests[i] = document_rest_values(session->document, clip, clip->bones[i].name);
    Buffer text = {0};
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "target", clip->runtime.target->name);
    cJSON *samples = cJSON_AddArrayToObject(report, "samples");
    ARRAY_EACH (const double, time, *times) {
        MolangScope scope = session_scope(session);
        scope.life_time = *time;
        Moment moment = {clip, *time, values, pose};
        if (clip_has_ended(clip, *time)) {
            for (size_t i = 0; i < clip->bone_count; i++)
                values[i] = bone_values_default();
            if (pose)
                pose_play(pose, NULL, 0, &scope);
        } else if (pose) {
            pose_play(pose, clip, clip_local_time(clip, *time), &scope);
            moment.values = pose_clip_values(pose);
        } else {
            clip_sample(clip, clip_local_time(clip, *time), &scope, rests, values);
        }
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

static bool sample_clip(Session *session, const Options *options, const TimeList *times,
                        Error *error)
{
    const Clip *clip = cli_clip(session, options, error);
    if (!clip)
        return false;
    Pose *pose = NULL;
    if (options_has(options, FLAG_WORLD)) {
        const Rig *rig = cli_rig(session, error);
        if (!rig)
            return false;
        pose = pose_create(rig);
        if (clip_unshown_note(clip))
            cli_say(document_name(session->document), clip_unshown_note(clip));
    }
    cli_warn_of_faults(session, clip);
    print_samples(session, clip, times, pose, options_has(options, FLAG_JSON));
    pose_free(pose);
    return true;
}

static bool sample(const Options *options, Error *error)
{
    Session session;
    if (!options_has(options, FLAG_TIME))
        return BAD_INPUT(error, "sample needs --time T[,T...]");
    if (!cli_open(&session, options->operands.items[0], options, error))
        return false;
    TimeList times = {0};
    bool done = cli_times(options, &times, error);
    if (done)
        done = sample_clip(&session, options, &times, error);
    ARRAY_FREE(times);
    session_free(&session);
    return done;
}

const Subcommand SAMPLE_SUBCOMMAND = {
    .name = "sample",
    .usage = "FILE --clip NAME --time T[,T...] [--world]",
    .summary = "Print each bone's position, rotation and scale at the given times",
    .flags = FLAG(CLIP) | FLAG(TIME) | FLAG(WORLD) | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = sample,
};
