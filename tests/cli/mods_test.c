/* What a mod's maintainer meets: folders as repositories have them, and warnings while playing. */
#include "support/program.h"
#include "support/script.h"

#define SOUND_CLIP "'good': {'bones': {'head': {'rotation': [1, 2, 3]}}}"
#define SAMPLE "sample a.json --clip good --time 0 --target "

TEST(sample_warns_of_a_fault_elsewhere_that_loses_the_clip)
{
    put_file("a.json", file_of_clips(SOUND_CLIP ",\n'bad': {'bones': {'head': {'rotation': "
                                                "['math.sin(1', 0, 0]}}}"));
    const Run run = keybone(SAMPLE "cobblemon");
    expect_equal(run.status, 0);
    expect_contains(run.err, "a.json:2:");
    expect_contains(run.err, "warning: this clip will not load: in 'bad', ");
    /* GeckoLib 4 drops only the clip with the fault. */
    expect_text(keybone(SAMPLE "geckolib").err, "");

    put_file("a.json", file_of_clips(SOUND_CLIP ","));
    expect_contains(keybone(SAMPLE "geckolib").err, "this clip will not load");
}

TEST(a_fault_that_loses_the_later_clips_spares_the_earlier_ones)
{
    put_file("a.json", file_of_clips("'bad': {'bones': []}, " SOUND_CLIP));
    expect_contains(keybone(SAMPLE "moves").err, "this clip will not load: in 'bad', ");
    put_file("a.json", file_of_clips(SOUND_CLIP ", 'bad': {'bones': []}"));
    expect_text(keybone(SAMPLE "moves").err, "");
}

TEST(sample_calls_a_note_a_note)
{
    put_file("a.json", file_of_clips("'good': {'bones': {'head': {'rotation': ['sway', 0, 0]}}}"));
    const Run run = keybone(SAMPLE "geckolib");
    expect_contains(run.err, ": note: ");
    expect_lacks(run.err, "warning");
}

TEST(a_gun_pack_of_the_later_layout_is_recognised)
{
    put_file("pack/assets/arms/animations/a.animation.json", file_of_clips(SOUND_CLIP));
    put_file("pack/assets/arms/geo_models/b.json", geometry_file("geometry.b", "{'name': 'head'}"));
    put_file("pack/assets/arms/display/guns/c.json",
             quoted("{'animation': 'arms:a', 'model': 'arms:b'}"));
    const Run run = keybone("list pack --rigs");
    expect_contains(run.out, "(tacz)");
    expect_contains(run.out, "b.json (named by c.json)");
}

TEST(the_folder_of_the_game_that_gradle_runs_is_passed_over)
{
    put_file("mod/src/a.json", file_of_clips(SOUND_CLIP));
    put_file("mod/run/resourcepacks/a.json", file_of_clips(SOUND_CLIP));
    expect_contains(keybone("check mod").err, "2 files:");
    put_file("mod/build.gradle", "");
    expect_contains(keybone("check mod").err, "1 file:");
    expect_contains(keybone("check mod/run").err, "1 file:");
}

TEST(a_project_file_that_would_do_nothing_says_why)
{
    static const char *const rows[][2] = {
        {"{'target': 'pal'}", "it belongs in an entry"},
        {"{'paths': [{'match': 'assets/**', 'target': 'pal'}]}", "'assets/**' matches nothing"},
        {"{'paths': [{'match': ['SRC/**', '**/assets/*'], 'target': 'pal'}]}", NULL},
        {"{'paths': [{'match': 'old/**', 'exclude': true}]}", NULL},
    };
    put_file("src/assets/a.json", file_of_clips(SOUND_CLIP));
    EACH_ROW (i, rows) {
        put_file(".keybone.json", quoted(rows[i][0]));
        const Run run = keybone("list src");
        if (rows[i][1])
            expect_contains(run.err, rows[i][1]);
        else
            expect_text(run.err, "");
    }
}
