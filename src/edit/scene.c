#include "keybone/scene.h"

#include "keybone/file.h"
#include "keybone/text.h"

#include <stdlib.h>
#include <string.h>

bool scene_is_graph_text(const char *text)
{
    return strstr(text, "\"" GRAPH_MARK "\"") && !strstr(text, "\"bones\"");
}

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

static Scene *create(Session *session)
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

static Scene *finish(Scene *scene, bool ready)
{
    scene_free(ready ? NULL : scene);
    return ready ? scene : NULL;
}

/* A rig that the user has given stands in for the scene's own. */
static StageSetting setting_for(Scene *scene, Runtime runtime)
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

static bool fail_in(const GraphFile *graph, const JsonNode *at, Error *error)
{
    error_locate(error, graph->path, graph->text, graph->length,
                 (size_t)(at->member_start - graph->text));
    return false;
}

/* A graph may come from anyone, so it reaches no further than its pack, or its own folder. */
static char *path_beside(Scene *scene, const GraphFile *graph, const JsonNode *node, Error *error)
{
    const char *name = json_string(&scene->arena, node);
    char *folder = path_folder(graph->path);
    char *above = pack_around(graph->path);
    char *manifest = path_join(above, "manifest.json");
    char *path = !name                      ? NULL
                 : strchr(graph->path, '/') ? path_join(folder, name)
                                            : mem_strdup(name);
    if (!path || name[0] == '/' ||
        !file_is_in_pack(path, file_is_regular(manifest) ? above : folder)) {
        error_set(error, ERROR_INPUT, "there is no file '%s' in the graph's folder or its pack",
                  name ? name : "");
        fail_in(graph, node, error);
        mem_replace_string(&path, NULL);
    }
    free(manifest);
    free(above);
    free(folder);
    return path;
}

static bool open_clip_files(Scene *scene, const GraphFile *graph, Error *error)
{
    const Document *open = scene->session->document;
    const JsonNode *clips = json_get(graph->root, "clips");
    const bool listed = json_is(clips, JSON_ARRAY);
    OpenOptions how = {.target = open->target_source == TARGET_GIVEN ? open->runtime.target : NULL};
    for (const JsonNode *item = listed ? clips->first : clips; item;
         item = listed ? item->next : NULL) {
        char *path = path_beside(scene, graph, item, error);
        Document *document = path ? document_open(path, how, error) : NULL;
        free(path);
        if (!document)
            return false;
        ARRAY_PUSH(scene->sources, (SceneSource){document, false});
    }
    if (scene->sources.count == 0)
        error_set(error, ERROR_INPUT, "a graph needs 'clips', the animation files that it plays");
    return scene->sources.count > 0 || fail_in(graph, graph->root, error);
}

static bool find_graph_rig(Scene *scene, const GraphFile *graph, Error *error)
{
    Document *first = scene->sources.items[0].document;
    const JsonNode *member = json_get(graph->root, "rig");
    const char *name = json_string(&scene->arena, member);
    if (member) {
        char *path = name && (text_equal(name, "player") || text_equal(name, "bedrock-player"))
                         ? mem_strdup(name)
                         : path_beside(scene, graph, member, error);
        const bool loaded = path && document_load_rig(first, path, NULL, error);
        free(path);
        if (!loaded)
            return false;
    }
    scene->files.rig = document_copy_rig(scene->session->document, document_rig(first));
    scene->files.texture =
        scene->files.rig ? pack_find_texture(scene->files.rig, first->path, NULL) : NULL;
    return true;
}

/* Their inputs are tried on the stage, so that a fault shows now and not when the key is pressed.
 */
static bool read_keys(Scene *scene, const GraphFile *graph, Error *error)
{
    JSON_EACH (entry, json_get(graph->root, "keys")) {
        const SceneKey key = {entry->name, json_string(&scene->arena, json_get(entry, "label")),
                              json_string(&scene->arena, json_get(entry, "set"))};
        if (!key.key || !key.label || !key.inputs)
            error_set(error, ERROR_INPUT,
                      "a key reads like \"f\": {\"label\": \"strike\", \"set\": \"v.strike\"}");
        if (!key.key || !key.label || !key.inputs ||
            !stage_add_inputs(scene->stage, 0, key.inputs, error))
            return fail_in(graph, entry, error);
        ARRAY_PUSH(scene->keys, key);
    }
    stage_rewind(scene->stage, false);
    return true;
}

