/* What a session does when another program has written one of its files. */
#include "keybone/edit/reconcile.h"

#include "keybone/base/text.h"

bool session_replace_text(Session *session, Document *document, const Buffer *text, Error *error)
{
    if (buffer_equal(&document->file.text, text))
        return true;
    /* It may reach outside its clip, which only reading the whole outline again can tell. */
    Splices splices = {0};
    splices_add(&splices, 0, 0, "", 0);
    splices_add_difference(&splices, &document->file.text, text);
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
    const JsonNode *root = json_parse(&arena, path_name(document->file.path), buffer_text(text),
                                      text->length, 1, error);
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
    const bool edited = !buffer_equal(versions->mine, versions->base);
    if (reconcile(versions, WINNER_NONE, merged, error)) {
        strings_printf(&session->notes,
                       edited ? "%s changed on disk; that is merged with your edits"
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

/* The change is marked as foreign, so that an undo can warn that it drops it. */
static bool take_as_step(Session *session, Document *document, const Buffer *text, Error *error)
{
    Step *step = &session->workspace.pending;
    const size_t earlier = step->changes.count;
    if (!session_replace_text(session, document, text, error))
        return false;
    if (step->changes.count > earlier)
        step->changes.items[earlier].foreign = true;
    workspace_commit(&session->workspace, "reload", session->document, &session->selection,
                     &session->selection);
    return true;
}

bool session_reload(Session *session, Document *document, Winner winner, Error *error)
{
    Buffer theirs = {0};
    Buffer merged = {0};
    const char *name = path_name(document->file.path);
    const Buffer *base = file_text_on_disk(&document->file);
    const Buffer *mine = document_is_modified(document) ? &document->file.text : base;
    const Versions versions = {base, mine, &theirs};
    const bool done = file_read(document->file.path, &theirs, error) &&
                      can_open(document, &theirs, error) &&
                      merge_and_tell(session, name, &versions, winner, &merged, error) &&
                      take_as_step(session, document, &merged, error);
    if (done) {
        file_text_set_on_disk(&document->file, &theirs);
    } else {
        error_prefix(error, "%s has changed on disk: ", name);
        error->subject = document->file.path;
    }
    buffer_free(&theirs);
    buffer_free(&merged);
    return done;
}
