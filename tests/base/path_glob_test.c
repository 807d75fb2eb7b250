/* Globs for paths, and relative paths. */
#include "keybone/base/path_glob.h"
#include "support/test.h"

static const char *owned(char *text)
{
    test_release_later(free, text);
    return text;
}

TEST(stars_stay_within_a_name_and_two_cross_folders)
{
    static const struct {
        const char *pattern, *path;
        bool matches;
    } rows[] = {
        {"a.json", "a.json", true},
        {"a.json", "x/a.json", false},
        {"a.json", "a.jso", false},
        {"A.JSON", "a.json", true},
        {"*.json", "x/a.json", false},
        {"x/a?[0-9].json", "x/ab3.json", true},
        {"**", "x/y/a.json", true},
        {"**/a*.json", "ab.json", true},
        {"**/a*.json", "x/y/ab.json", true},
        {"**/a*.json", "x/y/ba.json", false},
        {"**.json", "x/y/a.json", true},
        {"x/**/y/**/a.json", "x/y/y/z/a.json", true},
        {"x/**/y/a.json", "x/y/z/y/a.json", true},
        {"x/**/y/a.json", "x/y/z/a.json", false},
        {"**/**/a.json", "x/a.json", true},
        {"old", "old/x/a.json", true},
        {"old/**", "older/a.json", false},
        {"old/a.json/b", "old/a.json", false},
        {"", "x/a.json", true},
    };
    EACH_ROW (i, rows)
        expect_equal(path_matches(rows[i].path, rows[i].pattern), rows[i].matches);
}

TEST(a_path_as_a_pattern_matches_only_itself)
{
    Buffer buffer = {0};
    path_add_as_pattern(&buffer, "[old]/a*.json");
    const char *pattern = kept(&buffer);
    expect(path_matches("[old]/a*.json", pattern));
    expect(!path_matches("[old]/ab.json", pattern));
    expect(!path_matches("o/a*.json", pattern));
}

TEST(paths_are_tidied_and_made_relative)
{
    expect_text(owned(path_tidy("./a//b/../c/")), "a/c");
    expect_text(owned(path_tidy("../../a")), "../../a");
    expect_text(owned(path_tidy("/a/..")), "/");
    expect_text(owned(path_tidy(".")), "");
    expect_text(owned(path_relative("/a/b/c.png", "/a")), "b/c.png");
    expect_text(owned(path_relative("/ab/c.png", "/a/x")), "../../ab/c.png");
    expect_text(owned(path_relative("/c.png", "/")), "c.png");
}
