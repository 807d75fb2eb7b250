/* Whole jobs done by keys, judged by the screen and by the saved file. */
#include "support/test.h"
#include "support/tmux.h"

#include <string.h>

#define CLIP(name, bone, keys)                                                                     \
    "    \"" name "\": {\n"                                                                        \
    "      \"animation_length\": 1,\n"                                                             \
    "      \"bones\": {\n"                                                                         \
    "        // the arm that hits\n"                                                               \
    "        \"" bone "\": {\n"                                                                    \
    "          \"rotation\": {\n" keys "          }\n"                                             \
    "        }\n"                                                                                  \
    "      }\n"                                                                                    \
    "    }"
#define FILE_OF(clips) "{\n  \"animations\": {\n" clips "\n  }\n}\n"
#define KEY(text) "            " text "\n"
#define TWO_KEYS KEY("\"0.0\": [0, 0, 0],") KEY("\"1.0\": [-80.0, 20, 0]")

static const char PUNCH[] = FILE_OF(CLIP("punch_right", "right_arm", TWO_KEYS));

static Tmux *start(Tmux *tmux, const char *arguments)
{
    tmux_write_file(tmux, "punch.json", PUNCH);
    tmux_start(tmux, "", arguments);
    return tmux;
}

static void expect_saved(Tmux *tmux, const char *text)
{
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "saved punch.json");
    expect_text(tmux_read_file(tmux, "punch.json"), text);
}

TEST(the_main_job_is_done_by_keys_alone)
{
    Tmux *tmux = start(tmux_open(), "punch.json");
    tmux_expect(tmux, "punch.json  punch_right  1s once  moves");
    tmux_press(tmux, "L L i");
    tmux_expect(tmux, "0.5s  key 2 of 3");
    tmux_press(tmux, "s Tab Enter");
    tmux_type(tmux, "35\r");
    tmux_press(tmux, "t e");
    tmux_type(tmux, "outback");
    tmux_expect(tmux, ">easeOutBack");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "catmullrom, easeOutBack");
    tmux_press(tmux, "M");
    tmux_expect(tmux, "added 'punch_left'");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "Undid: added clip punch_left");
    tmux_press(tmux, "C-r");
    tmux_expect(tmux, "punch.json* punch_right");

#define MIDDLE(pre, post)                                                                          \
    KEY("\"0.5\": { \"pre\": [-40, " pre ", 0], \"post\": [-40, " post                             \
        ", 0], \"lerp_mode\": \"catmullrom\", \"easing\": \"easeOutBack\" },")
    expect_saved(
        tmux,
        FILE_OF(CLIP(
            "punch_right", "right_arm",
            KEY("\"0.0\": [0, 0, 0],") MIDDLE("10", "35")
                KEY("\"1.0\": [-80.0, 20, 0]")) ",\n" CLIP("punch_left", "left_arm",
                                                           KEY("\"0.0\": [0, 0, 0],") MIDDLE("-10",
                                                                                             "-35")
                                                               KEY("\"1.0\": [-80.0, -20, 0]"))));
    tmux_expect(tmux, "punch.json  punch_right");
    tmux_expect(tmux, "rotation   o~~~~~~~~~~~~~~~~J~~~~~~~~~~~~~~~o");
    tmux_expect(tmux, " pre        -40        10         0");
    tmux_expect(tmux, " post       -40       [35]        0");
    tmux_press(tmux, "q");
    tmux_expect(tmux, "exit 0");
}

TEST(keys_are_nudged_moved_and_deleted)
{
    Tmux *tmux = start(tmux_open(), "punch.json");
    tmux_press(tmux, "] + + ) < < <");
    tmux_expect(tmux, "0.875s  key 2 of 2");
    tmux_press(tmux, "[ x");
    expect_saved(tmux, FILE_OF(CLIP("punch_right", "right_arm", KEY("\"0.875\": [-68, 20, 0]"))));
    tmux_press(tmux, "u u u u u u u");
    tmux_expect(tmux, "Undid: set right_arm rotation");
    expect_saved(tmux, PUNCH);
}

TEST(stepping_frames_leaves_off_grid_keys_alone)
{
    Tmux *tmux = start(tmux_open(), "punch.json");
    tmux_command(tmux, "goto 0.3; key");
    tmux_press(tmux, "l");
    tmux_expect(tmux, "0.333s  24 fps");
    tmux_press(tmux, "h");
    tmux_expect(tmux, "0.292s  24 fps");
    tmux_press(tmux, "]");
    tmux_expect(tmux, "0.3s  key 2 of 3");
}

