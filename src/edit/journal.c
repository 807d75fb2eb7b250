/* A journal is locked for as long as its editor lives, so one that can be locked is an orphan. */
#include "keybone/edit/journal.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARK "keybone journal "
#define ENDING ".journal"
enum { JOURNAL_VERSION = 1 };
/* A journal that has outgrown its text by so much is started afresh. */
enum { GROWTH_FACTOR = 4, GROWTH_SLACK = 8 << 20 };

typedef struct {
    Document *document;
    char *path;
    int descriptor;
    size_t length;
    uint64_t disk_version; /* of its base */
    Buffer log;
    bool broken; /* a write has failed, so only a fresh one can be trusted */
} Journal;

struct Journals {
    char *folder; /* NULL if the user has no home */
    int claims;   /* a file whose locks say what is open; -1 until it is needed */
    ARRAY(Journal *) list;
};

Journals *journals_open(void)
{
    Journals *journals = mem_alloc(1, sizeof *journals);
    journals->folder = path_of_user("XDG_STATE_HOME", ".local/state");
    journals->claims = -1;
    return journals;
}

/* Gives 0 or an errno value. */
static int make_folder(const char *folder)
{
    if (!folder)
        return ENOENT;
    if (mkdir(folder, S_IRWXU) == 0 || errno == EEXIST)
        return 0;
    char *above = errno == ENOENT ? path_folder(folder) : NULL;
    const int cause = above ? make_folder(above) : errno;
    free(above);
    return cause || mkdir(folder, S_IRWXU) == 0 ? cause : errno;
}

/* The caller frees it. Every way to name a file gives the same. */
static char *true_path(const char *path)
{
    char *whole = text_equal(path, "-") ? mem_strdup(path) : realpath(path, NULL);
    char *folder = whole ? NULL : path_absolute_folder(path);
    whole = whole ? whole : path_join(folder, path_name(path));
    free(folder);
    return whole;
}

