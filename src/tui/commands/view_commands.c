/* Commands that open an overlay, start or stop playback, adjust the timeline and the rows, or step
 * through the clip's loop modes. */
#include "../cursor.h"
#include "../messages.h"
#include "../overlays/clip_list.h"
#include "../overlays/command_prompt.h"
#include "../overlays/help.h"
#include "../overlays/inputs_form.h"
#include "../overlays/palette.h"
#include "../overlays/properties_form.h"
#include "../overlays/search_prompt.h"
#include "../pane.h"
#include "../playback.h"
#include "../rows.h"
#include "../stage_view.h"
#include "../timeline.h"
#include "groups.h"

#include "keybone/term/terminal.h"

#include <math.h>

#define ZOOM_CHOICES "in|out|fit"
enum { ZOOM_IN, ZOOM_OUT, ZOOM_FIT };

/* The limits of zooming, in seconds a column. */
static const double FINEST_STEP = 0.0001;
static const double COARSEST_STEP = 1000;

static bool show_play(const Call *call)
{
    Editor *editor = call->host;
    if (editor->stage->shown) {
        stage_view_toggle_pause(editor->stage);
        return true;
    }
    if (!session_need_clip(call->session, call->error))
        return false;
    if (editor->playback->on)
        playback_stop(editor);
    else
        playback_start(editor);
    return true;
}

static bool show_fps(const Call *call)
{
    Editor *editor = call->host;
    double fps = 0;
    if (!call_number(call, 0, &fps))
        return false;
    if (fps < 1 || fps > 500)
        return BAD_INPUT(call->error, "the frame rate must be from 1 to 500");
    editor->cursor->fps = fps;
    editor->cursor->fps_chosen = true;
    return true;
}

/* Multiplies the seconds that a column stands for. The playhead keeps its column. */
static void scale_timeline(Editor *editor, double factor)
{
    Timeline *timeline = editor->timeline;
    const double step = fmin(fmax(timeline->step * factor, FINEST_STEP), COARSEST_STEP);
    const double playhead = timeline_playhead(editor);
    timeline->start = fmax(0, playhead - timeline_column(timeline, playhead) * step);
    timeline->step = step;
    timeline->zoomed = true;
    timeline->follows = true;
}

/* A step of 0 has the timeline fitted when it is next drawn. Until then it cannot be scaled. */
static bool show_zoom(const Call *call)
{
    Editor *editor = call->host;
    const size_t choice = call_choice(call, 0, ZOOM_CHOICES);
    if (choice == NOT_FOUND)
        return false;
    if (choice == ZOOM_FIT)
        editor->timeline->step = 0;
    else if (editor->timeline->step != 0)
        scale_timeline(editor, choice == ZOOM_IN ? 0.5 : 2);
    return true;
}

static bool show_scroll(const Call *call)
{
    const Editor *editor = call->host;
    Timeline *timeline = editor->timeline;
    double halves = 0;
    if (!call_number(call, 0, &halves))
        return false;
    const double columns = round(halves * timeline->width / 2);
    timeline->start = fmax(0, timeline->start + columns * timeline->step);
    return true;
}

static bool show_curves(const Call *call)
{
    return call_switch(call, &pane_of(call->host, &CURVES_PANE)->open);
}

static bool show_properties(const Call *call)
{
    if (!session_need_clip(call->session, call->error))
        return false;
    properties_form_open(call->host);
    return true;
}

static bool show_variables(const Call *call)
{
    if (!session_need_clip(call->session, call->error))
        return false;
    inputs_form_open(call->host);
    return true;
}

static bool show_palette(const Call *call)
{
    palette_open(call->host);
    return true;
}

static bool show_fold(const Call *call)
{
    Editor *editor = call->host;
    const Row *row = cursor_row(editor);
    if (row && row->foldable) {
        editor->cursor->channel = CHANNEL_COUNT;
        rows_fold(editor, editor->cursor->bone, !row->folded);
    }
    return true;
}

