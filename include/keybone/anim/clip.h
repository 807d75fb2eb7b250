/* A clip as one target reads it: a read-only view of the clip's own copy of its text, in which
 * everything remembers the JSON node that it came from. */
#ifndef KEYBONE_ANIM_CLIP_H
#define KEYBONE_ANIM_CLIP_H

#include "keybone/anim/key.h"
#include "keybone/base/names.h"

typedef enum { LOOP_OFF, LOOP_ON, LOOP_HOLD } LoopMode;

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
    double time;           /* NAN for SKIP_BAD_TIME */
    const char *time_text; /* as it is written */
} SkippedKey;

/* A place where a clip has a fault that costs something in its target. */
typedef struct Flaw {
    Fault fault;
    const JsonNode *node;
    const char *what; /* a clause such as "the key has no value" */
    const struct Flaw *next;
} Flaw;

typedef struct {
    ChannelKind kind;
    const JsonNode *node; /* NULL if it is not written */
    bool constant;        /* one value for the whole clip, held as a key at 0 */
    const Key *keys;      /* by time, no two at one time */
    size_t count;
    const Key *unsorted; /* the keys as the target plays them, where that is another order */
    size_t unsorted_count;
    bool lost;         /* the target loads it without its keys, so the default plays */
    const Turn *turns; /* in place of keys */
    size_t turn_count;
    const SkippedKey *skipped;
    size_t skipped_count;
    AxisSet unkeyed_axes;  /* every key skips them, so the game keeps its own pose there */
    bool skips_its_value;  /* it is one number or string, which the target does not play */
    const char *bone_name; /* NULL if it is not a channel of a clip */
    /* NULL, or the bone's rest angles if its keys are joined as orientations, by the shortest arc.
     */
    const Vec3 *slerp_rest;
} Channel;

typedef struct {
    const char *name; /* as the target reads it, which may not be how the node spells it */
    const JsonNode *node;
    bool relative_to_entity;
    bool is_null_object; /* a project's handle for IK, which no game knows of */
    Channel channels[CHANNEL_COUNT];
} Bone;

typedef enum { EFFECT_SOUND, EFFECT_PARTICLE, EFFECT_TIMELINE, EFFECT_COUNT } EffectKind;

/* All the effects of one kind at one time. */
typedef struct {
    const JsonNode *node;
    const char *time_text; /* as it is written */
    bool has_time;         /* false if that is no number, and then the entry never plays */
    double time;
} Effect;

typedef struct {
    const JsonNode *node;  /* NULL if it is not written */
    bool has_content;      /* something is written in it, though perhaps not as entries */
    const Effect *entries; /* in file order */
    size_t count;
} EffectTrack;

/* A place on the ruler that the animator has marked. It does not play. */
typedef struct {
    const JsonNode *node;
    double time;
    const char *name; /* "" if it has none */
} Marker;

typedef enum {
    PROPERTY_TIME_UPDATE,
    PROPERTY_BLEND_WEIGHT,
    PROPERTY_START_DELAY,
    PROPERTY_LOOP_DELAY,
    PROPERTY_OVERRIDE,
    PROPERTY_FACE,
    PROPERTY_COUNT
} ClipProperty;

/* How a clip is spelled in its file; see keybone/format/format.h. */
typedef struct Format Format;

/* What the rest of a file says about how to read its clips. The file's table of clips shares it
 * with those clips, which may outlast the table, and the last of them frees it. */
typedef struct {
    Arena arena;
    void *content;
    void (*free_content)(void *content); /* NULL if all of that is in the arena */
    size_t holders;
} FileHeader;

/* Which runtime reads a file. */
typedef struct {
    const Target *target;
    unsigned engine; /* see MolangDialect */
} Runtime;

