/* Real runs of `keybone retarget`. */
#include "support/clips.h"
#include "support/program.h"
#include "support/projects.h"

#define WAVE "'wave':{'bones':{'right_arm':{'rotation':[0,0,140]},'right_item':{'scale':2}}}"
#define NOD "'nod':{'bones':{'left_arm':{'rotation':[9,0,0]}}}"

static void put_inputs(void)
{
    put_file("a.json", quoted("{'animations':{" WAVE "," NOD "}}"));
    put_file("imp.geo.json",
             geometry_file("geometry.imp",
                           "{'name':'top'},{'name':'ArmR','parent':'top','pivot':[-5,22,0]},"
                           "{'name':'wand','parent':'ArmR','pivot':[-5,12,0]}"));
}

TEST(it_lists_the_pairs_and_what_is_left_over)
{
    put_inputs();
    const Run run = keybone("retarget a.json --onto imp.geo.json --clip 'w*'");
    expect_equal(run.status, 0);
    expect_text(run.out,
                quoted("{'animations':{'wave':{'bones':{'ArmR':{'rotation':[0,0,140]}}}}}"));
    expect_contains(run.err, "player     imp   paired by  keys\n");
    expect_contains(run.err, "right_arm  ArmR  spelling   kept\n");
    expect_contains(run.err, "left over in player, with keys: right_item\n");
    expect_contains(run.err, "left over in imp: wand\n");
    expect_contains(run.err,
                    "1 clip of player onto imp: 2 pairs; 1 kept, 0 adjusted, 0 baked, 1 dropped");
    expect_contains(run.err, "still written for moves");
}

TEST(map_corrects_the_pairs_and_json_reports_them)
{
    put_inputs();
    const Run run = keybone("retarget a.json --onto imp.geo.json --map right_item=wand --json -i");
    expect_contains(get_file("a.json"), quoted("'wand':{'scale':2}"));
    cJSON *report = cJSON_Parse(run.out);
    const cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItem(report, "retargets"), 0);
    char *pair = cJSON_PrintUnformatted(cJSON_GetArrayItem(cJSON_GetObjectItem(first, "pairs"), 2));
    expect_text(pair, quoted("{'from':'right_item','onto':'wand','by':'given','keys':'kept'}"));
    cJSON_free(pair);
    cJSON_Delete(report);
}

TEST(a_dry_run_or_a_failure_writes_nothing)
{
    put_inputs();
    const char *before = get_file("a.json");
    expect_contains(keybone("retarget a.json --onto bedrock-player -i --dry-run").out, "rightArm");
    expect_failure(keybone("retarget a.json -i"), 2, "--onto RIG");
    expect_failure(keybone("retarget a.json -i --onto missing.json"), 2, "missing.json");
    expect_failure(keybone("retarget a.json -i --onto player --clip run"), 2, "run");
    expect_failure(keybone("retarget a.json -i --onto player --map head=hed"), 2,
                   "did you mean 'head'");
    expect_text(get_file("a.json"), before);
}

TEST(one_of_several_geometries_can_be_named)
{
    put_inputs();
    put_file("mobs.json", quoted("{'geometry.a':{'bones':[{'name':'LeftArm'}]},"
                                 "'geometry.b':{'bones':[{'name':'arm_l'}]}}"));
    expect_contains(keybone("retarget a.json --clip nod --onto mobs.json#geometry.a").out,
                    "LeftArm");
    expect_contains(keybone("retarget a.json --clip nod --onto mobs.json#geometry.b").out, "arm_l");
    expect_failure(keybone("retarget a.json --onto mobs.json#geometry.c"), 2, "no geometry");
}

TEST(in_place_the_other_clips_stay)
{
    put_inputs();
    keybone("retarget a.json --onto imp.geo.json --clip wave -i");
    expect_contains(get_file("a.json"), quoted("{'ArmR':{'rotation':[0,0,140]}}}," NOD));
}

TEST(a_copied_clip_is_counted_and_then_fitted)
{
    put_inputs();
    put_file("imp.animation.json",
             quoted("{'animations':{'idle':{'bones':{'wand':{'scale':2}}}}}"));
    expect_contains(keybone("run a.json -c 'clip wave; copy-clip imp.animation.json hail'").err,
                    "1 of 1 bone unmatched in imp; retarget-from RIG pairs them");
    expect_equal(
        keybone("run imp.animation.json -i -c 'clip hail; retarget-from bedrock-player'").status,
        0);
    expect_contains(get_file("imp.animation.json"), "ArmR");
    expect_contains(keybone("retarget a.json --clip wave --onto imp.animation.json").out, "ArmR");
}

TEST(a_projects_clip_is_fitted_to_its_model_from_a_given_rig)
{
    put_file("newt.bbmodel", walking_project(5));
    put_file("from.json", geometry_file("geometry.from", "{'name':'Skull'}"));
    put_file("a.json", quoted("{'animations':{'a':{'bones':{'Skull':{'rotation':[9,0,0]}}}}}"));
    keybone("run a.json -c 'copy-clip newt.bbmodel'");
    expect_contains(get_file("newt.bbmodel"), "Skull");
    const Run run =
        keybone("retarget newt.bbmodel --rig from.json --onto newt.bbmodel --clip a -i");
    expect_contains(run.err, "synonym");
    expect_lacks(get_file("newt.bbmodel"), "Skull");
}

TEST(an_output_that_has_other_clips_is_not_replaced)
{
    const char *own = quoted("{'animations': {'nod': {}, 'own': {}}}");
    const char *command = "retarget nod.json --rig player --onto bedrock-player -o mob.json";
    put_file("nod.json", quoted("{'animations': {'nod': {'bones': {'head': {'scale': 2}}}}}"));
    put_file("mob.json", own);
    expect_failure(keybone(command), 1, "-o would lose 'own' from mob.json");
    expect_text(get_file("mob.json"), own);
    put_file("mob.json", quoted("{'animations': {'nod': {}}}"));
    expect_equal(keybone(command).status, 0);
    expect_contains(get_file("mob.json"), "scale");
}
