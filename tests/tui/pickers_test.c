/* The lists of rigs and of textures, in a real terminal. */
#include "support/test.h"
#include "support/tmux.h"

#define COLOUR "LC_ALL=C.UTF-8 TERM=xterm-256color NO_COLOR="
#define HALF_BLOCKS "\xE2\x96\x80\xE2\x96\x80\xE2\x96\x80"

static Tmux *start_with_two_textures(void)
{
    Tmux *tmux = tmux_open();
    tmux_copy_example(tmux, "bedrock/animations/terrier.animation.json", "terrier.animation.json");
    tmux_copy_example(tmux, "bedrock/models/entity/terrier.geo.json", "terrier.geo.json");
    tmux_copy_example(tmux, "bedrock/textures/entity/terrier.png", "terrier.png");
    tmux_copy_example(tmux, "serpent/textures/entity/serpent.png", "serpent.png");
    tmux_write_file(tmux, ".keybone.json", "// ours\n{\"paths\": []}\n");
    tmux_start(tmux, COLOUR, "terrier.animation.json --clip '*walk'");
    return tmux;
}

TEST(the_texture_list_shows_the_texture_and_esc_leaves_all_as_it_was)
{
    Tmux *tmux = start_with_two_textures();
    tmux_press(tmux, "F6");
    tmux_expect(tmux, "> terrier.png");
    tmux_expect(tmux, HALF_BLOCKS);
    tmux_expect(tmux, "Ctrl+S also writes .keybone.json");
    tmux_press(tmux, "Down");
    tmux_expect(tmux, "> serpent.png");
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "find texture");
    tmux_expect_gone(tmux, HALF_BLOCKS);
    tmux_command(tmux, "remember");
    tmux_expect(tmux, "no new rig, texture or target");
}

TEST(both_lists_write_their_choice_when_asked)
{
    Tmux *tmux = start_with_two_textures();
    tmux_press(tmux, "F6");
    tmux_type(tmux, "serp");
    tmux_expect(tmux, "1 of 2.");
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "wrote the texture to .keybone.json");
    tmux_press(tmux, "C-v");
    tmux_type(tmux, "bedr");
    tmux_expect(tmux, "front, bedrock-player");
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "wrote the rig to .keybone.json");
    const char *text = tmux_read_file(tmux, ".keybone.json");
    expect_contains(text, "// ours\n");
    expect_contains(text, quoted("{'match': 'terrier.animation.json', 'texture': 'serpent.png', "
                                 "'rig': 'bedrock-player'}"));
}

TEST(the_editor_follows_the_project_and_shows_its_warnings)
{
    Tmux *tmux = tmux_open();
    tmux_copy_example(tmux, "bedrock/animations/terrier.animation.json", "a.json");
    tmux_write_file(tmux, "old.json", quoted("{'animations': {'hidden': {}}}"));
    tmux_write_file(tmux, ".keybone.json",
                    quoted("{'paths': [{'match': 'old*', 'exclude': true},\n"
                           "{'match': '*', 'rig': 'bedrock-player', 'textrue': 1}]}"));
    tmux_start(tmux, "", ". --clip '*walk'");
    tmux_expect(tmux, "'textrue' means nothing here");
    tmux_expect(tmux, "front, bedrock-player");
    tmux_press(tmux, "c");
    tmux_expect(tmux, "3 of 3.");
}

TEST(the_clip_list_chooses_the_open_files_match_before_a_shorter_one)
{
    Tmux *tmux = tmux_open();
    tmux_write_file(tmux, "ox.json", quoted("{'animations': {'ox.walk': {}, 'ox.low': {}}}"));
    tmux_write_file(tmux, "zebra.json",
                    quoted("{'animations': {'zebra.idle': {}, 'zebra.walk': {}}}"));
    tmux_start(tmux, "", ". --clip zebra.idle");
    tmux_type(tmux, "cwalk");
    tmux_expect(tmux, "2 of 4.");
    tmux_expect(tmux, "> zebra.walk");
    tmux_press(tmux, "Escape");
    tmux_expect_gone(tmux, "find clip");
    tmux_type(tmux, "clow");
    tmux_expect(tmux, "> ox.low");
}
