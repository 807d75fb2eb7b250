/* The part of this format's table that serves merges; see keybone/format/shape.h. */
#ifndef KEYBONE_FORMAT_PROJECT_SHAPE_H
#define KEYBONE_FORMAT_PROJECT_SHAPE_H

#include "keybone/format/shape.h"

extern const Shape PROJECT_SHAPE;

/* The `uuid` of an object, or the string itself if it is a uuid. Otherwise NULL. */
const char *project_uuid_of(Arena *arena, const JsonNode *node);
FileClash project_find_clash(const JsonNode *const roots[VERSION_COUNT]);

#endif
