#include "keybone/store/reconcile.h"
#include "support/files.h"
#include "support/script.h"

#include <stdlib.h>

TEST(a_clip_that_another_program_added_survives_a_save)
{
    put_file("a.json", file_of_clips("'a': {}"));
    Session *session = session_on_file("a.json");
    perform(session, "loop on");
    put_file("a.json", file_of_clips("'a': {}, 'x': {}"));
    perform(session, "write");
    expect_text(get_file("a.json"), file_of_clips("'a': {'loop': true}, 'x': {}"));
    expect(!document_is_modified(session->document));
}

TEST(a_key_that_another_program_added_to_the_edited_channel_survives_in_its_layout)
{
    put_file("a.json", file_of_rotation("{'0': [1, 0, 0]}"));
    Session *session = session_on_file("a.json");
    perform(session, "set _ 2 _");
    put_file("a.json", replaced(file_of_rotation("{'0': [1, 0, 0], '1': [3, 0, 0]}"), " ", ""));
    expect_text(perform(session, "write"),
                replaced(file_of_rotation("{'0': [1, 2, 0], '1': [3, 0, 0]}"), " ", ""));
}

TEST(a_conflict_is_overwritten_only_by_choice_or_by_force)
{
    static const char *const ways[][2] = {
        {"write!", "'a': {'loop': true}"},
        {"reload mine; write", "'a': {'loop': true}, 'x': {}"},
        {"reload theirs; write", "'a': {'loop': false}, 'x': {}"}};
    EACH_ROW (i, ways) {
        put_file("a.json", file_of_clips("'a': {}"));
        Session *session = session_on_file("a.json");
        put_file("a.json", file_of_clips("'a': {'loop': false}, 'x': {}"));
        expect_contains(attempt(session, "loop on; write").message, "both changed 'a'");
        expect_text(get_file("a.json"), file_of_clips("'a': {'loop': false}, 'x': {}"));
        perform(session, ways[i][0]);
        expect_text(get_file("a.json"), file_of_clips(ways[i][1]));
    }
}

static Buffer borrowed(const char *clips)
{
    char *text = arena_strdup(test_arena(), file_of_clips(clips));
    return (Buffer){text, strlen(text), 0};
}

#define CONFLICT "it and you have both changed "

TEST(texts_merge_or_name_their_conflicts)
{
    /* The base, mine, theirs, and the result. */
    static const char *const cases[][4] = {
        {"'a': 1, 'b': 1", "'a': 2, 'b': 1", "'a': 1.0, 'b': 3", "'a': 2, 'b': 3"},
        {"'a': 1, 'b': 1", "'b': 1", "'a': 1, 'b': 3", "'b': 3"},
        {"'a': 1, 'b': 1", "'a': 1, 'n': 5, 'b': 1", "'a': 1", "'a': 1, 'n': 5"},
        {"'a': 1", "'z': 1", "'a': 1, 'b': 2", "'z': 1, 'b': 2"},
        {"", "'a': 1", "'b': 2", "'a': 1, 'b': 2"},
        {"'a': 1, 'b': 1", "/* why */ 'a': 2, 'b': 1", "'a': 1, 'b': 3",
         "/* why */ 'a': 2, 'b': 3"},
        {"'a': 1, 'b': 1", "'a': 2, 'b': 1", "'a': 2, 'b': 3", "'a': 2, 'b': 3"},
        {"'a': {'2': 0, '1': 0}, 'b': 1", "'a': {'1': 0, '2': 0}, 'b': 1",
         "'a': {'2': 0, '1': 0}, 'b': 3", "'a': {'1': 0, '2': 0}, 'b': 3"},
        {"'a': 1", "'a': 2", "'a': 3", CONFLICT "'a'"},
        {"'a': 1, 'b': 1", "'b': 1", "'a': 3, 'b': 1", CONFLICT "'a'"},
        {"'a': [1]", "'a': [2]", "'a': [1 /* keep */]", CONFLICT "'a'"},
        {"'a': 1", "/* one */ 'a': 1", "/* two */ 'a': 1", CONFLICT "'a'"},
        {"'a': 1", "'a': 1 /* one */", "'a': 1 /* two */", CONFLICT "the text around the clips"},
        {"'a': {'x': 1}", "'a': {'x': 2}", "'a': {'x': 3}", CONFLICT "'a' (x)"},
    };
    EACH_ROW (i, cases) {
        const Buffer texts[] = {borrowed(cases[i][0]), borrowed(cases[i][1]),
                                borrowed(cases[i][2])};
        Buffer merged = {0};
        Error error;
        const bool merges = reconcile(&(Versions){&texts[0], &texts[1], &texts[2], NULL},
                                      WINNER_NONE, &merged, &error);
        const char *result = kept(&merged);
        if (merges)
            expect_text(result, file_of_clips(cases[i][3]));
        else
            expect_text(error.message, cases[i][3]);
    }
}

