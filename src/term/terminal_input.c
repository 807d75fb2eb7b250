/* Keys, the mouse, pasted text and the terminal's replies, which all come down one line. */
#include "terminal_state.h"

#include "keybone/base/clock.h"
#include "keybone/base/text.h"

#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A link may split a sequence anywhere. While a reply is due, a lone Esc waits a little longer to
 * see if it is the start of one. */
enum { DOUBTFUL_MILLISECONDS = 120, SPLIT_MILLISECONDS = 2000, PASTE_LIMIT = 1 << 16 };

static const struct {
    int code;
    KeyPress press;
} SPECIAL_KEYS[] = {
    {KEY_UP, PRESS_UP},
    {KEY_DOWN, PRESS_DOWN},
    {KEY_LEFT, PRESS_LEFT},
    {KEY_RIGHT, PRESS_RIGHT},
    {KEY_SR, PRESS_SHIFT_UP},
    {KEY_SF, PRESS_SHIFT_DOWN},
    {KEY_SLEFT, PRESS_SHIFT_LEFT},
    {KEY_SRIGHT, PRESS_SHIFT_RIGHT},
    {KEY_HOME, PRESS_HOME},
    {KEY_END, PRESS_END},
    {KEY_PPAGE, PRESS_PAGE_UP},
    {KEY_NPAGE, PRESS_PAGE_DOWN},
    {KEY_DC, PRESS_DELETE},
    {KEY_IC, PRESS_INSERT},
    {KEY_BTAB, PRESS_BACK_TAB},
    {KEY_BACKSPACE, PRESS_BACKSPACE},
    {'\b', PRESS_BACKSPACE},
    {KEY_ENTER, PRESS_ENTER},
    {'\n', PRESS_ENTER},
    {KEY_RESIZE, PRESS_RESIZE},
};

static int read_within(int milliseconds)
{
    timeout(milliseconds);
    const int code = getch();
    nodelay(stdscr, TRUE);
    return code;
}

static int read_rest(void)
{
    return read_within(SPLIT_MILLISECONDS);
}

/* Typed text is taken as UTF-8 in every locale, since that is what goes into the file. */
static KeyPress read_character(int lead)
{
    char bytes[4] = {(char)lead};
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    for (size_t i = 1; i < length; i++) {
        const int next = read_within(DOUBTFUL_MILLISECONDS);
        if (next > 0xFF || !utf8_continues((char)next)) {
            if (next != ERR)
                ungetch(next);
            return PRESS_NONE;
        }
        bytes[i] = (char)next;
    }
    const char *at = bytes;
    const uint32_t code = utf8_decode(&at, bytes + length);
    return code == UTF8_INVALID ? PRESS_NONE : code;
}

/* Only the first button and the wheel count. Places count from 1. */
static KeyPress take_mouse(int button, int x, int y, bool released)
{
    enum { BUTTON_BITS = 3, NO_BUTTON = 3, MOVING = 32, WHEEL = 64 };
    const int which = button & BUTTON_BITS;
    if (button < 0 || (button & WHEEL ? which > 1 : which != 0 && which != NO_BUTTON))
        return PRESS_NONE;
    const MouseAction held = button & MOVING ? MOUSE_DRAG : MOUSE_PRESS;
    terminal.mouse = (Mouse){button & WHEEL ? (which ? MOUSE_WHEEL_DOWN : MOUSE_WHEEL_UP)
                             : released || which == NO_BUTTON ? MOUSE_RELEASE
                                                              : held,
                             x - 1, y - 1};
    return PRESS_MOUSE;
}

/* "<BUTTON;X;Y" and M or m, or from older terminals "M" and three bytes. */
static KeyPress read_mouse(int form)
{
    int numbers[3] = {0};
    int code = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (form == 'M')
            numbers[i] = read_rest() - ' ';
        else
            for (code = read_rest(); code >= '0' && code <= '9'; code = read_rest())
                numbers[i] = min_int(numbers[i] * 10 + code - '0', SHRT_MAX);
    }
    return form == 'M' || code == 'M' || code == 'm'
               ? take_mouse(numbers[0], numbers[1], numbers[2], code == 'm')
               : PRESS_NONE;
}

static KeyPress read_paste(void)
{
    static const char end[] = "\033[201~";
    size_t matched = 0;
    buffer_truncate(&terminal.pasted, 0);
    for (int code = 0; matched < strlen(end) && (code = read_rest()) != ERR;) {
        matched = code == end[matched] ? matched + 1 : code == end[0] ? 1 : 0;
        if (!matched && code > 0 && code <= 0xFF && terminal.pasted.length < PASTE_LIMIT)
            buffer_add_char(&terminal.pasted, (char)code);
    }
    return terminal.pasted.length < PASTE_LIMIT ? PRESS_PASTE : PRESS_NONE;
}

