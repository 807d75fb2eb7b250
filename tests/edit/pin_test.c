/* pin, plant, ground and feet, judged by where the bones end up in the world. */
#include "keybone/anim/fit.h"
#include "keybone/edit/gait.h"
#include "support/poses.h"

/* The body dips by 2 to 3 px, and the legs swing in turn. */
static const char *const WALK =
    "'loop':true,'animation_length':1,'bones':{"
    "'body':{'position':{'0':[0,-3,0],'0.25':[0,-2,0],'0.5':[0,-3,0],"
    "'0.75':[0,-2,0],'1':[0,-3,0]}},"
    "'thigh_l':{'rotation':{'0':[-50,0,0],'0.5':[-10,0,0],'1':[-50,0,0]}},"
    "'shin_l':{'rotation':{'0':[60,0,0],'0.5':[60,0,0],'0.75':[110,0,0],'1':[60,0,0]}}}";

/* The worst of a bone's distances from its place, in pixels, and from its orientation, in tens of
 * degrees. The range is of time played, in a loop of 1 s. */
static double worst_miss(Session *session, const char *name, const Pose *start, Times range,
                         double speed)
{
    const size_t bone = bone_place(start, name);
    Pose *pose = pose_at(session, 0);
    MolangScope scope = session_scope(session);
    double worst = 0;
    for (long ms = lround(range.from * 1000); ms <= lround(range.to * 1000); ms++) {
        const double time = (double)ms / 1000;
        scope.life_time = time;
        pose_play(pose, session_clip(session), ms > 1000 ? time - 1 : time, &scope);
        Vec3 place = vector_of(pose_pivot(start, bone));
        place.axis[2] += 16 * speed * (time - range.from);
        worst = fmax(worst, length_between(vector_of(pose_pivot(pose, bone)), place));
        worst = fmax(worst,
                     rotation_distance(pose_rotation(pose, bone), pose_rotation(start, bone)) / 10);
    }
    molang_scope_free(&scope);
    pose_free(pose);
    return worst;
}

static void expect_pinned(Session *session, const char *bone, Times range, double speed,
                          const char *count)
{
    Pose *start = pose_at(session, range.from);
    const Outcome outcome = attempt(session, formatted("select %s rotation %g..%g; pin %g %s", bone,
                                                       range.from, range.to, speed, count));
    expect_text(outcome.message, "");
    expect_lacks(outcome.notes, "strays");
    expect_near(worst_miss(session, bone, start, range, speed), 0, 0.01);
    pose_free(start);
}

/* The furthest that the bone moves in a millisecond, the seam included. */
static double largest_step(Session *session, const char *bone)
{
    double largest = 0;
    Vec3 before = world_pivot(session, bone, 0.999);
    for (int ms = 0; ms < 1000; ms++) {
        const Vec3 now = world_pivot(session, bone, ms / 1000.0);
        largest = fmax(largest, length_between(before, now));
        before = now;
    }
    return largest;
}

static size_t key_count(Session *session, const char *bone, ChannelKind kind)
{
    const Bone *keyed = clip_find_bone(session_clip(session), bone);
    return keyed ? keyed->channels[kind].count : 0;
}

TEST(pin_holds_a_bone_of_any_chain_in_any_target)
{
    for (size_t round = 0; round < 48; round++) {
        test_name_row(round + 1);
        const TargetId target = round % ALL_TARGET_COUNT;
        Session *session = random_chain(target, random_below(SCALES_COUNT), 15);
        const double from = (double)random_below(95) / 100;
        Times range = {TIMES_RANGE, from, from + 0.1 + (double)random_below(20) / 100};
        if (session_clip(session)->loop != LOOP_ON)
            range.to = fmin(range.to, 1);
        const double speed = random_within(0.3);
        Pose *before = pose_at(session, fmod(range.to + 0.35, 1));
        expect_pinned(session, "b5", range, speed, formatted("%zu", random_below(5)));
        const Vec3 far_away = world_pivot(session, "b5", fmod(range.to + 0.35, 1));
        expect_near(length_between(far_away, vector_of(pose_pivot(before, 5))), 0, 0.1);
        pose_free(before);
    }
}

TEST(pin_and_ground_work_in_a_blockbench_project)
{
    for (size_t round = 0; round < 8; round++) {
        test_name_row(round + 1);
        Session *session = random_project(round % 2 ? "5.0" : "4.10", SCALES_UNEVEN, 15);
        expect_pinned(session, "b5", (Times){TIMES_RANGE, 0.3, 0.6}, random_within(0.3), "");
        perform(session, "select b5 position 0.9; ground");
        expect_near(cube_bottom(session, "b5", 0.9), 0, 0.001);
    }
}

