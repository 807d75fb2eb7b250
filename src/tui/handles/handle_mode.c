/* Handle mode and its commands. The mode lays some keys over the usual ones (bindings.c) and shows
 * a line that names them (panes/handle_bar.c). Its commands also work outside it. */
#include "../commands/groups.h"
#include "../cursor.h"
#include "../messages.h"
#include "../pane.h"
#include "../posing/posing.h"
#include "../stage_view.h"
#include "handles.h"

#include "keybone/base/number.h"

enum { OFFSET_DECIMALS = 6 };

HandleMode *handle_mode_of(const Editor *editor)
{
    return pane_of(editor, &HANDLE_BAR_PANE)->state;
}

bool handle_mode_is_on(const Editor *editor)
{
    return pane_of(editor, &HANDLE_BAR_PANE)->open && !pose_mode_is_on(editor) &&
           !stage_view_fills_screen(editor);
}

static bool need_beziers(const Call *call)
{
    const Clip *clip = session_need_clip(call->session, call->error);
    return clip && target_need_beziers(clip->runtime.target, call->error);
}

static bool need_handle(const Call *call, ShownHandle *handle)
{
    const Editor *editor = call->host;
    if (!need_beziers(call))
        return false;
    if (!handle_chosen(editor, cursor_channel(editor), handle))
        return REFUSE(call->error,
                      "a handle shapes the way between two keys, and there is none here");
    return true;
}

static bool do_handles(const Call *call)
{
    Editor *editor = call->host;
    bool on = handle_mode_is_on(editor);
    if (!call_switch(call, &on) || (on && !need_beziers(call)))
        return false;
    pane_of(editor, &HANDLE_BAR_PANE)->open = on;
    HandleMode *mode = handle_mode_of(editor);
    Pane *curves = pane_of(editor, &CURVES_PANE);
    mode->switches_link = false;
    if (on) {
        pose_mode_leave(editor);
        mode->opened_curves = mode->opened_curves || !curves->open;
        curves->open = true;
    } else if (mode->opened_curves) {
        curves->open = mode->opened_curves = false;
    }
    return true;
}

static bool do_side(const Call *call)
{
    ShownHandle handle;
    if (!need_handle(call, &handle))
        return false;
    handle_mode_of(call->host)->side = handle.side == HANDLE_LEFT ? HANDLE_RIGHT : HANDLE_LEFT;
    return true;
}

static bool do_link(const Call *call)
{
    HandleMode *mode = handle_mode_of(call->host);
    ShownHandle handle;
    if (!need_handle(call, &handle))
        return false;
    mode->switches_link = !(mode->switches_link && mode->switched_time == handle.key_time);
    mode->switched_time = handle.key_time;
    editor_say(call->host, "Nothing changed yet: the key's handles move %s",
               handle.is_linked ? "apart" : "together");
    return true;
}

/* The playhead and the selection stay, so that the model shows the pose that is being shaped. */
static bool do_push(const Call *call)
{
    Editor *editor = call->host;
    double seconds = 0;
    double steps = 0;
    ShownHandle handle;
    if (!call_number(call, 0, &seconds) || !call_number(call, 1, &steps) ||
        !need_handle(call, &handle))
        return false;
    const double rise = steps * channel_unit(cursor_channel_kind(editor));
    const Handle moved = {number_round(handle.offset.time + seconds, OFFSET_DECIMALS),
                          number_round(handle.offset.value + rise, OFFSET_DECIMALS)};
    Buffer command = {0};
    handle_add_command(editor, &handle, handle_kept_on_side(&handle, moved), &command);
    Selection kept = {0};
    selection_copy(&kept, &call->session->selection);
    const bool done = editor_run_within(call, command.data);
    selection_copy(&call->session->selection, &kept);
    selection_free(&kept);
    buffer_free(&command);
    handle_mode_of(editor)->switches_link = false;
    return done;
}

static const Command ROWS[] = {
    {"handles", "[on|off]", "Handle mode: shape a Bezier in the curve view, with the arrows",
     do_handles, NULL, 0},
    {"push-handle", "SECONDS STEPS",
     "Move the chosen Bezier handle; a step is a degree, 0.1 pixel or 0.01 of scale", do_push, NULL,
     0},
    {"other-handle", "", "Choose the other Bezier handle at the playhead", do_side, NULL, 0},
    {"link-handles", "", "Let the key's two handles move together, or apart", do_link, NULL, 0},
};

const CommandGroup HANDLE_COMMANDS = {"Interpolation and easing", ROWS, COUNT_OF(ROWS)};
