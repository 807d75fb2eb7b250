/* Takes the terminal over, and gives it back: at the end, or for a while to a shell or another
 * program. */
#include "terminal_state.h"

#include "keybone/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

Terminal terminal;
volatile sig_atomic_t terminal_told_to_end, terminal_told_to_stop, terminal_told_of_size;
volatile sig_atomic_t terminal_pixels_in_use;

#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1002l\033[?1006l"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"

/* These signals only set a flag, and are blocked except while a key is waited for. */
static const int DEFERRED[] = {SIGHUP,  SIGTERM, SIGINT,  SIGQUIT, SIGUSR1,
                               SIGUSR2, SIGALRM, SIGXCPU, SIGTSTP, SIGWINCH};

static void note_signal(int number)
{
    if (number == SIGTSTP)
        terminal_told_to_stop = 1;
    else if (number == SIGWINCH)
        terminal_told_of_size = 1;
    else
        terminal_told_to_end = 1;
}

/* A terminal that has no mouse predates the other extensions too. */
static bool is_modern(void)
{
    return *terminal_capability("kmous") != '\0';
}

static void defer_signals(void)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(DEFERRED); i++) {
        sigaction(DEFERRED[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        sigaddset(&blocked, DEFERRED[i]);
    }
    sigprocmask(SIG_BLOCK, &blocked, &terminal.waiting_mask);
}

/* The standalone program carries the names and descriptions of common terminals, for systems that
 * have no terminfo database. */
#ifdef STANDALONE
#pragma GCC diagnostic ignored "-Woverlength-strings"
static const char *const BUILT_IN[][2] = {
#include "terminals.inc"
};
#else
static const char *const BUILT_IN[][2] = {{"", ""}};
#endif

/* This is asked before newterm(), which leaks when it fails. */
static bool is_described(const char *name)
{
    int reason = 0;
    if (setupterm(name, STDOUT_FILENO, &reason) != OK)
        return false;
    return del_curterm(cur_term) == OK;
}

static SCREEN *open_as(const char *name)
{
    if (!name || !*name)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        if (text_equal(name, BUILT_IN[i][0]) && !is_described(name))
            setenv("TERMINFO", BUILT_IN[i][1], 1);
    if (!is_described(name))
        return NULL;
    return newterm(name, terminal.output, terminal.input);
}

static bool start_screen(Strings *notes, Error *error)
{
    static const char *const fallbacks[] = {"xterm-256color", "xterm", "vt100"};
    const char *name = getenv("TERM");
    if (name && text_equal(name, "dumb"))
        return BAD_INPUT(
            error, "the editor cannot draw on a dumb terminal; 'keybone run' edits without one");
    terminal.screen = open_as(name);
    if (terminal.screen)
        return true;
    for (size_t i = 0; i < COUNT_OF(fallbacks); i++) {
        terminal.screen = open_as(fallbacks[i]);
        if (terminal.screen) {
            strings_printf(notes, "TERM=%s is not known here, so it is treated as %s",
                           name ? name : "", fallbacks[i]);
            return true;
        }
    }
    return BAD_INPUT(error, "no description of the terminal was found; set TERM");
}

/* The mouse is read by the decoder, not by curses, whose descriptions of many terminals stop
 * at column 222 and know nothing of dragging. */
static void send_modes(bool on)
{
    if (!is_modern())
        return;
    fputs(on && terminal.wants_mouse ? MOUSE_ON : MOUSE_OFF, stdout);
    fputs(on ? PASTE_ON : PASTE_OFF, stdout);
    fflush(stdout);
}

static FILE *open_spool(void)
{
#ifdef MFD_CLOEXEC
    const int descriptor = memfd_create("frame", MFD_CLOEXEC);
    if (descriptor >= 0)
        return fdopen(descriptor, "w+");
#endif
    return NULL;
}

static void close_files(void)
{
    if (terminal.input != stdin)
        fclose(terminal.input);
    if (terminal.output)
        fclose(terminal.output);
    if (terminal.spool)
        fclose(terminal.spool);
}

/* Standard input may be a pipe that held the file to edit. Gives NULL if there is no terminal. */
static FILE *open_input(void)
{
    if (!isatty(STDOUT_FILENO))
        return NULL;
    if (isatty(STDIN_FILENO))
        return stdin;
    return fopen("/dev/tty", "r");
}

static bool open_files(Error *error)
{
    /* A frame goes out in one write, and so in few packets. */
    static char frame[1 << 16];
    terminal.input = open_input();
    if (!terminal.input)
        return BAD_INPUT(
            error, "the editor needs a terminal; in a script, use 'keybone run FILE -c COMMANDS'");
    setvbuf(stdout, frame, _IOFBF, sizeof frame);
    terminal.output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    if (!terminal.output) {
        const int reason = errno;
        close_files();
        return BAD_INPUT(error, "cannot set the terminal up: %s", strerror(reason));
    }
    terminal.spool = open_spool();
    return true;
}

bool terminal_open(StyleSheet styles, Strings *notes, Error *error)
{
    if (!open_files(error))
        return false;
    struct termios shell_modes = {0};
    tcgetattr(STDOUT_FILENO, &shell_modes);
    if (!start_screen(notes, error)) {
        close_files();
        return false;
    }
    terminal_catch_crashes(&shell_modes, is_modern() ? MOUSE_OFF PASTE_OFF : "");
    defer_signals();
    mem_on_exhaustion(terminal_close);
    raw();
    noecho();
    nonl();
    /* The keys in the terminal's description are those that it sends in keypad mode. */
    keypad(stdscr, TRUE);
    idlok(stdscr, TRUE);
    typeahead(-1);
    terminal.styles = styles;
    terminal.is_ansi = text_starts_with(terminal_capability("cup"), "\033[");
    terminal_start_input();
    terminal_start_colours();
    refresh();
    terminal_use_mouse(true);
    terminal_ask_about_pixels();
    terminal_probe();
    return true;
}

void terminal_use_mouse(bool on)
{
    terminal.wants_mouse = on;
    send_modes(true);
}

static void release_terminal(void)
{
    terminal_remove_pixels();
    terminal_collect_replies();
    send_modes(false);
    endwin();
}

/* This refresh does not pass through the spool, where colour codes are expanded, so it is given a
 * blank screen. The next frame paints everything. */
static void retake_terminal(void)
{
    erase();
    canvas_free(&terminal.shown);
    refresh();
    send_modes(true);
}

/* Gives its exit status, or -1. When it is suspended, we stop too, so that the shell gets back the
 * terminal. */
static int wait_for_child(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status))
        raise(SIGSTOP);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* A Ctrl+C or Ctrl+Z that was meant for another program is pending here too. */
