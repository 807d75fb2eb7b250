/* Handle mode's line below the header: the handle that the arrows move, and the mode's keys. */
#include "../cursor.h"
#include "../handles/handle_drag.h"
#include "../layout.h"
#include "../overlay.h"
#include "../pane.h"
#include "../styles.h"
#include "key_hint.h"

enum { HINTS_X = 27 };

void handle_bar_draw_hints(const Editor *editor, Area line)
{
    static const KeyHint hints[] = {
        {{"push-handle -0.005 0", "push-handle 0.005 0", "push-handle 0 1", "push-handle 0 -1"},
         "move a little"},
        {{"jump -1", "jump 1"}, "other key"},
        {{"play"}, "play"},
        {{"undo"}, "undo"},
        {{"write"}, "save"}};
    key_hints_draw_footer(editor, line, hints, COUNT_OF(hints), "handles off");
}

static void draw(Editor *editor, Pane *pane)
{
    ShownHandle handle = {0};
    Buffer state = {0};
    const HandleDrag *drag = handle_drag_of(editor);
    if (!handle_chosen(editor, cursor_channel(editor), &handle))
        buffer_add(&state, "no segment here");
    else if (drag->state == HANDLE_DRAG_HELD)
        handle_describe(&drag->handle, drag->offset, &state);
    else if (!handle.is_bezier)
        buffer_add(&state, "no handle until it moves");
    else
        handle_describe(&handle, handle.offset, &state);
    area_text_fitted(pane->area, 1, 0, HINTS_X - 2, STYLE_KEY, state.data);
    buffer_free(&state);
    const KeyHint hints[] = {
        {{"push-handle -0.02 0", "push-handle 0.02 0", "push-handle 0 5", "push-handle 0 -5"},
         "move"},
        {{"other-handle"}, "side"},
        {{"link-handles"}, handle.is_linked ? "unlink" : "link"},
        {{"field 1"}, "axis"}};
    int x = HINTS_X;
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        x = key_hint_draw(editor, pane->area, x, hints[i]);
}

static void start(Pane *pane)
{
    HandleMode *mode = pane->state;
    mode->side = HANDLE_RIGHT;
}

static bool place(const Editor *editor, Pane *pane, Room *room)
{
    if (!handle_mode_is_on(editor) || (editor->overlay && editor->overlay->cover != COVERS_FOOTER))
        return false;
    pane->area = area_cut_top(&room->rest, 1);
    return true;
}

const PaneKind HANDLE_BAR_PANE = {
    .state_size = sizeof(HandleMode), .start = start, .place = place, .draw = draw};
