#include "support/simulation.h"

#define STILL(name, head, arm)                                                                     \
    "'" name "':{'loop':true,'bones':{'head':{'rotation':[" #head                                  \
    ",0,0]},'rightArm':{'rotation':[" #arm ",0,0]}}},"
#define RAMP(name, loop, length)                                                                   \
    "'" name "':{'loop':" #loop ",'bones':{'head':{'rotation':{'0':[0,0,0],'" #length              \
    "':[100,0,0]}}}},"
#define CLIP(name) "'" name "':{'type':'animation','clip':'" name "'},"

static void put_graph(const char *nodes)
{
    put_file("clips.json",
             quoted("{'animations':{" STILL("a", 10, 1) STILL("b", 20, 2) STILL("c", 40, 4)
                        RAMP("slow", true, 2) RAMP("fast", true, 1)
                            RAMP("once", false, 0.5) "'dash':{'loop':true,'bones':{'root':{'"
                                                     "position':{'0':[0,0,0],'1':[0,4,-32]}}}}}}"));
    put_file("g.json",
             quoted(formatted("{'keybone_graph':1,'clips':['clips.json'],'rig':'bedrock-player','"
                              "nodes':{%s,\n'out':{'type':'result','input':'top'}}}",
                              nodes)));
}

static const JsonNode *steered(const char *inputs, const char *times)
{
    put_file("inputs", inputs);
    return simulated(formatted("g.json --target bedrock --inputs inputs --time %s", times));
}

TEST(weights_sum_to_one_through_an_interrupted_switch)
{
    put_graph(CLIP("a") CLIP("b") CLIP("c") "'top':{'type':'switch','fade':1,'inputs':[{'node':'c',"
                                            "'when':'v.n==2'},{'node':'b','when':'v.n==1'},'a']}");
    const JsonNode *samples = steered("1 v.n=1\n1.5 v.n=2\n2.25 v.n=0", times_every(0.125, 4));
    for (size_t i = 0; i < samples->count; i++)
        expect_near(reported_node(samples, i, "a", "weight") +
                        reported_node(samples, i, "b", "weight") +
                        reported_node(samples, i, "c", "weight"),
                    1, 1e-5);
    expect_near(reported_turn(samples, 9, "head"), 11.25, 1e-6);
    expect_near(reported_turn(samples, 12, "head"), 15, 1e-6);
    expect_near(reported_turn(samples, 16, "head"), 0.25 * 10 + 0.25 * 20 + 0.5 * 40, 1e-6);
    expect_near(reported_turn(samples, 32, "head"), 10, 1e-6);
}

TEST(a_mask_leaves_the_other_bones_untouched)
{
    put_graph(CLIP("a") CLIP(
        "c") "'top':{'type':'blend','from':'a','to':'c','weight':'v.w','mask':'rightArm'}");
    const JsonNode *samples = steered("0 v.w=0.5\n1 v.w=7", "0,1");
    expect_equal(reported_turn(samples, 0, "rightArm"), 2.5);
    expect_equal(reported_turn(samples, 1, "rightArm"), 4);
    expect_equal(reported_turn(samples, 0, "head"), 10);
    expect_equal(reported_turn(samples, 1, "head"), 10);
    const JsonNode *quick =
        simulated("clips.json --target bedrock --clip c --over a --mask body --time 0");
    expect_equal(reported_turn(quick, 0, "head"), 40);
    expect_equal(
        reported_turn(
            simulated("clips.json --target bedrock --clip c --over a --mask head --time 0"), 0,
            "rightArm"),
        1);
}

TEST(synced_clips_stay_in_phase_even_when_one_joins_late)
{
    put_graph("'slow':{'type':'animation','clip':'slow','sync':'s'},'fast':{'type':'animation','"
              "clip':'fast','sync':'s'},"
              "'top':{'type':'blend','from':'slow','to':'fast','weight':'v.w'}");
    const JsonNode *samples = steered("0.6 v.w=0.5", times_every(0.13, 5));
    for (size_t i = 5; i < samples->count; i++)
        expect_near(reported_node(samples, i, "slow", "time"),
                    2 * reported_node(samples, i, "fast", "time"), 1e-5);
    /* Half of 0.5 rounds a second and half of 1. */
    expect_near(reported_node(samples, 7, "fast", "time") -
                    reported_node(samples, 6, "fast", "time"),
                0.75 * 0.13, 1e-5);
}

TEST(a_one_shot_hands_back_and_can_fire_again)
{
    put_graph(CLIP("a") CLIP("once") "'top':{'type':'switch','fade':0,'inputs':[{'node':'once','"
                                     "when':'v.go','once':true},'a']}");
    const JsonNode *samples = steered("1 v.go\n2 v.go=1", "0.9,1.25,1.7,2.1,3");
    static const double wanted[] = {10, 50, 10, 20, 10};
    EACH_ROW (i, wanted)
        expect_near(reported_turn(samples, i, "head"), wanted[i], 1e-6);
}

TEST(a_slot_plays_the_clip_that_is_put_in_it)
{
    put_graph(CLIP("a") "'s':{'type':'animation','slot':'act'},'top':{'type':'blend','from':'a','"
                        "to':'s','weight':'slot.act'}");
    const JsonNode *samples =
        steered("1 slot.act=once\n2 slot.act=b\n3 slot.act=none", "0.5,1.25,1.8,2.9,3");
    static const double wanted[] = {10, 50, 10, 20, 10};
    EACH_ROW (i, wanted)
        expect_near(reported_turn(samples, i, "head"), wanted[i], 1e-6);
}

