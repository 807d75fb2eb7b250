/* Compares a document with its file: whether it has unsaved edits, and whether another program has
 * written the file since it was read. */
#include "keybone/store/document.h"

#include "keybone/base/text.h"

/* The saved revision of a file whose text is in no state of the undo history, as after a merge. */
#define NO_REVISION UINT64_MAX

void document_drop_undo_to_disk(Document *document)
{
    ARRAY_EACH (Splices, splices, document->undo_to_disk)
        splices_free(splices);
    ARRAY_FREE(document->undo_to_disk);
    document->on_disk_is_known = true;
}

bool document_is_at(const Document *document, const char *path)
{
    return text_equal(document->path, path) || file_is_same(document->path, path);
}

bool document_is_modified(const Document *document)
{
    return document->revision != document->saved_revision;
}

const Buffer *document_on_disk(Document *document)
{
    if (!document->on_disk_is_known) {
        buffer_append(&document->on_disk, document->text.data, document->text.length);
        for (size_t i = document->undo_to_disk.count; i-- > 0;)
            splices_apply(&document->undo_to_disk.items[i], &document->on_disk, NULL);
        document_drop_undo_to_disk(document);
    }
    return &document->on_disk;
}

/* By content, so that a mere touch does not count and a change within one tick does. */
bool document_changed_on_disk(Document *document)
{
    if (!file_is_regular(document->path))
        return false;
    Buffer now = {0};
    Error error;
    const bool same =
        file_read(document->path, &now, &error) && buffer_equal(&now, document_on_disk(document));
    buffer_free(&now);
    return !same;
}

void document_set_on_disk(Document *document, const Buffer *text)
{
    buffer_replace(&document->on_disk, 0, document->on_disk.length, text->data, text->length);
    document->saved_revision =
        buffer_equal(text, &document->text) ? document->revision : NO_REVISION;
    document->disk_version++;
    document_drop_undo_to_disk(document);
    document->is_new = false;
    document->is_gone = false;
}
