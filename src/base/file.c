/* Reads files and asks what they are, on disk or within a zip archive. */
#include "keybone/base/file.h"

#include "archive.h"
#include "keybone/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_STEP = 1 << 16, EDITING_ROOM = 4096 };

static bool cannot(const char *action, const char *path, int cause, Error *error)
{
    error_set(error, ERROR_INPUT, "cannot %s: %s", action, strerror(cause));
    error_in_file(error, path);
    return false;
}

/* Reads until the file ends or `out` has `most` bytes. Gives 0 or an errno value. */
static int read_until(int descriptor, size_t most, Buffer *out)
{
    while (out->length < most) {
        if (out->length + 1 >= out->capacity)
            buffer_reserve(out, out->length + READ_STEP);
        const ssize_t got =
            read(descriptor, out->data + out->length, out->capacity - out->length - 1);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        if (got > 0)
            out->length += (size_t)got;
        out->data[out->length] = '\0';
    }
    return 0;
}

/* Gives 0 or an errno value. A file that is known to be larger than `limit` is not read at all. */
static int read_up_to(int descriptor, size_t most, size_t limit, Buffer *out)
{
    struct stat status;
    size_t room = READ_STEP;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        const size_t size = (size_t)status.st_size;
        if (size > limit)
            return EFBIG;
        /* The spare room saves copying a large text at its first edit. */
        if (size < most)
            room = size + EDITING_ROOM;
    }
    buffer_reserve(out, out->length + room);
    const int cause = read_until(descriptor, most, out);
    if (cause == 0 && out->length > limit)
        return EFBIG;
    return cause;
}

static bool read_file(const char *path, size_t bytes, size_t limit, Buffer *out, Error *error)
{
    if (archive_name_fits(path) && file_exists(path)) {
        archive_explain_not_a_file(path, error);
        return false;
    }
    if (file_is_archived(path))
        return archive_read(path, out, error);
    const bool standard_input = text_equal(path, "-");
    const int descriptor = standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot("open", path, errno, error);
    const int cause = read_up_to(descriptor, bytes, limit, out);
    if (!standard_input)
        close(descriptor);
    if (cause == EFBIG) {
        error_set(error, ERROR_INPUT, "larger than the limit of %d MiB", FILE_SIZE_LIMIT >> 20);
        error_in_file(error, path);
        return false;
    }
    if (cause)
        return cannot("read", path, cause, error);
    return true;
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
