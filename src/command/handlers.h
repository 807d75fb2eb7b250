/* The functions behind the table's rows. Each reads its arguments and calls one operation. */
#ifndef KEYBONE_COMMAND_HANDLERS_H
#define KEYBONE_COMMAND_HANDLERS_H

#include "keybone/command.h"

/* In the order of EffectKind. */
#define EFFECT_CHOICES "sound|particle|timeline"

typedef bool Handler(const Call *call);

/* clip_commands.c */
Handler run_clip, run_new, run_duplicate, run_rename, run_delete_clip, run_rename_bone, run_length,
    run_loop, run_mirror, run_flip, run_pair, run_negate, run_merge, run_property, run_effect,
    run_add_effect, run_reparent;

/* select_commands.c */
Handler run_select, run_select_effects, run_select_column, run_select_before, run_select_after,
    run_select_children, run_goto, run_find_pop;

/* time_commands.c */
Handler run_move, run_stretch, run_speed, run_shift, run_reverse, run_snap, run_symmetrize,
    run_symmetry, run_close_loop;

/* key_commands.c */
Handler run_key, run_set, run_pre, run_post, run_offset, run_split, run_lerp, run_ease, run_delete,
    run_multiply, run_round, run_reset, run_tween, run_copy, run_copy_pose, run_paste, run_bake,
    run_simplify;

/* check_commands.c */
Handler run_check, run_fix, run_ignore;

/* file_commands.c */
Handler run_target, run_rig, run_var, run_export, run_undo, run_redo, run_write, run_quit,
    run_write_quit, run_open, run_reload, run_times, run_repeat;

#endif
