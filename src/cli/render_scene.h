/* The flags of `render` that say what is shown, and from where. */
#ifndef KEYBONE_CLI_RENDER_SCENE_H
#define KEYBONE_CLI_RENDER_SCENE_H

#include "keybone/render/film.h"
#include "keybone/scene/scene_base.h"
#include "options.h"

#define RENDER_SCENE_FLAGS (FLAG(ORBIT) | FLAG(RANGE) | FLAG(HIDE) | FLAG(UNDER))

/* Applies them to a film that has its pose, clip and view. `base` must outlive the film. */
bool render_scene_apply(const Options *options, Document *document, SceneBase *base, Film *film,
                        Error *error);

#endif
