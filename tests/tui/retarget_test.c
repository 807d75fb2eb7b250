/* The pairs of a retarget, in a real terminal. */
#include "support/test.h"
#include "support/tmux.h"

static Tmux *start_on_the_pairs(void)
{
    Tmux *tmux = tmux_open();
    tmux_copy_example(tmux, "moves/assets/punchy_moves/animations/player.json", "player.json");
    tmux_copy_example(tmux, "quest/models/entity/knight.geo.json", "knight.geo.json");
    tmux_start(tmux, "", "player.json --rig player --clip wave");
    tmux_command(tmux, "retarget-pairs knight.geo.json");
    tmux_expect(tmux, "root moves hips, since both are roots");
    return tmux;
}

/* The columns of the screen from `first` on, for `width`. */
static const char *columns(const Tmux *tmux, size_t first, int width)
{
    Buffer part = {0};
    for (const char *line = tmux_screen(tmux); *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        for (size_t i = first; i < length && i < first + (size_t)width; i++)
            buffer_add_char(&part, line[i]);
        line += length;
    }
    return kept(&part);
}

static void expect_to_move(Tmux *tmux, size_t first_column)
{
    const char *before = columns(tmux, first_column, 20);
    for (int look = 0; look < 500 && text_equal(before, columns(tmux, first_column, 20)); look++)
        tmux_expect(tmux, "Esc back out");
    expect(!text_equal(before, columns(tmux, first_column, 20)));
}

TEST(both_figures_play_and_esc_changes_nothing)
{
    Tmux *tmux = start_on_the_pairs();
    tmux_expect(tmux, "7 pairs, 3 and 10 left over");
    tmux_expect(tmux,
                "c change  x unpair  a auto  v view  Space pause  Enter retarget  Esc back out");
    expect_to_move(tmux, 36);
    expect_to_move(tmux, 59);
    tmux_press(tmux, "x Escape");
    tmux_expect_gone(tmux, "left over");
    tmux_command(tmux, "q");
    tmux_expect(tmux, "exit 0");
}

TEST(changed_pairs_end_as_one_command)
{
    Tmux *tmux = start_on_the_pairs();
    const char *before = tmux_read_file(tmux, "player.json");
    tmux_press(tmux, "j j j x");
    tmux_expect(tmux, "head has no partner");
    tmux_press(tmux, "a");
    tmux_expect(tmux, "head moves head, by its name");
    tmux_press(tmux, "j c");
    tmux_type(tmux, "forearm_r");
    tmux_expect(tmux, "> forearm_right   (left over)");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "right_arm moves forearm_right, as you chose");
    tmux_press(tmux, "Enter");
    tmux_expect_gone(tmux, "left over");
    tmux_command(tmux, "write changed.json; undo; write undone.json; q!");
    tmux_expect(tmux, "exit 0");
    expect_contains(tmux_read_file(tmux, "changed.json"), "\"forearm_right\"");
    expect_text(tmux_read_file(tmux, "undone.json"), before);
}
