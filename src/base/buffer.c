/* Growing text, and lists of strings. A buffer always has room for a 0 byte after its length, so
 * its data can be used as a C string. */
#include "keybone/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_reserve(Buffer *buffer, size_t length)
{
    buffer->data = array_reserve(buffer->data, &buffer->capacity, length + 1, 1);
    buffer->data[buffer->length] = '\0';
}

void buffer_append(Buffer *buffer, const char *bytes, size_t length)
{
    const size_t total = buffer->length + length;
    if (!buffer->data || total >= buffer->capacity)
        buffer_reserve(buffer, total);
    if (length)
        memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length = total;
    buffer->data[total] = '\0';
}

void buffer_add(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char byte)
{
    buffer_append(buffer, &byte, 1);
}

void buffer_add_listed(Buffer *buffer, const char *separator, const char *text)
{
    if (buffer->length)
        buffer_add(buffer, separator);
    buffer_add(buffer, text);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    buffer_reserve(buffer, buffer->length + length);
    vsnprintf(buffer->data + buffer->length, length + 1, format, arguments);
    buffer->length += length;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_replace(Buffer *buffer, size_t start, size_t end, const char *bytes, size_t length)
{
    const size_t total = buffer->length - (end - start) + length;
    buffer_reserve(buffer, total);
    if (start + length != end)
        memmove(buffer->data + start + length, buffer->data + end, buffer->length - end);
    if (length)
        memcpy(buffer->data + start, bytes, length);
    buffer->length = total;
    buffer->data[total] = '\0';
}

void buffer_truncate(Buffer *buffer, size_t length)
{
    if (length >= buffer->length)
        return;
    buffer->length = length;
    buffer->data[length] = '\0';
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

char *buffer_take(Buffer *buffer)
{
    char *text = buffer->data ? buffer->data : mem_strdup("");
    *buffer = (Buffer){0};
    return text;
}

char *buffer_move_to_arena(Buffer *buffer, Arena *arena)
{
    char *text = arena_strndup(arena, buffer_text(buffer), buffer->length);
    buffer_free(buffer);
    return text;
}

bool buffer_equal(const Buffer *a, const Buffer *b)
{
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}

void strings_add(Strings *strings, const char *text)
{
    ARRAY_PUSH(*strings, mem_strdup(text));
}

void strings_add_once(Strings *strings, const char *text)
{
    if (!strings_contain(strings, text))
        strings_add(strings, text);
}

void strings_printf(Strings *strings, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(*strings, buffer_take(&text));
}

void strings_remove(Strings *strings, const char *text, TextMatch *matches)
{
    size_t kept = 0;
    for (size_t i = 0; i < strings->count; i++) {
        if (matches(strings->items[i], text))
            free(strings->items[i]);
        else
            strings->items[kept++] = strings->items[i];
    }
    strings->count = kept;
}

bool strings_contain(const Strings *strings, const char *text)
{
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], text) == 0)
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings)
{
    array_sort(strings->items, strings->count, sizeof(char *), compare_strings);
}

void strings_join(const Strings *strings, size_t most, Buffer *out)
{
    for (size_t i = 0; i < strings->count && i < most; i++)
        buffer_printf(out, "%s%s", i > 0 ? ", " : "", strings->items[i]);
    if (strings->count > most)
        buffer_printf(out, " and %zu more", strings->count - most);
}

void strings_free(Strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    ARRAY_FREE(*strings);
}

void strings_join_with(const Strings *items, const char *conjunction, Buffer *out)
{
    for (size_t i = 0; i < items->count; i++) {
        if (i > 0 && i + 1 == items->count)
            buffer_printf(out, " %s ", conjunction);
        else if (i > 0)
            buffer_add(out, ", ");
        buffer_add(out, items->items[i]);
    }
}
