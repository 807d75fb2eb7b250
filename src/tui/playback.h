/* Plays the open clip in real time. */
#ifndef KEYBONE_TUI_PLAYBACK_H
#define KEYBONE_TUI_PLAYBACK_H

#include "editor.h"

struct Playback {
    bool on;
    double life_time;   /* for q.life_time: it runs on when the clip loops */
    double last_frame;  /* on the monotonic clock */
    double speed;       /* 1 is real time */
    Times range;        /* played over and over, if it is a range */
    MolangVars assumed; /* the queries of a walking entity, for those that nobody has set */
};

Playback *playback_create(void);
void playback_free(Playback *playback);
void playback_start(Editor *editor);
void playback_stop(Editor *editor);
/* Whether the picture changes by itself. */
bool playback_is_moving(const Editor *editor);
double playback_frame_seconds(const Editor *editor);
/* Brings the playhead and the stage up to the present. */
void playback_advance(Editor *editor);
/* The session's variables with the assumed walk, at the playhead. The caller frees it. */
MolangScope playback_scope(Editor *editor);
/* The same, for a clip of any open document. */
MolangScope playback_scope_in(Editor *editor, const Document *document);

#endif
