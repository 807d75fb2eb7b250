/* The steps that every kind of scene is made in. */
#ifndef KEYBONE_SCENE_SCENE_PARTS_H
#define KEYBONE_SCENE_SCENE_PARTS_H

#include "keybone/base/text.h"
#include "keybone/scene/scene.h"

NEVER_NULL Scene *scene_create(Session *session);
/* Call this once the scene's sources and rigs are in place. */
StageSetting scene_setting(Scene *scene, Runtime runtime);
/* Gives the scene if it is ready. Otherwise frees it and gives NULL. */
Scene *scene_finish(Scene *scene, bool ready);

/* An entity's scene with no animation files yet. Gives NULL on failure. */
Scene *scene_for_entity_alone(Session *session, const EntityRequest *request, Strings *notes,
                              Error *error);

/* scene_sources.c */

/* Makes the scene's files those of the pack and its base whose text has one of the names, or all of
 * them if `names` is NULL. */
void scene_open_files_with(Scene *scene, PackIndex *index, const char *pack, const Strings *names);
/* Follows the files that the session has opened or lost. Gives whether a clip may now come from
 * another file than before. */
bool scene_update_sources(Scene *scene);
void scene_free_sources(Scene *scene);
/* Whether `name` is the full name or its last words, in any letter case. So "walk" and "Hero.Walk"
 * both match animation.hero.walk. */
bool clip_name_ends_in_words(const char *full, const char *name);
/* Offers both the full name and its last word. */
void clip_name_suggest(Suggestion *suggestion, const char *full);

/* scene_base.c */

/* Adds the full names of the clips that the clip's entity names and its pack has. */
void scene_base_list_offers(SceneBase *base, Document *document, const char *clip, Strings *names);
const Documents *scene_base_open_documents(const SceneBase *base);

#endif
