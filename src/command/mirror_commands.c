/* Commands that mirror a clip, or keep a rig's two sides in step. */
#include "handlers.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

static bool run_mirror(const Call *call)
{
    const Clip *clip = session_need_clip(call->session, call->error);
    if (!clip)
        return false;
    TwinResults results = {0};
    const TwinRequest request = {
        .clips = clip->name, .name = call_optional(call, 0), .force = call->forced};
    const bool done = mirror_op_twins(call->session, &request, &results, call->error);
    ARRAY_FREE(results);
    return done;
}

static bool run_flip(const Call *call)
{
    return mirror_op_flip(call->session, call->error);
}

static bool run_pair(const Call *call)
{
    return session_add_pair(call->session, call->arguments[0], call->arguments[1], call->error);
}

static bool run_negate(const Call *call)
{
    return session_add_negated(call->session, call->arguments[0], call->error);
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

static const Command ROWS[] = {
    {"mirror", "[NAME]",
     "Add a mirrored copy of the clip, its twin; mirror! replaces an existing twin", run_mirror,
     NULL, TAKES_FORCE | CHANGES_TEXT},
    {"flip", "", "Mirror the clip itself, swapping left and right", run_flip, NULL, CHANGES_TEXT},
    {"pair", "BONE BONE", "Treat two bones as each other's left and right when mirroring", run_pair,
     NULL, 0},
    {"negate", "VARIABLE", "Make a Molang variable or query change sign when mirroring", run_negate,
     NULL, 0},
    {"symmetrize", "[PHASE]",
     "Copy bones' motion to the other side, mirrored; 0.5 delays it half a loop, as in a walk",
     run_symmetrize, NULL, CHANGES_TEXT},
    {"symmetry", "[PHASE|on|off]",
     "Switch live mirroring on or off: each edit to one side is copied to the other", run_symmetry,
     NULL, 0},
};

const CommandGroup MIRROR_COMMANDS = {"Mirroring", ROWS, COUNT_OF(ROWS)};
