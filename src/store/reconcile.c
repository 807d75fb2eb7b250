/* Merges the user's edits with another program's, for callers that cannot show conflict markers. */
#include "keybone/store/reconcile.h"

#include "keybone/base/text.h"
#include "keybone/format/format.h"
#include "keybone/json/json_items.h"
#include "keybone/merge/merge.h"
#include "keybone/pack/pack.h"

enum { MOST_CONFLICTS_LISTED = 3 };

/* The merged text has the layout of the side that the merge calls ours. */
static bool theirs_is_reformatted(const Versions *versions)
{
    const JsonStyle old = json_style_of(buffer_text(versions->base), versions->base->length);
    const JsonStyle new = json_style_of(buffer_text(versions->theirs), versions->theirs->length);
    return !json_styles_agree(&old, &new) || !text_equal(old.newline, new.newline);
}

static void explain_conflicts(const Merge *merge, Error *error)
{
    Strings names = {0};
    Buffer text = {0};
    Arena arena = {0};
    ARRAY_EACH (const Hunk, hunk, merge->hunks) {
        const char *clip = hunk->conflict->clip;
        const char *name = clip ? arena_printf(&arena, "'%s'", clip) : "the text around the clips";
        if (names.count == 0 || !text_equal(name, names.items[names.count - 1]))
            strings_add(&names, name);
    }
    strings_join(&names, MOST_CONFLICTS_LISTED, &text);
    const Conflict *first = merge->hunks.items[0].conflict;
    if (merge->hunks.count == 1 && *first->place)
        buffer_printf(&text, " (%s)", first->place);
    error_set(error, ERROR_REFUSED, "it and you have both changed %s", text.data);
    arena_free(&arena);
    buffer_free(&text);
    strings_free(&names);
}

bool reconcile(const Versions *versions, Winner winner, Buffer *merged, Error *error)
{
    const bool swapped = theirs_is_reformatted(versions);
    Merge merge =
        swapped ? merge_texts(versions->base, versions->theirs, versions->mine, versions->target)
                : merge_texts(versions->base, versions->mine, versions->theirs, versions->target);
    const bool unsettled = merge.hunks.count > 0 && winner == WINNER_NONE;
    const bool first_wins = (winner == WINNER_MINE) != swapped;
    const Buffer *outcome = &merge.outcomes[first_wins ? VERSION_OURS : VERSION_THEIRS];
    if (unsettled)
        explain_conflicts(&merge, error);
    else
        buffer_append(merged, outcome->data, outcome->length);
    error->conflict = unsettled;
    merge_free(&merge);
    return !unsettled;
}

/* The clips of a text by name. Of two with one name, the index has the later. */
typedef struct {
    ListedClips list;
    NameIndex index;
} Outline;

static Outline outline_of(Arena *arena, const Buffer *text)
{
    Error ignored;
    const JsonNode *root =
        json_parse(arena, "", buffer_text(text), text->length, BONE_LEVEL, &ignored);
    const Format *format = format_of(root);
    Outline outline = {0};
    if (format)
        format->list_clips(arena, root, &outline.list);
    for (size_t i = 0; i < outline.list.count; i++)
        names_put(&outline.index, outline.list.items[i].name, i);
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
    return index < outline->list.count ? outline->list.items[index].node : NULL;
}

void reconcile_list_changes(const Buffer *before, const Buffer *after, Strings *clips)
{
    Arena arena = {0};
    Outline older = outline_of(&arena, before);
    Outline newer = outline_of(&arena, after);
    ARRAY_EACH (const ListedClip, clip, newer.list)
        if (!json_spans_equal(json_span_of(clip->node),
                              json_span_of(clip_named(&older, clip->name))))
            strings_add(clips, clip->name);
    ARRAY_EACH (const ListedClip, clip, older.list)
        if (!clip_named(&newer, clip->name))
            strings_add(clips, clip->name);
    outline_free(&older);
    outline_free(&newer);
    arena_free(&arena);
}
