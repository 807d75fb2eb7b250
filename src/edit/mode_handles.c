/* First it works out which handles each segment is meant to play. A straight segment counts as a
 * Bézier whose handles have no length. Then each segment that plays others is mended, which may
 * turn a plain key into a Bézier key. That bends the segment on the key's other side, which is
 * mended in its turn. */
#include "mode_handles.h"

#include "axis_curves.h"
#include "keybone/base/number.h"
#include "mirror.h"

#include <math.h>
#include <stdlib.h>

enum { HANDLE_DECIMALS = 6 };
/* Handles that differ by less, in seconds and in value, are the same. */
static const double SAME_HANDLE = 1e-5;

typedef enum { SEGMENT_START, SEGMENT_END, SEGMENT_END_COUNT } SegmentEnd;

/* One axis of a segment: the right handle of its first key, and the left one of its last. */
typedef struct {
    Handle at[SEGMENT_END_COUNT];
} HandlePair;

typedef struct {
    HandlePair axis[AXIS_COUNT];
} Shape;

typedef struct {
    ClipDraft *draft;
    Key *keys;
    size_t count;
    Shape *meant; /* for the segment that leaves each key */
    size_t keys_converted;
} Fit;

static HandlePair handles_of(const Bezier *curve)
{
    const Handle *point = curve->point;
    return (HandlePair){{{point[1].time - point[0].time, point[1].value - point[0].value},
                         {point[2].time - point[3].time, point[2].value - point[3].value}}};
}

/* What would play if the segment were a Bézier. */
static HandlePair bezier_handles(const Target *target, const Key *from, size_t axis)
{
    const Key *to = from + 1;
    const Bezier curve = segment_bezier(target, from, to, axis, 0, 0, to->time - from->time);
    return handles_of(&curve);
}

static HandlePair played_handles(const Target *target, const Key *from, size_t axis)
{
    if (!segment_is_bezier(target, from, from + 1, axis))
        return (HandlePair){0};
    return bezier_handles(target, from, axis);
}

/* The handles that the replay's channel plays between two of its own times, fitted to a segment of
 * so many seconds. They stay as they are if a key lies between those times. */
static void take_source_handles(const Replay *replay, size_t axis, double from, double to,
                                double seconds, HandlePair *handles)
{
    const Channel *source = replay->channel;
    const Sampler *sampler = &replay->sampler;
    const size_t passed = keys_up_to(source->keys, source->count, (from + to) / 2);
    const size_t first = keys_previous_on_axis(source->keys, passed, axis);
    const size_t last = keys_next_on_axis(source->keys, source->count, passed, axis);
    const Key *start = first == NOT_FOUND ? NULL : &source->keys[first];
    const Key *end = last == NOT_FOUND ? NULL : &source->keys[last];
    if ((start && start->time > from + KEY_REACH) || (end && end->time < to - KEY_REACH))
        return;
    *handles = (HandlePair){0};
    if (!start || !end || !segment_is_bezier(sampler->target, start, end, axis))
        return;
    const Bezier whole = segment_bezier(
        sampler->target, start, end, axis, value_sample(&start->post, sampler, from).axis[axis],
        value_sample(&end->pre, sampler, from).axis[axis], end->time - start->time);
    const Bezier part = bezier_part(&whole, from - start->time, to - start->time);
    const double stretch = seconds / (part.point[3].time - part.point[0].time);
    const bool negates = replay->mirrored && mirror_negates(source->kind, axis);
    const HandlePair forward = handles_of(&part);
    for (SegmentEnd i = 0; i < SEGMENT_END_COUNT; i++) {
        Handle handle = forward.at[i];
        if (replay->clock.scale < 0)
            handle = (Handle){-forward.at[SEGMENT_END - i].time, forward.at[SEGMENT_END - i].value};
        handles->at[i] = (Handle){handle.time * stretch, negates ? -handle.value : handle.value};
    }
}

