#include "support/simulation.h"

#define HEAD(x) "'bones':{'head':{'rotation':[" x ",0,0]}}"
#define RAMP "'bones':{'head':{'rotation':{'0':[0,0,0],'1':[100,0,0]}}}"

/* The entity calls its clips a, b and c, and its controllers main and inner. */
static void put_pack(const char *scripts, const char *clips, const char *controllers)
{
    put_file("p/manifest.json", quoted("{'header':{'min_engine_version':[1,20,0]}}"));
    put_file("p/models/m.geo.json",
             geometry_file("geometry.m", "{'name':'body','rotation':[0,30,0]},{'name':'head','"
                                         "parent':'body','rotation':[5,0,0]}"));
    put_file("p/entity/m.json",
             quoted(formatted("{'minecraft:client_entity':{'description':{'identifier':'t:m','"
                              "geometry':{'default':'geometry.m'},"
                              "'animations':{'a':'a','b':'b','c':'c','main':'controller.main','"
                              "inner':'controller.inner'},'scripts':{%s}}}}",
                              scripts)));
    put_file("p/animations/m.json", quoted(formatted("{'animations':{%s}}", clips)));
    put_file("p/animation_controllers/m.json",
             quoted(formatted("{'animation_controllers':{%s}}", controllers)));
}

TEST(an_entity_is_composed_as_bedrock_does)
{
    static const struct {
        const char *scripts, *clips, *controllers, *inputs, *times;
        double wanted[3];
    } cases[] = {
        {"'animate':['a',{'b':'v.w'}]",
         "'a':{" HEAD("10") "},'b':{'blend_weight':0.5," HEAD("40") "}",
         "",
         "1 v.w=0.5\n2 v.w=2",
         "0,1,2",
         {10, 20, 50}},
        {"'animate':['a',{'b':'v.w'}]",
         "'a':{" HEAD("10") "},'b':{" HEAD("'90 - this'") "}",
         "",
         "1 v.w=1\n2 v.w=0.5",
         "0,1,2",
         {10, 85, 47.5}},
        {"'animate':['a',{'b':'v.w'}]",
         "'a':{" HEAD("10") "},'b':{'override_previous_animation':true," HEAD("3") "}",
         "",
         "1 v.w=1\n2 v.w=0",
         "0,1,2",
         {10, 3, 10}},
        {"'initialize':['v.x=7;'],'pre_animation':['q.life_time>=1 ? "
         "{','v.x=v.x+q.delta_time;','};'],'animate':['a']",
         "'a':{" HEAD("'v.x'") "}",
         "",
         "",
         "0.5,1.45,1.975",
         {7, 7.5, 8.025}},
        {"'animate':['a']",
         "'a':{'start_delay':'1'," RAMP "}",
         "",
         "",
         "0.5,1.25,2.01",
         {0, 25, 0}},
        {"'animate':['a']",
         "'a':{'loop':true,'loop_delay':0.5," RAMP "}",
         "",
         "",
         "0.5,1.25,1.77",
         {50, 100, 27}},
        {"'animate':['a']",
         "'a':{'loop':'hold_on_last_frame','anim_time_update':'q.anim_time+2*q.delta_time'," RAMP
         "}",
         "",
         "",
         "0.13,0.25,9",
         {26, 50, 100}},
        {"'animate':['a']",
         "'a':{'loop':true,'anim_time_update':'q.walk_distance'," RAMP "}",
         "",
         "1 speed=2\n2.2 speed=0",
         "1,1.125,5",
         {0, 25, 40}},
        {"'animate':['a']",
         "'a':{" HEAD("'q.property(`x:a`) + 10 * q.property(`x:b`)'") "}",
         "",
         "1 q.property('x:a')=2\n2 q.property=5",
         "0,1,2",
         {0, 2, 52}},
        {"'animate':['a','b']",
         "'a':{" HEAD("'v.s = q.life_time; return 0;'") "},'b':{" HEAD("'v.s'") "}",
         "",
         "",
         "0,1,1.52",
         {0, 1, 1.52}},
        {"'animate':['a','b']",
         "'a':{'timeline':{'1':'v.x=9;'}},'b':{" HEAD("'v.x'") "}",
         "",
         "",
         "0,0.95,1",
         {0, 0, 9}},
        {"'animate':['a']",
         "'a':{" HEAD("'q.target_y_rotation'") "}",
         "",
         "0 speed=1 look_yaw=170",
         "0.125,0.2,3",
         {25, 40, 75}},
        {"'animate':['main']",
         "'a':{" HEAD("10") "},'b':{" HEAD("30") "}",
         "'controller.main':{'states':{'default':{'animations':['a'],'blend_transition':0.5,'"
         "transitions':[{'on':'v.go'}]},'on':{'animations':['b'],'transitions':[{'default':'!v.go'}"
         "]}}}",
         "1 v.go=1\n2 v.go=0",
         "1.125,1.5,2",
         {15, 30, 10}},
        {"'animate':['main']",
         "'a':{" HEAD("350") "},'b':{" HEAD("10") "}",
         "'controller.main':{'initial_state':'x','states':{'on':{'animations':['b']},'x':{'"
         "animations':['a'],'blend_via_shortest_path':true,'blend_transition':{'1':0.5,'2':0},'"
         "transitions':[{'on':'q.state_time>=1'}]}}}",
         "",
         "0.5,2,2.5",
         {350, 0, 5}},
        {"'animate':[{'main':0.5}]",
         "'a':{" RAMP "},'b':{" HEAD("'v.n'") "}",
         "'controller.main':{'states':{'default':{'animations':[{'inner':0.5}],'on_exit':['v.n=v.n+"
         "8;'],'transitions':[{'on':'q.all_animations_finished'}]},"
         "'on':{'animations':['b'],'transitions':[{'default':'q.state_time>=1'}]}}},'controller."
         "inner':{'states':{'default':{'animations':['a']}}}",
         "",
         "1.5,2.4,3.5",
         {4, 10, 8}},
        {"'animate':['main']",
         "'a':{" HEAD("'v.r'") "}",
         "'controller.main':{'states':{'default':{'animations':['a'],'variables':{'r':{'input':'q."
         "life_time','remap_curve':{'1':10,'3':50}}}}}}",
         "",
         "0,2.5,4",
         {10, 40, 50}},
    };
    EACH_ROW (i, cases) {
        put_pack(cases[i].scripts, cases[i].clips, cases[i].controllers);
        put_file("inputs", cases[i].inputs);
        const JsonNode *samples =
            simulated(formatted("p --entity m --inputs inputs --time %s", cases[i].times));
        for (size_t j = 0; j < COUNT_OF(cases[i].wanted); j++)
            expect_near(reported_turn(samples, j, "head"), cases[i].wanted[j], 1e-6);
    }
}

