/* Which bones of two rigs pair, and why. */
#include "keybone/rig/bone_map.h"
#include "support/clips.h"

#include <stdio.h>

/* Each bone is "NAME PARENT X Y Z", with ';' between them and '-' for no parent. It has a small
 * cube at its pivot, unless its name starts with '*'. */
static const Rig *sketch(const char *bones)
{
    Buffer list = {0};
    char *copy = arena_strdup(test_arena(), bones);
    char *rest = NULL;
    for (char *line = strtok_r(copy, ";", &rest); line; line = strtok_r(NULL, ";", &rest)) {
        char *words = NULL;
        const char *name = strtok_r(line, " ", &words);
        const char *parent = strtok_r(NULL, " ", &words);
        double at[AXIS_COUNT];
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            at[axis] = strtod(words, &words);
        buffer_add_listed(&list, ",", "{");
        buffer_printf(&list, "'name':'%s','pivot':[%g,%g,%g]", name + (name[0] == '*'), at[0],
                      at[1], at[2]);
        if (!text_equal(parent, "-"))
            buffer_printf(&list, ",'parent':'%s'", parent);
        if (name[0] != '*')
            buffer_printf(&list, ",'cubes':[{'origin':[%g,%g,%g],'size':[1,1,1]}]", at[0] - 0.5,
                          at[1] - 0.5, at[2] - 0.5);
        buffer_add(&list, "}");
    }
    return rig_of(kept(&list));
}

/* "SOURCE=DESTINATION/REASON" for each pair, in the source's order. */
static const char *pairs_of(const char *from, const char *onto, const char *correction)
{
    Strings corrections = {0};
    if (correction)
        strings_add(&corrections, correction);
    BoneMap map;
    Error error;
    Buffer text = {0};
    if (!bone_map_create(&map, sketch(from), sketch(onto), &corrections, &error))
        buffer_add(&text, error.message);
    for (size_t i = 0; map.rest_turns && i < map.from.rig->bone_count; i++) {
        const BoneLink link = map.from.links[i];
        if (link.partner != NOT_FOUND)
            buffer_add_listed(&text, " ",
                              formatted("%s=%s/%s", map.from.rig->bones[i].name,
                                        map.onto.rig->bones[link.partner].name,
                                        pair_reason_name(link.reason)));
    }
    bone_map_free(&map);
    strings_free(&corrections);
    return kept(&text);
}

TEST(names_pair_in_any_spelling)
{
    static const struct {
        const char *from, *onto, *reason;
    } rows[] = {
        {"Horn", "horn", "name"},
        {"left_arm", "armLeft", "spelling"},
        {"LeftForeArm", "forearm.L", "spelling"},
        {"l_ear", "EAR-LEFT", "spelling"},
        {"lleg", "leg_left", "spelling"},
        {"fin_top_left", "left_top_fin", "spelling"},
        {"fin", "fin_01", "spelling"},
        {"fin_left2", "fin2_l", "spelling"},
        {"left_calf", "LowerLegL", "synonym"},
        {"thigh_l", "leftLeg", "synonym"},
        {"front_leg_left", "left_arm", "synonym"},
        {"left_arm", "right_arm", NULL},
        {"left_ear", "left_horn", NULL},
        {"left_leg_fur", "left_leg", NULL},
        {"front_fin", "back_fin", NULL},
        {"bright", "b_r", NULL},
    };
    EACH_ROW (i, rows) {
        const char *pairs = pairs_of(formatted("body - 0 9 0; %s body 3 9 0", rows[i].from),
                                     formatted("body - 0 9 0; %s body 3 9 0", rows[i].onto), NULL);
        const char *wanted = "body=body/name";
        if (rows[i].reason)
            wanted = formatted("%s %s=%s/%s", wanted, rows[i].from, rows[i].onto, rows[i].reason);
        expect_text(pairs, wanted);
    }
}

#define BODY "body - 0 9 0;"
#define PAIRED_BODY "body=body/name "

