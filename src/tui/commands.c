#include "handlers.h"

static const Command COMMANDS[] = {
    {"row", "ROWS", "Move the cursor down; up if negative", go_row, NULL, false},
    {"page", "PAGES", "Move the cursor down by screens", go_page, NULL, false},
    {"frame", "FRAMES", "Step the playhead along the frame grid", go_frame, NULL, false},
    {"jump", "KEYS", "Step the playhead from key to key", go_jump, NULL, false},
    {"goto", "SECONDS|start|end", "Put the playhead at a time", go_goto, NULL, false},
    {"channel", "position|rotation|scale", "Go to one of the bone's channels", go_channel, NULL,
     false},
    {"field", "FIELDS|x|y|z", "Choose the axis, and pre or post", go_field, NULL, false},
    {"find", "[BONE]", "Go to the next bone whose name holds the text", go_find, NULL, false},
    {"range", "", "Start or end selecting rows and times", go_range, NULL, false},
    {"all", "", "Select the whole clip", go_select_all, NULL, false},
    {"cancel", "", "Drop the selection, close the findings and stop playing", go_cancel, NULL,
     false},

    {"edit", "", "Type the value; where there is no key, that makes one", do_edit, NULL, false},
    {"nudge", "STEPS", "Add degrees, tenths of a pixel or hundredths of scale", do_nudge, NULL,
     false},
    {"shift", "FRAMES", "Move the keys along the frame grid", do_shift, NULL, false},
    {"sides", "", "Split the key into pre and post, or join them", do_sides, NULL, false},
    {"next-lerp", "", "Change the lerp mode: linear, catmullrom, step", do_next_lerp, NULL, false},
    {"next-loop", "", "Change the loop mode: once, loop, hold", do_next_loop, NULL, false},
    {"easings", "", "Pick an easing for the way to the key", do_easings, NULL, false},
    {"finding", "STEPS", "Open the findings, and go to the next or the previous", do_finding, NULL,
     false},
    {"fix-this", "", "Fix the finding in hand, if that is safe", do_fix_this, NULL, false},
    {"quit", "", "Leave, asking first if there are changes", do_quit, "q", true},

    {"play", "", "Play or stop", show_play, NULL, false},
    {"fps", "RATE", "Set the frame grid; keys stay where they are", show_fps, NULL, false},
    {"zoom", "in|out|fit", "Zoom the timeline", show_zoom, NULL, false},
    {"scroll", "HALVES", "Scroll the timeline by half screens", show_scroll, NULL, false},
    {"view", "front|back|left|right|top|next|previous", "Choose the preview's view", show_view,
     NULL, false},
    {"fold", "", "Fold or unfold the bone", show_fold, NULL, false},
    {"keyed-only", "", "Show only the bones that have keys, or the whole rig again",
     show_keyed_only, NULL, false},
    {"clips", "", "List and search the clips", show_clips, NULL, false},
    {"search", "", "Search for a bone", show_search, NULL, false},
    {"prompt", "[TEXT]", "Type a command", show_prompt, NULL, false},
    {"help", "", "Show the keys and the commands", show_help, NULL, false},
    {"redraw", "", "Draw the whole screen again", show_redraw, NULL, false},
    {"suspend", "", "Go to the shell; fg comes back", show_suspend, NULL, false},
};

CommandTable editor_command_table(void)
{
    return (CommandTable){COMMANDS, COUNT_OF(COMMANDS)};
}
