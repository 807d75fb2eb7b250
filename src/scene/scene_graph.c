/* Scenes that are played by a graph: one from a file, or one made up for two clips. */
#include "scene_parts.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* This searches the text and does not parse it, so that a graph with a syntax error is still told
 * from an animation file. A member of that name which holds an object is a clip or a bone. */
bool scene_is_graph_text(const char *text)
{
    static const char quoted_mark[] = "\"" GRAPH_MARK "\"";
    const char *mark = strstr(text, quoted_mark);
    if (!mark)
        return false;
    const char *colon = skip_spaces(mark + strlen(quoted_mark));
    return *colon == ':' && *skip_spaces(colon + 1) != '{';
}

/* Adds the node's place to an error that has been set. */
static bool fail_in(const GraphFile *graph, const JsonNode *at, Error *error)
{
    error_locate(error, graph->path, graph->text, graph->length,
                 (size_t)(at->member_start - graph->text));
    return false;
}

/* A graph may come from anyone, so it reaches no further than its pack, or its own folder if it is
 * in no pack. Gives NULL for a file beyond that. The caller frees the path. */
static char *reachable_path(const char *graph_path, const char *name)
{
    if (name[0] == '/')
        return NULL;
    char *folder = path_folder(graph_path);
    char *pack = pack_around(graph_path);
    char *manifest = path_join(pack, "manifest.json");
    const char *boundary = file_is_regular(manifest) ? pack : folder;
    char *path = strchr(graph_path, '/') ? path_join(folder, name) : mem_strdup(name);
    if (!file_is_in_pack(path, boundary))
        mem_replace_string(&path, NULL);
    free(manifest);
    free(pack);
    free(folder);
    return path;
}

/* The path of the file that a string in the graph names. The caller frees it. */
static char *path_beside(Scene *scene, const GraphFile *graph, const JsonNode *node, Error *error)
{
    const char *name = json_string(&scene->arena, node);
    char *path = name ? reachable_path(graph->path, name) : NULL;
    if (!path) {
        error_set(error, ERROR_INPUT, "there is no file '%s' in the graph's folder or its pack",
                  name ? name : "");
        fail_in(graph, node, error);
    }
    return path;
}

static bool open_clip_file(Scene *scene, const GraphFile *graph, const JsonNode *name, Error *error)
{
    char *path = path_beside(scene, graph, name, error);
    if (!path)
        return false;
    const Document *open = scene->session->document;
    OpenOptions how = {0};
    /* What the project states for the open file says nothing about this one. */
    if (open->target_source == TARGET_GIVEN && open->runtime.target != open->project.target)
        how.target = open->runtime.target;
    Document *document = document_open(path, how, error);
    free(path);
    if (!document)
        return false;
    ARRAY_PUSH(scene->sources, (SceneSource){.document = document});
    return true;
}

/* `clips` is one file's name, or a list of them. */
static bool open_clip_files(Scene *scene, const GraphFile *graph, Error *error)
{
    const JsonNode *clips = json_get(graph->root, "clips");
    if (clips && clips->kind != JSON_ARRAY)
        return open_clip_file(scene, graph, clips, error);
    JSON_EACH (name, clips)
        if (!open_clip_file(scene, graph, name, error))
            return false;
    if (scene->sources.count > 0)
        return true;
    error_set(error, ERROR_INPUT, "a graph needs 'clips', the animation files that it plays");
    return fail_in(graph, graph->root, error);
}

/* Gives the document the rig that the graph names: a built-in one, or a file. */
static bool load_named_rig(Scene *scene, const GraphFile *graph, const JsonNode *member,
                           Document *document, Error *error)
{
    const char *name = json_string(&scene->arena, member);
    if (name && rig_is_built_in(name))
        return document_load_rig(document, name, NULL, error);
    char *path = path_beside(scene, graph, member, error);
    if (!path)
        return false;
    const bool loaded = document_load_rig(document, path, NULL, error);
    free(path);
    return loaded;
}

