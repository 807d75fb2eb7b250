/* Which clip the user means. */
#include "keybone/store/document.h"

#include "keybone/base/text.h"

#include <string.h>

static void explain_choice(const Document *document, const char *name, const Strings *matches,
                           Error *error)
{
    Suggestion suggestion = {.wanted = name ? name : ""};
    Strings all = {0};
    ARRAY_EACH (const ClipSlot, slot, document->clips) {
        const char *dot = strrchr(slot->name, '.');
        strings_add(&all, slot->name);
        suggestion_offer(&suggestion, slot->name);
        if (!suggestion.best && dot && text_equal_folded(dot + 1, suggestion.wanted))
            suggestion.best = slot->name;
    }
    Buffer list = {0};
    strings_join(matches->count ? matches : &all, 6, &list);
    if (all.count == 0)
        error_set(error, ERROR_INPUT, "the file has no clips");
    else if (!name)
        error_set(error, ERROR_INPUT, "the file has %zu clips; choose one with --clip: %s",
                  all.count, buffer_text(&list));
    else if (matches->count)
        error_set(error, ERROR_INPUT, "'%s' matches %zu clips: %s", name, matches->count,
                  buffer_text(&list));
    else if (suggestion.best)
        error_set(error, ERROR_INPUT, "there is no clip '%s'%s", name,
                  suggestion_text(&suggestion).text);
    else
        error_set(error, ERROR_INPUT, "there is no clip '%s'; the file has %s", name,
                  buffer_text(&list));
    buffer_free(&list);
    strings_free(&all);
}

size_t document_choose_clip(const Document *document, const char *name, Error *error)
{
    size_t index = document_find_clip(document, name);
    if (index != NOT_FOUND)
        return index;
    Strings matches = {0};
    for (size_t i = 0; i < document->clips.count; i++) {
        if (!name ||
            (text_is_glob(name) && text_matches_glob(document->clips.items[i].name, name))) {
            strings_add(&matches, document->clips.items[i].name);
            index = i;
        }
    }
    if (matches.count != 1) {
        explain_choice(document, name, &matches, error);
        index = NOT_FOUND;
    }
    strings_free(&matches);
    return index;
}
