/* A format says how clips are spelled in one kind of JSON file. It reads clips from the text, and
 * turns changes to them into JSON edits. It applies nothing, and knows of no document or session.
 * Each format is one folder of src/format/ and one line of the list in format.c. */
#ifndef KEYBONE_FORMAT_FORMAT_H
#define KEYBONE_FORMAT_FORMAT_H

#include "keybone/format/channel_draft.h"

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

/* An `outline` is the root of a whole file, with nodes down to its clips' bones. */
struct Format {
    /* Whole files. */

    bool (*recognises)(const JsonNode *outline);
    /* Adds every clip in file order, even one whose name is repeated. */
    void (*list_clips)(const JsonNode *outline, ListedClips *clips);
    /* The object whose members are the clips, by their names, which lets two versions of a file be
     * merged clip by clip. It needs only the root's members. NULL if clips are not held so. */
    const JsonNode *(*clips_object)(const JsonNode *outline);
    /* Adds the bones that each clip keys, so a name may come many times. */
    void (*list_bones)(const JsonNode *outline, BoneNames *bones);
    /* Sets the signs of a target that the clips' names show, and their keys if those are parsed. */
    void (*read_signs)(const JsonNode *root, ContentSigns *signs);
    /* Whether a search of the text suggests that its keys are worth parsing for signs. */
    bool (*keys_may_tell_target)(const char *text);
    /* Gathers what the rest of the file says about how to read its clips, such as a version. It
     * must not point into the outline. NULL if each clip stands alone. */
    const void *(*read_header)(Arena *arena, const JsonNode *outline);
    /* The layout for new text in the file. */
    JsonStyle (*learn_style)(const char *text, size_t length);

    /* One clip. The edits are to the clip's own copy of its text. */

    /* Fills in a clip that has only its name, text, node and runtime. This never fails: what the
     * target passes over is listed as skipped. The header may not outlast the call. */
    void (*read_clip)(Clip *clip, const void *header);
    /* Makes the smallest change to the text that says what the drafts say. */
    void (*write_channels)(JsonEdit *edit, const ChannelDrafts *drafts);
};

/* Returns the format of a file, or NULL if it holds no clips. `outline` may be NULL. */
const Format *format_of(const JsonNode *outline);
/* For a file of no format: says what it lacks, and sets `at` to the node that is at fault. */
const char *format_explain_none(const JsonNode *outline, const JsonNode **at);
/* Reads a clip's text, which must be valid JSON. The caller frees the clip. */
NEVER_NULL Clip *format_read_clip(const Format *format, const void *header, const char *name,
                                  const char *text, size_t length, Runtime runtime);

#endif
