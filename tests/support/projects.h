/* A small Blockbench project, and the Bedrock file that plays the same. The rig is a body with a
 * head, a tail, and two legs of a thigh, a shin and a foot each. */
#ifndef KEYBONE_SUPPORT_PROJECTS_H
#define KEYBONE_SUPPORT_PROJECTS_H

#include "support/test.h"

/* `version` is 4 or 5, and `clips` is the inside of the list, written as for quoted(). In it, #head
 * and the like stand for the groups' uuids. */
const char *project_of(int version, const char *clips);
/* A project with one clip, `a`, whose head has these keyframes. */
const char *project_of_keys(int version, const char *keyframes);
const char *uuid_of_group(const char *name);

/* Both have the loop `step_right` and the one-shot `nod`, with linear keys. */
const char *walking_project(int version);
const char *walking_animations(void);

#endif