TEST(pin_does_not_spin_a_joint_whose_angles_pass_a_half_turn)
{
    Session *session =
        biped(TARGET_BEDROCK,
              "'animation_length':1,'bones':{'body':{'rotation':{'0':[0,0,0],'1':[0,-300,0]}},"
              "'hand':{'rotation':[0,720,0]}}");
    expect_pinned(session, "hand", (Times){TIMES_RANGE, 0, 1}, 0, "0");
    for (int i = 0; i <= 10; i++) {
        const Vec3 angles = played(session_clip(session), "hand", CHANNEL_ROTATION, i / 10.0);
        expect_near(vec3_distance(angles, (Vec3){{0, 720 + 30.0 * i, 0}}), 0, 0.1);
    }
}

TEST(pin_holds_an_item_of_moves_while_the_waist_turns)
{
    Session *session = session_on_text(
        TARGET_MOVES, file_of_clips("'a':{'animation_length':1,'bones':{"
                                    "'root':{'position':{'0':[0,0,0],'1':[0,-2,-1]}},"
                                    "'waist':{'rotation':{'0':[0,0,0],'1':[10,30,0]}},"
                                    "'right_arm':{'rotation':[-60,10,20]},"
                                    "'right_item':{'rotation':[20,30,40]}}}"));
    expect_pinned(session, "right_item", (Times){TIMES_RANGE, 0.1, 0.7}, 0, "");
}

TEST(pin_blends_out_and_keeps_the_loop_closed_wherever_the_range_is)
{
    static const Times ranges[] = {{TIMES_RANGE, 0, 0.5},     {TIMES_RANGE, 0.2, 0.6},
                                   {TIMES_RANGE, 0.6, 1},     {TIMES_RANGE, 0.8, 1.2},
                                   {TIMES_RANGE, 0.55, 0.95}, {TIMES_RANGE, 0.05, 0.95}};
    EACH_ROW (i, ranges) {
        Session *session = biped(TARGET_BEDROCK, WALK);
        expect_pinned(session, "foot_l", ranges[i], 0.3, "");
        expect(largest_step(session, "foot_l") < 0.1);
        expect(largest_step(session, "shin_l") < 0.1);
        expect_near(
            length_between(world_pivot(session, "foot_l", 0), world_pivot(session, "foot_l", 1)), 0,
            0.001);
        expect_equal(session_clip(session)->length, 1);
        expect_equal(key_count(session, "thigh_l", CHANNEL_POSITION), 0);
    }
}

TEST(pin_needs_every_key_that_it_writes_and_changes_nothing_the_second_time)
{
    const Times range = {TIMES_RANGE, 0, 0.5};
    Session *session = biped(TARGET_BEDROCK, WALK);
    Pose *start = pose_at(session, 0);
    const char *text = perform(session, "select foot_l rotation 0..0.5; pin 0.5");
    expect_text(perform(session, "pin 0.5"), text);
    const size_t count = key_count(session, "shin_l", CHANNEL_ROTATION);
    expect(count > 5 && count < 25);
    for (size_t i = 1; i < count; i++) {
        const Bone *shin = clip_find_bone(session_clip(session), "shin_l");
        const double time = shin->channels[CHANNEL_ROTATION].keys[i].time;
        if (time > range.to)
            break;
        perform(session, formatted("select shin_l rotation %g; delete", time));
        expect(worst_miss(session, "foot_l", start, range, 0.5) > 0.009);
        perform(session, "undo");
    }
    pose_free(start);
}

TEST(pin_leaves_the_curves_outside_its_blends_as_they_played)
{
    static const struct {
        TargetId target;
        const char *curve;
    } cases[] = {{TARGET_BEDROCK, "lerp catmullrom"}, {TARGET_MOVES, "ease easeInOutSine"},
                 {TARGET_MOVES, "lerp catmullrom"},   {TARGET_GECKOLIB, "ease easeOutBack"},
                 {TARGET_PAL, "lerp bezier"},         {TARGET_BEDROCK, "lerp step"}};
    EACH_ROW (i, cases) {
        Session *session = biped(cases[i].target, WALK);
        const char *text =
            perform(session, formatted("select shin_l rotation; %s", cases[i].curve));
        const Clip *before = clip_in(cases[i].target, text, "a");
        expect_pinned(session, "foot_l", (Times){TIMES_RANGE, 0.2, 0.4}, 0, "");
        const Clip *after = session_clip(session);
        expect_near(largest_gap(before, after, "shin_l", CHANNEL_ROTATION, 0, 0.2), 0, 0.1);
        expect_near(largest_gap(before, after, "shin_l", CHANNEL_ROTATION, 0.6, 0.999), 0, 0.1);
    }
}

