/* The order in which many files reach the disk, seen through a stand-in for the C library's fsync.
 */
#include "keybone/base/file.h"
#include "support/files.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILES = 150 };

typedef struct {
    size_t files, folders; /* synced so far */
    size_t failing;        /* the number of the file whose sync fails, from 1; or 0 */
    size_t files_late;     /* synced when one was in place already */
    size_t folders_early;  /* synced before the last was in place */
    bool next_was_open_at_first;
} Syncs;

static Syncs syncs;

static const char *path_of(size_t index)
{
    return formatted("%s/%zu.json", index % 2 ? "odd" : "even", index);
}

static bool is_new(size_t index)
{
    struct stat status;
    return stat(path_of(index), &status) == 0 && status.st_size == sizeof "newer" - 1;
}

int fsync(int fd)
{
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISDIR(status.st_mode)) {
        syncs.folders++;
        syncs.folders_early += !is_new(FILES - 1);
        return 0;
    }
    if (syncs.files++ == 0)
        syncs.next_was_open_at_first = fstat(fd + 1, &status) == 0 && status.st_size > 0;
    syncs.files_late += is_new(0);
    errno = EIO;
    return syncs.files == syncs.failing ? -1 : 0;
}

static bool write_all(size_t failing, Error *error)
{
    FileWrite writes[FILES];
    for (size_t i = 0; i < FILES; i++) {
        put_file(path_of(i), "old");
        writes[i] = (FileWrite){path_of(i), "newer", sizeof "newer" - 1};
    }
    syncs = (Syncs){.failing = failing};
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
    expect(write_all(0, &error));
    expect(syncs.next_was_open_at_first);
    expect_equal(syncs.files, FILES);
    expect_equal(syncs.files_late, 0);
    expect_equal(syncs.folders, 2);
    expect_equal(syncs.folders_early, 0);
    expect_only("newer");
}

TEST(a_sync_that_fails_late_changes_nothing_and_leaves_nothing)
{
    Error error;
    expect(!write_all(100, &error));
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
    const bool written = write_all(0, &error);
    setrlimit(RLIMIT_NOFILE, &old);
    expect(written);
    expect_only("newer");
}