TEST(a_given_variable_wins_over_the_scripts)
{
    put_pack("'pre_animation':['v.x=1;'],'animate':['a']", "'a':{" HEAD("'v.x+q.is_sitting'") "}",
             "");
    expect_equal(
        reported_turn(simulated("p --var v.x=20 --set q.is_sitting=1 --time 1"), 0, "head"), 21);
}

TEST(a_controller_that_plays_itself_is_refused_and_missing_clips_are_named)
{
    put_pack("'animate':['main']", "",
             "'controller.main':{'states':{'default':{'animations':['main']}}}");
    expect_contains(keybone("simulate p --time 0").err, "controller.main plays itself");
    put_pack("'animate':['c']", "", "");
    expect_contains(keybone("simulate p --time 0").err, "may supply them): c");
    expect_contains(keybone("simulate p --entity zzzzz --time 0").err, "the pack has t:m");
}

TEST(the_newest_entity_file_that_the_engine_allows_is_played)
{
    static const char *const files[][2] = {
        {"1.8.0", "a"}, {"1.19.0", "b"}, {"1.21.0", "c"}, {"1.9.0", "a"}};
    put_pack("", "'a':{" HEAD("1") "},'b':{" HEAD("2") "},'c':{" HEAD("3") "}", "");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        put_file(formatted("p/entity/v%zu.json", i),
                 quoted(formatted("{'minecraft:client_entity':{'description':{'identifier':'t:m','"
                                  "min_engine_version':'%s',"
                                  "'animations':{'x':'%s'},'scripts':{'animate':['x']}}}}",
                                  files[i][0], files[i][1])));
    expect_equal(reported_turn(simulated("p --entity t:m --time 0"), 0, "head"), 2);
}

TEST(a_bake_for_a_target_without_relative_to_undoes_the_parent)
{
    put_pack("'animate':['a']",
             "'a':{'bones':{'head':{'relative_to':{'rotation':'entity'},'rotation':[-5,10,0]}}}",
             "");
    const Run run = keybone("simulate p --time 1 --bake b --to geckolib");
    expect_vector(played(clip_in(TARGET_GECKOLIB, run.out, "b"), "head", CHANNEL_ROTATION, 0), -5,
                  -20, 0);
}

TEST(the_serpents_tongue_flicks_only_at_rest)
{
    const char *serpent =
        formatted("'%s/examples/serpent' --time 0.75", path_from_environment("KEYBONE_SOURCE"));
    expect_equal(reported(simulated(serpent), "0/bones/tongue/scale/0"), 1);
    expect_equal(
        reported(simulated(formatted("%s --set speed=2", serpent)), "0/bones/tongue/scale/0"), 0);
}

