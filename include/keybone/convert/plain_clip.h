/* Clips of numbers alone, made from nothing: by baking a stage, or from a table of poses. */
#ifndef KEYBONE_CONVERT_PLAIN_CLIP_H
#define KEYBONE_CONVERT_PLAIN_CLIP_H

#include "keybone/anim/fit.h"
#include "keybone/edit/scene.h"

typedef struct {
    const char *name;
    bool relative_to_entity;
    FitKeys keys[CHANNEL_COUNT];
} PlainBone;

/* Zeroed, it is empty. It plays by Bedrock's rules. */
typedef struct {
    Arena arena;
    ARRAY(PlainBone) bones;
    double length;
    LoopMode loop;
    bool smooth;
    const char *time_update; /* or NULL */
} PlainClip;

void plain_clip_free(PlainClip *clip);
/* Adds the clip to the session's document, or replaces the one of that name, in the form that the
 * document's target plays the same. The bones are named as in `from`. */
bool plain_clip_put(Session *session, const PlainClip *clip, const char *name, const Target *from,
                    Error *error);

typedef struct {
    double length;
    double tolerance; /* in degrees */
    const Target *to;
} BakeRequest;

/* From time 0. */
bool plain_clip_bake(Scene *scene, const BakeRequest *request, PlainClip *clip, Error *error);

typedef struct {
    double rate; /* rows a second, or a block */
    bool by_distance;
    enum { CYCLE_STEP, CYCLE_LINEAR, CYCLE_SMOOTH } lerp;
    const char *phase; /* Molang for a share of the cycle, "random", or NULL */
} CycleRequest;

/* `notes` hears of what was passed over. */
bool plain_clip_from_table(const char *path, const Buffer *text, const CycleRequest *request,
                           PlainClip *clip, Strings *notes, Error *error);

#endif
