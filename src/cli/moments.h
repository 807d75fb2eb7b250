/* What `sample` and `simulate` print for one time, as JSON or as rows of a table. */
#ifndef KEYBONE_CLI_MOMENTS_H
#define KEYBONE_CLI_MOMENTS_H

#include "keybone/rig/pose.h"
#include "output.h"

/* Adds a member to `bones` that holds the bone's position, rotation and scale. */
/* Few targets have a bend, so that is listed only with `has_bend`, or if it is not 0. */
void moment_describe_bone(cJSON *bones, const char *name, const BoneValues *values, bool has_bend);
/* Adds the member "world", which holds each bone's pivot and the corners of its cubes. */
void moment_describe_world(cJSON *sample, const Pose *pose);
/* `what` is a channel's name, or "pivot". */
void moment_add_row(Buffer *out, const char *bone, const char *what, Vec3 value);
/* Adds a row for each bone's pivot in the world. */
void moment_add_pivots(Buffer *out, const Pose *pose);

#endif
