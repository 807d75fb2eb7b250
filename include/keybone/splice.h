/* An edit to a text: byte ranges and what replaces them. */
#ifndef KEYBONE_SPLICE_H
#define KEYBONE_SPLICE_H

#include "keybone/buffer.h"

typedef struct {
    size_t start, end;
    size_t text_start, text_length; /* in the batch's `texts` */
} Splice;

/* Ranges refer to the text before any of them is applied, and must not overlap. Zeroed, it is
 * empty. */
typedef struct {
    ARRAY(Splice) list;
    Buffer texts;
} Splices;

void splices_add(Splices *splices, size_t start, size_t end, const char *bytes, size_t length);
void splices_add_text(Splices *splices, size_t start, size_t end, const char *text);
/* Orders them by place. Insertions at one place stay in the order they were added, and come
 * before a replacement that starts there. */
void splices_sort(Splices *splices);
/* Sorts and applies them. `inverse`, if given, gets the batch that takes the change back. */
void splices_apply(Splices *splices, Buffer *text, Splices *inverse);
void splices_free(Splices *splices);

#endif
