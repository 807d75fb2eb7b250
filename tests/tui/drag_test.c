/* Clicks and drags on the model. The knight stands at rest with his right arm straight down: the
 * shoulder at (-5.5, 22, 0), the elbow 5 pixels below it, and the wrist 4 below that. */
#include "support/touch.h"

static const char STILL[] = "{'format_version': '1.8.0', 'animations': {'animation.knight.test': "
                            "{'animation_length': 1, 'bones': {%s}}}}\n";

static Tmux *start_with(const char *environment, const char *bones)
{
    Tmux *tmux = tmux_open();
    const char *file = copy_quest(tmux, "knight");
    tmux_write_file(tmux, file, replaced(quoted(STILL), "%s", quoted(bones)));
    tmux_start(tmux, environment, file);
    return tmux;
}

/* The editor may hear of a new size after later keys. The hint line shows that it has. */
static void resize(Tmux *tmux, int width, int height)
{
    tmux_resize(tmux, width, height);
    tmux_expect(tmux, width > 80 ? "t lerp" : "Ctrl+P menu");
}

static Tmux *start_large(const char *bones)
{
    Tmux *tmux = start_with("", bones);
    resize(tmux, 160, 48);
    tmux_command(tmux, "view front");
    return tmux;
}

static Spot go_to(Tmux *tmux, const char *bone)
{
    tmux_command(tmux, formatted("find %s", bone));
    return pivot_spot(tmux);
}

static Spot middle_of(Tmux *tmux, const char *bone, const char *child)
{
    const Spot end = go_to(tmux, child);
    const Spot start = go_to(tmux, bone);
    return (Spot){(start.x + end.x) / 2, (start.y + end.y) / 2};
}

static const Clip *saved(Tmux *tmux)
{
    return saved_clip(tmux, "knight", "test");
}

static Vec3 pivot_in(Tmux *tmux, const Clip *clip, const char *bone)
{
    return place_of(tmux, "knight", clip, bone, 0).pivot;
}

/* Swings the right arm from straight down to the screen's left, which is outward. A row is two
 * columns tall, so the pointer ends as far from the shoulder as it began. */
static void raise_right_arm(Tmux *tmux)
{
    const Spot shoulder = go_to(tmux, "arm_right");
    mouse_drag(tmux, spot_beside(shoulder, 0, 8), spot_beside(shoulder, -16, 0));
}

/* The pivot may be anywhere in its cell, which makes up to 6 degrees on that lever. */
static void expect_arm_out(Tmux *tmux, const Clip *clip, const char *hand, double outward)
{
    const Vec3 wrist = pivot_in(tmux, clip, hand);
    expect_near(wrist.axis[0], outward * (5.5 + 9), 0.1);
    expect_near(wrist.axis[1], 22, 1);
    expect_near(wrist.axis[2], 0, 0.001);
}

TEST(a_click_selects_the_bone_under_it_in_every_style_and_size)
{
    static const struct {
        const char *style;
        int width, height;
    } cases[] = {
        {"ascii", 80, 24},  {"braille", 80, 24}, {"ascii", 160, 48}, {"braille", 160, 48},
#ifdef HAVE_STB
        {"blocks", 80, 24}, {"blocks", 160, 48},
#endif
    };
    Tmux *tmux = start_with("LC_ALL=C.UTF-8 TERM=tmux-256color", "");
    EACH_ROW (i, cases) {
        resize(tmux, cases[i].width, cases[i].height);
        tmux_command(tmux, formatted("view front; style %s", cases[i].style));
        const Spot shin = middle_of(tmux, "shin_left", "foot_left");
        const Spot arm = middle_of(tmux, "arm_right", "forearm_right");
        const Spot head = spot_beside(go_to(tmux, "head"), 0, -2);
        mouse_click(tmux, shin);
        tmux_expect(tmux, "shin_left: a drag turns it");
        tmux_expect(tmux, " shin_left rotation ");
        mouse_click(tmux, arm);
        tmux_expect(tmux, "arm_right: a drag turns it; click again for chest");
        mouse_click(tmux, head);
        tmux_expect(tmux, "head: a drag turns it");
    }
}

TEST(clicking_again_goes_to_what_is_behind_then_to_the_parents_and_round)
{
    static const char *const order[] = {"shin_right", "shin_left", "thigh_right", "hips",
                                        "shin_right"};
    Tmux *tmux = start_large("");
    tmux_command(tmux, "view right");
    const Spot shin = middle_of(tmux, "shin_right", "foot_right");
    EACH_ROW (i, order) {
        mouse_click(tmux, shin);
        tmux_expect(tmux, formatted("\n%s: a drag", order[i]));
    }
}

