/* Draws each picture over the last, at a place that the terminal remembers.
 *
 * The terminal's answers and replies are read as they come, so echo is off. Signals wait until the
 * frame is out, since a terminal that is left in the middle of an image swallows what follows. */
#include "keybone/term/flipbook.h"

#include "decoder.h"
#include "encoders.h"
#include "keybone/base/clock.h"
#include "keybone/term/canvas.h"
#include "link.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static const double FRAME_SECONDS = 1.0 / 30;
/* Seconds that the first frame waits for the terminal's answers. */
static const double ANSWER_WAIT = 0.2;
static const int HELD_SIGNALS[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTSTP};

typedef struct {
    PixelProtocol protocol;
    int input;
    struct termios earlier_modes;
    sigset_t earlier_mask;
    Decoder decoder;
    Link link;
    int rows;    /* that the picture takes; 0 until room has been made for it */
    int colours; /* at most */
    size_t last_frame_bytes;
} Flipbook;

static struct winsize window_size(void)
{
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    return window;
}

int flipbook_largest_side(void)
{
    const struct winsize window = window_size();
    const ImageSize cell = answers_cell_size(&(Answers){0}, STDOUT_FILENO);
    if (cell.width == 0)
        return IMAGE_SIDE_LIMIT;
    /* The command and the next prompt take a line each. */
    return min_int(window.ws_col * cell.width, max_int(window.ws_row - 2, 1) * cell.height);
}

static bool is_signalled(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(HELD_SIGNALS); i++)
        if (sigismember(&pending, HELD_SIGNALS[i]))
            return true;
    return false;
}

/* Waits for one byte, but not past that time, nor for so long that a signal seems to be ignored.
 * Keys are dropped. Gives false if the terminal is gone. */
static bool read_input(Flipbook *book, double until)
{
    const int wait = clock_milliseconds_until(fmin(until, clock_now() + FRAME_SECONDS));
    if (poll(&(struct pollfd){book->input, POLLIN, 0}, 1, wait) <= 0)
        return true;
    char byte = 0;
    if (read(book->input, &byte, 1) != 1)
        return false;
    decoder_feed(&book->decoder, byte, clock_now());
    InputEvent event;
    while (decoder_next(&book->decoder, &event))
        if (event.is_reply)
            link_replied(&book->link, clock_now());
    return true;
}

static bool finish_frame(Flipbook *book, size_t bytes)
{
    const bool asks = link_wants_reply(&book->link);
    if (asks)
        fputs(STATUS_REQUEST, stdout);
    link_sent(&book->link, bytes, asks, clock_now());
    book->last_frame_bytes = bytes;
    return fflush(stdout) == 0;
}

static void take_terminal(Flipbook *book)
{
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(HELD_SIGNALS); i++)
        sigaddset(&held, HELD_SIGNALS[i]);
    sigprocmask(SIG_BLOCK, &held, &book->earlier_mask);
    tcgetattr(STDOUT_FILENO, &book->earlier_modes);
    struct termios modes = book->earlier_modes;
    /* Without NOFLSH, Ctrl+C would throw away the end of an image. */
    modes.c_lflag = (modes.c_lflag & ~(tcflag_t)(ECHO | ICANON)) | NOFLSH;
    modes.c_cc[VMIN] = 1;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);

    fputs(ASK_CELL_SIZE, stdout);
    if (book->protocol == PIXELS_SIXEL)
        fputs(ASK_BACKGROUND ASK_SIXEL_COLOURS, stdout);
    finish_frame(book, 0);
    const double limit = clock_now() + ANSWER_WAIT;
    while (book->link.unanswered.count > 0 && clock_now() < limit && read_input(book, limit))
        continue;
}

