/* Keys whose axes go their own ways. Such a key may have another curve on each axis, Bézier
 * handles, or no value at all on an axis. Each axis is then played from the keys that do not skip
 * it:
 *
 *     time   0     1      2
 *     X      0    skip    10     one segment, from 0 s to 2 s
 *     Y      0     4      0      two segments
 */
#ifndef KEYBONE_ANIM_AXIS_CURVE_H
#define KEYBONE_ANIM_AXIS_CURVE_H

#include "keybone/anim/sample.h"
#include "keybone/base/buffer.h"

/* What a Bézier segment takes for the handle of an end that is no Bézier key. If that is the later
 * end, it takes both: a right handle counts only on the way to another Bézier key. */
#define MISSING_LEFT_HANDLE ((Handle){.time = 0, .value = 0})
#define MISSING_RIGHT_HANDLE ((Handle){.time = 0.1, .value = 0})

/* The handles of a new Bézier key. In a project, any other key takes part in a Bézier with these.
 */
#define DEFAULT_LEFT_HANDLE ((Handle){.time = -0.1, .value = 0})
#define DEFAULT_RIGHT_HANDLE ((Handle){.time = 0.1, .value = 0})
#define DEFAULT_BEZIER                                                                             \
    ((AxisCurve){.kind = CURVE_BEZIER, .left = DEFAULT_LEFT_HANDLE, .right = DEFAULT_RIGHT_HANDLE})

/* The key's curve on one axis, whatever its kind. */
AxisCurve key_axis_curve(const Key *key, size_t axis);
/* Gives the key a curve for each axis. If those that it does not skip are one plain curve, the key
 * gets that, and nothing is allocated. */
void key_set_axis_curves(Arena *arena, Key *key, const AxisCurve curves[AXIS_COUNT]);
void key_set_axis_curve(Arena *arena, Key *key, size_t axis, AxisCurve curve);
/* For a key at either end of a baked segment: it loses the curves of its single axes, and skips
 * only the axes that the channel has no keys for. */
void key_drop_axis_details(Key *key, const Channel *channel);
bool key_has_bezier(const Key *key);
bool keys_have_bezier(const Key *keys, size_t count);
/* Whether each handle is the other turned half round. */
bool handles_are_opposite(const AxisCurve *curve);
/* Whether dragging one handle takes the other along. A project says so for each key. Elsewhere the
 * handles are linked while they are opposite. */
bool key_links_handles(const Target *target, const Key *key, size_t axis);

bool handle_equal(Handle a, Handle b);
bool axis_curve_equal(const AxisCurve *a, const AxisCurve *b);
bool axis_curve_is_straight(const AxisCurve *curve);
/* Whether the keys skip the same axes, and have the same curves on the others. */
bool key_curves_equal(const Key *a, const Key *b);
/* "bezier", "catmullrom", an easing's name or "linear". */
const char *axis_curve_name(const AxisCurve *curve);
/* Adds words such as "bezier" or "X easeInQuad, Y linear" for a key of CURVE_BY_AXIS. With
 * `in_full`, handles and arguments follow the names. */
void key_describe_axis_curves(const Key *key, bool in_full, Buffer *out);

/* The axes that every key skips, on which the game keeps its own pose. */
AxisSet keys_unkeyed_axes(const Key *keys, size_t count);
/* The nearest key that does not skip the axis: before keys[index], or from it onward. NOT_FOUND if
 * there is none. */
size_t keys_previous_on_axis(const Key *keys, size_t index, size_t axis);
size_t keys_next_on_axis(const Key *keys, size_t count, size_t index, size_t axis);

/* A cubic in the plane of time and value, whose times are seconds after its start. */
typedef struct {
    Handle point[4];
} Bezier;

bool segment_is_bezier(const Target *target, const Key *from, const Key *to, size_t axis);
/* The curve between two values that are `seconds` apart, with the keys' handles as they play. */
Bezier segment_bezier(const Target *target, const Key *from, const Key *to, size_t axis,
                      double start, double end, double seconds);
/* The value at a time, in seconds after the curve's start. */
double bezier_value(const Bezier *curve, double time);
/* The time at a parameter from 0 to 1. */
double bezier_time_at(const Bezier *curve, double parameter);
/* The part between two times, which keeps the times of the whole. */
Bezier bezier_part(const Bezier *curve, double from, double to);

/* For channel_sample. `passed` is how many of the keys are at or before the time. */
bool keys_differ_by_axis_near(const Key *keys, size_t count, size_t passed);
Vec3 keys_sample_by_axis(const Channel *channel, const Key *keys, size_t count, size_t passed,
                         const Sampler *sampler, double time);
/* Gives each skipped part the number that plays at its key's time. */
void keys_fill_skipped(const Target *target, ChannelKind kind, Key *keys, size_t count);

#endif
