/* The list that `keybone check --rules` prints. */
#ifndef KEYBONE_CLI_CHECK_RULES_H
#define KEYBONE_CLI_CHECK_RULES_H

#include "keybone/target/target.h"

/* Prints the rules that apply to the target, or all of them if it is NULL. */
void cli_list_rules(const Target *target);

#endif
