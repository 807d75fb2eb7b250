/* Asks the terminal whether it draws pixels, and keeps the canvas's images on its screen.
 *
 * When a picture changes, the old one goes in the same frame. If the link is quick, the new one
 * comes in that frame too. Otherwise the cells that the pane drew under the image stand in for it,
 * and its tiles replace them one by one once the user pauses. */
#include "terminal_state.h"

#include "encoders.h"
#include "keybone/base/clock.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* Seconds without a key or a change, after which a slow link gets its tiles. */
static const double PAUSE = 0.3;
/* Seconds for which the answers are awaited. One that comes later still counts. */
static const double ANSWER_WAIT = 5;
/* Kitty's tiles take their ids from two ranges in turn, so that the old picture can stay until the
 * new one is there. */
enum { FIRST_ID = 100, OTHER_FIRST_ID = 100000 };
/* Each tile repeats its palette, which with more colours would fill most of a slow link's piece. */
enum { SLOW_LINK_COLOURS = 32 };

bool terminal_is_multiplexed(void)
{
    const char *name = getenv("TERM");
    if (name && (text_starts_with(name, "tmux") || text_starts_with(name, "screen")))
        return true;
    const char *tmux = getenv("TMUX");
    const char *screen = getenv("STY");
    return (tmux && *tmux) || (screen && *screen);
}

/* tmux would take kitty's question for the pane's title. A terminal that prints what it does not
 * understand has its line erased. */
void terminal_ask_about_pixels(void)
{
    if (!terminal.is_ansi || text_starts_with(termname(), "linux"))
        return;
    if (!terminal_is_multiplexed())
        fputs(ASK_KITTY ASK_SIXEL_COLOURS, stdout);
    fputs(ASK_CELL_SIZE ASK_BACKGROUND ASK_ATTRIBUTES "\r\033[K", stdout);
    terminal.decoder.answers_due_until = clock_now() + ANSWER_WAIT;
}

/* The font may have changed with the window. */
void terminal_ask_cell_size_again(void)
{
    if (terminal.decoder.answers.cell.width > 0)
        fputs(ASK_CELL_SIZE, stdout);
}

bool terminal_has_answered(void)
{
    return terminal.decoder.answers.is_complete;
}

/* tmux claims sixel whether or not the terminal outside it has any. And a sixel image that is drawn
 * for cells of the wrong size would spill over the text. */
PixelProtocol terminal_pixel_protocol(void)
{
    const Answers *answers = &terminal.decoder.answers;
    if (terminal.pixels.is_overruled)
        return terminal.pixels.overruled_protocol;
    if (!answers->is_complete || terminal_is_multiplexed())
        return PIXELS_NONE;
    if (answers->has_kitty && graphics_is_built(PIXELS_KITTY))
        return PIXELS_KITTY;
    const bool knows_cell = answers_cell_size(answers, STDOUT_FILENO).width > 0;
    if (answers->has_sixel && knows_cell && graphics_is_built(PIXELS_SIXEL))
        return PIXELS_SIXEL;
    return PIXELS_NONE;
}

bool terminal_claims_pixels(PixelProtocol protocol)
{
    const Answers *answers = &terminal.decoder.answers;
    if (terminal.pixels.is_overruled && terminal.pixels.overruled_protocol == protocol)
        return true;
    if (terminal_is_multiplexed())
        return false;
    return protocol == PIXELS_KITTY ? answers->has_kitty : answers->has_sixel;
}

void terminal_overrule_pixels(const PixelProtocol *protocol)
{
    terminal.pixels.is_overruled = protocol != NULL;
    terminal.pixels.overruled_protocol = protocol ? *protocol : PIXELS_NONE;
}

ImageSize terminal_cell_size(void)
{
    return answers_likely_cell_size(&terminal.decoder.answers, STDOUT_FILENO);
}

Colour terminal_background(void)
{
    return terminal.decoder.answers.background;
}

static bool has_unsent_tiles(void)
{
    return terminal.pixels.mosaic.sent < terminal.pixels.mosaic.tiles.count;
}

static bool is_moving(const Canvas *canvas)
{
    return canvas->images.items[0].is_moving;
}

static void make_mosaic(const Canvas *canvas, int colours, unsigned first_id)
{
    const Answers *answers = &terminal.decoder.answers;
    if (canvas->images.items[0].protocol == PIXELS_SIXEL)
        colours = min_int(colours, answers_sixel_colours(answers));
    mosaic_free(&terminal.pixels.mosaic);
    terminal.pixels.mosaic = mosaic_create(canvas, colours, answers->background, first_id);
}

static size_t count_pixels(const Canvas *canvas)
{
    size_t count = 0;
    ARRAY_EACH (const CanvasImage, placed, canvas->images)
        count += (size_t)placed->image.width * (size_t)placed->image.height;
    return count;
}

static void encode_whole(const Canvas *canvas, unsigned first_id, Buffer *out)
{
    Pixels *pixels = &terminal.pixels;
    if (!is_moving(canvas) || pixels->moving_colours == 0)
        pixels->moving_colours = MOVING_COLOURS;
    do {
        make_mosaic(canvas, is_moving(canvas) ? pixels->moving_colours : PALETTE_LIMIT, first_id);
        buffer_truncate(out, 0);
        mosaic_add_tiles(&pixels->mosaic, canvas, SIZE_MAX, out);
    } while (is_moving(canvas) &&
             graphics_cut_colours(&pixels->moving_colours, count_pixels(canvas), out->length));
}