TEST(a_babys_limbs_swing_three_times_as_fast)
{
    put_pack("'animate':['a']", "'a':{" HEAD("'q.modified_distance_moved'") "}", "");
    expect_near(reported_turn(simulated("p --set speed=4.3 --set baby=1 --time 0.05"), 0, "head"),
                3 * 0.344, 1e-6);
}

TEST(the_scripts_scale_the_model_along_each_axis)
{
    static const struct {
        const char *scripts;
        double scale, axes[3];
    } cases[] = {
        {"", 1, {1, 1, 1}},
        {"'scale':'0.5'", 0.5, {1, 1, 1}},
        {"'pre_animation':['v.w=q.life_time;'],'scaleX':'v.w','scaleY':'1/v.w'", 1, {2, 0.5, 1}},
        {"'scale':2,'scalex':'3','scaley':4,'scalez':'5'", 2, {3, 4, 5}},
    };
    EACH_ROW (i, cases) {
        put_pack(cases[i].scripts, "", "");
        const JsonNode *samples = simulated("p --time 2");
        expect_equal(reported(samples, "0/entity/scale"), cases[i].scale);
        for (size_t axis = 0; axis < 3; axis++)
            expect_equal(reported(samples, formatted("0/entity/axis_scale/%zu", axis)),
                         cases[i].axes[axis]);
    }
    expect_contains(keybone("simulate p --time 0").out, "scale 6 8 10\n");
}

TEST(world_positions_take_the_scale_of_each_axis_and_a_bake_takes_none)
{
    put_pack("'animate':['a'],'scale':2,'scaleX':'q.variant','scaleY':'q.variant*3'",
             "'a':{'bones':{'body':{'position':[1,2,3]}}}", "");
    const JsonNode *samples = simulated("p --set q.variant=2 --time 0 --world");
    expect_near(reported(samples, "0/world/body/pivot/0"), 1 * 2, 1e-4);
    expect_near(reported(samples, "0/world/body/pivot/1"), 2 * 6, 1e-4);
    expect_near(reported(samples, "0/world/body/pivot/2"), 3, 1e-4);
    expect_equal(reported(samples, "0/bones/body/position/1"), 2);
    expect_contains(keybone("simulate p --time 0 --world").err, "scale the model to 0");
    expect_contains(keybone("simulate p --set q.variant=2 --time 1 --bake b").err,
                    "the scale that the entity's scripts give is not baked");
}

TEST(a_controller_starts_in_its_initial_state_or_default_or_the_first)
{
    static const struct {
        const char *members, *second_state;
        double wanted;
    } cases[] = {
        {"", "default", 2},
        {"", "Default", 2},
        {"", "other", 1},
        {"'initial_state':'first',", "default", 1},
        {"'initial_state':'gone',", "default", 2},
    };
    EACH_ROW (i, cases) {
        put_pack("'animate':['main']", "'a':{" HEAD("1") "},'b':{" HEAD("2") "}",
                 formatted("'controller.main':{%s'states':{'first':{'animations':['a']},"
                           "'%s':{'animations':['b']}}}",
                           cases[i].members, cases[i].second_state));
        expect_equal(reported_turn(simulated("p --time 0"), 0, "head"), cases[i].wanted);
    }
    expect_contains(keybone("simulate p --time 0").err, "has no state 'gone' to start in");
}

TEST(a_copied_struct_lasts_from_tick_to_tick)
{
    put_pack("'initialize':['v.now.x=0;'],'pre_animation':['v.old=v.now;v.now.x=q.life_time;'],"
             "'animate':['a']",
             "'a':{" HEAD("'v.old.x+v.now.y'") "}", "");
    const JsonNode *samples = simulated("p --var v.now.y=10 --time 1,1.025");
    expect_near(reported_turn(samples, 0, "head"), 10.95, 1e-6);
    expect_near(reported_turn(samples, 1, "head"), 11, 1e-6);
}

TEST(an_inputs_file_may_have_any_line_ends)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    put_pack("'animate':['a']", "'a':{" HEAD("'v.x'") "}", "");
    EACH_ROW (i, line_ends) {
        put_file("inputs", replaced("# Steps|0 v.x=3 # first||1 v.x=5|", "|", line_ends[i]));
        const JsonNode *samples = simulated("p --inputs inputs --time 0,1");
        expect_equal(reported_turn(samples, 0, "head"), 3);
        expect_equal(reported_turn(samples, 1, "head"), 5);
        put_file("inputs", replaced("# Steps|0 v.x=3|1 sped=5|", "|", line_ends[i]));
        expect_contains(keybone("simulate p --inputs inputs --time 0").err,
                        "inputs:3:1: there is no input 'sped'");
    }
}
