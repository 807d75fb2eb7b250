/* The functions behind the editor's own commands. */
#ifndef KEYBONE_TUI_HANDLERS_H
#define KEYBONE_TUI_HANDLERS_H

#include "editor.h"

typedef bool EditorHandler(const Call *call);

/* move_commands.c */
EditorHandler go_row, go_page, go_frame, go_jump, go_widen, go_mark, go_channel, go_field, go_find,
    go_range, go_select_all, go_cancel;

/* edit_commands.c */
EditorHandler do_insert, do_edit, do_nudge, do_shift, do_sides, do_next_lerp, do_next_loop,
    do_easings, do_quit;

/* findings.c */
EditorHandler do_finding, do_fix_this;

/* view_commands.c */
EditorHandler show_play, show_fps, show_zoom, show_scroll, show_curves, show_properties,
    show_variables, show_palette, show_fold, show_keyed_only, show_clips, show_search, show_prompt,
    show_help, show_redraw, show_suspend;

/* preview_commands.c */
EditorHandler show_view, show_views, show_style, show_rigs, show_texture, show_full_screen,
    show_orbit, show_magnify, show_onion, show_trail, show_mute, show_solo, show_play_speed,
    show_play_range, show_pivots, show_spin;

/* stage_commands.c */
#define NODE_CHOICES "next|previous|all|open"
EditorHandler stage_start, stage_over, stage_steer, stage_restart, stage_tick, stage_node;

/* settings.c and text_editor.c */
EditorHandler set_bind, set_unbind, set_mouse, set_auto_key, set_link_rate, do_edit_text;

/* recovery.c */
EditorHandler do_recover;

/* Reads "on" or "off"; with no argument it switches over. */
bool call_switch(const Call *call, bool *on);

#endif
