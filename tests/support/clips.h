/* Clips and rigs from text that is written as for quoted(). They last until the test ends. */
#ifndef KEYBONE_SUPPORT_CLIPS_H
#define KEYBONE_SUPPORT_CLIPS_H

#include "keybone/rig/rig.h"
#include "support/test.h"

#define expect_vector(actual, ...) test_vector(HERE, actual, (Vec3){{__VA_ARGS__}})
bool test_vector(SourceLine at, Vec3 actual, Vec3 wanted);

const Clip *named_clip(const char *name, TargetId target, const char *text);
const Clip *clip_of(TargetId target, const char *text);
/* One clip of a whole file's text, which has real quotes. */
const Clip *clip_in(TargetId target, const char *file, const char *name);
/* The value after the clip has played for so long; the default if it lacks the bone. */
Vec3 played(const Clip *clip, const char *bone, ChannelKind kind, double elapsed);
/* The largest difference between two bones' channels at any millisecond of the span. */
double largest_gap(const Clip *a, const Clip *b, const char *bone, ChannelKind kind, double from,
                   double to);

const Rig *rig_in(const char *file, const char *id);
/* `bones` is the inside of a geometry's list. */
const Rig *rig_of(const char *bones);
const char *geometry_file(const char *id, const char *bones);
/* Takes the rig, which may be NULL, over. */
const Rig *kept_rig(Rig *rig);

#endif
