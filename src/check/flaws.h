/* For rules that report the flaws which were noted when the clip was read. Such a rule has one row
 * of SCOPE_CLIP for each fault, since a row's fault decides its severity. */
#ifndef KEYBONE_CHECK_FLAWS_H
#define KEYBONE_CHECK_FLAWS_H

#include "checker.h"

/* Calls `look` for each of the clip's flaws that has the running row's fault, with the checker
 * pointing at its bone, channel and key. */
void each_flaw(Checker *checker, void (*look)(Checker *checker, const Flaw *flaw));
/* Reports what is wrong and what that costs, at the flaw's name, or at its value if it has none.
 * Returns whether to make the fix now. */
bool report_flaw(Checker *checker, const Flaw *flaw, bool fixable);
/* The same, but always at the value. */
bool report_flawed_value(Checker *checker, const Flaw *flaw, bool fixable);
/* The whole of a row whose flaws have no fix. */
void look_at_flaws(Checker *checker);

#endif
