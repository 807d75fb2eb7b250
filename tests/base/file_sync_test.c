/* The order in which many files reach the disk, seen through a stand-in for the C library's fsync.
 */
#include "keybone/base/file.h"
#include "support/files.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILES = 150 };

/* The stand-in runs on several threads. */
typedef struct {
    atomic_size_t files, folders; /* whose syncs have begun */
    atomic_size_t files_late;     /* synced when one was in place already */
    atomic_size_t folders_early;  /* synced before the last was in place */
    atomic_bool overlapped;
} Syncs;

static Syncs syncs;
/* A file of this text cannot be synced. */
static const char DOOMED[] = "doomed text";

static const char *path_of(size_t index)
{
    return formatted("%s/%zu.json", index % 2 ? "odd" : "even", index);
}

static bool is_new(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size == sizeof "newer" - 1;
}

/* The first sync does not end until another has begun. */
static void wait_for_second_sync(void)
{
    enum { PATIENCE_MS = 20000 };
    for (int waited = 0; syncs.files < 2 && waited < PATIENCE_MS; waited++)
        usleep(1000);
    syncs.overlapped = syncs.files >= 2;
}

int fsync(int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return -1;
    if (S_ISDIR(status.st_mode)) {
        syncs.folders++;
        syncs.folders_early += !is_new("odd/149.json");
        return 0;
    }
    if (syncs.files++ == 0)
        wait_for_second_sync();
    syncs.files_late += is_new("even/0.json");
    errno = EIO;
    return status.st_size == sizeof DOOMED - 1 ? -1 : 0;
}

/* `doomed` is the file whose sync fails, or NOT_FOUND. */
static bool write_all(size_t doomed, Error *error)
{
    FileWrite writes[FILES];
    for (size_t i = 0; i < FILES; i++) {
        const char *text = i == doomed ? DOOMED : "newer";
        put_file(path_of(i), "old");
        writes[i] = (FileWrite){path_of(i), text, strlen(text)};
    }
    syncs = (Syncs){0};
    return file_write_together(writes, FILES, NULL, error);
}

static void expect_only(const char *text)
{
    for (size_t i = 0; i < FILES; i++)
        expect_text(get_file(path_of(i)), text);
    expect_equal(count_entries("odd") + count_entries("even"), FILES);
}

TEST(every_file_is_synced_before_any_rename_and_each_folder_once_after_them)
{
    Error error;
    expect(write_all(NOT_FOUND, &error));
    expect(syncs.overlapped);
    expect_equal(syncs.files, FILES);
    expect_equal(syncs.files_late, 0);
    expect_equal(syncs.folders, 2);
    expect_equal(syncs.folders_early, 0);
    expect_only("newer");
}

TEST(a_sync_that_fails_late_changes_nothing_and_leaves_nothing)
{
    Error error;
    expect(!write_all(99, &error));
    expect_text(error.message,
                "odd/99.json: cannot write: Input/output error; no file was changed");
    expect_only("old");
}

TEST(more_files_are_written_than_may_be_open)
{
    struct rlimit old;
    Error error;
    expect(getrlimit(RLIMIT_NOFILE, &old) == 0);
    expect(setrlimit(RLIMIT_NOFILE, &(struct rlimit){FILES - 50, old.rlim_max}) == 0);
    const bool written = write_all(NOT_FOUND, &error);
    setrlimit(RLIMIT_NOFILE, &old);
    expect(written);
    expect_only("newer");
}
