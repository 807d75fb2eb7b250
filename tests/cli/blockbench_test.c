/* The subcommands on Blockbench projects. */
#include "support/clips.h"
#include "support/program.h"
#include "support/projects.h"

#include <stdio.h>

static const char *key(double time, const char *mode, const char *point)
{
    return formatted("{'channel':'rotation','time':%g,'interpolation':'%s','data_points':[%s]}",
                     time, mode, point);
}

static const char *two_keys(const char *mode, const char *from, const char *to)
{
    return formatted("%s,%s", key(0, mode, from), key(1, mode, to));
}

static const Clip *exported(const char *project)
{
    put_file("m.bbmodel", project);
    const Run run = keybone("export m.bbmodel --to bedrock");
    require(run.status == 0, "%s", run.err);
    return clip_in(TARGET_BEDROCK, run.out, "animation.m.a");
}

static double head_angle(const Clip *clip, size_t axis, double time)
{
    return played(clip, "head", CHANNEL_ROTATION, time).axis[axis];
}

TEST(an_export_snaps_no_time_and_keeps_each_hold)
{
    const Clip *clip = exported(project_of_keys(
        5, formatted("%s,%s,%s,%s", key(0.49, "step", "{'x':10}"), key(0.51, "step", "{'x':20}"),
                     key(0.7, "step", "{'x':30},{'x':40}"), key(0.9, "catmullrom", "{'x':50}"))));
    static const double rows[][2] = {{0.509, -10}, {0.511, -20}, {0.699, -20},
                                     {0.701, -40}, {0.899, -40}, {0.901, -50}};
    EACH_ROW (i, rows)
        expect_near(head_angle(clip, 0, rows[i][0]), rows[i][1], 1e-9);
}

TEST(an_export_bakes_beziers)
{
    const Clip *clip = exported(project_of_keys(4, two_keys("bezier", "{'x':0}", "{'x':100}")));
    for (int step = 1; step < 20; step++) {
        const double u = step / 20.0;
        const double v = 1 - u;
        const double time = 3 * v * v * u * 0.1 + 3 * v * u * u * 0.9 + u * u * u;
        expect_near(head_angle(clip, 0, time), 100 * (3 * v * u * u + u * u * u), 0.11);
    }
}

TEST(an_export_of_quaternions_takes_the_short_way)
{
    const char *project = project_of_keys(5, two_keys("linear", "{'z':0}", "{'z':300}"));
    const Clip *clip = exported(
        replaced(project, "\"keyframes\"", "\"quaternion_interpolation\":true,\"keyframes\""));
    expect_near(head_angle(clip, 2, 0.5), -30, 0.1);
    expect_near(head_angle(clip, 2, 1), -60, 0.1);
}

TEST(an_export_has_molang_in_bedrocks_signs)
{
    const Clip *clip = exported(project_of_keys(
        5, key(0, "linear", "{'x':'q.anim_time > 0.5 ? 2 : 3\\n','z':'q.anim_time'}")));
    expect_vector(played(clip, "head", CHANNEL_ROTATION, 0.75), -2, 0, 0.75);
}

TEST(an_export_never_takes_the_place_of_a_project)
{
    put_file("m.bbmodel", walking_project(5));
    expect_failure(keybone("export m.bbmodel --to bedrock -i"), 2, "give -o");
    expect_failure(keybone("export m.bbmodel --to bedrock -o m.bbmodel"), 2,
                   "cannot be saved as the project");
    expect(keybone("run m.bbmodel -c 'export! bedrock m.bbmodel' -i").status != 0);
    expect_text(get_file("m.bbmodel"), walking_project(5));
    expect_lacks(keybone("export m.bbmodel --to bedrock --dry-run").out, "outliner");
}

TEST(a_project_and_its_export_differ_only_once_they_drift)
{
    static const char *const targets[] = {"bedrock", "geckolib", "moves", "pal"};
    const char *example = get_file(
        formatted("%s/examples/toadstool.bbmodel", path_from_environment("KEYBONE_SOURCE")));
    EACH_ROW (i, targets) {
        put_file("m.bbmodel", example);
        expect_equal(
            keybone(formatted("export m.bbmodel --to %s --prefix other -o out.json", targets[i]))
                .status,
            0);
        const char *diff = formatted("diff m.bbmodel out.json --target %s", targets[i]);
        expect_equal(keybone(diff).status, 0);
        expect_equal(keybone("run m.bbmodel -i -c 'select cap rotation 0.6; offset 2 0 0'").status,
                     0);
        expect_failure(keybone(diff), 1, "~ cap rotation at 0.6");
        expect_equal(keybone(formatted("%s --tolerance 3", diff)).status, 0);
    }
}

