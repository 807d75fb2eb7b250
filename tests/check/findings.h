/* What the rules find in a text. It lasts until the test ends. */
#ifndef KEYBONE_TESTS_CHECK_FINDINGS_H
#define KEYBONE_TESTS_CHECK_FINDINGS_H

#include "keybone/check/check.h"
#include "support/script.h"

/* With the Moves player as the rig. A text that does not open has that as its finding. */
const Findings *findings_in(TargetId target, const char *text);
size_t count_of_rule(const Findings *findings, const char *rule);
/* One a line, for a failure's message. */
const char *findings_text(const Findings *findings);
/* The text with one rule's fixes made, or all if that is NULL. */
const char *fixed_text(TargetId target, const char *text, const char *rule);

#endif
