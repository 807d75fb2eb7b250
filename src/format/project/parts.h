/* What the files of this format share, and the functions that its table is made of. Those are
 * described in keybone/format/format.h. */
#ifndef KEYBONE_FORMAT_PROJECT_PARTS_H
#define KEYBONE_FORMAT_PROJECT_PARTS_H

#include "../scalars.h"
#include "keybone/format/project.h"
#include "keybone/format/project_outliner.h"

typedef struct {
    Outliner outliner; /* its nodes are gone, and only its strings may be used */
    const Vec3 *rests; /* for each of its bones, the rest angles in Bedrock's signs */
    bool is_version_5; /* or later; earlier keys have Bedrock's signs */
    bool allows_quaternions;
    bool has_ik;
} ProjectHeader;

/* A member of a clip's `animators`, other than that of its effects. */
typedef struct {
    const JsonNode *node;
    const OutlinerBone *group; /* NULL if it has none, and so moves nothing */
    const char *bone;          /* no other animator of the clip has this name */
} Animator;

/* A clip's `format_data`. */
typedef struct {
    const ProjectHeader *header;
    const JsonNode *holder;    /* the object of animators, or NULL */
    const JsonNode *effects;   /* the animator of effects, or NULL */
    const Animator *animators; /* in file order, even those with no keys */
    size_t animator_count;
} ProjectClip;

static inline const ProjectClip *project_clip(const Clip *clip)
{
    return clip->format_data;
}

/* The members of a data point, and those of a Bézier key in the order that they are written. */
extern const char *const POINT_AXES[AXIS_COUNT];
typedef enum { LEFT_TIME, LEFT_VALUE, RIGHT_TIME, RIGHT_VALUE, HANDLE_MEMBER_COUNT } HandleMember;
extern const char *const HANDLE_MEMBERS[HANDLE_MEMBER_COUNT];

/* header.c */

void *project_read_header(Arena *arena, const JsonNode *outline);
void project_free_header(void *header);
const Target *project_own_target(const JsonNode *outline);
/* Whether keys changed their sign on that axis in version 5. */
bool project_versions_differ(ChannelKind kind, size_t axis);
/* Whether the file's keys have the other sign than Bedrock's on that axis. */
bool project_negates(const ProjectHeader *header, ChannelKind kind, size_t axis);
/* The group or null object that has this name as a bone, or NULL. */
const OutlinerBone *project_find_group(const ProjectHeader *header, const char *bone);

/* animators.c */

const ProjectClip *project_read_animators(Clip *clip, const ProjectHeader *header);
/* The list of an animator's keys, or NULL. `animator` may be NULL. */
const JsonNode *project_keyframes(const JsonNode *animator);
/* From bones' names, in any letter case, to the clip's animators. The caller frees it. */
NameIndex project_index_animators(const Clip *clip);
/* The animator of the bone, or NULL. */
const Animator *project_find_animator(const Clip *clip, const NameIndex *index, const char *bone);

/* read_clip.c and read_key.c. What they read goes into the clip's arena. */

void project_fill_clip(Clip *clip, const void *header);
NodePlace project_place_of(Arena *arena, const Clip *clip, const JsonNode *node);
/* The kind of a keyframe, or CHANNEL_COUNT if it is of none that a bone has. */
ChannelKind project_keyframe_kind(Arena *arena, const JsonNode *keyframe);
/* Returns false if the keyframe has a time that is no number. */
bool project_keyframe_time(Arena *arena, const JsonNode *keyframe, double *time);
/* The object that holds the axes of one of a keyframe's points, or NULL if it has no such point. */
const JsonNode *project_point(const JsonNode *keyframe, size_t index);
/* Reads all of a key but its time, and what a step before it means for it. */
void project_read_key(Clip *clip, ChannelKind kind, const JsonNode *keyframe, Key *key);
/* The number of a handle that a member holds for one axis. */
double *project_handle_number(AxisCurve *curve, HandleMember member);
/* The source of an expression with the other sign. Doing it twice gives the first text back. */
const char *project_negate_molang(Arena *arena, const Molang *molang);

/* uuid.c */

/* Makes uuids that depend only on what they are for, so that a script gives the same file each time
 * it runs. */
typedef struct {
    Arena *arena;
    const char *seed;
    NameIndex taken;
    const JsonNode *unsearched; /* its uuids are yet to be added to `taken` */
} UuidMaker;

/* The uuids avoid all that are in `scope`, which may be NULL. The maker has to be freed. */
UuidMaker uuid_maker_begin(Arena *arena, const char *seed, const JsonNode *scope);
/* The same for what is added to a clip. */
UuidMaker uuid_maker_for_clip(Arena *arena, const Clip *clip);
const char *uuid_make(UuidMaker *maker, const char *purpose);
void uuid_maker_free(UuidMaker *maker);
/* Whether Blockbench takes the text for a uuid. */
bool uuid_is_valid(const char *text);

