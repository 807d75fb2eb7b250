/* Looks targets up in the list, and answers what a fault costs in one. */
#include "row.h"

#define ROW(name) &target_##name,

static const Target *const LISTED[] = {TARGET_LIST(ROW, ROW, TARGET_OMITTED)};
static const Target *const REFERENCE[] = {TARGET_LIST(TARGET_OMITTED, ROW, TARGET_OMITTED)};

size_t target_count(void)
{
    return COUNT_OF(LISTED);
}

const Target *target_at(size_t index)
{
    return LISTED[index];
}

const Target *target_find(const char *name, Error *error)
{
    Strings names = {0};
    Buffer list = {0};
    for (size_t i = 0; i < COUNT_OF(LISTED); i++)
        if (text_equal_folded(name, LISTED[i]->name))
            return LISTED[i];
    if (text_equal_folded(name, target_for_projects(NULL)->name))
        return target_for_projects(NULL);
    for (size_t i = 0; i < COUNT_OF(LISTED); i++)
        strings_add(&names, LISTED[i]->name);
    strings_join_with(&names, "and", &list);
    error_set(error, ERROR_INPUT, "there is no target '%s'; the targets are %s", name,
              buffer_text(&list));
    buffer_free(&list);
    strings_free(&names);
    return NULL;
}

const Target *target_reference(void)
{
    return REFERENCE[0];
}

const Target *target_for_new_files(void)
{
    for (size_t i = 0; i < COUNT_OF(LISTED); i++)
        if (LISTED[i]->for_new_files)
            return LISTED[i];
    return target_reference();
}

const Target *target_listed(const Target *target)
{
    return target->shown_as ? target->shown_as : target;
}

bool target_plays_like(const Target *a, const Target *b)
{
    return target_listed(a) == target_listed(b);
}

const Target *target_given_at(const Target *given, const Target *place)
{
    if (place && target_plays_like(given, place))
        return place;
    return target_listed(given);
}

bool target_needs_lower_case(const Target *target, bool in_rotation)
{
    return target->spline_case == SPLINE_LOWER_CASE ||
           (in_rotation && target->spline_case == SPLINE_LOWER_CASE_IN_ROTATION);
}

PackLayout target_layout(const Target *target)
{
    return target ? target->pack.layout : PACK_OF_SEPARATE_FILES;
}

/* What a fault costs in a target whose table leaves it out. One that is not here costs nothing. */
static const Cost USUAL_COSTS[STATED_FAULT_COUNT] = {
    [FAULT_LOOSE_JSON] = COST_RISK,        [FAULT_IGNORED_MEMBER] = COST_RISK,
    [FAULT_QUOTED_LENGTH] = COST_RISK,     [FAULT_EFFECT_TIME] = COST_RISK,
    [FAULT_COLLIDING_TIMES] = COST_RISK,   [FAULT_LONG_LIST] = COST_RISK,
    [FAULT_UNKNOWN_LERP_MODE] = COST_RISK, [FAULT_MISTYPED_NAMESPACE] = COST_RISK,
};

static Cost cost_without_stating(const Target *target, Fault fault)
{
    if (fault == FAULT_UNREADABLE)
        return COST_FILE;
    if (target->preview_note)
        return fault == FAULT_ONLY_PREVIEWED ? COST_RISK : COST_NOTHING;
    if (fault == FAULT_ONLY_PREVIEWED)
        return COST_NOTHING;
    const bool files_name_clips =
        target->pack.has_posers || target->pack.layout != PACK_OF_SEPARATE_FILES;
    if (fault == FAULT_UNDEFINED_CLIP && !files_name_clips)
        return COST_NOTHING;
    if (fault == FAULT_IN_COMPAT_PACK && target->pack.layout != PACK_OF_COMPAT_FILES)
        return COST_NOTHING;
    return COST_RISK;
}

FaultCost target_fault(const Target *target, Fault fault)
{
    if (fault >= STATED_FAULT_COUNT || target->preview_note)
        return (FaultCost){.cost = cost_without_stating(target, fault), .who = target->title};
    FaultCost stated = target->costs[fault];
    if (stated.cost == COST_UNSTATED && target->shown_as)
        stated = target->shown_as->costs[fault];
    if (stated.cost == COST_UNSTATED)
        stated.cost = USUAL_COSTS[fault] == COST_UNSTATED ? COST_NOTHING : USUAL_COSTS[fault];
    if (target->newer_version && !cost_is_loss(stated.cost) && !stated.outcome) {
        const FaultCost newer = target_fault(target->newer_version, fault);
        if (cost_is_loss(newer.cost))
            return (FaultCost){.cost = COST_RISK, .who = newer.who, .newer_cost = newer.cost};
    }
    if (!stated.who)
        stated.who = target->title;
    return stated;
}

Cost target_cost(const Target *target, Fault fault)
{
    return target_fault(target, fault).cost;
}

const char *cost_outcome(Cost cost)
{
    static const char *const OUTCOMES[] = {
        [COST_UNSTATED] = "may not play it as meant",
        [COST_NOTHING] = "plays it",
        [COST_RISK] = "may not play it as meant",
        [COST_VALUE] = "plays the default",
        [COST_KEY] = "drops the key",
        [COST_CHANNEL] = "drops the channel",
        [COST_BONE] = "drops the bone",
        [COST_CRASH] = "throws an error while it plays the clip",
        [COST_CLIP] = "drops the clip",
        [COST_LATER_CLIPS] = "drops the clip and those after it",
        [COST_FILE] = "drops the whole file",
    };
    return OUTCOMES[cost];
}
