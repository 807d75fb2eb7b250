/* Turns a clip's flaws into findings. */
#include "flaws.h"

#include "keybone/format/format.h"

void each_flaw(Checker *checker, void (*look)(Checker *checker, const Flaw *flaw))
{
    const Clip *clip = checker->clip;
    for (const Flaw *flaw = clip->flaws; flaw; flaw = flaw->next) {
        if (flaw->fault != checker->rule->fault)
            continue;
        const NodePlace place = clip->format->place_of(&checker->scratch, clip, flaw->node);
        point_at(checker, place.bone, place.channel, place.key);
        look(checker, flaw);
    }
    point_at(checker, NULL, NULL, NULL);
}

static bool report_at(Checker *checker, const Flaw *flaw, bool fixable, const char *at)
{
    return report_fixable(checker, fixable, at, "%s, so %s", flaw->what,
                          outcome_of(checker, flaw->fault));
}

bool report_flaw(Checker *checker, const Flaw *flaw, bool fixable)
{
    return report_at(checker, flaw, fixable, flaw->node->member_start);
}

bool report_flawed_value(Checker *checker, const Flaw *flaw, bool fixable)
{
    return report_at(checker, flaw, fixable, flaw->node->start);
}

static void report_unfixable(Checker *checker, const Flaw *flaw)
{
    report_flaw(checker, flaw, false);
}

void look_at_flaws(Checker *checker)
{
    each_flaw(checker, report_unfixable);
}