static bool show_keyed_only(const Call *call)
{
    Editor *editor = call->host;
    editor->rows->keyed_only = !editor->rows->keyed_only;
    if (editor->rows->keyed_only) {
        editor_say(editor, "showing the bones that have keys");
        return true;
    }
    if (editor->cursor->bone)
        rows_reveal(editor, editor->cursor->bone, editor->cursor->channel);
    editor_say(editor, "showing the rig's tree");
    return true;
}

static bool show_clips(const Call *call)
{
    if (!clip_list_open(call->host))
        return REFUSE(call->error, "there is no clip yet; make one with: new NAME");
    return true;
}

static bool show_search(const Call *call)
{
    search_prompt_open(call->host);
    return true;
}

static bool show_prompt(const Call *call)
{
    command_prompt_open(call->host, call->count ? call->arguments[0] : "");
    return true;
}

static bool show_help(const Call *call)
{
    help_open(call->host, call->count > 0 ? call->arguments[0] : "");
    return true;
}

static bool show_redraw(const Call *call)
{
    (void)call;
    terminal_forget_screen();
    return true;
}

static bool show_suspend(const Call *call)
{
    (void)call;
    terminal_suspend();
    return true;
}

/* The modes go round from off to on to hold, if the target can hold. */
static bool do_next_loop(const Call *call)
{
    const Clip *clip = session_need_clip(call->session, call->error);
    if (!clip)
        return false;
    if (clip->loop == LOOP_OFF)
        return editor_run_within(call, "loop on");
    if (clip->loop == LOOP_ON && clip->runtime.target->loop_words)
        return editor_run_within(call, "loop hold");
    return editor_run_within(call, "loop off");
}

static const Command ROWS[] = {
    {"curves", "[on|off]", "Show the channel as curves, or the dopesheet again", show_curves, NULL,
     KEEPS_PLAYING},
    {"fps", "RATE", "Set the frame grid; keys stay where they are", show_fps, NULL, 0},
    {"zoom", ZOOM_CHOICES, "Zoom the timeline", show_zoom, NULL, KEEPS_PLAYING},
    {"scroll", "HALVES", "Scroll the timeline by half screens", show_scroll, NULL, 0},
    {"fold", "", "Fold or unfold the bone", show_fold, NULL, KEEPS_PLAYING},
    {"keyed-only", "", "Show only the bones that have keys, or the rig's tree again",
     show_keyed_only, NULL, KEEPS_PLAYING},
    {"search", "", "Search for a bone", show_search, NULL, 0},
};

const CommandGroup VIEW_COMMANDS = {"Dopesheet", ROWS, COUNT_OF(ROWS)};

static const Command CLIP_ROWS[] = {
    {"clips", "", "List and search the clips of every open file", show_clips, NULL, 0},
    {"properties", "", "Edit the clip's properties in a form", show_properties, NULL, 0},
    {"next-loop", "", "Change the loop mode: once, loop, hold", do_next_loop, NULL, 0},
};

const CommandGroup CLIP_VIEW_COMMANDS = {"Clips", CLIP_ROWS, COUNT_OF(CLIP_ROWS)};

static const Command PLAY_ROWS[] = {
    {"play", "", "Play or stop", show_play, NULL, KEEPS_PLAYING},
    {"variables", "", "Set the variables and queries that the clip reads", show_variables, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
};

const CommandGroup PLAY_COMMANDS = {"Playing", PLAY_ROWS, COUNT_OF(PLAY_ROWS)};

static const Command HELP_ROWS[] = {
    {"prompt", "[TEXT]", "Type a command", show_prompt, NULL,
     ASKS_FOR_COMMAND | WORKS_ON_STAGE | WORKS_IN_TINY_WINDOW},
    {"palette", "", "Find a command by a few letters", show_palette, NULL,
     ASKS_FOR_COMMAND | WORKS_ON_STAGE},
    {"help", "[WORD]", "Show and search the keys and the commands", show_help, NULL,
     WORKS_ON_STAGE},
    {"redraw", "", "Draw the whole screen again", show_redraw, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"suspend", "", "Go to the shell; fg comes back", show_suspend, NULL,
     WORKS_ON_STAGE | WORKS_IN_TINY_WINDOW},
};

const CommandGroup HELP_COMMANDS = {"Help and the terminal", HELP_ROWS, COUNT_OF(HELP_ROWS)};