TEST(an_undo_says_that_it_drops_another_programs_change_and_a_save_writes_what_is_left)
{
    static const char *const reloads[] = {"reload", "reload mine", "reload theirs"};
    EACH_ROW (i, reloads) {
        put_file("a.json", file_of_clips("'a': {}"));
        Session *session = session_on_file("a.json");
        perform(session, "loop on; write");
        put_file("a.json", file_of_clips("'a': {}"));
        perform(session, reloads[i]);
        expect_contains(attempt(session, "undo").notes, "drops another program's change to a.json");
        expect_text(perform(session, "write"), file_of_clips("'a': {'loop': true}"));
        expect_text(get_file("a.json"), file_of_clips("'a': {'loop': true}"));
        expect_lacks(attempt(session, "undo").notes, "another program");
    }
}

TEST(a_change_that_was_undone_does_not_come_back_with_the_next_one)
{
    put_file("a.json", file_of_clips("'a': {}"));
    Session *session = session_on_file("a.json");
    put_file("a.json", file_of_clips("'a': {}, 'x': {}"));
    perform(session, "reload; undo");
    put_file("a.json", file_of_clips("'a': {}, 'x': {}, 'y': {}"));
    perform(session, "reload; write");
    expect_text(get_file("a.json"), file_of_clips("'a': {}, 'y': {}"));
}

TEST(a_reload_learns_the_files_new_line_ends)
{
    put_file("a.json", "{\n \"animations\": {\n  \"a\": {}\n }\n}\n");
    Session *session = session_on_file("a.json");
    put_file("a.json", replaced(get_file("a.json"), "\n", "\r\n"));
    const char *text = perform(session, "reload; new b");
    expect_equal(occurrences(text, "\r\n"), occurrences(text, "\n"));
}

TEST(repeat_runs_the_last_edit_whatever_its_words)
{
    expect_contains(
        edited(TARGET_MOVES, file_of_clips("'a': {}"), "length 1; add-effect sound repeat; repeat"),
        quoted("{'effect': 'repeat'}, {'effect': 'repeat'}"));
}

TEST(a_tilde_is_the_home_folder_in_a_path_and_nowhere_else)
{
    put_file("a.json", file_of_clips("'a': {}"));
    put_file("home/other", "");
    setenv("HOME", "home", 1);
    perform(session_on_file("a.json"), "rename ~/a; write ~/b.json");
    expect_text(get_file("home/b.json"), file_of_clips("'~/a': {}"));
}

TEST(a_failed_export_gives_advice_about_exporting)
{
    put_file("a.json", file_of_clips("'a': {}"));
    Session *session = session_on_file("a.json");
    expect_contains(attempt(session, "export bedrock my out.json").message, "double quotes");
    const Outcome unwritable = attempt(session, "export bedrock gone/out.json");
    expect_contains(unwritable.message, "cannot write");
    expect_lacks(unwritable.message, ":write");
}
