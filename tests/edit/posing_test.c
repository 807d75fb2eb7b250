/* turn, slide, reach and swivel, judged by where the bones end up in the world. */
#include "keybone/anim/fit.h"
#include "keybone/rig/base_clips.h"
#include "keybone/rig/vector.h"
#include "support/poses.h"

enum { ROUNDS = 240 };

static const char *const STILL = "'animation_length':1,'bones':{'body':{'position':[0,0,0]}}";

static const Vec3 ZERO = {{0}};

static Vec3 scaled(Vec3 vector, double factor)
{
    return vec3_add(ZERO, vector, factor);
}

static Vec3 unit(Vec3 vector)
{
    return scaled(vector, 1 / length_between(vector, ZERO));
}

/* Rodrigues' formula. */
static Vec3 turned(Vec3 point, Vec3 centre, Vec3 axis, double degrees)
{
    const double radians = degrees * M_PI / 180;
    const Vec3 arm = vec3_add(point, centre, -1);
    axis = unit(axis);
    Vec3 result = vec3_add(centre, arm, cos(radians));
    result = vec3_add(result, vec3_cross(axis, arm), sin(radians));
    return vec3_add(result, axis, vec3_dot(axis, arm) * (1 - cos(radians)));
}

static double random_time(void)
{
    static const double times[] = {0, 0.2, 0.5, 0.85};
    return RANDOM_ITEM(times);
}

static void expect_cube_turned(const Pose *before, const Pose *after, const char *bone,
                               const char *about, Vec3 axis, double degrees)
{
    Point old[CORNER_COUNT];
    Point new[CORNER_COUNT];
    const Vec3 centre = vector_of(pose_pivot(before, bone_place(before, about)));
    pose_cube(before, bone_place(before, bone), 0, old);
    pose_cube(after, bone_place(after, bone), 0, new);
    for (size_t k = 0; k < CORNER_COUNT; k++)
        expect_near(
            length_between(vector_of(new[k]), turned(vector_of(old[k]), centre, axis, degrees)), 0,
            0.002);
}

static void check_random_turn(Session *session, const char *bone)
{
    static const Vec3 key_axes[] = {{{-1, 0, 0}}, {{0, 1, 0}}, {{0, 0, -1}}};
    const double time = random_time();
    const double degrees = random_within(179);
    const size_t choice = random_below(AXIS_COUNT + 1);
    Vec3 axis = random_vector(1);
    const char *command = formatted("turn-about %s", vector_words(axis));
    if (choice < AXIS_COUNT) {
        axis = key_axes[choice];
        command = formatted("turn %c", "xyz"[choice]);
    }
    Pose *before = pose_at(session, time);
    perform(session, formatted("select %s rotation %g; %s %g", bone, time, command, degrees));
    Pose *after = pose_at(session, time);
    expect_cube_turned(before, after, bone, bone, axis, degrees);
    pose_free(before);
    pose_free(after);
}

TEST(turn_goes_about_the_models_axis_through_any_parents)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        test_name_row(round + 1);
        Session *session = random_chain(round % ALL_TARGET_COUNT, random_below(SCALES_UNEVEN), 60);
        check_random_turn(session, formatted("b%zu", random_below(RANDOM_BONES)));
    }
}

static Session *random_moves_player(void)
{
    static const char *const bones[] = {"root", "waist", "right_arm", "right_item"};
    Session *session = session_on_text(TARGET_MOVES, file_of_clips("'a':{'animation_length':1}"));
    for (size_t i = 0; i < COUNT_OF(bones); i++) {
        perform(session, formatted("select %s rotation 0; key %s", bones[i],
                                   vector_words(random_vector(80))));
        perform(session, formatted("select %s position 0; key %s", bones[i],
                                   vector_words(random_vector(2))));
    }
    perform(session, "select waist scale 0; key 1.2 0.8 1.1");
    return session;
}

