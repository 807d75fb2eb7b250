/* To follow a change, the untouched clips before it are replaced by one stand-in, and those after
 * it by another. If that window parses and still has the stand-ins as its outer clips, then the
 * file parses too, and the clips between them are the new ones. */
#include "keybone/format/clip_window.h"

#include "keybone/format/format.h"

#include <stdlib.h>
#include <string.h>

/* With fewer clips a window saves nothing. */
enum { FEWEST_CLIPS = 8 };
/* The levels of nodes that it takes to list the clips. */
enum { CLIP_DEPTH = 2 };
#define STAND_IN "\"\":{}"

bool clip_table_has_windows(const ClipTable *table)
{
    return table->count >= FEWEST_CLIPS && table->format->clips_object && !table->header &&
           !table->hides_clips;
}

size_t clip_window_around(const ClipTable *table, const Buffer *text, size_t index, Buffer *window)
{
    const size_t head_end = table->items[0].name_start;
    const size_t tail_start = table->items[table->count - 1].end;
    const ClipSlot *first = &table->items[index > 0 ? index - 1 : index];
    const ClipSlot *last = &table->items[index + 1 < table->count ? index + 1 : index];
    buffer_append(window, text->data, head_end);
    buffer_append(window, text->data + first->name_start, last->end - first->name_start);
    buffer_append(window, text->data + tail_start, text->length - tail_start);
    return first->name_start - head_end;
}

typedef struct {
    size_t first, after; /* the slots that the change touches are [first, after) */
    size_t growth;       /* of the text. Unsigned arithmetic wraps, so it may have shrunk */
    Buffer text;
    size_t start, end; /* of the changed stretch in the window, between the stand-ins */
    size_t shift;      /* from there to the file */
} Window;

static void write_window(const ClipTable *table, const Buffer *text, Window *window)
{
    const bool has_later = window->after < table->count;
    const size_t from = window->first > 0 ? table->items[window->first - 1].end : 0;
    const size_t to =
        has_later ? table->items[window->after].name_start + window->growth : text->length;
    if (window->first > 0) {
        buffer_append(&window->text, text->data, table->items[0].name_start);
        buffer_add(&window->text, STAND_IN);
    }
    window->start = window->text.length;
    window->shift = from - window->start;
    buffer_append(&window->text, text->data + from, to - from);
    window->end = window->text.length;
    if (has_later) {
        const size_t tail_start = table->items[table->count - 1].end + window->growth;
        buffer_add(&window->text, STAND_IN);
        buffer_append(&window->text, text->data + tail_start, text->length - tail_start);
    }
}

/* Takes the stand-ins off the list, and fails if they are not its outer clips. */
static bool remove_stand_ins(const ClipTable *table, const Window *window, ListedClips *listed)
{
    const char *text = window->text.data;
    if (window->after < table->count) {
        if (listed->count == 0 || listed->items[listed->count - 1].name_start != text + window->end)
            return false;
        listed->count--;
    }
    if (window->first > 0) {
        if (listed->count == 0 || listed->items[0].node->end != text + window->start)
            return false;
        listed->count--;
        memmove(listed->items, listed->items + 1, listed->count * sizeof *listed->items);
    }
    return true;
}

static bool names_are_unique(const ClipTable *table, const Window *window,
                             const ListedClips *listed)
{
    NameIndex seen = {0};
    bool are_unique = true;
    ARRAY_EACH (const ListedClip, clip, *listed) {
        const size_t other = clip_table_find(table, clip->name);
        const bool stays = other != NOT_FOUND && (other < window->first || other >= window->after);
        if (stays || names_put(&seen, clip->name, 0) != NOT_FOUND)
            are_unique = false;
    }
    names_free(&seen);
    return are_unique;
}

static bool read_window(Arena *arena, const ClipTable *table, const Window *window,
                        ListedClips *listed)
{
    Error ignored;
    const Format *format = table->format;
    const JsonNode *root = json_parse(arena, "", buffer_text(&window->text), window->text.length,
                                      CLIP_DEPTH, &ignored);
    if (format_of(root) != format || (format->read_header && format->read_header(arena, root)))
        return false;
    format->list_clips(arena, root, listed);
    return remove_stand_ins(table, window, listed) && names_are_unique(table, window, listed);
}

static ClipSlot slot_for(ClipTable *table, const Window *window, const ListedClip *clip)
{
    const char *text = window->text.data;
    return (ClipSlot){.name = mem_strdup(clip->name),
                      .name_start = (size_t)(clip->name_start - text) + window->shift,
                      .start = (size_t)(clip->node->start - text) + window->shift,
                      .end = (size_t)(clip->node->end - text) + window->shift,
                      .edition = ++table->last_edition};
}

static void replace_slots(ClipTable *table, const Window *window, const ListedClips *listed)
{
    const bool only_appends = window->first == table->count;
    for (ClipSlot *slot = table->items + window->first; slot < table->items + window->after;
         slot++) {
        if (slot->clip)
            ARRAY_PUSH(table->retired, slot->clip);
        free(slot->name);
    }
    const size_t later = table->count - window->after;
    const size_t later_place = window->first + listed->count;
    table->count = later_place + later;
    table->items = array_reserve(table->items, &table->capacity, table->count, sizeof(ClipSlot));
    memmove(table->items + later_place, table->items + window->after, later * sizeof(ClipSlot));
    for (size_t i = 0; i < listed->count; i++)
        table->items[window->first + i] = slot_for(table, window, &listed->items[i]);
    for (size_t i = later_place; i < table->count; i++) {
        table->items[i].name_start += window->growth;
        table->items[i].start += window->growth;
        table->items[i].end += window->growth;
    }
    if (!only_appends)
        names_free(&table->index);
    for (size_t i = only_appends ? window->first : 0; i < table->count; i++)
        names_put(&table->index, table->items[i].name, i);
}

bool clip_window_follow_change(ClipTable *table, const Buffer *text, size_t old_length,
                               size_t start, size_t end)
{
    if (!clip_table_has_windows(table))
        return false;
    Window window = {.after = table->count, .growth = text->length - old_length};
    while (window.after > 0 && table->items[window.after - 1].name_start >= end)
        window.after--;
    window.first = window.after;
    while (window.first > 0 && table->items[window.first - 1].end > start)
        window.first--;
    Arena arena = {0};
    ListedClips listed = {0};
    write_window(table, text, &window);
    const bool is_followed = read_window(&arena, table, &window, &listed);
    if (is_followed)
        replace_slots(table, &window, &listed);
    ARRAY_FREE(listed);
    buffer_free(&window.text);
    arena_free(&arena);
    return is_followed;
}
