#include "support/program.h"
#include "support/script.h"

#include <cjson/cJSON.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *wave(void)
{
    return file_of_clips("'wave': {'loop': true, 'bones': {'head': {'rotation': {'0': [0, 0, 0], "
                         "'0.5': [10, 0, 0], '1': [0, 0, 0]}, 'scale': ['v.a + 1', 1, 1]}}}");
}

static const char *wave_with(const char *old, const char *with)
{
    return replaced(wave(), quoted(old), quoted(with));
}

static Run diff_with(const char *text, const char *flags)
{
    put_file("old.json", wave());
    put_file("new.json", text);
    return keybone(formatted("diff old.json new.json%s", flags));
}

TEST(reformatting_is_no_difference)
{
    const Run run = diff_with(
        quoted("// note\n{'animations': {'wave': {'animation_length': 1.0, 'bones': {'Head': {\n"
               "'scale': ['Variable.a+1', '1', 1e0], 'rotation': {'1.00': [0, -0, 0.0], '0.0': "
               "{'post': [0, 0, 0]},\n'0.50': {'pre': [10, 0, 0], 'post': [10, 0, 0], 'lerp_mode': "
               "'linear'}}}}, 'loop': true}}, 'format_version': '1.8.0'}"),
        "");
    expect_text(run.out, "");
    expect_equal(run.status, 0);
}

TEST(each_kind_of_change_is_named_with_its_largest_motion)
{
#define MOTION "  largest difference in motion: "
    static const struct {
        const char *old, *with, *says;
    } rows[] = {
        {"[10, 0, 0]", "[10, 4, 0]",
         "~ clip wave\n  ~ head rotation at 0.5: [10, 0, 0] -> [10, 4, 0]\n" MOTION
         "4 degrees, in head rotation at 0.5 s\n"},
        {"'0.5': [10, 0, 0], ", "",
         "~ clip wave\n  - head rotation at 0.5: [10, 0, 0]\n" MOTION
         "10 degrees, in head rotation at 0.5 s\n"},
        {"'0.5'", "'0.25': [5, 0, 0], '0.5'",
         "~ clip wave\n  + head rotation at 0.25: [5, 0, 0]\n  the motion is the same\n"},
        /* At 0.25 s the new key is at 10, and the old line halfway there. */
        {"'0.5'", "'0.25'",
         "~ clip wave\n  + head rotation at 0.25: [10, 0, 0]\n  - head rotation at 0.5: [10, 0, "
         "0]\n" MOTION "5 degrees, in head rotation at 0.25 s\n"},
        {"'head'", "'tail': {'position': [0, 2, 0]}, 'head'",
         "~ clip wave\n  + bone tail: 1 key\n" MOTION "2 pixels, in tail position at 0 s\n"},
        {"'head'", "'neck'", "~ clip wave\n  - bone head: 4 keys\n  + bone neck: 4 keys\n"},
        {"v.a + 1", "v.a + 1.5", MOTION "0.5 of scale, in head scale at 0 s\n"},
        {"v.a + 1", "v.b + 1", MOTION},
        {", 'scale': ['v.a + 1', 1, 1]", "", "  - head scale: 1 key\n"},
        {"'loop': true, ", "", "  ~ loop: on -> off\n"},
        {"'loop': true", "'loop': true, 'animation_length': 2", "  ~ length: 1 -> 2\n"},
        {"'loop': true", "'loop': true, 'timeline': {'0.5': '/say a'}",
         "  + timeline 0.5: \"/say a\"\n"},
        {"'wave'", "'nod'", "~ clip wave renamed to nod\n"},
        {"'wave'", "'rest': {}, 'wave'", "+ clip rest: 0 keys\n"},
        {"'wave': {'loop': true", "'nod': {'loop': false",
         "- clip wave: 4 keys\n+ clip nod: 4 keys\n"},
        {"1.8.0", "1.10.0", "~ the file\n  ~ format_version: \"1.8.0\" -> \"1.10.0\"\n"},
    };
    EACH_ROW (i, rows) {
        const Run run = diff_with(wave_with(rows[i].old, rows[i].with), "");
        expect_contains(run.out, rows[i].says);
        expect_equal(run.status, 1);
    }
}

/* u - u * u is largest at a half, where it is a quarter. */
TEST(the_largest_motion_may_lie_between_keys)
{
    put_file("old.json", file_of_rotation("{'0': [0, 0, 0], '2': [40, 0, 0]}"));
    put_file(
        "new.json",
        file_of_rotation("{'0': [0, 0, 0], '2': {'post': [40, 0, 0], 'easing': 'easeInQuad'}}"));
    expect_contains(keybone("diff old.json new.json").out, "10 degrees, in head rotation at 1 s");
}