static void discard_interrupts(void)
{
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGQUIT);
    sigaddset(&interrupts, SIGTSTP);
    while (sigtimedwait(&interrupts, NULL, &(struct timespec){0}) > 0)
        continue;
}

int terminal_run_shell(const char *script, const char *argument)
{
    release_terminal();
    const pid_t child = fork();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &terminal.waiting_mask, NULL);
        dup2(fileno(terminal.input), STDIN_FILENO);
        execl("/bin/sh", "sh", "-c", script, "sh", argument, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    const int status = child > 0 ? wait_for_child(child) : -1;
    discard_interrupts();
    retake_terminal();
    return status;
}

/* This sends SIGTSTP and not SIGSTOP, since the system ignores the former where there is no shell
 * to continue the program. */
void terminal_suspend(void)
{
    struct sigaction handler;
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    release_terminal();
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &handler);
    sigprocmask(SIG_UNBLOCK, &stop, NULL);
    kill(0, SIGTSTP);
    sigprocmask(SIG_BLOCK, &stop, NULL);
    sigaction(SIGTSTP, &handler, NULL);
    retake_terminal();
}

void terminal_close(void)
{
    if (!terminal.screen)
        return;
    dup2(STDOUT_FILENO, fileno(terminal.output));
    release_terminal();
    delscreen(terminal.screen);
    close_files();
    canvas_free(&terminal.shown);
    decoder_free(&terminal.decoder);
    ARRAY_FREE(terminal.link.unanswered);
    terminal = (Terminal){0};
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

bool terminal_is_gone(void)
{
    sigset_t pending;
    struct termios modes;
    sigpending(&pending);
    if (sigismember(&pending, SIGHUP) || sigismember(&pending, SIGTERM))
        return true;
    return tcgetattr(STDOUT_FILENO, &modes) != 0;
}
