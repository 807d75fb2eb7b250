/* The editor on a Blockbench project. */
#include "support/test.h"
#include "support/tmux.h"

static Tmux *with_project(void)
{
    Tmux *tmux = tmux_open();
    tmux_copy_example(tmux, "toadstool.bbmodel", "toadstool.bbmodel");
    return tmux;
}

TEST(markers_show_on_the_ruler)
{
    Tmux *tmux = with_project();
    tmux_start(tmux, "", "toadstool.bbmodel");
    tmux_expect(tmux, "vjump");
    tmux_expect(tmux, "vland");
}

TEST(a_folder_offers_its_projects_and_its_export_names_its_source)
{
    Tmux *tmux = with_project();
    tmux_write_file(
        tmux, "toadstool.animation.json",
        quoted("{'format_version':'1.8.0','animations':{'animation.toadstool.hop':{}}}"));
    tmux_start(tmux, "", ".");
    tmux_expect(tmux, "wave_right");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "may be overwritten");
}

TEST(an_outside_change_to_a_project_is_merged_with_an_edit)
{
    Tmux *tmux = with_project();
    const char *first = tmux_read_file(tmux, "toadstool.bbmodel");
    tmux_start(tmux, "", "toadstool.bbmodel");
    tmux_command(tmux, "loop hold");
    tmux_expect(tmux, "1.2s hold");
    tmux_write_file(tmux, "toadstool.bbmodel", replaced(first, "\"land\"", "\"down\""));
    tmux_expect(tmux, "vdown");
    tmux_command(tmux, "wq");
    tmux_expect(tmux, "exit 0");
    expect_text(tmux_read_file(tmux, "toadstool.bbmodel"),
                replaced(replaced(first, "\"land\"", "\"down\""), quoted("'hop','loop':'loop'"),
                         quoted("'hop','loop':'hold'")));
}
