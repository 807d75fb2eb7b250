/* A format says how clips are spelled in one kind of JSON file. It reads clips from the text, and
 * turns changes to them into JSON edits. It applies nothing, and knows of no document or session.
 * Each format is one folder of src/format/ and one line of the list in format.c. */
#ifndef KEYBONE_FORMAT_FORMAT_H
#define KEYBONE_FORMAT_FORMAT_H

#include "keybone/format/changes.h"
#include "keybone/format/channel_draft.h"
#include "keybone/format/shape.h"

/* The name of each ClipProperty in commands and messages. The list ends in NULL. */
extern const char *const CLIP_PROPERTIES[];

/* One clip in a file's outline. */
typedef struct {
    const char *name;
    const char *name_start; /* where the name is written */
    const JsonNode *node;
} ListedClip;

typedef ARRAY(ListedClip) ListedClips;
typedef ARRAY(const char *) BoneNames;

/* Where a node of a clip lies. Each is NULL if the node is not within one. */
typedef struct {
    const Bone *bone;
    const Channel *channel;
    const Key *key;
} NodePlace;

/* `node` is a string, and `source` its decoded text. `is_value` is false for a script, whose result
 * is not used. */
typedef void MemberMolangVisitor(void *context, const JsonNode *node, const char *source,
                                 bool is_value);

/* An `outline` is the root of a whole file, with nodes down to its clips' bones. The caller has
 * checked each change, so none of these fails. An operation may be NULL only where it says so. */
struct Format {
    /* Reading a file. */

    bool (*recognises)(const JsonNode *outline);
    /* Adds every clip in file order, even one whose name is repeated. */
    void (*list_clips)(Arena *arena, const JsonNode *outline, ListedClips *clips);
    /* The member of a clip that holds its name. NULL if names stand outside their clips. */
    const char *name_member;
    /* The one target that plays the file. NULL if the format has many. */
    const Target *(*own_target)(const JsonNode *outline);
    /* The object whose members are the clips, by their names. It needs only the root's members.
     * NULL if clips are not held so. */
    const JsonNode *(*clips_object)(const JsonNode *outline);
    /* How two versions of the file's root are merged. */
    const Shape *shape;
    /* It is given whole trees, of which the base may be NULL. It may be NULL itself. */
    FileClash (*find_clash)(const JsonNode *const roots[VERSION_COUNT]);
    /* The next three serve to guess a file's target and rig, and are NULL if it states both. */
    /* Adds the bones that each clip keys, so a name may come many times. */
    void (*list_bones)(const JsonNode *outline, BoneNames *bones);
    /* Sets the signs of a target that the clips' names show, and their keys if those are parsed. */
    void (*read_signs)(const JsonNode *root, ContentSigns *signs);
    /* Whether a search of the text suggests that its keys are worth parsing for signs. */
    bool (*keys_may_tell_target)(const char *text);
    /* Gathers what the rest of the file says about how to read its clips, such as a version. It
     * must not point into the outline. NULL if each clip stands alone. */
    void *(*read_header)(Arena *arena, const JsonNode *outline);
    /* Frees what the header has outside its arena. It may be NULL. */
    void (*free_header)(void *header);
    /* The layout for new text in the file. */
    JsonStyle (*learn_style)(const char *text, size_t length);

    /* Changing a file's list of clips. These edits are to the file's text. */

    /* Adds a clip with nothing in it, after all the others. */
    void (*add_empty_clip)(JsonEdit *edit, const JsonNode *outline, const char *name);
    /* Replaces the clip of that name, or else adds one after the clip `after`, or last for NULL.
     * The value is a clip in this format, and may be the text of one with another name. */
    void (*put_clip)(JsonEdit *edit, const JsonNode *outline, const char *name,
                     const JsonNew *value, const char *after);
    /* These two also take earlier clips of the same name, which would otherwise start to play. */
    void (*rename_clip)(JsonEdit *edit, const JsonNode *outline, const char *name,
                        const char *new_name);
    void (*remove_clip)(JsonEdit *edit, const JsonNode *outline, const char *name);

    /* Reading a clip. */

