/* Saving: what may be written where, and when the user is asked first. Every document of a save is
 * checked before any is written, and then all are written or none. */
#include "keybone/edit/reconcile.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>

static bool write_or_queue(Session *session, const FileWrite *writes, size_t count, Error *error)
{
    if (!session->in_script)
        return file_write_together(writes, count, &session->notes, error);
    for (size_t i = 0; i < count; i++) {
        QueuedWrite queued = {mem_strdup(writes[i].path), {0}};
        buffer_append(&queued.text, writes[i].bytes, writes[i].length);
        ARRAY_PUSH(session->writes, queued);
    }
    return true;
}

static bool ask_first(Error *error, const char *path, const char *reason)
{
    error_set(error, ERROR_REFUSED, "%s %s", path_name(path), reason);
    error->forceable = true;
    return false;
}

/* A script replaces its own output on every run, so only the editor asks. */
bool session_write_other(Session *session, const char *path, const Buffer *text, bool force,
                         Error *error)
{
    if (text_equal(path, "-") || !*path)
        return BAD_INPUT(error, "'%s' is not a file to write to", path);
    if (document_is_at(session->document, path))
        return REFUSE(error, "%s is the file being edited; choose another path", path);
    if (!force && !session->in_script && file_is_regular(path))
        return ask_first(error, path, "exists, and would be replaced");
    return write_or_queue(session, &(FileWrite){path, text->data, text->length}, 1, error);
}

/* A file that can no longer be read is overwritten only by force. */
static bool take_in_change(Session *session, Document *document, Error *error)
{
    if (session_reload(session, document, WINNER_NONE, error))
        return true;
    error->kind = ERROR_REFUSED;
    error->located = false;
    error->excerpt[0] = '\0';
    error->forceable = !error->conflict;
    return false;
}

static bool prepare_to_save(Session *session, Document *document, bool force, Error *error)
{
    if (text_equal(document->file.path, "-"))
        return REFUSE(error, "this text came from standard input; give a path: write PATH");
    if (file_is_archived(document->file.path))
        return REFUSE(error, "%s is in an archive, which is read-only; save it with :write PATH",
                      path_name(document->file.path));
    if (force)
        return true;
    const bool removed = !document->file.is_new && !file_exists(document->file.path);
    if (removed && !document_is_modified(document))
        return ask_first(error, document->file.path,
                         "is gone from the disk and has no edits; saving would bring it back");
    return !file_text_changed_on_disk(&document->file) || take_in_change(session, document, error);
}

static void warn_of_other_target(Session *session, const Document *document, const char *path)
{
    const Target *reopened = document_target_at(document, path);
    const Target *target = document->runtime.target;
    if (!document->is_rig && !target_plays_like(reopened, target))
        strings_printf(&session->notes, "it will reopen as %s, not %s, unless given --target %s",
                       reopened->name, target->name, target->name);
}

static bool write_documents(Session *session, const Documents *documents, Error *error)
{
    FileWrite *writes = mem_alloc(documents->count, sizeof *writes);
    for (size_t i = 0; i < documents->count; i++) {
        const Document *document = documents->items[i];
        writes[i] =
            (FileWrite){document->file.path, document->file.text.data, document->file.text.length};
    }
    const bool written = write_or_queue(session, writes, documents->count, error);
    free(writes);
    if (!written)
        error_prefix(error, "not saved (:write PATH saves elsewhere): ");
    return written;
}

static bool save_documents(Session *session, const Documents *documents, bool force, Error *error)
{
    for (size_t i = 0; i < documents->count; i++)
        if (!prepare_to_save(session, documents->items[i], force, error))
            return false;
    if (!write_documents(session, documents, error))
        return false;
    if (session->in_script)
        return true;
    for (size_t i = 0; i < documents->count; i++) {
        Document *document = documents->items[i];
        file_text_set_on_disk(&document->file, &document->file.text);
        strings_printf(&session->notes, "saved %s", path_name(document->file.path));
        warn_of_other_target(session, document, document->file.path);
    }
    return true;
}

static bool save_copy(Session *session, const char *path, bool force, Error *error)
{
    Document *document = session->document;
    if (!session_write_other(session, path, &document->file.text, force, error))
        return false;
    if (session->in_script)
        return true;
    /* A copy is the only way to save a file of an archive, so it counts as a save. */
    if (file_is_archived(document->file.path))
        file_text_set_on_disk(&document->file, &document->file.text);
    strings_printf(&session->notes, "wrote a copy to %s", path);
    warn_of_other_target(session, document, path);
    return true;
}

/* Adds the edited rigs, or the edited animation files, other than the current document. */
static void add_edited(const Session *session, bool rigs, Documents *edited)
{
    for (size_t i = 0; i < session->workspace.documents.count; i++) {
        Document *other = session->workspace.documents.items[i];
        if (other != session->document && document_is_modified(other) && other->is_rig == rigs)
            ARRAY_PUSH(*edited, other);
    }
}

bool session_save(Session *session, const char *path, bool force, Error *error)
{
    if (path && !document_is_at(session->document, path))
        return save_copy(session, path, force, error);
    Documents documents = {0};
    ARRAY_PUSH(documents, session->document);
    if (!path)
        add_edited(session, true, &documents);
    const bool saved = save_documents(session, &documents, force, error);
    ARRAY_FREE(documents);
    return saved;
}

bool session_save_all(Session *session, bool force, Error *error)
{
    Document *current = session->document;
    Documents documents = {0};
    if (session->in_script || current->file.is_new || document_is_modified(current))
        ARRAY_PUSH(documents, current);
    add_edited(session, true, &documents);
    add_edited(session, false, &documents);
    const bool saved = save_documents(session, &documents, force, error);
    ARRAY_FREE(documents);
    return saved;
}
