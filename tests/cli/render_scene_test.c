/* What `render` shows, and from where: --orbit, --range, --hide, --under and the views. */
#include "support/kennel.h"
#include "support/program.h"

#include "keybone/base/file.h"

#include <stdio.h>

static Run render(const char *flags)
{
    put_kennel("pack", "'scripts': {'animate': ['setup']}", "");
    return keybone(formatted("render pack/animations/dog.animation.json --clip *fresh %s", flags));
}

static const char *picture(const char *flags)
{
    const Run run = render(flags);
    require(run.status == 0, "%s", run.err);
    return run.out;
}

/* The picture of a file in which one text is replaced. */
static const char *picture_with(const char *path, const char *old, const char *with,
                                const char *flags)
{
    put_file(path, replaced(get_file(path), quoted(old), quoted(with)));
    return keybone(formatted("render pack/animations/dog.animation.json --clip *fresh %s", flags))
        .out;
}

TEST(an_orbit_starts_from_the_view)
{
    expect_text(picture("--orbit 0,0"), picture(""));
    expect_text(picture("--orbit 120,10"), picture("--view left --orbit 30,10"));
    expect_text(picture("--orbit -30"), picture("--orbit 330,0"));
    expect(!text_equal(picture("--orbit 30,10"), picture("--orbit 30,-10")));
}

/* The two ways round may differ in the last bit of a float, and so in a few cells. */
static void expect_alike(const char *a, const char *b)
{
    size_t differing = 0;
    while (*a && *b) {
        const size_t a_length = strcspn(a, "\n");
        const size_t b_length = strcspn(b, "\n");
        for (size_t i = 0; i < a_length || i < b_length; i++)
            differing += (i < a_length && a[i] != ' ') != (i < b_length && b[i] != ' ');
        a += a_length + 1;
        b += b_length + 1;
    }
    expect_that(differing < 12, "%zu cells differ", differing);
}

TEST(the_views_are_places_on_the_orbit)
{
    expect_alike(picture("--view three-quarter"), picture("--orbit 30,15"));
    expect_alike(picture("--view left"), picture("--orbit 90,0"));
}

TEST(the_base_plays_only_when_it_is_asked_for)
{
    const char *alone = picture("--view left");
    const char *assembled = picture("--view left --under auto");
    expect(!text_equal(alone, assembled));
    expect_text(picture("--view left --under setup"), assembled);
    expect_text(picture("--view left --under -setup"), alone);
    /* The setup clip takes the tail down by 30. */
    expect_text(picture_with("pack/animations/dog.animation.json",
                             "{'0.0': [0, 1, 0], '0.5': [0, 9, 0], '1.0': [0, 1, 0]}",
                             "{'0.0': [0, -29, 0], '0.5': [0, -21, 0], '1.0': [0, -29, 0]}",
                             "--view left"),
                assembled);
}

TEST(the_base_may_come_from_another_pack)
{
    const char *assembled = picture("--under auto");
    put_kennel("vanilla", "'scripts': {'animate': ['setup']}", "");
    expect_equal(remove("pack/animations/shared.animation.json"), 0);
    expect_equal(remove("pack/entity/dog.entity.json"), 0);
    expect_text(keybone("render pack/animations/dog.animation.json --clip *fresh --under auto "
                        "--base vanilla")
                    .out,
                assembled);
}

TEST(a_hidden_bone_takes_its_children_along)
{
    const char *without_body = picture("--view left --hide body");
    expect_text(picture("--view left --hide B*,head"), without_body);
    const char *without_head = picture("--view left --hide head");
    expect(!text_equal(without_head, without_body));
    expect_text(picture_with("pack/models/entity/dog.geo.json",
                             "[{'origin': [-3, 8, -10], 'size': [6, 6, 6]}]", "[]", "--view left"),
                without_head);
}

/* Each frame has a graphic control block, which starts with these bytes. */
static size_t count_frames(const char *flags)
{
    picture(formatted("%s --size 16x16 -o clip.gif", flags));
    Buffer gif = {0};
    Error error;
    require(file_read("clip.gif", &gif, &error), "%s", error.message);
    size_t frames = 0;
    for (size_t i = 0; i + 3 <= gif.length; i++)
        frames += memcmp(gif.data + i, "\x21\xF9\x04", 3) == 0;
    buffer_free(&gif);
    return frames;
}

TEST(a_gif_of_a_range_has_both_its_ends)
{
    if (text_contains_folded(render("-o clip.gif --size 1x1").err, "cgif"))
        return;
    expect_equal(count_frames(""), 25);
    expect_equal(count_frames("--range 0.2..0.6"), 11);
    expect_equal(count_frames("--range 0.6.."), 11);
    expect_equal(count_frames("--range 0..2"), 50);
}

TEST(a_still_shows_the_start_of_its_range)
{
    expect_text(picture("--range 0.5..0.9"), picture("--range 0.5..0.9 --time 0.5"));
    expect(!text_equal(picture("--range 0.5..0.9"), picture("--range 0.5..0.9 --time 0.9")));
}

TEST(bad_flags_are_explained)
{
    static const struct {
        const char *flags, *message;
    } cases[] = {
        {"--orbit left", "--orbit needs YAW,PITCH"},
        {"--orbit 10,", "--orbit needs YAW,PITCH"},
        {"--orbit 10,91", "a pitch from -90 to 90"},
        {"--range 0.5", "one time, and not a range"},
        {"--range 0.6..0.2", "ends before it starts"},
        {"--range 3..", "outside the clip, which runs from 0 to 1 s"},
        {"--hide tial", "the rig has no bone 'tial'; did you mean 'tail'?"},
        {"--under nothing", "there is no clip 'nothing'"},
    };
    EACH_ROW (i, cases)
        expect_failure(render(cases[i].flags), 2, cases[i].message);
}
