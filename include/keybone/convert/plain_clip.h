/* Makes clips of numbers alone, by baking a stage or from a table of poses, and puts them into a
 * document. */
#ifndef KEYBONE_CONVERT_PLAIN_CLIP_H
#define KEYBONE_CONVERT_PLAIN_CLIP_H

#include "keybone/format/plain_file.h"
#include "keybone/scene/scene.h"

/* Adds the clip to the session's document, or replaces the one of that name, in the form that the
 * document's target plays the same. The bones are named as in `from`. */
bool plain_clip_put(Session *session, const PlainClip *clip, const char *name, const Target *from,
                    Error *error);

typedef struct {
    double length;    /* in seconds */
    double tolerance; /* in degrees */
    const Target *to;
} BakeRequest;

/* Records the scene from time 0. The caller frees the clip either way. */
bool plain_clip_bake(Scene *scene, const BakeRequest *request, PlainClip *clip, Error *error);

/* How a cycle gets from one row's pose to the next. */
typedef enum { CYCLE_STEP, CYCLE_LINEAR, CYCLE_SMOOTH } CycleLerp;

typedef struct {
    double rate;      /* rows a second, or rows a block */
    bool by_distance; /* the distance walked drives the clip, in place of the clock */
    CycleLerp lerp;
    const char *phase; /* Molang for a share of the cycle, "random", or NULL */
} CycleRequest;

/* Makes a looping clip of a table's text. `notes` hears of what was passed over. The caller frees
 * the clip either way. */
bool plain_clip_from_table(const char *path, const Buffer *text, const CycleRequest *request,
                           PlainClip *clip, Strings *notes, Error *error);

#endif
