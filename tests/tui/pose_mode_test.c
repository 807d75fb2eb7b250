/* Pose mode from the keyboard. The knight stands at rest with his right arm straight down: the
 * shoulder at (-5.5, 22, 0), the elbow 5 pixels below it, and the wrist 4 below that. */
#include "support/touch.h"

static Tmux *start_on(const char *bone)
{
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", copy_quest(tmux, "knight"));
    tmux_command(tmux, formatted("new animation.knight.test; length 1; view front; find %s", bone));
    tmux_press(tmux, "M-p");
    tmux_expect(tmux, "[turn]");
    return tmux;
}

static Vec3 saved_pivot(Tmux *tmux, const char *bone)
{
    return place_of(tmux, "knight", saved_clip(tmux, "knight", "test"), bone, 0).pivot;
}

static void expect_point(Vec3 actual, Vec3 wanted)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        expect_near(actual.axis[axis], wanted.axis[axis], 0.02);
}

TEST(the_screen_leads_into_pose_mode_shows_its_keys_and_leads_out)
{
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", copy_quest(tmux, "knight"));
    tmux_expect(tmux, "Alt+p pose");
    tmux_press(tmux, "M-p");
    tmux_expect(tmux,
                "[turn] move  reach  Tab tool  Arrows 15 deg  + - step  f F near/far  s S twist");
    tmux_expect(tmux, "k parent  j child  n sibling  o twin  h l time  w view");
    tmux_press(tmux, "Tab +");
    tmux_expect(tmux, "[move] reach  Tab tool  Arrows 4 px");
    mouse_click(tmux, (Spot){15, 1});
    tmux_expect(tmux, "[reach]");
    tmux_expect(tmux, "s S knee");
    tmux_expect(tmux, "Esc leave");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "Alt+p pose");
    expect_lacks(tmux_screen(tmux), "[reach]");
}

TEST(the_help_tells_what_the_mouse_does)
{
    Tmux *tmux = start_on("head");
    tmux_type(tmux, "?/mouse");
    tmux_expect(tmux, "Select the bone under the mouse");
    tmux_expect(tmux, "Drag a bone");
}

TEST(keys_walk_the_skeleton)
{
    static const struct {
        const char *keys, *shown;
    } steps[] = {{"k", "- forearm_right rotation"}, {"o", "- forearm_left rotation"},
                 {"j", "- hand_left rotation"},     {"k k k", "- chest rotation"},
                 {"j", "- arm_left rotation"},      {"n", "- head rotation"},
                 {"o", "head has no twin"},         {"j", "head has no child"},
                 {"n", "- arm_right rotation"},     {"N N", "- arm_left rotation"},
                 {"k k k", "hips has no parent"}};
    Tmux *tmux = start_on("hand_right");
    EACH_ROW (i, steps) {
        tmux_press(tmux, steps[i].keys);
        tmux_expect(tmux, steps[i].shown);
    }
}

/* The knight faces -Z, and his left is +X. */
static const struct {
    const char *view, *key;
    Vec3 way;
} DIRECTIONS[] = {{"front", "Left", {{-1, 0, 0}}},  {"front", "Up", {{0, 1, 0}}},
                  {"front", "f", {{0, 0, -1}}},     {"back", "Left", {{1, 0, 0}}},
                  {"right", "Right", {{0, 0, -1}}}, {"left", "Right", {{0, 0, 1}}},
                  {"left", "F", {{-1, 0, 0}}},      {"top", "Down", {{0, 0, -1}}}};

static Vec3 stepped(Vec3 from, Vec3 way, double distance)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        from.axis[axis] += way.axis[axis] * distance;
    return from;
}

/* The arm stops once it points that way, so 20 steps are as good as the exact number. */
TEST(the_arrows_turn_a_bone_toward_the_screens_directions)
{
    Tmux *tmux = start_on("arm_right");
    EACH_ROW (i, DIRECTIONS) {
        tmux_command(tmux, formatted("view %s", DIRECTIONS[i].view));
        tmux_press(tmux, formatted("2 0 %s", DIRECTIONS[i].key));
        expect_point(saved_pivot(tmux, "hand_right"),
                     stepped((Vec3){{-5.5, 22, 0}}, DIRECTIONS[i].way, 9));
        tmux_press(tmux, "u");
    }
    tmux_command(tmux, "view front");
    tmux_press(tmux, "Left Left");
    expect_point(saved_pivot(tmux, "hand_right"), (Vec3){{-5.5 - 4.5, 22 - 4.5 * sqrt(3), 0}});
}

