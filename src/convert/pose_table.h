/* A spreadsheet of poses: one row a pose, one column an axis of a bone's channel. */
#ifndef KEYBONE_CONVERT_POSE_TABLE_H
#define KEYBONE_CONVERT_POSE_TABLE_H

#include "keybone/anim/clip.h"

typedef struct {
    const char *bone;
    ChannelKind channel;
    size_t axis;
    size_t place; /* among the file's columns */
} PoseColumn;

typedef struct {
    ARRAY(PoseColumn) columns;
    ARRAY(double) values; /* row by row */
    size_t row_count;
} PoseTable;

/* The names live in the arena. The caller frees the table either way. */
bool pose_table_read(Arena *arena, const char *path, const Buffer *text, PoseTable *table,
                     Strings *notes, Error *error);
void pose_table_free(PoseTable *table);

#endif
