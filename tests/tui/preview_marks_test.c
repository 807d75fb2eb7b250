/* The preview's marks and its camera, as the user of the editor meets them. */
#include "support/test.h"
#include "support/tmux.h"

static const char CLIPS[] = "{'animations': {"
                            "'stand': {'bones': {'head': {'rotation': [0, 0, 0]}}},"
                            "'fly': {'bones': {'root': {'position': [0, 300, 0]}}}}}";

static Tmux *start(const char *clip)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "clips.json", quoted(CLIPS));
    tmux_start(tmux, "", formatted("clips.json --rig player --clip %s", clip));
    return tmux;
}

/* Returns the screen's line that has this text, from the preview's left edge on. */
static const char *preview_line(const Tmux *tmux, const char *text)
{
    enum { PREVIEW_COLUMN = 53 };
    const char *screen = tmux_screen(tmux);
    const char *line = strstr(screen, text);
    require(line, "the screen lacks %s", text);
    while (line > screen && line[-1] != '\n')
        line--;
    line += PREVIEW_COLUMN;
    return formatted("%.*s", (int)strcspn(line, "\n"), line);
}

TEST(the_pivot_of_the_bone_at_the_cursor_shows_its_axes)
{
    Tmux *tmux = start("stand");
    tmux_expect(tmux, "ZO---X");
    tmux_command(tmux, "view left");
    tmux_expect(tmux, "XO---Z");
}

TEST(the_ground_is_shown_from_above_and_pointed_to_from_the_air)
{
    Tmux *tmux = start("stand");
    tmux_expect(tmux, "~~~~");
    tmux_command(tmux, "view top");
    tmux_expect(tmux, ". . . .");
    tmux_command(tmux, "clip fly");
    tmux_command(tmux, "view front");
    tmux_expect(tmux, "|v   v");
    tmux_expect(tmux, "|###");
}

TEST(an_edit_inside_the_pane_leaves_the_camera_alone)
{
    Tmux *tmux = start("stand");
    tmux_expect(tmux, "~~~~");
    const char *feet = preview_line(tmux, "~~~~");
    tmux_command(tmux, "select head position 0");
    /* The head goes past the arm, and so outside the bounds that were framed. */
    tmux_type(tmux, "\r5 0 0\r");
    tmux_expect(tmux, "clips.json*");
    tmux_expect(tmux, "[5]");
    expect_text(preview_line(tmux, "~~~~"), feet);
}

TEST(a_wrong_background_is_answered_with_the_choices)
{
    Tmux *tmux = start("stand");
    tmux_command(tmux, "background grey");
    tmux_expect(tmux, "dark");
    tmux_expect(tmux, "light");
}

TEST(switching_the_onion_skin_or_the_trail_says_so)
{
    Tmux *tmux = start("stand");
    tmux_expect(tmux, "~~~~");
    tmux_press(tmux, "C-o");
    tmux_expect(tmux, "The onion skin is on");
    tmux_press(tmux, "C-t");
    tmux_expect(tmux, "The trail is on");
    tmux_press(tmux, "C-t");
    tmux_expect(tmux, "The trail is off");
}

/* The rig is one cube, whose only face with a texture is its front. */
static Tmux *start_box(const char *flags)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "clips.json", quoted(CLIPS));
    tmux_write_file(tmux, "box.geo.json",
                    quoted("{'minecraft:geometry': [{'description': {'identifier': "
                           "'geometry.box'}, 'bones': [{'name': 'head', 'cubes': [{'size': "
                           "[8, 8, 8], 'uv': {'north': {'uv': [0, 0]}}}]}]}]}"));
    tmux_copy_example(tmux, "bedrock/textures/entity/terrier.png", "hide.png");
    tmux_start(tmux, "LC_ALL=C.UTF-8",
               formatted("clips.json --rig box.geo.json --clip stand %s", flags));
    tmux_expect(tmux, "front");
    return tmux;
}

TEST(an_outline_leaves_out_the_faces_that_its_texture_does_not_cover)
{
    Tmux *tmux = start_box("--texture hide.png");
    tmux_command(tmux, "view left");
    tmux_expect_gone(tmux, "front");
    tmux_expect_gone(tmux, "@@@@");
}

TEST(a_missing_texture_is_reported_once_a_style_needs_it)
{
    Tmux *tmux = start_box("");
    tmux_command(tmux, "view left");
    tmux_expect(tmux, "@@@@");
    expect(!strstr(tmux_screen(tmux), "no texture was found"));
    tmux_command(tmux, "style braille");
    tmux_expect(tmux, "no texture was found");
}
