/* How a document stands to its file. */
#include "keybone/store/document.h"

#include "keybone/base/text.h"

void document_forget_way_back(Document *document)
{
    ARRAY_EACH (Splices, splices, document->way_back)
        splices_free(splices);
    ARRAY_FREE(document->way_back);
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
        for (size_t i = document->way_back.count; i-- > 0;)
            splices_apply(&document->way_back.items[i], &document->on_disk, NULL);
        document_forget_way_back(document);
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
        buffer_equal(text, &document->text) ? document->revision : UINT64_MAX;
    document->disk_version++;
    document_forget_way_back(document);
    document->is_new = false;
}

void document_keep_undone(Document *document, size_t count)
{
    while (document->undone.count > count) {
        ForeignChange *change = &document->undone.items[--document->undone.count];
        buffer_free(&change->without);
        buffer_free(&change->with);
    }
}
