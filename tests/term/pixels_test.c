/* Both graphics protocols, as `render` and the editor send them to a terminal that the test plays.
 * The answers are those that kitty 0.26 and xterm 379 give. */
#include "keybone/base/clock.h"
#include "support/graphics.h"
#include "support/program.h"
#include "support/pty.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#if defined HAVE_STB && defined HAVE_PNG && defined HAVE_SIXEL

#define KITTY_ANSWERS "\033_Gi=31;OK\033\\\033[6;16;8t\033[?62;c"
#define XTERM_ANSWERS "\033[?1;0;256S\033[?63;1;2;4;6;9;15;16;22;28c"
#define END_OF_PIXELS "\033[?2026l"

enum { COLUMNS = 80, ROWS = 24 };
static const ImageSize CELL = {8, 16};

typedef struct {
    const char *style, *answers;
    int slack; /* sixel's levels are percentages, and so within 2 of 255 */
} Protocol;

static const Protocol PROTOCOLS[] = {{"kitty", KITTY_ANSWERS, 0}, {"sixel", XTERM_ANSWERS, 2}};

/* A cube of 8 by 8 by 8 that turns, and a texture of `side` pixels whose every texel differs. */
static void put_pack(int side)
{
    put_file("a.geo.json",
             quoted("{'minecraft:geometry': [{'description': {'identifier': 'geometry.a', "
                    "'texture_width': 32, 'texture_height': 32}, 'bones': [{'name': 'box', "
                    "'cubes': [{'origin': [-4, 0, -4], 'size': [8, 8, 8], 'uv': [0, 0]}]}]}]}"));
    put_file("a.json", quoted("{'animations': {'turn': {'animation_length': 0.4, 'bones': {'box': "
                              "{'rotation': {'0.0': [0, 0, 0], '0.4': [0, 0, 30]}}}}}}"));
    Image texture = {side, side,
                     arena_alloc(test_arena(), (size_t)side * (size_t)side, sizeof(Colour))};
    for (int i = 0; i < side * side; i++)
        texture.pixels[i] = (Colour){(uint8_t)(i % side * 256 / side),
                                     (uint8_t)(i / side * 256 / side), 90, OPAQUE};
    Buffer png = {0};
    Error error;
    expect(image_add_png(&texture, &png, &error));
    FILE *file = fopen("a.png", "wb");
    require(file, "a.png cannot be written");
    fwrite(png.data, 1, png.length, file);
    fclose(file);
    buffer_free(&png);
}

#define FILES "a.json --rig a.geo.json --texture a.png"

static Image rendered_png(const char *flags)
{
    const Run run = keybone(formatted("render " FILES " %s -o out.png", flags));
    require(run.status == 0, "%s", run.err);
    return read_png("out.png");
}

static Image rendered_in(const char *style, const char *flags)
{
    const Run run = keybone(formatted("render " FILES " --style %s %s", style, flags));
    const SentImages images = read_sent_images(run.out);
    require(run.status == 0 && images.count == 1, "%zu images: %s", images.count, run.err);
    return images.items[0].image;
}

TEST(render_sends_the_picture_of_its_png)
{
    static const char *const flags[] = {"--time 0.3", "--time 0.1 --size 101x67 --view left --flat",
                                        "--size 9x4", "--size 1x1"};
    put_pack(32);
    for (size_t k = 0; k < COUNT_OF(flags); k++) {
        const Image png = rendered_png(flags[k]);
        EACH_ROW (i, PROTOCOLS) {
            const Image sent = rendered_in(PROTOCOLS[i].style, flags[k]);
            expect_that(image_difference(&sent, &png) <= PROTOCOLS[i].slack, "%s", flags[k]);
        }
    }
}

/* The face has 64 by 64 colours, a level apart. 255 entries cover them in squares of 4 by 4 or in
 * halves of 8 by 4, which leaves any within 4 levels of its entry, before sixel's rounding. */
TEST(kitty_keeps_any_number_of_colours_and_sixel_comes_near)
{
    put_pack(256);
    const Image png = rendered_png("--flat --size 200x200");
    const Image kitty = rendered_in("kitty", "--flat --size 200x200");
    const Image sixel = rendered_in("sixel", "--flat --size 200x200");
    expect_equal(image_difference(&kitty, &png), 0);
    expect(image_difference(&sixel, &png) <= 4 + 2);
}

