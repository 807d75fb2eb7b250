/* An edit to a text: byte ranges and what replaces them. */
#ifndef KEYBONE_BASE_SPLICE_H
#define KEYBONE_BASE_SPLICE_H

#include "keybone/base/buffer.h"

typedef struct {
    size_t start, end;
    size_t text_start, text_length; /* in the batch's `texts` */
} Splice;

/* A batch of splices, which is empty when zeroed. Their ranges refer to the text before any of them
 * is applied, and must not overlap. */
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
/* Adds one splice that turns `from` into `to`, and spans all their differences. */
void splices_add_difference(Splices *splices, const Buffer *from, const Buffer *to);
Splices splices_copy(const Splices *splices);
void splices_free(Splices *splices);

/* The bytes that are still to be read. Each reader_take_ function steps over what it reads, and
 * returns false if that is not there. */
typedef struct {
    const char *at, *end;
} ByteReader;

bool reader_take_word(ByteReader *reader, const char *word);
/* Reads a decimal number and the space or line end after it. */
bool reader_take_count(ByteReader *reader, size_t *count);
/* Reads `length` bytes and the line end after them. `bytes` points into the reader's text. */
bool reader_take_bytes(ByteReader *reader, size_t length, const char **bytes);

/* Adds a record of the splices, which must be sorted. */
void splices_record(const Splices *splices, Buffer *out);
/* Both read one record, and return false if it is cut short or does not fit the text. The first
 * only updates the length that the text would have, and the second applies the record. */
bool splices_skip_record(ByteReader *reader, size_t *length);
bool splices_replay_record(ByteReader *reader, Buffer *text);

#endif
