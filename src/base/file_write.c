/* Replaces files without risk. Each new text is first staged: written and synced under a temporary
 * name beside its file. Only when all are staged are they renamed into place. The old files are
 * kept under the temporary names until the last rename is done, so that a failure can put them
 * back.
 *
 * A group of files is written and sent on its way to the disk, and then all of them are synced at
 * once. So they share their waiting, the commit of the journal and the flush of the disk's cache.
 */
#include "keybone/base/file.h"

#include "keybone/base/names.h"
#include "keybone/base/overlap.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };
/* Each file of a group is open until it is synced, and a process may open only so many. */
enum { GROUP_SIZE = 64 };

/* A stream is a device or a pipe. It is written directly, and that cannot be taken back. */
typedef enum { STAGED_NEW, STAGED_REPLACEMENT, STAGED_STREAM } StagedKind;

typedef struct {
    const FileWrite *write;
    StagedKind kind;
    struct stat old; /* of the file that it replaces */
    char *path;      /* with symbolic links followed */
    char *temporary; /* holds the new text until it is in place, and then the old one; or NULL */
    bool changed;    /* the path has the new text */
} StagedFile;

/* A temporary file on its way to the disk. Where the system allows, it gets its name only when it
 * is whole, so that it leaves nothing behind if the program is killed. */
typedef struct {
    const StagedFile *staged; /* the file beside which it is */
    const char *bytes;
    size_t length;
    int descriptor;
    Buffer name; /* empty if it is not open */
    bool has_name;
    int sync_result; /* 0 or an errno value */
} Temporary;

static bool cannot_write(Error *error, const char *path, int cause)
{
    error_set(error, ERROR_REFUSED, "cannot write: %s", strerror(cause));
    error_in_file(error, path);
    return false;
}

/* Unlike realpath, this also follows a link whose file does not exist yet. */
static char *follow_links(const char *path)
{
    char *current = mem_strdup(path);
    for (int hops = 0; hops < MOST_LINKS; hops++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(current, link, sizeof link - 1);
        if (length <= 0)
            break;
        link[length] = '\0';
        char *folder = path_folder(current);
        free(current);
        current = link[0] == '/' ? mem_strdup(link) : path_join(folder, link);
        free(folder);
    }
    return current;
}

/* Failures are let pass: only root may give a file away, and some file systems have no modes. */
static void copy_permissions(int descriptor, const struct stat *old)
{
    if (!old) {
        const mode_t mask = umask(0);
        umask(mask);
        fchmod(descriptor, 0666 & ~mask);
        return;
    }
    const bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_group ? 07777 : 0777));
}

/* The name does not end in .json, so that no game loads a temporary file that a crash has left.
 * Like the functions after it, this gives 0 or an errno value. */
static int temporary_open(Temporary *file, bool may_be_nameless)
{
    static unsigned opened;
    char *folder = path_folder(file->staged->path);
    buffer_printf(&file->name, "%s/.keybone-%ld-%u", folder, (long)getpid(), opened++);
    file->descriptor = -1;
#ifdef O_TMPFILE
    if (may_be_nameless)
        file->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
#else
    (void)may_be_nameless;
#endif
    free(folder);
    file->has_name = false;
    if (file->descriptor >= 0)
        return 0;
    buffer_add(&file->name, "-XXXXXX");
    file->descriptor = mkstemp(file->name.data);
    file->has_name = file->descriptor >= 0;
    return file->has_name ? 0 : errno;
}

static int temporary_write(Temporary *file, bool may_be_nameless)
{
    int cause = temporary_open(file, may_be_nameless);
    if (cause)
        return cause;
    const StagedFile *staged = file->staged;
    copy_permissions(file->descriptor, staged->kind == STAGED_REPLACEMENT ? &staged->old : NULL);
    cause = file_write_all(file->descriptor, file->bytes, file->length);
#ifdef SYNC_FILE_RANGE_WRITE
    /* This only starts the writing. It is fsync that waits, and that reports a failure. */
    sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    return cause;
}

static int temporary_sync(const Temporary *file)
{
    return fsync(file->descriptor) == 0 ? 0 : errno;
}

/* Does nothing to one that was never opened, or that temporary_keep has kept. */
static void temporary_discard(Temporary *file)
{
    if (file->name.length > 0 && file->descriptor >= 0)
        close(file->descriptor);
    if (file->name.length > 0 && file->has_name)
        unlink(file->name.data);
    buffer_free(&file->name);
}

