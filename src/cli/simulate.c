/* `keybone simulate`: plays a scene, and prints it at the given times or bakes it into a clip. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "made_clip.h"
#include "moments.h"
#include "output.h"
#include "scenes.h"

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
        moment_describe_bone(bones, frame->bones[i].name, &frame->bones[i].values, false);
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
    const Vec3 scale = stage_frame_total_scale(frame);
    if (stage_frame_is_scaled(frame))
        buffer_printf(out, "  scale %s %s %s\n", number_fixed(scale.axis[0], 4).text,
                      number_fixed(scale.axis[1], 4).text, number_fixed(scale.axis[2], 4).text);
    ARRAY_EACH (const StageLine, line, *lines) {
        buffer_printf(out, "  %5.2f %*s", line->weight, (int)line->depth * 2, "");
        cli_add_column(out, line->name, 0);
        if (line->state) {
            buffer_add(out, " in ");
            cli_add_column(out, line->state, 0);
        }
        if (line->clip)
            buffer_printf(out, " at %s s", number_fixed(line->time, 3).text);
        buffer_add_char(out, '\n');
    }
    for (size_t i = 0; i < frame->bone_count; i++) {
        const MovedBone *bone = &frame->bones[i];
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            const Vec3 value = bone->values.channel[kind];
            if (vec3_distance(value, bone_values_default().channel[kind]) > 0)
                moment_add_row(out, bone->name, channel_name(kind), value);
        }
    }
    if (pose)
        moment_add_pivots(out, pose);
}

/* One of the times that were asked for, and its output: `sample` with --json, or else `table`. */
typedef struct {
    double time;
    size_t place; /* in the order that was asked for */
    cJSON *sample;
    Buffer table;
} Wanted;

static int compare_times(const void *a, const void *b)
{
    const Wanted *first = a;
    const Wanted *second = b;
    if (first->time == second->time)
        return 0;
    return first->time < second->time ? -1 : 1;
}

static int compare_places(const void *a, const void *b)
{
    const Wanted *first = a;
    const Wanted *second = b;
    return first->place > second->place ? 1 : -1;
}

/* The caller frees the pose. */
static Pose *world_pose(Scene *scene, const StageFrame *frame)
{
    Pose *pose = pose_create(frame->rig);
    /* Scripts that read the output multiply it by entity.scale, so that is left out here. */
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

static bool print_samples(Scene *scene, const TimeList *times, Delivery *delivery, Error *error)
{
    const Options *options = delivery->options;
    const bool to_file = !delivery_prints(delivery);
    Buffer text = {0};
    add_samples(scene, options, times, to_file ? &text : &delivery->printed);
    cli_say_notes(options->operands.items[0], &scene->session->notes);
    bool done = true;
    if (to_file)
        done = delivery_add_by_product(delivery, &text, error);
    buffer_free(&text);
    return done;
}

static bool report_at(Scene *scene, const TimeList *times, Delivery *delivery, Error *error)
{
    const Options *options = delivery->options;
    if (!cli_steer(scene, options, error))
        return false;
    ARRAY_EACH (const double, time, *times)
        if (*time < 0 || *time > STAGE_SECONDS_LIMIT)
            return BAD_INPUT(error, "--time must be from 0 to %g seconds", STAGE_SECONDS_LIMIT);
    if (options_has(options, FLAG_WORLD) && !scene->files.rig)
        return BAD_INPUT(error, "--world needs a rig, and none was found; give one with --rig");
    if (options_has(options, FLAG_BAKE))
        return bake(scene, times, delivery, error);
    return print_samples(scene, times, delivery, error);
}

static bool report(Scene *scene, Delivery *delivery, Error *error)
{
    TimeList times = {0};
    bool done = cli_times(delivery->options, &times, error);
    if (done)
        done = report_at(scene, &times, delivery, error);
    ARRAY_FREE(times);
    return done;
}

static Scene *open_clip_scene(Session *session, const Options *options, Error *error)
{
    const Clip *clip = cli_clip(session, options, error);
    if (!clip)
        return NULL;
    selection_set_clip(&session->selection, clip->name);
    return scene_for_clip(session, options_text(options, FLAG_OVER),
                          options_text(options, FLAG_MASK), error);
}

static Scene *open_scene(Session *session, const Options *options, bool is_animation_file,
                         Error *error)
{
    const char *path = options->operands.items[0];
    if (is_animation_file)
        return open_clip_scene(session, options, error);
    if (!file_is_folder(path))
        return scene_for_graph(session, path, error);
    const EntityRequest request = {.index = pack_index_create(options_text(options, FLAG_BASE)),
                                   .pack = path,
                                   .id = options_text(options, FLAG_ENTITY)};
    Scene *scene = scene_for_entity(session, &request, error);
    pack_index_free(request.index);
    return scene;
}

static bool check_flags(const Options *options, bool is_animation_file, Error *error)
{
    const bool bakes_a_length =
        options_has(options, FLAG_BAKE) && options_has(options, FLAG_LENGTH);
    if (!options_has(options, FLAG_TIME) && !bakes_a_length)
        return BAD_INPUT(error, "simulate needs --time T[,T...]");
    if (options_has(options, FLAG_ENTITY) && !file_is_folder(options->operands.items[0]))
        return BAD_INPUT(error, "--entity needs a pack's folder, and %s is none",
                         options->operands.items[0]);
    if (!is_animation_file && (options_has(options, FLAG_CLIP) || options_has(options, FLAG_OVER)))
        return BAD_INPUT(error,
                         "--clip and --over go with an animation file, not a graph or a pack");
    if (options_has(options, FLAG_TO) && !options_has(options, FLAG_BAKE))
        return BAD_INPUT(error, "--to goes with --bake CLIP");
    if (options_has(options, FLAG_MASK) && !options_has(options, FLAG_OVER))
        return BAD_INPUT(error, "--mask goes with --over CLIP");
    return true;
}

static bool open_and_report(Delivery *delivery, Error *error)
{
    const Options *options = delivery->options;
    const char *path = options->operands.items[0];
    const bool is_animation_file = !file_is_folder(path) && !cli_is_graph(path);
    if (!check_flags(options, is_animation_file, error))
        return false;
    Session session;
    const bool opened = is_animation_file ? cli_open(&session, path, options, error)
                                          : cli_start_blank(&session, options, error);
    if (!opened)
        return false;
    Scene *scene = open_scene(&session, options, is_animation_file, error);
    cli_say_notes(path, &session.notes);
    bool done = false;
    if (scene)
        done = report(scene, delivery, error);
    scene_free(scene);
    session_free(&session);
    return done;
}

static bool simulate(const Options *options, Error *error)
{
    Delivery delivery;
    bool done = delivery_begin(&delivery, options, error);
    if (done)
        done = open_and_report(&delivery, error);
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