/* A reply that came later would land at the shell's prompt. */
static void release_terminal(Flipbook *book)
{
    if (book->rows > 0)
        printf(RESTORE_CURSOR "\033[%dB\r", book->rows);
    book->rows = 0;
    fflush(stdout);
    const double limit = link_reply_deadline(&book->link);
    while (book->link.unanswered.count > 0 && clock_now() < limit && read_input(book, limit))
        continue;
    book->link.unanswered.count = 0;
    tcsetattr(STDOUT_FILENO, TCSANOW, &book->earlier_modes);
    sigprocmask(SIG_SETMASK, &book->earlier_mask, NULL);
}

/* Scrolls now, if at all, so that the place that is saved stays right. */
static void make_room(Flipbook *book, int height)
{
    const ImageSize cell = answers_likely_cell_size(&book->decoder.answers, STDOUT_FILENO);
    book->rows = (height + cell.height - 1) / cell.height;
    for (int i = 0; i < book->rows; i++)
        putchar('\n');
    printf("\r\033[%dA" SAVE_CURSOR, book->rows);
}

static void encode(const Flipbook *book, const Image *image, int colours, Buffer *out)
{
    const Answers *answers = &book->decoder.answers;
    IndexedImage indexed =
        indexed_from_image(image, min_int(colours, answers_sixel_colours(answers)));
    buffer_truncate(out, 0);
    buffer_add(out, BEGIN_UPDATE RESTORE_CURSOR);
    if (book->protocol == PIXELS_KITTY) {
        /* An id that is sent again replaces its image. That of an earlier run is left alone. */
        char keys[sizeof ",C=1,i=-2147483648"];
        snprintf(keys, sizeof keys, ",C=1,i=%d", (int)getpid());
        kitty_add_indexed(&indexed, keys, out);
    } else {
        /* Without a background to paint, the last picture would show through this one. */
        if (!answers->background.alpha)
            buffer_add(out, "\033[J");
        sixel_add(&indexed, answers->background, out);
    }
    buffer_add(out, END_UPDATE);
    indexed_free(&indexed);
}

static bool show(Flipbook *book, const Image *image)
{
    const size_t pixel_count = (size_t)image->width * (size_t)image->height;
    if (book->rows == 0)
        make_room(book, image->height);
    Buffer frame = {0};
    do
        encode(book, image, book->colours, &frame);
    while (graphics_cut_colours(&book->colours, pixel_count, frame.length));
    fwrite(frame.data, 1, frame.length, stdout);
    const bool shown = finish_frame(book, frame.length);
    buffer_free(&frame);
    return shown;
}

/* Waits until that time has come and the link has room. Gives false if the terminal is gone. */
static bool wait_for_turn(Flipbook *book, double due)
{
    for (;;) {
        if (is_signalled()) {
            release_terminal(book);
            /* The program gets here if it was only suspended, or if the signal is ignored. */
            take_terminal(book);
        }
        const double now = clock_now();
        if (now >= due && link_room(&book->link, book->last_frame_bytes, false, now) > 0)
            return true;
        if (!read_input(book, now < due ? due : link_next_chance(&book->link, now)))
            return false;
    }
}

void flipbook_play(PixelProtocol protocol, FlipbookPage *page, void *context, double seconds)
{
    /* Standard input may be a pipe that held the file. */
    const int input = isatty(STDIN_FILENO) ? STDIN_FILENO : open("/dev/tty", O_RDONLY | O_CLOEXEC);
    Flipbook book = {.protocol = protocol, .input = input, .colours = MOVING_COLOURS};
    take_terminal(&book);
    const double start = clock_now();
    double due = start;
    while (wait_for_turn(&book, due)) {
        const double now = clock_now();
        const double time = fmin(now - start, seconds);
        Image image = page(context, time);
        const bool shown = show(&book, &image);
        image_free(&image);
        if (!shown || time >= seconds)
            break;
        due = fmax(due + FRAME_SECONDS, now);
    }
    release_terminal(&book);
    decoder_free(&book.decoder);
    ARRAY_FREE(book.link.unanswered);
    if (input > STDIN_FILENO)
        close(input);
}