TEST(the_waist_and_the_items_of_moves_are_posed_like_any_bone)
{
    for (size_t round = 0; round < 40; round++) {
        test_name_row(round + 1);
        Session *session = random_moves_player();
        check_random_turn(session, "right_arm");
        const Vec3 shift = random_vector(3);
        const Vec3 slid = vec3_add(world_pivot(session, "right_arm", 0.3), shift, 1);
        perform(session, formatted("select right_arm position 0.3; slide %s", vector_words(shift)));
        expect_near(length_between(world_pivot(session, "right_arm", 0.3), slid), 0, 0.001);

        perform(session, "select waist,right_arm rotation 0; offset 30 -20 10");
        const Vec3 goal = world_pivot(session, "right_item", 0);
        perform(session,
                formatted("undo; select right_item rotation 0; reach %s", vector_words(goal)));
        expect_near(length_between(world_pivot(session, "right_item", 0), goal), 0, 0.002);

        perform(session, "select waist scale 0; set 1 1 1");
        check_random_turn(session, "right_item");
    }
}

TEST(turn_has_the_sign_of_a_key_on_a_bone_with_no_parent)
{
    Session *session = biped(TARGET_BEDROCK, STILL);
    perform(session, "select body rotation 0; turn x 10; turn y 20; turn z 30");
    expect_vector(played(session_clip(session), "body", CHANNEL_ROTATION, 0), 10, 20, 30);
}

TEST(turn_goes_the_right_way_under_a_mirrored_parent)
{
    Session *session = biped(TARGET_BEDROCK, "'bones':{'body':{'scale':[-1,1,1]}}");
    for (int round = 0; round < 10; round++)
        check_random_turn(session, "shin_l");
}

TEST(a_bone_that_its_selected_parent_carries_is_not_turned_or_moved_twice)
{
    Session *session = biped(TARGET_BEDROCK, STILL);
    perform(session, "select thigh_l,shin_l rotation 0; turn x 90; slide 0 1 0");
    expect_near(length_between(world_pivot(session, "foot_l", 0), (Vec3){{2, 13, 11}}), 0, 0.001);
}

TEST(slide_moves_along_the_models_axes_through_any_parents)
{
    for (size_t round = 0; round < ROUNDS / 2; round++) {
        test_name_row(round + 1);
        Session *session = random_chain(round % ALL_TARGET_COUNT, random_below(SCALES_COUNT), 60);
        const double time = random_time();
        const Vec3 shift = random_vector(5);
        const Vec3 goal = vec3_add(world_pivot(session, "b4", time), shift, 1);
        perform(session, formatted("select b4 position %g; slide %s", time, vector_words(shift)));
        expect_near(length_between(world_pivot(session, "b4", time), goal), 0, 0.001);
    }
}

/* A point that the chain's last ancestors can put b5 at, since they just have. */
static Vec3 reachable_point(Session *session, size_t count, double time)
{
    for (size_t i = 0; i < count; i++)
        perform(session, formatted("select b%zu rotation; offset %s", RANDOM_BONES - 2 - i,
                                   vector_words(random_vector(50))));
    const Vec3 point = world_pivot(session, "b5", time);
    for (size_t i = 0; i < count; i++)
        perform(session, "undo");
    return point;
}

TEST(reach_puts_the_pivot_at_any_point_that_it_can_get_to)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        test_name_row(round + 1);
        Session *session = random_chain(round % ALL_TARGET_COUNT, random_below(SCALES_COUNT), 60);
        const size_t count = 1 + random_below(RANDOM_BONES - 1);
        const char *top = formatted("b%zu", RANDOM_BONES - 1 - count);
        const double time = random_time();
        const Vec3 goal = reachable_point(session, count, time);
        const Vec3 old_top = world_pivot(session, top, time);
        const Outcome outcome = attempt(session, formatted("select b5 rotation %g; reach %s %zu",
                                                           time, vector_words(goal), count));
        expect_near(length_between(world_pivot(session, "b5", time), goal), 0, 0.005);
        expect_near(length_between(world_pivot(session, top, time), old_top), 0, 1e-4);
        expect_lacks(outcome.notes, "out of reach");
    }
}

