/* Where the preview stands on the screen, and what the mouse does in it. preview.c draws it. */
#include "../cursor.h"
#include "../layout.h"
#include "../overlay.h"
#include "../pane.h"
#include "../stage_view.h"
#include "divider.h"
#include "preview_parts.h"

enum { ORBIT_DEGREES_PER_COLUMN = 5 };

Preview *preview_of(const Editor *editor)
{
    return pane_of(editor, &PREVIEW_PANE)->state;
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

/* A row is twice as tall as a column is wide. */
static void orbit(Editor *editor, Mouse from, Mouse to)
{
    Buffer command = {0};
    buffer_printf(&command, "orbit %d %d", (from.x - to.x) * ORBIT_DEGREES_PER_COLUMN,
                  (to.y - from.y) * 2 * ORBIT_DEGREES_PER_COLUMN);
    editor_run(editor, command.data);
    buffer_free(&command);
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    Preview *preview = pane->state;
    if (mouse.action == MOUSE_PRESS) {
        preview->pointer = mouse;
    } else if (mouse.action == MOUSE_DRAG) {
        orbit(editor, preview->pointer, mouse);
        preview->pointer = mouse;
    } else {
        editor_run(editor, mouse.action == MOUSE_WHEEL_UP ? "magnify in" : "magnify out");
    }
}

static void settle(Editor *editor, Pane *pane)
{
    (void)pane;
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
    free_scene(&preview->scene);
}

const PaneKind PREVIEW_PANE = {.state_size = sizeof(Preview),
                               .start = start,
                               .settle = settle,
                               .place = place,
                               .draw = draw,
                               .handle = handle,
                               .release = release};
