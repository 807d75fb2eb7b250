/* Merges two texts that came from one base, clip by clip. One of them is the "host": the merged
 * text is the host's, with those clips spliced in that only the other, the "guest", has changed.
 * All the text around the clips is one more unit of the merge, which is called the frame here. */
#include "keybone/store/reconcile.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

/* The root, its members, and the clips. */
enum { CLIP_LEVEL = 2 };
enum { MOST_CONFLICTS_LISTED = 3 };

/* One version of the file. */
typedef struct {
    const Buffer *text;
    const JsonNode *clips; /* the object that holds them; NULL if it cannot be merged by clips */
    ARRAY(const JsonNode *) list;
    NameIndex index; /* of the last clip of each name */
} Outline;

static Outline outline_of(Arena *arena, const Buffer *text)
{
    Error ignored;
    const JsonNode *root =
        json_parse(arena, "", buffer_text(text), text->length, CLIP_LEVEL, &ignored);
    const Format *format = format_of(root);
    Outline outline = {.text = text};
    if (format && format->clips_object)
        outline.clips = format->clips_object(root);
    JSON_EACH (clip, outline.clips) {
        names_put(&outline.index, clip->name, outline.list.count);
        ARRAY_PUSH(outline.list, clip);
    }
    return outline;
}

static void outline_free(Outline *outline)
{
    ARRAY_FREE(outline->list);
    names_free(&outline->index);
}

static const JsonNode *clip_named(const Outline *outline, const char *name)
{
    const size_t index = names_get(&outline->index, name);
    return index < outline->list.count ? outline->list.items[index] : NULL;
}

/* Of two clips with one name, the games load only the later. */
static bool is_shadowed(const Outline *outline, const JsonNode *clip)
{
    return clip_named(outline, clip->name) != clip;
}

/* All the comments of a text, run together. */
static const char *comments_in(Arena *arena, const char *text)
{
    JsonQuirks quirks = {0};
    Buffer comments = {0};
    json_find_quirks(arena, text, strlen(text), &quirks);
    ARRAY_EACH (const JsonQuirk, quirk, quirks)
        if (quirk->kind == JSON_QUIRK_COMMENT)
            buffer_append(&comments, text + quirk->offset,
                          json_comment_length(text + quirk->offset));
    ARRAY_FREE(quirks);
    return buffer_move_to_arena(&comments, arena);
}

/* Where both sides have touched a clip, layout alone makes no conflict, but a comment does. */
static bool say_the_same(const char *a, const char *b)
{
    if (text_equal(a, b))
        return true;
    Arena arena = {0};
    Error ignored;
    const JsonNode *first = json_parse(&arena, "", a, strlen(a), JSON_DEPTH_LIMIT, &ignored);
    const JsonNode *second = json_parse(&arena, "", b, strlen(b), JSON_DEPTH_LIMIT, &ignored);
    const bool same = json_same_meaning(first, second) &&
                      text_equal(comments_in(&arena, a), comments_in(&arena, b));
    arena_free(&arena);
    return same;
}

static size_t length_of(const JsonNode *node)
{
    return (size_t)(node->end - node->start);
}

static const char *source_of(Arena *arena, const JsonNode *node)
{
    return arena_strndup(arena, node->start, length_of(node));
}

/* In this and the next, NULL stands for a clip that the version lacks. */
static bool same_bytes(const JsonNode *a, const JsonNode *b)
{
    if (!a || !b)
        return a == b;
    return length_of(a) == length_of(b) && memcmp(a->start, b->start, length_of(a)) == 0;
}

static bool same_clip(const JsonNode *a, const JsonNode *b)
{
    if (!a || !b)
        return a == b;
    Arena arena = {0};
    const bool same = say_the_same(source_of(&arena, a), source_of(&arena, b));
    arena_free(&arena);
    return same;
}

/* The text with a placeholder for each clip, and with one even if there are no clips. As they all
 * have one name, the frame means the same however many clips there are. */
static const char *frame_of(Arena *arena, const Outline *outline)
{
    static const char placeholder[] = "\"\":0";
    Buffer frame = {0};
    const char *at = outline->text->data;
    if (outline->list.count == 0) {
        const char *inside_braces = outline->clips->start + 1;
        buffer_append(&frame, at, (size_t)(inside_braces - at));
        buffer_add(&frame, placeholder);
        at = inside_braces;
    }
    JSON_EACH (clip, outline->clips) {
        buffer_append(&frame, at, (size_t)(clip->member_start - at));
        buffer_add(&frame, placeholder);
        at = clip->end;
    }
    buffer_add(&frame, at);
    return buffer_move_to_arena(&frame, arena);
}

typedef struct {
    const Outline *base, *host, *guest;
    bool guest_wins; /* where both have changed a clip */
    JsonEdit edit;   /* of the host's text */
    Strings *conflicts;
} Merge;

/* Whether the merged text gets the guest's version of a clip, which may be its absence. If both
 * sides have changed the clip, that is recorded as a conflict. */
static bool decide_for_guest(Merge *merge, const char *name)
{
    const JsonNode *base = clip_named(merge->base, name);
    const JsonNode *host = clip_named(merge->host, name);
    const JsonNode *guest = clip_named(merge->guest, name);
    if (same_bytes(guest, base))
        return false;
    if (same_bytes(host, base))
        return true;
    if (same_clip(guest, base) || same_clip(guest, host))
        return false;
    if (same_clip(host, base))
        return true;
    strings_printf(merge->conflicts, "'%s'", name);
    return merge->guest_wins;
}

