/* Keeps the places of a file's clips in step with its text, and finds the clip that a user means.
 * A clip that a change has outdated is retired, not freed, because the command that made the change
 * may still be looking at it. */
#include "keybone/format/clip_table.h"

#include "keybone/base/text.h"
#include "keybone/format/format.h"

#include <stdlib.h>
#include <string.h>

/* A message names at most so many clips. */
enum { MOST_NAMES_LISTED = 6 };

static void retire(ClipTable *table, ClipSlot *slot)
{
    if (slot->clip)
        ARRAY_PUSH(table->retired, slot->clip);
    slot->clip = NULL;
}

void clip_table_retire_all(ClipTable *table)
{
    ARRAY_EACH (ClipSlot, slot, *table)
        retire(table, slot);
}

void clip_table_release_retired(ClipTable *table)
{
    for (size_t i = 0; i < table->retired.count; i++)
        clip_free(table->retired.items[i]);
    table->retired.count = 0;
}

static void clear(ClipTable *table)
{
    clip_table_retire_all(table);
    ARRAY_EACH (ClipSlot, slot, *table)
        free(slot->name);
    table->count = 0;
    names_free(&table->index);
    file_header_release(table->header);
    table->header = NULL;
}

static void add_slot(ClipTable *table, const char *text, const ListedClip *listed)
{
    const ClipSlot slot = {.name = mem_strdup(listed->name),
                           .name_start = (size_t)(listed->name_start - text),
                           .start = (size_t)(listed->node->start - text),
                           .end = (size_t)(listed->node->end - text),
                           .edition = ++table->last_edition};
    names_put(&table->index, slot.name, table->count);
    ARRAY_PUSH(*table, slot);
}

static FileHeader *read_header(const Format *format, const JsonNode *outline)
{
    FileHeader header = {.free_content = format->free_header, .holders = 1};
    if (format->read_header)
        header.content = format->read_header(&header.arena, outline);
    if (!header.content) {
        arena_free(&header.arena);
        return NULL;
    }
    FileHeader *shared = mem_alloc(1, sizeof *shared);
    *shared = header;
    return shared;
}

void clip_table_fill(ClipTable *table, const Format *format, const char *text,
                     const JsonNode *outline)
{
    clear(table);
    table->format = format;
    table->header = read_header(format, outline);

    Arena arena = {0};
    ListedClips listed = {0};
    NameIndex last_of_name = {0};
    format->list_clips(&arena, outline, &listed);
    for (size_t i = 0; i < listed.count; i++)
        names_put(&last_of_name, listed.items[i].name, i);
    for (size_t i = 0; i < listed.count; i++)
        if (names_get(&last_of_name, listed.items[i].name) == i)
            add_slot(table, text, &listed.items[i]);
    table->hides_clips = table->count < listed.count;
    names_free(&last_of_name);
    ARRAY_FREE(listed);
    arena_free(&arena);
}

void clip_table_free(ClipTable *table)
{
    clear(table);
    clip_table_release_retired(table);
    ARRAY_FREE(table->retired);
    free(table->items);
    *table = (ClipTable){0};
}

size_t clip_table_find(const ClipTable *table, const char *name)
{
    return name ? names_get(&table->index, name) : NOT_FOUND;
}

/* The last word of a name counts as near, so that "walk" suggests "animation.cow.walk". */
static Suggestion suggest_clip(const ClipTable *table, const char *wanted)
{
    Suggestion suggestion = {.wanted = wanted};
    ARRAY_EACH (const ClipSlot, slot, *table) {
        const char *dot = strrchr(slot->name, '.');
        suggestion_offer(&suggestion, slot->name);
        if (!suggestion.best && dot && text_equal_folded(dot + 1, wanted))
            suggestion.best = slot->name;
    }
    return suggestion;
}

static void explain_missing(const ClipTable *table, const char *name, Error *error)
{
    Suggestion suggestion = suggest_clip(table, name);
    if (suggestion.best) {
        error_set(error, ERROR_INPUT, "there is no clip '%s'%s", name,
                  suggestion_text(&suggestion).text);
        return;
    }
    Strings all = {0};
    Buffer list = {0};
    ARRAY_EACH (const ClipSlot, slot, *table)
        strings_add(&all, slot->name);
    strings_join(&all, MOST_NAMES_LISTED, &list);
    error_set(error, ERROR_INPUT, "there is no clip '%s'; the file has %s", name,
              buffer_text(&list));
    buffer_free(&list);
    strings_free(&all);
}

