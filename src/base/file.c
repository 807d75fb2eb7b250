#include "keybone/base/file.h"

#include "archive.h"
#include "keybone/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_STEP = 1 << 16, EDITING_ROOM = 4096, MOST_LINKS = 40 };

static bool fail(Error *error, ErrorKind kind, const char *path, const char *action, int cause)
{
    error_set(error, kind, "cannot %s: %s", action, strerror(cause));
    error_in_file(error, path);
    return false;
}

/* Gives 0 or an errno value. A file larger than `limit` is not read at all. */
static int read_up_to(int descriptor, size_t most, size_t limit, Buffer *out)
{
    struct stat status;
    const bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (sized && (size_t)status.st_size > limit)
        return EFBIG;
    buffer_reserve(out, out->length + (sized && (size_t)status.st_size < most
                                           ? (size_t)status.st_size + EDITING_ROOM
                                           : READ_STEP));
    while (out->length < most) {
        if (out->length + 1 >= out->capacity)
            buffer_reserve(out, out->length + READ_STEP);
        const ssize_t got =
            read(descriptor, out->data + out->length, out->capacity - out->length - 1);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        out->length += got > 0 ? (size_t)got : 0;
        out->data[out->length] = '\0';
    }
    return out->length > limit ? EFBIG : 0;
}

static bool read_file(const char *path, size_t bytes, size_t limit, Buffer *out, Error *error)
{
    if (!archive_refuse_as_file(path, error))
        return false;
    if (file_is_archived(path))
        return archive_read(path, out, error);
    const bool standard_input = text_equal(path, "-");
    const int descriptor = standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(error, ERROR_INPUT, path, "open", errno);
    const int cause = read_up_to(descriptor, bytes, limit, out);
    if (!standard_input)
        close(descriptor);
    if (cause == EFBIG) {
        error_set(error, ERROR_INPUT, "larger than the limit of %d MiB", FILE_SIZE_LIMIT >> 20);
        error_in_file(error, path);
        return false;
    }
    return cause == 0 || fail(error, ERROR_INPUT, path, "read", cause);
}

bool file_read(const char *path, Buffer *out, Error *error)
{
    return read_file(path, (size_t)FILE_SIZE_LIMIT + 1, FILE_SIZE_LIMIT, out, error);
}

bool file_read_up_to(const char *path, size_t bytes, Buffer *out, Error *error)
{
    return read_file(path, bytes, SIZE_MAX, out, error);
}

FileStamp file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStamp){0};
    return (FileStamp){status.st_ino, (uint64_t)status.st_size,
                       (uint64_t)status.st_ctim.tv_sec * 1000000000U +
                           (uint64_t)status.st_ctim.tv_nsec};
}

bool file_stamp_equal(FileStamp a, FileStamp b)
{
    return a.identity == b.identity && a.size == b.size && a.changed == b.changed;
}

