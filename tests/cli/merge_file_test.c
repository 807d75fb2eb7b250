#include "support/program.h"
#include "support/script.h"

#include <sys/wait.h>

static void put_versions(const char *base, const char *ours, const char *theirs)
{
    put_file("base", file_of_rotation(base));
    put_file("ours", file_of_rotation(ours));
    put_file("theirs", file_of_rotation(theirs));
}

TEST(a_clean_merge_is_printed_or_written)
{
    const char *both = file_of_rotation("{'0': 1, '1': 2, '2': 3}");
    put_versions("{'0': 1}", "{'0': 1, '2': 3}", "{'0': 1, '1': 2}");
    const Run printed = keybone("merge-file base ours theirs");
    expect_equal(printed.status, 0);
    expect_text(printed.out, both);
    expect_text(printed.err, "");
    expect_text(get_file("ours"), file_of_rotation("{'0': 1, '2': 3}"));
    expect_equal(keybone("merge-file base ours theirs -o out").status, 0);
    expect_text(get_file("out"), both);
    expect_text(keybone("merge-file base ours theirs -i").out, "");
    expect_text(get_file("ours"), both);
}

TEST(conflicts_are_written_though_the_exit_code_is_1_unless_a_side_is_chosen)
{
    put_versions("{'0': 1, '1': 1}", "{'0': 2, '1': 1}", "{'0': 3, '1': 4}");
    expect_text(keybone("merge-file base ours theirs --ours").out,
                file_of_rotation("{'0': 2, '1': 4}"));
    const Run theirs = keybone("merge-file base ours theirs --theirs");
    expect_equal(theirs.status, 0);
    expect_text(theirs.out, file_of_rotation("{'0': 3, '1': 4}"));
    expect_contains(keybone("merge-file base ours theirs").err, "keep one side of each");
    expect_failure(keybone("merge-file base ours theirs -i"), 1,
                   "ours:1:1: conflict: a, head rotation at 0: both sides changed it");
    expect_contains(get_file("ours"), "\n=======\n");
}

TEST(bad_usage_and_bad_input_write_nothing)
{
    static const char *const cases[][2] = {
        {"base ours", "a file is missing"},
        {"base ours theirs --ours --theirs", "not both"},
        {"base ours theirs -i -o out", "not both"},
        {"- ours -", "only one"},
        {"base - theirs -i", "standard input"},
        {"base ours gone -i", "gone"},
        {"base ours broken -i", "broken:1:"},
        {"base ours packed -i", "compressed"},
        {"base ours packed a.bbmodel -i", "it is left as ours"},
    };
    put_versions("1", "2", "3");
    put_file("broken", "{\"animations\": ");
    put_file("packed", "<lz>abc");
    EACH_ROW (i, cases) {
        expect_failure(keybone(formatted("merge-file %s", cases[i][0])), 2, cases[i][1]);
        expect_text(get_file("ours"), file_of_rotation("2"));
    }
}

/* Runs shell text in a repository whose folder and program both have awkward names. Its output is
 * in the file `out`. */
static int in_repository(const char *script)
{
    /* Run from a hook, git's variables would point at the project's own repository. */
    put_file(
        "script.sh",
        formatted(
            "unset $(git rev-parse --local-env-vars) GIT_EXTERNAL_DIFF\n"
            "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=a "
            "GIT_AUTHOR_EMAIL=a@localhost GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@localhost\n"
            "kb=\"$PWD/it's 100%%A/keybone\"; mkdir -p \"${kb%%/*}\" 'my pack'\n"
            "[ -e \"$kb\" ] || cp \"$KEYBONE\" \"$kb\"\n"
            "cd 'my pack'; file='animations/a $b.json'\n%s\n",
            script));
    const int status =
        system("sh -e script.sh >out 2>&1"); /* NOLINT(cert-env33-c): a user's shell */
    return WEXITSTATUS(status);
}

