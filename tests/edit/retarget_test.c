/* What retargeting makes of a clip, judged by posing both rigs. */
#include "support/files.h"
#include "support/poses.h"
#include "support/projects.h"

static void put_rig(const char *path, const char *bones)
{
    put_file(path, geometry_file("geometry.other", bones));
}

/* A bone with a cube of 2 pixels round its pivot. `more` is further members. */
static const char *bone(const char *name, const char *parent, Vec3 at, const char *more)
{
    const double *p = at.axis;
    return formatted("{'name':'%s',%s%s'pivot':[%g,%g,%g],"
                     "'cubes':[{'origin':[%g,%g,%g],'size':[2,2,2]}]}",
                     name, parent ? formatted("'parent':'%s',", parent) : "", more, p[0], p[1],
                     p[2], p[0] - 1, p[1] - 1, p[2] - 1);
}

static const char *list_of(Vec3 value)
{
    return formatted("[%g,%g,%g]", value.axis[0], value.axis[1], value.axis[2]);
}

/* The bone's turn in the model since its rest, as W(t) times the transpose of W(rest). */
static void turn_since_rest(Session *session, const char *name, double time, double turn[3][3])
{
    Pose *pose = pose_at(session, time);
    Pose *rest = pose_create(pose_rig(pose));
    const Rotation now = pose_rotation(pose, bone_place(pose, name));
    const Rotation then = pose_rotation(rest, bone_place(rest, name));
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            turn[row][column] = 0;
            for (size_t k = 0; k < 3; k++)
                turn[row][column] += (double)now.raw[k][row] * (double)then.raw[k][column];
        }
    }
    pose_free(pose);
    pose_free(rest);
}

static double degrees_apart(Session *a, Session *b, const char *name, double time)
{
    double first[3][3];
    double second[3][3];
    turn_since_rest(a, name, time, first);
    turn_since_rest(b, name, time, second);
    double trace = 0;
    for (size_t i = 0; i < 9; i++)
        trace += first[i / 3][i % 3] * second[i / 3][i % 3];
    return acos(fmin((trace - 1) / 2, 1)) * 180 / M_PI;
}

static const char *const NAMES[] = {"ash", "birch", "cedar", "elm", "fir", "oak"};

/* A tree of the bones whose bits are set, with random parents and rest rotations. */
static const char *random_bones(unsigned wanted)
{
    Buffer bones = {0};
    const char *earlier[COUNT_OF(NAMES)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (!(wanted >> i & 1))
            continue;
        const char *parent = count > 0 ? earlier[random_below(count)] : NULL;
        const char *rest = formatted("'rotation':%s,", list_of(random_vector(40)));
        buffer_add_listed(&bones, ",",
                          bone(NAMES[i], parent, random_vector(9), random_below(2) ? rest : ""));
        earlier[count++] = NAMES[i];
    }
    return kept(&bones);
}

static const char *random_rotation(void)
{
    const char *a = list_of(random_vector(60));
    switch (random_below(4)) {
    case 0:
        return a;
    case 1:
        return formatted("['math.sin(q.anim_time * 720) * 30', %g, 0]", random_within(30));
    case 2:
        return formatted("{'0':%s,'0.2':{'pre':%s,'post':%s},'0.5':[0,0,0]}", a,
                         list_of(random_vector(60)), list_of(random_vector(60)));
    default:
        return formatted("{'0':%s,'0.5':[%g,0,0]}", a, random_within(400));
    }
}

TEST(paired_bones_turn_in_the_model_as_their_sources_do)
{
    for (size_t round = 0; round < 12; round++) {
        Buffer keys = {0};
        for (size_t i = 0; i < COUNT_OF(NAMES); i++)
            if (random_below(4) > 0)
                buffer_add_listed(&keys, ",",
                                  formatted("'%s':{'rotation':%s}", NAMES[i], random_rotation()));
        const char *clip = formatted("'animation_length':0.5,'bones':{%s}", kept(&keys));
        const char *from = random_bones(0x3F);
        const unsigned shared = 0x20 | (unsigned)random_below(0x20);
        put_rig("onto.json", random_bones(shared));
        Session *before = session_with_rig(TARGET_BEDROCK, from, clip);
        Session *after = session_with_rig(TARGET_BEDROCK, from, clip);
        perform(after, "retarget onto.json; rig onto.json");
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            if (!(shared >> i & 1))
                expect(!clip_find_bone(session_clip(after), NAMES[i]));
            for (int step = 0; (shared >> i & 1) && step < 14; step++) {
                /* Each of up to six bones may be 0.1 degrees off on each axis. */
                const double apart = degrees_apart(before, after, NAMES[i], step * 0.037);
                expect_that(apart < 0.7, "round %zu: %s is %g off", round, NAMES[i], apart);
            }
        }
    }
}

