#include "support/program.h"
#include "support/script.h"

#include <cjson/cJSON.h>

static const char BARE[] = "{\"animations\": {\"wave\": {\"bones\": {\n"
                           "  \"head\": {\"rotation\": {\"0.5\": 2}}, \"haed\": {}\n"
                           "}}}}\n";

static void put_bedrock_pack(void)
{
    put_file("pack/manifest.json", quoted("{'format_version': 2, 'header': {}}"));
}

TEST(findings_are_lines_and_errors_decide_the_exit_code)
{
    put_file("a.json", BARE);
    Run run = keybone("check a.json --target moves");
    expect_equal(run.status, 1);
    expect_contains(run.out, "a.json:2:25: error: one value in place of three, so Moves drops this "
                             "key [bare-value]\na.json:2:37: warning: ");
    expect_contains(run.err, "1 file: 1 error, 1 warning, 0 notes; --fix mends 1");
    expect_text(get_file("a.json"), BARE);

    run = keybone("check a.json --target moves --ignore bare-value");
    expect_equal(run.status, 0);
    expect_equal(occurrences(run.out, "\n"), 1);
    expect_text(keybone("check a.json --target moves --ignore bare-value,unknown-bone").out, "");
}

TEST(bad_usage_and_unreadable_input_exit_2)
{
    static const char *const rows[][2] = {
        {"check", "usage: keybone check"},
        {"check missing.json", "missing.json: cannot open"},
        {"check a.json missing.json", "missing.json: cannot open"},
        {"check a.json --ignore bare-valeu", "did you mean 'bare-value'"},
        {"check rig.geo.json", "not an animation file"},
    };
    put_file("a.json", BARE);
    put_file("rig.geo.json", geometry_file("geometry.a", "{'name': 'head'}"));
    EACH_ROW (i, rows)
        expect_failure(keybone(rows[i][0]), 2, rows[i][1]);
}

TEST(a_broken_file_is_a_finding)
{
    put_file("pack/a.animation.json", "{\"animations\": {\n  \"a\" {}}}");
    const Run run = keybone("check pack");
    expect_equal(run.status, 1);
    expect_contains(run.out, "pack/a.animation.json:2:7: error: ");
    expect_contains(run.out, "[syntax]");
    expect_equal(keybone("check pack --ignore syntax").status, 0);
}

TEST(json_has_every_field)
{
    put_file("a.json", BARE);
    const Run run = keybone("check a.json --target moves --json --ignore unknown-bone");
    cJSON *got = cJSON_Parse(run.out);
    cJSON *wanted = cJSON_Parse(
        quoted("{'findings': [{'file': 'a.json', 'line': 2, 'column': 25, 'severity': 'error', "
               "'rule': 'bare-value', 'message': 'one value in place of three, so Moves drops this "
               "key', 'clip': 'wave', 'bone': 'head', 'channel': 'rotation', 'time': null, "
               "'fixable': true}]}"));
    expect_that(cJSON_Compare(got, wanted, true), "%s", run.out);
    expect_equal(run.status, 1);
    cJSON_Delete(got);
    cJSON_Delete(wanted);
}

TEST(fix_changes_the_file_unless_it_is_a_dry_run)
{
    const char *fixed = replaced(BARE, ": 2}", ": [2, 2, 2]}");
    put_file("a.json", BARE);
    const Run dry = keybone("check a.json --target moves --fix --dry-run");
    expect_contains(dry.out, "+  \"head\": {\"rotation\": {\"0.5\": [2, 2, 2]}}");
    expect_contains(dry.err, "1 would be fixed");
    keybone("check a.json --target moves --fix --ignore bare-value");
    expect_text(get_file("a.json"), BARE);
    expect_text(keybone_with_input(BARE, "check - --target moves --fix").out, fixed);

    expect_equal(keybone("check a.json --target moves --fix").status, 0);
    expect_text(get_file("a.json"), fixed);
    expect_lacks(keybone("check a.json --target moves --fix").err, "fixed");
    expect_text(get_file("a.json"), fixed);
}

TEST(fixes_are_kept_though_errors_remain)
{
    const char *text = replaced(BARE, "\"haed\": {}", "\"body\": 1");
    put_file("a.json", text);
    expect_failure(keybone("check a.json --target moves --fix"), 1, "error: ");
    expect_text(get_file("a.json"), replaced(text, ": 2}", ": [2, 2, 2]}"));
}

