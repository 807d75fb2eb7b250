/* The tutorial's first three jobs, and the editor's daily tools. */
#include "support/test.h"
#include "support/tmux.h"

#include <string.h>

static void expect_in_file(Tmux *tmux, const char *name, const char *part)
{
    Buffer squeezed = {0};
    for (const char *at = tmux_read_file(tmux, name); *at; at++)
        if (!strchr(" \t\n\"", *at))
            buffer_add_char(&squeezed, *at);
    expect_contains(kept(&squeezed), part);
}

static void save(Tmux *tmux)
{
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "saved ");
}

TEST(a_walk_is_made_from_nothing)
{
    static const char keys[] =
        "Nwalk\rT1\r/right_l\r\r30\rLL\r-30\r/right_a\r\r30\rg\r-30\rU0.5\rOw ";
    Tmux *tmux = tmux_open();
    size_t strokes = 0;
    for (const char *at = keys; *at; at++)
        strokes += strchr("0123456789.-", *at) ? 0 : 1;
    expect(strokes - strlen("walk") >= 1 && strokes - strlen("walk") <= 59);
    tmux_start(tmux, "", "walk.json");
    tmux_type(tmux, keys);
    tmux_expect(tmux, "Space stop");
    tmux_expect(tmux, "left, player");
    tmux_expect(tmux, "walk  1s loop");
    save(tmux);
    expect_in_file(tmux, "walk.json",
                   "right_leg:{rotation:{0.0:[30,0,0],0.5:[-30,0,0],1.0:[30,0,0]}}");
    expect_in_file(tmux, "walk.json",
                   "left_leg:{rotation:{0.0:[-30,0,0],0.5:[30,0,0],1.0:[-30,0,0]}}");
    expect_in_file(tmux, "walk.json",
                   "left_arm:{rotation:{0.0:[30,0,0],0.5:[-30,0,0],1.0:[30,0,0]}}");
}

static Tmux *start_terrier(Tmux *tmux, const char *environment)
{
    tmux_copy_example(tmux, "bedrock/animations/terrier.animation.json", "terrier.animation.json");
    tmux_copy_example(tmux, "bedrock/models/entity/terrier.geo.json", "terrier.geo.json");
    tmux_start(tmux, environment, "terrier.animation.json --clip '*paw_right'");
    return tmux;
}

TEST(an_attack_is_sped_up_with_its_sound_and_reversed)
{
    Tmux *tmux = start_terrier(tmux_open(), "");
    tmux_type(tmux, "]C$*0.5\r");
    tmux_expect(tmux, "1s hold");
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "unselect");
    tmux_type(tmux, "Danimation.terrier.stand\r~");
    save(tmux);
    expect_in_file(tmux, "terrier.animation.json",
                   "0.5:[30,0,0],0.6875:[-65,10,0],0.8125:[-40,10,0],1.0:[-60,10,0]");
    expect_in_file(tmux, "terrier.animation.json",
                   "sound_effects:{0.6875:{effect:yap,locator:mouth}}},animation.terrier.stand:");
    expect_in_file(tmux, "terrier.animation.json",
                   "0.0:[-60,10,0],0.1875:[-40,10,0],0.3125:[-65,10,0],0.5:[30,0,0],1.0:[0,0,0]");
    expect_in_file(tmux, "terrier.animation.json", "sound_effects:{0.3125:{effect:yap");
}

TEST(the_key_that_pops_among_fifty_bones_is_found_and_fixed)
{
    Tmux *tmux = tmux_open();
    Buffer text = {0};
    buffer_add(&text, "{\"animations\": {\"animation.a\": {\"bones\": {");
    for (int bone = 0; bone < 50; bone++) {
        buffer_printf(&text, "%s\"part%d\": {\"rotation\": {", bone ? "," : "", bone);
        /* Every bone swings out and back, some of them further than the faulty key is off. */
        for (int key = 0; key <= 12; key++)
            buffer_printf(&text, "%s\"%g\": [%d, %d, 0]", key ? "," : "", key * 0.125,
                          (key < 6 ? key : 12 - key) * bone, bone == 37 && key == 4 ? 40 : key);
        buffer_add(&text, "}}");
    }
    buffer_add(&text, "}}}}");
    tmux_write_file(tmux, "a.json", text.data);
    buffer_free(&text);
    tmux_start(tmux, "", "a.json");
    tmux_press(tmux, "J");
    tmux_expect(tmux, "part37 rotation y sticks out at 0.5 s");
    tmux_expect(tmux, "[40]");
    tmux_press(tmux, "d");
    tmux_expect(tmux, "d dopesheet");
    tmux_press(tmux, "b");
    save(tmux);
    expect_in_file(tmux, "a.json", "0.375:[111,3,0],0.5:[148,4,0],0.625:[185,5,0]");
}

