/* The steps that every kind of scene is made in. */
#ifndef KEYBONE_SCENE_SCENE_PARTS_H
#define KEYBONE_SCENE_SCENE_PARTS_H

#include "keybone/scene/scene.h"

NEVER_NULL Scene *scene_create(Session *session);
/* Call this once the scene's sources and rigs are in place. */
StageSetting scene_setting(Scene *scene, Runtime runtime);
/* Gives the scene if it is ready. Otherwise frees it and gives NULL. */
Scene *scene_finish(Scene *scene, bool ready);

#endif
