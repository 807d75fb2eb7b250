/* Writes journals. Each starts with the file's saved text, and every edit is appended to it. A
 * journal is locked for as long as its editor lives, so one that can be locked is an orphan. */
#include "keybone/store/journal.h"

#include "journal_format.h"
#include "keybone/base/clock.h"
#include "keybone/base/file.h"
#include "keybone/base/names.h"
#include "keybone/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A journal that has outgrown its text by so much is started afresh. */
enum { GROWTH_FACTOR = 4, GROWTH_SLACK = 8 << 20 };

typedef struct {
    Document *document;
    char *path; /* NULL while it has no file */
    int descriptor;
    size_t length;
    uint64_t disk_version; /* of its base */
    Buffer log;            /* the changes that are still to be appended */
    bool broken;           /* a write has failed, so only a fresh one can be trusted */
    double unsynced_time;  /* of its last write, or NAN once that is synced */
} Journal;

struct Journals {
    char *folder; /* NULL if the user has no home */
    int claims;   /* a file whose locks say what is open; -1 until it is needed */
    Strings claimed;
    ARRAY(Journal *) list; /* in the order of the workspace's documents */
};

char *journal_folder(void)
{
    return path_of_user("XDG_STATE_HOME", ".local/state");
}

Journals *journals_open(void)
{
    Journals *journals = mem_alloc(1, sizeof *journals);
    journals->folder = journal_folder();
    journals->claims = -1;
    return journals;
}

/* Makes the folders above it too. Gives 0 or an errno value. */
static int make_folder(const char *folder)
{
    if (!folder)
        return ENOENT;
    if (mkdir(folder, S_IRWXU) == 0 || errno == EEXIST)
        return 0;
    if (errno != ENOENT)
        return errno;
    char *above = path_folder(folder);
    const int cause = make_folder(above);
    free(above);
    if (cause)
        return cause;
    return mkdir(folder, S_IRWXU) == 0 ? 0 : errno;
}

/* Every way to name a file gives the same, even if it does not exist. The caller frees it. */
static char *real_path(const char *path)
{
    if (text_equal(path, "-"))
        return mem_strdup(path);
    char *real = realpath(path, NULL);
    if (real)
        return real;
    char *folder = path_absolute_folder(path);
    real = path_join(folder, path_name(path));
    free(folder);
    return real;
}

/* FNV-1a. Journals are found by it, so it is part of the format. */
uint64_t journal_key(const char *path)
{
    char *real = real_path(path);
    const uint64_t hash = bytes_hash(BYTES_HASH_START, real, strlen(real));
    free(real);
    return hash;
}

