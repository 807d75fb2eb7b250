/* Bakes a scene into one clip. It records every bone at every millisecond, and then fits linear
 * keys to each channel's record. */
#include "keybone/convert/plain_clip.h"

#include "keybone/anim/rotation.h"
#include "keybone/base/number.h"
#include "keybone/base/progress.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES_A_SECOND = 1000, SAMPLE_LIMIT = 10000000 };
/* A change this many times those on either side of it is a jump. */
static const double JUMP_RATIO = 20;

/* A channel's values. They are not stored until they first change. */
typedef struct {
    Vec3 first;
    Vec3 *values;
    size_t count;
    double length;
} Track;

typedef struct {
    Track tracks[CHANNEL_COUNT];
    bool sometimes_relative, sometimes_plain;
    bool flattened; /* its rotation is recorded as that against its parent */
} Record;

typedef struct {
    Scene *scene;
    const BakeRequest *request;
    Record *records;
    size_t bone_count, sample_count, samples_stored;
    bool scaled; /* the entity's scripts scaled the whole model in some frame */
} Recorder;

static double time_of_sample(size_t index, double length)
{
    return fmin((double)index / SAMPLES_A_SECOND, length);
}

static Vec3 track_value(const Track *track, size_t index)
{
    return track->values ? track->values[index] : track->first;
}

static void track_add(Recorder *recorder, Track *track, Vec3 value)
{
    if (track->count == 0)
        track->first = value;
    if (!track->values && vec3_distance(value, track->first) > 1e-9) {
        recorder->samples_stored += recorder->sample_count;
        track->values = mem_alloc(recorder->sample_count, sizeof(Vec3));
        for (size_t i = 0; i < track->count; i++)
            track->values[i] = track->first;
    }
    if (track->values)
        track->values[track->count] = value;
    track->count++;
}

/* For a bone that turns relative to the entity, gives the ordinary rotation that looks the same.
 * Of the angles that do so, it picks those closest to `near`, so that the track does not flip. */
static Vec3 rotation_against_parent(const StageFrame *frame, const MovedBone *moved, Pose *pose,
                                    Vec3 near)
{
    const RigBone *bone = rig_find_bone(frame->rig, moved->name);
    Vec3 degrees = moved->values.channel[CHANNEL_ROTATION];
    const bool has_parent = bone && bone->parent != NOT_FOUND;
    if (!has_parent || !moved->relative_to_entity || pose_rig(pose) != frame->rig)
        return degrees;
    const Rotation own = rotation_from_euler(vec3_add(degrees, bone->rotation, 1));
    const Rotation against =
        rotation_multiply(rotation_inverse(pose_rotation(pose, bone->parent)), own);
    const Vec3 with_rest = rotation_to_euler(against, vec3_add(near, bone->rotation, 1));
    return vec3_add(with_rest, bone->rotation, -1);
}

static void record_frame(Recorder *recorder, const StageFrame *frame, Pose *pose)
{
    if (pose)
        pose_hold(pose, frame->bones, frame->bone_count, frame->target);
    if (stage_frame_is_scaled(frame))
        recorder->scaled = true;
    for (size_t i = 0; i < recorder->bone_count; i++) {
        Record *record = &recorder->records[i];
        const MovedBone *moved = &frame->bones[i];
        const Track *turns = &record->tracks[CHANNEL_ROTATION];
        BoneValues values = moved->values;
        if (moved->relative_to_entity)
            record->sometimes_relative = true;
        else
            record->sometimes_plain = true;
        if (record->flattened && pose) {
            Vec3 previous = values.channel[CHANNEL_ROTATION];
            if (turns->count > 0)
                previous = track_value(turns, turns->count - 1);
            values.channel[CHANNEL_ROTATION] =
                rotation_against_parent(frame, moved, pose, previous);
        }
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            track_add(recorder, &record->tracks[kind], values.channel[kind]);
    }
}

static void clear_tracks(Recorder *recorder)
{
    recorder->samples_stored = 0;
    for (size_t i = 0; i < recorder->bone_count; i++) {
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            free(recorder->records[i].tracks[kind].values);
            recorder->records[i].tracks[kind] = (Track){.length = recorder->request->length};
        }
    }
}

static bool record_all(Recorder *recorder, Pose *pose, Error *error)
{
    clear_tracks(recorder);
    for (size_t i = 0; i < recorder->sample_count; i++) {
        record_frame(recorder,
                     scene_frame(recorder->scene, time_of_sample(i, recorder->request->length)),
                     pose);
        progress_show("millisecond", i, recorder->sample_count);
        if (recorder->samples_stored > SAMPLE_LIMIT)
            return REFUSE(error,
                          "too much to bake at once; the limit is %d seconds of one moving channel",
                          SAMPLE_LIMIT / SAMPLES_A_SECOND);
    }
    return true;
}

/* One clip cannot switch relative_to on and off, and not every target has it. So if the first pass
 * finds a bone that would need it, a second pass poses the rig and records that bone's rotation
 * against its parent. */
