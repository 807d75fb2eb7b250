/* Bézier handles in the curve view, by key and by mouse. */
#include "support/test.h"
#include "support/tmux.h"

#define KEYFRAME(time, x)                                                                          \
    "{'channel': 'rotation', 'data_points': [{'x': " x ", 'y': 0, 'z': 0}], 'time': " time         \
    ", 'interpolation': 'bezier', 'bezier_left_time': [-0.2, -0.1, -0.1], "                        \
    "'bezier_right_time': [0.2, 0.1, 0.1]}"
#define PROJECT                                                                                    \
    "{'meta': {'format_version': '4.10', 'model_format': 'free'}, 'elements': [{'uuid': 'c', "     \
    "'from': [-1, 0, -1], 'to': [1, 12, 1]}], 'outliner': [{'name': 'mast', 'uuid': 'm', "         \
    "'children': ['c']}], 'animations': [{'uuid': 'a', 'name': 'sway', 'length': 2, 'animators': " \
    "{'m': {'name': 'mast', 'type': 'bone', 'keyframes': [" KEYFRAME("0", "0") ", " KEYFRAME(      \
        "1", "40") ", " KEYFRAME("2", "80") "]}}}]}"

/* The cursor is on the middle key. */
static Tmux *start_project(const char *environment)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.bbmodel", quoted(PROJECT));
    tmux_start(tmux, environment, "a.bbmodel");
    tmux_press(tmux, "] d");
    tmux_expect(tmux, "x bezier  -0.2s 0 | 0.2s 0");
    tmux_expect(tmux, "Alt+h handles");
    return tmux;
}

static const char *saved_text(Tmux *tmux, const char *name)
{
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "saved ");
    return replaced(tmux_read_file(tmux, name), " ", "");
}

TEST(the_arrows_move_linked_handles_until_they_are_unlinked)
{
    Tmux *tmux = start_project("LC_ALL=C.UTF-8");
    tmux_press(tmux, "M-h");
    tmux_expect(tmux, "Arrows move  s side  f unlink");
    tmux_expect(tmux, "move a little");
    tmux_expect(tmux, "Esc leave  ? help");
    tmux_expect_gone(tmux, "dopesheet");
    tmux_press(tmux, "Up Right S-Up");
    tmux_expect(tmux, "x bezier  -0.22s -6 | 0.22s 6");
    tmux_expect(tmux, "Moved a handle of mast rotation at 1 s");
    tmux_press(tmux, "s f Down");
    tmux_expect(tmux, "x bezier  -0.22s -11 | 0.22s 6");
    tmux_expect(tmux, "left -0.22s -11");
    tmux_expect(tmux, "f link");
    expect_contains(saved_text(tmux, "a.bbmodel"), quoted("'bezier_linked':false"));
    tmux_press(tmux, "f Up");
    tmux_expect(tmux, "x bezier  -0.22s -6 | 0.22s 6");
    const char *text = saved_text(tmux, "a.bbmodel");
    expect_contains(text, quoted("'bezier_linked':true"));
    expect_contains(text, quoted("'bezier_right_time':[0.22,0.1,0.1]"));
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "s side");
}

TEST(between_keys_the_playhead_stays_and_shows_the_change)
{
    Tmux *tmux = start_project("");
    tmux_command(tmux, "goto 1.5");
    tmux_expect(tmux, "[60]");
    /* In the middle of an even segment, a handle has three eighths of the say. */
    tmux_press(tmux, "M-h 8 Up");
    tmux_expect(tmux, "[75]");
    tmux_expect(tmux, "1.500s");
}

typedef struct {
    int x, y; /* counted from 1, as the mouse does */
} Cell;

/* The right handle ends the dots that follow the key's letter. */
static Cell find_right_handle(const Tmux *tmux)
{
    const char *screen = tmux_screen(tmux);
    const char *found = strstr(screen, "o");
    for (; found; found = strstr(found + 1, "o"))
        if (found > screen && found[-1] == '.')
            break;
    require(found, "no handle in\n%s", screen);
    Cell cell = {1, 1};
    for (const char *at = screen; at < found; at++)
        cell = *at == '\n' ? (Cell){1, cell.y + 1} : (Cell){cell.x + 1, cell.y};
    return cell;
}

static void drag_up(Tmux *tmux, Cell from)
{
    tmux_type(tmux, formatted("\033[<0;%d;%dM\033[<32;%d;%dM\033[<32;%d;%dM", from.x, from.y,
                              from.x + 1, from.y - 1, from.x, from.y - 3));
}

static void let_go(Tmux *tmux)
{
    tmux_type(tmux, "\033[<0;1;1m");
}

TEST(a_drag_is_one_step_and_escape_takes_it_back)
{
    Tmux *tmux = start_project("");
    const Cell handle = find_right_handle(tmux);
    /* The graph's 14 rows span 80 degrees, so three of them are 18. */
    drag_up(tmux, handle);
    tmux_expect(tmux, "Handle right 0.2s +18, linked; Esc cancels");
    expect_lacks(tmux_screen(tmux), "a.bbmodel*");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "The drag is cancelled");
    let_go(tmux);
    tmux_press(tmux, "u");
    tmux_expect(tmux, "nothing to undo");

    drag_up(tmux, handle);
    let_go(tmux);
    tmux_expect(tmux, "x bezier  -0.2s -18 | 0.2s 18");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "x bezier  -0.2s 0 | 0.2s 0");
    expect_lacks(tmux_screen(tmux), "a.bbmodel*");
}

TEST(a_plain_key_gets_handles_where_the_target_has_them)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "a.json",
                    quoted("{'animations': {'a': {'bones': {'head': {'rotation': "
                           "{'0': [0, 0, 0], '1': [40, 0, 0]}}}}}}"));
    tmux_start(tmux, "", "a.json --target bedrock");
    tmux_press(tmux, "M-h");
    tmux_expect(tmux, "shape the way to a key with ease");
    tmux_command(tmux, "target pal");
    tmux_press(tmux, "] M-h");
    tmux_expect(tmux, "no handle until it moves");
    tmux_press(tmux, "Left Up");
    tmux_expect(tmux, "x bezier  -0.12s 5 | 0.12s -5");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "~~~b");
}

TEST(the_handles_of_a_uniform_scale_key_move_on_all_axes)
{
    static const struct {
        const char *point, *handle;
    } rows[] = {{"'y': 40, 'z': 40}]", "[0.05,0.05,0.05]"},
                {"'y': 40, 'z': 40}], 'uniform': false", "[0.05,0,0]"},
                {"'y': 1, 'z': 40}], 'uniform': true", "[0.05,0,0]"}};
    EACH_ROW (i, rows) {
        Tmux *tmux = tmux_open();
        const char *project = replaced(replaced(PROJECT, "rotation", "scale"),
                                       "40, 'y': 0, 'z': 0}]", formatted("40, %s", rows[i].point));
        tmux_write_file(tmux, "a.bbmodel", quoted(project));
        tmux_start(tmux, "", "a.bbmodel");
        tmux_press(tmux, "] M-h Up");
        tmux_expect(tmux, "Moved a handle of mast scale at 1 s");
        expect_contains(saved_text(tmux, "a.bbmodel"),
                        formatted("\"bezier_right_value\":%s", rows[i].handle));
    }
}
