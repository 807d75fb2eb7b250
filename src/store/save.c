/* Writes documents, or queues the writes of a script. A document counts as saved only once it has
 * really been written, so a queued write changes nothing and reports nothing. */
#include "keybone/store/save.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <sys/stat.h>

void queued_writes_free(QueuedWrites *writes)
{
    ARRAY_EACH (QueuedWrite, write, *writes) {
        free(write->path);
        buffer_free(&write->text);
    }
    ARRAY_FREE(*writes);
}

/* A folder that cannot be made is reported by the write that follows. */
static void make_compat_folder(const char *path)
{
    char *folder = path_folder(path);
    if (text_equal(path_name(folder), "compat") && target_of_namespace(path, "compat/"))
        mkdir(folder, ACCESSPERMS);
    free(folder);
}

bool save_files(const FileWrite *writes, size_t count, Strings *notes, Error *error)
{
    for (size_t i = 0; i < count; i++)
        make_compat_folder(writes[i].path);
    return file_write_together(writes, count, notes, error);
}

static bool write_or_queue(const FileWrite *writes, size_t count, SaveOptions options, Error *error)
{
    if (!options.queue)
        return save_files(writes, count, options.notes, error);
    for (size_t i = 0; i < count; i++) {
        QueuedWrite queued = {.path = mem_strdup(writes[i].path)};
        buffer_append(&queued.text, writes[i].bytes, writes[i].length);
        ARRAY_PUSH(*options.queue, queued);
    }
    return true;
}

static bool ask_first(Error *error, const char *path, const char *reason)
{
    error_set(error, ERROR_REFUSED, "%s %s", path_name(path), reason);
    error->forceable = true;
    return false;
}

bool save_other_text(const Document *edited, const char *path, const Buffer *text,
                     SaveOptions options, Error *error)
{
    if (text_equal(path, "-") || !*path)
        return BAD_INPUT(error, "'%s' is not a file to write to", path);
    if (document_is_at(edited, path))
        return REFUSE(error, "%s is the file being edited; choose another path", path);
    /* A script replaces its own output on every run, so only the editor asks. */
    const bool may_replace = options.force || options.queue;
    if (!may_replace && file_is_regular(path))
        return ask_first(error, path, "exists, and would be replaced");
    return write_or_queue(&(FileWrite){path, text->data, text->length}, 1, options, error);
}

bool save_is_allowed(const Document *document, bool force, Error *error)
{
    const char *path = document->file.path;
    if (text_equal(path, "-"))
        return REFUSE(error, "this text came from standard input; give a path: write PATH");
    if (file_is_archived(path))
        return REFUSE(error, "%s is in an archive, which is read-only; save it with :write PATH",
                      path_name(path));
    if (force)
        return true;
    const bool was_removed = !document->file.is_new && !file_exists(path);
    if (was_removed && !document_is_modified(document))
        return ask_first(error, path,
                         "is gone from the disk and has no edits; saving would bring it back");
    return true;
}

static void warn_of_other_target(const Document *document, const char *path, Strings *notes)
{
    if (document->is_rig)
        return;
    const Target *reopened = document_target_at(document, path);
    const Target *target = document->runtime.target;
    if (!target_plays_like(reopened, target))
        strings_printf(notes, "it will reopen as %s, not %s, unless given --target %s",
                       reopened->name, target->name, target->name);
}

static bool write_documents(const Documents *documents, SaveOptions options, Error *error)
{
    FileWrite *writes = mem_alloc(documents->count, sizeof *writes);
    for (size_t i = 0; i < documents->count; i++) {
        const FileText *file = &documents->items[i]->file;
        writes[i] = (FileWrite){file->path, file->text.data, file->text.length};
    }
    const bool written = write_or_queue(writes, documents->count, options, error);
    free(writes);
    return written;
}

bool save_documents(const Documents *documents, SaveOptions options, Error *error)
{
    if (!write_documents(documents, options, error)) {
        error_prefix(error, "not saved (:write PATH saves elsewhere): ");
        return false;
    }
    if (options.queue)
        return true;
    for (size_t i = 0; i < documents->count; i++) {
        FileText *file = &documents->items[i]->file;
        file_text_set_on_disk(file, &file->text);
        strings_printf(options.notes, "saved %s", path_name(file->path));
        warn_of_other_target(documents->items[i], file->path, options.notes);
    }
    return true;
}

bool save_copy(Document *document, const char *path, SaveOptions options, Error *error)
{
    FileText *file = &document->file;
    if (!save_other_text(document, path, &file->text, options, error))
        return false;
    if (options.queue)
        return true;
    /* A copy is the only way to save a file of an archive, so it counts as a save. */
    if (file_is_archived(file->path))
        file_text_set_on_disk(file, &file->text);
    strings_printf(options.notes, "wrote a copy to %s", path);
    warn_of_other_target(document, path, options.notes);
    return true;
}
