/* Plays in real time: a frame that comes late moves the playhead further. */
#include "playback.h"

#include "cursor.h"
#include "panes/preview.h"
#include "stage_view.h"
#include "timeline.h"

#include "keybone/base/clock.h"
#include "keybone/stage/walk.h"

#include <math.h>

static const double MOST_FRAMES_A_SECOND = 30;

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

void playback_start(Editor *editor)
{
    const Clip *clip = session_clip(editor->session);
    Playback *playback = editor->playback;
    const bool at_end =
        clip && clip->length > 0 && editor->cursor->time >= clip->length - KEY_REACH;
    cursor_go_to_time(editor, !times_hold(playback->range, editor->cursor->time)
                                  ? playback->range.from
                              : at_end ? 0
                                       : editor->cursor->time);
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
    MolangScope scope = session_scope(editor->session);
    scope.life_time = editor->playback->on ? editor->playback->life_time : editor->cursor->time;
    scope.assumed = &editor->playback->assumed;
    if (editor->playback->on)
        scope.random_state += (uint64_t)(scope.life_time * 1000);
    walk_set_queries(&editor->playback->assumed, document->runtime.target, scope.life_time);
    return scope;
}

MolangScope playback_scope(Editor *editor)
{
    return playback_scope_in(editor, editor->session->document);
}

void playback_advance(Editor *editor)
{
    Playback *playback = editor->playback;
    const Clip *clip = session_clip(editor->session);
    stage_view_advance(editor);
    playback->on = playback->on && clip;
    if (!playback->on)
        return;
    const double moment = clock_now();
    const double seconds = (moment - playback->last_frame) * playback->speed;
    playback->last_frame = moment;
    playback->life_time += seconds;
    MolangScope scope = playback_scope(editor);
    const double clock = walk_advance_clock(clip, &scope, editor->cursor->time, seconds);
    molang_scope_free(&scope);
    const Times range = playback->range;
    editor->cursor->time =
        range.kind == TIMES_RANGE
            ? range.from + fmod(fmax(clock - range.from, 0), range.to - range.from)
            : clip_local_time(clip, clock);
    playback->on = range.kind == TIMES_RANGE || clip->loop == LOOP_ON || clip->length == 0 ||
                   clock < clip->length;
}

bool playback_is_moving(const Editor *editor)
{
    return editor->playback->on || (editor->stage->shown && editor->stage->running) ||
           preview_is_spinning(preview_of(editor));
}

double playback_frame_seconds(const Editor *editor)
{
    return 1 / fmin(fmax(editor->cursor->fps, 20), MOST_FRAMES_A_SECOND);
}