static void take_replayed_shape(const Replay *replay, const Key *from, Shape *shape)
{
    const MolangClock clock = replay->clock;
    const double seconds = from[1].time - from->time;
    const double half = fabs(clock.scale) * seconds / 2;
    double middle = (from->time + seconds / 2) * clock.scale + clock.offset;
    if (clock.wrap > 0)
        middle = fmod(middle, clock.wrap);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        if (replay->channel->unkeyed_axes >> axis & 1)
            shape->axis[axis] = (HandlePair){0};
        else
            take_source_handles(replay, axis, middle - half, middle + half, seconds,
                                &shape->axis[axis]);
    }
}

static bool is_same_handle(Handle a, Handle b)
{
    return fabs(a.time - b.time) < SAME_HANDLE && fabs(a.value - b.value) < SAME_HANDLE;
}

static bool is_level(const Key *from, size_t axis)
{
    return part_equal(&from->post.part[axis], &from[1].pre.part[axis]);
}

/* Whether the handle points along the straight line between the segment's keys. */
static bool is_in_line(const Key *from, size_t axis, Handle handle)
{
    const Part *start = &from->post.part[axis];
    const Part *end = &from[1].pre.part[axis];
    if (is_level(from, axis))
        return fabs(handle.value) < SAME_HANDLE;
    if (start->molang || end->molang)
        return is_same_handle(handle, (Handle){0});
    const double slope = (end->number - start->number) / (from[1].time - from->time);
    return fabs(handle.value - slope * handle.time) < SAME_HANDLE;
}

/* Along a straight line, the length of a handle makes no difference. */
static bool handle_serves(const Key *from, size_t axis, const HandlePair *meant, SegmentEnd end,
                          Handle handle)
{
    const bool is_straight = is_in_line(from, axis, meant->at[SEGMENT_START]) &&
                             is_in_line(from, axis, meant->at[SEGMENT_END]);
    return is_straight ? is_in_line(from, axis, handle) : is_same_handle(handle, meant->at[end]);
}

/* Handles have no say in a step, a spline or an easing. */
static bool takes_handles(const Target *target, const Key *from)
{
    const Key *to = from + 1;
    if (from->holds || segment_is_smooth(target, from, to))
        return false;
    return segment_is_bezier(target, from, to, 0) || to->curve.easing.family == EASING_NONE;
}

static bool plays_as_meant(const Fit *fit, size_t index)
{
    const Key *from = &fit->keys[index];
    if (!takes_handles(fit->draft->target, from))
        return true;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const HandlePair played = played_handles(fit->draft->target, from, axis);
        for (SegmentEnd end = 0; end < SEGMENT_END_COUNT; end++)
            if (!handle_serves(from, axis, &fit->meant[index].axis[axis], end, played.at[end]))
                return false;
    }
    return true;
}

static bool is_eased(const Target *target, const Key *from)
{
    return !from->holds && !segment_is_smooth(target, from, from + 1) &&
           !takes_handles(target, from);
}

/* A step goes on as a level Bézier and a jump, unless a spline would take its place. */
static bool can_become_bezier(const Fit *fit, size_t index)
{
    const Target *target = fit->draft->target;
    const Key *key = &fit->keys[index];
    if (index > 0 && is_eased(target, key - 1))
        return false;
    if (index + 1 == fit->count)
        return true;
    return key->holds ? !key_is_smooth(key + 1) : !is_eased(target, key);
}

static void give_default_handles(ClipDraft *draft, Key *key)
{
    AxisCurve curves[AXIS_COUNT];
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        curves[axis] = key_axis_curve(key, axis);
        if (curves[axis].kind != CURVE_BEZIER)
            curves[axis] = DEFAULT_BEZIER;
    }
    key_set_axis_curves(&draft->json.arena, key, curves);
}

static bool make_bezier(Fit *fit, size_t index)
{
    Key *key = &fit->keys[index];
    if (key_has_bezier(key))
        return true;
    if (!can_become_bezier(fit, index))
        return false;
    key->holds = false;
    give_default_handles(fit->draft, key);
    if (key->draft.origin)
        fit->keys_converted++;
    return true;
}

