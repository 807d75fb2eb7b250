/* The functions behind the editor's own commands. */
#ifndef KEYBONE_TUI_HANDLERS_H
#define KEYBONE_TUI_HANDLERS_H

#include "editor.h"

typedef bool EditorHandler(const Call *call);

/* move_commands.c */
EditorHandler go_row, go_page, go_frame, go_jump, go_goto, go_channel, go_field, go_find, go_range,
    go_select_all, go_cancel;

/* edit_commands.c */
EditorHandler do_edit, do_nudge, do_shift, do_sides, do_next_lerp, do_next_loop, do_easings,
    do_quit;

/* findings.c */
EditorHandler do_finding, do_fix_this;

/* view_commands.c */
EditorHandler show_play, show_fps, show_zoom, show_scroll, show_view, show_fold, show_keyed_only,
    show_clips, show_search, show_prompt, show_help, show_redraw, show_suspend;

#endif