/* A nameless file cannot be linked without /proc, and is then written again under a name. */
static int temporary_give_name(Temporary *file)
{
    char own[64];
    snprintf(own, sizeof own, "/proc/self/fd/%d", file->descriptor);
    file->has_name = linkat(AT_FDCWD, own, AT_FDCWD, file->name.data, AT_SYMLINK_FOLLOW) == 0;
    if (file->has_name)
        return 0;
    temporary_discard(file);
    const int cause = temporary_write(file, false);
    return cause ? cause : temporary_sync(file);
}

/* Closes a synced file, and hands over its name. */
static int temporary_keep(Temporary *file, char **path)
{
    int cause = file->has_name ? 0 : temporary_give_name(file);
    if (cause)
        return cause;
    cause = close(file->descriptor) == 0 ? 0 : errno;
    file->descriptor = -1;
    if (cause == 0)
        *path = buffer_take(&file->name);
    return cause;
}

static int write_copy(const StagedFile *staged, const Buffer *text, char **path)
{
    Temporary file = {.staged = staged, .bytes = text->data, .length = text->length};
    int cause = temporary_write(&file, true);
    if (cause == 0)
        cause = temporary_sync(&file);
    if (cause == 0)
        cause = temporary_keep(&file, path);
    temporary_discard(&file);
    return cause;
}

static bool begin_staging(StagedFile *staged, const FileWrite *write, Temporary *file, Error *error)
{
    const char *path = write->path;
    staged->write = write;
    if (file_is_archived(path)) {
        error_set(error, ERROR_REFUSED, "an archive is read-only; -o PATH writes elsewhere");
        error_in_file(error, path);
        return false;
    }
    const bool exists = stat(path, &staged->old) == 0;
    if (!exists && errno != ENOENT)
        return cannot_write(error, path, errno);
    if (exists && S_ISDIR(staged->old.st_mode))
        return cannot_write(error, path, EISDIR);
    /* A rename would replace a read-only file without complaint. */
    if (exists && access(path, W_OK) != 0)
        return cannot_write(error, path, errno);
    if (exists && !S_ISREG(staged->old.st_mode)) {
        staged->kind = STAGED_STREAM;
        return true;
    }
    staged->kind = exists ? STAGED_REPLACEMENT : STAGED_NEW;
    staged->path = follow_links(path);
    *file = (Temporary){.staged = staged, .bytes = write->bytes, .length = write->length};
    const int cause = temporary_write(file, true);
    return cause == 0 || cannot_write(error, path, cause);
}

/* A stream has no temporary file. */
static void sync_one_of(void *group, size_t index)
{
    Temporary *file = (Temporary *)group + index;
    if (file->staged)
        file->sync_result = temporary_sync(file);
}

/* All are synced before any is named, since a new name would give the next sync more to commit. */
static bool stage_group(StagedFile *files, const FileWrite *writes, size_t count, Error *error)
{
    Temporary group[GROUP_SIZE] = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = begin_staging(&files[i], &writes[i], &group[i], error);
    if (done)
        overlap_jobs(sync_one_of, group, count);
    for (size_t i = 0; done && i < count; i++) {
        const int cause = group[i].sync_result;
        done = cause == 0 || cannot_write(error, writes[i].path, cause);
    }
    for (size_t i = 0; done && i < count; i++) {
        if (files[i].kind == STAGED_STREAM)
            continue;
        const int cause = temporary_keep(&group[i], &files[i].temporary);
        done = cause == 0 || cannot_write(error, writes[i].path, cause);
    }
    for (size_t i = 0; i < count; i++)
        temporary_discard(&group[i]);
    return done;
}

static int write_stream(const FileWrite *write)
{
    const int descriptor = open(write->path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const int cause = file_write_all(descriptor, write->bytes, write->length);
    close(descriptor);
    return cause;
}

static int rename_into_place(StagedFile *staged)
{
    if (rename(staged->temporary, staged->path) != 0)
        return errno;
    mem_replace_string(&staged->temporary, NULL);
    return 0;
}

/* Leaves the old text under the temporary name. Swapping the two names keeps the very file, with
 * its owner and hard links. Where that cannot be done, as on NFS, a copy is kept. */
static int replace_and_keep_old(StagedFile *staged)
{
#ifdef RENAME_EXCHANGE
    if (renameat2(AT_FDCWD, staged->temporary, AT_FDCWD, staged->path, RENAME_EXCHANGE) == 0)
        return 0;
    if (errno != EINVAL && errno != ENOSYS && errno != EOPNOTSUPP)
        return errno;
#endif
    Buffer old = {0};
    Error ignored;
    char *copy = NULL;
    int cause = EIO;
    if (file_read(staged->path, &old, &ignored))
        cause = write_copy(staged, &old, &copy);
    buffer_free(&old);
    if (cause)
        return cause;
    cause = rename_into_place(staged);
    if (cause)
        unlink(copy);
    else
        mem_replace_string(&staged->temporary, copy);
    free(copy);
    return cause;
}

static bool commit(StagedFile *staged, bool keeps_old, Error *error)
{
    int cause = 0;
    if (staged->kind == STAGED_STREAM)
        cause = write_stream(staged->write);
    else if (staged->kind == STAGED_REPLACEMENT && keeps_old)
        cause = replace_and_keep_old(staged);
    else
        cause = rename_into_place(staged);
    if (cause)
        return cannot_write(error, staged->write->path, cause);
    staged->changed = true;
    return true;
}

/* Streams go last, since they cannot be put back. */
static bool commit_all(StagedFile *files, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++)
        if (files[i].kind != STAGED_STREAM && !commit(&files[i], count > 1, error))
            return false;
    for (size_t i = 0; i < count; i++)
        if (files[i].kind == STAGED_STREAM && !commit(&files[i], false, error))
            return false;
    return true;
}

