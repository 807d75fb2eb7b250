/* Running a script on every matching clip of files and folders. */
#include "support/program.h"

#include "keybone/base/file.h"
#include "keybone/edit/session.h"

#define CLIP(name, channel, time, x)                                                               \
    "'animation." name "': {'bones': {'head': {'" channel "': {'" time "': [" x ", 0, 0]}}}}"
#define FILE_OF(clips) "{'animations': {" clips "}}"
#define BITE CLIP("a.attack", "position", "1.0", "3")
#define NOD CLIP("a.nod", "rotation", "1.0", "5")
#define KICK CLIP("b.attack_2", "position", "2.0", "4")
#define A_TEXT quoted(FILE_OF(BITE ", " NOD))
#define B_TEXT quoted(FILE_OF(KICK))

static void put_pack(void)
{
    put_file("p/a.json", A_TEXT);
    put_file("p/deep/b.json", B_TEXT);
    put_file("p/a.geo.json", quoted("{'minecraft:geometry': []}"));
    put_file("p/controller.json", quoted("{'animation_controllers': {}}"));
}

static void expect_pack_unchanged(void)
{
    expect_text(get_file("p/a.json"), A_TEXT);
    expect_text(get_file("p/deep/b.json"), B_TEXT);
}

TEST(only_matching_clips_change_and_each_of_them_once)
{
    put_pack();
    const Run run = keybone("run p p/a.json ./p/deep --each *attack* -c 'speed 2' -i");
    expect_text(run.err, "keybone: ran on 2 clips; 2 files changed\n");
    expect_text(get_file("p/a.json"), replaced(A_TEXT, "\"1.0\": [3", "\"0.5\": [3"));
    expect_text(get_file("p/deep/b.json"), replaced(B_TEXT, "2.0", "1.0"));
}

TEST(a_clip_with_nothing_to_act_on_is_passed_over_and_counted)
{
    put_pack();
    const Run run = keybone("run p --each * -c 'select * position; multiply 2' -i");
    expect_equal(run.status, 0);
    expect_contains(run.err, "ran on 2 clips, passed over 1 with nothing to act on; 2 files");
    expect_text(get_file("p/a.json"), replaced(A_TEXT, "[3,", "[6,"));
    expect_text(get_file("p/deep/b.json"), replaced(B_TEXT, "[4,", "[8,"));
}

TEST(a_clip_that_is_passed_over_is_left_as_it_was)
{
    static const char *const endings[] = {"select tail; delete", "select t*",
                                          "rename-bone tail end", "select-effects sound; delete",
                                          "select head scale; unwrap"};
    put_pack();
    EACH_ROW (i, endings) {
        const Run run = keybone(
            formatted("run p --each * -c 'speed 2; copy-clip new.json; %s' -i", endings[i]));
        expect_equal(run.status, 0);
        expect_contains(run.err, "p/a.json: clip 'animation.a.attack'");
        expect_contains(run.err, ": left as it was");
        expect_contains(run.err, "ran on 0 clips, passed over 3");
        expect_pack_unchanged();
        expect(!file_exists("new.json"));
    }
}

TEST(any_other_failure_names_the_file_and_the_clip_and_nothing_is_written)
{
    put_pack();
    put_file("p/z.json", quoted(FILE_OF(CLIP("z.early", "scale", "0.1", "2"))));
    expect_failure(keybone("run p --each * -c 'loop on; move -0.5' -i"), 1,
                   "-c:1:10: in p/z.json, clip 'animation.z.early': ");
    put_file("p/z.json", "{\"animations\": {");
    expect_failure(keybone("run p --each * -c 'loop on' -i"), 2, "p/z.json:1:");
    expect_pack_unchanged();
}

TEST(a_dry_run_shows_every_change)
{
    put_pack();
    const Run run = keybone("run p --each * -c 'multiply 2' --dry-run");
    expect_contains(run.out, formatted("\n+%s", replaced(B_TEXT, "[4,", "[8,")));
    expect_contains(run.out, "[10, 0, 0]");
    expect_contains(run.err, "2 files would change");
    expect_pack_unchanged();
}

