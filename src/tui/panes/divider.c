/* The divider is the preview's first column, which the preview draws. This pane lies over that
 * column to take the mouse, and decides where it stands. */
#include "divider.h"

#include "../overlay.h"
#include "../pane.h"
#include "../rows.h"
#include "../stage_view.h"
#include "preview.h"

#include <math.h>

/* The dopesheet's side must hold the inspector's table of values. */
enum { LEAST_SCREEN_WIDTH = 64, LEAST_PREVIEW_WIDTH = 16, LEAST_SHEET_WIDTH = 40 };

typedef struct {
    /* The preview's share of the screen's width, or 0 for the default. It is not kept in columns,
     * so that it still suits the window after a resize. */
    double share;
    Area screen; /* in the last frame */
} Divider;

static Divider *divider_of(const Editor *editor)
{
    return pane_of(editor, &DIVIDER_PANE)->state;
}

/* Whether the rig is wider or longer than it is tall. This goes by the cubes as they are modelled,
 * so that the divider stays where it is whatever the pose and the view. */
static bool is_squat(const Rig *rig)
{
    double low[AXIS_COUNT] = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    double high[AXIS_COUNT] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < rig->bone_count; i++) {
        for (size_t j = 0; j < rig->bones[i].cube_count; j++) {
            const Cube *cube = &rig->bones[i].cubes[j];
            for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
                low[axis] = fmin(low[axis], cube->origin.axis[axis]);
                high[axis] = fmax(high[axis], cube->origin.axis[axis] + cube->size.axis[axis]);
            }
        }
    }
    return fmax(high[0] - low[0], high[2] - low[2]) > high[1] - low[1];
}

/* A small, upright rig gets about a third of the screen, and a large or squat one nearly half. A
 * cell is twice as tall as it is wide, so twice the height in columns is a square. */
static int default_width(const Editor *editor, Area screen)
{
    enum { WIDE_SCREEN = 100, WIDEST_STAGE_TREE = 60 };
    /* The stage's tree needs less room than the dopesheet. */
    if (stage_view_fills_screen(editor))
        return screen.width - min_int(screen.width * 11 / 20, WIDEST_STAGE_TREE);
    const Rig *rig = document_rig(editor->session->document);
    /* Beside a list that fills the screen, the list has more need of the room. */
    const bool needs_width = rig && is_squat(rig) && !overlay_covers_all(editor);
    const int percent = rows_rig_is_large(rig) || needs_width ? 42 : 35;
    const int bonus = max_int(screen.width - WIDE_SCREEN, 0) / 8;
    return min_int(screen.width * percent / 100 + bonus, screen.height * 2);
}

static int within_limits(int width, Area screen)
{
    return clamp_int(width, LEAST_PREVIEW_WIDTH, screen.width - LEAST_SHEET_WIDTH);
}

int divider_preview_width(const Editor *editor, Area screen)
{
    const double share = divider_of(editor)->share;
    if (screen.width < LEAST_SCREEN_WIDTH)
        return 0;
    if (share == 0)
        return within_limits(default_width(editor, screen), screen);
    return within_limits((int)lround(share * screen.width), screen);
}

void divider_set_share(Editor *editor, double share)
{
    divider_of(editor)->share = share;
}

bool divider_move(Editor *editor, Area screen, int columns)
{
    const int old_width = divider_preview_width(editor, screen);
    const int new_width = within_limits(old_width + columns, screen);
    if (old_width == 0 || new_width == old_width)
        return false;
    divider_set_share(editor, (double)new_width / screen.width);
    return true;
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    Divider *divider = pane->state;
    const int width = divider_preview_width(editor, room->screen);
    if (width == 0 || preview_is_full_screen(preview_of(editor)))
        return false;
    divider->screen = room->screen;
    pane->area = area_part(room->rest, room->rest.width - width, 0, 1, room->rest.height);
    return true;
}

static void handle(Editor *editor, Pane *pane, Mouse mouse)
{
    const Divider *divider = pane->state;
    const Area screen = divider->screen;
    if (mouse.action != MOUSE_DRAG)
        return;
    const int wanted = screen.width - mouse.x;
    divider_move(editor, screen, wanted - divider_preview_width(editor, screen));
}

const PaneKind DIVIDER_PANE = {.state_size = sizeof(Divider), .place = place, .handle = handle};
