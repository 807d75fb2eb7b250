/* The dopesheet of a large rig: its tree, its values, the curves below it and the divider. */
#include "support/test.h"
#include "support/tmux.h"

#include <string.h>

/* The rig has 22 bones. `body` carries a head with two ears, wings with two feathers, and a tail
 * whose bone `tailN` is at depth N. */
static void write_rig(Tmux *tmux)
{
    Buffer rig = {0};
    buffer_add(&rig, "{\"format_version\":\"1.12.0\",\"minecraft:geometry\":[{\"description\":"
                     "{\"identifier\":\"geometry.newt\"},\"bones\":["
                     "{\"name\":\"body\",\"cubes\":[{\"origin\":[0,0,0],\"size\":[4,4,4]}]},"
                     "{\"name\":\"head\",\"parent\":\"body\"},"
                     "{\"name\":\"ear_left\",\"parent\":\"head\"},"
                     "{\"name\":\"ear_right\",\"parent\":\"head\"},"
                     "{\"name\":\"wings\",\"parent\":\"body\"},"
                     "{\"name\":\"wing_feather_left_outer_primary_tip\",\"parent\":\"wings\"},"
                     "{\"name\":\"wing_feather_right_outer_primary_tip\",\"parent\":\"wings\"},"
                     "{\"name\":\"tail1\",\"parent\":\"body\"}");
    for (int i = 2; i <= 15; i++)
        buffer_printf(&rig, ",{\"name\":\"tail%d\",\"parent\":\"tail%d\"}", i, i - 1);
    buffer_add(&rig, "]}]}");
    tmux_write_file(tmux, "newt.geo.json", rig.data);
    buffer_free(&rig);
}

/* `bones` are the members of the one clip's `bones`, with ' for each quotation mark. */
static Tmux *start_newt(Tmux *tmux, const char *environment, const char *bones)
{
    char *text = arena_printf(test_arena(),
                              "{'format_version':'1.8.0','animations':{'animation.newt.a':"
                              "{'animation_length':1,'bones':{%s}}}}",
                              bones);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    write_rig(tmux);
    tmux_write_file(tmux, "newt.animation.json", text);
    tmux_start(tmux, environment, "newt.animation.json");
    return tmux;
}

#define SWING "{'rotation':{'0':[0,0,0],'0.5':[40,0,0],'1':[0,0,0]}}"
#define TAIL_END "'tail13':" SWING ",'tail14':" SWING ",'tail15':" SWING

/* Waits for the text, and gives the column in which it first stands. What is left of it on its line
 * must be ASCII. */
static int column_of(Tmux *tmux, const char *text)
{
    tmux_expect(tmux, text);
    const char *screen = tmux_screen(tmux);
    const char *found = strstr(screen, text);
    int column = 0;
    while (found - column > screen && found[-column - 1] != '\n')
        column++;
    return column;
}

/* The inspector's rule runs from the left edge up to the divider. */
static void expect_divider_at(Tmux *tmux, int column)
{
    Buffer rule = {0};
    buffer_add(&rule, "\n- tail13 rotation  0s  key 1 of 3 ");
    while ((int)rule.length - 1 < column)
        buffer_add_char(&rule, '-');
    buffer_add_char(&rule, '|');
    tmux_expect(tmux, rule.data);
    buffer_free(&rule);
}

TEST(the_divider_moves_by_key_and_mouse_within_limits)
{
    Tmux *tmux = start_newt(tmux_open(), "", TAIL_END);
    tmux_command(tmux, "preview-width 40");
    expect_divider_at(tmux, 48);
    tmux_press(tmux, "M-Right");
    expect_divider_at(tmux, 52);
    tmux_press(tmux, "M-Left M-Left");
    expect_divider_at(tmux, 44);
    /* The mouse counts columns from 1. */
    tmux_type(tmux, "\033[<0;45;5M\033[<32;50;5M\033[<32;58;6M\033[<0;58;6m");
    expect_divider_at(tmux, 57);
    tmux_type(tmux, "\033[<0;58;5M\033[<32;80;5M\033[<0;80;5m");
    expect_divider_at(tmux, 64);
    tmux_press(tmux, "M-Right");
    tmux_expect(tmux, "the preview cannot be narrower");
    tmux_command(tmux, "preview-width 90");
    tmux_expect(tmux, "the preview has 40 of 80 columns");
    tmux_command(tmux, "preview-width half");
    tmux_expect(tmux, "'half' is not a number from 10 to 90");
}

TEST(the_settings_place_the_divider_and_it_outlasts_a_resize)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "config/keybone/config", "preview-width 25\n");
    start_newt(tmux, "", TAIL_END);
    expect_divider_at(tmux, 60);
    tmux_resize(tmux, 120, 40);
    expect_divider_at(tmux, 90);
    tmux_resize(tmux, 50, 20);
    tmux_expect_gone(tmux, "-|");
    tmux_resize(tmux, 80, 24);
    expect_divider_at(tmux, 60);
}

