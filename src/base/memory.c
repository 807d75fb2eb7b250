/* Allocation, arenas and growing arrays. Running out of memory is handled here, so that callers
 * need not check for it.
 *
 * An arena hands out blocks from the front of its newest chunk. Each new chunk is as large as all
 * the earlier ones together, up to a limit, so small arenas stay small and large ones rarely call
 * the allocator. */
#include "keybone/base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CHUNK = 4096, LARGEST_CHUNK = 1 << 16, EXIT_EXHAUSTED = 2 };

/* A chunk's blocks follow this header. */
struct ArenaChunk {
    struct ArenaChunk *next;
};

static void (*exhaustion_hook)(void);

void mem_on_exhaustion(void (*hook)(void))
{
    exhaustion_hook = hook;
}

static _Noreturn void exhausted(void)
{
    if (exhaustion_hook)
        exhaustion_hook();
    fputs("keybone: out of memory\n", stderr);
    exit(EXIT_EXHAUSTED);
}

/* Returns count * size, but at least 1, so that an allocator's NULL always means failure. */
static size_t byte_count(size_t count, size_t size)
{
    if (count == 0 || size == 0)
        return 1;
    if (count > SIZE_MAX / 2 / size)
        exhausted();
    return count * size;
}

void *mem_alloc(size_t count, size_t size)
{
    void *block = calloc(1, byte_count(count, size));
    if (!block)
        exhausted();
    return block;
}

void *mem_resize(void *block, size_t count, size_t size)
{
    void *resized = realloc(block, byte_count(count, size));
    if (!resized)
        exhausted();
    return resized;
}

void mem_free(void *block)
{
    free(block);
}

char *mem_strndup(const char *bytes, size_t length)
{
    char *copy = mem_resize(NULL, length + 1, 1);
    if (length)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *mem_strdup(const char *text)
{
    return mem_strndup(text, strlen(text));
}

void mem_replace_string(char **slot, const char *text)
{
    char *copy = text ? mem_strdup(text) : NULL;
    free(*slot);
    *slot = copy;
}

static void arena_add_chunk(Arena *arena, size_t needed)
{
    size_t size = arena->total < SMALLEST_CHUNK ? SMALLEST_CHUNK : arena->total;
    if (size > LARGEST_CHUNK)
        size = LARGEST_CHUNK;
    if (size < needed)
        size = needed;
    struct ArenaChunk *chunk = mem_alloc(1, sizeof *chunk + size);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->next = (char *)(chunk + 1);
    arena->left = size;
    arena->total += size;
}

void *arena_alloc_slowly(Arena *arena, size_t count, size_t size)
{
    const size_t bytes = arena_aligned(byte_count(count, size));
    if (bytes > arena->left)
        arena_add_chunk(arena, bytes);
    void *block = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return block;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc(arena, count, size);
    if (count)
        memcpy(copy, items, count * size);
    return copy;
}

char *arena_strndup(Arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1, 1);
    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list to_measure;
    va_copy(to_measure, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, to_measure) + 1;
    va_end(to_measure);
    char *text = arena_alloc(arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena)
{
    struct ArenaChunk *chunk = arena->chunks;
    *arena = (Arena){0};
    while (chunk) {
        struct ArenaChunk *next = chunk->next;
        free(chunk);
        chunk = next;
    }
}

void *array_reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
    enum { SMALLEST_CAPACITY = 8 };
    if (items && needed <= *capacity)
        return items;
    *capacity = needed < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : needed + needed / 2;
    return mem_resize(items, *capacity, size);
}

void array_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
