#include "keybone/reconcile.h"

#include "keybone/file.h"
#include "keybone/text.h"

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

/* Layout is no change, but a comment is. */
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
    const bool hosted_by_mine = both_changed ? winner == WINNER_MINE : mine_changed;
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

bool reconcile(const Versions *versions, Winner winner, Buffer *merged, Error *error)
{
    const Buffer *whole = buffer_equal(versions->base, versions->theirs) ? versions->mine
                          : buffer_equal(versions->base, versions->mine) ||
                                  buffer_equal(versions->mine, versions->theirs)
                              ? versions->theirs
                              : NULL;
    if (whole) {
        buffer_append(merged, whole->data, whole->length);
        return true;
    }
    Arena arena = {0};
    Buffer nothing = {0};
    Strings conflicts = {0};
    buffer_add(&nothing, DOCUMENT_NEW_TEXT);
    Outline outlines[] = {outline_of(&arena, versions->base->length ? versions->base : &nothing),
                          outline_of(&arena, versions->mine), outline_of(&arena, versions->theirs)};
    if (outlines[0].clips && outlines[1].clips && outlines[2].clips) {
        merge_outlines(&outlines[0], &outlines[1], &outlines[2], winner, merged, &conflicts);
    } else {
        whole = winner == WINNER_MINE ? versions->mine : versions->theirs;
        buffer_append(merged, whole->data, whole->length);
        strings_add(&conflicts, "the whole file");
    }
    buffer_truncate(&nothing, 0);
    strings_join(&conflicts, 3, &nothing);
    const bool done = conflicts.count == 0 || winner != WINNER_NONE ||
                      REFUSE(error, "it and you have both changed %s", nothing.data);
    error->conflict = !done;
    for (size_t i = 0; i < COUNT_OF(outlines); i++)
        outline_free(&outlines[i]);
    strings_free(&conflicts);
    buffer_free(&nothing);
    arena_free(&arena);
    return done;
}

bool session_replace_text(Session *session, Document *document, const Buffer *text, Error *error)
{
    if (buffer_equal(&document->text, text))
        return true;
    /* It may reach outside its clip, which only reading the whole outline again can tell. */
    Splices splices = {0};
    splices_add(&splices, 0, 0, "", 0);
    splices_add_difference(&splices, &document->text, text);
    const bool applied = workspace_apply(&session->workspace, document, &splices, error);
    splices_free(&splices);
    if (document == session->document &&
        document_find_clip(document, session->selection.clip) == NOT_FOUND)
        selection_set_clip(&session->selection,
                           document->clips.count ? document->clips.items[0].name : NULL);
    return applied;
}

static bool can_open(const Document *document, const Buffer *text, Error *error)
{
    Arena arena = {0};
    const JsonNode *root =
        json_parse(&arena, path_name(document->path), buffer_text(text), text->length, 1, error);
    const bool readable =
        root && (document->is_rig || json_is(json_get(root, "animations"), JSON_OBJECT) ||
                 BAD_INPUT(error, "it is no longer an animation file"));
    arena_free(&arena);
    return readable;
}

/* Says what was merged, or whose work gave way. */
static bool merge_and_tell(Session *session, const char *name, const Versions *versions,
                           Winner winner, Buffer *merged, Error *error)
{
    if (reconcile(versions, WINNER_NONE, merged, error)) {
        strings_printf(&session->notes,
                       versions->mine != versions->base
                           ? "%s changed on disk; that is merged with your edits"
                           : "%s changed on disk, and was read again",
                       name);
        return true;
    }
    if (winner == WINNER_NONE)
        return false;
    strings_printf(&session->notes, "%s: %s; %s version is kept, and the other is dropped", name,
                   error->message, winner == WINNER_MINE ? "your" : "its");
    buffer_truncate(merged, 0);
    return reconcile(versions, winner, merged, error);
}

bool session_reload(Session *session, Document *document, Winner winner, Error *error)
{
    Step *step = &session->workspace.pending;
    const size_t earlier = step->changes.count;
    const Buffer *base = document_on_disk(document);
    Buffer theirs = {0};
    Buffer merged = {0};
    const Versions versions = {base, document_is_modified(document) ? &document->text : base,
                               &theirs};
    const bool done =
        file_read(document->path, &theirs, error) && can_open(document, &theirs, error) &&
        merge_and_tell(session, path_name(document->path), &versions, winner, &merged, error) &&
        session_replace_text(session, document, &merged, error);
    if (done) {
        if (step->changes.count > earlier)
            step->changes.items[earlier].foreign = winner != WINNER_THEIRS;
        document_set_on_disk(document, &theirs);
        workspace_commit(&session->workspace, "reload", session->document, &session->selection,
                         &session->selection);
    } else {
        error_prefix(error, "%s has changed on disk: ", path_name(document->path));
    }
    buffer_free(&theirs);
    buffer_free(&merged);
    return done;
}

bool session_restore_foreign(Session *session, Document *document, Error *error)
{
    while (document->undone.count) {
        const ForeignChange *change = &document->undone.items[document->undone.count - 1];
        Buffer merged = {0};
        const bool done = reconcile(&(Versions){&change->without, &document->text, &change->with},
                                    WINNER_NONE, &merged, error) &&
                          session_replace_text(session, document, &merged, error);
        buffer_free(&merged);
        if (!done)
            return false;
        strings_add_once(&session->notes,
                         "the other program's change, which undo had taken out, is kept");
        workspace_commit(&session->workspace, "reload", session->document, &session->selection,
                         &session->selection);
        document_keep_undone(document, document->undone.count - 1);
    }
    return true;
}

void reconcile_list_changes(const Buffer *before, const Buffer *after, Strings *clips)
{
    Arena arena = {0};
    Outline sides[] = {outline_of(&arena, after), outline_of(&arena, before)};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        JSON_EACH (clip, sides[i].clips)
            if (i ? !clip_named(&sides[0], clip->name)
                  : !same_clip(clip, clip_named(&sides[1], clip->name)))
                strings_add(clips, clip->name);
    outline_free(&sides[0]);
    outline_free(&sides[1]);
    arena_free(&arena);
}
