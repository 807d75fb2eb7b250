/* The cursor (cursor.c), and how it and the session's selection follow each other
 * (cursor_selection.c). */
#ifndef KEYBONE_TUI_CURSOR_H
#define KEYBONE_TUI_CURSOR_H

#include "keybone/anim/baked_easing.h"
#include "rows.h"

/* A row and a time. The row is named, not numbered, so that it stays put when the text changes. */
typedef struct {
    char *bone;
    ChannelKind channel; /* CHANNEL_COUNT on the bone's own row */
    double time;
} SheetPosition;

/* Where the selection that the next command acts on comes from. */
typedef enum {
    SELECTION_FROM_CURSOR, /* it is made from the cursor, its anchor and its marks */
    SELECTION_WHOLE_CLIP,  /* a typed `clip` selected everything, for typed commands only */
    SELECTION_EXPLICIT     /* a command made it, and it stays until the cursor changes rows */
} SelectionMode;

struct Cursor {
    char *bone;          /* the name of its row; NULL if there are no rows */
    ChannelKind channel; /* CHANNEL_COUNT on the bone's own row */
    size_t row;          /* where that name was last found */
    double time;         /* the playhead */
    size_t axis;
    bool on_pre;      /* the current field is on the key's `pre` side */
    bool sides_apart; /* `pre` and `post` are edited separately, though they are still equal */

    SheetPosition anchor;       /* a range's other end; its bone is NULL if there is no range */
    ARRAY(SheetPosition) marks; /* rows that are selected along with the cursor's */
    SelectionMode selection_mode;
    Selection synced; /* the session's selection when the cursor last agreed with it */

    /* The cursor starts afresh when the session goes to another clip than this. */
    const Document *shown_document;
    char *shown_clip;

    double fps;      /* of the grid that it steps on */
    bool fps_chosen; /* by the user, so it is not guessed for each clip */
    char *search;    /* the text that `find` last looked for, or NULL */
};

void cursor_free(Cursor *cursor);
/* Resets the cursor, the view and the playback for the clip that the session has gone to. */
void cursor_enter_clip(Editor *editor);
/* These say why the game would not load the open file or clip, and what the preview leaves out. */
void cursor_warn_of_file(Editor *editor);
void cursor_warn_of_clip(Editor *editor);
/* Brings the rows and the cursor up to date with the text. */
void cursor_settle(Editor *editor);
void cursor_go_to_row(Editor *editor, size_t row);
/* Unfolds the tree as far as needed. A `channel` of CHANNEL_COUNT means the bone's own row. */
void cursor_go_to_bone(Editor *editor, const char *bone, ChannelKind channel);
void cursor_go_to_time(Editor *editor, double time);

/* The channel whose values the inspector shows: the row's, or on a bone's row its main one. */
ChannelKind cursor_channel_kind(const Editor *editor);
/* Each of these three gives NULL if there is none at the cursor. */
const Row *cursor_row(const Editor *editor);
const Channel *cursor_channel(const Editor *editor);
/* An inner key of a baked easing does not count, since it is not shown. */
const Key *cursor_key(const Editor *editor);
/* The baked easing that the cursor is in, or that arrives at its key. NULL if there is none. */
const BakedEasing *cursor_baked_easing(const Editor *editor);
/* Whether the cursor is on a key whose `pre` and `post` are edited separately. */
bool cursor_sides_apart(const Editor *editor);

/* The time of a frame of the grid, as it is written to files. */
double frame_time(const Editor *editor, double frame);
/* The time that is so many frames later, or earlier if `frames` is negative. From between two
 * frames, the step onto the grid counts as one: at 10 fps, one frame after 0.25 s is 0.3 s. */
double frames_from(const Editor *editor, double time, double frames);

/* Sets the session's playhead, and its selection too if that comes from the cursor. */
void cursor_to_selection(Editor *editor);
/* Follows what a command has done to the selection and the playhead. */
void cursor_from_selection(Editor *editor, CommandTraits traits);
/* Marks the cursor's row, or unmarks it. */
void cursor_toggle_mark(Editor *editor);
void cursor_drop_selection(Editor *editor);
/* Whether nothing but the cursor is selected. */
bool cursor_is_alone(const Editor *editor);
/* Whether the row is drawn as selected. It never is while the cursor is alone. */
bool cursor_selects_row(const Editor *editor, const Row *row);

#endif