static const char *walker(double size, const char *arm, const char *more)
{
    return formatted("%s,%s,%s,%s", bone("body", NULL, (Vec3){{0, 12 * size, 0}}, ""),
                     bone("leg_left", "body", (Vec3){{2 * size, 10 * size, 0}}, ""),
                     bone("tail", "body", (Vec3){{0, 12 * size, 4 * size}}, more),
                     bone(arm, "body", (Vec3){{4 * size, 18 * size, 0}}, ""));
}

static const char *retargeted(const char *onto, const char *clip)
{
    put_rig("onto.json", onto);
    return perform(session_with_rig(TARGET_BEDROCK, walker(1, "arm_left", ""), clip),
                   "retarget onto.json");
}

TEST(a_bone_that_needs_no_change_keeps_its_text)
{
    static const char clip[] =
        "'loop':true,'x-mod':[1],'particle_effects':{'0.1':{'effect':'e','locator':'tip'}},"
        "'bones':{'arm_left':{ /* swing */ 'rotation':['q.target_x_rotation*2' , 1.50,0],"
        "'position':{'0':[0,0,1],'2':{'post':[0,1,0],'lerp_mode':'catmullrom'}},'note':1}}";
    Session *session = session_with_rig(TARGET_BEDROCK, walker(1, "arm_left", ""), clip);
    const char *before = formatted("%s", session->document->file.text.data);
    expect_text(retargeted(walker(3, "LeftArm", ""), clip),
                replaced(before, "arm_left", "LeftArm"));
}

TEST(the_roots_travel_grows_with_the_hips)
{
    const char *text = retargeted(walker(2, "arm_left", ""),
                                  "'bones':{'body':{'position':{'0':[1,'v.a',0],'1':[0,0,-8]}}}");
    const Clip *clip = clip_in(TARGET_BEDROCK, text, "a");
    expect_vector(played(clip, "body", CHANNEL_POSITION, 0.5), 1, 0, -8);
    expect_contains(text, "v.a");
    text = retargeted(walker(0.5, "arm_left", ""), "'bones':{'body':{'position':[0,'3+3',0]}}");
    expect_vector(played(clip_in(TARGET_BEDROCK, text, "a"), "body", CHANNEL_POSITION, 0), 0, 3, 0);
}

TEST(molang_is_never_kept_because_its_input_happens_to_be_unset)
{
    put_rig("onto.json", walker(1, "arm_left", "'rotation':[0,40,0],"));
    Session *session = session_with_rig(TARGET_BEDROCK, walker(1, "arm_left", ""),
                                        "'bones':{'tail':{'rotation':['v.wag',0,0]}}");
    expect_refused(session, "retarget onto.json", "a: tail rotation: it has to be baked");
    expect_contains(perform(session, "retarget onto.json tail="), "{");
    expect(!clip_find_bone(session_clip(session), "tail"));
}

TEST(an_endless_clip_is_baked_over_its_period)
{
    const char *text =
        retargeted(walker(1, "arm_left", "'rotation':[0,40,0],"),
                   "'bones':{'tail':{'rotation':['math.sin(q.anim_time*180)*9',0,0]}}");
    const Clip *clip = clip_in(TARGET_BEDROCK, text, "a");
    expect_equal(clip->length, 2);
    expect_equal(clip->loop, LOOP_ON);
}

TEST(a_clip_keeps_the_length_that_a_dropped_bone_gave_it)
{
    const char *text = retargeted(bone("body", NULL, (Vec3){{0, 12, 0}}, ""),
                                  "'bones':{'body':{'rotation':{'0':[0,0,0],'1':[9,0,0]}},"
                                  "'tail':{'rotation':{'0':[0,0,0],'3':[9,0,0]}}}");
    expect_equal(clip_in(TARGET_BEDROCK, text, "a")->length, 3);
    expect_lacks(text, "tail");
}