TEST(turn_and_reach_work_in_a_blockbench_project)
{
    for (size_t round = 0; round < 20; round++) {
        test_name_row(round + 1);
        Session *session = random_project(round % 2 ? "5.0" : "4.10", SCALES_EVEN, 60);
        check_random_turn(session, formatted("b%zu", random_below(RANDOM_BONES)));
        const size_t count = 1 + random_below(RANDOM_BONES - 1);
        const Vec3 goal = reachable_point(session, count, 0.2);
        perform(session,
                formatted("select b5 rotation 0.2; reach %s %zu", vector_words(goal), count));
        expect_near(length_between(world_pivot(session, "b5", 0.2), goal), 0, 0.005);
    }
}

TEST(with_a_falloff_reach_is_exact_and_the_keys_around_follow)
{
    const char *keys = "{'rotation':{'0':[0,0,0],'0.25':[0,0,0],'0.5':[0,0,0],'1':[0,0,0]}}";
    Session *session =
        biped(TARGET_BEDROCK, formatted("'bones':{'thigh_l':%s,'shin_l':%s}", keys, keys));
    perform(session, "falloff 0.5; select foot_l rotation 0.5; reach 2 4 -3");
    expect_near(length_between(world_pivot(session, "foot_l", 0.5), (Vec3){{2, 4, -3}}), 0, 0.001);
    const Clip *clip = session_clip(session);
    const double bend = played(clip, "shin_l", CHANNEL_ROTATION, 0.5).axis[0];
    expect(bend > 45);
    expect_near(played(clip, "shin_l", CHANNEL_ROTATION, 0.25).axis[0], bend / 2, 0.001);
    expect_vector(played(clip, "shin_l", CHANNEL_ROTATION, 1), 0, 0, 0);
}

TEST(reach_adds_to_molang_in_every_target_that_evaluates_it)
{
    for (TargetId target = 0; target < ALL_TARGET_COUNT; target++) {
        test_name_row(target + 1);
        Session *session = biped(target, "'animation_length':1,'bones':{'shin_l':{'rotation':"
                                         "['query.anim_time*20',0,0]}}");
        const char *script = "select foot_l rotation 0.5; reach 2 4 -3";
        if (!target_get(target)->molang) {
            expect_refused(session, script, "Molang");
            continue;
        }
        expect_equal(occurrences(perform(session, script), "query.anim_time*20"), 2);
        expect_near(length_between(world_pivot(session, "foot_l", 0.5), (Vec3){{2, 4, -3}}), 0,
                    0.001);
    }
}

/* Where the knee stands off the line from hip to foot. */
static Vec3 knee_side(Session *session, const char *hip, const char *knee, const char *foot)
{
    const Vec3 top = world_pivot(session, hip, 0);
    const Vec3 line = unit(vec3_add(world_pivot(session, foot, 0), top, -1));
    const Vec3 thigh = vec3_add(world_pivot(session, knee, 0), top, -1);
    return unit(vec3_add(thigh, line, -vec3_dot(thigh, line)));
}

TEST(a_knee_goes_on_bending_the_way_it_did)
{
    size_t bent = 0;
    for (size_t round = 0; round < ROUNDS / 2; round++) {
        test_name_row(round + 1);
        Session *session = random_chain(round % ALL_TARGET_COUNT, random_below(SCALES_UNEVEN), 60);
        const Vec3 side = knee_side(session, "b3", "b4", "b5");
        const Vec3 line =
            vec3_add(world_pivot(session, "b5", 0), world_pivot(session, "b3", 0), -1);
        const Vec3 shift =
            vec3_add(scaled(line, -0.1), random_vector(0.04), length_between(line, ZERO));
        const Outcome outcome =
            attempt(session, formatted("select b5 rotation 0; reach-by %s", vector_words(shift)));
        expect_text(outcome.message, "");
        /* A knee that is folded as far as it goes stands on neither side. */
        if (strstr(outcome.notes, "out of reach"))
            continue;
        bent++;
        expect(vec3_dot(side, knee_side(session, "b3", "b4", "b5")) > 0.99);
    }
    expect(bent > ROUNDS / 3);
}

