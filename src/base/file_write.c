/* Replaces files without risk. Each new text is first staged: written and synced under a temporary
 * name beside its file. Only when all are staged are they renamed into place. The old files are
 * kept under the temporary names until the last rename is done, so that a failure can put them
 * back. */
#include "keybone/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, NO_NAMELESS_FILES = -1 };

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

/* `old` is the file that is replaced, or NULL. Gives 0 or an errno value. */
static int write_and_sync(int descriptor, const struct stat *old, const char *bytes, size_t length)
{
    copy_permissions(descriptor, old);
    const int cause = file_write_all(descriptor, bytes, length);
    if (cause)
        return cause;
    return fsync(descriptor) == 0 ? 0 : errno;
}

/* A file that gets its name only when it is whole leaves nothing behind if the program is killed.
 * Gives 0, an errno value, or NO_NAMELESS_FILES where the system has no such files. */
static int write_nameless(const char *folder, const char *name, const struct stat *old,
                          const char *bytes, size_t length)
{
#ifdef O_TMPFILE
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return NO_NAMELESS_FILES;
    char own[64];
    snprintf(own, sizeof own, "/proc/self/fd/%d", descriptor);
    int cause = write_and_sync(descriptor, old, bytes, length);
    if (cause == 0 && linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
        cause = NO_NAMELESS_FILES;
    close(descriptor);
    return cause;
#else
    (void)folder, (void)name, (void)old, (void)bytes, (void)length;
    return NO_NAMELESS_FILES;
#endif
}

static int write_named(char *pattern, const struct stat *old, const char *bytes, size_t length)
{
    const int descriptor = mkstemp(pattern);
    if (descriptor < 0)
        return errno;
    int cause = write_and_sync(descriptor, old, bytes, length);
    if (close(descriptor) != 0 && cause == 0)
        cause = errno;
    if (cause)
        unlink(pattern);
    return cause;
}

/* Gives 0 or an errno value. The name does not end in .json, so that no game loads a temporary
 * file that a crash has left. */
static int write_temporary(const StagedFile *staged, const char *bytes, size_t length, char **path)
{
    static unsigned written;
    const struct stat *old = staged->kind == STAGED_REPLACEMENT ? &staged->old : NULL;
    char *folder = path_folder(staged->path);
    Buffer name = {0};
    buffer_printf(&name, "%s/.keybone-%ld-%u", folder, (long)getpid(), written);
    written++;
    int cause = write_nameless(folder, name.data, old, bytes, length);
    if (cause == NO_NAMELESS_FILES) {
        buffer_add(&name, "-XXXXXX");
        cause = write_named(name.data, old, bytes, length);
    }
    if (cause == 0)
        *path = buffer_take(&name);
    buffer_free(&name);
    free(folder);
    return cause;
}

static bool stage(StagedFile *staged, const FileWrite *write, Error *error)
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
    const int cause = write_temporary(staged, write->bytes, write->length, &staged->temporary);
    if (cause)
        return cannot_write(error, path, cause);
    return true;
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
        cause = write_temporary(staged, old.data, old.length, &copy);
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

/* The files of one folder come together, so it is synced once for all of them. */
static void sync_folders(const StagedFile *files, size_t count)
{
    char *synced = NULL;
    for (const StagedFile *staged = files; staged < files + count; staged++) {
        if (!staged->changed || !staged->path)
            continue;
        char *folder = path_folder(staged->path);
        if (!synced || strcmp(folder, synced) != 0)
            folder_sync(folder);
        free(synced);
        synced = folder;
    }
    free(synced);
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
    for (size_t i = 0; done && i < count; i++)
        done = stage(&files[i], &writes[i], error);
    if (done)
        done = commit_all(files, count, error);
    if (!done && count > 1)
        roll_back(files, count, error);
    for (size_t i = 0; i < count; i++)
        if (files[i].temporary)
            unlink(files[i].temporary);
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
