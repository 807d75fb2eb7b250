/* Reads keys, the mouse, pasted text and the terminal's replies, which all come down one line.
 * Curses reads none of it: the bytes go to the decoder. */
#include "terminal_state.h"

#include "keybone/base/clock.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The keys that are looked up in the terminal's description, by terminfo's names. The last ones
 * mean nothing to us, but rxvt ends them in a '$', which ends no other sequence. */
static const struct {
    const char *name;
    KeyPress press;
} DESCRIBED_KEYS[] = {
    {"kbs", PRESS_BACKSPACE},   {"kcuu1", PRESS_UP},        {"kcud1", PRESS_DOWN},
    {"kcub1", PRESS_LEFT},      {"kcuf1", PRESS_RIGHT},     {"kri", PRESS_SHIFT_UP},
    {"kind", PRESS_SHIFT_DOWN}, {"kLFT", PRESS_SHIFT_LEFT}, {"kRIT", PRESS_SHIFT_RIGHT},
    {"khome", PRESS_HOME},      {"kend", PRESS_END},        {"kpp", PRESS_PAGE_UP},
    {"knp", PRESS_PAGE_DOWN},   {"kdch1", PRESS_DELETE},    {"kich1", PRESS_INSERT},
    {"kcbt", PRESS_BACK_TAB},   {"kent", PRESS_ENTER},      {"kDC", PRESS_NONE},
    {"kIC", PRESS_NONE},        {"kHOM", PRESS_NONE},       {"kEND", PRESS_NONE},
    {"kPRV", PRESS_NONE},       {"kNXT", PRESS_NONE},       {"kf21", PRESS_NONE},
    {"kf22", PRESS_NONE},
};

/* Seconds that are allowed for reading the input that is waiting. */
static const double TIME_TO_READ = 0.001;

void terminal_start_input(void)
{
    Decoder *decoder = &terminal.decoder;
    for (size_t i = 0; i < COUNT_OF(DESCRIBED_KEYS); i++)
        decoder_describe_key(decoder, terminal_capability(DESCRIBED_KEYS[i].name),
                             DESCRIBED_KEYS[i].press);
    for (unsigned i = 0; i < FUNCTION_KEY_COUNT; i++) {
        char name[sizeof "kf12"];
        snprintf(name, sizeof name, "kf%u", i + 1);
        decoder_describe_key(decoder, terminal_capability(name), PRESS_F1 + i);
    }
    terminal.last_key_time = clock_now();
}

static bool input_comes_within(int milliseconds)
{
    return poll(&(struct pollfd){fileno(terminal.input), POLLIN, 0}, 1, milliseconds) > 0;
}

/* Gives false if no byte is waiting. One byte is read at a time, so that what is typed after the
 * key that starts another program is left for that program. */
static bool feed_decoder(void)
{
    const double now = clock_now();
    char byte = 0;
    if (input_comes_within(0) && read(fileno(terminal.input), &byte, 1) == 1) {
        decoder_feed(&terminal.decoder, byte, now);
        return true;
    }
    decoder_note_silence(&terminal.decoder, now);
    return false;
}

static bool reply_is_due(void)
{
    return link_reply_deadline(&terminal.link) > clock_now() || terminal.link.given_up > 0;
}

/* Never waits. A reply is passed on to the link as well. */
static bool next_event(InputEvent *event)
{
    bool line_is_silent = false;
    terminal.decoder.reply_is_due = reply_is_due();
    while (!decoder_next(&terminal.decoder, event)) {
        if (line_is_silent)
            return false;
        line_is_silent = !feed_decoder();
    }
    if (event->is_reply)
        link_replied(&terminal.link, clock_now());
    return true;
}

static KeyPress next_press(void)
{
    InputEvent event;
    while (next_event(&event)) {
        if (event.is_reply)
            continue;
        if (event.press == PRESS_MOUSE)
            terminal.mouse = event.mouse;
        else
            terminal.last_key_time = clock_now();
        return event.press;
    }
    /* An answer may change the picture, as a new size would. */
    if (terminal.decoder.has_new_answer) {
        terminal.decoder.has_new_answer = false;
        return PRESS_RESIZE;
    }
    return PRESS_NONE;
}

/* Left to itself, curses might ask the spool for its size. */
static void take_new_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    erase();
    terminal_forget_screen();
    terminal_ask_cell_size_again();
}

/* Shortens a wait, of which a negative one is endless, so that it ends at the decoder's deadline.
 */
static int shorten_for_decoder(int milliseconds)
{
    if (terminal.decoder.deadline == 0)
        return milliseconds;
    const int to_deadline = clock_milliseconds_until(terminal.decoder.deadline);
    return milliseconds < 0 ? to_deadline : min_int(milliseconds, to_deadline);
}

/* Signals are let through only here. Gives false if the terminal is gone. */
static bool wait_for_input(int milliseconds, int other)
{
    struct pollfd sources[] = {{fileno(terminal.input), POLLIN, 0}, {other, POLLIN, 0}};
    const struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    ppoll(sources, COUNT_OF(sources), milliseconds < 0 ? NULL : &limit, &terminal.waiting_mask);
    return !(sources[0].revents & (POLLHUP | POLLERR | POLLNVAL));
}

KeyPress terminal_read(int milliseconds, int other)
{
    const size_t replies_before = terminal.link.replies;
    const KeyPress press = next_press();
    if (press != PRESS_NONE)
        return press;
    /* A reply may have made room for a frame, which the caller must get the chance to send. */
    if (terminal.link.replies != replies_before)
        milliseconds = 0;
    const bool connected = wait_for_input(shorten_for_decoder(milliseconds), other);
    if (!connected || terminal_told_to_end)
        return PRESS_HANG_UP;
    if (terminal_told_of_size) {
        terminal_told_of_size = 0;
        take_new_size();
        return PRESS_RESIZE;
    }
    if (terminal_told_to_stop) {
        terminal_told_to_stop = 0;
        return PRESS_SUSPEND;
    }
    return next_press();
}

void terminal_collect_replies(void)
{
    while (link_reply_deadline(&terminal.link) > clock_now()) {
        InputEvent ignored;
        if (next_event(&ignored))
            continue;
        const int patience = clock_milliseconds_until(link_reply_deadline(&terminal.link));
        if (!input_comes_within(patience) || !feed_decoder())
            break;
    }
    terminal.link.unanswered.count = 0;
    decoder_reset(&terminal.decoder);
}

double terminal_last_key_time(void)
{
    return terminal.last_key_time;
}

double terminal_fence_ready_time(void)
{
    if (input_comes_within(0))
        return clock_now() + TIME_TO_READ;
    if (terminal.link.state == LINK_UNHEARD)
        return link_reply_deadline(&terminal.link);
    return 0;
}

void terminal_raise_fence(void)
{
    terminal.wants_fence = true;
}

bool terminal_fence_is_passed(void)
{
    return !terminal.wants_fence && link_fence_is_passed(&terminal.link, clock_now());
}

Mouse terminal_mouse(void)
{
    return terminal.mouse;
}

const char *terminal_pasted(void)
{
    return buffer_text(&terminal.decoder.pasted);
}