static const char NOD[] =
    "{\"animations\": {\"nod\": {\"animation_length\": 1, \"bones\": {\"head\": {\"rotation\": "
    "{\n\"0.0\": [0, 0, 0],\n\"0.5\": [20, 0, 0]\n}}}}}}\n";

static Tmux *start_nod(Tmux *tmux, const char *environment)
{
    tmux_write_file(tmux, "nod.json", NOD);
    tmux_start(tmux, environment, "nod.json");
    return tmux;
}

TEST(counts_repeat_and_auto_key_are_single_steps)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_type(tmux, "6l12+");
    tmux_expect(tmux, "0.25s  key 2 of 3");
    tmux_expect(tmux, "[22]");
    tmux_type(tmux, "].");
    tmux_expect(tmux, "[32]");
    tmux_type(tmux, "uu");
    tmux_expect(tmux, "nod.json  nod");
}

TEST(marked_bones_are_posed_together)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_type(tmux, "m/left_leg\r\r7\r");
    save(tmux);
    expect_in_file(tmux, "nod.json",
                   "head:{rotation:{0.0:[7,0,0],0.5:[20,0,0]}},left_leg:{rotation:{0.0:[7,0,0]}}");
}

/* The head's keys are on line 7, at columns 18 and 35; the timeline is 33 columns a second. */
TEST(the_mouse_drags_keys_and_the_playhead)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_expect(tmux, ">     rotation   o----------------o");
    tmux_type(tmux, "\033[<0;35;7M\033[<32;40;7M\033[<32;43;7M\033[<0;43;7m");
    tmux_expect(tmux, "0.75s  key 2 of 2");
    tmux_expect(tmux, "Moved 1 key of head rotation from 0.5 to 0.75 s");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "nod.json  nod");
    tmux_type(tmux, "\033[<0;20;2M\033[<32;51;2M\033[<0;51;2m");
    tmux_expect(tmux, "1.000s  24 fps");
    tmux_type(tmux, "\033[<65;5;7M");
    tmux_expect(tmux, "left_arm rotation");
}

TEST(a_selection_is_dragged_by_one_of_its_keys)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_type(tmux, "v]\033[<0;35;7M\033[<32;40;7M\033[<32;43;7M\033[<0;43;7m");
    save(tmux);
    expect_in_file(tmux, "nod.json", "{0.25:[0,0,0],0.75:[20,0,0]}");
}

TEST(a_refused_count_leaves_the_playhead_on_the_key)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_type(tmux, "]20<");
    tmux_expect(tmux, "would collide");
    tmux_expect(tmux, "0.5s  key 2 of 2");
}

TEST(the_palette_finds_a_command_by_scattered_letters)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_press(tmux, "C-p");
    tmux_type(tmux, "cllp");
    tmux_expect(tmux, "> close-loop");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "closed 1 channel");
}

TEST(the_settings_file_binds_keys_and_reports_bad_lines)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(
        tmux, "config/keybone/config",
        "fps 10 # any line end\rbind F5 \"offset 0 0 9\"\r\nbind Hyper+X undo\nunbind x\n");
    start_nod(tmux, "");
    tmux_expect(tmux, "config:3:1:");
    tmux_expect(tmux, "10 fps");
    tmux_press(tmux, "x F5");
    save(tmux);
    expect_in_file(tmux, "nod.json", "0.0:[0,0,9]");
}

TEST(the_text_editor_opens_at_the_key_and_its_work_is_one_step)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "edit.sh", "sed -i \"${1#+}s/20/33/; s/nod/bow/\" \"$2\"\n");
    start_nod(tmux, "VISUAL= EDITOR='sh edit.sh'");
    tmux_press(tmux, "] C-e");
    tmux_expect(tmux, "nod.json* bow");
    tmux_press(tmux, "]");
    tmux_expect(tmux, "[33]");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "nod.json  nod");
}

TEST(text_that_comes_back_broken_is_not_taken)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "edit.sh", "sed -i 's/20,/20/' \"$2\"\n");
    start_nod(tmux, "VISUAL= EDITOR='sh edit.sh'");
    tmux_press(tmux, "C-e");
    tmux_expect(tmux, "nod.json:3:12: expected ','");
    tmux_press(tmux, "n");
    tmux_expect(tmux, "? help");
    tmux_expect(tmux, "nod.json  nod");
}

