/* Finds the base of a clip (keybone/rig/base_clips.h): the clips that its entity always plays, or
 * those that the user has chosen. To pose a rig with it:
 *
 *     pose_set_base(pose, scene_base_find(base, document, clip->name, &choice));
 *     pose_play(pose, clip, time, &scope);
 */
#ifndef KEYBONE_SCENE_SCENE_BASE_H
#define KEYBONE_SCENE_SCENE_BASE_H

#include "keybone/edit/session.h"
#include "keybone/rig/base_clips.h"

/* How the base differs from the one that is found. Zeroed, it does not. */
typedef struct {
    bool without_found; /* the entity's own clips are left out */
    Strings added;      /* full names. They play after the entity's */
    Strings dropped;
} BaseChoice;

void base_choice_copy(BaseChoice *to, const BaseChoice *from);
void base_choice_free(BaseChoice *choice);

/* It keeps the entity and the files that were last needed. */
typedef struct SceneBase SceneBase;

/* The session must outlive it. */
NEVER_NULL SceneBase *scene_base_create(Session *session);
void scene_base_free(SceneBase *base);

/* The base of one of a document's clips, or of its rig at rest if `clip` is NULL. Unsaved edits
 * count. The result lasts until the next call, or until a text changes. This is quick enough to
 * call for every frame. */
NEVER_NULL const BaseClips *scene_base_find(SceneBase *base, Document *document, const char *clip,
                                            const BaseChoice *choice);

/* Changes the choice by one of the user's words: "auto", "off", or a list of clips with commas
 * between them. A plain list replaces the base. In it "+NAME" adds a clip to the base as it is, and
 * "-NAME" drops one. A name may be a glob, or a clip's last words. */
bool scene_base_choose(SceneBase *base, Document *document, const char *clip, const char *word,
                       BaseChoice *choice, Error *error);

#endif
