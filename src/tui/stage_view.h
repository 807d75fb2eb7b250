/* The scene on the editor's stage, and how far it has played. */
#ifndef KEYBONE_TUI_STAGE_VIEW_H
#define KEYBONE_TUI_STAGE_VIEW_H

#include "editor.h"

#include "keybone/scene/scene.h"
#include "keybone/stage/stage.h"

struct StageView {
    Scene *scene;  /* or NULL */
    bool shown;    /* in the preview */
    bool steering; /* the keys go to the entity, and the tree stands in for the dopesheet */
    bool running;
    double time;
    double last_frame;    /* on the monotonic clock */
    size_t chosen;        /* a line of the tree */
    bool all_nodes;       /* the tree also shows the nodes that have no weight */
    uint64_t rig_changes; /* stage_view_rig_changes when the scene was made */
    Image texture;
    const Rig *textured; /* the rig that the texture was read for */
};

/* Takes the scene over. */
void stage_view_show(Editor *editor, Scene *scene, bool steering);
void stage_view_clear(StageView *view);
/* A number that changes when a rig is given or edited, which makes the scene out of date. */
uint64_t stage_view_rig_changes(const Session *session);
void stage_view_toggle_pause(StageView *view);
void stage_view_advance(Editor *editor);
/* While it is paused beside the dopesheet, the open clip is shown at the playhead. */
const StageFrame *stage_view_frame(Editor *editor);
/* The tree, without controllers that play nothing. The caller frees the array. */
StageLines stage_view_lines(const StageView *view);
/* Whether the stage's panes stand in for those that edit a clip. A list or a form brings those back
 * while it is open. */
bool stage_view_fills_screen(const Editor *editor);

#endif