TEST(a_straight_knee_bends_forward_an_elbow_backward_and_a_tail_upward)
{
    Session *session = biped(TARGET_BEDROCK, STILL);
    perform(session, "select hand rotation 0; reach 4 16 0");
    expect_near(length_between(world_pivot(session, "forearm", 0), (Vec3){{4, 19, 4}}), 0, 0.001);
    perform(session, "select foot_l rotation 0; reach 2 4 0");
    expect_near(knee_side(session, "thigh_l", "shin_l", "foot_l").axis[2], -1, 1e-4);
    perform(session, "select tail5 rotation 0; reach 0 13 12 5");
    expect(world_pivot(session, "tail2", 0).axis[1] > 16);
}

TEST(a_straight_knee_bends_as_its_nearest_bent_key_does)
{
    Session *session = biped(TARGET_BEDROCK, "'bones':{'shin_l':{'rotation':{'0':[0,0,0],"
                                             "'0.5':[-40,0,0],'1':[40,0,0]}}}");
    perform(session, "select foot_l rotation 0; reach 2 4 0");
    expect_near(knee_side(session, "thigh_l", "shin_l", "foot_l").axis[2], 1, 1e-4);
}

TEST(a_knee_that_is_modelled_a_little_to_one_side_still_bends_forward)
{
    Session *session = session_with_rig(
        TARGET_BEDROCK,
        "{'name':'body','pivot':[2,12,0]},{'name':'shin','parent':'body','pivot':[2.2,6,0]},"
        "{'name':'foot','parent':'shin','pivot':[2,0,0]}",
        STILL);
    perform(session, "select foot rotation 0; reach 2 4 0");
    expect(knee_side(session, "body", "shin", "foot").axis[2] < -0.99);
    expect_near(length_between(world_pivot(session, "foot", 0), (Vec3){{2, 4, 0}}), 0, 0.001);
}

TEST(swivel_swings_the_knee_round_and_leaves_the_foot)
{
    for (size_t round = 0; round < ROUNDS / 4; round++) {
        test_name_row(round + 1);
        Session *session = random_chain(TARGET_BEDROCK, random_below(SCALES_UNEVEN), 60);
        const Vec3 hip = world_pivot(session, "b3", 0.2);
        const Vec3 foot = world_pivot(session, "b5", 0.2);
        const Vec3 knee = turned(world_pivot(session, "b4", 0.2), hip, vec3_add(foot, hip, -1), 70);
        perform(session, "select b5 rotation 0.2; swivel 70");
        expect_near(length_between(world_pivot(session, "b5", 0.2), foot), 0, 0.002);
        expect_near(length_between(world_pivot(session, "b4", 0.2), knee), 0, 0.002);
    }
}

TEST(out_of_reach_it_gets_as_near_as_it_can_and_says_how_near)
{
    Session *session = biped(TARGET_BEDROCK, STILL);
    expect_contains(attempt(session, "select foot_l rotation 0; reach 2 12 -20").notes, "9 px");
    expect_near(length_between(world_pivot(session, "foot_l", 0), (Vec3){{2, 12, -11}}), 0, 0.001);
    /* The shin is a pixel longer than the thigh, so the foot cannot get to the hip. */
    expect_contains(attempt(session, "reach 2 11.75 0").notes, "0.75 px");
    expect_contains(attempt(session, "select tail5 rotation 0; reach 0 33 2 5").notes, "5 px");
}

TEST(out_of_reach_under_an_uneven_scale_it_is_the_nearest_point_of_an_ellipse)
{
    Session *session = biped(TARGET_BEDROCK, "'bones':{'body':{'scale':[1,1,2]}}");
    const Vec3 goal = {{2, -10, 25}};
    double nearest = INFINITY;
    for (int i = 0; i < 1600; i++)
        nearest = fmin(nearest, length_between(goal, (Vec3){{2, 12 - 11 * cos(i / 1000.0),
                                                             22 * sin(i / 1000.0)}}));
    perform(session, "select foot_l rotation 0; reach 2 -10 25");
    expect_near(length_between(world_pivot(session, "foot_l", 0), goal), nearest, 0.002);
}

