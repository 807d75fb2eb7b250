/* Writing open files: what may be written where, and when the user is asked first. An error that
 * `force` would overcome is marked as forceable. */
#ifndef KEYBONE_STORE_SAVE_H
#define KEYBONE_STORE_SAVE_H

#include "keybone/store/document.h"

typedef struct {
    char *path;
    Buffer text;
} QueuedWrite;

typedef ARRAY(QueuedWrite) QueuedWrites;

void queued_writes_free(QueuedWrites *writes);

typedef struct {
    bool force;
    Strings *notes;
    /* A script's writes wait here until all of it has run. NULL writes them at once. */
    QueuedWrites *queue;
} SaveOptions;

/* As file_write_together, but a pack's first compat file also gets its folder. */
bool save_files(const FileWrite *writes, size_t count, Strings *notes, Error *error);

/* Fails if the document has no file that it may be saved to. It does not look at what another
 * program may have written there: see reload.h. */
bool save_is_allowed(const Document *document, bool force, Error *error);
/* Writes all of the documents to their own files, or none. */
bool save_documents(const Documents *documents, SaveOptions options, Error *error);
/* Writes the document's text to another path. */
bool save_copy(Document *document, const char *path, SaveOptions options, Error *error);
/* Writes any other text, such as an export, anywhere but over the document that is being edited. */
bool save_other_text(const Document *edited, const char *path, const Buffer *text,
                     SaveOptions options, Error *error);

#endif