static void mend_handle(Fit *fit, size_t index, size_t axis, SegmentEnd end)
{
    Key *from = &fit->keys[index];
    const HandlePair *meant = &fit->meant[index].axis[axis];
    const Handle handle = bezier_handles(fit->draft->target, from, axis).at[end];
    if (handle_serves(from, axis, meant, end, handle) || !make_bezier(fit, index + end))
        return;
    AxisCurve curve = key_axis_curve(from + end, axis);
    Handle *changed = end == SEGMENT_START ? &curve.right : &curve.left;
    /* Adding 0 turns -0 into 0. */
    changed->value = number_round(meant->at[end].value, HANDLE_DECIMALS) + 0.0;
    if (!handle_serves(from, axis, meant, end, (Handle){handle.time, changed->value}))
        changed->time = number_round(meant->at[end].time, HANDLE_DECIMALS) + 0.0;
    key_set_axis_curve(&fit->draft->json.arena, from + end, axis, curve);
}

static void mend_segment(Fit *fit, size_t index)
{
    if (plays_as_meant(fit, index))
        return;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        for (SegmentEnd end = 0; end < SEGMENT_END_COUNT; end++)
            mend_handle(fit, index, axis, end);
    /* The fixed handles may be the right ones, but they play only beside a Bézier key. */
    if (!key_has_bezier(&fit->keys[index]) && !make_bezier(fit, index + 1))
        make_bezier(fit, index);
}

static Shape *find_meant_shapes(const Fit *fit, const Replay *replay, double from, double to)
{
    Shape *shapes = mem_alloc(fit->count, sizeof *shapes);
    for (size_t i = 0; i + 1 < fit->count; i++) {
        const Key *key = &fit->keys[i];
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            shapes[i].axis[axis] = played_handles(fit->draft->target, key, axis);
        if (key->time > from - KEY_REACH && key[1].time < to + KEY_REACH)
            take_replayed_shape(replay, key, &shapes[i]);
    }
    return shapes;
}

bool keys_fit_handles(ClipDraft *draft, Keys *keys, const Replay *replay, double from, double to)
{
    const Channel *source = replay->channel;
    if (source->slerp_rest || !keys_have_bezier(source->keys, source->count))
        return true;
    Fit fit = {.draft = draft, .keys = keys->items, .count = keys->count};
    fit.meant = find_meant_shapes(&fit, replay, from, to);
    /* One pass carries a change forward along the keys, and another carries it backward. */
    for (size_t i = 1; i < fit.count; i++)
        mend_segment(&fit, i - 1);
    for (size_t i = fit.count; i > 1; i--)
        mend_segment(&fit, i - 2);
    bool is_exact = true;
    for (size_t i = 1; i < fit.count; i++)
        is_exact = is_exact && plays_as_meant(&fit, i - 1);
    free(fit.meant);
    if (fit.keys_converted > 0)
        strings_add_once(draft->notes, "plain keys became Bézier keys, to keep the curve's shape");
    return is_exact;
}

/* Before the first key and after the last there is no curve to keep, and the new key only takes its
 * neighbour's mode. */
void keys_split_by_mode(ClipDraft *draft, const Sampler *sampler, Keys *keys, KeyRun run)
{
    Key *added = &keys->items[run.first];
    if (run.first == 0 || run.first + 1 == keys->count) {
        if (key_has_bezier(run.first == 0 ? added + 1 : added - 1))
            give_default_handles(draft, added);
        return;
    }
    const Key ends[] = {added[-1], added[run.count]};
    if (!segment_is_bezier(draft->target, &ends[0], &ends[1], 0))
        return;
    const Channel segment = {.keys = ends, .count = COUNT_OF(ends)};
    const Replay replay = {&segment, *sampler, .clock = {.scale = 1}};
    for (size_t i = 0; i < run.count; i++)
        give_default_handles(draft, &added[i]);
    keys_fit_handles(draft, keys, &replay, ends[0].time, ends[1].time);
}

void key_take_one_mode(ClipDraft *draft, Key *key)
{
    const bool has_bezier = key_has_bezier(key);
    key->skipped_axes = 0;
    if (has_bezier)
        give_default_handles(draft, key);
    else if (key->curve.kind == CURVE_BY_AXIS)
        key->curve = (KeyCurve){.kind = CURVE_LINEAR};
}