TEST(a_long_chain_follows_a_moving_point_without_jitter)
{
    enum { FRAMES = 60 };
    for (int from_rest = 0; from_rest <= 1; from_rest++) {
        Session *session = biped(TARGET_BEDROCK, STILL);
        Vec3 middles[FRAMES];
        for (int i = 0; i < FRAMES; i++) {
            const double time = i / 100.0;
            const Vec3 goal = {{4 * sin(i / 10.0), 13 + 3 * cos(i / 10.0), 12 + sin(i / 7.0)}};
            perform(session,
                    formatted("select tail5 rotation %g; reach %s 5", time, vector_words(goal)));
            expect_near(length_between(world_pivot(session, "tail5", time), goal), 0, 0.002);
            middles[i] = world_pivot(session, "tail3", time);
            if (from_rest)
                perform(session, "undo");
        }
        /* The point's own second difference is about 0.04 px. */
        for (int i = 1; i + 1 < FRAMES; i++)
            expect_near(
                length_between(vec3_add(middles[i - 1], middles[i + 1], 1), scaled(middles[i], 2)),
                0, 0.1);
    }
}

TEST(pull_takes_a_point_of_the_bone_itself_to_the_goal)
{
    Session *session = biped(TARGET_BEDROCK, STILL);
    perform(session, "select forearm rotation 0; pull 4 12 0 5 19 -6");
    expect_near(length_between(world_pivot(session, "hand", 0), (Vec3){{5, 19, -6}}), 0, 0.001);
}

TEST(new_angles_are_those_nearest_to_the_neighbouring_keys)
{
    static const struct {
        const char *keys, *command;
        Vec3 wanted;
    } cases[] = {
        {"'0':[170,0,0],'1':[170,0,0]", "turn x 20", {{190, 0, 0}}},
        {"'0':[0,720,0],'1':[0,740,0]", "turn y 100", {{0, 830, 0}}},
        {"'0':[0,0,0],'0.5':[150,0,0],'1':[0,0,0]", "turn x 150", {{-60, 0, 0}}},
        {"'0':[0,0,0],'0.5':[0,0,720]", "turn z 5", {{0, 0, 725}}},
        {"'0':[10,80,20],'1':[10,80,20]", "turn-about 0.342020 0.939693 0 10", {{10, 90, 20}}},
    };
    EACH_ROW (i, cases) {
        Session *session =
            biped(TARGET_BEDROCK, formatted("'bones':{'body':{'rotation':{%s}}}", cases[i].keys));
        perform(session, formatted("select body rotation 0.5; %s", cases[i].command));
        const Vec3 angles = played(session_clip(session), "body", CHANNEL_ROTATION, 0.5);
        expect_near(vec3_distance(angles, cases[i].wanted), 0, 0.002);
    }
}

TEST(molang_keeps_its_expression)
{
    const char *bones = "'bones':{'body':{'rotation':['math.sin(q.anim_time*90)*20',0,0]}}";
    Session *session = biped(TARGET_BEDROCK, formatted("'animation_length':2,%s", bones));
    const char *text = perform(session, "select body rotation 1; turn x 10");
    expect_equal(occurrences(text, "math.sin(q.anim_time*90)*20"), 2);
    expect_near(played(session_clip(session), "body", CHANNEL_ROTATION, 1).axis[0], 30, 1e-3);

    /* A timed key would end this clip, which has no length. */
    session = biped(TARGET_BEDROCK, bones);
    perform(session, "select body rotation 1; turn x 10");
    expect_near(played(session_clip(session), "body", CHANNEL_ROTATION, 3).axis[0], -10, 1e-3);
}