TEST(play_draws_frames_in_one_place_and_ends_on_the_last)
{
    put_pack(16);
    EACH_ROW (i, PROTOCOLS) {
        Pty *pty = pty_start(
            "", formatted("render " FILES " --play --size 90x60 --style %s", PROTOCOLS[i].style));
        expect_equal(pty_finish(pty), 0);
        expect(pty_is_restored(pty));
        const SentImages frames = read_sent_images(pty->seen.data);
        require(frames.count >= 2, "only %zu frames", frames.count);
        expect_equal(occurrences(pty->seen.data, "\0338"), frames.count + 1);
        if (text_equal(PROTOCOLS[i].style, "kitty"))
            expect_equal(count_undeleted(frames), 1);
        /* Several times are framed round the whole clip, as playback is. */
        const Run stills = keybone("render " FILES " --size 90x60 --style kitty --time 0,0.4");
        const Image *last = &read_sent_images(stills.out).items[1].image;
        expect(image_difference(&frames.items[frames.count - 1].image, last) <= PROTOCOLS[i].slack);
    }
}

TEST(an_interrupted_play_puts_the_terminal_back)
{
    put_pack(16);
    put_file("a.json", replaced(get_file("a.json"), "\"bones\"", "\"loop\": true, \"bones\""));
    Pty *pty = pty_start("", "render " FILES " --play --size 90x60 --style sixel");
    pty_expect(pty, END_OF_PIXELS);
    pty_send(pty, "\003");
    expect_equal(pty_finish(pty), 128 + SIGINT);
    expect(pty_is_restored(pty));
    expect_equal(occurrences(pty->seen.data, "\033P"), occurrences(pty->seen.data, END_OF_PIXELS));
}

static void set_window(Pty *pty, int columns, int rows)
{
    const struct winsize window = {(unsigned short)rows, (unsigned short)columns,
                                   (unsigned short)(columns * CELL.width),
                                   (unsigned short)(rows * CELL.height)};
    ioctl(pty->master, TIOCSWINSZ, &window);
}

/* The first frame is waited for before anything is answered. */
static Pty *open_editor(const char *setup, const char *answers)
{
    put_pack(32);
    Pty *pty = pty_start(setup, FILES);
    pty_expect(pty, "fps");
    set_window(pty, COLUMNS, ROWS);
    pty_send(pty, answers);
    return pty;
}

/* Gives what has been sent since `from`, once a key that only shows a count has been answered. */
static const char *output_since(Pty *pty, size_t from)
{
    pty->looked = pty->seen.length;
    pty_send(pty, "7");
    pty_expect(pty, "times");
    pty_expect(pty, STATUS_REQUEST);
    const char *output = formatted("%s", pty->seen.data + from);
    pty_send(pty, "k");
    pty_expect(pty, STATUS_REQUEST);
    return output;
}

/* Counts the different colours of the face in the PNG that the screen has too. */
static size_t count_shared_colours(const Image *screen, const Image *png, int slack)
{
    size_t count = 0;
    for (int i = 0; i < png->width * png->height; i++) {
        const Image wanted = {1, 1, &png->pixels[i]};
        bool is_new = wanted.pixels->alpha != 0;
        for (int k = 0; k < i && is_new; k++)
            is_new = image_difference(&wanted, &(Image){1, 1, &png->pixels[k]}) != 0;
        bool is_shown = false;
        for (int k = 0; k < screen->width * screen->height && is_new && !is_shown; k++)
            is_shown = image_difference(&wanted, &(Image){1, 1, &screen->pixels[k]}) <= slack;
        count += is_shown;
    }
    return count;
}

/* Waits until the tiles that come from now on show all 8 by 8 texels of the cube's face. */
static SentImages wait_for_face(Pty *pty, const Protocol *protocol, size_t from, int columns)
{
    const Image png = rendered_png("--size 24x24");
    for (;;) {
        pty_expect(pty, END_OF_PIXELS);
        const SentImages images = read_sent_images(pty->seen.data + from);
        const Image screen = lay_out_images(images, CELL, columns, ROWS);
        if (count_shared_colours(&screen, &png, protocol->slack) == 64)
            return images;
    }
}

static Pty *open_with_pixels(const char *setup, const Protocol *protocol)
{
    Pty *pty = open_editor(setup, protocol->answers);
    /* Ctrl+K goes from ASCII to the pixels that the terminal has. */
    pty_send(pty, ":view front\r\013");
    pty_expect(pty, END_OF_PIXELS);
    return pty;
}

TEST(the_editor_draws_the_colours_of_the_png_in_its_pane_and_only_once)
{
    EACH_ROW (i, PROTOCOLS) {
        Pty *pty = open_editor("", PROTOCOLS[i].answers);
        pty_send(pty, ":view front\r\013");
        const SentImages images = wait_for_face(pty, &PROTOCOLS[i], 0, COLUMNS);
        for (size_t k = 0; k < images.count; k++) {
            expect(images.items[k].column > COLUMNS / 2 && images.items[k].row > 0);
            expect_equal(images.items[k].id != 0, text_equal(PROTOCOLS[i].style, "kitty"));
        }
        /* The ground may still be on its way. No tile may come to a place twice. */
        const SentImages all = read_sent_images(output_since(pty, 0));
        for (size_t a = 0; a < all.count; a++)
            for (size_t b = 0; b < a; b++)
                expect(all.items[a].column != all.items[b].column ||
                       all.items[a].row != all.items[b].row);
    }
}

