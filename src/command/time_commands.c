/* Commands that move keys in time. */
#include "handlers.h"

#include "keybone/edit/operations.h"

static bool run_move(const Call *call)
{
    double seconds = 0;
    if (!call_number(call, 0, &seconds))
        return false;
    return key_op_move(call->session, seconds, call->error);
}

static bool read_factor(const Call *call, double *factor)
{
    if (!call_number(call, 0, factor))
        return false;
    if (*factor < 0.001 || *factor > 1000)
        return BAD_INPUT(call->error, "the factor must be from 0.001 to 1000%s",
                         *factor < 0 ? "; reverse plays keys backward" : "");
    return true;
}

static bool run_stretch(const Call *call)
{
    double factor = 0;
    double about = call->session->selection.playhead;
    if (!read_factor(call, &factor))
        return false;
    if (call->count > 1 && !call_number(call, 1, &about))
        return false;
    return key_op_stretch(call->session, factor, about, call->error);
}

/* It stretches the whole clip about time 0. The selection is then put back, with its times scaled
 * so that it holds the same keys. */
static bool run_speed(const Call *call)
{
    Selection *selection = &call->session->selection;
    Selection before = {0};
    double factor = 0;
    if (!read_factor(call, &factor))
        return false;
    selection_copy(&before, selection);
    selection_set_clip(selection, before.clip);
    const bool done = key_op_stretch(call->session, 1 / factor, 0, call->error);
    before.playhead = time_tidied(before.playhead / factor, 1 / factor);
    before.times = (Times){before.times.kind, before.times.from / factor, before.times.to / factor};
    selection_copy(selection, &before);
    selection_free(&before);
    return done;
}

static bool run_shift(const Call *call)
{
    double seconds = 0;
    if (!call_number(call, 0, &seconds))
        return false;
    return key_op_shift(call->session, seconds, call->error);
}

static bool run_reverse(const Call *call)
{
    return key_op_reverse(call->session, call->error);
}

static bool run_snap(const Call *call)
{
    double fps = 0;
    if (!call_number(call, 0, &fps))
        return false;
    if (fps < 1 || fps > 1000)
        return BAD_INPUT(call->error, "the frame rate must be from 1 to 1000");
    return key_op_snap(call->session, fps, call->forced, call->error);
}

static bool run_close_loop(const Call *call)
{
    return key_op_close_loop(call->session, call->error);
}

static const Command ROWS[] = {
    {"move", "SECONDS", "Move the keys in time; on a whole clip, its effects and length too",
     run_move, NULL, CHANGES_TEXT},
    {"stretch", "FACTOR [SECONDS]",
     "Scale the keys' timing around the playhead; 2 takes twice as long", run_stretch, NULL,
     CHANGES_TEXT},
    {"speed", "FACTOR", "Change the whole clip's speed; 2 is twice as fast", run_speed, NULL,
     CHANGES_TEXT},
    {"shift", "SECONDS",
     "Delay whole channels in a loop; keys that pass the end come round to the start", run_shift,
     NULL, CHANGES_TEXT},
    {"reverse", "", "Reverse the keys, so that the motion plays backward", run_reverse, NULL,
     CHANGES_TEXT},
    {"snap", "FPS",
     "Move keys to the nearest frame; if two land on one frame, snap! keeps the closer", run_snap,
     NULL, TAKES_FORCE | CHANGES_TEXT},
    {"close-loop", "", "Key the first pose again at the clip's end, and loop it", run_close_loop,
     NULL, CHANGES_TEXT},
};

const CommandGroup TIME_COMMANDS = {"Timing", ROWS, COUNT_OF(ROWS)};
