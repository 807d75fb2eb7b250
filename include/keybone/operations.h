/* The edits. Each acts on the session's selection and adds its changes to the pending undo step.
 * After a failure the caller rolls that step back. */
#ifndef KEYBONE_OPERATIONS_H
#define KEYBONE_OPERATIONS_H

#include "keybone/session.h"

/* Clips and bones: clip_ops.c */

bool clip_op_open(Session *session, const char *name, Error *error);
/* These open the clip that they make. */
bool clip_op_new(Session *session, const char *name, Error *error);
bool clip_op_duplicate(Session *session, const char *name, Error *error);
bool clip_op_rename(Session *session, const char *name, Error *error);
bool clip_op_delete(Session *session, Error *error);
bool clip_op_rename_bone(Session *session, const char *old_name, const char *new_name,
                         Error *error);
/* NULL takes the written length away, so that the keys decide it. */
bool clip_op_length(Session *session, const double *seconds, Error *error);
bool clip_op_loop(Session *session, LoopMode loop, Error *error);
/* Adds a clip with this text after another, or replaces the text of the one with that name. */
bool clip_op_put(Session *session, const char *name, const char *text, const char *after,
                 Error *error);

/* Values: value_ops.c */

/* Three parts as typed: a number, Molang, or "_" to keep what is there. */
typedef struct {
    const char *part[AXIS_COUNT];
} TypedValue;

typedef enum { SIDES_BOTH, SIDES_PRE, SIDES_POST } KeySides;

/* `value` is NULL to keep the value that the channel has there. */
bool key_op_insert(Session *session, const TypedValue *value, Error *error);
bool key_op_set(Session *session, KeySides sides, const TypedValue *value, Error *error);
bool key_op_offset(Session *session, KeySides sides, Vec3 amount, Error *error);
/* Gives keys a `pre` of their own, or takes it away if all of them have one. */
bool key_op_split(Session *session, Error *error);
bool key_op_delete(Session *session, Error *error);

/* Curves: curve_ops.c */

typedef enum { LERP_LINEAR, LERP_SMOOTH, LERP_STEP } LerpMode;

bool key_op_lerp(Session *session, LerpMode mode, Error *error);
bool key_op_ease(Session *session, Easing easing, Error *error);
/* How many keys key_op_ease would add where the target has no easings; NOT_FOUND if it would fail.
 */
size_t key_op_ease_cost(Session *session, Easing easing);

/* Baking: bake_ops.c. The tolerance is in degrees. */

bool key_op_bake(Session *session, double tolerance, Error *error);
bool key_op_simplify(Session *session, double tolerance, Error *error);

/* Time: time_ops.c */

bool key_op_move(Session *session, double seconds, Error *error);

/* Left and right: mirror.c and twins.c */

bool mirror_op_flip(Session *session, Error *error);

typedef struct {
    const char *clips; /* a name or a glob; NULL for every sided clip */
    const char *name;  /* for the twin of one clip; NULL to derive it */
    bool force;        /* replace a twin that differs */
    bool check_only;
} TwinRequest;

typedef enum { TWIN_ADDED, TWIN_MATCHES, TWIN_REPLACED, TWIN_DIFFERS, TWIN_MISSING } TwinOutcome;

typedef struct {
    const char *source, *twin; /* they last as long as the session */
    TwinOutcome outcome;
} TwinResult;

typedef ARRAY(TwinResult) TwinResults;

bool mirror_op_twins(Session *session, const TwinRequest *request, TwinResults *results,
                     Error *error);

#endif