/* Writing to a file that was deleted or moved still succeeds, but nobody would find it. */
static bool is_still_at(int descriptor, const char *path)
{
    struct stat open;
    struct stat named;
    return fstat(descriptor, &open) == 0 && stat(path, &named) == 0 &&
           open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

/* A claim is a shared lock on the one byte of the claims file that the path's key picks. */
static struct flock claim_for(const char *path, short type)
{
    return (struct flock){.l_type = type,
                          .l_whence = SEEK_SET,
                          .l_start = (off_t)(journal_key(path) % INT32_MAX),
                          .l_len = 1};
}

static void lock_claim(const Journals *journals, const char *path)
{
    struct flock claim = claim_for(path, F_RDLCK);
    fcntl(journals->claims, F_SETLK, &claim);
}

/* If the claims file has been deleted, the claims are made again in a new one. */
static void open_claims(Journals *journals)
{
    if (make_folder(journals->folder) != 0)
        return;
    char *file = path_join(journals->folder, "open");
    if (!is_still_at(journals->claims, file)) {
        if (journals->claims >= 0)
            close(journals->claims);
        journals->claims = open(file, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
        for (size_t i = 0; i < journals->claimed.count; i++)
            lock_claim(journals, journals->claimed.items[i]);
    }
    free(file);
}

long journals_claim(Journals *journals, const char *path)
{
    open_claims(journals);
    strings_add_once(&journals->claimed, path);
    lock_claim(journals, path);
    struct flock other = claim_for(path, F_WRLCK);
    const bool taken = fcntl(journals->claims, F_GETLK, &other) == 0 && other.l_type != F_UNLCK;
    return taken ? other.l_pid : 0;
}

static void close_file(Journal *journal, bool keep)
{
    if (!journal->path)
        return;
    if (!keep)
        unlink(journal->path);
    close(journal->descriptor);
    mem_replace_string(&journal->path, NULL);
    journal->unsynced_time = NAN;
}

static int append(Journal *journal, const Buffer *bytes)
{
    journal->length += bytes->length;
    journal->unsynced_time = clock_now();
    return file_write_all(journal->descriptor, bytes->data, bytes->length);
}

/* Writes the saved text, and all the edits so far as one change. */
static int write_beginning(Journal *journal)
{
    Document *document = journal->document;
    const Buffer *base = file_text_on_disk(&document->file);
    char *path = real_path(document->file.path);
    Buffer header = {0};
    buffer_printf(&header, JOURNAL_MARK "%d\nfile %zu\n%s\nbase %zu\n", JOURNAL_VERSION,
                  strlen(path), path, base->length);

    Splices difference = {0};
    Buffer change = {0};
    splices_add_difference(&difference, base, &document->file.text);
    buffer_add_char(&change, '\n');
    splices_record(&difference, &change);
    buffer_add(&change, "done\n");

    const Buffer *const parts[] = {&header, base, &change};
    int cause = 0;
    for (size_t i = 0; !cause && i < COUNT_OF(parts); i++)
        cause = append(journal, parts[i]);
    splices_free(&difference);
    buffer_free(&change);
    buffer_free(&header);
    free(path);
    return cause;
}

static int create_file(const Journals *journals, Journal *journal)
{
    int cause = make_folder(journals->folder);
    if (cause)
        return cause;
    Buffer path = {0};
    buffer_printf(&path, "%s/%016" PRIx64 "-XXXXXX" JOURNAL_ENDING, journals->folder,
                  journal_key(journal->document->file.path));
    journal->descriptor = mkostemps(path.data, strlen(JOURNAL_ENDING), O_CLOEXEC);
    if (journal->descriptor < 0) {
        cause = errno;
        buffer_free(&path);
        return cause;
    }
    journal->path = buffer_take(&path);
    flock(journal->descriptor, LOCK_EX | LOCK_NB);
    return write_beginning(journal);
}

/* The old file goes only when the new one is whole and synced. */
static int start_afresh(Journals *journals, Journal *journal)
{
    Journal fresh = {.document = journal->document,
                     .disk_version = journal->document->file.disk_version,
                     .log = journal->log};
    int cause = create_file(journals, &fresh);
    if (!cause && journal->path && fsync(fresh.descriptor) != 0)
        cause = errno;
    if (cause) {
        close_file(&fresh, false);
        return cause;
    }
    close_file(journal, false);
    *journal = fresh;
    open_claims(journals);
    return 0;
}

static bool can_be_appended_to(const Journal *journal)
{
    const Document *document = journal->document;
    if (!journal->path || journal->broken || journal->disk_version != document->file.disk_version)
        return false;
    const size_t longest =
        GROWTH_FACTOR * (document->file.text.length + document->file.on_disk.length) + GROWTH_SLACK;
    return journal->length <= longest && is_still_at(journal->descriptor, journal->path);
}

static int write_changes(Journals *journals, Journal *journal)
{
    if (!can_be_appended_to(journal)) {
        if (document_is_modified(journal->document))
            return start_afresh(journals, journal);
        close_file(journal, false);
        return 0;
    }
    if (journal->log.length == 0)
        return 0;
    buffer_add(&journal->log, "done\n");
    return append(journal, &journal->log);
}

static bool succeeded(const Journals *journals, int cause, Error *error)
{
    if (cause == 0)
        return true;
    return REFUSE(error, "unsaved edits would not survive a crash: cannot write in %s: %s",
                  journals->folder ? journals->folder : "$XDG_STATE_HOME", strerror(cause));
}

static void add_journal(Journals *journals, Document *document)
{
    Journal *journal = mem_alloc(1, sizeof *journal);
    journal->document = document;
    journal->unsynced_time = NAN;
    document->file.log = &journal->log;
    ARRAY_PUSH(journals->list, journal);
}

bool journals_update(Journals *journals, const Workspace *workspace, Error *error)
{
    while (journals->list.count < workspace->documents.count)
        add_journal(journals, workspace->documents.items[journals->list.count]);
    int last_cause = 0;
    for (size_t i = 0; i < journals->list.count; i++) {
        Journal *journal = journals->list.items[i];
        const int cause = write_changes(journals, journal);
        buffer_truncate(&journal->log, 0);
        journal->broken = cause != 0;
        if (cause)
            last_cause = cause;
    }
    return succeeded(journals, last_cause, error);
}

double journals_unsynced_time(const Journals *journals)
{
    /* fmax passes over NAN. */
    double latest = NAN;
    for (size_t i = 0; i < journals->list.count; i++)
        latest = fmax(latest, journals->list.items[i]->unsynced_time);
    return latest;
}

bool journals_sync(Journals *journals, Error *error)
{
    int cause = 0;
    for (size_t i = 0; i < journals->list.count; i++) {
        Journal *journal = journals->list.items[i];
        if (isnan(journal->unsynced_time))
            continue;
        journal->unsynced_time = NAN;
        if (fsync(journal->descriptor) != 0) {
            cause = errno;
            journal->broken = true;
        }
        folder_sync(journals->folder);
    }
    return succeeded(journals, cause, error);
}

bool journals_hold(const Journals *journals, const Document *document)
{
    for (size_t i = 0; i < journals->list.count; i++) {
        const Journal *journal = journals->list.items[i];
        if (journal->document == document)
            return journal->path && !journal->broken &&
                   is_still_at(journal->descriptor, journal->path);
    }
    return false;
}

void journals_close(Journals *journals, bool keep)
{
    for (size_t i = 0; i < journals->list.count; i++) {
        Journal *journal = journals->list.items[i];
        close_file(journal, keep && document_is_modified(journal->document));
        journal->document->file.log = NULL;
        buffer_free(&journal->log);
        free(journal);
    }
    if (journals->claims >= 0)
        close(journals->claims);
    strings_free(&journals->claimed);
    ARRAY_FREE(journals->list);
    free(journals->folder);
    free(journals);
}
