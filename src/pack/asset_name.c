/* Splits the names of files into words, and compares them. */
#include "asset_name.h"

#include "keybone/base/path.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* These are dropped from either end of a name. */
static const char *const KIND_WORDS[] = {
    "animation", "animations", "anim",     "anims", "geo",  "geometry", "model", "models",
    "rig",       "texture",    "textures", "tex",   "json", "png",      "tga",   NULL};

/* Bytes of UTF-8 count as letters, since a name may be in any script. */
static bool is_in_word(char c)
{
    return is_letter(c) || is_digit(c) || (unsigned char)c >= 0x80;
}

/* A word ends before a capital that follows a small letter, and between a letter and a digit. */
static bool starts_new_word(char before, char c)
{
    return (is_lower(before) && is_upper(c)) || is_digit(before) != is_digit(c);
}

const char *id_without_namespace(const char *id)
{
    const char *colon = strchr(id, ':');
    return colon ? colon + 1 : id;
}

const char *creature_name_of(Arena *arena, const char *text)
{
    const char *start = id_without_namespace(text);
    const size_t digits = strspn(start, "0123456789");
    if (digits > 0 && start[digits] == '_')
        start += digits + 1;
    char *name = text_to_lower(arena_strndup(arena, start, strcspn(start, ".")));
    for (char *last = strrchr(name, '_'); last && text_is_one_of(last + 1, KIND_WORDS);
         last = strrchr(name, '_'))
        *last = '\0';
    return name;
}

AssetName asset_name_parse(Arena *arena, const char *text)
{
    AssetName name = {.words = arena_alloc(arena, strlen(text) + 1, sizeof(const char *))};
    const char *at = text;
    while (*at) {
        const char *start = at++;
        if (!is_in_word(*start))
            continue;
        while (is_in_word(*at) && !starts_new_word(at[-1], *at))
            at++;
        name.words[name.count++] = text_to_lower(arena_strndup(arena, start, (size_t)(at - start)));
    }
    while (name.count > 0 && text_is_one_of(name.words[name.count - 1], KIND_WORDS))
        name.count--;
    while (name.count > 0 && text_is_one_of(name.words[0], KIND_WORDS)) {
        name.words++;
        name.count--;
    }
    return name;
}

AssetName asset_name_of(Arena *arena, const char *path)
{
    AssetName name = asset_name_parse(arena, path_name(path));
    if (name.count > 0)
        return name;
    char *folder = path_folder(path);
    name = asset_name_parse(arena, path_name(folder));
    name.from_folder = true;
    free(folder);
    return name;
}

const char *asset_name_run(Arena *arena, AssetName name, size_t first, size_t count)
{
    size_t length = 0;
    for (size_t i = first; i < first + count; i++)
        length += strlen(name.words[i]);
    char *run = arena_alloc(arena, length + 1, 1);
    char *end = run;
    for (size_t i = first; i < first + count; i++)
        end = stpcpy(end, name.words[i]);
    return run;
}

const char *asset_name_key(Arena *arena, AssetName name)
{
    return asset_name_run(arena, name, 0, name.count);
}

bool asset_name_has_word(AssetName name, const char *word)
{
    for (size_t i = 0; i < name.count; i++)
        if (text_equal(name.words[i], word))
            return true;
    return false;
}

size_t asset_name_shared_words(AssetName name, AssetName other)
{
    size_t shared = 0;
    for (size_t i = 0; i < name.count; i++)
        shared += asset_name_has_word(other, name.words[i]);
    return shared;
}

/* The length without a plural's ending, so that entity and entities, or item and items, agree. */
static size_t singular_length(const char *word)
{
    const size_t length = strlen(word);
    if (text_ends_with(word, "ies"))
        return length - strlen("ies");
    return text_ends_with(word, "s") || text_ends_with(word, "y") ? length - 1 : length;
}

static bool has_word_or_plural(AssetName name, const char *word)
{
    const size_t length = singular_length(word);
    for (size_t i = 0; i < name.count; i++)
        if (singular_length(name.words[i]) == length && strncmp(name.words[i], word, length) == 0)
            return true;
    return false;
}

int subfolder_likeness(const char *a, const char *b)
{
    Arena arena = {0};
    const AssetName first = asset_name_parse(&arena, a);
    const AssetName second = asset_name_parse(&arena, b);
    int shared = 0;
    for (size_t i = 0; i < first.count; i++)
        shared += has_word_or_plural(second, first.words[i]);
    arena_free(&arena);
    /* The very same subfolder beats one that only has all of its words. */
    return shared * 2 + text_equal_folded(a, b);
}
