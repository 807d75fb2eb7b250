/* Allocation that never returns NULL, arenas and growing arrays. Running out of memory ends the
 * program. */
#ifndef KEYBONE_BASE_MEMORY_H
#define KEYBONE_BASE_MEMORY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Stands for "no such index". */
#define NOT_FOUND ((size_t)-1)

/* Sets a function to call before the program ends for lack of memory. */
void mem_on_exhaustion(void (*hook)(void));

/* The caller frees what these return. Only mem_alloc zeroes its block. */
NEVER_NULL void *mem_alloc(size_t count, size_t size);
NEVER_NULL void *mem_resize(void *block, size_t count, size_t size);
NEVER_NULL char *mem_strdup(const char *text);
NEVER_NULL char *mem_strndup(const char *bytes, size_t length);

/* Frees *slot and puts a copy of text, which may be NULL or *slot itself, in its place. */
void mem_replace_string(char **slot, const char *text);

/* Blocks that are released together. A zeroed Arena is empty. Blocks are zeroed and aligned for
 * doubles and pointers, not for cglm's matrices. */
typedef struct {
    struct ArenaChunk *chunks;
    char *next;   /* the free part of the newest chunk */
    size_t left;  /* the bytes in that part */
    size_t total; /* the bytes in all chunks */
} Arena;

enum { ARENA_ALIGNMENT = 8 };

static inline size_t arena_aligned(size_t bytes)
{
    return (bytes + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
}

/* The part of arena_alloc that is not inline: it checks for overflow and adds chunks. */
NEVER_NULL void *arena_alloc_slowly(Arena *arena, size_t count, size_t size);

NEVER_NULL static inline void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    enum { SMALL = 1 << 15 }; /* the product of two smaller numbers cannot overflow */
    const size_t bytes = arena_aligned(count * size);
    if (count >= SMALL || size >= SMALL || bytes == 0 || bytes > arena->left)
        return arena_alloc_slowly(arena, count, size);
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

NEVER_NULL void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
NEVER_NULL char *arena_strndup(Arena *arena, const char *bytes, size_t length);
NEVER_NULL char *arena_strdup(Arena *arena, const char *text);
NEVER_NULL PRINTF_LIKE(2, 3) char *arena_printf(Arena *arena, const char *format, ...);
NEVER_NULL PRINTF_LIKE(2, 0) char *arena_vprintf(Arena *arena, const char *format,
                                                 va_list arguments);
void arena_free(Arena *arena);

/* A growing array, which is empty when zeroed. The macros evaluate `array` more than once. */
/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): they take any type */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }
#define ARRAY_PUSH(array, ...)                                                                     \
    do {                                                                                           \
        (array).items = array_reserve((array).items, &(array).capacity, (array).count + 1,         \
                                      sizeof *(array).items);                                      \
        (array).items[(array).count] = (__VA_ARGS__);                                              \
        (array).count++;                                                                           \
    } while (0)
#define ARRAY_EACH(type, item, array)                                                              \
    for (type *item = (array).items; item && item < (array).items + (array).count; item++)
#define ARRAY_FREE(array)                                                                          \
    do {                                                                                           \
        mem_free((array).items);                                                                   \
        (array).items = NULL;                                                                      \
        (array).count = (array).capacity = 0;                                                      \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

/* Returns the items, moved if necessary, with room for at least `needed` of them. */
NEVER_NULL void *array_reserve(void *items, size_t *capacity, size_t needed, size_t size);
/* This is free, for ARRAY_FREE to use without <stdlib.h>. */
void mem_free(void *block);

/* Like qsort, but `items` may be NULL if the array is empty. */
void array_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
