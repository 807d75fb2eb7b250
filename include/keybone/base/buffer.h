/* Growing text, and lists of strings. */
#ifndef KEYBONE_BASE_BUFFER_H
#define KEYBONE_BASE_BUFFER_H

#include "keybone/base/memory.h"

#include <stdarg.h>

/* A zeroed Buffer is empty. Once anything has been added, data[length] is 0. */
typedef struct {
    char *data;
    size_t length;
    size_t capacity;
} Buffer;

/* Makes room for `length` bytes in all, and the 0 after them. */
void buffer_reserve(Buffer *buffer, size_t length);
void buffer_append(Buffer *buffer, const char *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char byte);
/* Adds text, after the separator unless the buffer is empty. */
void buffer_add_listed(Buffer *buffer, const char *separator, const char *text);
PRINTF_LIKE(2, 3) void buffer_printf(Buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
/* Replaces bytes [start, end) with others, which must lie outside the buffer. */
void buffer_replace(Buffer *buffer, size_t start, size_t end, const char *bytes, size_t length);
void buffer_truncate(Buffer *buffer, size_t length);
/* Returns the data, or "" if nothing has been added. */
NEVER_NULL const char *buffer_text(const Buffer *buffer);
/* Both return the text and leave the buffer empty. The caller frees what buffer_take returns. */
NEVER_NULL char *buffer_take(Buffer *buffer);
NEVER_NULL char *buffer_move_to_arena(Buffer *buffer, Arena *arena);
bool buffer_equal(const Buffer *a, const Buffer *b);
void buffer_free(Buffer *buffer);

/* A list that owns copies of its strings. */
typedef ARRAY(char *) Strings;

void strings_add(Strings *strings, const char *text);
void strings_add_once(Strings *strings, const char *text);
PRINTF_LIKE(2, 3) void strings_printf(Strings *strings, const char *format, ...);
bool strings_contain(const Strings *strings, const char *text);
typedef bool TextMatch(const char *item, const char *text);
/* Removes every item that matches the text, by a test such as text_equal. The rest keep their
 * order. */
void strings_remove(Strings *strings, const char *text, TextMatch *matches);
void strings_sort(Strings *strings);
/* Adds "a, b, c and 4 more", naming at most `most`. */
void strings_join(const Strings *strings, size_t most, Buffer *out);
/* Adds all the items as "a, b or c", with `conjunction` before the last. */
void strings_join_with(const Strings *items, const char *conjunction, Buffer *out);
void strings_free(Strings *strings);

#endif
