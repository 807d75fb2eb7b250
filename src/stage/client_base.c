/* Works out which clips a client entity plays whatever it is doing. An entry counts if its weight
 * depends on nothing that the entity does, and a controller's entry if every state that it can rest
 * in plays it. A controller that holds the shown clip is known to be in a state that plays that
 * clip, so there only those states count. */
#include "client.h"

#include "keybone/base/text.h"

#include <stdlib.h>

typedef struct {
    const ClientPart *parts;
    Advance *step;
    const char *shown; /* or NULL */
} Analysis;

/* These say what kind of creature it is, so they stay the same while a clip is looked at. */
static const char *const KIND_QUERIES[] = {"query.is_baby", "query.variant", "query.mark_variant",
                                           "query.skin_id", NULL};

static bool is_fixed(const Molang *script)
{
    if (!script)
        return true;
    if (script->uses & (MOLANG_USES_CLOCK | MOLANG_USES_LIFE_TIME | MOLANG_USES_RANDOM))
        return false;
    for (size_t i = 0; i < script->input_count; i++)
        if (!text_is_one_of(script->inputs[i], KIND_QUERIES))
            return false;
    return true;
}

static bool holds_shown_clip(const Analysis *analysis, size_t part)
{
    for (size_t i = part; analysis->shown && i < analysis->parts[part].end; i++)
        if (analysis->parts[i].clip && text_equal_folded(analysis->parts[i].clip, analysis->shown))
            return true;
    return false;
}

/* What is known of a state, from the kind of creature alone. */
typedef enum { STATE_UNREACHED, STATE_PASSED_THROUGH, STATE_POSSIBLE } Reach;

/* `reach` is indexed like the parts. Of a state's transitions the first that holds is taken, so
 * none counts after one that always holds. */
static void mark_reach(const Analysis *analysis, size_t initial, Reach *reach)
{
    ARRAY(size_t) waiting = {0};
    ARRAY_PUSH(waiting, initial);
    while (waiting.count > 0) {
        const size_t state = waiting.items[--waiting.count];
        if (reach[state] != STATE_UNREACHED)
            continue;
        reach[state] = STATE_POSSIBLE;
        ARRAY_EACH (const Transition, transition, analysis->parts[state].transitions) {
            const bool fixed = is_fixed(transition->when);
            if (fixed && step_evaluate(analysis->step, transition->when, 0) == 0)
                continue;
            ARRAY_PUSH(waiting, transition->state);
            if (fixed) {
                reach[state] = STATE_PASSED_THROUGH;
                break;
            }
        }
    }
    ARRAY_FREE(waiting);
}

static bool list_has(const SteadyClips *list, const char *clip)
{
    ARRAY_EACH (const SteadyClip, item, *list)
        if (text_equal_folded(item->clip, clip))
            return true;
    return false;
}

static void keep_common(SteadyClips *list, const SteadyClips *other)
{
    size_t kept = 0;
    ARRAY_EACH (const SteadyClip, item, *list)
        if (list_has(other, item->clip))
            list->items[kept++] = *item;
    list->count = kept;
}

static void add_state(const Analysis *analysis, size_t state, double weight, SteadyClips *out);

/* The order and the weights are those of the first state that counts. */
static void add_controller(const Analysis *analysis, size_t index, double weight, SteadyClips *out)
{
    const ClientPart *controller = &analysis->parts[index];
    if (controller->initial == NOT_FOUND)
        return;
    Reach *reach = mem_alloc(controller->end, sizeof *reach);
    mark_reach(analysis, controller->initial, reach);
    const bool holds_shown = holds_shown_clip(analysis, index);
    SteadyClips common = {0};
    bool is_first = true;
    EACH_CHILD (state, analysis->parts, index) {
        const bool counts =
            holds_shown ? holds_shown_clip(analysis, state) : reach[state] == STATE_POSSIBLE;
        if (!counts)
            continue;
        SteadyClips played = {0};
        add_state(analysis, state, weight, is_first ? &common : &played);
        if (!is_first)
            keep_common(&common, &played);
        is_first = false;
        ARRAY_FREE(played);
    }
    ARRAY_EACH (const SteadyClip, item, common)
        ARRAY_PUSH(*out, *item);
    ARRAY_FREE(common);
    free(reach);
}

/* Gives 0 for an entry that plays only at times. */
static double steady_weight(const Analysis *analysis, size_t entry)
{
    const Molang *weight = analysis->parts[entry].weight;
    return is_fixed(weight) ? step_evaluate(analysis->step, weight, 1) : 0;
}

static void add_state(const Analysis *analysis, size_t state, double weight, SteadyClips *out)
{
    EACH_CHILD (child, analysis->parts, state) {
        const ClientPart *part = &analysis->parts[child];
        const double own = weight * steady_weight(analysis, child);
        const bool holds_shown = holds_shown_clip(analysis, child);
        if (own == 0 && !holds_shown)
            continue;
        if (part->kind == PART_CONTROLLER)
            add_controller(analysis, child, own == 0 ? 1 : own, out);
        else if (part->clip)
            ARRAY_PUSH(*out, (SteadyClip){part->clip, own});
    }
}

const MolangScope *stage_list_steady_clips(Stage *stage, const char *shown, SteadyClips *clips)
{
    const Client *client = stage->plan;
    stage_rewind(stage, true);
    stage_frame(stage, 0);
    const Analysis analysis = {client->parts.items, &stage->shown, shown};
    add_state(&analysis, 0, 1, clips);
    return &stage->shown.scope;
}