/* Adds the new picture if it can go whole, and else works out when its tiles may start. */
static void start_picture(const Canvas *canvas, unsigned first_id, Buffer *out)
{
    Pixels *pixels = &terminal.pixels;
    const Link *link = &terminal.link;
    const double now = clock_now();
    const bool was_quick = pixels->is_quick;
    pixels->is_quick = false;
    pixels->is_moving = is_moving(canvas);
    pixels->changed_at = now;
    if (link_is_slow(link)) {
        make_mosaic(canvas, SLOW_LINK_COLOURS, first_id);
        return;
    }
    encode_whole(canvas, first_id, out);
    /* Playback that has fallen back to cells needs room to spare, or it would go to and fro. */
    const size_t needed = pixels->is_moving && !was_quick ? 2 * out->length : out->length;
    pixels->is_quick = link_is_quick_for(link, needed);
    if (pixels->is_quick && out->length <= link_largest_piece(link, now))
        return;
    pixels->mosaic.sent = 0;
    buffer_truncate(out, 0);
}

/* Gives the time from which the next tiles may be sent, or HUGE_VAL. */
static double time_for_tiles(void)
{
    const Pixels *pixels = &terminal.pixels;
    if (!has_unsent_tiles() || (pixels->is_moving && !pixels->is_quick))
        return HUGE_VAL;
    /* A moving picture is gone by the time that the link is idle. */
    if (pixels->is_moving && terminal.link.state == LINK_ANSWERING)
        return 0;
    if (terminal.last_frame_was_cut)
        return HUGE_VAL;
    const double idle = link_idle_time(&terminal.link);
    if (pixels->is_quick)
        return idle;
    return fmax(idle, fmax(pixels->changed_at, terminal.last_key_time) + PAUSE);
}

int terminal_milliseconds_to_pixels(void)
{
    const double time = time_for_tiles();
    if (isinf(time))
        return -1;
    return clock_milliseconds_until(time);
}

/* The answers are part of it, since a late one changes how sixel is painted. */
static uint64_t fingerprint_of(const Canvas *canvas)
{
    const Answers *answers = &terminal.decoder.answers;
    const uint64_t fingerprint = mosaic_fingerprint(canvas);
    if (fingerprint == 0)
        return 0;
    return fingerprint + colour_rgb(answers->background) + answers->background.alpha +
           (uint64_t)answers->sixel_colours;
}

PixelUpdate terminal_update_pixels(const Canvas *canvas)
{
    /* Bytes that are kept for blanking the cells under the tiles. */
    enum { ROOM_FOR_CELLS = 100 };
    Pixels *pixels = &terminal.pixels;
    PixelUpdate update = {0};
    const uint64_t fingerprint = fingerprint_of(canvas);
    const bool is_new = fingerprint != pixels->fingerprint;
    if (is_new) {
        const unsigned first_id = pixels->mosaic.first_id == FIRST_ID ? OTHER_FIRST_ID : FIRST_ID;
        /* Sixel goes when its cells are painted over, by the new picture or by curses. */
        if (pixels->mosaic.protocol == PIXELS_KITTY)
            mosaic_add_removal(&pixels->mosaic, &update.removal);
        mosaic_free(&pixels->mosaic);
        pixels->fingerprint = fingerprint;
        if (fingerprint != 0)
            start_picture(canvas, first_id, &update.tiles);
    }
    const double now = clock_now();
    /* If a picture cannot go whole, the frame that answers the key is sent without it. */
    const bool may_add_tiles = pixels->is_moving || !is_new;
    if (may_add_tiles && time_for_tiles() <= now) {
        const size_t room = link_largest_piece(&terminal.link, now) - ROOM_FOR_CELLS;
        mosaic_add_tiles(&pixels->mosaic, canvas, room, &update.tiles);
    }
    /* With nothing new to spare, one command does for all the old tiles. */
    if (update.removal.length > 0 && update.tiles.length == 0) {
        buffer_truncate(&update.removal, 0);
        buffer_add(&update.removal, KITTY_DELETE_ALL);
    }
    if (pixels->mosaic.sent > 0)
        terminal_pixels_in_use = (sig_atomic_t)pixels->mosaic.protocol;
    return update;
}

Cell terminal_cell_to_show(const Canvas *canvas, int x, int y)
{
    const Mosaic *mosaic = &terminal.pixels.mosaic;
    Cell cell = canvas->cells[y * canvas->width + x];
    const bool is_under_image = cell.image != 0;
    cell.image = 0;
    if (!is_under_image || mosaic->sent == 0)
        return cell;
    const size_t tile = mosaic_tile_at(mosaic, x, y);
    if (tile != NOT_FOUND && tile >= mosaic->sent)
        return cell;
    const bool has_sixel = tile != NOT_FOUND && mosaic->protocol == PIXELS_SIXEL;
    return (Cell){.code = ' ', .in_picture = 1, .image = has_sixel};
}

void terminal_remove_pixels(void)
{
    Pixels *pixels = &terminal.pixels;
    if (pixels->mosaic.sent > 0) {
        Buffer bytes = {0};
        mosaic_add_removal(&pixels->mosaic, &bytes);
        printf(SAVE_CURSOR "%s" RESTORE_CURSOR, bytes.data);
        fflush(stdout);
        buffer_free(&bytes);
    }
    mosaic_free(&pixels->mosaic);
    pixels->fingerprint = 0;
    terminal_pixels_in_use = PIXELS_NONE;
}
