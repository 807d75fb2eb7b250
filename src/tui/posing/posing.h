/* Posing by hand. A drag on the figure (drag.c) or a key of pose mode (pose_mode.c) is a wish in
 * the screen's directions. grip.c turns that into a command in the model's space, which scripts
 * have too. */
#ifndef KEYBONE_TUI_POSING_H
#define KEYBONE_TUI_POSING_H

#include "../editor.h"

/* The title of the commands' table, and so of the help's topic. */
#define POSING_BY_HAND "Posing by hand"

/* In the order of TOOL_NAMES. */
typedef enum { TOOL_TURN, TOOL_MOVE, TOOL_REACH, TOOL_COUNT } Tool;
#define TOOL_NAMES "turn|move|reach"

/* How far one key goes. */
typedef struct {
    double degrees, pixels;
} PoseStep;

/* This is the state of the pane that shows the tools, which is open in pose mode. */
typedef struct {
    Tool tool;
    PoseStep step;
    size_t limb_bones; /* how many bones a reach bends; 0 to go by the rig */
    char *came_from;   /* the bone from which the user began to go up the skeleton, or NULL */
    char *stepped_to;  /* the bone that `bone` or a second click went to, or NULL */
} PoseMode;

NEVER_NULL PoseMode *pose_mode_of(const Editor *editor);
bool pose_mode_is_on(const Editor *editor);
void pose_mode_leave(Editor *editor);
/* Outside pose mode nothing on the screen names a tool, so there it is always TOOL_TURN. */
Tool posing_tool(const Editor *editor);
/* Puts the cursor on the channel of a bone that the tool changes. */
void posing_go_to_bone(Editor *editor, const char *bone);

/* The handler of `bone`, in skeleton_walk.c. */
#define RELATIVES "parent|child|next|previous|twin"
bool posing_walk_skeleton(const Call *call);

/* The bottom line's hints in pose mode, in panes/pose_bar.c. */
void pose_bar_draw_hints(const Editor *editor, Area line);

#endif
