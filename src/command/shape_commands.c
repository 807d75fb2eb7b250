/* Commands that shape the motion of many keys at once. */
#include "handlers.h"

#include "keybone/base/text.h"
#include "keybone/edit/shaping.h"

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

static bool run_stagger(const Call *call)
{
    double seconds = 0;
    if (!call_number(call, 0, &seconds))
        return false;
    return key_op_stagger(call->session, seconds, call->error);
}

static bool run_unwrap(const Call *call)
{
    return key_op_unwrap(call->session, call->error);
}

/* In the order of NewKeyCurve. */
#define NEW_KEY_CHOICES "auto|linear|catmullrom|step|bezier"

static bool run_default_lerp(const Call *call)
{
    const size_t choice = call_choice(call, 0, NEW_KEY_CHOICES);
    if (choice == NOT_FOUND)
        return false;
    call->session->new_keys = (NewKeyCurve)choice;
    return true;
}

static const Command ROWS[] = {
    {"falloff", "SECONDS|off",
     "Edit softly: keys within this time follow a changed key, which makes a bump and no spike",
     run_falloff, NULL, 0},
    {"stagger", "SECONDS",
     "Give a tail follow-through: delay each bone this much more than its parent", run_stagger,
     NULL, CHANGES_TEXT},
    {"unwrap", "",
     "Mend a flip, such as from 178 to -178 degrees, so that the bone takes the short way",
     run_unwrap, NULL, CHANGES_TEXT},
    {"default-lerp", NEW_KEY_CHOICES,
     "Choose the interpolation of new keys; with auto they follow the keys around them",
     run_default_lerp, NULL, 0},
};

const CommandGroup SHAPE_COMMANDS = {"Shaping motion", ROWS, COUNT_OF(ROWS)};