TEST(pin_adds_to_molang_and_says_when_the_leg_is_too_short)
{
    Session *session =
        biped(TARGET_BEDROCK, "'loop':true,'animation_length':1,'bones':{'thigh_l':{'rotation':"
                              "['math.sin(q.anim_time*360)*20',0,0]}}");
    const Outcome outcome = attempt(session, "select foot_l rotation 0..0.5; pin 0.5");
    /* The foot ends 4 px behind the hip and 11 px below it, and the leg is 11 px long. */
    expect_contains(outcome.notes,
                    "out of reach, so thigh_l leaves its place by up to 0.7 px, at 0.5 s");
    expect_equal(occurrences(outcome.text, "math.sin(q.anim_time*360)*20"),
                 key_count(session, "thigh_l", CHANNEL_ROTATION));
}

static Gait gait_of(Session *session)
{
    Gait gait;
    Error error;
    require(gait_measure(&(Posing){.session = session}, NULL, &gait, &error), "it has no gait");
    return gait;
}

static Session *stiff_walker(void)
{
    return session_on_text(
        TARGET_MOVES,
        file_of_clips("'a':{'loop':true,'animation_length':1,'bones':{"
                      "'right_leg':{'rotation':{'0':[-30,0,0],'0.5':[30,0,0],'1':[-30,0,0]}},"
                      "'left_leg':{'rotation':{'0':[30,0,0],'0.5':[-30,0,0],'1':[30,0,0]}}}}"));
}

/* Follows whichever corner of the bone's cube is lowest, a millisecond at a time. Gives the
 * furthest that it gets from its place on ground that passes at that speed, or from the ground's
 * level. */
static double worst_slip(Session *session, const char *bone, Times range, double speed)
{
    Vec3 slip = {{0}};
    Point before[CORNER_COUNT];
    size_t lowest = NOT_FOUND;
    double worst = 0;
    for (long ms = lround(range.from * 1000); ms <= lround(range.to * 1000); ms++) {
        Point now[CORNER_COUNT];
        Pose *pose = pose_at(session, (double)ms / 1000);
        pose_cube(pose, bone_place(pose, bone), 0, now);
        pose_free(pose);
        if (lowest != NOT_FOUND) {
            slip =
                vec3_add(slip, vec3_add(vector_of(now[lowest]), vector_of(before[lowest]), -1), 1);
            slip.axis[2] -= 16 * speed / 1000;
        }
        lowest = 0;
        for (size_t k = 0; k < CORNER_COUNT; k++) {
            before[k] = now[k];
            if (now[k].axis[1] < now[lowest].axis[1])
                lowest = k;
        }
        slip.axis[1] = (double)now[lowest].axis[1];
        worst = fmax(worst, length_between(slip, (Vec3){{0}}));
    }
    return worst;
}

TEST(plant_keeps_the_sole_of_a_leg_without_a_knee_on_the_ground_and_leaves_the_body)
{
    const Times range = {TIMES_RANGE, 0, 0.5};
    Session *session = stiff_walker();
    expect(worst_slip(session, "right_leg", range, 1.5) > 0.5);
    perform(session, "select right_leg rotation 0..0.5; plant 1.5");
    expect_near(worst_slip(session, "right_leg", range, 1.5), 0, 0.03);
    expect(!clip_find_bone(session_clip(session), "root"));
    expect(largest_step(session, "right_leg") < 0.03);
}

TEST(plant_keeps_the_roll_of_a_foot_and_shares_the_correction_between_both_ends)
{
    const Times range = {TIMES_RANGE, 0, 0.5};
    for (TargetId target = 0; target < ALL_TARGET_COUNT; target++) {
        test_name_row(target + 1);
        Session *session = biped(target, WALK);
        Pose *before[] = {pose_at(session, 0), pose_at(session, 0.5)};
        perform(session, "select thigh_l rotation 0..0.5; plant 0.5");
        expect_near(worst_slip(session, "foot_l", range, 0.5), 0, 0.03);
        double shifts[2];
        for (size_t end = 0; end < 2; end++) {
            Pose *after = pose_at(session, 0.5 * (double)end);
            const size_t foot = bone_place(after, "foot_l");
            expect_near(
                rotation_distance(pose_rotation(after, foot), pose_rotation(before[end], foot)), 0,
                0.1);
            shifts[end] =
                (double)(pose_pivot(after, foot).axis[2] - pose_pivot(before[end], foot).axis[2]);
            pose_free(after);
            pose_free(before[end]);
        }
        expect(fabs(shifts[0]) > 0.5);
        expect_near(shifts[0], -shifts[1], 0.05);
    }
}

