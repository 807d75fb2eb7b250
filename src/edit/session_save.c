/* Decides which of a session's documents a save takes. Each is checked, and merged with what
 * another program has written, before store/ writes any of them. */
#include "keybone/edit/session.h"

static SaveOptions save_options(Session *session, bool force)
{
    return (SaveOptions){.force = force,
                         .notes = &session->notes,
                         .queue = session->in_script ? &session->writes : NULL};
}

bool session_write_other(Session *session, const char *path, const Buffer *text, bool force,
                         Error *error)
{
    return save_other_text(session->document, path, text, save_options(session, force), error);
}

/* A file that cannot be read any more is overwritten only by force. A conflict is not offered that
 * way out, since the user can choose a side instead. */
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
    if (!save_is_allowed(document, force, error))
        return false;
    if (!force && file_text_changed_on_disk(&document->file))
        return take_in_change(session, document, error);
    return true;
}

static bool prepare_and_save(Session *session, const Documents *documents, bool force, Error *error)
{
    for (size_t i = 0; i < documents->count; i++)
        if (!prepare_to_save(session, documents->items[i], force, error))
            return false;
    return save_documents(documents, save_options(session, force), error);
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

static void add_edited_destinations(const Session *session, Documents *edited)
{
    for (size_t i = 0; i < session->destinations.count; i++) {
        Document *other = session->destinations.items[i];
        if (other != session->document && document_is_modified(other))
            ARRAY_PUSH(*edited, other);
    }
}

bool session_save(Session *session, const char *path, bool force, Error *error)
{
    if (path && !document_is_at(session->document, path))
        return save_copy(session->document, path, save_options(session, force), error);
    Documents documents = {0};
    ARRAY_PUSH(documents, session->document);
    if (!path) {
        add_edited(session, true, &documents);
        add_edited_destinations(session, &documents);
    }
    const bool saved = prepare_and_save(session, &documents, force, error);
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
    const bool saved = prepare_and_save(session, &documents, force, error);
    ARRAY_FREE(documents);
    return saved;
}
