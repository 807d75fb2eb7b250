/* Spells the list of targets for help texts and messages. */
#include "row.h"

#include <string.h>

/* A mark, and how the list is written in its place. */
typedef struct {
    const char *mark;
    const char *prefix;                   /* before each name, or NULL */
    const char *conjunction;              /* NULL for bars between the names */
    bool (*wanted)(const Target *target); /* NULL for all */
    bool reference_first;
    bool full_titles;
} Spelling;

static bool has_easings(const Target *target)
{
    return target->ease != NULL;
}

static bool has_starter(const Target *target)
{
    return target->pack.starter != NULL;
}

static const Spelling SPELLINGS[] = {
    {.mark = "{names}", .conjunction = "or"},
    {.mark = "{export names}", .conjunction = "or", .reference_first = true},
    {.mark = "{export flags}", .prefix = "--to ", .conjunction = "or", .reference_first = true},
    {.mark = "{easing names}", .conjunction = "or", .wanted = has_easings},
    {.mark = "{starter flags}", .prefix = "--target ", .conjunction = "or", .wanted = has_starter},
    {.mark = "{starter choices}", .wanted = has_starter},
    {.mark = "{full titles}", .conjunction = "and", .full_titles = true},
};

static void add_item(const Spelling *spelling, const Target *target, Strings *items)
{
    if (spelling->wanted && !spelling->wanted(target))
        return;
    if (spelling->full_titles)
        strings_add(items, target->full_title);
    else
        strings_printf(items, "%s%s", spelling->prefix ? spelling->prefix : "", target->name);
}

static void spell(const Spelling *spelling, Buffer *out)
{
    const Target *first = spelling->reference_first ? target_reference() : target_at(0);
    Strings items = {0};
    add_item(spelling, first, &items);
    for (size_t i = 0; i < target_count(); i++)
        if (target_at(i) != first)
            add_item(spelling, target_at(i), &items);
    if (spelling->conjunction) {
        strings_join_with(&items, spelling->conjunction, out);
    } else {
        for (size_t i = 0; i < items.count; i++)
            buffer_add_listed(out, "|", items.items[i]);
    }
    strings_free(&items);
}

const char *target_fill_in(Arena *arena, const char *text)
{
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        const char *mark = strstr(text, SPELLINGS[i].mark);
        if (!mark)
            continue;
        Buffer list = {0};
        spell(&SPELLINGS[i], &list);
        text = arena_printf(arena, "%.*s%s%s", (int)(mark - text), text, buffer_text(&list),
                            mark + strlen(SPELLINGS[i].mark));
        buffer_free(&list);
    }
    return text;
}

bool target_complain(Error *error, const char *text)
{
    Arena arena = {0};
    error_set(error, ERROR_INPUT, "%s", target_fill_in(&arena, text));
    arena_free(&arena);
    return false;
}