TEST(bones_pair_by_their_place)
{
    static const struct {
        const char *from, *onto, *pairs;
    } rows[] = {
        /* Chains of 4 and 2, and of 2 and 6, pair the joints that are as far along. */
        {BODY "tail body 0 9 2; tail2 tail 0 9 4; tail3 tail2 0 9 6; tail4 tail3 0 9 8",
         BODY "tail1 body 0 9 2; tail2 tail1 0 9 6",
         PAIRED_BODY "tail=tail1/chain tail3=tail2/chain"},
        {BODY "neck body 0 10 0; neck2 neck 0 13 0",
         BODY "neck body 0 10 0; neck2 neck 0 11 0; neck3 neck2 0 12 0; neck4 neck3 0 13 0;"
              "neck5 neck4 0 14 0; neck6 neck5 0 15 0",
         PAIRED_BODY "neck=neck/chain neck2=neck4/chain"},
        /* A word names a joint, where a number only counts it. */
        {BODY "tail body 0 9 2; tail_mid tail 0 9 4; tail_tip tail_mid 0 9 6",
         BODY "tail body 0 9 2; tail_tip tail 0 9 6",
         PAIRED_BODY "tail=tail/name tail_tip=tail_tip/name"},
        /* The parents are paired. */
        {BODY "arm_l body 3 9 0; elbow_l arm_l 6 9 0", BODY "arm_l body 3 9 0; arm_l2 arm_l 5 9 0",
         PAIRED_BODY "arm_l=arm_l/name elbow_l=arm_l2/place"},
        /* A second bone at the hip is no knee. */
        {BODY "leg_l body 2 8 0; knee_l leg_l 2 4 0",
         BODY "leg_l body 2 8 0; leg_l2 leg_l 2 8 1; leg_l3 leg_l2 2 4 0",
         PAIRED_BODY "leg_l=leg_l/name knee_l=leg_l3/place"},
        /* Numbers that stand for other corners. */
        {BODY "leg0 body -2 4 4; leg1 body 2 4 4; leg2 body -2 4 -4; leg3 body 2 4 -4",
         BODY "leg0 body 2 4 -4; leg1 body -2 4 -4; leg2 body 2 4 4; leg3 body -2 4 4",
         PAIRED_BODY "leg0=leg3/place leg1=leg2/place leg2=leg1/place leg3=leg0/place"},
        /* A leg in the middle is as near to one as to the other. */
        {BODY "leg_left body 2 4 0", BODY "leg1 body 2 4 -4; leg3 body 2 4 4", "body=body/name"},
        /* Names that say nothing, or say it in another language. */
        {"bone - 0 9 0; bone2 bone 0 16 0; bone3 bone 4 12 0; bone4 bone -4 12 0",
         "cuerpo - 0 18 0; ala_a cuerpo -8 24 0; ala_b cuerpo 8 24 0; cabeza cuerpo 0 32 0",
         "bone=cuerpo/root bone2=cabeza/place bone3=ala_b/place bone4=ala_a/place"},
        /* One rig's "body" is its chest, and the other's is all of it. */
        {"*root - 0 0 0; body root 0 12 0", "*newt - 0 0 0; *body newt 0 6 0; torso body 0 12 0",
         "root=newt/root body=torso/place"},
    };
    EACH_ROW (i, rows)
        expect_text(pairs_of(rows[i].from, rows[i].onto, NULL), rows[i].pairs);
}

TEST(corrections_pair_and_unpair)
{
    static const char rig[] = BODY "ear body 0 12 0; horn body 0 14 0";
    static const char *const rows[][2] = {
        {"ear=horn", PAIRED_BODY "ear=horn/given"},
        {"EAR=", PAIRED_BODY "horn=horn/name"},
        {"=horn", PAIRED_BODY "ear=ear/name"},
    };
    EACH_ROW (i, rows)
        expect_text(pairs_of(rig, rig, rows[i][0]), rows[i][1]);
    expect_contains(pairs_of(rig, rig, "ear=hron"), "has no bone 'hron'; did you mean 'horn'?");
    expect_contains(pairs_of(rig, rig, "ear"), "'ear' is no pair");
    expect_contains(pairs_of(rig, rig, "="), "'=' is no pair");
}