bool file_exists(const char *path)
{
    const EntryKind entry = archive_entry_kind(path);
    return entry == ENTRY_FILE || entry == ENTRY_FOLDER || access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return archive_entry_kind(path) == ENTRY_FOLDER ||
           (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return archive_entry_kind(path) == ENTRY_FILE ||
           (stat(path, &status) == 0 && S_ISREG(status.st_mode));
}

bool file_is_archived(const char *path)
{
    return archive_entry_kind(path) != ENTRY_OUTSIDE;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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

int file_write_all(int descriptor, const char *bytes, size_t length)
{
    while (length) {
        const ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno != EINTR)
            return errno;
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
    }
    return 0;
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

static int fill(int descriptor, const struct stat *old, const char *bytes, size_t length)
{
    copy_permissions(descriptor, old);
    const int cause = file_write_all(descriptor, bytes, length);
    return cause == 0 && fsync(descriptor) != 0 ? errno : cause;
}

/* A file that gets its name only when it is whole leaves nothing behind if the program is killed.
 * Gives -1 where the system has no such files. */
static int write_nameless(const char *folder, const char *name, const struct stat *old,
                          const char *bytes, size_t length)
{
#ifdef O_TMPFILE
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return -1;
    char own[64];
    snprintf(own, sizeof own, "/proc/self/fd/%d", descriptor);
    int cause = fill(descriptor, old, bytes, length);
    if (cause == 0 && linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
        cause = -1;
    close(descriptor);
    return cause;
#else
    (void)folder, (void)name, (void)old, (void)bytes, (void)length;
    return -1;
#endif
}

/* Neither name ends in .json, so that no game loads one left by a crash. */
static int write_temporary(StagedFile *staged, const struct stat *old, const char *bytes,
                           size_t length)
{
    static unsigned written;
    char *folder = path_folder(staged->path);
    Buffer name = {0};
    buffer_printf(&name, "%s/.keybone-%ld-%u", folder, (long)getpid(), written++);
    int cause = write_nameless(folder, name.data, old, bytes, length);
    free(folder);
    if (cause < 0) {
        buffer_add(&name, "-XXXXXX");
        const int descriptor = mkstemp(name.data);
        cause = descriptor < 0 ? errno : fill(descriptor, old, bytes, length);
        if (descriptor >= 0 && close(descriptor) != 0 && cause == 0)
            cause = errno;
        if (descriptor >= 0 && cause)
            unlink(name.data);
    }
    staged->temporary = cause ? NULL : buffer_take(&name);
    buffer_free(&name);
    return cause;
}

bool file_stage(StagedFile *staged, const char *path, const char *bytes, size_t length,
                Error *error)
{
    *staged = (StagedFile){0};
    if (file_is_archived(path)) {
        error_set(error, ERROR_REFUSED, "an archive is read-only; -o PATH writes elsewhere");
        error_in_file(error, path);
        return false;
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return fail(error, ERROR_REFUSED, path, "write", errno);
    if (exists && S_ISDIR(old.st_mode))
        return fail(error, ERROR_REFUSED, path, "write", EISDIR);
    /* A rename would replace a read-only file without complaint. */
    if (exists && access(path, W_OK) != 0)
        return fail(error, ERROR_REFUSED, path, "write", errno);
    if (exists && !S_ISREG(old.st_mode)) {
        staged->path = mem_strdup(path);
        buffer_append(&staged->direct, bytes, length);
        return true;
    }
    staged->path = follow_links(path);
    const int cause = write_temporary(staged, exists ? &old : NULL, bytes, length);
    if (cause == 0)
        return true;
    file_discard(staged);
    return fail(error, ERROR_REFUSED, path, "write", cause);
}

static int write_directly(const StagedFile *staged)
{
    const int descriptor = open(staged->path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const int cause =
        file_write_all(descriptor, buffer_text(&staged->direct), staged->direct.length);
    close(descriptor);
    return cause;
}

static int rename_into_place(StagedFile *staged)
{
    if (rename(staged->temporary, staged->path) != 0)
        return errno;
    mem_replace_string(&staged->temporary, NULL);
    char *folder = path_folder(staged->path);
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(folder);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return 0;
}

bool file_commit(StagedFile *staged, Error *error)
{
    const int cause = staged->temporary ? rename_into_place(staged) : write_directly(staged);
    const bool done = cause == 0 || fail(error, ERROR_REFUSED, staged->path, "write", cause);
    file_discard(staged);
    return done;
}

void file_discard(StagedFile *staged)
{
    if (staged->temporary)
        unlink(staged->temporary);
    free(staged->temporary);
    free(staged->path);
    buffer_free(&staged->direct);
    *staged = (StagedFile){0};
}

bool file_write(const char *path, const char *bytes, size_t length, Error *error)
{
    StagedFile staged;
    return file_stage(&staged, path, bytes, length, error) && file_commit(&staged, error);
}