TEST(a_node_without_weight_is_not_evaluated)
{
    put_graph(
        CLIP("a") "'x':{'type':'animation','clip':'b','speed':'v.seen=1; return 1;'},"
                  "'probe':{'type':'blend','from':'a','to':'x','weight':'v.w'}," CLIP(
                      "c") "'top':{'type':'blend','from':'probe','to':'c','weight':'v.seen'}");
    const JsonNode *samples = steered("1 v.w=1", "0.9,2");
    expect_equal(reported_turn(samples, 0, "head"), 10);
    expect_equal(reported_turn(samples, 1, "head"), 40);
}

TEST(root_motion_moves_the_entity_and_not_the_bone)
{
    put_graph("'top':{'type':'animation','clip':'dash','root_motion':'root'}");
    const JsonNode *samples = steered("", "2.625");
    expect_near(reported(samples, "0/entity/position/2"), 2 * 2.625, 1e-6);
    expect_equal(reported(samples, "0/bones/root/position/2"), 0);
    /* One tick's walk turns it west, and takes it a tenth of a block. */
    expect_near(reported(steered("0 speed=2 heading=90\n0.05 speed=0", "1"), "0/entity/position/0"),
                -2.1, 1e-6);
    expect_near(reported(samples, "0/bones/root/position/1"), 2.5, 1e-6);
}

TEST(a_fault_names_its_node)
{
    static const char *const cases[][2] = {
        {"'top':{'type':'switch','inputs':['x']},'x':{'type':'switch','inputs':['top']}",
         "node 'x': its input 'top' leads back to it"},
        {"'top':{'type':'animation','clip':'fats'}",
         "node 'top': there is no clip 'fats'; did you mean 'fast'?"},
        {CLIP("a") "'top':{'type':'blend','from':'a','to':'a','weight':1,'mask':['hed']}",
         "node 'top': the rig bedrock-player has no bone 'hed'"},
        {"'top':{'type':'animation','clip':'a','snyc':'x'}",
         "node 'top': there is no member 'snyc'"},
        {CLIP("a") "'top':{'type':'blend','from':'a','to':'a','weight':'1+'}",
         "node 'top': 'weight' is not valid Molang"},
        {"'top':{'type':'animation','clip':'a','speed':'entity.foward'}",
         "node 'top': there is no entity.foward; did you mean 'entity.forward'?"},
        {"'top':{'type':'blend'}", "node 'top': 'from' is missing"},
    };
    EACH_ROW (i, cases) {
        put_graph(cases[i][0]);
        const Run run = keybone("simulate g.json --time 0");
        expect_equal(run.status, 2);
        expect_contains(run.err, "g.json:1:");
        expect_contains(run.err, cases[i][1]);
    }
}

static const char *hero(void)
{
    put_file("inputs", "0.2 speed=5.6 look_yaw=50\n0.5 slot.upper=wave\n0.9 jump\n1.1 jump "
                       "heading=70\n1.9 speed=0 v.strike\n2.4 v.hit v.harm=0.5\n");
    return formatted("'%s/examples/hero/hero.graph.json' --inputs inputs",
                     path_from_environment("KEYBONE_SOURCE"));
}

TEST(the_result_does_not_depend_on_the_frame_rate)
{
    const JsonNode *sparse = simulated(formatted("%s --time 2.737,1.231", hero()));
    const JsonNode *dense =
        simulated(formatted("%s --time 2.737,1.231,%s", hero(), times_every(0.007, 3)));
    expect(json_same_meaning(sparse->first, dense->first));
    expect(json_same_meaning(sparse->first->next, dense->first->next));
    expect(reported_turn(sparse, 1, "root") != 0);
}

TEST(a_bake_plays_like_its_source_in_each_target)
{
    static const struct {
        TargetId target;
        const char *arm;
    } cases[] = {
        {TARGET_BEDROCK, "rightArm"}, {TARGET_MOVES, "right_arm"}, {TARGET_GECKOLIB, "rightArm"}};
    const JsonNode *source = simulated(formatted("%s --time %s", hero(), times_every(0.003, 3)));
    EACH_ROW (i, cases) {
        const Run run = keybone(formatted("simulate %s --time 3 --bake animation.b --to %s", hero(),
                                          target_get(cases[i].target)->name));
        const Clip *clip = clip_in(cases[i].target, run.out, "animation.b");
        double worst = 0;
        JSON_EACH (sample, source)
            for (size_t axis = 0; axis < AXIS_COUNT; axis++)
                worst =
                    fmax(worst,
                         fabs(played(clip, cases[i].arm, CHANNEL_ROTATION, reported(sample, "time"))
                                  .axis[axis] -
                              reported(sample, formatted("bones/rightArm/rotation/%zu", axis))));
        expect_near(worst, 0, 0.1);
        expect(clip_key_count(clip) < 1000);
    }
}

TEST(bad_inputs_are_refused_with_their_line)
{
    static const char *const cases[][2] = {
        {"1 sped=2", "did you mean 'speed'"},     {"speed=2", "a line starts with seconds"},
        {"1 speed=4,3", "decimals take a point"}, {"1 target=1,2", "X,Y,Z"},
        {"1 slot.x=a", "there is no slot.x"},     {"1 speed", "needs a value"}};
    put_graph("'top':{'type':'animation','clip':'a'}");
    EACH_ROW (i, cases) {
        put_file("inputs", formatted("# a comment\r\n%s\r\n", cases[i][0]));
        const Run run = keybone("simulate g.json --inputs inputs --time 1");
        expect_equal(run.status, 2);
        expect_contains(run.err, "inputs:2:1: ");
        expect_contains(run.err, cases[i][1]);
    }
}
