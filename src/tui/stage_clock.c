/* Which scene is on the stage, and how far it has played. */
#include "editor.h"

#include "keybone/base/clock.h"

#include <math.h>

void stage_view_free(StageView *view)
{
    scene_free(view->scene);
    image_free(&view->texture);
    *view = (StageView){0};
}

static void run_on(StageView *view)
{
    view->running = true;
    view->last_frame = clock_now();
}

void stage_view_show(Editor *editor, Scene *scene, bool steering)
{
    StageView *view = &editor->stage;
    if (scene != view->scene) {
        stage_view_free(view);
        preview_drop_pose(&editor->preview);
        view->scene = scene;
        view->rig_changes = stage_view_rig_changes(editor->session);
    }
    view->shown = true;
    view->steering = steering;
    run_on(view);
}

const StageFrame *stage_view_frame(Editor *editor)
{
    StageView *view = &editor->stage;
    const bool scrubs = !view->running && !view->steering;
    stage_scrub(view->scene->stage, scrubs ? editor->session->selection.clip : NULL,
                editor->cursor.time);
    return scene_frame(view->scene, view->time);
}

/* A long silence, as when the program was suspended, is not caught up on. */
void stage_view_advance(Editor *editor)
{
    static const double longest_step = 2;
    StageView *view = &editor->stage;
    if (!view->shown || !view->running)
        return;
    const double now = clock_now();
    view->time += fmin(now - view->last_frame, longest_step) * editor->playback.speed;
    view->last_frame = now;
}

void stage_view_toggle_pause(StageView *view)
{
    if (view->running)
        view->running = false;
    else
        run_on(view);
}

uint64_t stage_view_rig_changes(const Session *session)
{
    uint64_t changes = 0;
    for (size_t i = 0; i < session->workspace.documents.count; i++) {
        const Document *document = session->workspace.documents.items[i];
        changes += document->is_rig      ? document->revision
                   : document->rig_given ? document->rigs_taken
                                         : 0;
    }
    return changes;
}
