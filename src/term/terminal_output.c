/* Sends frames, no faster than the link takes them.
 *
 * Only curses knows how many bytes a change takes, so it writes to the spool, where they are
 * counted. When the link's room is used up, the remaining cells are left for the next frame. */
#include "terminal_state.h"

#include "encoders.h"
#include "keybone/base/clock.h"
#include "squeeze.h"
#include "terminal_codes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The bytes that a changed cell takes, with its colours and the move to it. */
enum { MOST_BYTES_A_CELL = 56, USUAL_BYTES_A_CELL = 6 };

static void finish_frame(size_t length)
{
    const bool asks = terminal.is_ansi && link_wants_reply(&terminal.link);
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

typedef struct {
    const Canvas *canvas;
    size_t room;      /* bytes that the link will take */
    size_t written;   /* bytes that curses has written */
    size_t unwritten; /* cells that curses has been given and has not written */
    bool complete;    /* no cell has been left out */
    bool spooled;     /* if not, curses writes to the terminal and the bytes are guessed */
    bool has_pixels;  /* on the screen, before this frame or after it */
} Frame;

static void write_cells(Frame *frame)
{
    refresh();
    if (frame->spooled)
        frame->written = (size_t)lseek(fileno(terminal.output), 0, SEEK_CUR);
    else
        frame->written += frame->unwritten * USUAL_BYTES_A_CELL;
    frame->unwritten = 0;
}

/* Curses finds the shortest output when it sees the whole frame, so it is made to write early only
 * where the room may run out. */
static void check_room(Frame *frame)
{
    enum { FEWEST_CELLS = 40 };
    const size_t most_bytes = frame->written + frame->unwritten * MOST_BYTES_A_CELL;
    if (frame->unwritten >= FEWEST_CELLS && most_bytes > frame->room)
        write_cells(frame);
    if (frame->written >= frame->room)
        frame->complete = false;
}

/* To curses, a cell under sixel holds a space that is invisible. A plain one might be erased along
 * with its neighbours, which would take the pixels too, and would not be painted over when the
 * picture goes. */
static void put_cell(const Cell *cell, int x, int y)
{
    if (cell->image)
        mvaddch(y, x, ' ' | A_INVIS);
    else
        terminal_put_cell(cell, x, y);
}

/* Gives curses the row's changed cells: those of the picture, or the others. A picture may be cut
 * off before any character, but a line of text is sent whole or not at all. */
static void put_row(Frame *frame, int y, bool of_picture)
{
    const Canvas *canvas = frame->canvas;
    Cell *shown = &terminal.shown.cells[(ptrdiff_t)y * canvas->width];
    const Cell *wanted = &canvas->cells[(ptrdiff_t)y * canvas->width];
    /* Most rows have not changed. Under an image, what a cell holds depends on the tiles too. */
    if (canvas->images.count == 0 &&
        memcmp(wanted, shown, (size_t)canvas->width * sizeof(Cell)) == 0)
        return;
    bool begun = false;
    for (int x = 0; x < canvas->width; x++) {
        if (wanted[x].in_picture != of_picture)
            continue;
        const Cell cell = wanted[x].image ? terminal_cell_to_show(canvas, x, y) : wanted[x];
        if (memcmp(&cell, &shown[x], sizeof cell) == 0)
            continue;
        const bool may_stop_here = cell.code != 0 && (of_picture || !begun);
        if (may_stop_here) {
            check_room(frame);
            if (!frame->complete)
                return;
        }
        begun = true;
        put_cell(&cell, x, y);
        shown[x] = cell;
        frame->unwritten++;
    }
    /* Curses scrolls lines that have moved, and the pixels would move with them. It finds no such
     * lines if it is given one at a time. */
    if (frame->has_pixels && frame->unwritten > 0)
        write_cells(frame);
}

/* The two bottom lines go first, since they answer a key. The picture goes last. */
static void put_rows(Frame *frame)
{
    const int height = frame->canvas->height;
    const int footer = max_int(height - 2, 0);
    for (int y = footer; y < height; y++)
        put_row(frame, y, false);
    for (int y = 0; y < footer; y++)
        put_row(frame, y, false);
    for (int y = 0; y < height; y++)
        put_row(frame, y, true);
}

/* Gives the number of bytes that were sent, which need not be `length`. */
static size_t send_spool(size_t length)
{
    char *bytes = mem_alloc(length + 1, 1);
    Buffer expanded = {0};
    Buffer frame = {0};
    if (pread(fileno(terminal.spool), bytes, length, 0) != (ssize_t)length)
        length = 0;
    terminal_expand_codes(bytes, length, &expanded);
    if (terminal.is_ansi)
        squeeze_frame(buffer_text(&expanded), expanded.length, &frame);
    else
        buffer_append(&frame, bytes, length);
    const size_t sent = frame.length;
    fwrite(buffer_text(&frame), 1, sent, stdout);
    buffer_free(&frame);
    buffer_free(&expanded);
    free(bytes);
    return sent;
}

/* A limit on the size of files holds for one in memory too. */
bool terminal_can_spool(void)
{
    struct rlimit limit;
    if (!terminal.spool || getrlimit(RLIMIT_FSIZE, &limit) != 0)
        return false;
    return limit.rlim_cur == RLIM_INFINITY;
}

/* Gives the number of bytes. The old picture goes after the new one has come, so that a terminal
 * which shows each step has no blank moment. */
static size_t send_pixels(PixelUpdate *update)
{
    if (update->tiles.length > 0)
        printf(SAVE_CURSOR "%s" RESTORE_CURSOR, update->tiles.data);
    fputs(buffer_text(&update->removal), stdout);
    const size_t sent = update->tiles.length + update->removal.length;
    buffer_free(&update->tiles);
    buffer_free(&update->removal);
    return sent;
}

bool terminal_is_ready(bool for_key)
{
    return link_room(&terminal.link, terminal.last_frame_bytes, for_key, clock_now()) > 0;
}

bool terminal_paint(const Canvas *canvas, bool for_key)
{
    Frame frame = {.canvas = canvas,
                   .room = link_room(&terminal.link, 0, for_key, clock_now()),
                   .complete = true,
                   .spooled = terminal_can_spool()};
    const bool has_cursor = canvas->cursor_y >= 0;
    if (terminal.wants_fence)
        send_fence();
    terminal_reserve_pairs(canvas->width * canvas->height);
    if (terminal.shown.width != canvas->width || terminal.shown.height != canvas->height) {
        canvas_begin(&terminal.shown, canvas->width, canvas->height);
        erase();
        terminal_remove_pixels();
    }
    frame.has_pixels = terminal.pixels.mosaic.sent > 0;
    PixelUpdate update = terminal_update_pixels(canvas);
    const bool has_tiles = update.tiles.length > 0;
    if (has_tiles) {
        /* The cells under a tile cannot be left for later, when they would erase it. */
        frame.room = SIZE_MAX;
        frame.has_pixels = true;
        fputs(BEGIN_UPDATE, stdout);
    }
    /* Nor may curses shift the rest of a line. */
    idcok(stdscr, !frame.has_pixels);
    if (frame.spooled) {
        lseek(fileno(terminal.spool), 0, SEEK_SET);
        dup2(fileno(terminal.spool), fileno(terminal.output));
    }
    leaveok(stdscr, !has_cursor);
    curs_set(has_cursor ? 1 : 0);
    put_rows(&frame);
    if (has_cursor)
        move(canvas->cursor_y, canvas->cursor_x);
    write_cells(&frame);
    dup2(STDOUT_FILENO, fileno(terminal.output));
    terminal.last_frame_bytes = frame.spooled ? send_spool(frame.written) : frame.written;
    terminal.last_frame_bytes += send_pixels(&update);
    if (has_tiles)
        fputs(END_UPDATE, stdout);
    if (terminal.last_frame_bytes)
        finish_frame(terminal.last_frame_bytes);
    terminal.last_frame_was_cut = !frame.complete;
    return frame.complete;
}

int terminal_milliseconds_to_ready(void)
{
    return clock_milliseconds_until(link_next_chance(&terminal.link, clock_now()));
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
    terminal_remove_pixels();
    clearok(curscr, TRUE);
    canvas_free(&terminal.shown);
}
