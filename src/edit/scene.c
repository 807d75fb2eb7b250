#include "scene_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Exactly, else in another letter case, else by its last words: walk is animation.hero.walk. */
static size_t find_in(const Document *document, const char *name, bool loosely)
{
    size_t found = document_find_clip(document, name);
    for (size_t i = 0; loosely && found == NOT_FOUND && i < document->clips.count; i++) {
        const char *full = document->clips.items[i].name;
        const size_t before = strlen(full) - strlen(name);
        if (strlen(full) >= strlen(name) && (before == 0 || full[before - 1] == '.') &&
            text_equal_folded(full + before, name))
            found = i;
    }
    return found;
}

/* A later file's clip replaces an earlier one's. */
static Document *find_source(Scene *scene, const char *name, size_t *index)
{
    const size_t remembered = names_get(&scene->source_index, name);
    if (remembered != NOT_FOUND) {
        *index = find_in(scene->sources.items[remembered].document, name, true);
        if (*index != NOT_FOUND)
            return scene->sources.items[remembered].document;
    }
    for (int loosely = 0; loosely < 2; loosely++) {
        for (size_t i = scene->sources.count; i-- > 0;) {
            *index = find_in(scene->sources.items[i].document, name, loosely);
            if (*index == NOT_FOUND)
                continue;
            names_put(&scene->source_index, arena_strdup(&scene->arena, name), i);
            return scene->sources.items[i].document;
        }
    }
    return NULL;
}

const Document *scene_find_clip(Scene *scene, const char *name, const char **full_name)
{
    size_t index = 0;
    const Document *document = find_source(scene, name, &index);
    *full_name = document ? document->clips.items[index].name : NULL;
    return document;
}

bool scene_plays(Scene *scene, const char *clip)
{
    const Strings *names = stage_clip_names(scene->stage);
    const char *full_name = NULL;
    for (size_t i = 0; clip && i < names->count; i++)
        if (scene_find_clip(scene, names->items[i], &full_name) && text_equal(full_name, clip))
            return true;
    return false;
}

const Clip *scene_clip(Scene *scene, const char *name)
{
    size_t index = 0;
    Document *document = find_source(scene, name, &index);
    return document ? document_clip(document, index) : NULL;
}

static const Clip *find_clip(void *scene, const char *name)
{
    return scene_clip(scene, name);
}

static void explain_missing_clip(void *context, const char *name, Error *error)
{
    const Scene *scene = context;
    Suggestion suggestion = {.wanted = name};
    ARRAY_EACH (const SceneSource, source, scene->sources) {
        ARRAY_EACH (const ClipSlot, slot, source->document->clips) {
            suggestion_offer(&suggestion, slot->name);
            if (strrchr(slot->name, '.'))
                suggestion_offer(&suggestion, strrchr(slot->name, '.') + 1);
        }
    }
    error_set(error, ERROR_INPUT, "there is no clip '%s'%s", name,
              suggestion_text(&suggestion).text);
}

static void borrow_open_documents(Scene *scene)
{
    const Workspace *workspace = &scene->session->workspace;
    for (; scene->documents_seen < workspace->documents.count; scene->documents_seen++) {
        Document *open = workspace->documents.items[scene->documents_seen];
        ARRAY_EACH (SceneSource, source, scene->sources) {
            if (source->borrowed || !document_is_at(open, source->document->path))
                continue;
            document_free(source->document);
            *source = (SceneSource){open, true};
        }
    }
}

const StageFrame *scene_frame(Scene *scene, double time)
{
    uint64_t revisions = 0;
    borrow_open_documents(scene);
    ARRAY_EACH (const SceneSource, source, scene->sources)
        revisions += source->document->revisions_made;
    if (revisions != scene->revisions)
        stage_find_bones(scene->stage);
    scene->revisions = revisions;
    return stage_frame(scene->stage, time);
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
    ARRAY_EACH (const SceneSource, source, scene->sources)
        document_free(source->borrowed ? NULL : source->document);
    ARRAY_FREE(scene->sources);
    ARRAY_FREE(scene->keys);
    names_free(&scene->source_index);
    entity_files_free(&scene->files);
    arena_free(&scene->arena);
    free(scene);
}

Scene *scene_finish(Scene *scene, bool ready)
{
    scene_free(ready ? NULL : scene);
    return ready ? scene : NULL;
}

/* A rig that the user has given stands in for the scene's own. */
StageSetting scene_setting(Scene *scene, Runtime runtime)
{
    Document *open = scene->session->document;
    if (open->rig_given) {
        rig_free(scene->files.rig);
        rig_free(scene->files.baby_rig);
        scene->files.rig = document_copy_rig(open, document_rig(open));
        scene->files.baby_rig = NULL;
    }
    borrow_open_documents(scene);
    return (StageSetting){scene,
                          find_clip,
                          explain_missing_clip,
                          runtime,
                          scene->files.rig,
                          scene->files.baby_rig,
                          &scene->session->vars,
                          scene->session->seed};
}

static void open_pack_clips(Scene *scene, const char *pack)
{
    Strings paths = {0};
    folder_find_json(pack, "animations", &paths);
    for (size_t i = 0; i < paths.count; i++) {
        Error error;
        Document *document = document_open(
            paths.items[i], (OpenOptions){.target = target_get(TARGET_BEDROCK)}, &error);
        if (document)
            ARRAY_PUSH(scene->sources, (SceneSource){document, false});
        else if (error.content == CONTENT_UNJUDGED)
            strings_add(&scene->session->notes, error.message);
    }
    strings_free(&paths);
}

Scene *scene_for_entity(Session *session, const EntityRequest *request, Error *error)
{
    Scene *scene = scene_create(session);
    if (!entity_files_load(request, &scene->files, &session->notes, error))
        return scene_finish(scene, false);
    if (request->base)
        open_pack_clips(scene, request->base);
    open_pack_clips(scene, request->pack);
    char *manifest = path_join(request->pack, "manifest.json");
    const StageSetting setting = scene_setting(
        scene, (Runtime){target_get(TARGET_BEDROCK), pack_place_of(manifest).runtime.engine});
    free(manifest);
    scene->title = scene->files.id;
    scene->stage = stage_for_entity(&setting, scene->files.description, &scene->files.controllers,
                                    &session->notes, error);
    return scene_finish(scene, scene->stage != NULL);
}
