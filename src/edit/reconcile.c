#include "keybone/edit/reconcile.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

/* The root, its members, and the clips. */
enum { CLIP_LEVEL = 2 };

typedef struct {
    const Buffer *text;
    const JsonNode *root, *clips;
    ARRAY(const JsonNode *) list;
    NameIndex index; /* of the last clip of each name */
} Outline;

static Outline outline_of(Arena *arena, const Buffer *text)
{
    Error ignored;
    Outline outline = {
        .text = text,
        .root = json_parse(arena, "", buffer_text(text), text->length, CLIP_LEVEL, &ignored)};
    outline.clips = json_is(json_get(outline.root, "animations"), JSON_OBJECT)
                        ? json_get(outline.root, "animations")
                        : NULL;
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
    const bool same =
        json_same_meaning(json_parse(&arena, "", a, strlen(a), JSON_DEPTH_LIMIT, &ignored),
                          json_parse(&arena, "", b, strlen(b), JSON_DEPTH_LIMIT, &ignored)) &&
        text_equal(comments_in(&arena, a), comments_in(&arena, b));
    arena_free(&arena);
    return same;
}

static const char *source_of(Arena *arena, const JsonNode *node)
{
    return arena_strndup(arena, node->start, (size_t)(node->end - node->start));
}

static bool same_bytes(const JsonNode *a, const JsonNode *b)
{
    return a && b ? a->end - a->start == b->end - b->start &&
                        memcmp(a->start, b->start, (size_t)(a->end - a->start)) == 0
                  : a == b;
}

static bool same_clip(const JsonNode *a, const JsonNode *b)
{
    Arena arena = {0};
    const bool same = a && b ? say_the_same(source_of(&arena, a), source_of(&arena, b)) : a == b;
    arena_free(&arena);
    return same;
}

/* The text without its clips: the other members, and every comment outside a clip. */
static const char *frame_of(Arena *arena, const Outline *outline)
{
    Buffer frame = {0};
    const char *at = outline->text->data;
    JSON_EACH (clip, outline->clips) {
        buffer_append(&frame, at, (size_t)(clip->member_start - at));
        buffer_add(&frame, "\"\":0");
        at = clip->end;
    }
    buffer_add(&frame, at);
    if (outline->list.count == 0)
        buffer_replace(&frame, (size_t)(outline->clips->start + 1 - at),
                       (size_t)(outline->clips->start + 1 - at), "\"\":0", 4);
    return buffer_move_to_arena(&frame, arena);
}

/* The guest's changes are made in the host's text. */
typedef struct {
    const Outline *base, *host, *guest;
    bool guest_wins;
    JsonEdit edit;
    Strings conflicts;
} Merge;

static bool takes_guest(Merge *merge, const char *name)
{
    const JsonNode *base = clip_named(merge->base, name);
    const JsonNode *host = clip_named(merge->host, name);
    const JsonNode *guest = clip_named(merge->guest, name);
    if (same_bytes(host, base) || same_bytes(guest, base))
        return !same_bytes(guest, base);
    if (same_clip(guest, base) || same_clip(guest, host))
        return false;
    if (same_clip(host, base))
        return true;
    strings_printf(&merge->conflicts, "'%s'", name);
    return merge->guest_wins;
}

static void merge_clips(Merge *merge)
{
    JsonEdit *edit = &merge->edit;
    const JsonNode *after = NULL;
    JSON_EACH (guest, merge->guest->clips) {
        const JsonNode *host = clip_named(merge->host, guest->name);
        const bool taken =
            clip_named(merge->guest, guest->name) == guest && takes_guest(merge, guest->name);
        if (taken && host)
            json_edit_replace(edit, host,
                              json_new_text(&edit->arena, source_of(&edit->arena, guest)));
        else if (taken)
            json_edit_insert(edit, merge->host->clips, after, guest->name,
                             json_new_text(&edit->arena, source_of(&edit->arena, guest)));
        after = host ? host : after;
    }
    JSON_EACH (host, merge->host->clips)
        if (clip_named(merge->host, host->name) == host && !clip_named(merge->guest, host->name) &&
            takes_guest(merge, host->name))
            json_edit_remove_named(edit, merge->host->clips, host->name);
}

