/* Commands that change the selection and the playhead. */
#include "handlers.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <math.h>

/* Without the argument it is all times. With it, the playhead goes to the first of them. */
static bool read_times(const Call *call, size_t index, Times *times)
{
    *times = (Times){TIMES_ALL, 0, 0};
    if (call->count > index && !times_parse(call->arguments[index], times, call->error))
        return false;
    if (times->kind != TIMES_ALL)
        call->session->selection.playhead = fmax(times->from, 0);
    return true;
}

/* The rig is looked for only when the clip alone cannot answer. */
static bool run_select(const Call *call)
{
    Session *session = call->session;
    const Clip *clip = session_need_clip(session, call->error);
    const char *bones = call->arguments[0];
    const char *channels = call_optional(call, 1);
    Times times;
    if (!clip || !read_times(call, 2, &times))
        return false;
    const bool all_bones = text_equal(bones, "*") && clip->bone_count > 0;
    const bool all_channels = !channels || text_equal(channels, "*");
    if (all_bones && all_channels) {
        selection_clear(&session->selection, times);
        session->selection.whole_clip = true;
        return true;
    }
    const Rig *rig =
        selection_match_needs_rig(clip, bones) ? document_rig(session->document) : NULL;
    return selection_match(&session->selection, clip, rig, bones, channels, times, call->error);
}

static bool run_select_effects(const Call *call)
{
    const size_t kind = call_choice(call, 0, EFFECT_CHOICES);
    Times times;
    if (kind == NOT_FOUND || !session_need_clip(call->session, call->error) ||
        !read_times(call, 1, &times))
        return false;
    selection_clear(&call->session->selection, times);
    call->session->selection.effects = 1U << kind;
    return true;
}

static bool run_select_column(const Call *call)
{
    Selection *selection = &call->session->selection;
    Times times = selection->times;
    if (times.kind == TIMES_ALL)
        times = (Times){TIMES_ONE, selection->playhead, selection->playhead};
    selection_clear(selection, times);
    selection->whole_clip = true;
    return session_need_clip(call->session, call->error) != NULL;
}

static bool run_select_before(const Call *call)
{
    Selection *selection = &call->session->selection;
    selection->times = (Times){TIMES_RANGE, -NUMBER_LIMIT, selection->playhead};
    return true;
}

static bool run_select_after(const Call *call)
{
    Selection *selection = &call->session->selection;
    selection->times = (Times){TIMES_RANGE, selection->playhead, NUMBER_LIMIT};
    return true;
}

static bool run_select_children(const Call *call)
{
    const Clip *clip = session_need_clip(call->session, call->error);
    if (!clip)
        return false;
    const Rig *rig = document_rig(call->session->document);
    if (!rig)
        return REFUSE(call->error, "only a rig knows a bone's children; give one with rig");
    selection_add_descendants(&call->session->selection, clip, rig);
    return true;
}

static bool run_goto(const Call *call)
{
    const Clip *clip = session_clip(call->session);
    double time = 0;
    if (text_equal(call->arguments[0], "end"))
        time = clip ? clip_span(clip) : 0;
    else if (!text_equal(call->arguments[0], "start") && !call_number(call, 0, &time))
        return false;
    if (time < 0)
        return BAD_INPUT(call->error, "the playhead cannot be before 0 s");
    Selection *selection = &call->session->selection;
    selection->playhead = time;
    if (selection->times.kind == TIMES_ONE)
        selection->times = (Times){TIMES_ONE, time, time};
    return true;
}

static bool run_find_pop(const Call *call)
{
    return key_op_find_pop(call->session, call->error);
}

static const Command ROWS[] = {
    {"goto", "SECONDS|start|end", "Put the playhead at a time", run_goto, NULL, LEAVES_KEY},
    {"select", "BONES [CHANNELS [TIME|FROM..TO]]",
     "Select keys by bone, channel and time, as in: select *arm,head rotation 0..1", run_select,
     NULL, SELECTS},
    {"select-column", "", "Widen the selection to every bone and effect", run_select_column, NULL,
     SELECTS},
    {"select-children", "", "Widen the selection to the bones' descendants", run_select_children,
     NULL, SELECTS},
    {"select-before", "", "Select all times up to the playhead", run_select_before, NULL, SELECTS},
    {"select-after", "", "Select all times from the playhead on", run_select_after, NULL, SELECTS},
    {"select-effects", EFFECT_CHOICES " [TIME|FROM..TO]", "Select effects, to move or delete them",
     run_select_effects, NULL, SELECTS},
    {"find-pop", "",
     "Find a jerk in the motion: select the key most out of line; repeat for the next",
     run_find_pop, NULL, SHOWS_POP},
};

const CommandGroup SELECT_COMMANDS = {"Selecting", ROWS, COUNT_OF(ROWS)};