TEST(json_names_each_change)
{
    const Run run = diff_with(wave_with("[10, 0, 0]", "[10, 4, 0]"), " --json");
    cJSON *got = cJSON_Parse(run.out);
    cJSON *wanted = cJSON_Parse(
        quoted("{'differences': [{'clip': 'wave', 'change': 'changed', 'changes': [{'change': "
               "'changed', 'of': 'key', 'bone': 'head', 'channel': 'rotation', 'time': 0.5, 'old': "
               "'[10, 0, 0]', 'new': '[10, 4, 0]'}], 'motion': {'amount': 4, 'bone': 'head', "
               "'channel': 'rotation', 'time': 0.5}}]}"));
    expect_that(cJSON_Compare(got, wanted, true), "%s", run.out);
    expect_equal(run.status, 1);
    cJSON_Delete(got);
    cJSON_Delete(wanted);
}

TEST(unreadable_input_exits_2)
{
    expect_failure(diff_with("{", ""), 2, ".json:1:");
    expect_failure(keybone("diff old.json missing.json"), 2, "missing.json: cannot open");
    expect_failure(keybone("diff old.json old.json old.json"), 2, "diff takes two files");
    expect_equal(keybone_with_input(wave(), "diff old.json -").status, 0);
}

TEST(gits_seven_words_always_exit_0)
{
    put_file("old", wave());
    put_file("new", wave_with("[10, 0, 0]", "[10, 4, 0]"));
    put_file("broken", "{");
    static const char *const rows[][2] = {
        {"old 1 100644 new 2 100644", "a.json\n~ clip wave\n"},
        {"old 1 100644 old 2 100644", "a.json: no difference in meaning\n"},
        {"/dev/null . . new 2 100644", "a.json\n+ clip wave: 4 keys\n"},
        {"old 1 100644 /dev/null . .", "a.json\n- clip wave: 4 keys\n"},
        {"old 1 100644 new 2 100644 b.json 'similarity index 90%'",
         "a.json -> b.json\n~ clip wave\n"},
        {"old 1 100644 broken 2 100644", "\n+{\n"},
    };
    EACH_ROW (i, rows) {
        const Run run = keybone(formatted("diff a.json %s", rows[i][0]));
        expect_contains(run.out, rows[i][1]);
        expect_equal(run.status, 0);
    }
    const Run run = keybone("diff a.json old 1 100644 broken 2 100644");
    expect_contains(run.err, "a.json:1:");
    expect_equal(run.status, 0);
}