static bool is_red(Colour colour)
{
    return colour.red > colour.green + 40 && colour.red > colour.blue + 40;
}

static bool is_gold(Colour colour)
{
    return colour.red > colour.green && colour.green > colour.blue + 40;
}

/* Clicks the cell of the pixel of that colour which is furthest in a direction. */
static void click_furthest(Pty *pty, const Image *screen, bool (*is_wanted)(Colour), int right,
                           int down)
{
    int best = INT_MIN;
    const char *place = NULL;
    for (int y = 0; y < screen->height; y++) {
        for (int x = 0; x < screen->width; x++) {
            if (x * right + y * down <= best || !is_wanted(screen->pixels[y * screen->width + x]))
                continue;
            best = x * right + y * down;
            place = formatted("%d;%d", x / CELL.width + 1, y / CELL.height + 1);
        }
    }
    require(place, "the screen has no such colour");
    pty_send(pty, formatted("\033[<0;%sM\033[<0;%sm", place, place));
}

/* The knight has a red plume, and a golden rim round each shoulder. */
TEST(a_click_selects_the_bone_whose_pixels_are_there)
{
    EACH_ROW (i, PROTOCOLS) {
        Pty *pty = pty_start("", formatted("%s/examples/quest/animations/knight.animation.json",
                                           path_from_environment("KEYBONE_SOURCE")));
        pty_expect(pty, "fps");
        set_window(pty, COLUMNS, ROWS);
        pty_send(pty, formatted("%s:view front; find foot_left; style %s\r", PROTOCOLS[i].answers,
                                PROTOCOLS[i].style));
        Image screen;
        bool has_feet = false;
        while (!has_feet) {
            pty_expect(pty, END_OF_PIXELS);
            screen = lay_out_images(read_sent_images(pty->seen.data), CELL, COLUMNS, ROWS);
            for (int k = (ROWS - 6) * CELL.height * screen.width; k < screen.width * screen.height;
                 k++)
                has_feet |= screen.pixels[k].red > 128;
        }
        click_furthest(pty, &screen, is_gold, -1, 0);
        pty_expect_message(pty, "arm_right: a drag");
        click_furthest(pty, &screen, is_red, 0, -1);
        pty_expect_message(pty, "head: a drag");
        click_furthest(pty, &screen, is_gold, 1, 0);
        pty_expect_message(pty, "arm_left: a drag");
    }
}

/* Whether the picture is made of squares of 2 by 2 pixels, as an enlarged draft is. */
static bool has_doubled_pixels(const Image *image)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const Image pixel = {1, 1, &image->pixels[y * image->width + x]};
            const Image corner = {1, 1, &image->pixels[y / 2 * 2 * image->width + x / 2 * 2]};
            if (image_difference(&pixel, &corner) != 0)
                return false;
        }
    }
    return true;
}

/* Kitty's draft has half the pixels for the columns that it is to fill. */
static bool is_draft(const char *frame)
{
    const SentImages images = read_sent_images(frame);
    require(images.count > 0, "the frame has no image");
    const char *columns = strstr(frame, ",c=");
    if (images.items[0].id == 0)
        return has_doubled_pixels(&images.items[0].image);
    return images.items[0].image.width == strtol(columns + 3, NULL, 10) * CELL.width / 2;
}

static void wait_for_picture(Pty *pty, bool draft)
{
    for (;;) {
        const size_t from = pty->looked;
        pty_expect(pty, END_OF_PIXELS);
        const char *frame = formatted("%.*s", (int)(pty->looked - from), pty->seen.data + from);
        if (read_sent_images(frame).count > 0 && is_draft(frame) == draft)
            return;
    }
}

/* The full screen has over 200,000 pixels, so a draft has half as many each way. The button stays
 * down, so nothing but the pause brings the sharp picture. */
TEST(a_drag_is_drawn_coarsely_until_the_pointer_rests)
{
    EACH_ROW (i, PROTOCOLS) {
        Pty *pty = open_editor("", PROTOCOLS[i].answers);
        pty_send(pty, ":view front; full-screen\r\013");
        wait_for_picture(pty, false);
        pty_send(pty, "\033[<0;2;4M\033[<32;6;5M");
        wait_for_picture(pty, true);
        wait_for_picture(pty, false);
    }
}

