/* A reload is a three-way merge. Its base is the file as it was last read or saved, "mine" is the
 * document's text, and "theirs" is what the file holds now. */
#include "keybone/store/reload.h"

#include "keybone/format/format.h"

static bool can_be_opened(const Document *document, const Buffer *text, Error *error)
{
    Arena arena = {0};
    const JsonNode *root = json_parse(&arena, path_name(document->file.path), buffer_text(text),
                                      text->length, BONE_LEVEL, error);
    const bool is_json = root != NULL;
    const bool has_clips = format_of(root) != NULL;
    arena_free(&arena);
    if (!is_json)
        return false;
    if (!has_clips && !document->is_rig)
        return BAD_INPUT(error, "it is no longer an animation file");
    return true;
}

/* The merge is first tried without a winner, so that the note can name the conflicts. */
static bool merge_and_tell(const char *name, const Versions *versions, Winner winner,
                           Buffer *merged, Strings *notes, Error *error)
{
    if (reconcile(versions, WINNER_NONE, merged, error)) {
        if (buffer_equal(versions->mine, versions->base))
            strings_printf(notes, "%s changed on disk, and was read again", name);
        else
            strings_printf(notes, "%s changed on disk; that is merged with your edits", name);
        return true;
    }
    if (winner == WINNER_NONE)
        return false;
    const char *outcome = winner == WINNER_MINE ? "your version is kept, and the file's is dropped"
                                                : "its version is kept, and yours is dropped";
    strings_printf(notes, "%s: %s; %s", name, error->message, outcome);
    buffer_truncate(merged, 0);
    return reconcile(versions, winner, merged, error);
}

/* The change is marked as foreign, so that an undo can warn that it drops it. */
static bool apply_as_foreign(Workspace *workspace, Document *document, const Buffer *text,
                             Error *error)
{
    Step *step = &workspace->pending;
    const size_t earlier = step->changes.count;
    if (!workspace_replace_text(workspace, document, text, error))
        return false;
    if (step->changes.count > earlier)
        step->changes.items[earlier].foreign = true;
    return true;
}

static bool take_in(Workspace *workspace, Document *document, const Buffer *theirs, Winner winner,
                    Strings *notes, Error *error)
{
    if (!can_be_opened(document, theirs, error))
        return false;
    FileText *file = &document->file;
    const Buffer *base = file_text_on_disk(file);
    /* The starter text of a new file differs from the disk, but it is no edit. */
    const Buffer *mine = document_is_modified(document) ? &file->text : base;
    const Versions versions = {base, mine, theirs, document->runtime.target};
    Buffer merged = {0};
    const bool taken =
        merge_and_tell(path_name(file->path), &versions, winner, &merged, notes, error) &&
        apply_as_foreign(workspace, document, &merged, error);
    buffer_free(&merged);
    return taken;
}

bool reload_from_disk(Workspace *workspace, Document *document, Winner winner, Strings *notes,
                      Error *error)
{
    FileText *file = &document->file;
    Buffer theirs = {0};
    const bool done = file_read(file->path, &theirs, error) &&
                      take_in(workspace, document, &theirs, winner, notes, error);
    if (done) {
        file_text_set_on_disk(file, &theirs);
    } else {
        error_prefix(error, "%s has changed on disk: ", path_name(file->path));
        error->subject = file->path;
    }
    buffer_free(&theirs);
    return done;
}
