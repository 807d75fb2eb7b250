#include "terminal.h"

#include "keybone/text.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long the rest of an escape sequence or a UTF-8 character may take to arrive. */
enum { ESCAPE_MILLISECONDS = 25 };
enum { PALETTE_COLOURS = 256, DIRECT_COLOURS = 1 << 24 };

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

static struct {
    SCREEN *screen;
    FILE *input;
    bool colour;
    int highest_pair; /* of those that pictures have taken */
    bool wants_mouse;
    Mouse mouse;
    sigset_t waiting_mask; /* signals get through only while waiting for a key */
} terminal;

static volatile sig_atomic_t told_to_end;

static void note_signal(int number)
{
    (void)number;
    told_to_end = 1;
}

static void catch_signals(void)
{
    static const int endings[] = {SIGHUP, SIGTERM, SIGINT, SIGQUIT};
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGWINCH);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        sigaction(endings[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        sigaddset(&held, endings[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &terminal.waiting_mask);
}

static void start_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    terminal.colour = has_colors() && !(no_colour && *no_colour) && start_color() == OK;
    const short background = terminal.colour && use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (int style = 0; terminal.colour && style < STYLE_COUNT; style++)
        if (STYLES[style].colour >= 0)
            init_pair((short)style, STYLES[style].colour, background);
}

static bool start_screen(Strings *notes, Error *error)
{
    static const char *const fallbacks[] = {"xterm-256color", "xterm", "vt100"};
    const char *name = getenv("TERM");
    if (name && text_equal(name, "dumb"))
        return BAD_INPUT(
            error, "the editor cannot draw on a dumb terminal; 'keybone run' edits without one");
    terminal.screen = newterm(NULL, stdout, terminal.input);
    for (size_t i = 0; !terminal.screen && i < COUNT_OF(fallbacks); i++) {
        terminal.screen = newterm(fallbacks[i], stdout, terminal.input);
        if (terminal.screen)
            strings_printf(notes, "TERM=%s is not known here, so it is treated as %s",
                           name ? name : "", fallbacks[i]);
    }
    return terminal.screen ||
           BAD_INPUT(error, "no description of the terminal was found; set TERM");
}

bool terminal_open(Strings *notes, Error *error)
{
    terminal.input = !isatty(STDOUT_FILENO) ? NULL
                     : isatty(STDIN_FILENO) ? stdin
                                            : fopen("/dev/tty", "r");
    if (!terminal.input)
        return BAD_INPUT(
            error, "the editor needs a terminal; in a script, use 'keybone run FILE -c COMMANDS'");
    if (!start_screen(notes, error))
        return false;
    catch_signals();
    mem_on_exhaustion(terminal_close);
    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    keyok(KEY_MOUSE, FALSE);
    set_escdelay(ESCAPE_MILLISECONDS);
    start_colours();
    return true;
}

/* The mouse is read here, not by curses, whose descriptions of many terminals stop at column 222
 * and know nothing of dragging. */
static void send_mouse_mode(bool on)
{
    const char *reports = tigetstr("kmous");
    if (terminal.wants_mouse && reports && (intptr_t)reports != -1) {
        fputs(on ? "\033[?1002h\033[?1006h" : "\033[?1002l\033[?1006l", stdout);
        fflush(stdout);
    }
}

void terminal_use_mouse(bool on)
{
    terminal.wants_mouse = true;
    send_mouse_mode(on);
    terminal.wants_mouse = on;
}

Mouse terminal_mouse(void)
{
    return terminal.mouse;
}

int terminal_run_shell(const char *script, const char *argument)
{
    send_mouse_mode(false);
    endwin();
    const pid_t child = fork();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &terminal.waiting_mask, NULL);
        dup2(fileno(terminal.input), STDIN_FILENO);
        execl("/bin/sh", "sh", "-c", script, "sh", argument, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    /* A Ctrl+C that was meant for the other program is waiting here too. */
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGQUIT);
    while (sigtimedwait(&interrupts, NULL, &(struct timespec){0}) > 0)
        continue;
    refresh();
    send_mouse_mode(true);
    return child > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void terminal_close(void)
{
    if (!terminal.screen)
        return;
    send_mouse_mode(false);
    endwin();
    delscreen(terminal.screen);
    terminal.screen = NULL;
    if (terminal.input != stdin)
        fclose(terminal.input);
}

void terminal_size(int *width, int *height)
{
    *width = COLS;
    *height = LINES;
}

bool terminal_has_unicode(void)
{
    return text_equal(nl_langinfo(CODESET), "UTF-8");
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
    start_colours();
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

void terminal_paint(const Canvas *canvas)
{
    make_room_for_pairs(canvas);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const Cell *cell = &canvas->cells[y * canvas->width + x];
            const wchar_t text[] = {(wchar_t)cell->code, (wchar_t)cell->combining, 0};
            const bool coloured = terminal.colour && STYLES[cell->style].colour >= 0;
            int pair = pair_of(cell);
            cchar_t glyph;
            if (cell->code && setcchar(&glyph, text,
                                       coloured ? STYLES[cell->style].with_colour
                                                : STYLES[cell->style].without_colour,
                                       0, &pair) == OK)
                mvadd_wch(y, x, &glyph);
        }
    }
    const bool has_cursor = canvas->cursor_y >= 0;
    leaveok(stdscr, !has_cursor);
    curs_set(has_cursor ? 1 : 0);
    if (has_cursor)
        move(canvas->cursor_y, canvas->cursor_x);
    refresh();
}