static void explain_several(const char *name, const Strings *matches, Error *error)
{
    Buffer list = {0};
    strings_join(matches, MOST_NAMES_LISTED, &list);
    if (name)
        error_set(error, ERROR_INPUT, "'%s' matches %zu clips: %s", name, matches->count,
                  buffer_text(&list));
    else
        error_set(error, ERROR_INPUT, "the file has %zu clips; choose one with --clip: %s",
                  matches->count, buffer_text(&list));
    buffer_free(&list);
}

size_t clip_table_choose(const ClipTable *table, const char *name, Error *error)
{
    const size_t exact = clip_table_find(table, name);
    if (exact != NOT_FOUND)
        return exact;
    if (table->count == 0) {
        error_set(error, ERROR_INPUT, "the file has no clips");
        return NOT_FOUND;
    }
    Strings matches = {0};
    ARRAY_EACH (const ClipSlot, slot, *table)
        if (!name || (text_is_glob(name) && text_matches_glob(slot->name, name)))
            strings_add(&matches, slot->name);
    size_t index = NOT_FOUND;
    if (matches.count == 1)
        index = clip_table_find(table, matches.items[0]);
    else if (matches.count > 1)
        explain_several(name, &matches, error);
    else
        explain_missing(table, name, error);
    strings_free(&matches);
    return index;
}

bool clip_table_matches(const ClipTable *table, const char *pattern, const char *name)
{
    if (clip_table_find(table, pattern) != NOT_FOUND)
        return text_equal(name, pattern);
    return text_is_glob(pattern) && text_matches_glob(name, pattern);
}

Clip *clip_table_read(const ClipTable *table, const char *name, const char *text, size_t length,
                      Runtime runtime)
{
    return format_read_clip(table->format, table->header, name, text, length, runtime);
}

const Clip *clip_table_get(ClipTable *table, size_t index, const char *text, Runtime runtime)
{
    ClipSlot *slot = &table->items[index];
    if (!slot->clip)
        slot->clip = clip_table_read(table, slot->name, text + slot->start, slot->end - slot->start,
                                     runtime);
    return slot->clip;
}

void clip_table_forget(ClipTable *table, size_t index)
{
    clip_free(table->items[index].clip);
    table->items[index].clip = NULL;
}

size_t clip_table_enclosing(const ClipTable *table, size_t start, size_t end)
{
    for (size_t i = 0; i < table->count; i++)
        if (table->items[i].start < start && end < table->items[i].end)
            return i;
    return NOT_FOUND;
}

static bool is_json(const char *name, const char *text, size_t length, Error *error)
{
    Arena arena = {0};
    const char *terminated = arena_strndup(&arena, text, length);
    const bool valid = json_parse(&arena, name, terminated, length, 0, error) != NULL;
    arena_free(&arena);
    return valid;
}

bool clip_table_name_may_differ(const ClipTable *table, size_t index, const Buffer *text,
                                size_t old_length)
{
    if (!table->format->name_member)
        return false;
    const ClipSlot *slot = &table->items[index];
    const size_t length = slot->end + text->length - old_length - slot->start;
    Arena arena = {0};
    Error ignored;
    const char *copy = arena_strndup(&arena, text->data + slot->start, length);
    const JsonNode *node =
        json_get(json_parse(&arena, "", copy, length, 1, &ignored), table->format->name_member);
    const char *name = json_string(&arena, node);
    const bool is_same = name && text_equal(name, slot->name) &&
                         slot->start + (size_t)(node->start - copy) == slot->name_start;
    arena_free(&arena);
    return !is_same;
}

bool clip_table_follow_change(ClipTable *table, size_t index, const Buffer *text, size_t old_length,
                              Error *error)
{
    /* Unsigned arithmetic wraps, so this also serves when the text has shrunk. */
    const size_t growth = text->length - old_length;
    ClipSlot *slot = &table->items[index];
    if (!is_json(slot->name, text->data + slot->start, slot->end + growth - slot->start, error))
        return false;
    retire(table, slot);
    slot->edition = ++table->last_edition;
    slot->end += growth;
    for (size_t i = index + 1; i < table->count; i++) {
        table->items[i].name_start += growth;
        table->items[i].start += growth;
        table->items[i].end += growth;
    }
    return true;
}