/* The left foot goes back 8 px in 0.5 s with a small bounce, and scrapes forward through the
 * ground. */
static const char *const SHUFFLE =
    "'loop':true,'animation_length':1,'bones':{'body':{'position':[0,-2,0]},"
    "'thigh_r':{'position':[0,6,0]},"
    "'thigh_l':{'position':{'0':[0,2,-4],'0.1':[0,2,-2.4],'0.15':[0,2.3,-1.6],'0.2':[0,2,-0.8],"
    "'0.5':[0,2,4],'0.75':[0,1,0],'1':[0,2,-4]}}}";

TEST(a_foot_that_scrapes_forward_is_not_planted_there_but_lifted)
{
    Session *session = biped(TARGET_BEDROCK, SHUFFLE);
    expect_text(attempt(session, "feet").notes,
                "the walk implies 1 block a second\n"
                "foot_l slides 0 px and sinks 1 px, down at 0..0.5; it drags 16 px between steps\n"
                "foot_r never stands on the ground: it stays 4 px above it\n");
    expect_contains(attempt(session, "plant").notes, "and sinks 0 px (was 1)");
    expect_near(worst_slip(session, "foot_l", (Times){TIMES_RANGE, 0, 0.5}, 1), 0, 0.03);
    for (int ms = 500; ms < 1000; ms += 5) {
        expect(cube_bottom(session, "foot_l", ms / 1000.0) > -0.04);
        expect_near(world_pivot(session, "foot_l", ms / 1000.0).axis[2], 12 - 0.016 * ms, 0.2);
    }
}

TEST(planting_a_planted_walk_changes_nothing)
{
    Session *session = stiff_walker();
    const char *text = perform(session, "plant 1.5");
    expect(key_count(session, "left_leg", CHANNEL_POSITION) > 0);
    expect_text(perform(session, "plant 1.5"), text);
}

TEST(plant_leaves_a_foot_that_takes_no_step)
{
    Session *session = biped(TARGET_BEDROCK, replaced(SHUFFLE, "[0,6,0]", "[0,2,0]"));
    expect_contains(attempt(session, "plant 1").notes, "foot_r takes no step");
    expect(!clip_find_bone(session_clip(session), "shin_r"));
}

TEST(a_walk_of_tiny_steps_still_has_its_swings)
{
    Session *session = biped(
        TARGET_BEDROCK, "'loop':true,'animation_length':1,'bones':{'thigh_r':{'position':[0,3,0]},"
                        "'thigh_l':{'position':{'0':[0,0,0],'0.5':[0,0,0.4],'1':[0,0,0]}}}");
    expect_contains(attempt(session, "feet").notes, "foot_l slides 0 px, down at 0..0.5\n");
}

TEST(live_symmetry_plants_the_twin_too)
{
    Session *session = stiff_walker();
    perform(session, "symmetry 0.5; select right_leg rotation 0..0.5; plant 1.5");
    expect_near(worst_slip(session, "left_leg", (Times){TIMES_RANGE, 0.5, 1}, 1.5), 0, 0.03);
}

TEST(plant_bends_the_whole_of_a_leg_with_three_joints)
{
    Session *session = session_with_rig(
        TARGET_BEDROCK,
        "{'name':'body'},{'name':'thigh','parent':'body','pivot':[2,12,0]},"
        "{'name':'shin','parent':'thigh','pivot':[2,7,-4]},"
        "{'name':'hock','parent':'shin','pivot':[2,2,1]},"
        "{'name':'paw','parent':'hock','pivot':[2,1,0],'cubes':[{'origin':[1,0,-2],'size':[2,1,3]}]"
        "},"
        "{'name':'other','parent':'body','cubes':[{'origin':[-3,0,-1],'size':[2,8,2]}]}",
        "'animation_length':1");
    perform(session, "select paw rotation 0..0.5; plant 1");
    expect_near(worst_slip(session, "paw", (Times){TIMES_RANGE, 0, 0.5}, 1), 0, 0.03);
    expect(key_count(session, "thigh", CHANNEL_ROTATION) > 1);
    expect_equal(key_count(session, "thigh", CHANNEL_POSITION), 0);
    expect(!clip_find_bone(session_clip(session), "body"));
}

