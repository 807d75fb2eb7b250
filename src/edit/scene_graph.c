/* Scenes that are played by a graph: one from a file, or one made up for two clips. */
#include "scene_parts.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* By the text, so that a graph with a syntax error is still told from an animation file. */
bool scene_is_graph_text(const char *text)
{
    const char *mark = strstr(text, "\"" GRAPH_MARK "\"");
    const char *after = mark ? mark + strlen(GRAPH_MARK) + 2 : "";
    after += strspn(after, " \t\r\n");
    return *after == ':' && after[1 + strspn(after + 1, " \t\r\n")] != '{';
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
    const StageSetting setting = scene_setting(scene, scene->sources.items[0].document->runtime);
    scene->stage = stage_for_graph(&setting, graph, error);
    return scene->stage != NULL;
}

Scene *scene_for_graph(Session *session, const char *path, Error *error)
{
    Scene *scene = scene_create(session);
    Buffer text = {0};
    GraphFile graph;
    path = scene->graph_path = arena_strdup(&scene->arena, path);
    scene->title = path_name(path);
    const bool ready =
        file_read(path, &text, error) && parse_graph(scene, path, &text, &graph, error) &&
        open_clip_files(scene, &graph, error) && find_graph_rig(scene, &graph, error) &&
        stage_graph(scene, &graph, error) && read_keys(scene, &graph, error);
    buffer_free(&text);
    return scene_finish(scene, ready);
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
    Scene *scene = scene_create(session);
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
    const StageSetting setting = scene_setting(scene, open->runtime);
    scene->stage = parse_graph(scene, NULL, &text, &graph, error)
                       ? stage_for_graph(&setting, &graph, error)
                       : NULL;
    return scene_finish(scene, scene->stage != NULL);
}
