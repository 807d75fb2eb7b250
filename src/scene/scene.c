/* A scene's life, from its making to each frame. Scenes for entities are made here, and those for
 * graphs in scene_graph.c. */
#include "scene_parts.h"

#include <stdlib.h>

static const Clip *find_clip(void *scene, const char *name)
{
    return scene_clip(scene, name);
}

static void explain_missing_clip(void *context, const char *name, Error *error)
{
    const Scene *scene = context;
    Suggestion suggestion = {.wanted = name};
    ARRAY_EACH (const SceneSource, source, scene->sources)
        ARRAY_EACH (const ClipSlot, slot, source->document->clips)
            clip_name_suggest(&suggestion, slot->name);
    error_set(error, ERROR_INPUT, "there is no clip '%s'%s", name,
              suggestion_text(&suggestion).text);
}

const StageFrame *scene_frame(Scene *scene, double time)
{
    const bool sources_changed = scene_update_sources(scene);
    uint64_t revisions = 0;
    ARRAY_EACH (const SceneSource, source, scene->sources)
        revisions += source->document->file.revisions_made;
    if (sources_changed || revisions != scene->revisions || scene->stand_in)
        stage_find_bones(scene->stage);
    scene->revisions = revisions;
    if (scene->base)
        stage_set_base(scene->stage, scene_base_find(scene->base, scene->document, scene->clip,
                                                     &scene->base_choice));
    return stage_frame(scene->stage, time);
}

void scene_use_base(Scene *scene, const BaseChoice *choice)
{
    if (!scene->clip)
        return;
    if (!scene->base)
        scene->base = scene_base_create(scene->session);
    base_choice_copy(&scene->base_choice, choice);
}

Scene *scene_create(Session *session)
{
    Scene *scene = mem_alloc(1, sizeof *scene);
    scene->session = session;
    return scene;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    stage_free(scene->stage);
    scene_base_free(scene->base);
    base_choice_free(&scene->base_choice);
    scene_free_sources(scene);
    ARRAY_FREE(scene->keys);
    entity_files_free(&scene->files);
    arena_free(&scene->arena);
    free(scene);
}

Scene *scene_finish(Scene *scene, bool ready)
{
    if (ready)
        return scene;
    scene_free(scene);
    return NULL;
}

/* A rig that the user has given stands in for the scene's own. */
StageSetting scene_setting(Scene *scene, Runtime runtime)
{
    Document *open = scene->session->document;
    if (resolver_rig_is_given(open->resolver)) {
        rig_free(scene->files.rig);
        rig_free(scene->files.baby_rig);
        scene->files.rig = document_copy_rig(open, document_rig(open));
        scene->files.baby_rig = NULL;
    }
    scene_update_sources(scene);
    return (StageSetting){.context = scene,
                          .find_clip = find_clip,
                          .explain = explain_missing_clip,
                          .runtime = runtime,
                          .rig = scene->files.rig,
                          .baby_rig = scene->files.baby_rig,
                          .pinned = &scene->session->inputs.vars,
                          .seed = scene->session->inputs.seed};
}

static Scene *put_entity_on_stage(Scene *scene, const char *pack, Strings *notes, Error *error)
{
    const Runtime runtime = {target_reference(), pack_engine(pack)};
    const StageSetting setting = scene_setting(scene, runtime);
    scene->title = scene->files.id;
    scene->stage = stage_for_entity(&setting, scene->files.description, &scene->files.controllers,
                                    notes, error);
    return scene_finish(scene, scene->stage != NULL);
}

Scene *scene_for_entity(Session *session, const EntityRequest *request, Error *error)
{
    Scene *scene = scene_create(session);
    if (!entity_files_load(request, &scene->files, &session->notes, error))
        return scene_finish(scene, false);
    scene_open_files_with(scene, request->index, request->pack, NULL);
    return put_entity_on_stage(scene, request->pack, &session->notes, error);
}

Scene *scene_for_entity_alone(Session *session, const EntityRequest *request, Strings *notes,
                              Error *error)
{
    Scene *scene = scene_create(session);
    if (!entity_files_load(request, &scene->files, notes, error))
        return scene_finish(scene, false);
    return put_entity_on_stage(scene, request->pack, notes, error);
}