TEST(a_deep_child_stands_right_of_its_parent_with_its_whole_name)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':" SWING "," TAIL_END);
    const int parent = column_of(tmux, "- tail13");
    expect_equal(column_of(tmux, "- tail14"), parent + 1);
    expect_equal(column_of(tmux, "- tail15"), parent + 2);
    expect_contains(tmux_screen(tmux), "\n     - tail15");
    expect_contains(tmux_screen(tmux), "\n - body");
    /* With room, the indent is the depth itself. */
    tmux_resize(tmux, 160, 48);
    tmux_expect(tmux, "\n                - tail15");
    expect_equal(column_of(tmux, "- tail15") - column_of(tmux, "- body"), 15);
}

/* With every bone shown, more of the tail is in view than there is room to indent. */
TEST(a_bone_that_cannot_be_indented_further_says_its_depth)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'tail15':" SWING);
    tmux_type(tmux, "0/tail15\r");
    tmux_expect(tmux, "\n depth 15  - tail15");
    expect_contains(tmux_screen(tmux), "\n depth 14  - tail14");
    expect_lacks(tmux_screen(tmux), "depth 8");
}

TEST(the_heading_parts_the_row_from_the_folded_bones)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':" SWING "," TAIL_END);
    tmux_resize(tmux, 80, 16);
    tmux_expect(tmux, " row 2/9, 17 folded ");
}

TEST(cut_names_keep_what_tells_them_from_their_siblings)
{
    Tmux *tmux = start_newt(tmux_open(), "",
                            "'body':" SWING ",'wing_feather_left_outer_primary_tip':" SWING
                            ",'wing_feather_right_outer_primary_tip':" SWING);
    tmux_expect(tmux, "left_");
    tmux_expect(tmux, "right_");
    expect_lacks(tmux_screen(tmux), "outer_primary");
    tmux_resize(tmux, 160, 48);
    tmux_expect(tmux, "- wing_feather_right_outer_primary_tip");
}

TEST(the_mark_of_a_missing_bone_does_not_cut_its_name)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':" SWING ",'front_leg_right_back':" SWING);
    tmux_resize(tmux, 120, 40);
    tmux_expect(tmux, "- front_leg_right_back?");
}

/* The head and the wings are three bones each, and tail2 to tail12 are eleven. */
TEST(bones_without_keys_are_folded_away_and_counted)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':" SWING "," TAIL_END);
    tmux_expect(tmux, "17 more bones: 0 shows all");
    expect_contains(tmux_screen(tmux), "17 folded");
    expect_contains(tmux_screen(tmux), "- body +6");
    expect_contains(tmux_screen(tmux), "- tail1 +11");
    expect_lacks(tmux_screen(tmux), "head");
    tmux_resize(tmux, 100, 40);
    tmux_press(tmux, "0");
    tmux_expect(tmux, "ear_right");
    tmux_expect(tmux, "- tail7");
    tmux_expect_gone(tmux, "folded");
    tmux_press(tmux, "0");
    tmux_expect_gone(tmux, "ear_right");
}

TEST(any_folded_bone_can_be_found_selected_and_keyed)
{
    Tmux *tmux = start_newt(tmux_open(), "", TAIL_END);
    tmux_resize(tmux, 100, 40);
    tmux_type(tmux, "/ear_left\r");
    tmux_expect(tmux, "- head +1");
    tmux_expect(tmux, "- ear_left rotation");
    expect_lacks(tmux_screen(tmux), "ear_right");
    tmux_command(tmux, "select tail7 position 0.5");
    tmux_expect(tmux, "- tail7 position");
    tmux_expect(tmux, "- tail1 +5");
    tmux_command(tmux, "select ear_right scale 0; insert");
    tmux_expect(tmux, "- ear_right scale  0s  key 1 of 1");
    /* Its row stays when the key is taken back, and when the cursor leaves. */
    tmux_type(tmux, "u/tail15\r");
    tmux_expect(tmux, "- tail15 rotation");
    expect_contains(tmux_screen(tmux), "ear_right");
}

TEST(unfolding_a_bone_shows_its_children)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'head':" SWING);
    tmux_expect(tmux, "- head +2");
    tmux_press(tmux, "f");
    tmux_expect(tmux, "+ head +2");
    tmux_press(tmux, "f");
    tmux_expect(tmux, "ear_left");
    tmux_press(tmux, "k f f");
    tmux_expect(tmux, "+ tail1 +14");
}

TEST(a_new_clip_keeps_its_bones_after_the_first_key)
{
    Tmux *tmux = start_newt(tmux_open(), "", TAIL_END);
    tmux_type(tmux, "Nanimation.newt.b\r");
    tmux_expect(tmux, "row 1/22");
    tmux_press(tmux, "i");
    tmux_expect(tmux, "key 1 of 1");
    expect_contains(tmux_screen(tmux), "ear_right");
}