static bool put_back(StagedFile *staged)
{
    if (staged->kind == STAGED_STREAM)
        return false;
    if (staged->kind == STAGED_NEW)
        return unlink(staged->path) == 0 || errno == ENOENT;
    return rename_into_place(staged) == 0;
}

/* Ends the error with what became of the files. One that cannot be put back keeps its temporary
 * file, which is the only copy of the old text. */
static void roll_back(StagedFile *files, size_t count, Error *error)
{
    Buffer stuck = {0};
    for (size_t i = count; i-- > 0;) {
        StagedFile *staged = &files[i];
        if (!staged->changed || put_back(staged))
            continue;
        buffer_add_listed(&stuck, ", ", staged->write->path);
        if (staged->temporary)
            buffer_printf(&stuck, " (its old text is in %s)", staged->temporary);
        mem_replace_string(&staged->temporary, NULL);
    }
    const size_t used = strlen(error->message);
    char *end = error->message + used;
    const size_t room = sizeof error->message - used;
    if (stuck.length)
        snprintf(end, room, "; changed, and could not be put back: %s", stuck.data);
    else
        snprintf(end, room, "; no file was changed");
    buffer_free(&stuck);
}

void folder_sync(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    fsync(descriptor);
    close(descriptor);
}

static void sync_one_folder(void *folders, size_t index)
{
    folder_sync(((const Strings *)folders)->items[index]);
}

/* A folder is synced once, for all of its files. */
static void sync_folders(const StagedFile *files, size_t count)
{
    Strings folders = {0};
    NameIndex listed = {0};
    for (const StagedFile *staged = files; staged < files + count; staged++) {
        if (!staged->changed || !staged->path)
            continue;
        char *folder = path_folder(staged->path);
        if (names_get(&listed, folder) == NOT_FOUND) {
            names_put(&listed, folder, 0);
            ARRAY_PUSH(folders, folder);
        } else {
            free(folder);
        }
    }
    overlap_jobs(sync_one_folder, &folders, folders.count);
    names_free(&listed);
    strings_free(&folders);
}

/* Freeing a file's blocks can wait for the disk as long as a sync does. */
static void remove_temporary(void *files, size_t index)
{
    const StagedFile *staged = (const StagedFile *)files + index;
    if (staged->temporary)
        unlink(staged->temporary);
}

static void note_parted_links(const StagedFile *staged, Strings *notes)
{
    if (staged->kind == STAGED_REPLACEMENT && staged->old.st_nlink > 1)
        strings_printf(notes, "%s is parted from its hard links, which keep the old text",
                       staged->write->path);
}

bool file_write_together(const FileWrite *writes, size_t count, Strings *notes, Error *error)
{
    StagedFile *files = mem_alloc(count, sizeof *files);
    bool done = true;
    for (size_t first = 0; done && first < count; first += GROUP_SIZE) {
        const size_t size = count - first < GROUP_SIZE ? count - first : GROUP_SIZE;
        done = stage_group(files + first, writes + first, size, error);
    }
    if (done)
        done = commit_all(files, count, error);
    if (!done && count > 1)
        roll_back(files, count, error);
    overlap_jobs(remove_temporary, files, count);
    sync_folders(files, count);
    for (size_t i = 0; i < count; i++) {
        if (done && notes)
            note_parted_links(&files[i], notes);
        free(files[i].temporary);
        free(files[i].path);
    }
    free(files);
    return done;
}

bool file_write(const char *path, const char *bytes, size_t length, Error *error)
{
    return file_write_together(&(FileWrite){path, bytes, length}, 1, NULL, error);
}
