/* The cursor, and how it and the session's selection follow each other. */
#ifndef KEYBONE_TUI_CURSOR_H
#define KEYBONE_TUI_CURSOR_H

#include "rows.h"

/* Rows are named, not numbered, so that the cursor stays put when the text changes. */
typedef struct {
    char *bone;
    ChannelKind channel; /* CHANNEL_COUNT on the bone's own row */
    double time;
} SheetPosition;

typedef enum {
    SELECTION_FROM_CURSOR, /* the selection is made from the cursor, and the anchor if there is one
                            */
    SELECTION_WHOLE_CLIP,  /* a typed `clip` selected everything, for typed commands only */
    SELECTION_EXPLICIT
} SelectionMode;

struct Cursor {
    char *bone;          /* the name of its row; NULL if there are no rows */
    ChannelKind channel; /* CHANNEL_COUNT on the bone's own row */
    size_t row;          /* where that name was last found */
    double time;         /* the playhead */
    size_t axis;
    bool on_pre;      /* the field in hand is on the `pre` side */
    bool sides_apart; /* a key's sides are edited apart, though they are still equal */

    SheetPosition anchor;       /* its bone is NULL unless a range is being selected */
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
/* Brings the rows and the cursor up to date with the text. */
void cursor_settle(Editor *editor);
void cursor_to_selection(Editor *editor);
/* Follows what a command has done to the selection and the playhead. */
void cursor_from_selection(Editor *editor, CommandTraits traits);
/* Marks the cursor's row, or unmarks it. */
void cursor_toggle_mark(Editor *editor);
void cursor_go_to_row(Editor *editor, size_t row);
void cursor_go_to_bone(Editor *editor, const char *bone, ChannelKind channel);
void cursor_go_to_time(Editor *editor, double time);
void cursor_drop_selection(Editor *editor);
/* Whether nothing but the cursor is selected. */
bool cursor_is_alone(const Editor *editor);
/* Whether a selection of more than the cursor is shown on the row. */
bool cursor_selects_row(const Editor *editor, const Row *row);
/* NULL if there is none. */
const Row *cursor_row(const Editor *editor);
/* The channel whose values the inspector shows: the row's, or on a bone's row its main one. */
ChannelKind cursor_channel_kind(const Editor *editor);
const Channel *cursor_channel(const Editor *editor);
const Key *cursor_key(const Editor *editor);
bool cursor_sides_apart(const Editor *editor);
/* The time of a frame of the grid, as it is written to files. */
double frame_time(const Editor *editor, double frame);
/* So many frames on from a time, counting the first step to the grid as one. */
double frames_from(const Editor *editor, double time, double frames);

#endif
