#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>

enum { DECIMALS = 6 };

static void describe_context(cJSON *sample, const StageFrame *frame, const StageLines *lines)
{
    const Entity *body = &frame->entity;
    const struct {
        const char *name;
        double value;
    } facts[] = {{"travel_yaw", body->travel_yaw}, {"body_yaw", body->body_yaw},
                 {"head_yaw", body->head_yaw},     {"head_pitch", body->head_pitch},
                 {"limb_swing", body->swing},      {"limb_swing_amount", body->swing_amount},
                 {"scale", frame->scale}};
    cJSON *entity = cJSON_AddObjectToObject(sample, "entity");
    cJSON_AddItemToObject(entity, "position",
                          cli_json_vector(body->position.axis, AXIS_COUNT, DECIMALS));
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        cJSON_AddNumberToObject(entity, facts[i].name, number_round(facts[i].value, DECIMALS));
    cJSON_AddItemToObject(entity, "axis_scale",
                          cli_json_vector(frame->axis_scale.axis, AXIS_COUNT, DECIMALS));
    cJSON *nodes = cJSON_AddArrayToObject(sample, "nodes");
    ARRAY_EACH (const StageLine, line, *lines) {
        cJSON *node = cJSON_CreateObject();
        cJSON_AddStringToObject(node, "name", line->name);
        cJSON_AddNumberToObject(node, "depth", (double)line->depth);
        cJSON_AddNumberToObject(node, "weight", number_round(line->weight, DECIMALS));
        if (line->state)
            cJSON_AddStringToObject(node, "state", line->state);
        if (line->clip) {
            cJSON_AddStringToObject(node, "clip", line->clip);
            cJSON_AddNumberToObject(node, "time", number_round(line->time, DECIMALS));
        }
        cJSON_AddItemToArray(nodes, node);
    }
}

static cJSON *describe(const StageFrame *frame, const StageLines *lines, const Pose *pose)
{
    cJSON *sample = cJSON_CreateObject();
    cJSON_AddNumberToObject(sample, "time", frame->time);
    cJSON *bones = cJSON_AddObjectToObject(sample, "bones");
    for (size_t i = 0; i < frame->bone_count; i++)
        moment_describe_bone(bones, frame->bones[i].name, &frame->bones[i].values);
    if (pose)
        moment_describe_world(sample, pose);
    describe_context(sample, frame, lines);
    return sample;
}

