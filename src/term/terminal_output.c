/* Frames, sent no faster than the link takes them. */
#include "terminal_state.h"

#include "keybone/base/clock.h"
#include "squeeze.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PALETTE_COLOURS = 256, DIRECT_COLOURS = 1 << 24 };
/* No cell takes more bytes than this, with its colours and the move to it. */
enum { MOST_BYTES_A_CELL = 56, USUAL_BYTES_A_CELL = 6 };

static const char STATUS_REQUEST[] = "\033[5n";

static const struct {
    short colour; /* -1 for the terminal's own */
    attr_t with_colour, without_colour;
} STYLES[STYLE_COUNT] = {
    [STYLE_PLAIN] = {-1, A_NORMAL, A_NORMAL},
    [STYLE_DIM] = {-1, A_DIM, A_DIM},
    [STYLE_STRONG] = {-1, A_BOLD, A_BOLD},
    [STYLE_BAR] = {-1, A_REVERSE, A_REVERSE},
    [STYLE_CURSOR] = {COLOR_YELLOW, A_REVERSE, A_REVERSE},
    [STYLE_SELECTED] = {COLOR_CYAN, A_REVERSE, A_UNDERLINE | A_BOLD},
    [STYLE_KEY] = {COLOR_YELLOW, A_BOLD, A_BOLD},
    [STYLE_PLAYHEAD] = {COLOR_RED, A_NORMAL, A_NORMAL},
    [STYLE_LEFT] = {COLOR_CYAN, A_NORMAL, A_NORMAL},
    [STYLE_RIGHT] = {COLOR_GREEN, A_NORMAL, A_NORMAL},
    [STYLE_WARNING] = {COLOR_YELLOW, A_NORMAL, A_BOLD},
    [STYLE_ERROR] = {COLOR_RED, A_BOLD, A_BOLD},
    [STYLE_AXIS_X] = {COLOR_RED, A_NORMAL, A_NORMAL},
    [STYLE_AXIS_Y] = {COLOR_GREEN, A_NORMAL, A_NORMAL},
    [STYLE_AXIS_Z] = {COLOR_BLUE, A_BOLD, A_NORMAL},
};

void terminal_start_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    terminal.colour = has_colors() && !(no_colour && *no_colour) && start_color() == OK;
    const short background = terminal.colour && use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (int style = 0; terminal.colour && style < STYLE_COUNT; style++)
        if (STYLES[style].colour >= 0)
            init_pair((short)style, STYLES[style].colour, background);
}

bool terminal_has_many_colours(void)
{
    return terminal.colour && COLORS >= PALETTE_COLOURS;
}

/* With direct colour the lowest numbers still mean the palette, so a trace of green avoids them. */
static int colour_number(Colour colour)
{
    const int rgb = (int)colour_rgb(colour);
    return !colour.alpha             ? -1
           : COLORS < DIRECT_COLOURS ? colour_terminal_index(colour)
           : rgb < PALETTE_COLOURS   ? rgb + PALETTE_COLOURS
                                     : rgb;
}

/* Curses never takes a pair back, so they are all given up before a frame could run out. */
static void make_room_for_pairs(const Canvas *canvas)
{
    if (terminal.highest_pair == 0 ||
        terminal.highest_pair + canvas->width * canvas->height < COLOR_PAIRS)
        return;
    reset_color_pairs();
    terminal_start_colours();
    canvas_free(&terminal.shown);
    terminal.highest_pair = 0;
}

static int pair_of(const Cell *cell)
{
    if (!cell->fore.alpha || !terminal_has_many_colours())
        return terminal.colour && STYLES[cell->style].colour >= 0 ? (int)cell->style : 0;
    const int pair = alloc_pair(colour_number(cell->fore), colour_number(cell->back));
    terminal.highest_pair = max_int(terminal.highest_pair, pair);
    return max_int(pair, 0);
}

static void finish_frame(size_t length)
{
    const bool asks = terminal.ansi && link_wants_reply(&terminal.link);
    if (asks)
        fputs(STATUS_REQUEST, stdout);
    link_sent(&terminal.link, length, asks, clock_now());
    fflush(stdout);
}

/* The request goes before the frame, so that its reply is ahead of any key that answers the frame.
 */
static void send_fence(void)
{
    terminal.wants_fence = false;
    if (terminal.link.state != LINK_ANSWERING)
        return;
    fputs(STATUS_REQUEST, stdout);
    fflush(stdout);
    link_sent(&terminal.link, 0, true, clock_now());
    link_mark_fence(&terminal.link, clock_now());
}

void terminal_probe(void)
{
    finish_frame(0);
}

static void give_cell(const Cell *cell, int x, int y)
{
    const wchar_t text[] = {(wchar_t)cell->code, (wchar_t)cell->combining, 0};
    const bool coloured = terminal.colour && STYLES[cell->style].colour >= 0;
    int pair = pair_of(cell);
    cchar_t glyph;
    if (cell->code &&
        setcchar(&glyph, text,
                 coloured ? STYLES[cell->style].with_colour : STYLES[cell->style].without_colour, 0,
                 &pair) == OK)
        mvadd_wch(y, x, &glyph);
}

