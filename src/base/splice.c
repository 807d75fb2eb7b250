/* Collects and applies splices. A batch keeps all its replacement texts in one buffer, in the order
 * in which they were added, and is sorted only when it is applied. */
#include "keybone/base/splice.h"

#include <assert.h>
#include <string.h>

void splices_add(Splices *splices, size_t start, size_t end, const char *bytes, size_t length)
{
    ARRAY_PUSH(splices->list, (Splice){start, end, splices->texts.length, length});
    buffer_append(&splices->texts, bytes, length);
}

void splices_add_text(Splices *splices, size_t start, size_t end, const char *text)
{
    splices_add(splices, start, end, text, strlen(text));
}

static int compare_splices(const void *first, const void *second)
{
    const Splice *a = first;
    const Splice *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end < b->end ? -1 : 1;
    if (a->text_start != b->text_start)
        return a->text_start < b->text_start ? -1 : 1;
    return 0;
}

void splices_sort(Splices *splices)
{
    array_sort(splices->list.items, splices->list.count, sizeof(Splice), compare_splices);
}

/* Only the stretch from the first splice to the last is rebuilt; the tail moves once. */
void splices_apply(Splices *splices, Buffer *text, Splices *inverse)
{
    if (splices->list.count == 0)
        return;
    splices_sort(splices);
    const char *old = buffer_text(text);
    const size_t first = splices->list.items[0].start;
    size_t copied = first;
    Buffer stretch = {0};
    ARRAY_EACH (const Splice, splice, splices->list) {
        assert(copied <= splice->start && splice->end <= text->length);
        buffer_append(&stretch, old + copied, splice->start - copied);
        const size_t start = first + stretch.length;
        buffer_append(&stretch, splices->texts.data + splice->text_start, splice->text_length);
        if (inverse)
            splices_add(inverse, start, start + splice->text_length, old + splice->start,
                        splice->end - splice->start);
        copied = splice->end;
    }
    buffer_replace(text, first, copied, stretch.data, stretch.length);
    buffer_free(&stretch);
}

/* Texts are compared in blocks of this many bytes, and then byte by byte. */
enum { COMPARED_BLOCK = 256 };

/* Counts the equal bytes at the start of two texts, up to `most`. */
static size_t common_prefix(const char *a, const char *b, size_t most)
{
    size_t count = 0;
    while (count + COMPARED_BLOCK <= most && memcmp(a + count, b + count, COMPARED_BLOCK) == 0)
        count += COMPARED_BLOCK;
    while (count < most && a[count] == b[count])
        count++;
    return count;
}

/* Counts the equal bytes before the ends of two texts, up to `most`. */
static size_t common_suffix(const char *a_end, const char *b_end, size_t most)
{
    size_t count = 0;
    while (count + COMPARED_BLOCK <= most &&
           memcmp(a_end - count - COMPARED_BLOCK, b_end - count - COMPARED_BLOCK, COMPARED_BLOCK) ==
               0)
        count += COMPARED_BLOCK;
    while (count < most && *(a_end - count - 1) == *(b_end - count - 1))
        count++;
    return count;
}

void splices_add_difference(Splices *splices, const Buffer *from, const Buffer *to)
{
    const char *old = buffer_text(from);
    const char *new = buffer_text(to);
    const size_t shorter = from->length < to->length ? from->length : to->length;
    const size_t prefix = common_prefix(old, new, shorter);
    const size_t suffix = common_suffix(old + from->length, new + to->length, shorter - prefix);
    splices_add(splices, prefix, from->length - suffix, new + prefix, to->length - suffix - prefix);
}

Splices splices_copy(const Splices *splices)
{
    Splices copy = {0};
    ARRAY_EACH (const Splice, splice, splices->list)
        ARRAY_PUSH(copy.list, *splice);
    buffer_append(&copy.texts, splices->texts.data, splices->texts.length);
    return copy;
}

void splices_free(Splices *splices)
{
    ARRAY_FREE(splices->list);
    buffer_free(&splices->texts);
}