static void add_table(const StageFrame *frame, const StageLines *lines, const Pose *pose,
                      Buffer *out)
{
    const Entity *body = &frame->entity;
    buffer_printf(
        out, "%s s: at %s %s %s, body %s, head %s, pitch %s\n", number_text(frame->time).text,
        number_fixed(body->position.axis[0], 2).text, number_fixed(body->position.axis[1], 2).text,
        number_fixed(body->position.axis[2], 2).text, number_fixed(body->body_yaw, 1).text,
        number_fixed(body->head_yaw, 1).text, number_fixed(body->head_pitch, 1).text);
    if (stage_frame_is_scaled(frame))
        buffer_printf(out, "  scale %s %s %s\n", number_fixed(frame->axis_scale.axis[0], 4).text,
                      number_fixed(frame->axis_scale.axis[1], 4).text,
                      number_fixed(frame->axis_scale.axis[2], 4).text);
    ARRAY_EACH (const StageLine, line, *lines) {
        buffer_printf(out, "  %5.2f %*s", line->weight, (int)line->depth * 2, "");
        cli_add_column(out, line->name, 0);
        buffer_add(out, line->state ? " in " : "");
        cli_add_column(out, line->state ? line->state : "", 0);
        if (line->clip)
            buffer_printf(out, " at %s s", number_fixed(line->time, 3).text);
        buffer_add_char(out, '\n');
    }
    for (size_t i = 0; i < frame->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            if (vec3_distance(frame->bones[i].values.channel[kind],
                              bone_values_default().channel[kind]) > 0)
                moment_add_row(out, frame->bones[i].name, channel_name(kind),
                               frame->bones[i].values.channel[kind]);
    if (pose)
        moment_add_pivots(out, pose);
}

typedef struct {
    double time;
    size_t place; /* in the order that was asked for */
    cJSON *sample;
    Buffer table;
} Wanted;

static int compare_times(const void *a, const void *b)
{
    const double gap = ((const Wanted *)a)->time - ((const Wanted *)b)->time;
    return (gap > 0) - (gap < 0);
}

static int compare_places(const void *a, const void *b)
{
    return ((const Wanted *)a)->place > ((const Wanted *)b)->place ? 1 : -1;
}

/* The caller frees the pose. */
static Pose *world_pose(Scene *scene, const StageFrame *frame)
{
    Pose *pose = pose_create(frame->rig);
    pose_set_scale(pose, frame->axis_scale);
    pose_hold(pose, frame->bones, frame->bone_count, frame->target);
    if (stage_frame_is_collapsed(frame))
        strings_add_once(&scene->session->notes,
                         "the entity's scripts scale the model to 0; if they read a query or a "
                         "variable that the game sets, give it with --set");
    return pose;
}

static void take_sample(Scene *scene, const Options *options, Wanted *wanted)
{
    const StageFrame *frame = scene_frame(scene, wanted->time);
    Pose *pose = options_has(options, FLAG_WORLD) ? world_pose(scene, frame) : NULL;
    StageLines lines = {0};
    stage_describe(scene->stage, false, &lines);
    if (options_has(options, FLAG_JSON))
        wanted->sample = describe(frame, &lines, pose);
    else
        add_table(frame, &lines, pose, &wanted->table);
    ARRAY_FREE(lines);
    pose_free(pose);
}

/* The times are played in order, so that the stage runs only once. */
static void add_samples(Scene *scene, const Options *options, const TimeList *times, Buffer *out)
{
    Wanted *wanted = mem_alloc(times->count, sizeof *wanted);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "target", scene_frame(scene, 0)->target->name);
    cJSON *samples = cJSON_AddArrayToObject(report, "samples");
    for (size_t i = 0; i < times->count; i++)
        wanted[i] = (Wanted){.time = times->items[i], .place = i};
    array_sort(wanted, times->count, sizeof *wanted, compare_times);
    for (size_t i = 0; i < times->count; i++)
        take_sample(scene, options, &wanted[i]);
    array_sort(wanted, times->count, sizeof *wanted, compare_places);
    for (size_t i = 0; i < times->count; i++) {
        cJSON_AddItemToArray(samples, wanted[i].sample);
        buffer_add(out, buffer_text(&wanted[i].table));
        buffer_free(&wanted[i].table);
    }
    if (options_has(options, FLAG_JSON))
        json_print_tree(report, out);
    else
        cJSON_Delete(report);
    free(wanted);
}

static bool bake(Scene *scene, const TimeList *times, Delivery *delivery, Error *error)
{
    const Options *options = delivery->options;
    const Target *from = scene_frame(scene, 0)->target;
    BakeRequest request = {.tolerance = DEFAULT_TOLERANCE};
    ARRAY_EACH (const double, time, *times)
        request.length = fmax(request.length, *time);
    Session home;
    if (!options_number(options, FLAG_LENGTH, &request.length, error) ||
        !options_number(options, FLAG_TOLERANCE, &request.tolerance, error) ||
        !tolerance_is_usable(request.tolerance, error) ||
        !cli_open_home(&home, options, from, error))
        return false;
    PlainClip clip;
    request.to = home.document->runtime.target;
    const bool done =
        plain_clip_bake(scene, &request, &clip, error) &&
        delivery_add_clip(delivery, &home, &clip, options_text(options, FLAG_BAKE), from, error);
    cli_say_notes(options->operands.items[0], &scene->session->notes);
    plain_clip_free(&clip);
    session_free(&home);
    return done;
}

static bool report(Scene *scene, Delivery *delivery, Error *error)
{
    const Options *options = delivery->options;
    TimeList times = {0};
    bool done = cli_times(options, &times, error) && cli_steer(scene, options, error);
    ARRAY_EACH (const double, time, times)
        done =
            done && ((*time >= 0 && *time <= STAGE_SECONDS_LIMIT) ||
                     BAD_INPUT(error, "--time must be from 0 to %g seconds", STAGE_SECONDS_LIMIT));
    if (done && options_has(options, FLAG_WORLD) && !scene->files.rig)
        done = BAD_INPUT(error, "--world needs a rig, and none was found; give one with --rig");
    if (done && options_has(options, FLAG_BAKE)) {
        done = bake(scene, &times, delivery, error);
    } else if (done) {
        Buffer text = {0};
        add_samples(scene, options, &times, delivery_prints(delivery) ? &delivery->printed : &text);
        cli_say_notes(options->operands.items[0], &scene->session->notes);
        done = delivery_prints(delivery) || delivery_add_by_product(delivery, &text, error);
        buffer_free(&text);
    }
    ARRAY_FREE(times);
    return done;
}

