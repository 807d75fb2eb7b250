/* Commands that enter the open clip in its pack's compat file. */
#include "handlers.h"

#include "keybone/edit/compat.h"

static bool run_add_emote(const Call *call)
{
    return compat_op_add_emote(call->session, call_optional(call, 0), call->error);
}

static bool run_add_action(const Call *call)
{
    const ActionRequest request = {call->arguments[0], call_optional(call, 1), call->forced};
    return compat_op_add_action(call->session, &request, call->error);
}

static const Command ROWS[] = {
    {"add-emote", "[TITLE]", "Put the clip on the emote wheel, in the pack's compat file",
     run_add_emote, NULL, CHANGES_TEXT | NOT_AN_EDIT},
    {"add-action", "ACTION [HELD]",
     "Make an action play the clip, in the pack's compat file; add-action! replaces another",
     run_add_action, NULL, TAKES_FORCE | CHANGES_TEXT | NOT_AN_EDIT},
};

const CommandGroup COMPAT_COMMANDS = {"Playing a clip in the game", ROWS, COUNT_OF(ROWS)};