typedef struct {
    const Canvas *canvas;
    size_t room;    /* in bytes */
    size_t spooled; /* so far */
    size_t waiting; /* cells that curses has been given and has not written */
    bool whole;
    bool direct; /* there is no spool, so its bytes are guessed */
} Frame;

static void spool(Frame *frame)
{
    refresh();
    frame->spooled = frame->direct ? frame->spooled + frame->waiting * USUAL_BYTES_A_CELL
                                   : (size_t)lseek(fileno(terminal.output), 0, SEEK_CUR);
    frame->waiting = 0;
}

/* Curses finds the shortest output when it sees the whole frame, so it is made to write early only
 * where the room may run out. */
static bool has_room(Frame *frame)
{
    enum { FEWEST_CELLS = 40 };
    if (frame->waiting >= FEWEST_CELLS &&
        frame->spooled + frame->waiting * MOST_BYTES_A_CELL > frame->room)
        spool(frame);
    frame->whole = frame->whole && frame->spooled < frame->room;
    return frame->whole;
}

/* A line of text is never sent by halves. */
static void give_row(Frame *frame, int y, bool of_picture)
{
    const Canvas *canvas = frame->canvas;
    const Cell *cells = &canvas->cells[(ptrdiff_t)y * canvas->width];
    Cell *shown = &terminal.shown.cells[(ptrdiff_t)y * canvas->width];
    bool begun = false;
    for (int x = 0; x < canvas->width; x++) {
        if (memcmp(&cells[x], &shown[x], sizeof(Cell)) == 0 || cells[x].in_picture != of_picture)
            continue;
        if (cells[x].code && (of_picture || !begun) && !has_room(frame))
            return;
        begun = true;
        give_cell(&cells[x], x, y);
        shown[x] = cells[x];
        frame->waiting++;
    }
}

/* The lines that answer a key go first, and the picture last. */
static void give_rows(Frame *frame)
{
    const int height = frame->canvas->height;
    for (int i = 0; i < height; i++)
        give_row(frame, (i + 2 * height - 2) % height, false);
    for (int y = 0; y < height; y++)
        give_row(frame, y, true);
}

/* Gives the bytes that were sent. */
static size_t send_spool(size_t length)
{
    char *bytes = mem_alloc(length + 1, 1);
    Buffer frame = {0};
    if (pread(fileno(terminal.spool), bytes, length, 0) != (ssize_t)length)
        length = 0;
    if (terminal.ansi)
        squeeze_frame(bytes, length, &frame);
    else
        buffer_append(&frame, bytes, length);
    const size_t sent = frame.length;
    fwrite(buffer_text(&frame), 1, sent, stdout);
    buffer_free(&frame);
    free(bytes);
    return sent;
}

/* A limit on the size of files holds for one in memory too. */
static bool can_spool(void)
{
    struct rlimit limit;
    return terminal.spool && getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
           limit.rlim_cur == RLIM_INFINITY;
}

bool terminal_is_ready(bool for_key)
{
    return link_room(&terminal.link, terminal.last_frame_bytes, for_key, clock_now()) > 0;
}

bool terminal_paint(const Canvas *canvas, bool for_key)
{
    Frame frame = {.canvas = canvas,
                   .room = link_room(&terminal.link, 0, for_key, clock_now()),
                   .whole = true,
                   .direct = !can_spool()};
    const bool has_cursor = canvas->cursor_y >= 0;
    if (terminal.wants_fence)
        send_fence();
    make_room_for_pairs(canvas);
    if (terminal.shown.width != canvas->width || terminal.shown.height != canvas->height) {
        canvas_begin(&terminal.shown, canvas->width, canvas->height);
        erase();
    }
    if (!frame.direct) {
        lseek(fileno(terminal.spool), 0, SEEK_SET);
        dup2(fileno(terminal.spool), fileno(terminal.output));
    }
    leaveok(stdscr, !has_cursor);
    curs_set(has_cursor ? 1 : 0);
    give_rows(&frame);
    if (has_cursor)
        move(canvas->cursor_y, canvas->cursor_x);
    spool(&frame);
    dup2(STDOUT_FILENO, fileno(terminal.output));
    terminal.last_frame_bytes = frame.direct ? frame.spooled : send_spool(frame.spooled);
    if (terminal.last_frame_bytes)
        finish_frame(terminal.last_frame_bytes);
    return frame.whole;
}

int terminal_milliseconds_to_ready(void)
{
    const double now = clock_now();
    return (int)ceil(fmax(link_next_chance(&terminal.link, now) - now, 0) * 1000);
}

bool terminal_is_slow(void)
{
    return link_is_slow(&terminal.link);
}

void terminal_limit_rate(double bytes_a_second)
{
    terminal.link.most_rate = bytes_a_second;
    terminal.link.free_at = 0;
}

void terminal_forget_screen(void)
{
    clearok(curscr, TRUE);
    canvas_free(&terminal.shown);
}
