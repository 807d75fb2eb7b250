/* Undo, redo, and the commands that run others again. */
#include "handlers.h"
#include "step.h"

#include <math.h>

enum { MOST_TIMES = 10000 };

typedef bool Round(const Call *call);

static bool is_count(double count)
{
    return count >= 1 && count <= MOST_TIMES && count == floor(count);
}

/* A counted edit happens whole or not at all, like any other edit, so a script never writes a part
 * of one. A count of moves through the history or the clip cannot be taken back in that way: when
 * it runs out, as 5 undos do with two steps to undo, it succeeds and says how far it got. */
static bool run_rounds(const Call *call, size_t count, Round *round)
{
    Session *session = call->session;
    const size_t steps_done = session->workspace.steps_done;
    const size_t changes = session->workspace.pending.changes.count;
    for (size_t finished = 0; finished < count; finished++) {
        Checkpoint checkpoint = checkpoint_take(session);
        const bool done = round(call);
        if (!done)
            checkpoint_restore(&checkpoint, session);
        checkpoint_free(&checkpoint);
        if (done)
            continue;
        const bool did_something = finished > 0 || session->workspace.steps_done != steps_done;
        const bool edited = session->workspace.pending.changes.count > changes;
        if (edited)
            error_prefix(call->error,
                         "round %zu of %zu failed, so nothing was changed: ", finished + 1, count);
        if (edited || !did_something || call->error->kind != ERROR_REFUSED)
            return false;
        call_say_stopped(call, finished, count, call->error->message);
        break;
    }
    return true;
}

static bool run_counted(const Call *call, Round *round)
{
    double count = 1;
    if (call->count > 0 && !call_number(call, 0, &count))
        return false;
    if (!is_count(count))
        return BAD_INPUT(call->error, "the count must be a whole number from 1 to %d", MOST_TIMES);
    return run_rounds(call, (size_t)count, round);
}

static bool undo_once(const Call *call)
{
    return session_undo(call->session, call->error);
}

static bool redo_once(const Call *call)
{
    return session_redo(call->session, call->error);
}

static bool run_undo(const Call *call)
{
    return run_counted(call, undo_once);
}

static bool run_redo(const Call *call)
{
    return run_counted(call, redo_once);
}

static bool run_command_once(const Call *call)
{
    return command_run(call->interpreter, call->arguments[1], NULL, call->error);
}

static bool run_times(const Call *call)
{
    double count = 0;
    if (!call_number(call, 0, &count))
        return false;
    if (!is_count(count) || call->session->depth > 2)
        return BAD_INPUT(
            call->error,
            "the count must be a whole number from 1 to %d, and times goes only two deep",
            MOST_TIMES);
    return run_rounds(call, (size_t)count, run_command_once);
}

static bool run_repeat(const Call *call)
{
    const char *last = call->session->last_edit;
    if (!last)
        return REFUSE(call->error, "nothing has been changed yet");
    return command_run(call->interpreter, last, NULL, call->error);
}

static const Command ROWS[] = {
    {"times", "COUNT COMMAND", "Run a command COUNT times, as one undo step", run_times, NULL,
     KEEPS_PLAYING},
    {"repeat", "", "Run the last edit again", run_repeat, NULL, REPEATS},
    {"undo", "[COUNT]", "Undo the last change, or several", run_undo, NULL,
     KEEPS_PLAYING | MOVES_IN_HISTORY | WORKS_ON_STAGE},
    {"redo", "[COUNT]", "Redo the last undone change, or several", run_redo, NULL,
     KEEPS_PLAYING | MOVES_IN_HISTORY | WORKS_ON_STAGE},
};

const CommandGroup HISTORY_COMMANDS = {"Undoing and repeating", ROWS, COUNT_OF(ROWS)};