static Scene *open_scene(Session *session, const Options *options, bool of_clip, Error *error)
{
    const char *path = options->operands.items[0];
    const Clip *clip = of_clip ? cli_clip(session, options, error) : NULL;
    if (clip)
        selection_set_clip(&session->selection, clip->name);
    if (of_clip)
        return clip ? scene_for_clip(session, options_text(options, FLAG_OVER),
                                     options_text(options, FLAG_MASK), error)
                    : NULL;
    if (!file_is_folder(path))
        return scene_for_graph(session, path, error);
    return scene_for_entity(session,
                            &(EntityRequest){.pack = path,
                                             .base = options_text(options, FLAG_BASE),
                                             .id = options_text(options, FLAG_ENTITY)},
                            error);
}

static bool check_flags(const Options *options, bool of_clip, Error *error)
{
    if (!options_has(options, FLAG_TIME) &&
        !(options_has(options, FLAG_BAKE) && options_has(options, FLAG_LENGTH)))
        return BAD_INPUT(error, "simulate needs --time T[,T...]");
    if (options_has(options, FLAG_ENTITY) && !file_is_folder(options->operands.items[0]))
        return BAD_INPUT(error, "--entity needs a pack's folder, and %s is none",
                         options->operands.items[0]);
    if (!of_clip && (options_has(options, FLAG_CLIP) || options_has(options, FLAG_OVER)))
        return BAD_INPUT(error,
                         "--clip and --over go with an animation file, not a graph or a pack");
    if (options_has(options, FLAG_TO) && !options_has(options, FLAG_BAKE))
        return BAD_INPUT(error, "--to goes with --bake CLIP");
    return !options_has(options, FLAG_MASK) || options_has(options, FLAG_OVER) ||
           BAD_INPUT(error, "--mask goes with --over CLIP");
}

static bool simulate(const Options *options, Error *error)
{
    const char *path = options->operands.items[0];
    const bool of_clip = !file_is_folder(path) && !cli_is_graph(path);
    Delivery delivery;
    Session session;
    bool done = delivery_begin(&delivery, options, error) && check_flags(options, of_clip, error) &&
                (of_clip ? cli_open(&session, path, options, error)
                         : cli_start_blank(&session, options, error));
    if (done) {
        Scene *scene = open_scene(&session, options, of_clip, error);
        cli_say_notes(path, &session.notes);
        done = scene && report(scene, &delivery, error);
        scene_free(scene);
        session_free(&session);
    }
    return delivery_finish(&delivery, done, error);
}

static void describe_inputs(Buffer *out)
{
    buffer_add(out,
               "\nInputs, for --set and for lines of --inputs such as \"1.5 speed=4.3 jump\":\n"
               "  speed=N                blocks a second; a player walks at 4.3\n"
               "  heading=DEGREES        0 is south, 90 west\n"
               "  look_yaw=DEGREES, look_pitch=DEGREES, target=X,Y,Z, target=none\n"
               "  jump, drop=BLOCKS, strafe=1, water=1, baby=1\n"
               "  v.NAME=N, q.NAME=N     any Molang name; without a value it is 1 for one tick\n"
               "  slot.NAME=CLIP         fills a graph's slot\n");
}

const Subcommand SIMULATE_SUBCOMMAND = {
    .name = "simulate",
    .usage =
        "(GRAPH | PACK --entity ID | FILE --clip NAME [--over CLIP]) --time T[,T...] [--bake CLIP]",
    .summary = "Play clips on a moving entity, through a graph or its controllers",
    .flags = FLAG(ENTITY) | FLAG(CLIP) | FLAG(OVER) | FLAG(MASK) | FLAG(TIME) | FLAG(SET) |
             FLAG(INPUTS) | FLAG(WORLD) | FLAG(BAKE) | FLAG(TO) | FLAG(TOLERANCE) | FLAG(LENGTH) |
             FLAG(BASE) | FLAG(OUTPUT) | FLAG(DRY_RUN) | PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = simulate,
    .more_help = describe_inputs,
};
