/* Adds, renames and removes clips without reading all the others, so that a batch which does so for
 * every clip of a file does not read that file once for each. A window is a file's text with most
 * of its clips left out. It is JSON, and a file of the same format. */
#ifndef KEYBONE_FORMAT_CLIP_WINDOW_H
#define KEYBONE_FORMAT_CLIP_WINDOW_H

#include "keybone/format/clip_table.h"

/* Whether the table's file has windows. It must have many clips, which stand by their names in one
 * object, no name twice, and nothing else that says how to read them. */
bool clip_table_has_windows(const ClipTable *table);
/* Adds the window that has one clip and its two neighbours. Returns what to add to an offset among
 * those clips to get the offset in the file. */
size_t clip_window_around(const ClipTable *table, const Buffer *text, size_t index, Buffer *window);
/* Follows a change to the bytes from `start` to `end` that has made `text` of a text of
 * `old_length` bytes. If it returns false the table is as it was, and has to be filled afresh. */
bool clip_window_follow_change(ClipTable *table, const Buffer *text, size_t old_length,
                               size_t start, size_t end);

#endif
