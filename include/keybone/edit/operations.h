/* The edits. Each acts on the session's selection and adds its changes to the pending undo step.
 * After a failure the caller rolls that step back. */
#ifndef KEYBONE_EDIT_OPERATIONS_H
#define KEYBONE_EDIT_OPERATIONS_H

#include "keybone/edit/session.h"
#include "keybone/format/format.h"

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
/* A value of NULL or "" removes the property. */
bool clip_op_property(Session *session, ClipProperty property, const char *typed, Error *error);

typedef struct {
    const char *name, *text;
    const char *after; /* the clip that it follows, if it is new */
} ClipText;

/* Adds the clips, or replaces those that have their names. */
bool clip_op_put(Session *session, const ClipText *clips, size_t count, Error *error);

/* The same for one value that is laid out in the file's style, and goes last if it is new. */
bool clip_op_put_value(Session *session, const char *name, const JsonNew *value, Error *error);

/* The rig: reparent.c. The parent may be "none". */

bool rig_op_reparent(Session *session, const char *bone, const char *parent, Error *error);

/* Values: insert.c and value_ops.c */

/* Three parts as typed: a number, Molang, or "_" to keep what is there. */
typedef struct {
    const char *part[AXIS_COUNT];
} TypedValue;

typedef enum { SIDES_BOTH, SIDES_PRE, SIDES_POST } KeySides;

/* `value` is NULL to keep the value that the channel has there. */
bool key_op_insert(Session *session, const TypedValue *value, Error *error);
bool key_op_set(Session *session, KeySides sides, const TypedValue *value, Error *error);
bool key_op_offset(Session *session, KeySides sides, Vec3 amount, Error *error);
bool key_op_multiply(Session *session, Vec3 factors, Error *error);
/* To multiples of `step`; if that is 0, of a degree, a tenth of a pixel or a hundredth of scale. */
bool key_op_round(Session *session, double step, Error *error);
/* Sets keys to the rest pose; at one time, it inserts those that are missing. */
bool key_op_reset(Session *session, Error *error);
/* Gives keys a `pre` of their own, or takes it away if all of them have one. */
bool key_op_split(Session *session, Error *error);
bool key_op_delete(Session *session, Error *error);

/* Curves: curve_ops.c */

typedef enum { LERP_LINEAR, LERP_SMOOTH, LERP_STEP } LerpMode;

bool key_op_lerp(Session *session, LerpMode mode, Error *error);

/* With HANDLE_BOTH the right handle is given, and the left one becomes its opposite. */
typedef enum { HANDLE_LEFT, HANDLE_RIGHT, HANDLE_BOTH } HandleSide;
#define HANDLE_SIDES "left|right|both"

typedef struct {
    HandleSide side;
    double seconds; /* from the key, so not above 0 on the left and not below it on the right */
    Vec3 value;
    bool given[AXIS_COUNT]; /* the other axes stay; if none is given, only the times change */
} HandleChange;

/* In bezier_ops.c. Fails if the target has no Bézier keys. */
bool target_need_beziers(const Target *target, Error *error);
/* Makes Bézier keys of the selected ones, and moves a handle unless `change` is
 * NULL. */
bool key_op_bezier(Session *session, const HandleChange *change, Error *error);
bool key_op_ease(Session *session, Easing easing, Error *error);
/* How many keys key_op_ease would add where the target has no easings; NOT_FOUND if it would fail.
 */
size_t key_op_ease_cost(Session *session, Easing easing);
/* Makes plain keys of the baked easings that arrive at the selected keys. */
bool key_op_free_easings(Session *session, Error *error);

/* Baking: bake_ops.c. The tolerance is in degrees. */

bool key_op_bake(Session *session, double tolerance, Error *error);
bool key_op_simplify(Session *session, double tolerance, Error *error);

/* Time: time_ops.c */

bool key_op_move(Session *session, double seconds, Error *error);
bool key_op_stretch(Session *session, double factor, double about, Error *error);
/* Of keys that land on one frame, `keep_nearest` keeps one; without it they are refused. */
bool key_op_snap(Session *session, double fps, bool keep_nearest, Error *error);

/* Loops: reverse.c, shift.c and close_loop.c */

bool key_op_reverse(Session *session, Error *error);
/* Moves whole channels later; what passes the clip's end comes round to its start. */
bool key_op_shift(Session *session, double seconds, Error *error);
bool key_op_close_loop(Session *session, Error *error);
/* The phase is a share of the clip's length. */
bool mirror_op_symmetrize(Session *session, double phase, Error *error);
/* Symmetrizes the channels that differ from what they were in `before`, which may be NULL. */
bool mirror_op_keep_in_step(Session *session, const Clip *before, Error *error);

/* Between neighbours: tween.c */

/* `share` is NULL to go by each key's time. The other axes keep their values. */
bool key_op_tween(Session *session, const double *share, AxisSet axes, Error *error);
/* Selects the key that sticks out most, or the next if that one is selected. */
bool key_op_find_pop(Session *session, Error *error);
/* The axis on which one of the channel's keys sticks out most. */
size_t key_pop_axis(const Channel *channel, const Key *key);

/* clipboard.c, merge.c and effects.c */

bool key_op_copy(Session *session, bool pose, Error *error);
bool key_op_paste(Session *session, bool mirrored, Error *error);
bool clip_op_merge(Session *session, const char *name, Error *error);
/* Adds or changes the effect at the playhead, or adds one `beside` those there. A locator of NULL
 * keeps it, and "" removes it. */
bool effect_op_put(Session *session, EffectKind kind, const char *text, const char *locator,
                   bool beside, Error *error);
/* Renames every sound, particle and timeline instruction of that name in the clip. */
bool effect_op_rename(Session *session, const char *from, const char *to, Error *error);
/* NULL if there is none within reach. */
const Effect *clip_effect_at(const Clip *clip, EffectKind kind, double time);
/* What messages call that kind of effect, such as "sound_effects". */
const char *clip_effect_name(const Clip *clip, EffectKind kind);

/* Left and right: mirror.c and twins.c */

bool mirror_op_flip(Session *session, Error *error);

typedef struct {
    const char *clips; /* a name or a glob; NULL for every sided clip */
    const char *name;  /* for the twin of one clip; NULL to derive it */
    bool force;        /* replace a twin that differs */
    bool check_only;
    /* Other files, or NULL. A twin in one of the same pack is compared, but never changed. */
    struct ClipHomes *others;
} TwinRequest;

typedef enum {
    TWIN_ADDED,
    TWIN_MATCHES,
    TWIN_REPLACED,
    TWIN_DIFFERS,
    TWIN_MISSING,
    TWIN_EXEMPT /* it is missing or differs, and the project file says that it may */
} TwinOutcome;

typedef struct {
    const char *source, *twin; /* they last as long as the session */
    TwinOutcome outcome;
} TwinResult;

typedef ARRAY(TwinResult) TwinResults;

bool mirror_op_twins(Session *session, const TwinRequest *request, TwinResults *results,
                     Error *error);

#endif
