/* An edit to a text: byte ranges and what replaces them. */
#ifndef KEYBONE_BASE_SPLICE_H
#define KEYBONE_BASE_SPLICE_H

#include "keybone/base/buffer.h"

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
/* Adds the one splice, from their first difference to their last, that makes one text the other. */
void splices_add_difference(Splices *splices, const Buffer *from, const Buffer *to);
Splices splices_copy(const Splices *splices);
void splices_free(Splices *splices);

/* Each of these steps over what it takes. A count and some bytes both end in one more byte, a space
 * or a line end. */
typedef struct {
    const char *at, *end;
} ByteReader;

bool reader_take_word(ByteReader *reader, const char *word);
bool reader_take_count(ByteReader *reader, size_t *count);
bool reader_take_bytes(ByteReader *reader, size_t length, const char **bytes);

/* Writes down splices that are sorted. */
void splices_record(const Splices *splices, Buffer *out);
/* Both give false for a record that is cut short or does not fit. The first keeps track of the
 * length that the text would have. */
bool splices_skip_record(ByteReader *reader, size_t *length);
bool splices_replay_record(ByteReader *reader, Buffer *text);

#endif