TEST(each_of_several_views_is_clicked_through_its_own_camera)
{
    Tmux *tmux = start_large("");
    tmux_command(tmux, "views 2");
    go_to(tmux, "shin_left");
    /* The second view is the left one, and starts in the middle of the preview. */
    mouse_click(tmux, spot_beside(pivot_spot_from(tmux, 124), 0, 2));
    tmux_expect(tmux, "shin_left: a drag turns it; click again for shin_right");
}

TEST(a_drag_turns_the_bone_after_the_pointer_as_one_undo_step)
{
    Tmux *tmux = start_large("");
    raise_right_arm(tmux);
    tmux_expect(tmux, "Added 1 key of arm_right rotation at 0 s");
    expect_arm_out(tmux, saved(tmux), "hand_right", -1);
    tmux_press(tmux, "u");
    expect_equal(saved(tmux)->bone_count, 0);
    tmux_press(tmux, "u");
    tmux_expect(tmux, "nothing to undo");
}

TEST(a_drag_turns_about_the_axis_of_the_view_under_a_turned_parent)
{
    Tmux *tmux = start_large("'chest': {'rotation': [0, 40, 0]}");
    tmux_command(tmux, "view right");
    const Vec3 before = pivot_in(tmux, saved(tmux), "hand_right");
    const Spot shoulder = go_to(tmux, "arm_right");
    mouse_drag(tmux, spot_beside(shoulder, 0, 8), spot_beside(shoulder, 16, 0));
    /* From the right, the screen's right is the front, which is -Z. */
    const Vec3 after = pivot_in(tmux, saved(tmux), "hand_right");
    expect_near(after.axis[0], before.axis[0], 0.01);
    expect_near(after.axis[1], 22, 1);
    expect_near(after.axis[2], before.axis[2] - 9, 0.1);
}

TEST(the_move_tool_keeps_the_bone_under_the_pointer)
{
    Tmux *tmux = start_large("'chest': {'rotation': [0, 30, 10]}");
    tmux_command(tmux, "pose move");
    const Vec3 before = pivot_in(tmux, saved(tmux), "head");
    const Spot neck = go_to(tmux, "head");
    mouse_press(tmux, spot_beside(neck, 0, -3));
    mouse_move(tmux, spot_beside(neck, 12, -1));
    tmux_expect(tmux, "Moving head: ");
    expect_pivot_near(tmux, spot_beside(neck, 12, 2));
    mouse_release(tmux, spot_beside(neck, 12, -1));
    tmux_expect(tmux, "Added 1 key of head position");
    /* Twelve columns are three times as far as two rows. */
    const Vec3 after = pivot_in(tmux, saved(tmux), "head");
    expect(after.axis[0] > before.axis[0] + 3);
    expect_near(after.axis[0] - before.axis[0], 3 * (before.axis[1] - after.axis[1]), 0.25);
    expect_near(after.axis[2], before.axis[2], 0.01);
}

TEST(the_reach_tool_bends_the_limb_to_keep_its_end_under_the_pointer)
{
    static const struct {
        const char *end, *joint;
        double bends_to; /* along Z: an elbow goes backward, and a knee forward */
    } limbs[] = {{"hand_right", "forearm_right", 1},
                 {"sword_right", "forearm_right", 1},
                 {"foot_right", "shin_right", -1}};
    Tmux *tmux = start_large("");
    tmux_command(tmux, "view right; pose reach");
    EACH_ROW (i, limbs) {
        const Spot end = go_to(tmux, limbs[i].end);
        const Spot goal = spot_beside(end, 2, -4);
        mouse_press(tmux, end);
        mouse_move(tmux, goal);
        tmux_expect(tmux, formatted("Reaching with %s: ", limbs[i].end));
        expect_pivot_near(tmux, goal);
        mouse_release(tmux, goal);
        expect(pivot_in(tmux, saved(tmux), limbs[i].joint).axis[2] * limbs[i].bends_to > 1);
        tmux_press(tmux, "u");
        expect_equal(saved(tmux)->bone_count, 0);
    }
}

TEST(a_drag_orbits_on_the_background_and_outside_pose_mode_on_other_bones)
{
    Tmux *tmux = start_large("");
    const Spot shin = middle_of(tmux, "shin_left", "foot_left");
    go_to(tmux, "head");
    mouse_drag(tmux, shin, spot_beside(shin, -4, 0));
    tmux_expect(tmux, "orbit 20 0");
    tmux_command(tmux, "view front; pose");
    const Spot sky = {158, 4};
    mouse_drag(tmux, sky, spot_beside(sky, -6, 1));
    tmux_expect(tmux, "orbit 30 10");
    expect_equal(saved(tmux)->bone_count, 0);
}

