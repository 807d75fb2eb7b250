/* The spelling of names. Molang ignores letter case and lets a namespace be cut to its first
 * letter, so names are compared in a full form: Q.Foo and query.foo are both "query.foo". */
#include "tree.h"

#include "keybone/base/text.h"

#include <string.h>

static bool starts_name(char c)
{
    return is_letter(c) || c == '_';
}

size_t molang_name_length(const char *text)
{
    if (!starts_name(text[0]))
        return 0;
    size_t length = 1;
    while (starts_name(text[length]) || is_digit(text[length]) || text[length] == '.')
        length++;
    return length;
}

/* Gives "query" for q.foo, and NULL if the name's namespace is not cut to one letter. */
static const char *long_namespace(const char *name)
{
    static const char *const namespaces[] = {"query", "variable", "temp", "context"};
    if (name[1] != '.')
        return NULL;
    for (size_t i = 0; i < COUNT_OF(namespaces); i++)
        if (to_lower(name[0]) == namespaces[i][0])
            return namespaces[i];
    return NULL;
}

/* As molang_full_name, for a name that has no argument. */
static const char *plain_full_name(Arena *arena, const char *name)
{
    const size_t length = molang_name_length(name);
    if (name[length] != '\0' || !strchr(name, '.') || name[length - 1] == '.')
        return NULL;
    const char *prefix = long_namespace(name);
    if (!prefix)
        return text_to_lower(arena_strdup(arena, name));
    /* Nearly every expression comes here, and printf is slow beside the rest of compiling. */
    char *full = arena_alloc(arena, strlen(prefix) + length, 1);
    memcpy(stpcpy(full, prefix), name + 1, length);
    return text_to_lower(full);
}

const char *molang_full_name(Arena *arena, const char *name)
{
    const char *argument = text_ends_with(name, "')") ? strstr(name, "('") : NULL;
    if (!argument)
        return plain_full_name(arena, name);
    const char *full =
        plain_full_name(arena, arena_strndup(arena, name, (size_t)(argument - name)));
    if (!full)
        return NULL;
    /* The argument is a string, so it keeps its letter case. */
    return arena_printf(arena, "%s%s", full, argument);
}

const char *molang_input_name(Arena *arena, MolangDialect dialect, const char *name)
{
    const bool is_bare_word = *name && !name[molang_name_length(name)] && !strchr(name, '.');
    if (!is_bare_word || dialect.grammar != MOLANG_GRAMMAR_SPLIT_AT_OPERATORS)
        return molang_full_name(arena, name);
    return text_to_lower(arena_strdup(arena, name));
}