    /* Fills in a clip that has only its name, text, node and runtime. What the target passes over
     * is listed as skipped. The header lasts as long as the clip. */
    void (*read_clip)(Clip *clip, const void *header);
    /* The property's value as the user would type it, or "" if it is not set. */
    const char *(*property_text)(Arena *arena, const Clip *clip, ClipProperty property);
    /* The first effect of an entry. What that lacks is NULL. */
    EffectText (*effect_text)(Arena *arena, EffectKind kind, const Effect *entry);
    /* For each EffectKind, its name in messages and in a target's clip_members; then NULL. */
    const char *const *effect_names;
    /* Names a member in which the clips differ, or returns NULL. It looks at those that b's target
     * plays, but not at the bones, the loop mode or the length. */
    const char *(*differing_member)(const Clip *a, const Clip *b);
    /* Adds the names of the played members, bones aside, whose Molang reads or sets the clock. */
    void (*list_clocked_members)(const Clip *clip, Strings *names);
    /* Visits the Molang outside the clip's bones. The arena holds the decoded texts. */
    void (*each_member_molang)(const Clip *clip, Arena *arena, MemberMolangVisitor *visit,
                               void *context);
    NodePlace (*place_of)(Arena *arena, const Clip *clip, const JsonNode *node);

    /* Changing a clip. These edits are to the clip's own copy of its text. */

    /* Says why the bone cannot have keys of that kind, or returns NULL. It may be NULL itself. */
    const char *(*refuse_channel)(const Clip *clip, const char *bone, ChannelKind kind);
    /* Makes the smallest change to the text that says what the drafts say. */
    void (*write_channels)(JsonEdit *edit, const ChannelDrafts *drafts);
    void (*rename_bone)(JsonEdit *edit, const Clip *clip, const Bone *bone, const char *name);
    void (*set_loop)(JsonEdit *edit, const Clip *clip, LoopMode loop);
    /* Only for a target that has `has_loop_start`. */
    void (*set_loop_start)(JsonEdit *edit, const Clip *clip, double seconds);
    void (*set_length)(JsonEdit *edit, const Clip *clip, LengthChange change, double seconds);
    /* A value of NULL removes the property. */
    void (*set_property)(JsonEdit *edit, const Clip *clip, ClipProperty property,
                         const PropertyValue *value);
    /* Only for a clip that has markers. */
    void (*move_marker)(JsonEdit *edit, const Marker *marker, double time);
    /* Mirrors all of the clip, even keys that its target skips. Twice gives the first text back. */
    void (*mirror_clip)(JsonEdit *edit, const Clip *clip, const MirrorRules *rules);

    /* Adds an entry at a time that has none. */
    void (*add_effect)(JsonEdit *edit, const Clip *clip, EffectKind kind, double time,
                       EffectText effect);
    /* Adds an effect to an entry, after those that it has. */
    void (*extend_effect)(JsonEdit *edit, EffectKind kind, const Effect *entry, EffectText effect);
    /* Changes an entry's first effect, and keeps whatever else that holds. */
    void (*change_effect)(JsonEdit *edit, EffectKind kind, const Effect *entry, EffectText effect);
    /* The moves are for all the entries of one kind that have a time, in their new order. */
    void (*move_effects)(JsonEdit *edit, const EffectMove *moves, size_t count);
    /* There is at least one entry. */
    void (*remove_effects)(JsonEdit *edit, const Clip *clip, EffectKind kind,
                           const Effect *const *entries, size_t count);
};

/* Returns the format of a file, or NULL if it holds no clips. `outline` may be NULL. */
const Format *format_of(const JsonNode *outline);
/* For a file of no format: says what it lacks, and sets `at` to the node that is at fault. */
const char *format_explain_none(const JsonNode *outline, const JsonNode **at);
/* Adds a unified diff of two versions of a file, in a form that suits its format. */
void format_show_change(const char *path, const Buffer *before, const Buffer *after, Buffer *out);
/* Reads a clip's text, which must be valid JSON. The caller frees the clip. */
NEVER_NULL Clip *format_read_clip(const Format *format, FileHeader *header, const char *name,
                                  const char *text, size_t length, Runtime runtime);

#endif