TEST(the_arrows_move_and_reach_in_the_screens_directions)
{
    static const char *const tools[] = {"move", "reach"};
    Tmux *tmux = start_on("forearm_right");
    /* The elbow is bent, so that there is room to reach every way. */
    tmux_press(tmux, "6 f j");
    for (size_t tool = 0; tool < COUNT_OF(tools); tool++) {
        EACH_ROW (i, DIRECTIONS) {
            tmux_command(tmux, formatted("pose %s; view %s", tools[tool], DIRECTIONS[i].view));
            tmux_press(tmux, formatted("2 %s", DIRECTIONS[i].key));
            expect_point(saved_pivot(tmux, "hand_right"),
                         stepped((Vec3){{-5.5, 17, -4}}, DIRECTIONS[i].way, 2));
            tmux_press(tmux, "u");
        }
    }
}

TEST(a_repeated_reach_says_once_that_it_falls_short)
{
    Tmux *tmux = start_on("hand_right");
    tmux_press(tmux, "BTab 5 Left");
    tmux_expect(tmux, "out of reach");
    expect_equal(occurrences(tmux_screen(tmux), "out of reach"), 1);
    tmux_expect(tmux, "world -10 14.2 0");
}

TEST(a_twist_turns_the_bone_about_its_length)
{
    Tmux *tmux = start_on("forearm_right");
    tmux_press(tmux, "6 f k 6 s");
    const Vec3 wrist = saved_pivot(tmux, "hand_right");
    expect_near(fabs(wrist.axis[0] + 5.5), 4, 0.02);
    expect_point(saved_pivot(tmux, "forearm_right"), (Vec3){{-5.5, 17, 0}});
}

TEST(the_knee_swings_round_while_the_foot_stays)
{
    Tmux *tmux = start_on("foot_right");
    /* Two bones of 5 pixels that span 6 put the knee 4 to the side. */
    tmux_press(tmux, "BTab 4 Up");
    expect_point(saved_pivot(tmux, "shin_right"), (Vec3){{-2, 9, -4}});
    tmux_press(tmux, "6 s");
    expect_point(saved_pivot(tmux, "foot_right"), (Vec3){{-2, 6, 0}});
    expect_near(fabs(saved_pivot(tmux, "shin_right").axis[0] + 2), 4, 0.02);
}

TEST(a_limb_that_is_led_by_its_shin_swings_its_knee_too)
{
    Tmux *tmux = start_on("shin_right");
    tmux_press(tmux, "BTab 4 Up");
    const Vec3 bent = saved_pivot(tmux, "shin_right");
    expect(bent.axis[2] < -2);
    tmux_press(tmux, "6 s");
    const Vec3 swung = saved_pivot(tmux, "shin_right");
    expect_near(fabs(swung.axis[0] + 2), -bent.axis[2], 0.02);
    expect_near(swung.axis[1], bent.axis[1], 0.02);
    tmux_expect(tmux, "- shin_right rotation");
}

TEST(a_sword_leads_the_whole_arm_unless_the_limb_is_set_shorter)
{
    Tmux *tmux = start_on("sword_right");
    tmux_press(tmux, "BTab 6 Up 6 f 9 Up");
    expect_point(saved_pivot(tmux, "sword_right"), (Vec3){{-5.5, 26.5, -6}});
    tmux_expect(tmux, "- sword_right rotation");
    tmux_press(tmux, "3 u");
    tmux_command(tmux, "limb 2");
    tmux_press(tmux, "Up");
    expect_point(saved_pivot(tmux, "sword_right"), (Vec3){{-5.5, 12.5, 0}});
    expect_point(saved_pivot(tmux, "forearm_right"), (Vec3){{-5.5, 17, 0}});
}

TEST(the_inspector_gives_the_place_in_the_world_and_the_height_above_the_ground)
{
    Tmux *tmux = start_on("foot_left");
    tmux_expect(tmux, "world 2 2 0, on ground");
    tmux_press(tmux, "k k k Tab 3 Up f");
    tmux_expect(tmux, "world 0 17 -1, 3 above ground");
    tmux_press(tmux, "- 9 Down j j j");
    tmux_expect(tmux, "world 2 0.5 -1, 1.5 below ground");
}

TEST(a_foot_that_is_led_stays_level_and_a_hand_turns_with_its_arm)
{
    Tmux *tmux = start_on("foot_right");
    tmux_press(tmux, "BTab 3 Up");
    tmux_command(tmux, "find hand_right");
    tmux_press(tmux, "3 Up");
    const Clip *clip = saved_clip(tmux, "knight", "test");
    /* The sole was flat on the ground, so any tilt would put one of its corners lower. */
    expect_near(place_of(tmux, "knight", clip, "foot_right", 0).height, 3, 0.01);
    expect(clip_find_bone(clip, "forearm_right") && !clip_find_bone(clip, "hand_right"));
}
