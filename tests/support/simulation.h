/* Runs of `keybone simulate`, and what they report. */
#ifndef KEYBONE_TESTS_SUPPORT_SIMULATION_H
#define KEYBONE_TESTS_SUPPORT_SIMULATION_H

#include "keybone/json/json.h"
#include "support/clips.h"
#include "support/program.h"

/* The list of samples. It must succeed. */
const JsonNode *simulated(const char *arguments);
/* Follows a path such as "2/entity/position/0", whose numbers count from 0. NAN if there is none.
 */
double reported(const JsonNode *samples, const char *path);
/* Of the bone's rotation about x. */
double reported_turn(const JsonNode *samples, size_t sample, const char *bone);
/* A member of the named node; 0 if the node is not playing. */
double reported_node(const JsonNode *samples, size_t sample, const char *node, const char *member);
/* "0,0.01,0.02" and so on. */
const char *times_every(double step, double until);

#endif
