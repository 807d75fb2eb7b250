/* What commands say that they did, and counts that run out. */
#include "support/files.h"
#include "support/projects.h"
#include "support/script.h"

static const char CLIPS[] =
    "'a': {'animation_length': 1, 'bones': {"
    "'head': {'rotation': {'0.0': [0, 0, 0], '0.5': [10, 0, 0], '1.0': [30, 0, 0]}}, "
    "'left_arm': {'scale': [2, 2, 2]}}}";

#define MIDDLE "select head rotation 0.5"

/* The notes of a script that is run as the editor runs it. */
static const char *reported(Session *session, const char *script)
{
    Error error = {0};
    const Interpreter interpreter = {.session = session, .reports_edits = true};
    Buffer notes = {0};
    const bool done = command_run(&interpreter, quoted(script), NULL, &error);
    for (size_t i = 0; i < session->notes.count; i++)
        buffer_add_listed(&notes, "\n", session->notes.items[i]);
    if (!done)
        buffer_printf(&notes, "failed: %s", error.message);
    strings_free(&session->notes);
    return kept(&notes);
}

static Session *start(void)
{
    return session_on_text(TARGET_MOVES, file_of_clips(CLIPS));
}

TEST(an_edit_says_what_it_changed_and_where)
{
    static const struct {
        const char *before, *edit, *first_line;
    } rows[] = {
        {MIDDLE, "delete", "Deleted 1 key of head rotation at 0.5 s"},
        {MIDDLE, "offset 1 2 0", "Set head rotation at 0.5 s to 11, 2, 0"},
        {MIDDLE, "times 3 'offset 1 0 0'", "Set head rotation at 0.5 s to 13, 0, 0"},
        {MIDDLE, "pre 4 _ _", "Set head rotation pre at 0.5 s to 4, 0, 0"},
        {MIDDLE, "lerp step", "Set head rotation at 0.5 s to step"},
        {MIDDLE, "ease outBack", "Set head rotation at 0.5 s to easeOutBack"},
        {MIDDLE, "move 0.25", "Moved 1 key of head rotation from 0.5 to 0.75 s"},
        {"select head rotation 0", "move 0.75", "Moved 1 key of head rotation from 0 to 0.75 s"},
        {MIDDLE, "set 10 0 0", "Nothing changed"},
        {MIDDLE, "times 1 'offset 1 0 0; offset -1 0 0'", "Nothing changed"},
        {"select head rotation 0.25", "key", "Added 1 key of head rotation at 0.25 s"},
        {"select head rotation", "offset 1 0 0", "Changed 3 keys of head rotation in 0..1 s"},
        {"select left_arm scale", "multiply 2", "Set left_arm scale to 4, 4, 4"},
        {"", "speed 2", "Moved 2 keys of head rotation in 0.25..0.5 s, and animation_length"},
        {"loop on", "loop off", "Set the clip to play once"},
        {"", "length 2", "Set the clip's animation_length to 2"},
        {"", "length auto", "Deleted the clip's animation_length"},
        {"goto 0.5", "effect sound s", "Added 1 entry of sound_effects at 0.5 s"},
        {"", "rename-bone head neck", "Renamed bone head to neck"},
        {"", "rename b", "Renamed clip a to b"},
        {"", "duplicate b", "Added clip b"},
        {"duplicate b; clip a", "delete-clip", "Deleted clip a"},
        {"", "times 1 'new b; new c'", "Added 2 clips"},
        {MIDDLE "; delete", "undo", "Undid: deleted 1 key of head rotation at 0.5 s"},
        {"new b; undo", "redo", "Redid: added clip b"},
        {"", MIDDLE, ""},
    };
    EACH_ROW (i, rows) {
        Session *session = start();
        expect_lacks(reported(session, rows[i].before), "failed");
        const char *notes = reported(session, rows[i].edit);
        expect_text(formatted("%.*s", (int)strcspn(notes, "\n"), notes), rows[i].first_line);
    }
}

TEST(a_warning_follows_the_sentence)
{
    expect_text(reported(start(), "length 0.5"), "Set the clip's animation_length to 0.5\n"
                                                 "the last key, at 1 s, is now past the end");
}

TEST(long_names_give_way_to_the_time)
{
    Session *session = start();
    const char *bone = formatted("%0300d_tip", 0);
    reported(session, formatted("rename-bone head %s; select %s rotation 0.5", bone, bone));
    expect_text(reported(session, "delete"),
                "Deleted 1 key of ...00000000000000000_tip rotation at 0.5 s");
}

TEST(a_script_hears_no_sentence)
{
    expect_text(attempt(start(), MIDDLE "; delete; undo; redo").notes, "");
}

TEST(a_count_that_runs_out_says_how_far_it_got)
{
    static const struct {
        const char *before, *counted, *notes, *same_as;
    } rows[] = {
        {"new b; new c", "times 5 undo", "stopped after 2 of 5: there is nothing to undo\n", ""},
        {"new b; new c", "undo 5", "stopped after 2 of 5: there is nothing to undo\n", ""},
        {"new b; new c; new d", "undo 2", "", "new b"},
        {"new b; undo", "redo 3", "stopped after 1 of 3: there is nothing to redo\n", "new b"},
    };
    EACH_ROW (i, rows) {
        Session *session = start();
        perform(session, rows[i].before);
        const Outcome outcome = attempt(session, rows[i].counted);
        expect_that(outcome.error == ERROR_NONE, "%s", outcome.message);
        expect_text(outcome.notes, rows[i].notes);
        expect_text(outcome.text, perform(start(), rows[i].same_as));
    }
}

TEST(a_counted_edit_that_is_refused_changes_nothing)
{
    Session *session = start();
    const Outcome outcome = attempt(session, MIDDLE "; times 5 'offset 1 0 0; move -0.2'");
    expect(outcome.error == ERROR_REFUSED);
    expect_contains(outcome.message, "round 3 of 5 failed, so nothing was changed: ");
    expect_contains(outcome.message, "before 0");
    expect_text(outcome.text, file_of_clips(CLIPS));
}

TEST(a_count_that_does_nothing_fails)
{
    expect_text(reported(start(), "undo 5"), "failed: there is nothing to undo");
    expect_text(reported(start(), "times 5 redo"), "failed: there is nothing to redo");
    expect_contains(reported(start(), "undo 1.5"), "failed: the count must be a whole number");
}

TEST(a_change_to_a_projects_model_is_called_that)
{
    put_file("a.bbmodel", walking_project(5));
    expect_contains(reported(session_on_file("a.bbmodel"), "reparent tail head"),
                    "Changed the project's model");
}