TEST(forms_set_properties_effects_and_variables)
{
    Tmux *tmux = start_terrier(tmux_open(), "");
    tmux_type(tmux, "Ijjj\rv.tired +");
    tmux_expect(tmux, "the expression ends too early");
    tmux_type(tmux, " 0.5");
    tmux_expect(tmux, "= 0.5 at 0 s; unset: variable.tired");
    tmux_press(tmux, "Enter Escape");
    tmux_expect(tmux, "? help");
    tmux_type(tmux, "'++");
    tmux_expect(tmux, "> variable.tired  2");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "? help");
    tmux_type(tmux, "Qparticle dust\r");
    tmux_expect(tmux, "(particles)");
    tmux_type(tmux, ">>>");
    save(tmux);
    expect_in_file(tmux, "terrier.animation.json", "blend_weight:v.tired+0.5");
    expect_in_file(tmux, "terrier.animation.json", "particle_effects:{0.125:{effect:dust}}");
}

TEST(the_preview_has_views_an_orbit_ghosts_and_muting)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_type(tmux, "/left_leg\r\r0 0 -90\r");
    tmux_expect_gone(tmux, "|###|@@@|");
    tmux_press(tmux, "C-u");
    tmux_expect(tmux, "###|@@@");
    tmux_press(tmux, "C-u L L");
    tmux_type(tmux, "\r0 0 0\r");
    tmux_press(tmux, "C-o");
    tmux_expect(tmux, ",,,,");
    tmux_press(tmux, "C-o C-t");
    tmux_expect_gone(tmux, ",,,,");
    tmux_expect(tmux, "|@@@|  ....");
    tmux_press(tmux, "C-f C-w C-w");
    tmux_expect(tmux, "  top  ");
    tmux_expect_gone(tmux, "rotation");
    tmux_press(tmux, "S-Right");
    tmux_expect(tmux, "orbit 15 0");
}

TEST(one_key_changes_the_previews_style)
{
    Tmux *tmux = start_nod(tmux_open(), "LC_ALL=C.UTF-8 TERM=xterm-256color NO_COLOR=");
    tmux_press(tmux, "C-k");
    tmux_expect(tmux, "player, blocks");
    tmux_expect(tmux, "\xE2\x96\x80\xE2\x96\x80\xE2\x96\x80");
    tmux_press(tmux, "C-k");
    tmux_expect(tmux, "\xE2\xA0");
    tmux_press(tmux, "C-k");
    tmux_expect(tmux, "|###|");
}

TEST(a_pack_is_edited_across_files_and_saved_with_one_question)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "animations/a.json", NOD);
    tmux_write_file(
        tmux, "animations/b.json",
        "{\"animations\": {\"tilt\": {\"bones\": {\"body\": {\"rotation\": [4, 0, 0]}}}}}");
    tmux_start(tmux, "", "");
    tmux_expect(tmux, "in a.json");
    tmux_type(tmux, "til");
    tmux_expect(tmux, "in b.json");
    tmux_type(tmux, "\r+ca.json\r+q");
    tmux_expect(tmux, "Save the changes to a.json, b.json?");
    tmux_press(tmux, "y");
    tmux_expect(tmux, "exit 0");
    expect_in_file(tmux, "animations/a.json", "0.0:[1,0,0]");
    expect_in_file(tmux, "animations/b.json", "[5,0,0]");
}

TEST(another_rig_is_chosen_from_a_list)
{
    Tmux *tmux = start_terrier(tmux_open(), "");
    tmux_press(tmux, "C-v");
    tmux_expect(tmux, "geometry.terrier  (terrier.geo.json)");
    tmux_type(tmux, "bedr\r");
    tmux_expect(tmux, "front, bedrock-player");
}

TEST(playback_keeps_to_its_range)
{
    Tmux *tmux = start_nod(tmux_open(), "");
    tmux_command(tmux, "play-range 0.5..0.509; play-speed 4; play");
    tmux_expect(tmux, "Space stop");
    tmux_expect(tmux, "x4");
    expect_contains(tmux_screen(tmux), " 0.50");
}

TEST(the_shaping_commands_have_keys)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.json",
                    quoted("{'animations': {'animation.a': {'bones': {'head': {'rotation': {"
                           "'0': [0, 0, 170], '0.5': [0, 9, 178], '1': [0, 0, -178]}}}}}}"));
    tmux_start(tmux, "", "a.json");
    tmux_press(tmux, "J");
    tmux_expect(tmux, "head rotation z flips at 1 s");
    tmux_press(tmux, "M-u Enter [ BTab M-b M-f");
    tmux_type(tmux, "1\r");
    tmux_expect(tmux, "falloff 1s");
    tmux_press(tmux, "BTab )");
    save(tmux);
    expect_in_file(tmux, "a.json", "0:[5,0,170],0.5:[10,0,178],1:[5,0,182]");
}
