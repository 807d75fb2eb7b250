/* Mirroring and comparing folders. */
#include "support/program.h"

#define FOLDER "p/assets/punchy_moves/animations/"
#define CLIP(name, y) "'" name "': {'bones': {'head': {'rotation': [0, " y ", 0]}}}"
#define FILE_OF(clips) quoted("{'animations': {" clips "}}")

TEST(every_file_of_a_folder_gets_its_twins)
{
    put_file(FOLDER "a.json", FILE_OF(CLIP("a_right", "3")));
    put_file(FOLDER "deep/b.json", FILE_OF(CLIP("b_left", "4")));
    put_file("p/sounds.json", "{}");
    expect_failure(keybone("mirror p"), 2, "a folder needs -i");
    expect_failure(keybone("mirror p --check"), 1, "'b_left' has no twin");
    expect_equal(keybone("mirror p -i").status, 0);
    expect_text(get_file(FOLDER "a.json"), FILE_OF(CLIP("a_right", "3") ", " CLIP("a_left", "-3")));
    expect_contains(get_file(FOLDER "deep/b.json"), quoted(CLIP("b_right", "-4")));
    expect_equal(keybone("mirror p --check").status, 0);
}

TEST(a_twin_in_another_file_is_replaced_from_the_right_whichever_file_comes_first)
{
    static const char *const left_files[] = {FOLDER "a.json", FOLDER "z.json"};
    const char *right = FILE_OF(CLIP("a_right", "3") ", " CLIP("b", "4"));
    EACH_ROW (i, left_files) {
        put_file(FOLDER "m.json", right);
        put_file(left_files[i],
                 FILE_OF(CLIP("a_left", "9") ", " CLIP("b_left", "9") ", " CLIP("c_right", "5")));
        expect_equal(occurrences(keybone("mirror p --check").err, "is not the mirror"), 2);
        expect_equal(keybone("mirror p --force -i").status, 0);
        expect_text(get_file(FOLDER "m.json"), right);
        expect_text(get_file(left_files[i]),
                    FILE_OF(CLIP("a_left", "-3") ", " CLIP("b_left", "-4") ", " CLIP(
                        "c_right", "5") ", " CLIP("c_left", "-5")));
        put_file(left_files[i], FILE_OF(""));
    }
}

TEST(a_left_clip_that_is_named_is_the_source)
{
    put_file(FOLDER "l.json", FILE_OF(CLIP("a_left", "9")));
    put_file(FOLDER "r.json", FILE_OF(CLIP("a_right", "3")));
    expect_failure(keybone("mirror p --clip a_left -i"), 1, "without --force");
    expect_equal(keybone("mirror p --clip a_left --force -i").status, 0);
    expect_text(get_file(FOLDER "r.json"), FILE_OF(CLIP("a_right", "-9")));
}

TEST(the_project_file_exempts_twins_that_differ_on_purpose)
{
    const char *clips =
        FILE_OF(CLIP("a_right", "3") ", " CLIP("a_left", "9") ", " CLIP("b_left", "1"));
    put_file(FOLDER "a.json", clips);
    put_file("p/.keybone.json", quoted("{'paths': [{'match': '**', 'asymmetric': 'a_left'}]}"));
    expect_failure(keybone("mirror p --check"), 1, "b_left");
    put_file("p/.keybone.json",
             quoted("{'paths': [{'match': '**', 'asymmetric': ['a_r*', 'b_left']}]}"));
    const Run run = keybone("mirror p --check --json");
    expect_equal(run.status, 0);
    expect_text(run.err, "");
    expect_equal(occurrences(run.out, "\"exempt\""), 2);
    expect_equal(keybone("mirror p --force -i").status, 0);
    expect_text(get_file(FOLDER "a.json"), clips);
    expect_equal(keybone("mirror p --clip a_right --force -i").status, 0);
    expect_contains(get_file(FOLDER "a.json"), quoted(CLIP("a_left", "-3")));
    put_file("p/.keybone.json", quoted("{'paths': [{'match': '**', 'asymmetric': true}]}"));
    expect_failure(keybone("mirror p --check"), 2, "'asymmetric' needs");
}

TEST(two_folders_are_compared_file_by_file)
{
    put_file("old/same.json", FILE_OF(CLIP("a", "1")));
    put_file("new/same.json", FILE_OF(CLIP("a", "1.0")));
    put_file("new/sounds.json", "{}");
    Run run = keybone("diff old new/");
    expect_equal(run.status, 0);
    expect_text(run.out, "");
    put_file("old/deep/b.json", FILE_OF(CLIP("b", "1")));
    put_file("new/deep/b.json", FILE_OF(CLIP("b", "2")));
    put_file("old/gone.json", FILE_OF(CLIP("c", "1")));
    put_file("new/added.json", FILE_OF(CLIP("d", "1")));
    run = keybone("diff old new");
    expect_equal(run.status, 1);
    expect_contains(run.out, "added.json (added)\n+ clip d");
    expect_contains(run.out, "deep/b.json\n~ clip b");
    expect_contains(run.out, "gone.json (removed)\n- clip c");
    expect_lacks(run.out, "same.json");
    expect_contains(keybone("diff old new --json").out,
                    quoted("{'file':'deep/b.json','change':'changed','differences':[{'clip':'b'"));
    put_file("new/same.json", "{\"animations\": {");
    run = keybone("diff old new");
    expect_failure(run, 2, "new/same.json:1:");
    expect_contains(run.out, "~ clip b");
    expect_failure(keybone("diff old new/added.json"), 2, "two files or two folders");
}
