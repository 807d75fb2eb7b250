/* Finds and reads the orphans: journals whose editor has gone. */
#include "keybone/store/journal.h"

#include "journal_format.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_counted(ByteReader *reader, const char *word, Buffer *out)
{
    size_t length = 0;
    const char *bytes = NULL;
    if (!reader_take_word(reader, word) || !reader_take_count(reader, &length) ||
        !reader_take_bytes(reader, length, &bytes))
        return false;
    buffer_append(out, bytes, length);
    return true;
}

/* Steps over the changes up to the next "done"; false if the journal ends before that. */
static bool skip_to_done(ByteReader *reader, size_t text_length)
{
    while (splices_skip_record(reader, &text_length))
        continue;
    return reader_take_word(reader, "done\n");
}

/* Changes count only once their "done" has been written. False if none has. */
static bool replay_changes(ByteReader reader, Buffer *text)
{
    bool any = false;
    ByteReader ahead = reader;
    while (skip_to_done(&ahead, text->length)) {
        while (splices_replay_record(&reader, text))
            continue;
        reader = ahead;
        any = true;
    }
    return any;
}

/* 0 if the bytes do not start like a journal. */
static size_t read_version(ByteReader *reader)
{
    size_t version = 0;
    const bool read = reader_take_word(reader, JOURNAL_MARK) && reader_take_count(reader, &version);
    return read ? version : 0;
}

bool journal_read(const char *bytes, size_t length, UnsavedEdits *edits, Error *error)
{
    ByteReader reader = {bytes, bytes + length};
    const size_t version = read_version(&reader);
    if (version > JOURNAL_VERSION)
        return BAD_INPUT(error, "it is of version %zu, which needs a newer Keybone", version);
    Buffer path = {0};
    const bool begun = version && read_counted(&reader, "file ", &path) &&
                       read_counted(&reader, "base ", &edits->base);
    buffer_free(&path);
    buffer_append(&edits->text, edits->base.data, edits->base.length);
    if (!begun || !replay_changes(reader, &edits->text))
        return REFUSE(error, "it was cut short before its first edit");
    return true;
}

static bool is_orphan(const char *path, struct stat *status)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    const bool orphan = !locked && fstat(descriptor, status) == 0;
    close(descriptor);
    return orphan;
}

static Strings list_journals(void)
{
    Strings entries = {0};
    Strings journals = {0};
    char *folder = journal_folder();
    if (folder)
        folder_list(folder, &entries);
    for (size_t i = 0; i < entries.count; i++)
        if (text_ends_with(entries.items[i], JOURNAL_ENDING))
            strings_add(&journals, entries.items[i]);
    strings_free(&entries);
    free(folder);
    return journals;
}

/* Replaces `newest`, unless this journal is older, in use or unreadable. */
static void take_if_newer(const char *journal, UnsavedEdits *newest, Error *error)
{
    struct stat status;
    if (!is_orphan(journal, &status) || status.st_mtime < newest->written)
        return;
    UnsavedEdits edits = {.journal = mem_strdup(journal), .written = status.st_mtime};
    Buffer bytes = {0};
    if (file_read_up_to(journal, SIZE_MAX, &bytes, error) &&
        journal_read(bytes.data, bytes.length, &edits, error)) {
        unsaved_edits_free(newest);
        *newest = edits;
    } else {
        error_prefix(error, "the journal %s cannot be used: ", journal);
        unsaved_edits_free(&edits);
    }
    buffer_free(&bytes);
}

bool journal_find(const char *path, UnsavedEdits *edits, Error *error)
{
    *edits = (UnsavedEdits){0};
    error->kind = ERROR_NONE;
    Strings journals = list_journals();
    char key[32] = "";
    /* The key costs a look at every folder on the path, and mostly there are no journals. */
    if (journals.count)
        snprintf(key, sizeof key, "%016" PRIx64 "-", journal_key(path));
    for (size_t i = 0; i < journals.count; i++)
        if (text_starts_with(path_name(journals.items[i]), key))
            take_if_newer(journals.items[i], edits, error);
    strings_free(&journals);
    return edits->journal != NULL;
}

/* The real path of the file that an orphan is for, or NULL. The caller frees it. */
static char *file_of_orphan(const char *journal)
{
    enum { LONGEST_HEADER = PATH_MAX + 64 };
    Buffer bytes = {0};
    Buffer path = {0};
    struct stat status;
    Error ignored;
    if (is_orphan(journal, &status) && file_read_up_to(journal, LONGEST_HEADER, &bytes, &ignored)) {
        ByteReader reader = {bytes.data, bytes.data + bytes.length};
        if (read_version(&reader))
            read_counted(&reader, "file ", &path);
    }
    buffer_free(&bytes);
    return path.data;
}

void journal_list_files(const char *folder, Strings *paths)
{
    char *real_folder = realpath(folder, NULL);
    if (!real_folder)
        return;
    char *prefix = path_join(real_folder, "");
    Strings journals = list_journals();
    for (size_t i = 0; i < journals.count; i++) {
        char *file = file_of_orphan(journals.items[i]);
        if (file && text_starts_with(file, prefix)) {
            char *path = path_join(folder, file + strlen(prefix));
            strings_add_once(paths, path);
            free(path);
        }
        free(file);
    }
    strings_sort(paths);
    strings_free(&journals);
    free(prefix);
    free(real_folder);
}

bool unsaved_edits_are_to_rig(const UnsavedEdits *edits)
{
    Arena arena = {0};
    Error ignored;
    const JsonNode *root =
        json_parse(&arena, "", buffer_text(&edits->text), edits->text.length, BONE_LEVEL, &ignored);
    const bool rig = format_of(root) == NULL;
    arena_free(&arena);
    return rig;
}

Document *unsaved_edits_open(const UnsavedEdits *edits, const char *path, const Target *target,
                             Error *error)
{
    const bool is_rig = unsaved_edits_are_to_rig(edits);
    if (!is_rig && edits->base.length == 0) {
        Document *document = document_for_empty_file(path, target);
        document->file.is_new = !file_exists(path);
        return document;
    }
    Buffer text = {0};
    buffer_append(&text, edits->base.data, edits->base.length);
    if (is_rig)
        return document_from_rig_text(path, &text, error);
    return document_from_text(path, &text, target, error);
}

void unsaved_edits_free(UnsavedEdits *edits)
{
    free(edits->journal);
    buffer_free(&edits->base);
    buffer_free(&edits->text);
    *edits = (UnsavedEdits){0};
}
