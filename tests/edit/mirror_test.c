#include "support/files.h"
#include "support/script.h"

#define RIGHT "{'bones': {'head': {'rotation': [1, 2, 0]}}}"
#define LEFT "{'bones': {'head': {'rotation': [1, -2, 0]}}}"

TEST(a_flip_swaps_sides_and_a_second_one_restores_the_text)
{
    static const char *const rows[][2] = {
        {"'body': {'position': [1.50, 2, 3], 'rotation': [4, -5e0, 0.0], 'scale': [2, 3, 4]}",
         "'body': {'position': [-1.50, 2, 3], 'rotation': [4, 5e0, 0.0], 'scale': [2, 3, 4]}"},
        {"'left_fin1': {'rotation': [1, 2, 3]}, 'left_fin11': {'scale': 2}, 'right_fin1': "
         "{'scale': 3}",
         "'right_fin1': {'rotation': [1, -2, -3]}, 'right_fin11': {'scale': 2}, 'left_fin1': "
         "{'scale': 3}"},
        {"'b': {'rotation': {'1': {'pre': [0, 1, 0], 'post': [0, 'v.a', 't.x = 2; return t.x;']}}}",
         "'b': {'rotation': {'1': {'pre': [0, -1, 0], 'post': [0, '-(v.a)', 't.x = 2; return "
         "-(t.x);']}}}"},
    };
    EACH_ROW (i, rows) {
        expect_edit(&(EditCase){TARGET_BEDROCK, rows[i][0], "flip", rows[i][1]}, file_of_bones);
        expect_edit(&(EditCase){TARGET_BEDROCK, rows[i][1], "flip", rows[i][0]}, file_of_bones);
    }
}

TEST(a_mirrored_head_still_looks_at_its_target)
{
    const char *text =
        edited(TARGET_BEDROCK, file_of_rotation("[0, 'q.target_y_rotation + 5', 0]"), "flip");
    const Molang *yaw = clip_in(TARGET_BEDROCK, text, "a")
                            ->bones[0]
                            .channels[CHANNEL_ROTATION]
                            .keys[0]
                            .post.part[1]
                            .molang;
    MolangScope scope = {0};
    molang_vars_set(&scope.assigned, "query.target_y_rotation", (MolangValue){30, NULL});
    expect_equal(molang_evaluate(yaw, &scope), 25);
    molang_scope_free(&scope);
}

TEST(a_twin_is_added_once_and_replaced_only_by_force)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, "'a': " RIGHT ", 'z': {}", "mirror; clip a; mirror",
         "'a': " RIGHT ", 'a_left': " LEFT ", 'z': {}"},
        {TARGET_MOVES, "'a': " RIGHT, "mirror b", "'a': " RIGHT ", 'b': " LEFT},
        {TARGET_MOVES, "'a': " RIGHT ", 'a_left': " RIGHT, "mirror!",
         "'a': " RIGHT ", 'a_left': " LEFT},
        {TARGET_BEDROCK, "'a': {'sound_effects': {'0': {'effect': 'left', 'locator': 'left_paw'}}}",
         "flip", "'a': {'sound_effects': {'0': {'effect': 'left', 'locator': 'right_paw'}}}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clips);
}

TEST(one_number_for_a_whole_rotation_is_spelled_out)
{
    expect_edit(&(EditCase){TARGET_BEDROCK, "5", "flip", "[5, -5, -5]"}, file_of_rotation);
}

TEST(a_twin_that_differs_is_named_in_the_refusal)
{
    Session *session =
        session_on_text(TARGET_MOVES, file_of_clips("'a': " RIGHT ", 'a_left': " RIGHT));
    const char *before = perform(session, "clip a");
    const Outcome outcome = attempt(session, "mirror");
    expect_contains(outcome.message, "'a_left' is not the mirror of 'a'");
    expect_text(outcome.text, before);
}

