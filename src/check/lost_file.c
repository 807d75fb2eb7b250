/* Finds the fault outside a clip that keeps the runtime from loading that clip. */
#include "checker.h"

#include <math.h>

/* Adds the first of `found` that costs at least `least`, worded for someone who is looking at
 * another clip. Returns whether there was one. */
static bool add_first_loss(const Document *document, Findings *found, Cost least,
                           Findings *findings)
{
    findings_tidy(found, (CheckOptions){.keep_repeats = true});
    ARRAY_EACH (const Finding, fault, found->list) {
        const Cost cost = target_cost(document->runtime.target, fault->rule->fault);
        if (fault->severity != SEVERITY_ERROR || cost < least)
            continue;
        Arena *arena = &findings->arena;
        const char *place = fault->clip ? arena_printf(arena, "in '%s', ", fault->clip) : "";
        const Finding finding = {
            .rule = fault->rule,
            .severity = fault->severity,
            .offset = fault->offset,
            .message = arena_printf(arena, "this clip will not load: %s%s", place, fault->message),
            .channel = CHANNEL_COUNT,
            .time = (double)NAN,
        };
        ARRAY_PUSH(findings->list, finding);
        return true;
    }
    return false;
}

/* `culprit` is a clip, or NULL for what is outside the clips. */
static bool add_loss_in(Document *document, const Clip *culprit, Cost least, CheckOptions options,
                        Findings *findings)
{
    Findings found = {0};
    check_part(document, culprit, options, &found);
    const bool added = add_first_loss(document, &found, least, findings);
    findings_free(&found);
    return added;
}

void check_loss_from_elsewhere(Document *document, const Clip *clip, CheckOptions options,
                               Findings *findings)
{
    const size_t own = document_find_clip(document, clip->name);
    bool added = add_loss_in(document, NULL, COST_FILE, options, findings);
    for (size_t i = 0; !added && i < document->clips.count; i++) {
        if (i == own)
            continue;
        const Cost least = i < own ? COST_LATER_CLIPS : COST_FILE;
        /* Someone may hold a clip that had been read before, so that one must stay. */
        const bool was_read = document->clips.items[i].clip != NULL;
        const Clip *other = document_clip(document, i);
        if (other->dropped_cost >= least)
            added = add_loss_in(document, other, least, options, findings);
        if (!was_read)
            document_forget_clip(document, i);
    }
}