TEST(a_whole_turn_is_baked_without_a_flip)
{
    const char *text = retargeted(bone("tail", NULL, (Vec3){{0, 12, 4}}, ""),
                                  "'bones':{'body':{'rotation':{'0':[0,0,0],'1':[0,720,0]}}}");
    const Clip *clip = clip_in(TARGET_BEDROCK, text, "a");
    for (int step = 0; step <= 20; step++)
        expect_near(played(clip, "tail", CHANNEL_ROTATION, step / 20.0).axis[1], step * 36, 0.2);
}

TEST(the_scale_and_travel_of_a_dropped_parent_are_carried)
{
    const char *text =
        retargeted(walker(1, "arm_left", ""), "'bones':{'body':{'scale':{'0':[1,1,1],'1':[3,3,3]},'"
                                              "position':[0,4,0]},'tail':{'scale':2}}");
    expect_vector(played(clip_in(TARGET_BEDROCK, text, "a"), "tail", CHANNEL_SCALE, 0.5), 2, 2, 2);
    Session *session = session_with_rig(TARGET_BEDROCK, walker(1, "arm_left", ""),
                                        "'bones':{'body':{'scale':{'0':[1,1,1],'1':[3,3,3]},'"
                                        "position':[0,4,0]},'tail':{'scale':2}}");
    perform(session, "retarget onto.json body=");
    expect_vector(played(session_clip(session), "tail", CHANNEL_SCALE, 0.5), 4, 4, 4);
    expect_vector(played(session_clip(session), "tail", CHANNEL_POSITION, 0), 0, 4, 0);
}

TEST(a_bone_that_turns_relative_to_the_entity_still_does)
{
    static const char clip[] =
        "'bones':{'body':{'rotation':{'0':[0,0,0],'1':[50,20,0]}},"
        "'tail':{'relative_to':{'rotation':'entity'},'rotation':{'0':[0,0,0],'1':[10,0,30]}}}";
    put_rig("onto.json", walker(1, "arm_left", "'rotation':[0,40,0],"));
    Session *before = session_with_rig(TARGET_BEDROCK, walker(1, "arm_left", ""), clip);
    Session *after = session_with_rig(TARGET_BEDROCK, walker(1, "arm_left", ""), clip);
    expect_contains(perform(after, "retarget onto.json; rig onto.json"), "relative_to");
    expect(degrees_apart(before, after, "tail", 0.7) < 0.2);
}

static Session *player_clip(const char *bones)
{
    Session *session = session_on_text(TARGET_MOVES, file_of_bones(bones));
    perform(session, "rig player");
    return session;
}

TEST(an_arm_that_is_modelled_standing_out_follows_one_that_hangs)
{
    put_rig("onto.json", formatted("%s,%s,%s,%s", bone("body", NULL, (Vec3){{0, 24, 0}}, ""),
                                   bone("arm_l", "body", (Vec3){{5, 22, 0}}, ""),
                                   bone("forearm_l", "arm_l", (Vec3){{15, 22, 0}}, ""),
                                   bone("leg_l", "body", (Vec3){{2, 12, 0}}, "")));
    Session *session = player_clip("'left_arm':{'rotation':{'0':[0,0,0],'1':[-90,0,0]}}");
    perform(session, "retarget onto.json; rig onto.json");
    expect(length_between(world_pivot(session, "forearm_l", 0), (Vec3){{5, 12, 0}}) < 0.05);
    expect(length_between(world_pivot(session, "forearm_l", 1), (Vec3){{5, 22, -10}}) < 0.05);
}

static const char *leg_with_knee_at(Vec3 knee, Vec3 foot)
{
    return formatted("%s,%s,%s", bone("thigh_l", NULL, (Vec3){{2, 10, 0}}, ""),
                     bone("shin_l", "thigh_l", knee, ""), bone("foot_l", "shin_l", foot, ""));
}

TEST(a_straight_thigh_takes_the_fold_of_its_source)
{
    put_rig("onto.json", leg_with_knee_at((Vec3){{2, 5, 0}}, (Vec3){{2, 0, 0}}));
    Session *session =
        session_with_rig(TARGET_BEDROCK, leg_with_knee_at((Vec3){{2, 7, -4}}, (Vec3){{2, 0, -4}}),
                         "'bones':{'foot_l':{'rotation':[5,0,0]}}");
    perform(session, "retarget onto.json; rig onto.json");
    expect(length_between(world_pivot(session, "shin_l", 0), (Vec3){{2, 7, -4}}) < 0.01);
    expect(length_between(world_pivot(session, "foot_l", 0), (Vec3){{2, 2, -4}}) < 0.01);
}

