/* How the editor names clips and their files, in a real terminal. */
#include "support/test.h"
#include "support/tmux.h"

static void write_clips(Tmux *tmux, const char *file, const char *first, const char *second)
{
    const char *text = formatted("{'animations': {'%s': {}, '%s': {}}}", first, second);
    tmux_write_file(tmux, file, quoted(text));
}

static Tmux *start_on_clips(const char *first, const char *second)
{
    Tmux *tmux = tmux_open();
    write_clips(tmux, "a.json", first, second);
    tmux_start(tmux, "", formatted("a.json --clip %s", first));
    return tmux;
}

TEST(a_new_clip_is_offered_the_prefix_that_all_clips_share)
{
    Tmux *tmux = start_on_clips("animation.wolf.sit.low", "animation.wolf.sit.high");
    tmux_type(tmux, "Nwag\r");
    tmux_expect(tmux, "Added clip animation.wolf.wag");
    tmux_command(tmux, "new plain");
    tmux_expect(tmux, "Added clip plain");
}

TEST(a_full_name_replaces_the_offered_prefix)
{
    Tmux *tmux = start_on_clips("animation.wolf.sit", "animation.wolf.run");
    tmux_type(tmux, "Nanimation.fox.wag\r");
    tmux_expect(tmux, "Added clip animation.fox.wag");
    tmux_type(tmux, "Nnod\r");
    tmux_expect(tmux, "Added clip nod");
}

TEST(the_clip_list_gives_files_of_one_name_their_folders)
{
    Tmux *tmux = tmux_open();
    write_clips(tmux, "p/animations/cow/main.animation.json", "walk", "moo");
    write_clips(tmux, "p/animations/pig/main.animation.json", "walk", "dig");
    write_clips(tmux, "p/animations/pig/ears.animation.json", "flap", "droop");
    tmux_start(tmux, "", "p");
    tmux_expect(tmux, "in cow/main.animation.json;");
    tmux_type(tmux, "pig walk");
    tmux_expect(tmux, "in pig/main.animation.json;");
    tmux_press(tmux, "C-u");
    tmux_type(tmux, "flap");
    tmux_expect(tmux, "in ears.animation.json;");
}