TEST(a_folder_is_searched_by_content_and_its_rig_is_used)
{
    put_bedrock_pack();
    put_file("pack/models/entity/dog.geo.json",
             geometry_file("geometry.dog", "{'name': 'body'}, {'name': 'head'}, {'name': 'tail'}"));
    put_file("pack/entity/dog.entity.json",
             quoted("{'format_version': '1.10.0', 'minecraft:client_entity': {'description': "
                    "{'identifier': 'x:dog', 'geometry': {'default': 'geometry.dog'}, "
                    "'animations': {'wag': 'animation.dog.wag'}}}}"));
    put_file("pack/animation_controllers/dog.json",
             quoted("{'animation_controllers': {'controller.animation.dog': {'states': {'default': "
                    "{'animations': ['wag']}}}}}"));
    put_file("pack/texts/broken.json", "{ nothing");
    put_file("pack/anywhere/dog.json",
             file_of_clips("'animation.dog.wag': {'bones': {'body': {}, 'head': {}, 'tial': {}}}"));
    const Run run = keybone("check pack");
    expect_equal(run.status, 0);
    expect_contains(run.out, "'tail'? [unknown-bone]");
    expect_contains(run.err, "1 file: 0 errors, 1 warning");
}

TEST(rules_that_may_not_apply_give_one_note_a_file)
{
    const char *text = file_of_clips("'walk': {'bones': {}}, 'run': {'bones': {}}, 'idle': {}");
    put_bedrock_pack();
    put_file("pack/a.json", text);
    put_file("mod/ysm.json", "{}");
    put_file("mod/a.json", text);
    put_file("loose.json", text);
    static const struct {
        const char *arguments;
        size_t errors, notes;
    } rows[] = {{"pack/a.json", 5, 0},
                {"mod/a.json", 0, 0},
                {"mod/a.json --target bedrock", 5, 0},
                {"loose.json", 2, 1}};
    EACH_ROW (i, rows) {
        const Run run = keybone(formatted("check %s", rows[i].arguments));
        expect_equal(occurrences(run.out, ": error: "), rows[i].errors);
        expect_equal(occurrences(run.out, ": note: "), rows[i].notes);
        expect_equal(run.status, rows[i].errors > 0);
    }
    expect_equal(keybone("check mod --fix").status, 0);
    expect_text(get_file("mod/a.json"), text);
}

TEST(commands_and_other_mods_names_are_not_broken_molang)
{
    put_bedrock_pack();
    put_file("pack/a.json",
             file_of_clips("'animation.a': {'timeline': {'0.0': ['/say hi; (', '@s x:grow', "
                           "'/tp @s ~ ~1 ~']}, 'bones': {'head': {'rotation': ['ysm.head_yaw', "
                           "'ctrl.run ? 1 : 0', 'ysm.second_order(`a`, 1, 2)']}}}"));
    const Run run = keybone("check pack");
    expect_text(run.out, "");
    expect_contains(run.err, "1 file: 0 errors");
}

TEST(the_commands_check_fix_and_ignore)
{
    Session *session = session_on_text(TARGET_MOVES, BARE);
    expect_contains(attempt(session, "check").message, "[bare-value]");
    expect_text(perform(session, "fix unknown-bone"), BARE);
    expect_text(perform(session, "fix; check"), replaced(BARE, ": 2}", ": [2, 2, 2]}"));
    expect_text(perform(session, "undo; ignore bare-value; check; fix"), BARE);
    expect_refused(session, "ignore nothing", "there is no rule 'nothing'");
}

TEST(a_new_pack_passes_and_replaces_nothing)
{
    static const char *const targets[] = {"moves", "bedrock"};
    EACH_ROW (i, targets) {
        const char *start = formatted("new packs/%s --target %s", targets[i], targets[i]);
        expect_equal(keybone(start).status, 0);
        expect_contains(keybone(formatted("check packs/%s", targets[i])).err,
                        "1 file: 0 errors, 0 warnings");
        expect_contains(keybone(formatted("list packs/%s --json", targets[i])).out,
                        formatted("\"%s\"", targets[i]));
        expect_failure(keybone(start), 1, "is not an empty folder");
    }
    expect_contains(keybone("render packs/bedrock/animations/figure.animation.json").err,
                    "geometry.figure");
    expect_failure(keybone("new other"), 2, "--target");
}

TEST(no_syntax_error_passes_for_a_file_of_another_kind)
{
    static const char *const faults[] = {"<<<<<<< HEAD\n", "\xC2\xA0"};
    put_file("pack/good.animation.json", "{\"format_version\": \"1.8.0\", \"animations\": {}}");
    EACH_ROW (i, faults) {
        put_file("pack/a.animation.json", formatted("{\"animations\": {\n%s}}", faults[i]));
        const Run run = keybone("check pack");
        expect_equal(run.status, 1);
        expect_contains(run.out, "pack/a.animation.json:2:1: error: ");
    }
}

TEST(a_fix_never_writes_a_member_twice)
{
    const char *text = file_of_rotation(
        "{'0': [0, 0, 0], '1': {'post': [1, 2, 3], 'easing': null, 'lerp_mode': 'catmullrom'}}");
    put_file("a.json", text);
    expect_contains(keybone("check a.json --target geckolib --fix").out, "[geckolib-versions]");
    expect_text(get_file("a.json"), text);
}
