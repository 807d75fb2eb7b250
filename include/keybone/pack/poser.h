/* Posers: the files in which a creature mod says which clips each pose plays. A poser names a clip
 * by its group and its short name, so q.bedrock('newt', 'swim') is the clip animation.newt.swim in
 * newt.animation.json. */
#ifndef KEYBONE_PACK_POSER_H
#define KEYBONE_PACK_POSER_H

#include "keybone/json/json.h"

/* A word in one of a poser's strings. */
typedef struct {
    const char *text;
    const char *start, *end; /* where it is written in the file's text, without its quotes */
} PoserWord;

/* One mention of a clip. Those that come from one q.array('a', 'b') share their group. */
typedef struct {
    PoserWord group, name;
    const JsonNode *string;
} PoserClip;

typedef ARRAY(PoserClip) PoserClips;

/* Whether a .json file lies where posers are read: below bedrock/posers or bedrock/KIND/posers. */
bool poser_is_at(const char *path);
/* Adds every mention of a clip, in the order of the text. `root` must be parsed to its full depth,
 * or be NULL. The words' texts are in the arena. */
void poser_list_clips(Arena *arena, const JsonNode *root, PoserClips *clips);
/* The clip's name in its animation file: "animation.GROUP.NAME". */
const char *poser_clip_name(Arena *arena, const PoserClip *clip);
/* The group of an animation file, which is its name without ".animation.json". */
const char *poser_group_of(Arena *arena, const char *path);

#endif
