/* Keeps track of which scene is on the editor's stage, and of how far it has played. */
#include "stage_view.h"

#include "cursor.h"
#include "overlay.h"
#include "panes/preview_scene.h"
#include "playback.h"

#include "keybone/base/clock.h"

#include <math.h>

void stage_view_clear(StageView *view)
{
    scene_free(view->scene);
    image_free(&view->texture);
    *view = (StageView){0};
}

static void resume(StageView *view)
{
    view->running = true;
    view->last_frame = clock_now();
}

void stage_view_show(Editor *editor, Scene *scene, bool steering)
{
    StageView *view = editor->stage;
    if (scene != view->scene) {
        stage_view_clear(view);
        preview_drop_pose(preview_of(editor));
        view->scene = scene;
        view->rig_changes = stage_view_rig_changes(editor->session);
    }
    view->shown = true;
    view->steering = steering;
    resume(view);
}

/* While the stage is paused and a clip is being edited, that clip follows the playhead. */
const StageFrame *stage_view_frame(Editor *editor)
{
    StageView *view = editor->stage;
    const bool scrubs = !view->running && !view->steering;
    stage_scrub(view->scene->stage, scrubs ? editor->session->selection.clip : NULL,
                editor->cursor->time);
    Scene *scene = view->scene;
    if (scene->document)
        scene_use_base(scene, preview_base_choice(editor, scene->document));
    scene->stand_in = trial_clip(editor);
    const StageFrame *frame = scene_frame(scene, view->time);
    scene->stand_in = NULL;
    return frame;
}

/* A long gap between frames, as when the program was suspended, counts as two seconds at most. */
void stage_view_advance(Editor *editor)
{
    static const double longest_step = 2;
    StageView *view = editor->stage;
    if (!view->shown || !view->running)
        return;
    const double now = clock_now();
    view->time += fmin(now - view->last_frame, longest_step) * editor->playback->speed;
    view->last_frame = now;
}

void stage_view_toggle_pause(StageView *view)
{
    if (view->running)
        view->running = false;
    else
        resume(view);
}

/* Revisions and versions only grow, so their sum changes whenever one of them does. */
uint64_t stage_view_rig_changes(const Session *session)
{
    uint64_t changes = 0;
    for (size_t i = 0; i < session->workspace.documents.count; i++) {
        const Document *document = session->workspace.documents.items[i];
        if (document->is_rig)
            changes += document->file.revision;
        else if (resolver_rig_is_given(document->resolver))
            changes += document_rig_version(document, NULL);
    }
    return changes;
}

/* A controller that plays nothing is left out, unless all nodes are asked for. */
StageLines stage_view_lines(const StageView *view)
{
    StageLines lines = {0};
    size_t kept = 0;
    stage_describe(view->scene->stage, view->all_nodes, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        const StageLine *line = &lines.items[i];
        const bool has_children = i + 1 < lines.count && lines.items[i + 1].depth > line->depth;
        const bool is_idle_controller = line->state && !has_children;
        if (view->all_nodes || !is_idle_controller)
            lines.items[kept++] = *line;
    }
    lines.count = kept;
    return lines;
}

bool stage_view_fills_screen(const Editor *editor)
{
    const bool covered = editor->overlay && editor->overlay->cover != COVERS_FOOTER;
    return editor->stage->steering && !covered;
}
