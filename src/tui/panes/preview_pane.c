/* Where the preview stands on the screen, and what the mouse does in it. preview.c draws it. */
#include "../cursor.h"
#include "../layout.h"
#include "../overlay.h"
#include "../pane.h"
#include "../stage_view.h"
#include "divider.h"
#include "preview_parts.h"

Preview *preview_of(const Editor *editor)
{
    return pane_of(editor, &PREVIEW_PANE)->state;
}

Touch *touch_of(const Editor *editor)
{
    return &preview_of(editor)->touch;
}

PreviewScene *preview_scene_of(Preview *preview)
{
    return &preview->scene;
}

bool preview_is_full_screen(const Preview *preview)
{
    return preview->full_screen;
}

bool preview_is_spinning(const Preview *preview)
{
    return preview->spin_axis != AXIS_COUNT;
}

void preview_back_out(Preview *preview)
{
    preview->full_screen = false;
    preview->spin_axis = AXIS_COUNT;
}

static void start(Pane *pane)
{
    Preview *preview = pane->state;
    *preview = (Preview){.view_count = 1, .magnification = 1, .spin_axis = AXIS_COUNT};
}

static int width_wanted(const Editor *editor, const Preview *preview, Area screen)
{
    if (preview->full_screen && !overlay_covers_all(editor))
        return screen.width;
    return divider_preview_width(editor, screen);
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    pane->area = area_cut_right(&room->rest, width_wanted(editor, pane->state, room->screen));
    return true;
}

/* An overlay that covers the whole screen draws a preview of its own, if it wants one. */
static void draw(Editor *editor, Pane *pane)
{
    Session *session = editor->session;
    if (stage_view_fills_screen(editor))
        preview_draw(editor, pane->area, session->document, NULL, 0);
    else if (!overlay_covers_all(editor))
        preview_draw(editor, pane->area, session->document, session_clip(session),
                     editor->cursor->time);
}

static void drag(Editor *editor, Preview *preview, Mouse mouse)
{
    touch_drag(editor, &preview->touch, mouse);
    if (preview->touch.state == TOUCH_ORBITING || preview->touch.state == TOUCH_POSING)
        preview_start_draft(preview);
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    Preview *preview = pane->state;
    if (mouse.action == MOUSE_PRESS)
        touch_press(editor, &preview->touch, mouse);
    else if (mouse.action == MOUSE_DRAG)
        drag(editor, preview, mouse);
    else
        editor_run(editor, mouse.action == MOUSE_WHEEL_UP ? "magnify in" : "magnify out");
}

static void let_go(Editor *editor, Pane *pane)
{
    Preview *preview = pane->state;
    touch_release(editor, &preview->touch);
    preview->draft.is_wanted = false;
}

/* A reload ends a drag, and so does a question that comes up by itself. */
static void settle(Editor *editor, Pane *pane)
{
    Preview *preview = pane->state;
    if (editor->overlay || !pane_holds_mouse(editor, pane)) {
        touch_cancel(editor, &preview->touch);
        preview->touch.state = TOUCH_NONE;
    }
    trial_settle(editor);
}

static void free_scene(PreviewScene *scene)
{
    scene_base_free(scene->base);
    ARRAY_EACH (FileBase, file, scene->file_bases)
        base_choice_free(&file->choice);
    ARRAY_FREE(scene->file_bases);
    ARRAY_EACH (HiddenBones, entry, scene->hidden) {
        mem_free(entry->rig_id);
        mem_free(entry->rig_path);
        strings_free(&entry->bones);
    }
    ARRAY_FREE(scene->hidden);
}

static void release(Pane *pane)
{
    Preview *preview = pane->state;
    preview_drop_pose(preview);
    strings_free(&preview->muted);
    strings_free(&preview->soloed);
    touch_free(&preview->touch);
    free_scene(&preview->scene);
}

const PaneKind PREVIEW_PANE = {.state_size = sizeof(Preview),
                               .start = start,
                               .settle = settle,
                               .place = place,
                               .draw = draw,
                               .handle = handle,
                               .let_go = let_go,
                               .release = release};
