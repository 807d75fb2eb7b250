#include "keybone/base/file.h"
#include "support/files.h"

#include <sys/stat.h>
#include <unistd.h>

static bool write_new(const char *path)
{
    Error error = {0};
    return file_write(path, "new", 3, &error);
}

static struct stat status_of(const char *path)
{
    struct stat status = {0};
    expect(lstat(path, &status) == 0);
    return status;
}

TEST(a_file_is_replaced_whole_and_keeps_its_mode)
{
    put_file("a.json", "a longer old text");
    expect(chmod("a.json", 0640) == 0);
    const ino_t old = status_of("a.json").st_ino;
    expect(write_new("a.json"));
    expect_text(get_file("a.json"), "new");
    expect(status_of("a.json").st_ino != old);
    expect_equal(status_of("a.json").st_mode & 0777, 0640);
    expect_equal(count_entries("."), 1);
}

TEST(a_new_file_follows_the_umask)
{
    const mode_t mask = umask(027);
    expect(write_new("a.json"));
    umask(mask);
    expect_equal(status_of("a.json").st_mode & 0777, 0640);
}

TEST(a_link_stays_a_link)
{
    put_file("real/a.json", "old");
    expect(symlink("a.json", "real/near.json") == 0 && symlink("real/near.json", "far.json") == 0);
    expect(write_new("far.json"));
    expect(S_ISLNK(status_of("far.json").st_mode) && S_ISLNK(status_of("real/near.json").st_mode));
    expect_text(get_file("real/a.json"), "new");
    expect_equal(count_entries("real"), 2);
}

TEST(a_link_to_a_missing_file_stays_a_link)
{
    expect(symlink("real.json", "link.json") == 0 && write_new("link.json"));
    expect_text(get_file("real.json"), "new");
}

TEST(a_failed_write_leaves_nothing)
{
    const FileWrite writes[] = {{"folder/a.json", "new", 3}, {"missing/a.json", "new", 3}};
    Error error = {0};
    put_file("folder/a.json", "old");
    expect(!file_write_together(writes, COUNT_OF(writes), NULL, &error));
    expect_text(error.message,
                "missing/a.json: cannot write: No such file or directory; no file was changed");
    expect(!write_new("missing/a.json"));
    expect(!write_new("folder"));
    expect_text(get_file("folder/a.json"), "old");
    expect_equal(count_entries(".") + count_entries("folder"), 2);
}
