/* An edit that the preview shows before it is made: the value that is being typed, or the easing
 * under the picker's cursor. */
#ifndef KEYBONE_TUI_TRIAL_H
#define KEYBONE_TUI_TRIAL_H

#include "editor.h"

typedef struct {
    char *command; /* NULL if nothing is being tried */
    bool is_due;   /* the command has not been tried yet */
    Clip *clip;    /* what the last command that worked gave, or NULL */
    /* The text that `clip` was made from. */
    const Document *document;
    uint64_t revision;

    Times played;      /* is played over and over, if it is a range */
    double play_start; /* on the monotonic clock */
} Trial;

/* Shows what the command would do. It is tried when the next frame is drawn, so a burst of keys
 * costs one trial. If it fails, the last one that worked stays. NULL shows the clip as it is. */
void trial_show(Editor *editor, const char *command);
/* Plays that range of the clip until the trial ends. */
void trial_play(Editor *editor, Times range);
void trial_end(Editor *editor);

/* Runs a command that is due. The rows are built anew, so call this before anything is drawn. */
void trial_settle(Editor *editor);
/* What to show in place of the open clip, or NULL. */
const Clip *trial_clip(const Editor *editor);
bool trial_is_playing(const Editor *editor);
/* The time to show: the playhead, unless a range is being played. */
double trial_time(const Editor *editor, double playhead);

#endif
