/* Commands that put a scene on the stage and steer it. A scene is made from a blend graph, from an
 * entity of the pack, or from the open clip alone. stage_view.h holds it and plays it. */
#include "../panes/preview.h"
#include "../stage_view.h"
#include "groups.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/scene/scene.h"

#include <math.h>
#include <stdlib.h>

#define NODE_CHOICES "next|previous|all|open"
enum { NODE_NEXT, NODE_PREVIOUS, NODE_ALL, NODE_OPEN };

static StageView *view_of(const Call *call)
{
    const Editor *editor = call->host;
    return editor->stage;
}

/* With a NULL id, it takes the entity that names the open clip. */
static Scene *scene_of_entity(Session *session, const char *id, Error *error)
{
    const Document *document = session->document;
    char *pack = pack_around(document->file.path);
    EntityRequest request = {.pack = pack, .id = id, .file = document->file.path};
    request.index = resolver_index(document->resolver);
    /* Entities and controllers are edited in other programs, and their folders may be unwatched. */
    pack_index_refresh(request.index);
    if (!id)
        request.clip = session->selection.clip;
    Scene *scene = scene_for_entity(session, &request, error);
    free(pack);
    return scene;
}

/* The open clip plays on its entity if the pack has one, and otherwise alone. */
static Scene *scene_of_clip(Session *session, Error *error)
{
    if (target_layout(session->document->place) == PACK_OF_ENTITIES && session->selection.clip) {
        Scene *scene = scene_of_entity(session, NULL, error);
        if (scene)
            return scene;
    }
    return scene_for_clip(session, NULL, NULL, error);
}

/* The last scene is kept if it is showing or plays the open clip. After a change of rig it is made
 * anew. */
static Scene *scene_to_resume(const Editor *editor, Error *error)
{
    const StageView *view = editor->stage;
    Session *session = editor->session;
    const bool still_wanted =
        view->scene && (view->shown || scene_plays(view->scene, session->selection.clip));
    if (!still_wanted)
        return scene_of_clip(session, error);
    if (view->rig_changes == stage_view_rig_changes(session))
        return view->scene;
    if (view->scene->graph_path)
        return scene_for_graph(session, view->scene->graph_path, error);
    return scene_of_clip(session, error);
}

/* `what` is a graph's path, an entity's id, or NULL. */
static Scene *scene_to_start(const Call *call, const char *what)
{
    if (!what)
        return scene_to_resume(call->host, call->error);
    if (file_is_regular(what) || text_ends_with(what, ".json"))
        return scene_for_graph(call->session, what, call->error);
    return scene_of_entity(call->session, what, call->error);
}

/* With no argument, it resumes the scene that plays the open clip, or else makes one for it. */
static bool stage_start(const Call *call)
{
    StageView *view = view_of(call);
    const char *what = call_optional(call, 0);
    if (what && text_equal(what, "off")) {
        view->shown = false;
        view->steering = false;
        return true;
    }
    Scene *scene = scene_to_start(call, what);
    if (!scene)
        return false;
    stage_view_show(call->host, scene, true);
    return true;
}

static bool stage_over(const Call *call)
{
    const char *bone = call_optional(call, 1);
    Scene *scene = scene_for_clip(call->session, call->arguments[0], bone, call->error);
    if (!scene)
        return false;
    stage_view_show(call->host, scene, false);
    /* The entity walks, so that a clip which reads its speed moves. */
    stage_add_input(scene->stage, 0, "speed=4.3", call->error);
    return true;
}

static Scene *need_scene(const Call *call)
{
    const StageView *view = view_of(call);
    if (view->shown)
        return view->scene;
    error_set(call->error, ERROR_REFUSED, "nothing is on the stage; start it with: stage");
    return NULL;
}

static bool stage_steer(const Call *call)
{
    Scene *scene = need_scene(call);
    if (!scene)
        return false;
    for (size_t i = 0; i < call->count; i++)
        if (!stage_add_inputs(scene->stage, 0, call->arguments[i], call->error))
            return false;
    return true;
}

/* A graph is read again, since it is edited as text. */
static bool stage_restart(const Call *call)
{
    Editor *editor = call->host;
    Scene *scene = need_scene(call);
    if (!scene)
        return false;
    if (scene->graph_path)
        scene = scene_for_graph(call->session, scene->graph_path, call->error);
    if (!scene)
        return false;
    stage_rewind(scene->stage, false);
    stage_view_show(editor, scene, editor->stage->steering);
    editor->stage->time = 0;
    preview_reframe(preview_of(editor));
    return true;
}

/* Goes to the start of the next tick. The margin keeps a time that was rounded to just below a tick
 * from counting as the tick before. */
static bool stage_tick(const Call *call)
{
    static const double margin = 1e-6;
    StageView *view = view_of(call);
    const double tick = floor(view->time * TICKS_A_SECOND + margin);
    view->running = false;
    view->time = (tick + 1) / TICKS_A_SECOND;
    return need_scene(call) != NULL;
}

/* Finds the clip on the chosen line of the tree, or else the first clip below that line. It returns
 * the clip's file and sets its name, or returns NULL. */
static const Document *find_chosen_clip(const StageView *view, const char **name)
{
    StageLines lines = stage_view_lines(view);
    size_t index = view->chosen;
    while (index < lines.count && !lines.items[index].clip)
        index++;
    const Document *file = NULL;
    if (index < lines.count)
        file = scene_find_clip(view->scene, lines.items[index].clip, name);
    ARRAY_FREE(lines);
    return file;
}

static bool open_chosen_clip(const Call *call)
{
    StageView *view = view_of(call);
    /* The tree is that of the last frame that was played, so the frame is brought up to date. */
    stage_view_frame(call->host);
    const char *name = NULL;
    const Document *file = find_chosen_clip(view, &name);
    if (!file)
        return REFUSE(call->error, "no clip is playing there");
    if (!session_open(call->session, file->file.path, call->error))
        return false;
    selection_set_clip(&call->session->selection, name);
    view->steering = false;
    return true;
}

static bool stage_node(const Call *call)
{
    StageView *view = view_of(call);
    if (!need_scene(call))
        return false;
    switch (call_choice(call, 0, NODE_CHOICES)) {
    case NODE_NEXT:
        view->chosen++; /* Drawing keeps it within the list. */
        return true;
    case NODE_PREVIOUS:
        if (view->chosen > 0)
            view->chosen--;
        return true;
    case NODE_ALL:
        view->all_nodes = !view->all_nodes;
        return true;
    case NODE_OPEN:
        return open_chosen_clip(call);
    default:
        return false;
    }
}

static const Command ROWS[] = {
    {"stage", "[PATH|ENTITY|off]",
     "Open the stage, where you steer an entity and its controllers or graph play the clips",
     stage_start, NULL, 0},
    {"over", "CLIP [BONE]",
     "Preview this clip on top of another; with BONE, only on that bone and its children",
     stage_over, NULL, 0},
    {"steer", "INPUT [INPUT [INPUT]]", "Give the entity inputs, such as speed=4.3 or jump",
     stage_steer, NULL, 0},
    {"restart", "", "Start the stage again, reading its graph afresh", stage_restart, NULL, 0},
    {"tick", "", "Pause the stage, and step it by one tick", stage_tick, NULL, 0},
    {"node", NODE_CHOICES,
     "In the stage's list of what plays: move, show idle nodes too, or open the chosen clip",
     stage_node, NULL, 0},
};

const CommandGroup STAGE_COMMANDS = {"The stage", ROWS, COUNT_OF(ROWS)};
