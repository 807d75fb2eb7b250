/* The style that the preview opens in, and the colours that reach the terminal. */
#include "keybone/base/file.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/tmux.h"

#define COLOUR "LC_ALL=C.UTF-8 TERM=xterm-256color"
#define FILES "a.json --rig a.geo.json"

static const char CLIP[] = "{'animations': {'nod': {'bones': {'head': {'rotation': [9, 0, 0]}}}}}";

/* A column of cubes. With 40 of them the rig is crowded, and with 3 it is not. */
static const char *tower(int cubes)
{
    Buffer list = {0};
    for (int i = 0; i < cubes; i++)
        buffer_printf(&list, "%s{'origin': [0, %d, 0], 'size': [2, 2, 2]}", i ? ", " : "", 2 * i);
    return quoted(formatted("{'minecraft:geometry': [{'description': {'identifier': "
                            "'geometry.tower'}, 'bones': [{'name': 'head', 'cubes': [%s]}]}]}",
                            kept(&list)));
}

static Tmux *open_tower(int cubes, const char *environment, const char *settings)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.json", quoted(CLIP));
    tmux_write_file(tmux, "a.geo.json", tower(cubes));
    tmux_write_file(tmux, "settings/keybone/config", settings);
    tmux_start(tmux, formatted("XDG_CONFIG_HOME=$PWD/settings %s", environment), FILES);
    return tmux;
}

TEST(only_a_crowded_rig_opens_in_the_best_style_there_is)
{
    static const struct {
        int cubes;
        const char *environment, *settings, *style;
    } rows[] = {
        {40, COLOUR, "", "blocks"},
        {3, COLOUR, "", "ascii"},
        {40, COLOUR " NO_COLOR=1", "", "ascii"},
        {40, "LC_ALL=C.UTF-8 TERM=xterm", "", "ascii"},
        {40, "LC_ALL=C TERM=xterm-256color", "", "ascii"},
        {40, COLOUR, "link-rate 64\n", "ascii"},
        {40, COLOUR, "style ascii\n", "ascii"},
        {3, COLOUR, "style blocks\n", "blocks"},
    };
    EACH_ROW (i, rows)
        tmux_expect(open_tower(rows[i].cubes, rows[i].environment, rows[i].settings),
                    formatted(", %s ", rows[i].style));
}

TEST(the_key_goes_on_from_the_style_shown_and_auto_goes_back)
{
    Tmux *tmux = open_tower(40, COLOUR, "");
    tmux_expect(tmux, ", blocks ");
    tmux_press(tmux, "C-k");
    tmux_expect(tmux, ", braille ");
    tmux_command(tmux, "magnify in; magnify in; magnify in; magnify in; magnify in; style auto");
    tmux_expect(tmux, ", blocks ");
    tmux_command(tmux, "block-glyphs thirds");
    tmux_expect(tmux, "sextants");
}

static const char *rendered_on_terminal(const char *environment)
{
    Pty *pty = pty_start(formatted("export %s", environment), "render " FILES " --texture a.tga");
    expect_equal(pty_finish(pty), 0);
    return pty->seen.data;
}

TEST(render_colours_ascii_only_on_a_terminal_that_has_the_colours)
{
#ifdef HAVE_STB
    static const char orange[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0\0\200\377";
    Error error;
    put_file("a.json", quoted(CLIP));
    put_file("a.geo.json", tower(40));
    expect(file_write("a.tga", orange, sizeof orange - 1, &error));
    expect_contains(rendered_on_terminal(COLOUR), "\033[38;5;");
    expect_lacks(rendered_on_terminal(COLOUR " NO_COLOR=1"), "\033[38;");
    expect_lacks(rendered_on_terminal("TERM=xterm"), "\033[38;");
    expect_lacks(keybone("render " FILES " --texture a.tga").out, "\033");
#else
    skip();
#endif
}

TEST(render_takes_a_set_of_block_glyphs)
{
    put_file("a.json", quoted(CLIP));
    put_file("a.geo.json", tower(40));
    const char *sextant = "\xF0\x9F\xAC";
    expect_lacks(keybone("render " FILES " --style blocks").out, sextant);
    expect_contains(keybone("render " FILES " --style blocks --block-glyphs sextants").out,
                    sextant);
    expect_contains(keybone("render " FILES " --block-glyphs thirds").err,
                    "--block-glyphs needs quadrants|halves|eighths|sextants, not 'thirds'");
}