TEST(feet_says_where_its_figures_are_not_those_of_the_game)
{
    static const struct {
        const char *members, *clock, *note;
    } cases[] = {
        {"", "q.anim_time", "its first 4 s are measured"},
        {"", "q.modified_distance_moved", "only the clock runs here"},
        {"'anim_time_update':'q.modified_distance_moved',", "q.anim_time",
         "one unit of that clock"},
    };
    EACH_ROW (i, cases) {
        const char *clip = formatted(
            "%s'bones':{'thigh_l':{'position':[0,0,'%s*8']},'thigh_r':{'position':[0,3,0]}}",
            cases[i].members, cases[i].clock);
        expect_contains(attempt(biped(TARGET_BEDROCK, clip), "feet").notes, cases[i].note);
    }
}

TEST(a_tuft_that_trails_behind_a_paw_is_no_foot)
{
    Gait gait = gait_of(session_with_rig(
        TARGET_BEDROCK,
        "{'name':'leg','pivot':[3,8,0],'cubes':[{'origin':[2,2,-1],'size':[2,6,2]}]},"
        "{'name':'paw','parent':'leg','cubes':[{'origin':[2,0,-2],'size':[2,2,3]}]},"
        "{'name':'tuft','parent':'leg','cubes':[{'origin':[3,0,4],'size':[0,2,3]}]}",
        "'animation_length':1"));
    require(gait.feet.count == 1, "it has %zu feet", gait.feet.count);
    expect_text(gait.feet.items[0].bone->name, "paw");
    gait_free(&gait);
}

TEST(a_foot_on_a_leg_without_a_knee_is_pinned_without_turning_the_body)
{
    Session *session = session_with_rig(
        TARGET_BEDROCK,
        "{'name':'body'},{'name':'leg','parent':'body','pivot':[2,8,0]},"
        "{'name':'foot','parent':'leg','pivot':[2,1,0],"
        "'cubes':[{'origin':[1,0,-2],'size':[2,1,3]}]},"
        "{'name':'other','parent':'body','cubes':[{'origin':[-3,0,-1],'size':[2,8,2]}]}",
        "'animation_length':1,'bones':{'leg':{'rotation':[-20,0,0]}}");
    expect_pinned(session, "foot", (Times){TIMES_RANGE, 0, 0.5}, 0.5, "");
    expect(!clip_find_bone(session_clip(session), "body"));
}

TEST(a_planted_foot_no_longer_slides_or_sinks_and_implies_its_speed)
{
    Session *session = biped(TARGET_BEDROCK, WALK);
    perform(session, "select foot_l rotation 0..0.5; plant 0.75; "
                     "select thigh_l,shin_l,foot_l; symmetrize 0.5");
    for (int ms = 0; ms <= 500; ms += 10)
        expect_near(cube_bottom(session, "foot_l", ms / 1000.0), 0, 0.015);
    expect(largest_step(session, "foot_l") < 0.1);
    Gait gait = gait_of(session);
    expect_near(gait.implied_speed, 0.75, 0.01);
    gait_free(&gait);
}

TEST(feet_measures_the_speed_and_the_slide)
{
    /* The left foot goes back 8 px in 0.5 s. The right goes 4 px in 0.4 s, across the seam. */
    Session *session =
        biped(TARGET_BEDROCK,
              "'loop':true,'animation_length':1,'bones':{"
              "'thigh_l':{'position':{'0':[0,0,-4],'0.5':[0,0,4],'0.501':[0,2,4],"
              "'0.999':[0,2,-4],'1':[0,0,-4]}},"
              "'thigh_r':{'position':{'0':[0,-1,0],'0.2':[0,-1,2],'0.201':[0,2,2],'0.799':[0,2,-2],"
              "'0.8':[0,-1,-2],'1':[0,-1,0]}}}");
    expect_text(attempt(session, "feet").notes,
                "the walk implies 1 block a second\n"
                "foot_l slides 0 px, down at 0..0.5\n"
                "foot_r slides 2.4 px and sinks 1 px, down at 0.8..1 and 0..0.2\n");
    expect_contains(attempt(session, "feet 0").notes, "foot_l slides 8 px");
    perform(session, "select foot_r rotation 0.1; plant");
    expect_contains(attempt(session, "feet").notes, "foot_r slides 0");
    expect_near(cube_bottom(session, "foot_r", 0.9), 0, 0.015);
    expect_refused(session, "select foot_r rotation 0.5; plant",
                   "no selected foot is on the ground");
    expect_refused(session, "select hand rotation; plant", "no foot is selected; select one");
    expect_contains(attempt(session, "plant all").message,
                    "'all' is not a number of blocks a second");
}