TEST(symmetrize_names_pair_when_a_bone_has_no_twin)
{
    Session *session = session_on_text(TARGET_BEDROCK, file_of_bones("'port': {'scale': 2}"));
    expect_contains(attempt(session, "select port; symmetrize 0").message, "pair port BONE");
    expect_contains(perform(session, "pair port starboard; symmetrize 0"), "starboard");
}

TEST(symmetrize_says_when_the_phase_cannot_delay_molang)
{
    static const struct {
        const char *members, *molang;
        bool warns;
    } rows[] = {
        {"'animation_length': 1,", "math.sin(q.anim_time * 360)", false},
        {"'animation_length': 1,", "math.sin(q.modified_distance_moved)", true},
        {"", "math.sin(q.anim_time * 360)", true},
    };
    EACH_ROW (i, rows) {
        const char *file =
            file_of_clips(formatted("'a': {%s 'bones': {'left_leg': {'rotation': ['%s', 0, 0]}}}",
                                    rows[i].members, rows[i].molang));
        const Outcome outcome =
            attempt(session_on_text(TARGET_BEDROCK, file), "select left_leg; symmetrize 0.5");
        expect_contains(outcome.text, "right_leg");
        expect_equal(
            occurrences(outcome.notes, "the phase cannot delay the Molang of left_leg rotation"),
            rows[i].warns);
    }
}

TEST(symmetrize_warns_of_a_place_set_through_this_in_a_pair_that_is_off_centre)
{
    static const struct {
        double left_x;
        size_t warnings;
    } rows[] = {{2.5, 0}, {0.5, 1}};
    EACH_ROW (i, rows) {
        put_file("r.json", geometry_file("geometry.g",
                                         formatted("{'name': 'right_leg', 'pivot': [-2.5, 8, 7]}, "
                                                   "{'name': 'left_leg', 'pivot': [%g, 8, 7]}",
                                                   rows[i].left_x)));
        Session *session = session_on_text(
            TARGET_BEDROCK, file_of_bones("'right_leg': {'position': ['-2.5 - this', 0, 0]}"));
        const Outcome outcome = attempt(session, "rig r.json; select right_leg; symmetrize 0");
        expect_contains(outcome.text, "left_leg");
        expect_equal(occurrences(outcome.notes, "so left_leg may be 2 pixels off"),
                     rows[i].warnings);
    }
}

TEST(twins_under_parents_that_are_no_pair_get_a_warning)
{
    static const struct {
        const char *left_parent, *right_parent, *warning;
    } rows[] = {
        {"body", "body", NULL},
        {"left_arm", "right_arm", NULL},
        {"body", "head", "left_fin hangs from body but right_fin from head"},
        {"body", "", "left_fin hangs from body but right_fin from nothing"},
        {"left_ear", "right_ear", "left_ear hangs from body but right_ear from head"},
    };
    static const char *const scripts[] = {"select left_fin; symmetrize 0", "mirror", "flip",
                                          "symmetry 0; select left_fin; set 4 _ _",
                                          "select left_fin; copy; paste mirrored"};
    EACH_ROW (i, rows) {
        put_file("r.json", geometry_file("geometry.g",
                                         formatted("{'name': 'body'}, {'name': 'head'},"
                                                   "{'name': 'left_arm'}, {'name': 'right_arm'},"
                                                   "{'name': 'left_ear', 'parent': 'body'},"
                                                   "{'name': 'right_ear', 'parent': 'head'},"
                                                   "{'name': 'left_fin', 'parent': '%s'},"
                                                   "{'name': 'right_fin', 'parent': '%s'}",
                                                   rows[i].left_parent, rows[i].right_parent)));
        for (size_t j = 0; j < COUNT_OF(scripts); j++) {
            Session *session = session_on_text(
                TARGET_BEDROCK, file_of_bones("'left_fin': {'rotation': {'0.0': [1, 2, 3]}}"));
            const Outcome outcome = attempt(session, formatted("rig r.json; %s", scripts[j]));
            expect_contains(outcome.text, "right_fin");
            if (rows[i].warning)
                expect_contains(outcome.notes, rows[i].warning);
            else
                expect_lacks(outcome.notes, "hangs from");
        }
    }
}
