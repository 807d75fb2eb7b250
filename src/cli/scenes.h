/* The steps from flags to a scene that `simulate` and the editor share. */
#ifndef KEYBONE_CLI_SCENES_H
#define KEYBONE_CLI_SCENES_H

#include "keybone/edit/session.h"
#include "keybone/scene/scene.h"
#include "options.h"

/* Whether the file holds a blend graph. */
bool cli_is_graph(const char *path);
/* Starts a session that has the PLAYING_FLAGS and no file. */
bool cli_start_blank(Session *session, const Options *options, Error *error);
/* Applies --set and --inputs. */
bool cli_steer(Scene *scene, const Options *options, Error *error);

#endif