TEST(posing_respects_auto_key_symmetry_and_falloff)
{
    Session *session = biped(TARGET_BEDROCK, "'bones':{'body':{'rotation':{'0':[0,0,0],"
                                             "'0.25':[0,0,0],'0.5':[0,0,0],'1':[0,0,0]}}}");
    const bool auto_key = false;
    session->host.auto_key = &auto_key;
    expect_refused(session, "select body rotation 0.4; turn x 10", "auto-key is off");
    perform(session, "falloff 0.5; select body rotation 0.5; turn x 10; falloff off");
    expect_vector(played(session_clip(session), "body", CHANNEL_ROTATION, 0.25), 5, 0, 0);
    session->host.auto_key = NULL;
    perform(session, "symmetry on; select foot_l rotation 0; reach 4 4 -2");
    expect_near(length_between(world_pivot(session, "foot_r", 0), (Vec3){{-4, 4, -2}}), 0, 0.001);
}

static const BaseClips *given_base(void *context)
{
    return context;
}

TEST(the_base_counts_only_after_an_exclamation_mark)
{
    BaseClip lowered = {
        named_clip("low", TARGET_BEDROCK, "{'bones':{'body':{'position':[0,-3,0]}}}"), 1, NULL,
        NULL};
    const MolangScope scope = {0};
    BaseClips base = {.list = {.items = &lowered, .count = 1}, .place = 1, .scope = &scope};
    Session *session = biped(TARGET_BEDROCK, STILL);
    session->host = (SessionHost){.shown_base = given_base, .context = &base};
    perform(session, "select foot_l rotation 0; reach 2 3 1");
    expect_near(world_pivot(session, "foot_l", 0).axis[1], 3, 0.001);
    perform(session, "reach! 2 3 1");
    expect_near(world_pivot(session, "foot_l", 0).axis[1], 6, 0.001);
}

TEST(what_cannot_be_posed_is_refused)
{
    static const struct {
        const char *script, *message;
    } cases[] = {
        {"select fot_l rotation 0; turn x 5", "the rig has no bone 'fot_l'"},
        {"select body rotation 0; reach 0 0 0", "has no parent"},
        {"select foot_l,hand rotation 0; reach 0 0 0", "select only the end"},
        {"select foot_l rotation 0; reach 0 0 0 1.5", "not a number of bones"},
        {"select foot_l rotation 0; reach 0 0 0 2 flat", "'flat' is not one of level"},
        {"select foot_l rotation 0; pull 0 0 0 1 1 1 level", "not a number of bones"},
        {"select foot_l rotation 0; turn-about 0 0 0 5", "no direction"},
        {"select hand rotation 0; reach 0 0 0", "scaled to 0"},
        {"select hand rotation 0; ground", "scaled to 0"},
        {"select tail1 rotation 0; ground", "no cube"},
        {"select foot_l rotation 0; pin", "needs a range"},
        {"select foot_l rotation 2..3; pin", "holds nothing"},
    };
    EACH_ROW (i, cases) {
        Session *session =
            biped(TARGET_BEDROCK, "'animation_length':1,'bones':{'arm':{'scale':[0,1,1]}}");
        expect_refused(session, cases[i].script, cases[i].message);
    }
}

TEST(a_level_reach_only_shifts_the_bone)
{
    for (size_t round = 0; round < 48; round++) {
        test_name_row(round + 1);
        Session *session = random_chain(round % ALL_TARGET_COUNT, random_below(SCALES_UNEVEN), 60);
        Pose *before = pose_at(session, 0.2);
        perform(session,
                formatted("select b4 rotation 0.2; reach-by %s %s", vector_words(random_vector(2)),
                          round % 2 ? "level" : "3 level"));
        Pose *after = pose_at(session, 0.2);
        const size_t bone = bone_place(before, "b4");
        const Vec3 shift =
            vec3_add(vector_of(pose_pivot(after, bone)), vector_of(pose_pivot(before, bone)), -1);
        expect(length_between(shift, ZERO) > 0.01);
        Point old[CORNER_COUNT];
        Point new[CORNER_COUNT];
        pose_cube(before, bone, 0, old);
        pose_cube(after, bone, 0, new);
        for (size_t k = 0; k < CORNER_COUNT; k++)
            expect_near(length_between(vector_of(new[k]), vec3_add(vector_of(old[k]), shift, 1)), 0,
                        0.002);
        pose_free(before);
        pose_free(after);
    }
}
