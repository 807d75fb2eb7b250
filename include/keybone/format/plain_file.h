/* A clip of numbers alone, made from nothing, and the animation file that holds just that clip. */
#ifndef KEYBONE_FORMAT_PLAIN_FILE_H
#define KEYBONE_FORMAT_PLAIN_FILE_H

#include "keybone/anim/fit.h"
#include "keybone/json/json_edit.h"

typedef struct {
    const char *name;
    bool relative_to_entity;
    FitKeys keys[CHANNEL_COUNT]; /* a lone key is a constant */
} PlainBone;

/* Zeroed, it is empty. It plays by the rules of the reference target. */
typedef struct {
    Arena arena;
    ARRAY(PlainBone) bones;
    double length;           /* in seconds */
    LoopMode loop;           /* LOOP_ON or LOOP_HOLD */
    bool smooth;             /* all its keys are splines */
    const char *time_update; /* Molang for the clip's time, or NULL */
} PlainClip;

void plain_clip_free(PlainClip *clip);

/* Adds the text of a file that holds only this clip, for the reference target. */
void plain_file_write(const PlainClip *clip, Buffer *out);
/* Returns the clip of such a file, or of its export, as a value that takes the layout of whichever
 * file it is put into. It returns NULL if the text is not JSON, with an error that names `name`. */
const JsonNew *plain_file_clip(Arena *arena, const char *name, const Buffer *text, Error *error);

#endif