TEST(pose_mode_takes_the_touched_bone_unless_one_has_stepped_to_its_parent)
{
    Tmux *tmux = start_large("");
    tmux_press(tmux, "M-p");
    Spot arm = middle_of(tmux, "arm_right", "forearm_right");
    go_to(tmux, "chest");
    mouse_drag(tmux, arm, spot_beside(arm, -4, -2));
    tmux_expect(tmux, "Added 1 key of arm_right rotation");
    tmux_press(tmux, "u");
    arm = middle_of(tmux, "arm_right", "forearm_right");
    tmux_press(tmux, "k");
    mouse_drag(tmux, arm, spot_beside(arm, -4, -2));
    tmux_expect(tmux, "Added 1 key of chest rotation");
}

TEST(the_mark_of_the_pivot_holds_the_selected_bone_whatever_is_drawn_there)
{
    Tmux *tmux = start_large("");
    tmux_command(tmux, "view right; pose move");
    const Spot neck = go_to(tmux, "head");
    tmux_command(tmux, "hide head");
    mouse_drag(tmux, go_to(tmux, "head"), spot_beside(neck, 6, 0));
    tmux_expect(tmux, "Added 1 key of head position");
}

TEST(esc_cancels_a_drag_and_leaves_no_trace)
{
    Tmux *tmux = start_large("");
    tmux_command(tmux, "pose move");
    const Spot neck = go_to(tmux, "head");
    mouse_press(tmux, spot_beside(neck, 0, -3));
    mouse_move(tmux, spot_beside(neck, 12, -3));
    tmux_expect(tmux, "Esc cancels");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "The drag is cancelled");
    expect_pivot_near(tmux, neck);
    mouse_move(tmux, spot_beside(neck, 14, -3));
    mouse_release(tmux, spot_beside(neck, 14, -3));
    tmux_press(tmux, "u");
    tmux_expect(tmux, "nothing to undo");
    expect_contains(tmux_screen(tmux), "[move]");
}

TEST(without_auto_key_a_drag_changes_a_key_but_adds_none)
{
    Tmux *tmux = start_large("'arm_right': {'rotation': {'0.0': [0, 0, 0], '1.0': [0, 0, 0]}}");
    tmux_command(tmux, "auto-key off; goto 0.5");
    raise_right_arm(tmux);
    tmux_expect(tmux, "there is no key, and auto-key is off");
    tmux_press(tmux, "g");
    raise_right_arm(tmux);
    const Clip *clip = saved(tmux);
    expect_arm_out(tmux, clip, "hand_right", -1);
    expect_equal(clip_find_bone(clip, "arm_right")->channels[CHANNEL_ROTATION].count, 2);
}

TEST(live_symmetry_moves_the_twin_in_the_same_undo_step)
{
    Tmux *tmux = start_large("");
    tmux_command(tmux, "symmetry on");
    raise_right_arm(tmux);
    const Clip *clip = saved(tmux);
    expect_arm_out(tmux, clip, "hand_right", -1);
    expect_arm_out(tmux, clip, "hand_left", 1);
    tmux_press(tmux, "u");
    expect_equal(saved(tmux)->bone_count, 0);
}

TEST(falloff_takes_the_keys_nearby_along_with_a_drag)
{
    Tmux *tmux = start_large("'arm_right': {'rotation': {'0.0': [0, 0, 0], '0.25': [0, 0, 0], "
                             "'0.5': [0, 0, 0], '0.75': [0, 0, 0], '1.0': [0, 0, 0]}}");
    tmux_command(tmux, "falloff 0.5; goto 0.5");
    raise_right_arm(tmux);
    const Clip *clip = saved(tmux);
    const double whole = played(clip, "arm_right", CHANNEL_ROTATION, 0.5).axis[2];
    expect_near(whole, 90, 6);
    expect_near(played(clip, "arm_right", CHANNEL_ROTATION, 0.25).axis[2], whole / 2, 0.01);
    expect_near(played(clip, "arm_right", CHANNEL_ROTATION, 0.75).axis[2], whole / 2, 0.01);
    expect_vector(played(clip, "arm_right", CHANNEL_ROTATION, 0), 0, 0, 0);
}

TEST(a_drag_on_an_arm_does_not_turn_the_selected_trunk)
{
    Tmux *tmux = start_large("");
    const Spot arm = middle_of(tmux, "arm_right", "forearm_right");
    go_to(tmux, "hips");
    mouse_drag(tmux, arm, spot_beside(arm, -6, 0));
    expect_equal(saved(tmux)->bone_count, 0);
    expect_lacks(tmux_screen(tmux), "front, knight");
}