TEST(all_kinds_of_drift_are_named)
{
    static const char *const rows[][2] = {
        {"loop off", "~ loop: on -> off"},
        {"length 2", "~ length: 1 -> 2"},
        {"delete-clip", "- clip step_right"},
        {"select tail scale 0; key 2 2 2", "+ tail scale: 1 key"},
        {"goto 0.5; effect sound thud", "+ sound_effects 0.5"},
        {"property blend_weight 0.5", "+ blend_weight"},
    };
    put_file("old.bbmodel", walking_project(4));
    put_file("a.json", walking_animations());
    expect_equal(keybone("diff a.json old.bbmodel --target bedrock").status, 0);
    EACH_ROW (i, rows) {
        expect_equal(
            keybone(formatted("run old.bbmodel -o new.bbmodel -c '%s'", rows[i][0])).status, 0);
        expect_failure(keybone("diff a.json new.bbmodel --target bedrock"), 1, rows[i][1]);
    }
}

TEST(two_projects_differ_by_their_keys_and_not_by_their_text)
{
    put_file("a.bbmodel", walking_project(5));
    keybone("run a.bbmodel -o b.bbmodel -c 'select head rotation 0.25; lerp step'");
    const Run run = keybone("diff a.bbmodel b.bbmodel");
    expect_failure(run, 1,
                   "~ head rotation at 0.25: [-20.4, 30, 8] -> [-20.4, 30, 8] step\n  largest");
    put_file("b.bbmodel", replaced(walking_project(5), "22222222-", "33333333-"));
    expect_equal(keybone("diff a.bbmodel b.bbmodel").status, 0);
}

TEST(a_dry_run_shows_only_the_changed_key)
{
    put_file("m.bbmodel", project_of_keys(4, two_keys("linear", "{'x':1}", "{'x':2}")));
    expect_text(keybone("run m.bbmodel -c 'select head rotation 1; set 5 _ _' --dry-run").out,
                quoted(formatted("--- m.bbmodel\n+++ m.bbmodel\n@@ clip a, head @@\n-%s\n+%s\n",
                                 key(1, "linear", "{'x':2}"), key(1, "linear", "{'x':5}"))));
}

TEST(check_finds_what_blockbench_would_misread)
{
    static const char *const rows[][2] = {
        {"{'channel':'rotation','time':'soon'}", "[bad-time]"},
        {"{'channel':'rotation'},{'channel':'rotation'}", "[colliding-times]"},
        {"{'channel':'spin'}", "[not-a-key]"},
        {"{'channel':'scale','data_points':[{'x':[]}]}", "[bad-value]"},
        {"{'channel':'scale','interpolation':'wavy'}", "[unknown-lerp-mode]"},
        {"{'channel':'scale','data_points':[{'x':'-35-'}]}", "[molang-syntax]"},
        {"{'channel':'scale','time':2}", "[key-past-end]"},
    };
    put_file("m.bbmodel", project_of_keys(5, two_keys("step", "{'x':1}", "{'x':2}")));
    expect_text(keybone("check m.bbmodel").out, "");
    EACH_ROW (i, rows) {
        put_file("m.bbmodel", project_of_keys(5, rows[i][0]));
        const char *findings = keybone("check m.bbmodel").out;
        expect_contains(findings, rows[i][1]);
        expect_equal(occurrences(findings, "\n"), 1);
    }
}

TEST(check_points_at_an_exponent_and_mends_it)
{
    const char *project = project_of_keys(5, key(0.5, "linear", "{'x':'2e-3'}"));
    put_file("m.bbmodel", project);
    const char *report = keybone("check m.bbmodel --json").out;
    expect_contains(report, formatted("\"column\":%td,", strstr(project, "\"2e-3") - project + 1));
    expect_contains(report, quoted("'bone':'head','channel':'rotation','time':0.5"));
    expect_equal(keybone("check m.bbmodel --fix").status, 0);
    expect_text(get_file("m.bbmodel"), replaced(project, "2e-3", "0.002"));
}

TEST(a_folder_gives_the_same_results_with_a_project_in_it)
{
    static const char *const lines[] = {"list pack", "check pack", "check pack --json"};
    put_file("pack/a.animation.json", walking_animations());
    EACH_ROW (i, lines) {
        remove("pack/broken.bbmodel");
        const Run without = keybone(lines[i]);
        put_file("pack/broken.bbmodel", "{\"outliner\": [");
        const Run with = keybone(lines[i]);
        expect_text(with.out, without.out);
        expect_equal(with.status, without.status);
    }
}

TEST(a_fix_to_an_export_says_once_that_it_may_be_overwritten)
{
    put_file("pack/manifest.json",
             quoted("{'format_version':2,'header':{},'modules':[{'type':'resources'}]}"));
    put_file("pack/source/walker.bbmodel", walking_project(5));
    put_file("pack/animations/other.animation.json", walking_animations());
    expect_equal(
        keybone("export pack/source/walker.bbmodel --to bedrock -o pack/animations/w.json").status,
        0);
    expect_equal(occurrences(keybone("run pack/animations/w.json -i -c 'flip; reverse'").err,
                             "may be overwritten when walker.bbmodel"),
                 1);
    expect_equal(occurrences(keybone("check pack").err, "overwritten"), 1);
    expect_lacks(keybone("run pack/animations/other.animation.json -i -c flip").err, "overwritten");
}

