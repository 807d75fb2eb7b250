/* The preview follows a value that is being typed and the easing under the picker's cursor, and
 * neither changes anything until Enter. */
#include "support/test.h"
#include "support/tmux.h"

#include "keybone/base/clock.h"

#include <glob.h>
#include <limits.h>
#include <unistd.h>

/* A tall post stands beside the block, so that the camera stays still while the block rises. */
static const char RIG[] =
    "{'format_version': '1.12.0', 'minecraft:geometry': [{'description': {'identifier': "
    "'geometry.lift'}, 'bones': ["
    "{'name': 'block', 'pivot': [4, 0, 0], 'cubes': [{'origin': [0, 0, 0], 'size': [8, 4, 2]}]},"
    "{'name': 'post', 'pivot': [-8, 0, 0], 'cubes': [{'origin': [-9, 0, 0], 'size': [2, 28, 2]}]}"
    "]}]}";
static const char CLIPS[] = "{'animations': {'rise': {'animation_length': 1, 'bones': {'block': {"
                            "'position': {'0.0': [0, 0, 0], '1.0': [0, 20, 0]}}}}}}\n";

enum { PREVIEW_COLUMNS = 24, FIRST_LINE = 2, LAST_LINE = 19 };

static Tmux *start(const char *target)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "lift.geo.json", quoted(RIG));
    tmux_write_file(tmux, "lift.animation.json", quoted(CLIPS));
    char here[PATH_MAX];
    require(getcwd(here, sizeof here), "no folder");
    tmux_start(tmux, formatted("XDG_STATE_HOME=%s/state", here),
               formatted("lift.animation.json --target %s", target));
    tmux_command(tmux, "view front; select block position 1; field 1");
    tmux_expect(tmux, "key 2 of 2");
    return tmux;
}

/* The right-hand part of the screen, between the caption and the messages. */
static const char *figure(Tmux *tmux)
{
    tmux_expect(tmux, "");
    Buffer figure = {0};
    const char *line = tmux_screen(tmux);
    for (int y = 0; y <= LAST_LINE && *line; y++) {
        const int length = (int)strcspn(line, "\n");
        const int skipped = 80 - PREVIEW_COLUMNS;
        if (y >= FIRST_LINE && length > skipped)
            buffer_printf(&figure, "%.*s", length - skipped, line + skipped);
        buffer_add_char(&figure, '\n');
        line += length + (line[length] ? 1 : 0);
    }
    return kept(&figure);
}

static const char *wait_for_figure(Tmux *tmux, const char *other, bool same)
{
    const double limit = clock_now() + 20;
    for (;;) {
        const char *now = figure(tmux);
        if (text_equal(now, other) == same)
            return now;
        require(clock_now() < limit, "the figure is\n%s\nand the other\n%s", now, other);
    }
}

static bool has_journal(void)
{
    glob_t found;
    const bool any = glob("state/keybone/*.journal", 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

static void type_value(Tmux *tmux, const char *text)
{
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "position y: ");
    tmux_type(tmux, text);
    tmux_expect(tmux, formatted("position y: %s", text));
}

TEST(the_model_follows_a_value_and_stands_where_enter_leaves_it)
{
    Tmux *tmux = start("bedrock");
    const char *at_twenty = figure(tmux);
    type_value(tmux, "2 * 4");
    const char *at_eight = wait_for_figure(tmux, at_twenty, false);
    tmux_type(tmux, " + (");
    tmux_expect(tmux, "2 * 4 + (");
    expect_text(figure(tmux), at_eight);
    tmux_press(tmux, "Escape");
    wait_for_figure(tmux, at_twenty, true);
    type_value(tmux, "8");
    tmux_press(tmux, "Enter");
    tmux_expect_gone(tmux, "position y: ");
    wait_for_figure(tmux, at_eight, true);
    expect(has_journal());
}

TEST(esc_leaves_no_change_no_undo_step_and_no_journal)
{
    Tmux *tmux = start("bedrock");
    const char *before = figure(tmux);
    type_value(tmux, "3");
    wait_for_figure(tmux, before, false);
    expect(!has_journal());
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "position y: ");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "othing to undo");
    expect(!has_journal());
    tmux_press(tmux, "q");
    tmux_expect(tmux, "exit 0");
    expect_text(tmux_read_file(tmux, "lift.animation.json"), quoted(CLIPS));
}

TEST(a_value_that_was_only_tried_does_not_cost_the_redo_step)
{
    Tmux *tmux = start("bedrock");
    tmux_command(tmux, "set _ 13 _; undo");
    tmux_expect(tmux, "ndid");
    const char *before = figure(tmux);
    type_value(tmux, "3");
    wait_for_figure(tmux, before, false);
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "position y: ");
    tmux_command(tmux, "redo; wq");
    tmux_expect(tmux, "exit 0");
    expect_text(tmux_read_file(tmux, "lift.animation.json"),
                replaced(quoted(CLIPS), "[0, 20, 0]", "[0, 13, 0]"));
}

/* The post is the highest thing in the figure, so the first line that is longer has the block. */
static int top_of_block(const char *figure)
{
    size_t post_end = 0;
    int y = 0;
    for (const char *line = figure; *line; line += strcspn(line, "\n") + 1, y++) {
        const size_t length = strcspn(line, "\n");
        if (post_end == 0)
            post_end = length;
        if (length > post_end + 1)
            break;
    }
    return y;
}

/* easeOutBack overshoots by a tenth, so the block rises past the 20 pixels of its key. */
static void expect_picker_to_play(const char *target)
{
    Tmux *tmux = start(target);
    const int at_key = top_of_block(figure(tmux));
    tmux_press(tmux, "e");
    tmux_type(tmux, "easeoutback");
    tmux_expect(tmux, "easing: easeoutback");
    const char *shown = figure(tmux);
    const double limit = clock_now() + 30;
    while (top_of_block(shown) >= at_key) {
        require(clock_now() < limit, "the block never rose above line %d:\n%s", at_key, shown);
        shown = wait_for_figure(tmux, shown, false);
    }
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "easing: ");
    expect(!has_journal());
    tmux_press(tmux, "q");
    tmux_expect(tmux, "exit 0");
    expect_text(tmux_read_file(tmux, "lift.animation.json"), quoted(CLIPS));
}

TEST(the_picker_plays_an_easing_beside_its_cards)
{
    expect_picker_to_play("geckolib");
}

TEST(the_picker_plays_an_easing_that_would_be_baked)
{
    expect_picker_to_play("bedrock");
}
