/* Keeps the clip that an overlay's pending edit would give, for the preview to show. */
#include "trial.h"

#include "panes/preview.h"
#include "panes/preview_scene.h"
#include "playback.h"
#include "rows.h"

#include "keybone/base/clock.h"
#include "keybone/base/text.h"
#include "keybone/command/trial.h"

#include <math.h>

/* A range rests at both its ends, so that one sees how it starts and stops. */
static const double REST_SECONDS = 0.3;
/* A shorter range is slowed, since an easing cannot be judged in a few frames. */
static const double LEAST_PLAY_SECONDS = 0.6;

static Trial *trial_of(const Editor *editor)
{
    return &preview_scene_of(preview_of(editor))->trial;
}

static void replace_clip(Trial *trial, Clip *clip)
{
    clip_free(trial->clip);
    trial->clip = clip;
}

void trial_show(Editor *editor, const char *command)
{
    Trial *trial = trial_of(editor);
    if (command && trial->command && text_equal(command, trial->command))
        return;
    mem_replace_string(&trial->command, command);
    trial->is_due = command != NULL;
    trial->play_start = clock_now();
    if (!command)
        replace_clip(trial, NULL);
}

void trial_play(Editor *editor, Times range)
{
    trial_of(editor)->played = range;
    trial_of(editor)->play_start = clock_now();
}

/* The camera has made room for the poses that were tried, and gives that room back. */
void trial_end(Editor *editor)
{
    Trial *trial = trial_of(editor);
    if (trial->document)
        preview_reframe(preview_of(editor));
    trial_show(editor, NULL);
    *trial = (Trial){0};
}

void trial_settle(Editor *editor)
{
    Trial *trial = trial_of(editor);
    const Document *document = editor->session->document;
    /* Another program may write the file while the overlay is open. */
    const bool is_outdated =
        trial->document != document || trial->revision != document->file.revision;
    if (!trial->command || !(trial->is_due || is_outdated))
        return;
    Clip *clip = command_try(editor->session, trial->command);
    if (clip || is_outdated)
        replace_clip(trial, clip);
    trial->is_due = false;
    trial->document = document;
    trial->revision = document->file.revision;
    rows_build(editor);
}

const Clip *trial_clip(const Editor *editor)
{
    return trial_of(editor)->clip;
}

bool trial_is_playing(const Editor *editor)
{
    return trial_of(editor)->played.kind == TIMES_RANGE;
}

double trial_time(const Editor *editor, double playhead)
{
    const Trial *trial = trial_of(editor);
    if (!trial_is_playing(editor))
        return playhead;
    const double span = trial->played.to - trial->played.from;
    const double seconds = fmax(span / editor->playback->speed, LEAST_PLAY_SECONDS);
    const double into_round = fmod(clock_now() - trial->play_start, seconds + 2 * REST_SECONDS);
    const double share = fmin(fmax((into_round - REST_SECONDS) / seconds, 0), 1);
    return trial->played.from + share * span;
}
