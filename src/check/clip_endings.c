#include "clip_endings.h"

#include "keybone/base/text.h"

#include <string.h>

static int compare_endings(const void *first, const void *second)
{
    const ClipEnding *a = first;
    const ClipEnding *b = second;
    const int by_text = strcmp(a->text, b->text);
    if (by_text != 0)
        return by_text;
    if (a->name_length != b->name_length)
        return a->name_length < b->name_length ? -1 : 1;
    return a->clip < b->clip ? -1 : 1;
}

ClipEndings clip_endings_list(const ClipTable *clips, const ClipTable *except)
{
    ClipEndings endings = {0};
    for (size_t i = 0; i < clips->count; i++) {
        const char *name = clips->items[i].name;
        if (clip_table_find(except, name) != NOT_FOUND)
            continue;
        const size_t length = strlen(name);
        for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.'))
            ARRAY_PUSH(endings.sorted, (ClipEnding){dot, length, i});
    }
    array_sort(endings.sorted.items, endings.sorted.count, sizeof(ClipEnding), compare_endings);
    for (size_t i = endings.sorted.count; i-- > 0;)
        names_put(&endings.firsts, endings.sorted.items[i].text, i);
    return endings;
}

size_t clip_endings_find(const ClipEndings *endings, const char *ending, const bool *taken)
{
    const ClipEnding *sorted = endings->sorted.items;
    for (size_t i = names_get(&endings->firsts, ending);
         i < endings->sorted.count && text_equal(sorted[i].text, ending); i++)
        if (!taken[sorted[i].clip])
            return sorted[i].clip;
    return NOT_FOUND;
}

void clip_endings_free(ClipEndings *endings)
{
    ARRAY_FREE(endings->sorted);
    names_free(&endings->firsts);
}
