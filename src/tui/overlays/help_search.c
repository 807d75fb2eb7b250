/* A query may be a key's name, a command's name, or words from anywhere in an entry. */
#include "help_search.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static Strings split_words(const char *text)
{
    Strings words = {0};
    const char *at = text + strspn(text, " ");
    while (*at) {
        const size_t length = strcspn(at, " ");
        ARRAY_PUSH(words, mem_strndup(at, length));
        at += length;
        at += strspn(at, " ");
    }
    return words;
}

/* Names are compared as keys, so "ctrl+k" is Ctrl+K, but "x" is not X. */
static bool has_key(const HelpEntry *entry, const char *name)
{
    const KeyPress wanted = press_from_name(name);
    if (wanted == PRESS_NONE)
        return false;
    Strings keys = split_words(entry->keys);
    bool found = false;
    for (size_t i = 0; i < keys.count && !found; i++)
        found = press_from_name(keys.items[i]) == wanted;
    strings_free(&keys);
    return found;
}

/* The name may be given with its colon or without. */
static bool has_command(const HelpEntry *entry, const char *name)
{
    if (*name == ':')
        name++;
    if (*entry->command == '\0' || *name == '\0')
        return false;
    const char *own = entry->command + 1;
    return text_starts_with_folded(own, name) && strcspn(own, " ") == strlen(name);
}

static bool is_exact_match(const HelpEntry *entry, const Strings *words)
{
    if (words->count != 1)
        return false;
    return has_key(entry, words->items[0]) || has_command(entry, words->items[0]);
}

static bool has_all_words(const HelpEntry *entry, const char *title, const Strings *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (!text_contains_folded(entry->sentence, word) && !text_contains_folded(title, word) &&
            !text_contains_folded(entry->command, word) && !text_contains_folded(entry->keys, word))
            return false;
    }
    return true;
}

void help_search(const HelpBook *book, const char *query, HelpBook *found)
{
    Strings words = split_words(query);
    ARRAY_EACH (const HelpTopic, topic, book->topics)
        ARRAY_EACH (const HelpEntry, entry, topic->entries)
            if (is_exact_match(entry, &words))
                help_book_add(found, topic->title, *entry);

    /* One character can only mean a key, since nearly every sentence has it. */
    const bool is_one_character = words.count == 1 && strlen(words.items[0]) == 1;
    if (!is_one_character) {
        ARRAY_EACH (const HelpTopic, topic, book->topics)
            ARRAY_EACH (const HelpEntry, entry, topic->entries)
                if (!is_exact_match(entry, &words) && has_all_words(entry, topic->title, &words))
                    help_book_add(found, topic->title, *entry);
    }
    strings_free(&words);
}