TEST(a_head_that_is_modelled_looking_up_is_levelled)
{
    const char *head = bone("head", NULL, (Vec3){{0, 20, 0}}, "");
    put_rig("onto.json", formatted("%s,%s", head, bone("snout", "head", (Vec3){{0, 20, -6}}, "")));
    Session *session = session_with_rig(
        TARGET_BEDROCK, formatted("%s,%s", head, bone("nose", "head", (Vec3){{0, 26, 0}}, "")),
        "'bones':{'head':{'rotation':['90 + v.nod',0,0]}}");
    expect_contains(perform(session, "retarget onto.json; rig onto.json"), "v.nod");
    expect(length_between(world_pivot(session, "snout", 0), (Vec3){{0, 20, -6}}) < 0.01);
}

/* The two players have the same cubes, but other parents and pivots. */
TEST(between_the_players_every_limb_ends_up_in_the_same_place)
{
    static const char *const bones[][2] = {{"root", "root"},        {"waist", "waist"},
                                           {"body", "body"},        {"head", "head"},
                                           {"left_arm", "leftArm"}, {"right_leg", "rightLeg"}};
    for (size_t round = 0; round < 4; round++) {
        Buffer keys = {0};
        for (size_t i = 0; i < COUNT_OF(bones); i++)
            buffer_add_listed(&keys, ",",
                              formatted("'%s':{'rotation':{'0':[0,0,0],'0.3':%s},'position':%s}",
                                        bones[i][0], list_of(random_vector(40)),
                                        list_of(random_vector(3))));
        const char *text = kept(&keys);
        Session *before = player_clip(text);
        Session *after = player_clip(text);
        perform(after, "retarget bedrock-player; rig bedrock-player");
        for (size_t i = 2; i < COUNT_OF(bones); i++)
            expect(length_between(world_pivot(before, bones[i][0], 0.17),
                                  world_pivot(after, bones[i][1], 0.17)) < 0.15);
        perform(after, "retarget player; rig player");
        for (size_t i = 2; i < COUNT_OF(bones); i++)
            expect(length_between(world_pivot(before, bones[i][0], 0.17),
                                  world_pivot(after, bones[i][0], 0.17)) < 0.3);
    }
}

TEST(bones_can_trade_names_and_it_is_one_undo_step)
{
    Session *session =
        player_clip("'left_leg':{'rotation':[1,0,0]},'right_leg':{'rotation':[2,0,0]}");
    const char *before = formatted("%s", session->document->file.text.data);
    perform(session, "retarget player left_leg=right_leg,right_leg=left_leg");
    expect_vector(played(session_clip(session), "right_leg", CHANNEL_ROTATION, 0), 1, 0, 0);
    expect_vector(played(session_clip(session), "left_leg", CHANNEL_ROTATION, 0), 2, 0, 0);
    expect_text(perform(session, "undo"), before);
}

TEST(a_clip_is_fitted_to_a_project_after_it_is_copied_there)
{
    put_file("newt.bbmodel", walking_project(5));
    put_rig("from.json", formatted("%s,%s", bone("body", NULL, (Vec3){{0, 12, 0}}, ""),
                                   bone("Skull", "body", (Vec3){{0, 20, 0}}, "")));
    put_file("a.json", file_of_bones("'Skull':{'rotation':{'0':[0,0,0],'1':[10,20,30]}}"));
    Session *session = session_on_file("a.json");
    expect_contains(attempt(session, "copy-clip newt.bbmodel").notes, "1 of 1 bone unmatched");
    perform(session, "open newt.bbmodel; clip a; retarget-from from.json");
    expect_vector(played(session_clip(session), "head", CHANNEL_ROTATION, 1), 10, 20, 30);
    expect_lacks(session->document->file.text.data, "Skull");
    expect_refused(session, "retarget player", "copy-clip or export");
}

TEST(a_paste_says_how_many_bones_the_rig_lacks)
{
    Session *session = player_clip("'head':{'rotation':[1,0,0]},'left_arm':{'rotation':[1,0,0]}");
    expect_lacks(attempt(session, "copy; new b; paste").notes, "unmatched");
    const char *notes = attempt(session, "rig bedrock-player; new c; paste").notes;
    expect_contains(
        notes, "1 of 2 bones unmatched in bedrock-player; retarget-from RIG pairs them: left_arm");
}