void terminal_forget_screen(void)
{
    clearok(curscr, TRUE);
}

/* Curses' own handler puts the terminal back, and takes it again on return. */
void terminal_suspend(void)
{
    send_mouse_mode(false);
    kill(0, SIGTSTP);
    send_mouse_mode(true);
}

static int read_soon(void)
{
    timeout(ESCAPE_MILLISECONDS);
    const int code = getch();
    nodelay(stdscr, TRUE);
    return code;
}

/* Typed text is taken as UTF-8 in every locale, since that is what goes into the file. */
static KeyPress read_character(int lead)
{
    char bytes[4] = {(char)lead};
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    for (size_t i = 1; i < length; i++)
        bytes[i] = (char)read_soon();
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
            numbers[i] = read_soon() - ' ';
        else
            for (code = read_soon(); code >= '0' && code <= '9'; code = read_soon())
                numbers[i] = min_int(numbers[i] * 10 + code - '0', SHRT_MAX);
    }
    return form == 'M' || code == 'M' || code == 'm'
               ? take_mouse(numbers[0], numbers[1], numbers[2], code == 'm')
               : PRESS_NONE;
}

/* A sequence that curses does not know must not arrive as typed letters, which are commands. */
static KeyPress read_after_escape(void)
{
    static const char finals[] = "ABDCHF";
    static const KeyPress presses[] = {PRESS_UP,    PRESS_DOWN, PRESS_LEFT,
                                       PRESS_RIGHT, PRESS_HOME, PRESS_END};
    const int next = getch();
    if (next != '[') {
        if (next != ERR)
            ungetch(next);
        return PRESS_ESCAPE;
    }
    int code = read_soon();
    if (code == ERR) {
        ungetch(next);
        return PRESS_ESCAPE;
    }
    if (code == '<' || code == 'M')
        return read_mouse(code);
    const char *known = code > 0 && code < 0x80 ? strchr(finals, code) : NULL;
    while (code >= ' ' && code < '@')
        code = read_soon();
    return known ? presses[known - finals] : PRESS_NONE;
}

static KeyPress translate(int code)
{
    for (size_t i = 0; i < COUNT_OF(SPECIAL_KEYS); i++)
        if (SPECIAL_KEYS[i].code == code)
            return SPECIAL_KEYS[i].press;
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return PRESS_F1 + (KeyPress)(code - KEY_F(1));
    if (code == PRESS_ESCAPE)
        return read_after_escape();
    return code < 0 || code > 0xFF ? PRESS_NONE : read_character(code);
}

KeyPress terminal_read(int milliseconds)
{
    int code = getch();
    if (code == ERR) {
        struct pollfd input = {fileno(terminal.input), POLLIN, 0};
        const struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
        ppoll(&input, 1, milliseconds < 0 ? NULL : &limit, &terminal.waiting_mask);
        if (told_to_end || input.revents & (POLLHUP | POLLERR | POLLNVAL))
            return PRESS_HANG_UP;
        code = getch();
    }
    return translate(code);
}
