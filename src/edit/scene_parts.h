/* The steps that every kind of scene is made in. */
#ifndef KEYBONE_EDIT_SCENE_PARTS_H
#define KEYBONE_EDIT_SCENE_PARTS_H

#include "keybone/edit/scene.h"

NEVER_NULL Scene *scene_create(Session *session);
/* Once its sources and rigs are in place. */
StageSetting scene_setting(Scene *scene, Runtime runtime);
/* Frees it and gives NULL unless it is ready. */
Scene *scene_finish(Scene *scene, bool ready);

#endif
