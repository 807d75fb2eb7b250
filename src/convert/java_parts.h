/* The steps of an export for Java Edition, which java_export.c calls. */
#ifndef KEYBONE_CONVERT_JAVA_PARTS_H
#define KEYBONE_CONVERT_JAVA_PARTS_H

#include "keybone/convert/java_export.h"
#include "keybone/edit/bake.h"

/* java_channel.c */

/* Whether Molang with a clock in it keeps the channel moving after its last key. */
bool java_channel_moves_on(const Channel *channel, const Target *target);
/* Makes keys that follow the baker's channel from 0 to `end`. `worst` gets how far the game is off
 * with them, which exceeds the tolerance only if no keys would do. After a refusal it has only the
 * time that was refused. The caller frees the keys either way. */
bool java_channel_convert(const Baker *baker, double end, bool loops, JavaKeys *keys,
                          Difference *worst, Error *error);

/* java_play.c */

/* What the game plays at a whole millisecond, in its own precision. */
Vec3 java_play(const JavaKeys *keys, long long millisecond);
/* The time that the game's clock then has. */
float java_clock(long long millisecond);

/* java_losses.c */

/* The names of the clips that lose each thing, so that one sentence serves them all. */
typedef enum {
    LOSS_HOLD,
    LOSS_STOP,
    LOSS_RUNNING_ON,
    LOSS_LOOP_START,
    LOSS_CLOCK,
    LOSS_WEIGHT,
    LOSS_DELAY,
    LOSS_OVERRIDE,
    LOSS_THIS,
    LOSS_RELATIVE_TO,
    LOSS_BEND,
    LOSS_LINKS,
    LOSS_IK,
    LOSS_COUNT
} Loss;

typedef struct {
    Strings clips[LOSS_COUNT];
    Strings missing_bones;
} Losses;

/* Notes what the clip has and the game has not. Effects go straight to the report. */
void java_note_losses(Document *document, const Clip *source, const JavaClip *clip, Losses *losses,
                      TidyReport *report);
/* Turns them into warnings, and frees them. */
void java_report_losses(Losses *losses, TidyReport *report);

#endif
