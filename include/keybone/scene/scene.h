/* A stage with the files that it plays. Where one of them is open in the session, it plays the
 * unsaved text. */
#ifndef KEYBONE_SCENE_SCENE_H
#define KEYBONE_SCENE_SCENE_H

#include "keybone/edit/session.h"
#include "keybone/pack/entity_files.h"
#include "keybone/scene/scene_base.h"

/* A key that a graph gives to the editor. */
typedef struct {
    const char *key, *label, *inputs;
} SceneKey;

typedef struct {
    Document *document;
    bool borrowed;      /* from the session */
    bool was_abandoned; /* at the last frame its file was gone, and so its clips did not count */
} SceneSource;

typedef struct {
    Session *session;
    Stage *stage;
    const char *title;
    const char *graph_path; /* or NULL */
    ARRAY(SceneKey) keys;
    EntityFiles files; /* of a graph, only the rig and its texture */
    ARRAY(SceneSource) sources;
    NameIndex source_index; /* where each clip was last found */
    uint64_t revisions;     /* of all the sources together, when the bones were listed */
    size_t documents_seen;
    const Clip *stand_in; /* is played in place of the clip of its name, unless it is NULL */

    /* A scene of one clip has that clip's document and name, and may be given its base. */
    Document *document;
    const char *clip;
    SceneBase *base; /* or NULL */
    BaseChoice base_choice;

    Arena arena;
} Scene;

bool scene_is_graph_text(const char *text);

/* Each gives NULL on failure. The session must outlive the scene. */
Scene *scene_for_graph(Session *session, const char *path, Error *error);
Scene *scene_for_entity(Session *session, const EntityRequest *request, Error *error);
/* Plays the session's clip. If `under` is given, it plays over that clip; if `bone` is given too,
 * it moves only that bone and its children. */
Scene *scene_for_clip(Session *session, const char *under, const char *bone, Error *error);
void scene_free(Scene *scene);
/* Has a scene that scene_for_clip made play its clips over their base. It does nothing to others.
 */
void scene_use_base(Scene *scene, const BaseChoice *choice);

/* As stage_frame, but it heeds what has been edited since the last. */
NEVER_NULL const StageFrame *scene_frame(Scene *scene, double time);
/* The file that has a clip, and the clip's full name; NULL if there is none. */
const Document *scene_find_clip(Scene *scene, const char *name, const char **full_name);

/* Whether the scene's graph or entity names the clip. `clip` may be NULL. */
bool scene_plays(Scene *scene, const char *clip);

/* NULL if there is none. */
const Clip *scene_clip(Scene *scene, const char *name);

#endif