static bool record(Recorder *recorder, Error *error)
{
    if (!record_all(recorder, NULL, error))
        return false;
    const Rig *rig = scene_frame(recorder->scene, recorder->request->length)->rig;
    bool any_flattened = false;
    for (size_t i = 0; i < recorder->bone_count; i++) {
        Record *bone = &recorder->records[i];
        const bool can_stay_relative = !bone->sometimes_plain && recorder->request->to->relative_to;
        bone->flattened = bone->sometimes_relative && !can_stay_relative;
        any_flattened = any_flattened || bone->flattened;
    }
    if (!any_flattened || !rig)
        return true;
    Pose *pose = pose_create(rig);
    const bool recorded = record_all(recorder, pose, error);
    pose_free(pose);
    return recorded;
}

/* How far the value moved from the sample before `index`; 0 beyond the track's ends. */
static double track_change(const Track *track, size_t index)
{
    if (index == 0 || index >= track->count)
        return 0;
    return vec3_distance(track->values[index - 1], track->values[index]);
}

/* The track as a curve. It is linear between samples, except that before a jump it holds its value.
 */
static Vec3 track_at(void *context, double time)
{
    const Track *track = context;
    const size_t index = (size_t)(time * SAMPLES_A_SECOND + 1e-7);
    if (index + 1 >= track->count)
        return track->values[track->count - 1];
    const double start = time_of_sample(index, track->length);
    const bool jumps =
        track_change(track, index + 1) >
        JUMP_RATIO * fmax(track_change(track, index), track_change(track, index + 2));
    const double end = time_of_sample(index + 1, track->length);
    const double share = jumps ? 0 : (time - start) / (end - start);
    const Vec3 change = vec3_add(track->values[index + 1], track->values[index], -1);
    return vec3_add(track->values[index], change, share);
}

/* A track that never changes gets one key, or none if it is at rest. */
static void fit_track(Track *track, ChannelKind kind, double tolerance, FitKeys *keys)
{
    const Vec3 start = fit_round(track->first, tolerance);
    const FitKey first = {0, start, start};
    if (track->values || vec3_distance(start, bone_values_default().channel[kind]) > 0)
        ARRAY_PUSH(*keys, first);
    if (!track->values)
        return;
    const Vec3 end = fit_round(track->values[track->count - 1], tolerance);
    FitKey last = {track->length, end, end};
    fit_curve(&(Curve){track_at, track, tolerance}, &first, &last, keys);
    ARRAY_PUSH(*keys, last);
}

static void note_effects(Scene *scene)
{
    const Strings *names = stage_clip_names(scene->stage);
    for (size_t i = 0; i < names->count; i++) {
        const Clip *clip = scene_clip(scene, names->items[i]);
        if (clip && (clip->effects[EFFECT_SOUND].node || clip->effects[EFFECT_PARTICLE].node))
            strings_printf(&scene->session->notes, "the sounds and particles of '%s' are not baked",
                           clip->name);
    }
}

/* Adds the bone to the clip, unless it stays at rest throughout. */
static void add_bone(PlainClip *clip, const char *name, Record *taken, double tolerance)
{
    PlainBone bone = {.name = arena_strdup(&clip->arena, name),
                      .relative_to_entity = taken->sometimes_relative && !taken->flattened};
    size_t key_count = 0;
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        fit_track(&taken->tracks[kind], kind, tolerance * channel_unit(kind), &bone.keys[kind]);
        key_count += bone.keys[kind].count;
    }
    /* Relative to the entity, even a rotation of 0 differs from rest. */
    if (bone.relative_to_entity && bone.keys[CHANNEL_ROTATION].count == 0)
        ARRAY_PUSH(bone.keys[CHANNEL_ROTATION], (FitKey){0});
    if (key_count > 0 || bone.relative_to_entity)
        ARRAY_PUSH(clip->bones, bone);
}

bool plain_clip_bake(Scene *scene, const BakeRequest *request, PlainClip *clip, Error *error)
{
    *clip = (PlainClip){.length = request->length, .loop = LOOP_HOLD};
    if (request->length <= 0 || request->length > BAKE_SECONDS_LIMIT)
        return BAD_INPUT(error,
                         "a bake lasts more than 0 and at most %g seconds; --time says how long",
                         BAKE_SECONDS_LIMIT);
    const StageFrame *frame = scene_frame(scene, 0);
    Recorder recorder = {.scene = scene,
                         .request = request,
                         .records = mem_alloc(frame->bone_count, sizeof(Record)),
                         .bone_count = frame->bone_count,
                         .sample_count =
                             (size_t)ceil(request->length * SAMPLES_A_SECOND - 1e-6) + 1};
    const bool recorded = record(&recorder, error);
    frame = scene_frame(scene, request->length);
    for (size_t i = 0; recorded && i < recorder.bone_count; i++)
        add_bone(clip, frame->bones[i].name, &recorder.records[i], request->tolerance);
    note_effects(scene);
    /* The entity's scripts go on scaling whatever clip it plays, so keys would scale it twice. */
    if (recorder.scaled)
        strings_add(&scene->session->notes,
                    "the scale that the entity's scripts give is not baked");
    clear_tracks(&recorder);
    free(recorder.records);
    return recorded;
}