TEST(a_bad_value_stays_in_the_prompt)
{
    Tmux *tmux = start(tmux_open(), "punch.json --target bedrock");
    tmux_press(tmux, "Enter");
    tmux_type(tmux, "math.sin(1\r");
    tmux_expect(tmux, "neither a number nor Molang");
    tmux_type(tmux, ")\r");
    tmux_expect(tmux, "= math.sin(1)");
    expect_saved(tmux, FILE_OF(CLIP("punch_right", "right_arm",
                                    KEY("\"0.0\": [\"math.sin(1)\", 0, 0],")
                                        KEY("\"1.0\": [-80.0, 20, 0]"))));
}

TEST(a_baked_easing_can_be_taken_out_again)
{
    Tmux *tmux = start(tmux_open(), "punch.json --target bedrock");
    tmux_press(tmux, "] e");
    tmux_type(tmux, "inquad");
    /* A chord of d seconds is 80 d^2 / 4 from this parabola. Within 99% of 0.1 degrees that allows
     * 70 ms, but keys that are all on hundredths look like an author's. So the bake takes 0.05
     * degrees, which allows 49 ms: 21 straight pieces. */
    tmux_expect(tmux, "easeInQuad 20 keys");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "easeInQuad, baked into 20 keys");
    tmux_expect(tmux, "key 2 of 2");
    tmux_press(tmux, "e");
    tmux_expect(tmux, "Enter replaces the baked easeInQuad");
    tmux_type(tmux, "none\r");
    tmux_expect_gone(tmux, "baked into 20 keys");
    expect_saved(tmux, PUNCH);
    tmux_expect(tmux, "it will reopen as moves");
}

TEST(a_new_file_is_made_from_nothing)
{
    Tmux *tmux = tmux_open();
    tmux_start(tmux, "", "new.json");
    tmux_expect(tmux, "This is a new file.");
    tmux_type(tmux, "Nnod\rT1\ro/head\r\r20 0 5\r");
    tmux_expect(tmux, "nod  1s loop  moves");
    tmux_press(tmux, "q");
    tmux_expect(tmux, "Save the changes to new.json?");
    tmux_press(tmux, "y");
    tmux_expect(tmux, "exit 0");
    expect_text(
        tmux_read_file(tmux, "new.json"),
        "{\n  \"format_version\": \"1.8.0\",\n  \"animations\": {\n    \"nod\": {\n      \"loop\": "
        "true,\n"
        "      \"animation_length\": 1,\n      \"bones\": {\n        \"head\": {\n          "
        "\"rotation\": {\n"
        "            \"0.0\": [20, 0, 5]\n          }\n        }\n      }\n    }\n  }\n}\n");
}

TEST(a_file_changed_on_disk_is_asked_about)
{
    Tmux *tmux = start(tmux_open(), "punch.json");
    tmux_press(tmux, "+");
    tmux_expect(tmux, "punch.json*");
    tmux_write_file(tmux, "punch.json", "theirs");
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "has changed on disk");
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "has changed on disk");
    expect_text(tmux_read_file(tmux, "punch.json"), "theirs");
    tmux_press(tmux, "C-s y");
    tmux_expect(tmux, "saved punch.json");
    expect_contains(tmux_read_file(tmux, "punch.json"), "\"0.0\": [1, 0, 0]");
}

TEST(quitting_can_throw_changes_away)
{
    Tmux *tmux = start(tmux_open(), "punch.json");
    tmux_press(tmux, "x q");
    tmux_expect(tmux, "Save the changes");
    tmux_press(tmux, "n");
    tmux_expect(tmux, "exit 0");
    expect_text(tmux_read_file(tmux, "punch.json"), PUNCH);
}

TEST(a_typed_clip_selects_all_for_commands_but_not_for_keys)
{
    Tmux *tmux = start(tmux_open(), "punch.json");
    tmux_command(tmux, "clip punch_right");
    tmux_command(tmux, "offset 0 0 5");
    tmux_press(tmux, "x");
    expect_saved(tmux, FILE_OF(CLIP("punch_right", "right_arm", KEY("\"1.0\": [-80.0, 20, 5]"))));
}

TEST(the_editor_exports)
{
    Tmux *tmux = start(tmux_open(), "punch.json");
    tmux_type(tmux, "Eout.json\r");
    tmux_expect(tmux, "renamed clip 'punch_right' to 'animation.punch.punch_right'");
    expect_contains(tmux_read_file(tmux, "out.json"), "\"rightArm\"");
    expect_text(tmux_read_file(tmux, "punch.json"), PUNCH);
}
