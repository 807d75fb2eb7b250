/* Changes the pose over a range of time, as `pin` does. The pose is solved at every millisecond
 * (pose_span.c), the fewest keys that follow it are chosen (pose_span_fit.c), and those take the
 * place of the old keys (pose_span_keys.c). */
#ifndef KEYBONE_EDIT_POSE_SPAN_H
#define KEYBONE_EDIT_POSE_SPAN_H

#include "poser.h"

/* Changes the poser's pose, which is `seconds` into the range. It is called in order of time. */
typedef bool SpanSolver(void *context, Poser *poser, double seconds, Error *error);

typedef struct {
    size_t bone; /* it and its ancestors may change */
    vec3s point; /* of `bone`, in its own frame, which the keys must keep in its place */
    SpanSolver *solve;
    void *context;
    double blend;  /* the most seconds that a blend in or out may take */
    bool is_quiet; /* the caller reports the result, so no note says how well it went */
} SpanEdit;

static const double USUAL_BLEND = 0.2;

/* Narrows selected times to a range within the clip. In a loop, `to` may lie past the end, which
 * means that the range goes on across the seam. */
bool pose_span_range(const Poser *poser, Times *range, Error *error);
/* Whatever the solved pose differs by at an end of the range fades away outside it. */
bool pose_span_edit(Poser *poser, Times range, const SpanEdit *edit, Error *error);

/* The rest is what the three steps share. */

/* In seconds. Times that are closer than this are one time. */
static const double SAME_TIME_SLACK = 1e-7;

typedef struct {
    double time;          /* on the clip's clock */
    bool in_range;        /* else it is part of a blend */
    BoneValues *original; /* for each bone of the path, as the pose was */
    BoneValues *solved;
    vec3s point; /* where the solved pose has the edit's point */
    Rotation orientation;
} SpanMoment;

/* A channel that changes. Its arrays have an item for each moment. */
typedef struct {
    size_t step; /* the bone's place in the path */
    ChannelKind kind;
    AxisSet molang_axes;
    AxisSet changed_axes;
    Vec3 *keyed; /* what a key there would hold; on a Molang axis, what it would add */
    bool *has_key;
    bool *needs_key;
} SpanTrack;

typedef struct {
    Poser *poser;
    const SpanEdit *edit;
    Arena arena;
    BoneList path;             /* from the root of the rig down to the edit's bone */
    ARRAY(SpanMoment) moments; /* by time */
    ARRAY(SpanTrack) tracks;
} Span;

static inline bool axis_set_has(AxisSet axes, size_t axis)
{
    return (axes >> axis & 1) != 0;
}

/* Moments come in runs, a millisecond or less apart. A range that crosses a seam has two. */
bool span_starts_run(const Span *span, size_t moment);
bool span_ends_run(const Span *span, size_t moment);
/* Places the path's bones with these values. */
void span_place(const Span *span, const BoneValues *values);
/* How far the poser's pose is from a moment's solved one, in degrees of tolerance. */
double span_miss(const Span *span, const SpanMoment *moment);

/* Makes the tracks, and chooses their keys. */
void span_fit(Span *span);
bool span_write(const Span *span, Error *error);

#endif