TEST(a_damaged_project_gets_a_clear_error)
{
    const char *project = walking_project(5);
    put_file("m.bbmodel", "<lz>\x01\x02");
    expect_failure(keybone("list m.bbmodel"), 2, "compressed Blockbench project");
    put_file("m.bbmodel", formatted("%.500s", project));
    expect_failure(keybone("run m.bbmodel -c flip"), 2, "m.bbmodel:1:");
    put_file("m.bbmodel", quoted("{'meta':{},'outliner':[],'animations':7}"));
    expect_failure(keybone("list m.bbmodel"), 2, "the project's 'animations' is not a list");
    put_file("m.bbmodel", "\x1F\x8B\x08\x08");
    expect_failure(keybone("list m.bbmodel"), 2, "compressed with gzip");
    put_file("m.bbmodel", "PK\3\4\x14");
    expect_failure(keybone("list m.bbmodel"), 2, "a zip archive");
    put_file("m.bbmodel", "{}");
    expect_failure(keybone("list m.bbmodel"), 2, "not a Blockbench project");
}

TEST(check_does_not_call_a_project_missing_that_it_could_not_open)
{
    put_file("m.bbmodel", walking_project(5));
    const Run run = keybone("check m.bbmodel --target geckolib");
    expect_equal(run.status, 2);
    expect_lacks(run.err, "no animation files");
}

TEST(a_bake_of_the_stage_can_go_into_a_project)
{
    put_file("m.bbmodel", walking_project(5));
    const Run run = keybone("simulate m.bbmodel --clip nod --bake baked --length 1 -o m.bbmodel");
    expect_that(run.status == 0, "%s", run.err);
    const Clip *clip =
        clip_in(TARGET_BEDROCK, keybone("export m.bbmodel --to bedrock").out, "animation.m.baked");
    expect_near(head_angle(clip, 0, 0.2), 15, 0.2);
    expect_near(head_angle(clip, 1, 0.2), 2.5, 0.2);
}

TEST(a_pack_with_no_manifest_knows_its_project_too)
{
    put_file("pack/walker.bbmodel", walking_project(5));
    put_file("pack/animations/walker.animation.json", walking_animations());
    expect_contains(keybone("run pack/animations/walker.animation.json -i -c flip").err,
                    "may be overwritten when walker.bbmodel");
    expect_contains(keybone("rename pack --clip nod --as bow").err,
                    "such as pack/walker.bbmodel are not changed");
}

TEST(a_folder_of_only_projects_says_why_nothing_was_found)
{
    put_file("models/walker.bbmodel", walking_project(5));
    expect_contains(keybone("check models").err, "name them, as in models/walker.bbmodel");
    put_file("models/walker.animation.json", walking_animations());
    expect_lacks(keybone("list models").err, "passed over");
    expect_contains(keybone("check models").err, "name them, as in models/walker.bbmodel");
}

TEST(an_export_that_has_nowhere_to_go_reports_no_conversion)
{
    static const char *const flags[] = {"--to bedrock -i", "--to bedrock -o n.bbmodel",
                                        "--to blockbench", "--to neoforge"};
    put_file("m.bbmodel", walking_project(5));
    EACH_ROW (i, flags) {
        const Run run = keybone(formatted("export m.bbmodel %s", flags[i]));
        expect_equal(run.status, 2);
        expect_that(occurrences(run.err, "\n") == 1, "%s says: %s", flags[i], run.err);
    }
}

TEST(an_exported_clip_is_copied_back_to_its_own_name)
{
    put_file("m.bbmodel", walking_project(5));
    expect_equal(keybone("export m.bbmodel --to bedrock -o fox.animation.json").status, 0);
    expect_failure(keybone("run fox.animation.json --clip *nod -c 'copy-clip m.bbmodel'"), 1,
                   "already has a clip 'nod'");
    expect_equal(
        keybone("run fox.animation.json -i --clip *nod -c 'flip; copy-clip! m.bbmodel'").status, 0);
    expect_lacks(get_file("m.bbmodel"), "animation.fox");
    expect_equal(keybone("diff m.bbmodel fox.animation.json").status, 0);
}

TEST(a_dry_run_shows_handles_only_where_they_change)
{
    put_file("m.bbmodel", walking_project(4));
    expect_equal(keybone("run m.bbmodel -i -c 'select head; lerp bezier'").status, 0);
    const char *out = keybone("run m.bbmodel --dry-run -c 'select head * 0.5; set 7 _ _'").out;
    expect_contains(out, quoted("{'x':'7','y':'-25','z':'-6'}"));
    expect_lacks(out, "bezier_");
    expect_contains(
        keybone("run m.bbmodel --dry-run -c 'select head * 0.5; handle both 0.1 3 _ _'").out,
        "@@ clip step_right, head rotation at 0.5 @@\n-\"bezier_left_value\":[0,0,0]\n");
}
