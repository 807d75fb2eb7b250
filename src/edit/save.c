/* What may be written where, and when the user is asked first. */
#include "keybone/edit/reconcile.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

static bool write_or_queue(Session *session, const char *path, const Buffer *text, Error *error)
{
    if (!session->in_script)
        return file_write(path, text->data, text->length, error);
    QueuedWrite write = {mem_strdup(path), {0}};
    buffer_append(&write.text, text->data, text->length);
    ARRAY_PUSH(session->writes, write);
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
    return write_or_queue(session, path, text, error);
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

static bool save_document(Session *session, Document *document, const char *path, bool force,
                          Error *error)
{
    const bool own = !path || document_is_at(document, path);
    if (own && text_equal(document->path, "-"))
        return REFUSE(error, "this text came from standard input; give a path: write PATH");
    if (own && file_is_archived(document->path))
        return REFUSE(error, "%s is in an archive, which is read-only; save it with :write PATH",
                      path_name(document->path));
    if (own && !force && !session_restore_foreign(session, document, error)) {
        ask_first(error, document->path,
                  "has another program's change that you have undone, and saving would drop it");
        error->subject = document->path;
        return false;
    }
    if (own && !force && document_changed_on_disk(document) &&
        !take_in_change(session, document, error))
        return false;
    path = own ? document->path : path;
    if (own && !write_or_queue(session, path, &document->text, error)) {
        error_prefix(error, "not saved (:write PATH saves elsewhere): ");
        return false;
    }
    if (!own && !session_write_other(session, path, &document->text, force, error))
        return false;
    if (session->in_script)
        return true;
    if (own || file_is_archived(document->path))
        document_set_on_disk(document, &document->text);
    if (own)
        document_keep_undone(document, 0);
    strings_printf(&session->notes, own ? "saved %s" : "wrote a copy to %s",
                   own ? path_name(path) : path);
    const Target *reopened = document_target_at(document, path);
    if (!document->is_rig && reopened != document->runtime.target)
        strings_printf(&session->notes, "it will reopen as %s, not %s, unless given --target %s",
                       reopened->name, document->runtime.target->name,
                       document->runtime.target->name);
    return true;
}

static bool save_others(Session *session, bool rigs, bool force, Error *error)
{
    for (size_t i = 0; i < session->workspace.documents.count; i++) {
        Document *other = session->workspace.documents.items[i];
        if (other != session->document && document_is_modified(other) && other->is_rig == rigs &&
            !save_document(session, other, NULL, force, error))
            return false;
    }
    return true;
}

bool session_save(Session *session, const char *path, bool force, Error *error)
{
    return save_document(session, session->document, path, force, error) &&
           (path || save_others(session, true, force, error));
}

bool session_save_all(Session *session, bool force, Error *error)
{
    const Document *open = session->document;
    const bool needed = session->in_script || open->is_new || document_is_modified(open);
    return (needed ? session_save(session, NULL, force, error)
                   : save_others(session, true, force, error)) &&
           save_others(session, false, force, error);
}
