/* Plays the open clip in real time: a frame that comes late moves the playhead further. */
#include "playback.h"

#include "cursor.h"
#include "panes/preview.h"
#include "stage_view.h"
#include "timeline.h"
#include "trial.h"

#include "keybone/base/clock.h"
#include "keybone/stage/walk.h"

#include <math.h>

/* The screen is drawn at the rate of the cursor's grid, within these limits. */
static const double LEAST_FRAMES_A_SECOND = 20, MOST_FRAMES_A_SECOND = 30;

Playback *playback_create(void)
{
    Playback *playback = mem_alloc(1, sizeof *playback);
    playback->speed = 1;
    return playback;
}

void playback_free(Playback *playback)
{
    ARRAY_FREE(playback->assumed);
    mem_free(playback);
}

/* Playing starts at the playhead, unless that is outside the range or at the clip's end. */
static double start_time(const Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    const Times range = editor->playback->range;
    const double time = editor->cursor->time;
    if (!times_hold(range, time))
        return range.from;
    if (clip && clip->length > 0 && time >= clip->length - KEY_REACH)
        return 0;
    return time;
}

void playback_start(Editor *editor)
{
    Playback *playback = editor->playback;
    cursor_go_to_time(editor, start_time(editor));
    playback->on = true;
    playback->life_time = editor->cursor->time;
    playback->last_frame = clock_now();
}

/* It stops on a frame, so that the next key lands on the grid. */
void playback_stop(Editor *editor)
{
    if (!editor->playback->on)
        return;
    editor->cursor->time =
        frame_time(editor, floor(timeline_playhead(editor) * editor->cursor->fps));
    editor->playback->on = false;
}

MolangScope playback_scope_in(Editor *editor, const Document *document)
{
    Playback *playback = editor->playback;
    MolangScope scope = session_scope(editor->session);
    if (playback->on) {
        scope.life_time = playback->life_time;
        /* Random numbers change from frame to frame, but only while it plays. */
        scope.random_state += (uint64_t)(scope.life_time * 1000);
    } else {
        scope.life_time = trial_time(editor, editor->cursor->time);
    }
    scope.assumed = &playback->assumed;
    walk_set_queries(&playback->assumed, document->runtime.target, scope.life_time);
    return scope;
}

MolangScope playback_scope(Editor *editor)
{
    return playback_scope_in(editor, editor->session->document);
}

/* `clock` is the clip's time before any looping. A clip that does not loop stops at its end. */
static void move_playhead(Editor *editor, const Clip *clip, double clock)
{
    const Times range = editor->playback->range;
    if (range.kind == TIMES_RANGE) {
        const double into_range = fmax(clock - range.from, 0);
        editor->cursor->time = range.from + fmod(into_range, range.to - range.from);
        return;
    }
    editor->cursor->time = clip_local_time(clip, clip->runs_on ? fmin(clock, clip->length) : clock);
    const bool never_ends = clip->loop == LOOP_ON || clip->length == 0;
    editor->playback->on = never_ends || clock < clip->length;
}

void playback_advance(Editor *editor)
{
    Playback *playback = editor->playback;
    const Clip *clip = session_clip(editor->session);
    stage_view_advance(editor);
    if (!clip)
        playback->on = false;
    if (!playback->on)
        return;
    const double now = clock_now();
    const double seconds = (now - playback->last_frame) * playback->speed;
    playback->last_frame = now;
    playback->life_time += seconds;
    MolangScope scope = playback_scope(editor);
    const double clock = walk_advance_clock(clip, &scope, editor->cursor->time, seconds);
    molang_scope_free(&scope);
    move_playhead(editor, clip, clock);
}

bool playback_is_moving(const Editor *editor)
{
    return editor->playback->on || (editor->stage->shown && editor->stage->running) ||
           preview_is_spinning(preview_of(editor)) || trial_is_playing(editor);
}

double playback_frame_seconds(const Editor *editor)
{
    return 1 / fmin(fmax(editor->cursor->fps, LEAST_FRAMES_A_SECOND), MOST_FRAMES_A_SECOND);
}