TEST(feet_are_found_by_their_place_and_not_by_their_names)
{
    Buffer bones = {0};
    buffer_add(&bones, "{'name':'body'},{'name':'foot','parent':'body','cubes':[{'origin':[2,9,0],"
                       "'size':[2,2,2]}]},{'name':'tail','parent':'body','cubes':[{'origin':[-1,0,"
                       "12],'size':[2,2,6]}]},{'name':'side0','parent':'body'},"
                       "{'name':'side1','parent':'body'}");
    for (int i = 0; i < 4; i++) {
        buffer_printf(&bones, ",{'name':'p%d','parent':'side%d'}", i, i / 2);
        for (int toe = 0; toe < 2; toe++)
            buffer_printf(&bones,
                          ",{'name':'t%d%d','parent':'p%d','cubes':[{'origin':[%d,0,%d],"
                          "'size':[1,1,2]}]}",
                          i, toe, i, (i / 2 ? 2 : -5) + 2 * toe, i % 2 ? 5 : -5);
    }
    Gait gait = gait_of(session_with_rig(TARGET_BEDROCK, kept(&bones), "'animation_length':1"));
    require(gait.feet.count == 4, "it has %zu feet", gait.feet.count);
    for (size_t i = 0; i < gait.feet.count; i++)
        expect_text(gait.feet.items[i].bone->name, formatted("p%zu", i));
    gait_free(&gait);
}

TEST(ground_puts_the_lowest_corner_at_zero_through_any_parents)
{
    for (size_t round = 0; round < 48; round++) {
        test_name_row(round + 1);
        Session *session = random_chain(round % ALL_TARGET_COUNT, random_below(SCALES_COUNT), 30);
        const Vec3 before = world_pivot(session, "b4", 0.5);
        perform(session, "select b4 position; ground; select b4 rotation 0.3; ground");
        static const double times[] = {0, 0.3, 0.5, 1};
        for (size_t i = 0; i < COUNT_OF(times); i++)
            expect_near(
                fmin(cube_bottom(session, "b4", times[i]), cube_bottom(session, "b5", times[i])), 0,
                0.001);
        expect_equal(key_count(session, "b4", CHANNEL_POSITION), 4);
        expect_near(world_pivot(session, "b4", 0.5).axis[0], before.axis[0], 0.001);
        expect_near(world_pivot(session, "b4", 0.5).axis[2], before.axis[2], 0.001);
    }
}

TEST(ground_puts_new_keys_between_the_old_ones_and_leaves_those)
{
    enum { OLD_KEYS = 12 };
    Session *session = biped(TARGET_BEDROCK, "'animation_length':12");
    for (int i = 0; i < OLD_KEYS; i++)
        perform(session, formatted("select body position %d; key %d 5 0", i, i));
    static const double times[] = {0.25, 0.5, 2, 6.5};
    EACH_ROW (i, times)
        perform(session, formatted("select body rotation %g; key 0 0 0", times[i]));
    perform(session, "select body rotation; ground");
    expect_equal(key_count(session, "body", CHANNEL_POSITION), OLD_KEYS + 3);
    const Clip *clip = session_clip(session);
    EACH_ROW (i, times)
        expect_vector(played(clip, "body", CHANNEL_POSITION, times[i]), times[i], 0, 0);
    for (int i = 0; i < OLD_KEYS; i++)
        expect_vector(played(clip, "body", CHANNEL_POSITION, i), i, i == 2 ? 0 : 5, 0);
}

TEST(ground_works_throughout_where_no_key_is_selected)
{
    Session *session = stiff_walker();
    perform(session, "select root position; ground");
    for (int ms = 0; ms <= 1000; ms += 3)
        expect_near(fmin(cube_bottom(session, "left_leg", ms / 1000.0),
                         cube_bottom(session, "right_leg", ms / 1000.0)),
                    0, 0.01);
    expect(key_count(session, "root", CHANNEL_POSITION) < 40);
}