/* A base of NULL is a file that both branches add. Returns the exit code of `git merge`. */
static int merge_branches(const char *base, const char *ours, const char *theirs)
{
    if (base)
        put_file("base", base);
    put_file("ours", ours);
    put_file("theirs", theirs);
    const int status = in_repository(
        "git init -q -b main; \"$kb\" git-setup; mkdir animations; [ ! -e ../base ] || cp ../base "
        "\"$file\"\n"
        "git add .; git commit -qm base; git checkout -qb other\n"
        "cp ../theirs \"$file\"; git add .; git commit -qm theirs; git checkout -q main\n"
        "mkdir -p animations; cp ../ours \"$file\"; git add .; git commit -qm ours");
    require(status == 0, "%s", get_file("out"));
    return in_repository("git merge --no-edit other");
}

#define MERGED "my pack/animations/a $b.json"

TEST(git_merges_and_compares_through_the_drivers)
{
    expect_equal(merge_branches(file_of_rotation("{'0': [1, 0, 0]}"),
                                file_of_rotation("{'0': [1, 0, 0], '2': [3, 0, 0]}"),
                                file_of_rotation("{'0': [1, 0, 0], '1': [2, 0, 0]}")),
                 0);
    expect_text(get_file(MERGED),
                file_of_rotation("{'0': [1, 0, 0], '1': [2, 0, 0], '2': [3, 0, 0]}"));
    expect_equal(in_repository("\"$kb\" run \"$file\" -i -c 'speed 2' 2>/dev/null; git diff"), 0);
    expect_text(get_file("out"), "animations/a $b.json\n~ clip a: 2 times as fast\n");
}

TEST(git_stops_at_a_conflict_and_names_the_file)
{
    expect_equal(
        merge_branches(file_of_rotation("1"), file_of_rotation("2"), file_of_rotation("3")), 1);
    expect_contains(get_file("out"), "animations/a $b.json:1:1: conflict: a, head rotation: both");
    expect_contains(get_file(MERGED), "<<<<<<< ours (a, head rotation");
}

TEST(git_merges_a_file_that_both_branches_add)
{
    expect_equal(merge_branches(NULL, file_of_clips("'a': {}"), file_of_clips("'b': {}")), 0);
    expect_text(get_file(MERGED), file_of_clips("'a': {}, 'b': {}"));
}

TEST(git_gets_both_sides_of_a_file_that_does_not_parse)
{
    expect_equal(merge_branches("[\n1\n]\n", "[\n2\n]\n", "[\n3 3\n]\n"), 1);
    expect_contains(get_file("out"), "animations/a $b.json (theirs):2:3: ");
    expect_contains(get_file(MERGED), ")\n2\n=======\n3 3\n>>>>>>> theirs\n]\n");
}

TEST(setting_up_git_keeps_other_attributes_and_can_be_repeated)
{
    put_file("my pack/.gitattributes", "*.png binary");
    expect_equal(in_repository("git init -q; \"$kb\" git-setup; cp .git/config ../config"), 0);
    expect_contains(get_file("out"), "only with --ext-diff");
    const char *attributes = get_file("my pack/.gitattributes");
    expect(text_starts_with(attributes, "*.png binary\n"));
    expect_equal(in_repository("cd ..; \"$kb\" git-setup 'my pack'; cd 'my pack'; git check-attr "
                               "merge diff -- m/a.bbmodel"),
                 0);
    expect_contains(get_file("out"), "m/a.bbmodel: merge: keybone\nm/a.bbmodel: diff: keybone\n");
    expect_text(get_file("my pack/.gitattributes"), attributes);
    expect_text(get_file("my pack/.git/config"), get_file("config"));
}

TEST(setting_up_git_needs_a_repository)
{
    expect_equal(in_repository("GIT_CEILING_DIRECTORIES=${PWD%/*} \"$kb\" git-setup"), 2);
    expect_contains(get_file("out"), "is this folder in a repository?");
    expect(!get_file("my pack/.gitattributes"));
}