/* Their text is the host, so that their layout stays, unless only mine has changed the frame. */
static void merge_outlines(const Outline *base, const Outline *mine, const Outline *theirs,
                           Winner winner, Buffer *merged, Strings *conflicts)
{
    Arena arena = {0};
    const char *frames[] = {frame_of(&arena, base), frame_of(&arena, mine),
                            frame_of(&arena, theirs)};
    const bool mine_changed =
        !say_the_same(frames[1], frames[0]) && !say_the_same(frames[1], frames[2]);
    const bool both_changed = mine_changed && !say_the_same(frames[2], frames[0]);
    const bool hosted_by_mine =
        both_changed ? winner == WINNER_MINE : mine_changed || text_equal(frames[2], frames[0]);
    const Outline *host = hosted_by_mine ? mine : theirs;
    Merge merge = {
        base,
        host,
        hosted_by_mine ? theirs : mine,
        winner == (hosted_by_mine ? WINNER_THEIRS : WINNER_MINE),
        json_edit_begin(host->text->data, "", json_style_of(host->text->data, host->text->length)),
        {0}};
    merge_clips(&merge);
    if (both_changed)
        strings_add(&merge.conflicts, "the text around the clips");
    buffer_append(merged, host->text->data, host->text->length);
    splices_apply(json_edit_splices(&merge.edit), merged, NULL);
    *conflicts = merge.conflicts;
    json_edit_free(&merge.edit);
    arena_free(&arena);
}

static void merge_texts(const Versions *versions, Winner winner, Buffer *merged, Strings *conflicts)
{
    Arena arena = {0};
    Buffer nothing = {0};
    buffer_add(&nothing, ANIMATION_NEW_TEXT);
    Outline outlines[] = {outline_of(&arena, versions->base->length ? versions->base : &nothing),
                          outline_of(&arena, versions->mine), outline_of(&arena, versions->theirs)};
    if (outlines[0].clips && outlines[1].clips && outlines[2].clips) {
        merge_outlines(&outlines[0], &outlines[1], &outlines[2], winner, merged, conflicts);
    } else {
        const Buffer *whole = winner == WINNER_MINE ? versions->mine : versions->theirs;
        buffer_append(merged, whole->data, whole->length);
        strings_add(conflicts, "the whole file");
    }
    for (size_t i = 0; i < COUNT_OF(outlines); i++)
        outline_free(&outlines[i]);
    buffer_free(&nothing);
    arena_free(&arena);
}

bool reconcile(const Versions *versions, Winner winner, Buffer *merged, Error *error)
{
    Strings conflicts = {0};
    Buffer names = {0};
    if (buffer_equal(versions->base, versions->theirs))
        buffer_append(merged, versions->mine->data, versions->mine->length);
    else if (buffer_equal(versions->base, versions->mine) ||
             buffer_equal(versions->mine, versions->theirs))
        buffer_append(merged, versions->theirs->data, versions->theirs->length);
    else
        merge_texts(versions, winner, merged, &conflicts);
    strings_join(&conflicts, 3, &names);
    const bool done = conflicts.count == 0 || winner != WINNER_NONE ||
                      REFUSE(error, "it and you have both changed %s", names.data);
    error->conflict = !done;
    strings_free(&conflicts);
    buffer_free(&names);
    return done;
}

void reconcile_list_changes(const Buffer *before, const Buffer *after, Strings *clips)
{
    Arena arena = {0};
    Outline sides[] = {outline_of(&arena, after), outline_of(&arena, before)};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        JSON_EACH (clip, sides[i].clips)
            if (i ? !clip_named(&sides[0], clip->name)
                  : !same_bytes(clip, clip_named(&sides[1], clip->name)))
                strings_add(clips, clip->name);
    outline_free(&sides[0]);
    outline_free(&sides[1]);
    arena_free(&arena);
}