TEST(adding_and_deleting_clips_does_not_upset_the_order)
{
    put_file("a.json", quoted(FILE_OF("'a': {}, 'b': {}, 'c': {}, 'keep': {}")));
    expect_text(keybone("run a.json --each ? -c delete-clip").out, quoted(FILE_OF("'keep': {}")));
    Run run = keybone("run a.json --each * -c mirror");
    expect_contains(run.err, "ran on 4 clips");
    expect_equal(occurrences(run.out, "_left"), 4);
    /* The first clip's turn takes away the last, which then has none. */
    run = keybone("run a.json --each [ac] -c 'clip c; rename d'");
    expect_contains(run.err, "ran on 1 clip;");
    expect_text(run.out, quoted(FILE_OF("'a': {}, 'b': {}, 'd': {}, 'keep': {}")));
}

TEST(each_clip_starts_afresh)
{
    put_pack();
    expect_failure(keybone("run p --each * -c 'speed 2; undo; undo' -i"), 1, "nothing to undo");
    expect_contains(keybone("run p --each * -c 'speed 2; quit!' -i").err, "(3 unchanged)");
    expect_pack_unchanged();
    /* A playhead that was left at 1 s would make the second clip's stretch a different one. */
    const Run run = keybone("run p/a.json --each * -c 'stretch 2; goto 1; quit; delete'");
    expect_text(run.out, replaced(A_TEXT, "1.0", "2.0"));
}

TEST(clips_that_are_copied_into_a_later_file_have_no_second_turn)
{
    put_pack();
    const Run run = keybone("run p --each *attack* -c 'multiply 2; copy-clip p/z.json' -i");
    expect_contains(run.err, "ran on 2 clips; 3 files changed");
    expect_contains(keybone("run p --each *attack* -c 'multiply 2; copy-clip! p/z.json' -i").err,
                    "ran on 2 clips, passed over 2");
    expect_contains(get_file("p/z.json"), "[12, 0, 0]");
    expect_contains(get_file("p/z.json"), "[16, 0, 0]");
}

TEST(a_clip_can_be_copied_into_a_file_that_has_had_its_turn)
{
    put_pack();
    keybone("run p/a.json p/deep/b.json --each *attack* -i -c 'multiply 2; copy-clip! p/a.json "
            "animation.x.y'");
    const char *text = get_file("p/a.json");
    expect_contains(text, quoted(CLIP("a.attack", "position", "1.0", "6")));
    expect_contains(text, quoted(CLIP("x.y", "position", "2.0", "8")));
}

TEST(bad_usage_is_explained)
{
    put_pack();
    expect_failure(keybone("run p -c flip -i"), 2, "--each GLOB");
    expect_failure(keybone("run p --each * -c flip"), 2, "a folder needs -i");
    expect_failure(keybone("run p --each * --clip a -c flip -i"), 2, "cannot both");
    expect_failure(keybone("run p --each fly* -c flip -i"), 2, "no clip matches 'fly*'");
}

TEST(a_run_without_i_says_which_other_file_it_wrote)
{
    put_file("from.json", quoted("{'animations': {'animation.a.hop': {}}}"));
    expect_text(keybone("run from.json --each * -c 'copy-clip to.json'").err,
                "keybone: wrote to.json, into which a clip was copied\n"
                "keybone: ran on 1 clip; 1 file changed\n");
    expect(!strstr(keybone("run from.json -c 'copy-clip b.json' --dry-run").err, "wrote"));
}

TEST(the_words_that_one_would_guess_for_splitting_and_joining_lead_to_copy_clip)
{
    expect_failure(keybone("split a.json"), 2, "--each GLOB -c 'copy-clip OTHER'");
    expect_failure(keybone("join a.json b.json"), 2, "--each GLOB -c 'copy-clip OTHER'");
}

TEST(a_rig_is_sought_only_for_bones_that_the_clip_lacks)
{
    Buffer text = {0};
    Error error;
    buffer_add(&text, A_TEXT);
    Document *document = document_from_text("a.json", &text, NULL, &error);
    const Clip *clip = document_clip(document, 0);
    expect(!selection_match_needs_rig(clip, "*") && !selection_match_needs_rig(clip, "h*,HEAD"));
    expect(selection_match_needs_rig(clip, "tail") && selection_match_needs_rig(clip, "head,t*"));
    document_free(document);
}
