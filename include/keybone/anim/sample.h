/* What a clip's channels are worth at a time, by the rules of its target. */
#ifndef KEYBONE_ANIM_SAMPLE_H
#define KEYBONE_ANIM_SAMPLE_H

#include "keybone/anim/clip.h"

/* How much is shown and compared of a clip that runs on without end. */
#define ENDLESS_SECONDS 4.0

/* A bone's three channels, in the file's signs. */
typedef struct {
    Vec3 channel[CHANNEL_COUNT];
} BoneValues;

typedef struct {
    const Target *target;
    bool loops;
    double length;
    MolangScope *scope;
    Vec3 rest; /* what `this` reads in the channel being sampled */
    /* The game reads a Bézier from a table, in small steps. With this the true curve plays instead,
     * so that an edit which keeps the curve is not baked for the sake of those steps. */
    bool ideal_beziers;
    /* Only with this does a jump at its exact time follow JUMP_HALFWAY or JUMP_AFTER_KEY. It is
     * for showing a pose. An edit would take that value for the start of a segment. */
    bool blurs_jumps;
} Sampler;

Sampler sampler_for(const Clip *clip, MolangScope *scope);
BoneValues bone_values_default(void);
/* Lays one clip's values over others: position and rotation add, and scale multiplies. */
void bone_values_add(BoneValues *sum, const BoneValues *values, double weight);

/* The place in the clip after it has played for so long: a loop wraps, others stop at the end. */
double clip_local_time(const Clip *clip, double elapsed);
/* Whether the target has stopped playing the clip by then, so that it moves nothing. */
bool clip_has_ended(const Clip *clip, double elapsed);
/* Its length, or ENDLESS_SECONDS. */
double clip_span(const Clip *clip);

/* Whether a spline joins two neighbouring keys. */
bool segment_is_smooth(const Target *target, const Key *from, const Key *to);
/* Whether the segment is bent by a spline or an easing. */
bool segment_is_curved(const Target *target, const Key *from, const Key *to);
/* The four values that shape the segment from keys[index]; the outer two matter to a spline. */
void segment_controls(const Sampler *sampler, const Key *keys, size_t count, size_t index,
                      const Value *controls[4]);

/* Whether the splines at each end of a loop take their shape from the keys at its other end. */
bool splines_cross_seam(const Sampler *sampler);

/* Gives keys[index] with one value for both sides if the target never plays its jump. */
Key key_as_played(const Target *target, const Key *keys, size_t count, size_t index);
/* Whether the channel is still moving at a time after its last key. */
bool keys_overshoot_at(const Target *target, const Key *keys, size_t count, double time);

/* Whether the target takes the part for radians when it is an outer control of a rotation spline.
 */
bool outer_control_is_raw(const Target *target, const Part *part);

/* These take local times, and set the scope's anim_time. */
Vec3 value_sample(const Value *value, const Sampler *sampler, double time);
Vec3 channel_sample(const Channel *channel, const Sampler *sampler, double time);

/* Fills in one BoneValues for each of the clip's bones. `rests`, if given, has what `this` reads
 * in each. The caller sets the scope's life_time. */
void clip_sample(const Clip *clip, double local_time, MolangScope *scope, const BoneValues *rests,
                 BoneValues *out);

#endif
