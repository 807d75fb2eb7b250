/* The stage, and the tools for a rig. */
#include "support/test.h"
#include "support/tmux.h"

#include <string.h>

/* Time moves only by the step key, so that no state can pass unseen. */
static void step(Tmux *tmux, int ticks)
{
    for (int i = 0; i < ticks; i++)
        tmux_press(tmux, ".");
}

static void start_hero(Tmux *tmux)
{
    tmux_copy_example(tmux, "hero/hero.graph.json", "hero.graph.json");
    tmux_copy_example(tmux, "hero/hero.animation.json", "hero.animation.json");
    tmux_launch(tmux, "", "hero.graph.json");
    tmux_expect(tmux, "stand_relaxed");
    tmux_type(tmux, "r.");
    tmux_expect(tmux, "paused");
}

TEST(the_hero_runs_jumps_and_lands_while_waving)
{
    Tmux *tmux = tmux_open();
    start_hero(tmux);
    tmux_press(tmux, "w w w h");
    step(tmux, 12);
    tmux_expect(tmux, "1.00         forward_run");
    tmux_expect(tmux, "1.00      upper_generic");
    tmux_press(tmux, "Space");
    step(tmux, 6);
    tmux_expect(tmux, "1.00       single_jump");
    tmux_expect(tmux, "in the air");
    step(tmux, 9);
    tmux_expect(tmux, "1.00       land_forward");
    tmux_expect(tmux, "on the ground");
    tmux_expect(tmux, "1.00      upper_generic");
    step(tmux, 12);
    tmux_expect(tmux, "1.00         forward_run");
}

TEST(an_edit_shows_at_once_in_the_paused_blend)
{
    Tmux *tmux = tmux_open();
    start_hero(tmux);
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "stage: hero.graph.json");
    tmux_expect(tmux, "|@@@@@@@|");
    tmux_command(tmux, "select head scale 0; key 0 0 0");
    tmux_expect_gone(tmux, "|@@@@@@@|");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "|@@@@@@@|");
    tmux_command(tmux, "over forward_run nose");
    tmux_expect(tmux, "has no bone 'nose'");
    tmux_command(tmux, "over forward_run body");
    tmux_expect(tmux, "forward_run");
}

TEST(a_pack_shows_its_live_states_and_its_rig_can_be_tested_and_changed)
{
    static const char *const files[][2] = {
        {"serpent/manifest.json", "manifest.json"},
        {"serpent/entity/serpent.entity.json", "entity/s.json"},
        {"serpent/models/entity/serpent.geo.json", "models/s.json"},
        {"serpent/animations/serpent.animation.json", "animations/s.json"},
        {"serpent/animation_controllers/serpent.animation_controllers.json",
         "animation_controllers/s.json"}};
    Tmux *tmux = tmux_open();
    for (size_t i = 0; i < COUNT_OF(files); i++)
        tmux_copy_example(tmux, files[i][0], files[i][1]);
    tmux_start(tmux, "", "animations/s.json");
    tmux_press(tmux, "F2");
    tmux_expect(tmux, "tongue in resting");
    tmux_command(tmux, "var q.modified_move_speed 1");
    tmux_expect(tmux, "tongue in moving");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, " fps");
    tmux_press(tmux, "F3");
    tmux_expect(tmux, "6 x 52 px");
    tmux_press(tmux, "F4");
    tmux_expect(tmux, "spin x");
    tmux_command(tmux, "reparent tongue body9; write");
    tmux_expect(tmux, "now hangs from body9");
    expect_contains(tmux_read_file(tmux, "models/s.json"), "\"tongue\", \"parent\": \"body9\"");
}

TEST(the_scale_that_the_scripts_give_is_shown)
{
    Tmux *tmux = tmux_open();
    tmux_copy_example(tmux, "serpent/manifest.json", "manifest.json");
    tmux_copy_example(tmux, "serpent/animations/serpent.animation.json", "animations/s.json");
    tmux_write_file(tmux, "models/s.json",
                    "{\"format_version\": \"1.12.0\", \"minecraft:geometry\": [{\"description\": "
                    "{\"identifier\": \"geometry.s\"}, \"bones\": [{\"name\": \"body\", \"cubes\": "
                    "[{\"origin\": [-4, 0, -4], \"size\": [8, 8, 8]}]}]}]}");
    tmux_write_file(tmux, "entity/s.json",
                    "{\"minecraft:client_entity\": {\"description\": {\"identifier\": \"t:s\", "
                    "\"geometry\": {\"default\": \"geometry.s\"}, \"scripts\": {\"scaleX\": "
                    "\"q.is_baby * 2\", \"scaleY\": \"q.is_baby / 2\"}}}}");
    tmux_launch(tmux, "", ". --entity s");
    tmux_expect(tmux, "its scale is 0: drawn unscaled");
    tmux_type(tmux, "b");
    tmux_expect(tmux, "scale 2 0.5 1");
}
