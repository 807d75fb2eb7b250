/* A key, and the values that it is made of. */
#ifndef KEYBONE_ANIM_KEY_H
#define KEYBONE_ANIM_KEY_H

#include "keybone/json/json.h"
#include "keybone/molang/molang.h"
#include "keybone/target/target.h"

enum { AXIS_COUNT = 3 };

typedef struct {
    double axis[AXIS_COUNT];
} Vec3;

/* Bit 0 stands for X, bit 1 for Y and bit 2 for Z. */
typedef unsigned char AxisSet;
enum { ALL_AXES = (1 << AXIS_COUNT) - 1 };

typedef enum {
    CHANNEL_POSITION,
    CHANNEL_ROTATION,
    CHANNEL_SCALE,
    CHANNEL_BEND, /* one angle, held as X. It is empty unless the target has `bends` */
    CHANNEL_COUNT
} ChannelKind;

/* One axis of a value. */
typedef struct {
    double number;        /* also what plays where the Molang is broken or not evaluated */
    const Molang *molang; /* NULL for a number */
    const JsonNode *node; /* NULL if it is not written */
} Part;

typedef struct {
    Part part[AXIS_COUNT];
} Value;

/* How the motion passes through a key. The target decides which side of the key that bends. */
typedef enum {
    CURVE_LINEAR,
    CURVE_SPLINE,
    CURVE_BEZIER, /* only in an AxisCurve, since each axis has handles of its own */
    CURVE_BY_AXIS /* only in a KeyCurve */
} CurveKind;

/* An offset from a key, in seconds and in the channel's units. */
typedef struct {
    double time, value;
} Handle;

/* A key's curve on one axis; see axis_curve.h. */
typedef struct {
    CurveKind kind;
    Easing easing;      /* of the segment that arrives, for CURVE_LINEAR */
    Handle left, right; /* for CURVE_BEZIER */
} AxisCurve;

typedef struct {
    CurveKind kind;
    Easing easing; /* of the segment that arrives; none for CURVE_BY_AXIS */
    /* For CURVE_BY_AXIS, one for each axis. Few keys have them, so they are kept in the arena of
     * the clip or the draft. Copies of a key share them, and so they are replaced, never changed.
     */
    const AxisCurve *axes;
} KeyCurve;

/* A key is written as its value alone, or as an object that has it under `post` or `vector`. */
typedef enum { KEY_BARE, KEY_POST, KEY_VECTOR } KeyForm;

/* Where a key stands in the text, and how it is spelled there. */
typedef struct {
    const JsonNode *node;
    KeyForm form;
} KeyText;

/* What only the copy of a key in a draft has. */
typedef struct {
    const struct Key *origin; /* NULL if the key is new */
    bool selected;
    bool rewrite; /* write it afresh in the plainest form */
} KeyDraft;

typedef struct Key {
    double time;
    Value pre, post; /* equal unless has_pre */
    KeyCurve curve;
    bool has_pre;
    /* A step: the next key's `pre` repeats this key's `post`. It is a relation between two keys and
     * no kind of curve, since a key that a spline arrives at can hold too. */
    bool holds;
    /* A `post` alone, which this target approaches as if `pre` were the default. */
    bool from_rest;
    /* The axes that play as if the key were not there. Their parts hold the numbers that the other
     * keys gave at this time when the clip was read. */
    AxisSet skipped_axes;
    /* It was read after a project's step key, so `pre` is the held value and is not written. */
    bool pre_is_held;
    /* A project's Bézier key whose handles are not linked. */
    bool handles_apart;
    /* A project's scale key whose axes Blockbench edits as one. */
    bool is_uniform;
    /* NULL, or the first of two points that such a key has all the same. */
    const Value *own_pre;
    KeyText text;
    KeyDraft draft;
} Key;

static inline bool key_is_smooth(const Key *key)
{
    return key->curve.kind == CURVE_SPLINE;
}

static inline void key_set_smooth(Key *key, bool smooth)
{
    key->curve.kind = smooth ? CURVE_SPLINE : CURVE_LINEAR;
}

static inline bool key_skips(const Key *key, size_t axis)
{
    return (key->skipped_axes >> axis & 1) != 0;
}

/* Whether its value and one curve do not say how the key plays. */
static inline bool key_differs_by_axis(const Key *key)
{
    return key->curve.kind == CURVE_BY_AXIS || key->skipped_axes != 0;
}

/* a + b * factor */
Vec3 vec3_add(Vec3 a, Vec3 b, double factor);
bool vec3_is_zero(Vec3 vector);
bool part_equal(const Part *a, const Part *b);
bool value_equal(const Value *a, const Value *b);
/* Whether its three axes are equal. */
bool value_is_uniform(const Value *value);
bool value_has_molang(const Value *value);
Value value_of(Vec3 numbers);
/* The numbers of a value's parts, whatever Molang they have. */
Vec3 value_numbers(const Value *value);
Value value_default(ChannelKind kind);
bool key_is_jump(const Key *key);
bool key_has_molang(const Key *key);

#endif
