/* Exporting some clips, several files and folders, and writing them small. */
#include "support/program.h"

#include "keybone/base/file.h"

#define CLIP(name, x) "'" name "': {'bones': {'head': {'rotation': [" x ", 0, 0]}}}"
#define FILE_OF(clips) "{'format_version': '1.8.0', 'animations': {" clips "}}"
#define WALK CLIP("animation.a.walk", "1")
#define RUN CLIP("animation.a.run", "2")
/* Moves plays no Molang, and this cannot be baked. */
#define BAD CLIP("animation.a.bad", "'q.ground_speed'")

static void put_pack(void)
{
    put_file("p/animations/a.json", quoted(FILE_OF(WALK ", " RUN)));
    put_file("p/animations/deep/b.json", quoted(FILE_OF(CLIP("animation.b.sit", "3"))));
    put_file("p/models/a.geo.json", quoted("{'minecraft:geometry': []}"));
    put_file("p/sounds.json", "{}");
}

TEST(a_clip_that_is_left_out_does_not_block_the_others)
{
    put_file("a.json", quoted(FILE_OF(WALK ", " BAD ", " RUN)));
    expect_failure(keybone("export a.json --to moves"), 1, "animation.a.bad");
    const Run run = keybone("export a.json --to moves --clip *.[wr]*");
    expect_equal(run.status, 0);
    expect_text(run.out, quoted(FILE_OF(WALK ", " RUN)));
}

TEST(minifying_changes_no_value)
{
    put_file("a.json", quoted("{\n 'format_version': '1.8.0', // old\n 'animations': {\n"
                              "  'animation.a.b': {'animation_length': 10.0, 'bones': {'a b': {\n"
                              "   'rotation': {'0.50': [100, 1.250e10, 'q.x + 1.50']},\n"
                              "   'position': [-0.50, 20.00, 0.001]}}}}}"));
    expect_text(keybone("export a.json --to bedrock --minify").out,
                quoted("{'format_version':'1.8.0','animations':{'animation.a.b':{"
                       "'animation_length':10,'bones':{'a b':{"
                       "'rotation':{'0.50':[100,1.250e10,'q.x + 1.50']},"
                       "'position':[-0.5,20,0.001]}}}}}\n"));
}

TEST(a_folder_keeps_its_layout_in_the_output_folder)
{
    put_pack();
    const Run run = keybone("export p/ --to bedrock -o out/new --json");
    expect_contains(run.err, "exported 3 clips in 2 files");
    expect_contains(run.out, quoted("'path':'out/new/animations/deep/b.json'"));
    expect_text(get_file("out/new/animations/a.json"), get_file("p/animations/a.json"));
    expect_contains(get_file("out/new/animations/deep/b.json"), "animation.b.sit");
    expect_equal(count_entries("out/new"), 1);
}

TEST(files_without_the_clip_are_passed_over)
{
    put_pack();
    expect_equal(keybone("export p --to bedrock --clip *.run -o out").status, 0);
    expect_text(get_file("out/animations/a.json"), quoted(FILE_OF(RUN)));
    expect_equal(count_entries("out/animations"), 1);
}

TEST(an_earlier_output_is_not_exported_again)
{
    put_pack();
    for (int round = 0; round < 2; round++)
        expect_contains(keybone("export p --to geckolib -o p/out").err, "3 clips in 2 files");
}

TEST(every_file_that_fails_is_named_and_none_is_written)
{
    put_pack();
    put_file("p/animations/bad.json", quoted(FILE_OF(BAD)));
    expect_failure(keybone("export p --to moves -o out"), 1, "1 file failed");
    put_file("p/animations/cut.json", "{\"animations\": {");
    const Run run = keybone("export p --to moves -o out");
    expect_failure(run, 2, "2 files failed");
    expect_contains(run.err, "p/animations/bad.json: ");
    expect_contains(run.err, "p/animations/cut.json:1:");
    expect(!file_exists("out"));
}

TEST(what_would_lose_clips_is_refused)
{
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } rows[] = {
        {"p", 2, "need -o FOLDER"},
        {"p -o p/sounds.json", 2, "needs a folder"},
        {"p --clip *.run -i", 2, "would lose the clips"},
        {"p --clip *.run -o p", 2, "would lose the clips"},
        {"p --clip *.fly -o out", 2, "none of the files has a clip"},
        {"p/animations/a.json --clip *.fly", 2, "*.fly"},
        {"p/animations/a.json a.json -o out", 1, "would both be written to out/a.json"},
    };
    put_pack();
    put_file("a.json", quoted(FILE_OF(RUN)));
    EACH_ROW (i, rows) {
        expect_failure(keybone(formatted("export %s --to bedrock", rows[i].arguments)),
                       rows[i].status, rows[i].message);
        expect_text(get_file("p/animations/a.json"), quoted(FILE_OF(WALK ", " RUN)));
    }
}