static bool parse_graph(Scene *scene, const char *path, Buffer *text, GraphFile *graph,
                        Error *error)
{
    *graph = (GraphFile){.path = path, .length = text->length};
    graph->text = buffer_move_to_arena(text, &scene->arena);
    graph->root = json_parse(&scene->arena, path ? path : "", graph->text, graph->length,
                             JSON_DEPTH_LIMIT, error);
    return graph->root &&
           (json_get(graph->root, GRAPH_MARK) ||
            BAD_INPUT(error, "%s is not a graph: it lacks \"" GRAPH_MARK "\": 1", path));
}

static bool stage_graph(Scene *scene, const GraphFile *graph, Error *error)
{
    const StageSetting setting = setting_for(scene, scene->sources.items[0].document->runtime);
    scene->stage = stage_for_graph(&setting, graph, error);
    return scene->stage != NULL;
}

Scene *scene_for_graph(Session *session, const char *path, Error *error)
{
    Scene *scene = create(session);
    Buffer text = {0};
    GraphFile graph;
    path = scene->graph_path = arena_strdup(&scene->arena, path);
    scene->title = path_name(path);
    const bool ready =
        file_read(path, &text, error) && parse_graph(scene, path, &text, &graph, error) &&
        open_clip_files(scene, &graph, error) && find_graph_rig(scene, &graph, error) &&
        stage_graph(scene, &graph, error) && read_keys(scene, &graph, error);
    buffer_free(&text);
    return finish(scene, ready);
}

static void add_member(Buffer *text, const char *before, const char *value)
{
    buffer_add(text, before);
    json_quote(text, value);
}

static void write_quick_graph(const char *clip, const char *under, const char *bone, Buffer *text)
{
    add_member(
        text,
        "{\"" GRAPH_MARK "\": 1, \"nodes\": {\"clip\": {\"type\": \"animation\", \"clip\": ", clip);
    if (under) {
        add_member(text, "}, \"under\": {\"type\": \"animation\", \"clip\": ", under);
        buffer_add(text, "}, \"over\": {\"type\": \"blend\", \"from\": \"under\", \"to\": "
                         "\"clip\", \"weight\": 1");
    }
    if (under && bone)
        add_member(text, ", \"mask\": ", bone);
    buffer_printf(text, "}, \"result\": {\"type\": \"result\", \"input\": \"%s\"}}}",
                  under ? "over" : "clip");
}

Scene *scene_for_clip(Session *session, const char *under, const char *bone, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return NULL;
    Scene *scene = create(session);
    Document *open = session->document;
    Buffer text = {0};
    GraphFile graph;
    for (size_t i = 0; i < session->workspace.documents.count; i++)
        if (session->workspace.documents.items[i] != open)
            ARRAY_PUSH(scene->sources, (SceneSource){session->workspace.documents.items[i], true});
    ARRAY_PUSH(scene->sources, (SceneSource){open, true});
    scene->title = under ? arena_printf(&scene->arena, "%s over %s", clip->name, under)
                         : arena_strdup(&scene->arena, clip->name);
    scene->files.rig = document_copy_rig(open, document_rig(open));
    scene->files.texture =
        scene->files.rig ? pack_find_texture(scene->files.rig, open->path, clip->name) : NULL;
    write_quick_graph(clip->name, under, bone, &text);
    const StageSetting setting = setting_for(scene, open->runtime);
    scene->stage = parse_graph(scene, NULL, &text, &graph, error)
                       ? stage_for_graph(&setting, &graph, error)
                       : NULL;
    return finish(scene, scene->stage != NULL);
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
        else if (!strstr(error.message, "not an animation file"))
            strings_add(&scene->session->notes, error.message);
    }
    strings_free(&paths);
}

Scene *scene_for_entity(Session *session, const EntityRequest *request, Error *error)
{
    Scene *scene = create(session);
    if (!entity_files_load(request, &scene->files, &session->notes, error))
        return finish(scene, false);
    if (request->base)
        open_pack_clips(scene, request->base);
    open_pack_clips(scene, request->pack);
    char *manifest = path_join(request->pack, "manifest.json");
    const StageSetting setting = setting_for(
        scene, (Runtime){target_get(TARGET_BEDROCK), pack_place_of(manifest).runtime.engine});
    free(manifest);
    scene->title = scene->files.id;
    scene->stage = stage_for_entity(&setting, scene->files.description, &scene->files.controllers,
                                    &session->notes, error);
    return finish(scene, scene->stage != NULL);
}
