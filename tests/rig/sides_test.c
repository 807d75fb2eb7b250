#include "keybone/rig/sides.h"
#include "support/clips.h"

static const char *partner(PairingRules rules, const char *bones, const char *bone)
{
    Pairing *pairing =
        pairing_create(&rules, clip_of(TARGET_BEDROCK, formatted("{'bones': {%s}}", bones)));
    const char *name = arena_strdup(test_arena(), pairing_partner(pairing, bone));
    pairing_free(pairing);
    return name;
}

TEST(every_spelling_of_a_side_pairs)
{
    static const char *const rows[][2] = {
        {"wing_left", "wing_right"},
        {"claw_left_outer", "claw_right_outer"},
        {"Left_fin", "Right_fin"},
        {"leftear", "rightear"},
        {"earleft", "earright"},
        {"LeftEye", "RightEye"},
        {"plateLeftHip", "plateRightHip"},
        {"LEFT_HORN", "RIGHT_HORN"},
        {"hindPawL", "hindPawR"},
        {"lWing", "rWing"},
        {"lfoot", "rfoot"},
        {"fin_l", "fin_r"},
        {"L_fin", "R_fin"},
        {"BL2", "BR2"},
        {"left_leg12", "right_leg12"},
        {"vane_upleft", "vane_upright"},
    };
    EACH_ROW (i, rows) {
        const char *bones = formatted("'%s': {}, '%s': {}", rows[i][0], rows[i][1]);
        expect_text(partner((PairingRules){0}, bones, rows[i][0]), rows[i][1]);
        expect_text(partner((PairingRules){0}, bones, rows[i][1]), rows[i][0]);
    }
}

TEST(other_names_have_no_side)
{
    static const char *const rows[] = {"rear_door", "FLowerPot", "PROPELLER", "leg", "root",
                                       "lid",       "bright",    "upright",   "tail"};
    EACH_ROW (i, rows) {
        expect(bone_name_side(rows[i]) == SIDE_NONE);
        expect_text(partner((PairingRules){0}, formatted("'%s': {}", rows[i]), rows[i]), rows[i]);
    }
}

TEST(the_rig_decides_between_two_side_words)
{
    static const char *const twins[] = {"right_paw_left", "left_paw_left", "right_paw_right"};
    EACH_ROW (i, twins) {
        const Rig *rig = rig_of(formatted(
            "{'name': 'left_paw_right', 'pivot': [3, 0, 0]}, {'name': '%s', 'pivot': [-3, 0, 0]}",
            twins[i]));
        expect_text(partner((PairingRules){.rig = rig}, "", "left_paw_right"), twins[i]);
    }
}

TEST(pivots_and_parents_pair_numbered_bones_unless_the_user_does)
{
    const Rig *rig = rig_of("{'name': 'leg0', 'pivot': [-3, 6, 5]}, {'name': 'leg1', 'pivot': [3, "
                            "6, 5]}, {'name': 'leg2', 'pivot': [-3, 6, -5]},"
                            "{'name': 'toe0', 'parent': 'leg0', 'pivot': [-3, 0, 5]}, {'name': "
                            "'toe1', 'parent': 'leg1', 'pivot': [3.5, 0, 5]}");
    expect_text(partner((PairingRules){.rig = rig}, "", "leg0"), "leg1");
    expect_text(partner((PairingRules){.rig = rig}, "", "toe1"), "toe0");
    expect_text(partner((PairingRules){.rig = rig}, "", "leg2"), "leg2");
    const PairingRules told = {rig, false, &(BonePair){"leg2", "leg1"}, 1};
    expect_text(partner(told, "", "leg1"), "leg2");
    expect_text(partner(told, "", "leg0"), "leg0");
}

TEST(two_numbered_siblings_pair_about_a_shifted_centre)
{
    static const char body[] = "{'name': 'body', 'pivot': [10, 0, 0]}, {'name': 'leg0', "
                               "'parent': 'body', 'pivot': [7, 8, 4]}";
    static const char *const rows[][2] = {
        {"{'name': 'leg1', 'parent': 'body', 'pivot': [11, 8, 4]}", "leg1"},
        {"{'name': 'leg1', 'parent': 'body', 'pivot': [9, 8, 4]}", "leg0"},
        {"{'name': 'leg1', 'parent': 'body', 'pivot': [10, 8, 4]}", "leg0"},
        {"{'name': 'leg1', 'parent': 'body', 'pivot': [11, 9, 4]}", "leg0"},
        {"{'name': 'leg1', 'parent': 'body', 'pivot': [11, 8, -4]}", "leg0"},
        {"{'name': 'tail', 'parent': 'body', 'pivot': [11, 8, 4]}", "leg0"},
        {"{'name': 'leg1', 'pivot': [11, 8, 4]}", "leg0"},
        {"{'name': 'leg1', 'parent': 'body', 'pivot': [11, 8, 4]}, "
         "{'name': 'leg2', 'parent': 'body', 'pivot': [15, 8, 4]}",
         "leg0"},
    };
    EACH_ROW (i, rows) {
        const Rig *rig = rig_of(formatted("%s, %s", body, rows[i][0]));
        expect_text(partner((PairingRules){.rig = rig}, "", "leg0"), rows[i][1]);
    }
}

TEST(shifted_legs_pair_by_row_and_their_children_follow)
{
    const Rig *rig =
        rig_of("{'name': 'leg0', 'pivot': [-3, 6, 5]}, {'name': 'leg1', 'pivot': [1, 6, 5]},"
               "{'name': 'leg2', 'pivot': [-3, 6, -5]}, {'name': 'leg3', 'pivot': [1, 6, -5]},"
               "{'name': 'paw0', 'parent': 'leg0', 'pivot': [-3, 1, 5]},"
               "{'name': 'paw1', 'parent': 'leg1', 'pivot': [1, 1, 5]}");
    expect_text(partner((PairingRules){.rig = rig}, "", "leg1"), "leg0");
    expect_text(partner((PairingRules){.rig = rig}, "", "leg2"), "leg3");
    expect_text(partner((PairingRules){.rig = rig}, "", "paw0"), "paw1");
}

TEST(a_sided_bone_stays_only_if_a_certain_rig_lacks_its_partner)
{
    const Rig *rig = rig_of("{'name': 'left_hook', 'pivot': [4, 0, 0]}");
    expect_text(
        partner((PairingRules){.rig = rig, .rig_is_certain = true}, "'left_hook': {}", "left_hook"),
        "left_hook");
    expect_text(partner((PairingRules){.rig = rig}, "'left_hook': {}", "left_hook"), "right_hook");
    expect_text(
        partner((PairingRules){.rig = rig, .rig_is_certain = true}, "'left_ear': {}", "left_ear"),
        "right_ear");
}

TEST(clips_have_twin_names)
{
    static const char *const rows[][2] = {
        {"jab", "jab_left"},
        {"jab_alt", "jab_left_alt"},
        {"jab_right_alt", "jab_left_alt"},
        {"jab_left", "jab_right"},
        {"guard.left", "guard.right"},
        {"peekleft", "peekright"},
        {"use_mainhand:cup", "use_offhand:cup"},
        {"off_hand_eat", "main_hand_eat"},
    };
    EACH_ROW (i, rows)
        expect_text(clip_name_twin(test_arena(), rows[i][0]), rows[i][1]);
}