/* A clip that is new to the host goes after the one that it follows in the guest. */
static void take_guests_clips(Merge *merge)
{
    JsonEdit *edit = &merge->edit;
    const JsonNode *previous = NULL;
    JSON_EACH (guest, merge->guest->clips) {
        const JsonNode *host = clip_named(merge->host, guest->name);
        if (!is_shadowed(merge->guest, guest) && decide_for_guest(merge, guest->name)) {
            JsonNew *text = json_new_text(&edit->arena, source_of(&edit->arena, guest));
            if (host)
                json_edit_replace(edit, host, text);
            else
                json_edit_insert(edit, merge->host->clips, previous, guest->name, text);
        }
        if (host)
            previous = host;
    }
}

static void take_guests_removals(Merge *merge)
{
    JSON_EACH (host, merge->host->clips) {
        if (is_shadowed(merge->host, host) || clip_named(merge->guest, host->name))
            continue;
        if (decide_for_guest(merge, host->name))
            json_edit_remove_named(&merge->edit, merge->host->clips, host->name);
    }
}

typedef struct {
    Outline base, mine, theirs;
} Outlines;

/* The merged text has the host's frame and layout. Theirs is the host if they have touched the
 * frame at all, unless mine has changed what the frame says. */
static bool mine_is_host(const Outlines *outlines, Winner winner, bool *frames_conflict)
{
    Arena arena = {0};
    const char *base = frame_of(&arena, &outlines->base);
    const char *mine = frame_of(&arena, &outlines->mine);
    const char *theirs = frame_of(&arena, &outlines->theirs);
    const bool mine_changed = !say_the_same(mine, base) && !say_the_same(mine, theirs);
    const bool theirs_untouched = text_equal(theirs, base);
    *frames_conflict = mine_changed && !say_the_same(theirs, base);
    arena_free(&arena);
    if (*frames_conflict)
        return winner == WINNER_MINE;
    return mine_changed || theirs_untouched;
}

static void merge_by_clips(const Outlines *outlines, Winner winner, Buffer *merged,
                           Strings *conflicts)
{
    Merge merge = {.base = &outlines->base, .conflicts = conflicts};
    bool frames_conflict = false;
    if (mine_is_host(outlines, winner, &frames_conflict)) {
        merge.host = &outlines->mine;
        merge.guest = &outlines->theirs;
        merge.guest_wins = winner == WINNER_THEIRS;
    } else {
        merge.host = &outlines->theirs;
        merge.guest = &outlines->mine;
        merge.guest_wins = winner == WINNER_MINE;
    }
    const Buffer *text = merge.host->text;
    merge.edit = json_edit_begin(text->data, "", json_style_of(text->data, text->length));
    take_guests_clips(&merge);
    take_guests_removals(&merge);
    if (frames_conflict)
        strings_add(conflicts, "the text around the clips");
    buffer_append(merged, text->data, text->length);
    splices_apply(json_edit_splices(&merge.edit), merged, NULL);
    json_edit_free(&merge.edit);
}

static void merge_texts(const Versions *versions, Winner winner, Buffer *merged, Strings *conflicts)
{
    Arena arena = {0};
    /* A file that was missing or empty counts as one with no clips. */
    Buffer no_clips = {0};
    buffer_add(&no_clips, ANIMATION_NEW_TEXT);
    const Buffer *base = versions->base->length ? versions->base : &no_clips;
    Outlines outlines = {outline_of(&arena, base), outline_of(&arena, versions->mine),
                         outline_of(&arena, versions->theirs)};
    if (outlines.base.clips && outlines.mine.clips && outlines.theirs.clips) {
        merge_by_clips(&outlines, winner, merged, conflicts);
    } else {
        const Buffer *whole = winner == WINNER_MINE ? versions->mine : versions->theirs;
        buffer_append(merged, whole->data, whole->length);
        strings_add(conflicts, "the whole file");
    }
    outline_free(&outlines.base);
    outline_free(&outlines.mine);
    outline_free(&outlines.theirs);
    buffer_free(&no_clips);
    arena_free(&arena);
}

static void explain_conflicts(const Strings *conflicts, Error *error)
{
    Buffer names = {0};
    strings_join(conflicts, MOST_CONFLICTS_LISTED, &names);
    error_set(error, ERROR_REFUSED, "it and you have both changed %s", names.data);
    buffer_free(&names);
}

bool reconcile(const Versions *versions, Winner winner, Buffer *merged, Error *error)
{
    Strings conflicts = {0};
    if (buffer_equal(versions->base, versions->theirs))
        buffer_append(merged, versions->mine->data, versions->mine->length);
    else if (buffer_equal(versions->base, versions->mine) ||
             buffer_equal(versions->mine, versions->theirs))
        buffer_append(merged, versions->theirs->data, versions->theirs->length);
    else
        merge_texts(versions, winner, merged, &conflicts);
    const bool unsettled = conflicts.count > 0 && winner == WINNER_NONE;
    if (unsettled)
        explain_conflicts(&conflicts, error);
    error->conflict = unsettled;
    strings_free(&conflicts);
    return !unsettled;
}

void reconcile_list_changes(const Buffer *before, const Buffer *after, Strings *clips)
{
    Arena arena = {0};
    Outline older = outline_of(&arena, before);
    Outline newer = outline_of(&arena, after);
    JSON_EACH (clip, newer.clips)
        if (!same_bytes(clip, clip_named(&older, clip->name)))
            strings_add(clips, clip->name);
    JSON_EACH (clip, older.clips)
        if (!clip_named(&newer, clip->name))
            strings_add(clips, clip->name);
    outline_free(&older);
    outline_free(&newer);
    arena_free(&arena);
}