/* write_value.c, write_key.c and write_channels.c */

typedef struct {
    JsonEdit *json;
    const ProjectHeader *header;
    UuidMaker *uuids;
    bool plays_easings;
    const char *bone;
    ChannelKind kind;
    bool quotes_numbers; /* in a new point */
} KeyframeWriter;

/* A number with no exponent, which Blockbench would misread. */
JsonNew *project_new_number(Arena *arena, double number);
JsonNew *project_new_point(const KeyframeWriter *writer, const Value *value);
/* Changes the axes of a point on which the two values differ. */
void project_update_point(const KeyframeWriter *writer, const JsonNode *point, const Value *old,
                          const Value *value);
/* The members that every keyframe starts with, up to its colour. */
JsonNew *project_begin_keyframe(Arena *arena, const char *channel, JsonNew *points,
                                const char *uuid, double time);
/* In these two, a key's `pre` and `has_pre` are those of its points, whatever key is before it. */
JsonNew *project_new_key(const KeyframeWriter *writer, const Key *key);
void project_update_key(const KeyframeWriter *writer, const Key *old, const Key *key);
void project_write_channels(JsonEdit *edit, const ChannelDrafts *drafts);
const char *project_refuse_channel(const Clip *clip, const char *bone, ChannelKind kind);

/* write_animators.c. Each list of keyframes or animators is a JsonNew that has not been written. */

/* The member name and the `name` of the animator that a bone would be given. */
typedef struct {
    const char *member, *name;
} AnimatorIdentity;

AnimatorIdentity project_identity_of(const Clip *clip, const char *bone, UuidMaker *uuids);
void project_set_identity(JsonEdit *edit, const JsonNode *animator, AnimatorIdentity identity);
JsonNew *project_new_animator(Arena *arena, const char *name, const char *type, JsonNew *keyframes);
void project_add_animators(JsonEdit *edit, const Clip *clip, JsonNew *animators);
void project_add_keyframes(JsonEdit *edit, const JsonNode *animator, JsonNew *keyframes);
/* Takes all the keyframes out of an animator, and the animator too unless Blockbench would keep it.
 */
void project_empty_animator(JsonEdit *edit, const Clip *clip, const JsonNode *animator);
void project_rename_bone(JsonEdit *edit, const Clip *clip, const Bone *bone, const char *name);

/* clips.c */

void project_list_clips(Arena *arena, const JsonNode *outline, ListedClips *clips);
void project_add_empty_clip(JsonEdit *edit, const JsonNode *outline, const char *name);
void project_put_clip(JsonEdit *edit, const JsonNode *outline, const char *name,
                      const JsonNew *value, const char *after);
void project_rename_clip(JsonEdit *edit, const JsonNode *outline, const char *name,
                         const char *new_name);
void project_remove_clip(JsonEdit *edit, const JsonNode *outline, const char *name);

/* properties.c */

/* For each LoopMode, how a project spells it. */
extern const char *const PROJECT_LOOP_WORDS[];

/* Reads the loop mode, the length, the properties and the markers. */
void project_read_properties(Clip *clip);
const char *project_property_text(Arena *arena, const Clip *clip, ClipProperty property);
const char *project_differing_member(const Clip *a, const Clip *b);
void project_list_clocked_members(const Clip *clip, Strings *names);
void project_each_member_molang(const Clip *clip, Arena *arena, MemberMolangVisitor *visit,
                                void *context);
void project_set_loop(JsonEdit *edit, const Clip *clip, LoopMode loop);
void project_set_length(JsonEdit *edit, const Clip *clip, LengthChange change, double seconds);
void project_set_property(JsonEdit *edit, const Clip *clip, ClipProperty property,
                          const PropertyValue *value);
void project_move_marker(JsonEdit *edit, const Marker *marker, double time);

/* effects.c */

EffectTrack project_read_effects(Clip *clip, EffectKind kind);
EffectText project_effect_text(Arena *arena, EffectKind kind, const Effect *entry);
JsonNew *project_new_effect_keyframe(Arena *arena, UuidMaker *uuids, EffectKind kind, double time,
                                     JsonNew *points);
void project_add_effect(JsonEdit *edit, const Clip *clip, EffectKind kind, double time,
                        EffectText effect);
void project_extend_effect(JsonEdit *edit, EffectKind kind, const Effect *entry, EffectText effect);
void project_change_effect(JsonEdit *edit, EffectKind kind, const Effect *entry, EffectText effect);
void project_move_effects(JsonEdit *edit, const EffectMove *moves, size_t count);
void project_remove_effects(JsonEdit *edit, const Clip *clip, EffectKind kind,
                            const Effect *const *entries, size_t count);

/* mirror.c */

void project_mirror_clip(JsonEdit *edit, const Clip *clip, const MirrorRules *rules);

#endif
