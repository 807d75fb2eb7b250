/* The base, hidden bones and pictures, in a real terminal. */
#include "support/kennel.h"
#include "support/program.h"
#include "support/tmux.h"

#include "keybone/base/file.h"

#include <limits.h>
#include <unistd.h>

#define CLIPS "pack/animations/dog.animation.json"

/* The editor runs in another folder than the test. */
static const char *here(const char *name)
{
    char folder[PATH_MAX];
    require(getcwd(folder, sizeof folder), "no folder");
    return formatted("%s/%s", folder, name);
}

static Tmux *start(void)
{
    put_kennel("pack", "'scripts': {'animate': ['setup', 'pant', 'look']}", "");
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", formatted("%s --clip '*fresh'", here(CLIPS)));
    return tmux;
}

static bool have_same_bytes(const char *first, const char *second)
{
    Buffer a = {0};
    Buffer b = {0};
    Error error;
    const bool same =
        file_read(first, &a, &error) && file_read(second, &b, &error) && buffer_equal(&a, &b);
    buffer_free(&a);
    buffer_free(&b);
    return same;
}

/* The editor's picture must be the one that `render` makes with these flags. In a build that lacks
 * the library for it, both say so. */
static void expect_picture(Tmux *tmux, const char *name, const char *flags)
{
    const Run run =
        keybone(formatted("render " CLIPS " --clip *fresh --size 48x48 %s -o cli-%s", flags, name));
    tmux_command(tmux, formatted("picture %s 48x48", here(name)));
    tmux_expect(tmux, run.status == 0 ? "Wrote" : "built without");
    if (run.status == 0)
        expect_that(have_same_bytes(name, formatted("cli-%s", name)), "%s differs", name);
}

TEST(the_base_is_named_and_can_be_changed_dropped_and_restored)
{
    Tmux *tmux = start();
    tmux_expect(tmux, "base: setup, pant");
    tmux_command(tmux, "view left");
    expect_picture(tmux, "auto.png", "--view left --under auto");
    tmux_command(tmux, "base -pant,+sit");
    tmux_expect(tmux, "The base is animation.dog.setup, animation.dog.sit");
    expect_picture(tmux, "changed.png", "--view left --under setup,sit");
    tmux_press(tmux, "F9");
    tmux_expect(tmux, "The clip plays alone");
    tmux_expect(tmux, "base: off");
    expect_picture(tmux, "off.png", "--view left");
    tmux_press(tmux, "F9");
    tmux_expect(tmux, "base: setup, pant");
    tmux_command(tmux, "clip *pant");
    tmux_expect_gone(tmux, "base: setup, pant");
    tmux_expect(tmux, "base: setup");
}

TEST(a_clip_over_another_has_its_base_too)
{
    Tmux *tmux = start();
    tmux_press(tmux, "F5");
    tmux_type(tmux, "sit head");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "over sit");
    tmux_expect(tmux, "base: setup, pant");
}

TEST(bones_are_hidden_with_their_children_and_shown_again)
{
    Tmux *tmux = start();
    tmux_command(tmux, "select body");
    tmux_press(tmux, "F7");
    tmux_expect(tmux, "2 hidden; F8 shows all");
    expect_picture(tmux, "hidden.png", "--view left --under auto --hide body");
    tmux_press(tmux, "F7");
    tmux_expect_gone(tmux, "hidden;");
    tmux_command(tmux, "hide *; unhide h*");
    tmux_expect(tmux, "2 hidden");
    tmux_press(tmux, "F8");
    tmux_expect_gone(tmux, "hidden;");
    tmux_command(tmux, "hide wing*");
    tmux_expect(tmux, "the rig has no bone 'wing*'");
}

TEST(a_picture_has_the_view_the_orbit_and_the_selected_range)
{
    Tmux *tmux = start();
    tmux_command(tmux, "view top");
    tmux_press(tmux, "w");
    tmux_expect(tmux, "three-quarter");
    expect_picture(tmux, "view.png", "--view three-quarter --under auto");
    tmux_command(tmux, "orbit 30 15; select tail position 0.2..0.6");
    tmux_expect(tmux, "orbit 60 30");
    expect_picture(tmux, "range.gif", "--orbit 60,30 --range 0.2..0.6 --under auto");
}

TEST(a_picture_replaces_a_file_only_when_told_to)
{
    Tmux *tmux = start();
    put_file("mine.png", "mine");
    tmux_command(tmux, formatted("picture %s", here("mine.png")));
    tmux_expect(tmux, "would be replaced");
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "would be replaced");
    expect_text(get_file("mine.png"), "mine");
    tmux_command(tmux, "picture dog.jpg");
    tmux_expect(tmux, "ends in .png or .gif");
}
