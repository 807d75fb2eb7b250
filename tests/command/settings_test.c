/* The commands that decide what later ones act on, and how. */
#include "support/files.h"
#include "support/script.h"

#define ARMS                                                                                       \
    "'left_arm': {'position': [1, 0, 0], 'scale': [1, 1, 1]}, 'Right_Arm': {'position': [2, 0, "   \
    "0]}"

TEST(a_selection_takes_globs_and_bones_with_no_keys)
{
    const EditCase rows[] = {
        {TARGET_MOVES, ARMS, "select *_ARM pos*; set _ 0 9", replaced(ARMS, "0, 0]", "0, 9]")},
        {TARGET_MOVES, ARMS, "select head rotation 1; key 1 2 3",
         ARMS ", 'head': {'rotation': {'1.0': [1, 2, 3]}}"},
        {TARGET_MOVES, ARMS, "select tail*; delete", FAILS("no bone of 'a' matches 'tail*'")},
        {TARGET_MOVES, ARMS, "select * colour", FAILS("there is no channel 'colour'")},
        {TARGET_MOVES, ARMS, "set 1 2", FAILS("usage: set X Y Z")},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_bones);
}

TEST(settings_reach_later_commands)
{
    static const EditCase rows[] = {
        {TARGET_BEDROCK, "'leg0': {'scale': 2}", "rig r.json; flip", "'leg1': {'scale': 2}"},
        {TARGET_BEDROCK, "'leg0': {'scale': 2}", "rig gone.json", FAILS("gone.json: cannot open")},
        {TARGET_BEDROCK, "'port': {'scale': 2}", "pair port starboard; flip",
         "'starboard': {'scale': 2}"},
        {TARGET_MOVES, "'b': {'scale': [1, 1, 1]}", "target bedrock; set 'v.a' _ _",
         "'b': {'scale': ['v.a', 1, 1]}"},
        {TARGET_MOVES, "'b': {'scale': [1, 1, 1]}", "target java",
         FAILS("there is no target 'java'")},
    };
    put_file("r.json",
             geometry_file(
                 "geometry.a",
                 "{'name': 'leg0', 'pivot': [-3, 6, 0]}, {'name': 'leg1', 'pivot': [3, 6, 0]}"));
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_bones);
}

TEST(a_negated_variable_changes_sign_in_a_mirror)
{
    Session *session = session_on_text(TARGET_BEDROCK, file_of_rotation("['v.lean + 1', 0, 0]"));
    perform(session, "var v.lean 10; negate v.lean; flip");
    MolangScope scope = session_scope(session);
    BoneValues head;
    clip_sample(session_clip(session), 0, &scope, NULL, &head);
    expect_vector(head.channel[CHANNEL_ROTATION], -9, 0, 0);
    molang_scope_free(&scope);
}
