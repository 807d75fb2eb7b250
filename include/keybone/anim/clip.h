/* A clip as one target reads it: a read-only view of the clip's own copy of its text, in which
 * everything remembers the JSON node that it came from. */
#ifndef KEYBONE_ANIM_CLIP_H
#define KEYBONE_ANIM_CLIP_H

#include "keybone/base/names.h"
#include "keybone/json/json.h"
#include "keybone/molang/molang.h"
#include "keybone/target/target.h"

enum { AXIS_COUNT = 3 };

typedef struct {
    double axis[AXIS_COUNT];
} Vec3;

typedef enum { CHANNEL_POSITION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNEL_COUNT } ChannelKind;
typedef enum { LOOP_OFF, LOOP_ON, LOOP_HOLD } LoopMode;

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

/* One entry of a rotation written as [{"y": a}, {"x": b}]. */
typedef struct {
    size_t axis;
    Part angle;
} Turn;

typedef enum { SKIP_BAD_TIME, SKIP_BAD_VALUE, SKIP_SAME_TIME } SkipReason;

/* A key that the target passes over. */
typedef struct {
    const JsonNode *node;
    SkipReason reason;
    double time; /* NAN for SKIP_BAD_TIME */
} SkippedKey;

typedef struct {
    ChannelKind kind;
    const JsonNode *node; /* NULL if it is not written */
    bool constant;        /* one value for the whole clip, held as a key at 0 */
    const Key *keys;      /* by time, no two at one time */
    size_t count;
    const Key *unsorted; /* the keys as the target plays them, where that is another order */
    size_t unsorted_count;
    const Turn *turns; /* in place of keys */
    size_t turn_count;
    const SkippedKey *skipped;
    size_t skipped_count;
} Channel;

typedef struct {
    const char *name;
    const JsonNode *node;
    bool relative_to_entity;
    Channel channels[CHANNEL_COUNT];
} Bone;

/* Which runtime reads a file. */
typedef struct {
    const Target *target;
    unsigned engine; /* see MolangDialect */
} Runtime;

typedef struct {
    Arena arena;
    Runtime runtime;
    const char *name;
    const char *text;
    const JsonNode *node;
    LoopMode loop;
    double length; /* seconds; 0 if the clip runs on without end */
    bool length_written;
    double last_key_time;
    const Bone *bones;
    size_t bone_count;
    NameIndex bone_index; /* in any letter case */
    unsigned molang_uses; /* of all its values together */
    const char *dropped;  /* NULL, or why the game would not load the clip at all */
    const JsonNode *dropped_at;
} Clip;

typedef enum { EFFECT_SOUND, EFFECT_PARTICLE, EFFECT_TIMELINE, EFFECT_COUNT } EffectKind;

/* The members that hold effects by time, for each kind; the list ends in NULL. */
extern const char *const EFFECT_MEMBERS[];
/* A timeline may also hold commands, events and flags. */
bool effect_text_is_molang(const char *text);

/* `text` is the clip's value, which must be valid JSON. The caller frees the clip. */
NEVER_NULL Clip *clip_read(const char *name, const char *text, size_t length, Runtime runtime);
void clip_free(Clip *clip);
/* Prefers the exact spelling. NULL if there is none. */
const Bone *clip_find_bone(const Clip *clip, const char *name);
/* The same, but in the exact case if the target needs that. */
const Bone *clip_find_played_bone(const Clip *clip, const char *name);
size_t clip_key_count(const Clip *clip);
/* Calls `visit` for every value written in Molang; `key` is NULL for a turn. */
typedef void MolangVisitor(void *context, const Bone *bone, const Channel *channel, const Key *key,
                           const Part *part);
void clip_each_molang(const Clip *clip, MolangVisitor *visit, void *context);
/* Adds, sorted, the names that its Molang reads, clocks aside. */
void clip_list_inputs(const Clip *clip, Strings *names);

/* Whether Bedrock allows the name. */
bool clip_name_is_legal(const char *name);

MolangDialect runtime_dialect(Runtime runtime);
const char *channel_name(ChannelKind kind);
/* Gives CHANNEL_COUNT for any other name. */
ChannelKind channel_named(const char *name);
double channel_default(ChannelKind kind);
/* How many of the channel's units count as one degree of tolerance. */
double channel_unit(ChannelKind kind);
bool channel_is_empty(const Channel *channel);
/* How many keys are at or before the time. */
size_t keys_up_to(const Key *keys, size_t count, double time);
/* "off", "on" or "hold". */
const char *loop_name(LoopMode loop);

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
