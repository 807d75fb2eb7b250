/* Commands that move keys in time, and those that keep a rig's two sides in step. */
#include "handlers.h"

#include "keybone/base/text.h"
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

/* Without an argument, `phase` stays as it is. */
static bool read_phase(const Call *call, double *phase)
{
    if (call->count == 0)
        return true;
    if (!call_number(call, 0, phase))
        return false;
    if (*phase < 0 || *phase > 1)
        return BAD_INPUT(call->error, "the phase is a share of the loop, from 0 to 1");
    return true;
}

static bool run_symmetrize(const Call *call)
{
    double phase = 0;
    if (!read_phase(call, &phase))
        return false;
    return mirror_op_symmetrize(call->session, phase, call->error);
}

/* Switching it on without an argument keeps the last phase, whereas `on` means a phase of 0. */
static bool run_symmetry(const Call *call)
{
    Session *session = call->session;
    if (call->count == 0) {
        session->symmetry = !session->symmetry;
        return true;
    }
    if (text_equal(call->arguments[0], "off")) {
        session->symmetry = false;
        return true;
    }
    double phase = 0;
    if (!text_equal(call->arguments[0], "on") && !read_phase(call, &phase))
        return false;
    session->symmetry = true;
    session->symmetry_phase = phase;
    return true;
}

static bool run_close_loop(const Call *call)
{
    return key_op_close_loop(call->session, call->error);
}

static const Command ROWS[] = {
    {"move", "SECONDS", "Move the keys in time; on a whole clip, its effects and length too",
     run_move, NULL, CHANGES_TEXT},
    {"stretch", "FACTOR [SECONDS]", "Stretch time about the playhead; 0.5 is twice as fast",
     run_stretch, NULL, CHANGES_TEXT},
    {"speed", "FACTOR", "Make the whole clip so many times as fast", run_speed, NULL, CHANGES_TEXT},
    {"shift", "SECONDS", "Move whole channels later, wrapping round the loop", run_shift, NULL,
     CHANGES_TEXT},
    {"reverse", "", "Play the keys backward", run_reverse, NULL, CHANGES_TEXT},
    {"snap", "FPS", "Put times on a grid; of keys that collide, snap! keeps the nearest", run_snap,
     NULL, TAKES_FORCE | CHANGES_TEXT},
    {"close-loop", "", "Key the first pose again at the clip's end, and loop it", run_close_loop,
     NULL, CHANGES_TEXT},
    {"symmetrize", "[PHASE]",
     "Mirror bones onto their twins; 0.5 is half a loop later, as in a walk", run_symmetrize, NULL,
     CHANGES_TEXT},
    {"symmetry", "[PHASE|on|off]",
     "Keep the other side in step with every change; alone, switch that", run_symmetry, NULL, 0},
};

const CommandGroup TIME_COMMANDS = {"Time and symmetry", ROWS, COUNT_OF(ROWS)};
