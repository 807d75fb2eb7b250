#include "support/script.h"

static const char FILE_TEXT[] =
    "{\n\t'animations': {\n\t\t'a': {\n\t\t\t'bones': {\n\t\t\t\t'head': {'rotation': {\n"
    "\t\t\t\t\t'1': {'pre': [1, 2, 3], 'post': [4, 5, 6]},\n\t\t\t\t\t'0.0': [0, '2', "
    "0],\n\t\t\t\t\t'1.0': {'vector': [1, 1, 1]}\n"
    "\t\t\t\t}},\n\t\t\t\t'left_arm': {'scale': 2, 'position': ['v.a', 0, "
    "1]}\n\t\t\t}\n\t\t}\n\t}\n}";

static const char *const COMMANDS[] = {
    "select * *",
    "select head rotation 1",
    "select head rotation 0.5",
    "select left_arm scale 0.25",
    "select * * 0..1",
    "select body position 0",
    "key",
    "key 1 2 3",
    "set 5 _ -1",
    "pre 0 0 0",
    "post _ 'v.b' _",
    "offset 1 -1 0",
    "split",
    "delete",
    "move 0.75",
    "move -0.25",
    "lerp step",
    "lerp catmullrom",
    "lerp linear",
    "ease easeInQuad",
    "ease none",
    "flip",
    "mirror!",
    "duplicate b",
    "new c",
    "rename d",
    "delete-clip",
    "clip a",
    "rename-bone head body",
    "length 2",
    "loop on",
    "target moves",
    "target bedrock",
    "target geckolib",
    "reverse",
    "stretch 1.5",
    "speed 3",
    "shift 0.3",
    "snap! 4",
    "close-loop",
    "symmetrize 0.25",
    "symmetry",
    "merge a",
    "copy",
    "copy-pose",
    "paste",
    "paste mirrored",
    "goto 0.4",
    "tween",
    "reset",
    "multiply 2",
    "round 5",
    "bake 5",
    "simplify 5",
    "fix",
    "effect sound s",
    "select-effects sound",
    "select-column",
    "select-after",
    "find-pop",
    "property start_delay 1",
    "repeat",
};

TEST(random_commands_leave_json_and_undo_to_the_first_bytes)
{
    const char *plain = quoted(FILE_TEXT);
    const char *const layouts[] = {
        plain,
        replaced(plain, "\n", "\r\n"),
        replaced(replaced(replaced(plain, "\n", ""), "\t", ""), " ", ""),
        formatted("\xEF\xBB\xBF%s", replaced(replaced(plain, "}\n", "},\n"), "\n", " // },\n")),
    };
    EACH_ROW (i, layouts) {
        for (TargetId round = 0; round < 60; round++) {
            Session *session = session_on_text(round % TARGET_COUNT, layouts[i]);
            const char *text = layouts[i];
            for (int step = 0; step < 30; step++) {
                const Outcome outcome = attempt(session, RANDOM_ITEM(COMMANDS));
                Error error = {0};
                expect(
                    json_parse(test_arena(), "f", outcome.text, strlen(outcome.text), 0, &error));
                /* The document refuses a change that breaks its syntax, which would hide one. */
                expect_lacks(outcome.message, "JSON");
                expect(outcome.error == ERROR_NONE || text_equal(outcome.text, text));
                text = outcome.text;
            }
            size_t steps = 0;
            while (attempt(session, "undo").error == ERROR_NONE)
                steps++;
            expect_text(buffer_text(&session->document->file.text), layouts[i]);
            while (steps-- > 0)
                perform(session, "redo");
            expect_text(buffer_text(&session->document->file.text), text);
        }
    }
}

TEST(every_change_is_reported_in_one_line_by_a_command_that_declares_it)
{
    for (TargetId round = 0; round < 60; round++) {
        Session *session = session_on_text(round % TARGET_COUNT, quoted(FILE_TEXT));
        const Interpreter interpreter = {.session = session, .reports_edits = true};
        for (int step = 0; step < 30; step++) {
            const char *command = quoted(RANDOM_ITEM(COMMANDS));
            const char *before = formatted("%s", session->document->file.text.data);
            Error error;
            command_run(&interpreter, command, NULL, &error);
            const char *said = session->notes.count ? session->notes.items[0] : "";
            const bool changed = !text_equal(before, session->document->file.text.data);
            const bool says_so = is_upper(*said) && !text_equal(said, "Nothing changed");
            expect_that(!changed || says_so, "%s says: %s", command, said);
            expect(!changed || (session->traits_met & CHANGES_TEXT));
            expect(!changed || text_width(said) <= 80);
            strings_free(&session->notes);
        }
    }
}
