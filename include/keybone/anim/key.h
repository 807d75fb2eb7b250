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

typedef enum { CHANNEL_POSITION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNEL_COUNT } ChannelKind;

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
typedef enum { CURVE_LINEAR, CURVE_SPLINE } CurveKind;

typedef struct {
    CurveKind kind;
    Easing easing; /* of the segment that arrives */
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

/* a + b * factor */
Vec3 vec3_add(Vec3 a, Vec3 b, double factor);
bool part_equal(const Part *a, const Part *b);
bool value_equal(const Value *a, const Value *b);
bool value_has_molang(const Value *value);
Value value_of(Vec3 numbers);
Value value_default(ChannelKind kind);
bool key_is_jump(const Key *key);
bool key_has_molang(const Key *key);

#endif
