/* Commands that shape the motion of many keys at once. */
#include "handlers.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

static bool run_falloff(const Call *call)
{
    double seconds = 0;
    if (!text_equal_folded(call->arguments[0], "off") && !call_number(call, 0, &seconds))
        return false;
    if (seconds < 0)
        return BAD_INPUT(call->error, "the falloff is a time in seconds, such as 0.25, or off");
    call->session->falloff = seconds;
    return true;
}

static const Command ROWS[] = {
    {"falloff", "SECONDS|off",
     "Edit softly: keys within this time follow a changed key, by a share that fades", run_falloff,
     NULL, 0},
};

const CommandGroup SHAPE_COMMANDS = {"Shaping motion", ROWS, COUNT_OF(ROWS)};