/* FNV-1a. Journals are found by it, so it is part of the format. */
static uint64_t key_of(const char *path)
{
    char *whole = true_path(path);
    uint64_t hash = 0xCBF29CE484222325U;
    for (const char *at = whole; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3U;
    free(whole);
    return hash;
}

long journals_claim(Journals *journals, const char *path)
{
    if (journals->claims < 0 && make_folder(journals->folder) == 0) {
        char *file = path_join(journals->folder, "open");
        journals->claims = open(file, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
        free(file);
    }
    struct flock claim = {.l_type = F_RDLCK,
                          .l_whence = SEEK_SET,
                          .l_start = (off_t)(key_of(path) % INT32_MAX),
                          .l_len = 1};
    fcntl(journals->claims, F_SETLK, &claim);
    claim.l_type = F_WRLCK;
    return fcntl(journals->claims, F_GETLK, &claim) == 0 && claim.l_type != F_UNLCK ? claim.l_pid
                                                                                    : 0;
}

static void drop_file(Journal *journal, bool keep)
{
    if (!journal->path)
        return;
    if (keep)
        fsync(journal->descriptor);
    else
        unlink(journal->path);
    close(journal->descriptor);
    mem_replace_string(&journal->path, NULL);
}

static int append(Journal *journal, const char *bytes, size_t length)
{
    journal->length += length;
    return file_write_all(journal->descriptor, bytes, length);
}

static int write_beginning(Journal *journal)
{
    Document *document = journal->document;
    char *path = true_path(document->path);
    Buffer text = {0};
    Splices difference = {0};
    buffer_printf(&text, MARK "%d\nfile %zu\n%s\nbase %zu\n", JOURNAL_VERSION, strlen(path), path,
                  document_on_disk(document)->length);
    int cause = append(journal, text.data, text.length);
    cause = cause ? cause
                  : append(journal, document_on_disk(document)->data,
                           document_on_disk(document)->length);
    buffer_truncate(&text, 0);
    buffer_add_char(&text, '\n');
    splices_add_difference(&difference, document_on_disk(document), &document->text);
    splices_record(&difference, &text);
    buffer_add(&text, "done\n");
    cause = cause ? cause : append(journal, text.data, text.length);
    splices_free(&difference);
    buffer_free(&text);
    free(path);
    return cause;
}

/* The old file goes only when the new one is whole. */
static int start_afresh(const Journals *journals, Journal *journal)
{
    Buffer path = {0};
    int cause = make_folder(journals->folder);
    if (cause)
        return cause;
    buffer_printf(&path, "%s/%016" PRIx64 "-XXXXXX" ENDING, journals->folder,
                  key_of(journal->document->path));
    Journal fresh = {.document = journal->document,
                     .descriptor = mkostemps(path.data, strlen(ENDING), O_CLOEXEC),
                     .disk_version = journal->document->disk_version,
                     .log = journal->log};
    cause = fresh.descriptor < 0 ? errno : 0;
    if (!cause) {
        fresh.path = buffer_take(&path);
        flock(fresh.descriptor, LOCK_EX | LOCK_NB);
        cause = write_beginning(&fresh);
        drop_file(cause ? &fresh : journal, false);
    }
    if (!cause)
        *journal = fresh;
    buffer_free(&path);
    return cause;
}

static int update(const Journals *journals, Journal *journal)
{
    Document *document = journal->document;
    const bool outdated =
        journal->disk_version != document->disk_version || journal->broken || !journal->path ||
        journal->length >
            GROWTH_FACTOR * (document->text.length + document->on_disk.length) + GROWTH_SLACK;
    int cause = 0;
    if (outdated && !document_is_modified(document)) {
        drop_file(journal, false);
    } else if (outdated) {
        cause = start_afresh(journals, journal);
    } else if (journal->log.length) {
        buffer_add(&journal->log, "done\n");
        cause = append(journal, journal->log.data, journal->log.length);
    }
    buffer_truncate(&journal->log, 0);
    journal->broken = cause != 0;
    document->log = &journal->log;
    return cause;
}

bool journals_update(Journals *journals, const Workspace *workspace, Error *error)
{
    int cause = 0;
    for (size_t i = 0; i < workspace->documents.count; i++) {
        if (i == journals->list.count) {
            ARRAY_PUSH(journals->list, mem_alloc(1, sizeof(Journal)));
            journals->list.items[i]->document = workspace->documents.items[i];
        }
        const int own = update(journals, journals->list.items[i]);
        cause = own ? own : cause;
    }
    return !cause ||
           REFUSE(error, "unsaved edits would not survive a crash: cannot write in %s: %s",
                  journals->folder ? journals->folder : "$XDG_STATE_HOME", strerror(cause));
}

void journals_close(Journals *journals, bool keep)
{
    for (size_t i = 0; i < journals->list.count; i++) {
        Journal *journal = journals->list.items[i];
        drop_file(journal, keep && document_is_modified(journal->document));
        journal->document->log = NULL;
        buffer_free(&journal->log);
        free(journal);
    }
    if (journals->claims >= 0)
        close(journals->claims);
    ARRAY_FREE(journals->list);
    free(journals->folder);
    free(journals);
}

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

/* Changes count only once their "done" has been written. */
static bool read_records(ByteReader *reader, Buffer *text)
{
    bool any = false;
    for (bool whole = true; whole;) {
        ByteReader ahead = *reader;
        for (size_t length = text->length; splices_skip_record(&ahead, &length);)
            continue;
        whole = reader_take_word(&ahead, "done\n");
        while (whole && splices_replay_record(reader, text))
            continue;
        *reader = ahead;
        any = any || whole;
    }
    return any;
}

bool recovery_read(const char *bytes, size_t length, Recovery *recovery, Error *error)
{
    ByteReader reader = {bytes, bytes + length};
    Buffer path = {0};
    size_t version = 0;
    if (reader_take_word(&reader, MARK) && reader_take_count(&reader, &version) &&
        version != JOURNAL_VERSION)
        return BAD_INPUT(error, "it is of version %zu, which needs a newer Keybone", version);
    const bool begun = version && read_counted(&reader, "file ", &path) &&
                       read_counted(&reader, "base ", &recovery->base);
    buffer_free(&path);
    buffer_append(&recovery->text, recovery->base.data, recovery->base.length);
    return (begun && read_records(&reader, &recovery->text)) ||
           REFUSE(error, "it was cut short before its first edit");
}

static bool is_orphan(const char *path, struct stat *status)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const bool orphan = descriptor >= 0 && fstat(descriptor, status) == 0 &&
                        (flock(descriptor, LOCK_SH | LOCK_NB) == 0 || errno != EWOULDBLOCK);
    if (descriptor >= 0)
        close(descriptor);
    return orphan;
}

static bool load(const char *path, Recovery *recovery, Error *error)
{
    Buffer bytes = {0};
    const bool loaded = file_read_up_to(path, SIZE_MAX, &bytes, error) &&
                        recovery_read(bytes.data, bytes.length, recovery, error);
    buffer_free(&bytes);
    recovery->journal = mem_strdup(path);
    if (!loaded)
        error_prefix(error, "the journal %s cannot be used: ", path);
    return loaded;
}

bool journals_find(const Journals *journals, const char *path, Recovery *recovery, Error *error)
{
    Strings paths = {0};
    char key[32] = "";
    *recovery = (Recovery){0};
    error->kind = ERROR_NONE;
    if (journals->folder)
        folder_list(journals->folder, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        Recovery found = {0};
        struct stat status;
        if (!*key && text_ends_with(paths.items[i], ENDING))
            snprintf(key, sizeof key, "%016" PRIx64 "-", key_of(path));
        if (!*key || !text_starts_with(path_name(paths.items[i]), key) ||
            !is_orphan(paths.items[i], &status) || status.st_mtime < recovery->written)
            continue;
        found.written = status.st_mtime;
        const bool loaded = load(paths.items[i], &found, error);
        recovery_free(loaded ? recovery : &found);
        *recovery = loaded ? found : *recovery;
    }
    strings_free(&paths);
    return recovery->journal != NULL;
}

void recovery_free(Recovery *recovery)
{
    free(recovery->journal);
    buffer_free(&recovery->base);
    buffer_free(&recovery->text);
    *recovery = (Recovery){0};
}