TEST(the_rows_of_hidden_bones_are_marked)
{
    Tmux *tmux = start_newt(tmux_open(), "", TAIL_END);
    tmux_type(tmux, "/tail14\r");
    tmux_command(tmux, "hide");
    tmux_expect(tmux, "- tail15  hidden ");
    expect_contains(tmux_screen(tmux), "- tail14   hidden ");
    expect_contains(tmux_screen(tmux), "- tail13           :");
    tmux_command(tmux, "unhide; mute");
    tmux_expect(tmux, "- tail14    muted ");
    /* The word gives way to a long name. */
    tmux_type(tmux, "/left_outer\r");
    tmux_command(tmux, "hide");
    tmux_expect(tmux, " h :");
}

TEST(in_playback_a_constant_channel_shows_its_molang_and_not_the_result)
{
    Tmux *tmux = start_newt(tmux_open(), "",
                            "'body':{'rotation':[7,'math.sin(q.anim_time * 90) * 12',-30]}");
    tmux_expect(tmux, "m 7, =0, -30");
    tmux_command(tmux, "loop on; play");
    tmux_expect(tmux, "m 7, math.");
}

TEST(a_constant_channel_shows_its_value)
{
    Tmux *tmux = start_newt(tmux_open(), "",
                            "'body':{'position':[1.5,0,-2],'scale':2,"
                            "'rotation':[7,'math.sin(q.anim_time *\\n  90) * 12',-30]}");
    tmux_expect(tmux, "o 1.5, 0, -2 ====");
    tmux_expect(tmux, "o 2 ====");
    tmux_expect(tmux, "m 7, =0, -30 ====");
    /* At 0.25 s the playhead is over the longer texts, which it must leave whole. */
    tmux_press(tmux, "L");
    tmux_expect(tmux, "0.250s");
    /* 12 sin 22.5 is 4.59. */
    tmux_expect(tmux, "m 7, =4.6, -30 ====");
    expect_contains(tmux_screen(tmux), "o 1.5, 0, -2 ====");
    tmux_resize(tmux, 108, 40);
    tmux_expect(tmux, "m 7, math.sin(q.anim_time ");
    tmux_expect(tmux, "..., -30");
    tmux_expect(tmux, "=:=");
    tmux_resize(tmux, 160, 40);
    tmux_expect(tmux, "m 7, math.sin(q.anim_time * 90) * 12, -30 ==");
}

TEST(the_inspector_does_not_call_molang_one_value)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':{'position':[0,'q.anim_time',0],'scale':2}");
    tmux_expect(tmux, "Molang for the whole clip");
    tmux_press(tmux, "S");
    tmux_expect(tmux, "one value for the whole clip");
}

TEST(control_characters_in_a_value_are_spelled_out)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':{'rotation':['\\u001b[2J%s',0,0]}");
    tmux_expect(tmux, "m \\x1b[2J%s, 0, 0");
}

TEST(a_large_screen_has_the_curves_below_the_tracks)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':" SWING ",'head':{'position':[0,3,0]}");
    expect_lacks(tmux_screen(tmux), "curves x y z");
    tmux_resize(tmux, 160, 48);
    tmux_expect(tmux, "curves x y z");
    /* The key at 0.5 s is the top of the curve, so its letter is the first on the screen. */
    tmux_command(tmux, "preview-width 10");
    tmux_press(tmux, "]");
    tmux_expect(tmux, "key 2 of 3");
    tmux_expect(tmux, " 40 ");
    const char *top = strstr(tmux_screen(tmux), " 40 ");
    const int peak = column_of(tmux, " 40 ") + (int)strcspn(top, "X");
    expect_equal(peak, column_of(tmux, "-o-") + 1);
    tmux_type(tmux, "/head\r");
    tmux_expect(tmux, "   3 ");
    tmux_expect_gone(tmux, " 40 ");
    tmux_press(tmux, "M-d");
    tmux_expect_gone(tmux, "curves x y z");
}

TEST(the_curves_still_take_the_dopesheets_place_on_request)
{
    Tmux *tmux = start_newt(tmux_open(), "", "'body':" SWING);
    tmux_command(tmux, "curves-beside on");
    tmux_expect(tmux, "curves x y z");
    tmux_expect(tmux, "- body +21");
    tmux_press(tmux, "d");
    tmux_expect_gone(tmux, "- body +21");
    tmux_press(tmux, "d");
    tmux_expect(tmux, "curves x y z");
}

/* In UTF-8, each braille character starts with E2 and then one of A0 to A3. */
static bool has_braille(const char *text)
{
    for (const char *at = strchr(text, '\xE2'); at; at = strchr(at + 1, '\xE2'))
        if (at[1] >= '\xA0' && at[1] <= '\xA3')
            return true;
    return false;
}

/* The screen is too narrow for a preview, so any braille is the plot's. */
TEST(the_small_plot_is_in_braille_where_there_is_unicode)
{
    Tmux *tmux = start_newt(tmux_open(), "LC_ALL=C.UTF-8", "'body':" SWING);
    tmux_resize(tmux, 60, 24);
    tmux_command(tmux, "preview-width wider");
    tmux_expect(tmux, "the window is too narrow for a preview");
    tmux_press(tmux, "]");
    tmux_expect(tmux, "key 2 of 3");
    expect(has_braille(tmux_screen(tmux)));
}