typedef struct {
    Arena arena;
    const Format *format;
    FileHeader *header;      /* NULL if it stands alone */
    const void *format_data; /* whatever else its format needs in order to change it */
    Runtime runtime;
    const char *name;
    const char *text;
    const JsonNode *node;
    LoopMode loop;
    double loop_start;    /* seconds; where a loop goes on from after its end */
    double length;        /* seconds; 0 if the clip runs on without end */
    bool length_written;  /* and used by the target */
    bool runs_on;         /* its clock goes on past `length`, which is only where its keys end */
    double unused_length; /* one that is written but that the target ignores, or 0 */
    double last_key_time;
    const Bone *bones;
    size_t bone_count;
    NameIndex bone_index; /* in any letter case */
    unsigned molang_uses; /* of all its values together */
    EffectTrack effects[EFFECT_COUNT];
    const Marker *markers; /* in file order */
    size_t marker_count;
    bool has_unsolved_ik; /* its project has null objects that pull on chains of bones */
    const JsonNode *properties[PROPERTY_COUNT]; /* NULL where one is not written */
    /* The clip's own pivots and links between bones, or else its file's. NULL if there are none. */
    const JsonNode *pivots, *parents;
    const JsonNode *file_pivots, *file_parents;
    const Flaw *flaws; /* a list, from the one that was read last */
    /* NULL, or why the game would not play the clip at all, and then what that fault costs. */
    const char *dropped;
    Cost dropped_cost;
    struct BakedCache *baked_cache; /* filled on demand; see baked_easing.h */
} Clip;

/* A timeline may also hold commands, events and flags. */
bool effect_text_is_molang(const char *text);

/* Gives up one holder's share. `header` may be NULL. */
void file_header_release(FileHeader *header);

void clip_free(Clip *clip);
/* Prefers the exact spelling. NULL if there is none. */
const Bone *clip_find_bone(const Clip *clip, const char *name);
/* The same, but in the exact case if the target needs that. */
const Bone *clip_find_played_bone(const Clip *clip, const char *name);
/* Whether the clip brings a pivot of that name along, which the rig need not have. */
bool clip_adds_pivot(const Clip *clip, const char *name);
/* A note on what a picture of the clip leaves out, or NULL. */
const char *clip_unshown_note(const Clip *clip);
/* The time of its last key or effect. */
double clip_last_entry_time(const Clip *clip);
/* A list of turns counts as one key. */
size_t clip_key_count(const Clip *clip);
/* Calls `visit` for every value written in Molang; `key` is NULL for a turn. */
typedef void MolangVisitor(void *context, const Bone *bone, const Channel *channel, const Key *key,
                           const Part *part);
void clip_each_molang(const Clip *clip, MolangVisitor *visit, void *context);
/* Adds, sorted, the names that its Molang reads, clocks aside. */
void clip_list_inputs(const Clip *clip, Strings *names);

/* Whether Bedrock allows the name. */
bool clip_name_is_legal(const char *name);
/* Whether it can be the path of a resource id, which has only a-z, 0-9, '_', '.', '-' and '/'. */
bool clip_name_is_id(const char *name);

MolangDialect runtime_dialect(Runtime runtime);
/* The name that the target gives a bone that is written so. It may be the very pointer. */
const char *bone_played_name(Arena *arena, const Target *target, const char *written);
/* The target plays the kinds of channel below this one. */
ChannelKind channel_kinds_of(const Target *target);
const char *channel_name(ChannelKind kind);
/* Gives CHANNEL_COUNT for any other name. */
ChannelKind channel_named(const char *name);
double channel_default(ChannelKind kind);
/* How many of the channel's units count as one degree of tolerance. */
double channel_unit(ChannelKind kind);
bool channel_is_empty(const Channel *channel);
/* Whether a mirror between left and right changes the sign on that axis. */
bool mirror_negates(ChannelKind kind, size_t axis);
/* How many keys are at or before the time. */
size_t keys_up_to(const Key *keys, size_t count, double time);
/* "off", "on" or "hold". */
const char *loop_name(LoopMode loop);

#endif
