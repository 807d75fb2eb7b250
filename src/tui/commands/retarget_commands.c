/* The command that shows the pairs of a retarget. */
#include "groups.h"

#include "../overlays/retarget_pairs.h"

/* The choices are in the order of RetargetDirection. */
static bool run_retarget_pairs(const Call *call)
{
    const size_t direction = call->count > 1 ? call_choice(call, 1, "onto|from") : RETARGET_ONTO;
    if (direction == NOT_FOUND)
        return false;
    return retarget_pairs_open(call->host, call->arguments[0], (RetargetDirection)direction,
                               call->error);
}

static const Command ROWS[] = {
    {"retarget-pairs", "PATH|player|bedrock-player [onto|from]",
     "Change the pairs of bones while both rigs play the clip, and then retarget it",
     run_retarget_pairs, NULL, 0},
};

const CommandGroup RETARGET_VIEW_COMMANDS = {"Retargeting", ROWS, COUNT_OF(ROWS)};