static bool reply_is_due(void)
{
    return link_reply_deadline(&terminal.link) > clock_now() || terminal.link.given_up > 0;
}

/* What follows Esc and '['. A sequence that curses does not know must not arrive as typed letters,
 * which are commands. */
static KeyPress read_sequence(int code)
{
    enum { PASTE_START = 200 };
    static const char finals[] = "ABDCHF";
    static const KeyPress presses[] = {PRESS_UP,    PRESS_DOWN, PRESS_LEFT,
                                       PRESS_RIGHT, PRESS_HOME, PRESS_END};
    if (code == '<' || code == 'M')
        return read_mouse(code);
    const char *known = code > 0 && code < 0x80 ? strchr(finals, code) : NULL;
    int number = 0;
    for (; code >= ' ' && code < '@'; code = read_rest())
        number = code >= '0' && code <= '9' ? min_int(number * 10 + code - '0', SHRT_MAX) : number;
    if (code == 'n')
        link_replied(&terminal.link, clock_now());
    if (code == '~' && number == PASTE_START)
        return read_paste();
    return known ? presses[known - finals] : PRESS_NONE;
}

static KeyPress read_after_escape(void)
{
    const bool due = reply_is_due();
    const int next = read_within(due ? DOUBTFUL_MILLISECONDS : 0);
    const int code =
        next == '[' ? read_within(due ? SPLIT_MILLISECONDS : ESCAPE_MILLISECONDS) : ERR;
    if (code != ERR && code != PRESS_ESCAPE)
        return read_sequence(code);
    if (code != ERR)
        ungetch(code);
    if (next != ERR)
        ungetch(next);
    terminal.escape_was_lone = due && next == ERR;
    return PRESS_ESCAPE;
}

static KeyPress read_after_late_bracket(void)
{
    const int code = read_within(DOUBTFUL_MILLISECONDS);
    if (code == '0')
        return read_sequence(code);
    if (code != ERR)
        ungetch(code);
    return '[';
}

static KeyPress translate(int code)
{
    const bool after_escape = terminal.escape_was_lone;
    terminal.escape_was_lone = false;
    if (code == '[' && after_escape)
        return read_after_late_bracket();
    for (size_t i = 0; i < COUNT_OF(SPECIAL_KEYS); i++)
        if (SPECIAL_KEYS[i].code == code)
            return SPECIAL_KEYS[i].press;
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return PRESS_F1 + (KeyPress)(code - KEY_F(1));
    if (code == PRESS_ESCAPE)
        return read_after_escape();
    return code < 0 || code > 0xFF ? PRESS_NONE : read_character(code);
}

/* Left to itself, curses might ask the spool for its size. */
static KeyPress take_new_size(void)
{
    struct winsize size;
    terminal_told_of_size = 0;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    erase();
    terminal_forget_screen();
    return PRESS_RESIZE;
}

KeyPress terminal_read(int milliseconds, int other)
{

    int code = getch();
    if (code == ERR) {
        struct pollfd sources[] = {{fileno(terminal.input), POLLIN, 0}, {other, POLLIN, 0}};
        const struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
        ppoll(sources, COUNT_OF(sources), milliseconds < 0 ? NULL : &limit, &terminal.waiting_mask);
        if (terminal_told_to_end || sources[0].revents & (POLLHUP | POLLERR | POLLNVAL))
            return PRESS_HANG_UP;
        if (terminal_told_of_size)
            return take_new_size();
        if (terminal_told_to_stop) {
            terminal_told_to_stop = 0;
            return PRESS_SUSPEND;
        }
        code = getch();
    }
    KeyPress press = PRESS_NONE;
    for (; code != ERR && (press = translate(code)) == PRESS_NONE; code = getch())
        continue;
    return press;
}

void terminal_collect_replies(void)
{
    for (double left = 0; (left = link_reply_deadline(&terminal.link) - clock_now()) > 0;) {
        const int code = read_within((int)(left * 1000) + 1);
        if (code == ERR)
            break;
        translate(code);
    }
    terminal.link.unanswered.count = 0;
}

Mouse terminal_mouse(void)
{
    return terminal.mouse;
}

const char *terminal_pasted(void)
{
    return buffer_text(&terminal.pasted);
}