static bool find_graph_rig(Scene *scene, const GraphFile *graph, Error *error)
{
    Document *first = scene->sources.items[0].document;
    const JsonNode *member = json_get(graph->root, "rig");
    if (member && !load_named_rig(scene, graph, member, first, error))
        return false;
    scene->files.rig = document_copy_rig(scene->session->document, document_rig(first));
    scene->files.texture = document_texture_path(first);
    return true;
}

/* Each key's inputs are tried on the stage and then dropped, so that a fault shows when the graph
 * is opened and not when the key is pressed. */
static bool read_keys(Scene *scene, const GraphFile *graph, Error *error)
{
    JSON_EACH (entry, json_get(graph->root, "keys")) {
        const SceneKey key = {entry->name, json_string(&scene->arena, json_get(entry, "label")),
                              json_string(&scene->arena, json_get(entry, "set"))};
        if (!key.key || !key.label || !key.inputs) {
            error_set(error, ERROR_INPUT,
                      "a key reads like \"f\": {\"label\": \"strike\", \"set\": \"v.strike\"}");
            return fail_in(graph, entry, error);
        }
        if (!stage_add_inputs(scene->stage, 0, key.inputs, error))
            return fail_in(graph, entry, error);
        ARRAY_PUSH(scene->keys, key);
    }
    stage_rewind(scene->stage, false);
    return true;
}

/* Takes the text from the buffer. `path` is NULL for a graph that was made up. */
static bool parse_graph(Scene *scene, const char *path, Buffer *text, GraphFile *graph,
                        Error *error)
{
    *graph = (GraphFile){.path = path, .length = text->length};
    graph->text = buffer_move_to_arena(text, &scene->arena);
    graph->root = json_parse(&scene->arena, path ? path : "", graph->text, graph->length,
                             JSON_DEPTH_LIMIT, error);
    if (!graph->root)
        return false;
    if (!json_get(graph->root, GRAPH_MARK))
        return BAD_INPUT(error, "%s is not a graph: it lacks \"" GRAPH_MARK "\": 1", path);
    return true;
}

static bool set_up_graph(Scene *scene, const GraphFile *graph, Error *error)
{
    if (!open_clip_files(scene, graph, error) || !find_graph_rig(scene, graph, error))
        return false;
    const StageSetting setting = scene_setting(scene, scene->sources.items[0].document->runtime);
    scene->stage = stage_for_graph(&setting, graph, error);
    if (!scene->stage)
        return false;
    return read_keys(scene, graph, error);
}

Scene *scene_for_graph(Session *session, const char *path, Error *error)
{
    Scene *scene = scene_create(session);
    Buffer text = {0};
    GraphFile graph;
    scene->graph_path = arena_strdup(&scene->arena, path);
    scene->title = path_name(scene->graph_path);
    const bool ready = file_read(path, &text, error) &&
                       parse_graph(scene, scene->graph_path, &text, &graph, error) &&
                       set_up_graph(scene, &graph, error);
    buffer_free(&text);
    return scene_finish(scene, ready);
}

static void add_member(Buffer *text, const char *before, const char *value)
{
    buffer_add(text, before);
    json_quote(text, value);
}

/* Writes a graph that plays `clip`: alone, or over `under`, and then only on `bone` if that is
 * given. */
static void write_clip_graph(const char *clip, const char *under, const char *bone, Buffer *text)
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
            ARRAY_PUSH(
                scene->sources,
                (SceneSource){.document = session->workspace.documents.items[i], .borrowed = true});
    ARRAY_PUSH(scene->sources, (SceneSource){.document = open, .borrowed = true});
    scene->document = open;
    scene->clip = arena_strdup(&scene->arena, clip->name);
    if (under)
        scene->title = arena_printf(&scene->arena, "%s over %s", clip->name, under);
    else
        scene->title = arena_strdup(&scene->arena, clip->name);
    scene->files.rig = document_copy_rig(open, document_rig(open));
    scene->files.texture = document_texture_path(open);
    write_clip_graph(clip->name, under, bone, &text);
    const StageSetting setting = scene_setting(scene, open->runtime);
    if (parse_graph(scene, NULL, &text, &graph, error))
        scene->stage = stage_for_graph(&setting, &graph, error);
    return scene_finish(scene, scene->stage != NULL);
}
