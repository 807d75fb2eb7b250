/* Bézier handles in the curve view. They are those of the cursor's axis: both handles of the key at
 * the playhead, or between two keys the two that shape that segment. A key of handle mode
 * (handle_mode.c) or a drag (handle_drag.c) moves one, by a `handle` command. */
#ifndef KEYBONE_TUI_HANDLES_H
#define KEYBONE_TUI_HANDLES_H

#include "../editor.h"

#include "keybone/edit/operations.h"

enum { HANDLE_SIDE_COUNT = 2 }; /* HANDLE_LEFT and HANDLE_RIGHT */

/* It holds no pointers, since a trial reads the clip again. */
typedef struct {
    HandleSide side;
    double key_time;
    Handle offset; /* the default one if the key is no Bézier key yet */
    bool is_bezier;
    bool is_linked;  /* the key's other handle follows this one */
    bool is_uniform; /* so do the handles of its other axes */
    Times segment;   /* that it shapes */
} ShownHandle;

/* This is the state of the pane that shows the keys, which is open in handle mode. */
typedef struct {
    HandleSide side;
    bool opened_curves; /* so leaving the mode closes them again */
    /* The user has switched the link of the key at this time, which the next move will store. */
    bool switches_link;
    double switched_time;
} HandleMode;

NEVER_NULL HandleMode *handle_mode_of(const Editor *editor);
bool handle_mode_is_on(const Editor *editor);

/* The handle on one side of keys[index]. False if there is no segment on that side. */
bool handle_of_key(const Editor *editor, const Channel *channel, size_t index, HandleSide side,
                   ShownHandle *handle);
/* `channel` is the cursor's, or what a trial has made of it. */
bool handle_at_playhead(const Editor *editor, const Channel *channel, HandleSide side,
                        ShownHandle *handle);
/* The one that the keys move: on the chosen side, or else on the only side that has one. */
bool handle_chosen(const Editor *editor, const Channel *channel, ShownHandle *handle);

/* Adds the commands that select the handle's key and put the handle at that offset. */
void handle_add_command(const Editor *editor, const ShownHandle *handle, Handle offset,
                        Buffer *command);
/* Keeps an offset on the handle's own side of its key. */
Handle handle_kept_on_side(const ShownHandle *handle, Handle offset);
/* Adds words such as "right +0.1s -4.5". */
void handle_describe(const ShownHandle *handle, Handle offset, Buffer *out);

/* The bottom line's hints in handle mode, in panes/handle_bar.c. */
void handle_bar_draw_hints(const Editor *editor, Area line);

#endif
