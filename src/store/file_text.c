/* Keeps track of what an open file holds on the disk, to tell whether another program has written
 * it and to give merges and the journal their base. */
#include "keybone/store/file_text.h"

#include <stdlib.h>

/* The saved revision of a file whose text is in no state of the undo history, as after a merge. */
#define NO_REVISION UINT64_MAX

/* After so many changes a copy of the saved text is cheaper than the splices that undo them. */
enum { MOST_UNDO_TO_DISK = 16 };

FileText file_text_make(const char *path, Buffer *text)
{
    const FileText file = {.path = mem_strdup(path), .text = *text};
    *text = (Buffer){0};
    return file;
}

static void drop_undo_to_disk(FileText *file)
{
    ARRAY_EACH (Splices, splices, file->undo_to_disk)
        splices_free(splices);
    ARRAY_FREE(file->undo_to_disk);
}

void file_text_free(FileText *file)
{
    drop_undo_to_disk(file);
    buffer_free(&file->text);
    buffer_free(&file->on_disk);
    free(file->path);
}

const Buffer *file_text_on_disk(FileText *file)
{
    if (file->on_disk_is_known)
        return &file->on_disk;
    buffer_append(&file->on_disk, file->text.data, file->text.length);
    for (size_t i = file->undo_to_disk.count; i-- > 0;)
        splices_apply(&file->undo_to_disk.items[i], &file->on_disk, NULL);
    drop_undo_to_disk(file);
    file->on_disk_is_known = true;
    return &file->on_disk;
}

void file_text_record_change(FileText *file, const Splices *splices, const Splices *inverse)
{
    if (file->log)
        splices_record(splices, file->log);
    if (file->on_disk_is_known)
        return;
    ARRAY_PUSH(file->undo_to_disk, splices_copy(inverse));
    if (file->undo_to_disk.count > MOST_UNDO_TO_DISK)
        file_text_on_disk(file);
}

void file_text_set_on_disk(FileText *file, const Buffer *text)
{
    buffer_replace(&file->on_disk, 0, file->on_disk.length, text->data, text->length);
    drop_undo_to_disk(file);
    file->on_disk_is_known = true;
    file->disk_version++;
    file->saved_revision = buffer_equal(text, &file->text) ? file->revision : NO_REVISION;
    file->is_new = false;
    file->is_gone = false;
}

/* The content is compared, so a mere touch does not count and a change within one tick does. */
bool file_text_changed_on_disk(FileText *file)
{
    if (!file_is_regular(file->path))
        return false;
    Buffer now = {0};
    Error ignored;
    const bool same =
        file_read(file->path, &now, &ignored) && buffer_equal(&now, file_text_on_disk(file));
    buffer_free(&now);
    return !same;
}

bool file_text_overlook_disk(FileText *file, Error *error)
{
    Buffer theirs = {0};
    const bool read = file_read(file->path, &theirs, error);
    if (read)
        file_text_set_on_disk(file, &theirs);
    buffer_free(&theirs);
    return read;
}