static bool shell(const char *script)
{
    char *words[] = {arena_strdup(test_arena(), "sh"), arena_strdup(test_arena(), "-ec"),
                     arena_strdup(test_arena(), script), NULL};
    pid_t child = 0;
    int status = 0;
    return posix_spawnp(&child, words[0], NULL, NULL, words, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

TEST(git_shows_the_change_by_meaning)
{
    put_file("repository/a.animation.json", wave());
    put_file("repository/.gitattributes", "*.animation.json diff=keybone\n");
    put_file("new.json", wave_with("[10, 0, 0]", "[10, 4, 0]"));
    /* Run from a hook, git's variables would point at the project's own repository. */
    const bool ran =
        shell("command -v git >/dev/null")
            ? shell("unset $(git rev-parse --local-env-vars) GIT_EXTERNAL_DIFF; "
                    "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; cd repository; "
                    "git init -q; git config diff.keybone.command '\"$KEYBONE\" diff'; git add .; "
                    "cp ../new.json a.animation.json; git diff >../out")
            : shell("\"$KEYBONE\" diff a.animation.json repository/a.animation.json 1 100644 "
                    "new.json 2 100644 >out");
    require(ran, "the commands failed");
    expect_contains(get_file("out"), "a.animation.json\n~ clip wave\n  ~ head rotation at 0.5: ");
}

static Run diff_after(const char *commands, const char *flags)
{
    put_file(
        "old.json",
        file_of_clips(
            "'a': {'loop': true, 'animation_length': 2, 'timeline': {'0.5': 'v.a = 1;'}, 'bones': {"
            "'left_arm': {'rotation': {'0': [0, 5, 0], '0.33': [10, 6, 0], '1': [40, 7, 1], '2': "
            "[0, 5, 0]}}, "
            "'body': {'position': {'0': [1, 2, 3], '0.72': [4, 5, 6], '2': [1, 2, 3]}}}}"));
    put_file("new.json", edited(TARGET_BEDROCK, get_file("old.json"), commands));
    return keybone(formatted("diff old.json new.json --target bedrock%s", flags));
}

TEST(what_one_command_did_to_a_whole_clip_is_one_line)
{
    static const char *const cases[][2] = {
        {"speed 1.2", "1.2 times as fast"},
        {"speed 0.8", "0.8 times as fast"},
        {"stretch 2", "2 times as long"},
        {"move 0.25", "moved 0.25 s later"},
        {"shift 0.25", "shifted by 0.25 s"},
        {"snap 10", "snapped to 10 frames a second"},
        {"reverse", "reversed"},
        {"flip", "mirrored"},
    };
    EACH_ROW (i, cases) {
        const Run run = diff_after(cases[i][0], "");
        expect_equal(run.status, 1);
        expect_text(run.out, formatted("~ clip a: %s\n", cases[i][1]));
        /* One more change, however small, must not hide behind the summary. */
        const Run more =
            diff_after(formatted("%s; select body position; offset 0 0.001 0", cases[i][0]), "");
        expect(text_starts_with(more.out, "~ clip a\n"));
        expect(text_starts_with(diff_after(formatted("%s; loop hold", cases[i][0]), "").out,
                                "~ clip a\n"));
    }
}

TEST(the_keys_behind_a_summary_are_in_the_details_and_the_json)
{
    expect_contains(diff_after("stretch 2", " --details").out, "long\n  ~ length: 2 -> 4\n");
    const char *json = diff_after("stretch 2", " --json").out;
    expect_contains(json, quoted("'member':'length','old':'2','new':'4'"));
    expect_contains(
        json, quoted("'summary':'2 times as long','transform':{'kind':'stretch','amount':2}"));
}

TEST(a_stretch_is_known_in_molang)
{
    put_file("old.json", file_of_clips("'a': {'animation_length': 2, 'bones': {'b': {'rotation': "
                                       "['math.sin(q.anim_time * 180)', 0, 0]}}}"));
    put_file("new.json", edited(TARGET_BEDROCK, get_file("old.json"), "speed 1.2"));
    expect_text(keybone("diff old.json new.json").out, "~ clip a: 1.2 times as fast\n");
}

TEST(a_stretch_is_known_though_another_program_rounded_its_times)
{
    put_file("old.json", file_of_rotation("{'0': [1, 0, 0], '0.5': [2, 0, 0], '1': [3, 0, 0]}"));
    put_file("new.json",
             file_of_rotation("{'0': [1, 0, 0], '0.417': [2, 0, 0], '0.833': [3, 0, 0]}"));
    expect_text(keybone("diff old.json new.json").out, "~ clip a: 1.2 times as fast\n");
}

TEST(a_projects_model_is_compared_part_by_part_even_with_no_clips)
{
    const char *project = quoted("{'meta':{'model_format':'free'},'elements':[{'name':'nose','uuid'"
                                 ":'a','from':[0,0,0],'isOpen':true},"
                                 "{'name':'ear','uuid':'b'}]}");
    put_file("old.bbmodel", project);
    put_file("new.bbmodel", replaced(replaced(project, "[0,0,0]", "[1,0,0]"),
                                     quoted(",{'name':'ear','uuid':'b'}"), ""));
    expect_text(keybone("diff old.bbmodel new.bbmodel").out,
                quoted("~ the file\n  ~ elements nose from: [0,0,0] -> [1,0,0]\n  - elements ear: "
                       "{'name':'ear','uuid':'b'}\n"));
    put_file("new.bbmodel", replaced(project, "true", "false"));
    expect_equal(keybone("diff old.bbmodel new.bbmodel").status, 0);
}

TEST(parts_of_a_model_that_share_an_id_are_not_taken_for_each_other)
{
    const char *project = quoted("{'meta':{'model_format':'free'},'name':'draft','name':'fox',"
                                 "'elements':[{'name':'nose','uuid':'a','from':[0,0,0]},"
                                 "{'name':'ear','uuid':'a','from':[5,5,5]}]}");
    put_file("old.bbmodel", project);
    expect_equal(keybone("diff old.bbmodel old.bbmodel").status, 0);
    put_file("new.bbmodel", replaced(project, "[0,0,0]", "[1,0,0]"));
    expect_text(keybone("diff old.bbmodel new.bbmodel").out,
                "~ the file\n  ~ elements nose from: [0,0,0] -> [1,0,0]\n");
}