static size_t count_on_screen(const Pty *pty)
{
    return count_undeleted(read_sent_images(pty->seen.data));
}

TEST(the_picture_goes_under_the_help_and_comes_back)
{
    Pty *pty = open_with_pixels("", &PROTOCOLS[0]);
    pty_send(pty, "?");
    pty_expect(pty, "a=d");
    pty_expect(pty, STATUS_REQUEST);
    expect_equal(count_on_screen(pty), 0);
    pty_send(pty, "q");
    wait_for_face(pty, &PROTOCOLS[0], pty->seen.length, COLUMNS);
}

TEST(the_picture_moves_with_a_resize)
{
    enum { WIDER = 160 };
    Pty *pty = open_with_pixels("", &PROTOCOLS[0]);
    set_window(pty, WIDER, ROWS);
    pty_expect(pty, "fps");
    const SentImages images = wait_for_face(pty, &PROTOCOLS[0], 0, WIDER);
    for (size_t i = 0; i < images.count; i++)
        expect(images.items[i].is_deleted || images.items[i].column >= COLUMNS);
}

TEST(the_picture_goes_on_every_way_out)
{
    static const int signals[] = {0, SIGTERM, SIGHUP, SIGSEGV, SIGABRT};
    EACH_ROW (i, signals) {
        Pty *pty = open_with_pixels("ulimit -c 0", &PROTOCOLS[0]);
        expect(count_on_screen(pty) > 0);
        if (signals[i])
            kill(pty->child, signals[i]);
        else
            pty_send(pty, ":q\r");
        pty_finish(pty);
        expect_equal(count_on_screen(pty), 0);
        expect(pty_is_restored(pty));
    }
}

TEST(the_picture_goes_while_another_program_has_the_terminal)
{
    static const struct {
        const char *setup, *keys;
    } rows[] = {
        {"set -m; \"$KEYBONE\" " FILES "; echo elsewhere; read line; fg; exit", "\032"},
        {"export VISUAL= EDITOR='echo elsewhere; read line; true'", ":edit-text\r"},
    };
    EACH_ROW (i, rows) {
        Pty *pty = open_with_pixels(rows[i].setup, &PROTOCOLS[0]);
        pty_send(pty, rows[i].keys);
        pty_expect(pty, "elsewhere");
        expect_equal(count_on_screen(pty), 0);
        pty_send(pty, "\n");
        wait_for_face(pty, &PROTOCOLS[0], pty->seen.length, COLUMNS);
    }
}

TEST(a_slow_link_gets_small_pieces_after_a_pause)
{
    EACH_ROW (i, PROTOCOLS) {
        Pty *pty = open_editor("", PROTOCOLS[i].answers);
        const double start = clock_now();
        pty_send(pty, ":link-rate 64; view front\r\013");
        /* A slow link gets 31 colours, so neighbouring texels, 8 levels apart, may share one. */
        const SentImages images = wait_for_face(pty, &(Protocol){.slack = 8 + 2}, 0, COLUMNS);
        expect(clock_now() - start >= 0.3);
        /* 8,000 bytes a second carry this in 0.16 s. */
        for (size_t k = 0; k < images.count; k++)
            expect(images.items[k].bytes <= 1300);
    }
}

TEST(a_multiplexer_is_not_sent_kittys_question_and_is_not_believed)
{
    static const char *const setups[] = {"export TMUX=/tmp/none,1,0", "export TERM=screen",
                                         "export STY=1.none"};
    EACH_ROW (i, setups) {
        Pty *pty = open_editor(setups[i], XTERM_ANSWERS);
        pty_send(pty, "\013:style kitty\r");
        expect_lacks(output_since(pty, 0), "\033_G");
        pty_send(pty, ":q\r");
        pty_finish(pty);
        expect_equal(read_sent_images(pty->seen.data).count, 0);
    }
}

TEST(the_setting_overrules_the_answer)
{
    put_file("config/keybone/config", "pixels sixel\n");
    Pty *pty = open_with_pixels("", &PROTOCOLS[0]);
    expect_contains(pty->seen.data, "\033P0;1q");
    expect_lacks(pty->seen.data, "a=T");

    put_file("config/keybone/config", "pixels off\n");
    pty = open_editor("", KITTY_ANSWERS);
    pty_send(pty, "\013");
    expect_equal(read_sent_images(output_since(pty, 0)).count, 0);
}

#else

TEST(a_style_that_is_not_built_says_what_to_install)
{
#ifndef HAVE_PNG
    expect_failure(keybone("render a.json --style kitty"), 2, "libpng-dev");
#endif
#ifndef HAVE_SIXEL
    expect_failure(keybone("render a.json --style sixel"), 2, "libsixel-dev");
#endif
}

#endif
