/* Taking the terminal, and giving it back however the program ends. */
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

static const char MOUSE_ON[] = "\033[?1002h\033[?1006h", MOUSE_OFF[] = "\033[?1002l\033[?1006l";
static const char PASTE_ON[] = "\033[?2004h", PASTE_OFF[] = "\033[?2004l";
static const int NOTED[] = {SIGHUP,  SIGTERM, SIGINT,  SIGQUIT, SIGUSR1,
                            SIGUSR2, SIGALRM, SIGXCPU, SIGTSTP, SIGWINCH};
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};

/* Made ready beforehand, since a handler cannot call curses. */
static struct {
    struct termios modes;
    char farewell[256];
    struct sigaction earlier[COUNT_OF(CRASHES)];
    char stack[1 << 16];
} last_resort;

static void note_signal(int number)
{
    *(number == SIGTSTP    ? &terminal_told_to_stop
      : number == SIGWINCH ? &terminal_told_of_size
                           : &terminal_told_to_end) = 1;
}

static void restore_and_crash(int number)
{
    if (write(STDOUT_FILENO, last_resort.farewell, strlen(last_resort.farewell)) >= 0)
        tcsetattr(STDOUT_FILENO, TCSAFLUSH, &last_resort.modes);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &last_resort.earlier[i], NULL);
    raise(number);
}

const char *terminal_capability(const char *name)
{
    const char *text = tigetstr(name);
    return text && (intptr_t)text != -1 ? text : "";
}

/* A terminal that has no mouse predates the other extensions too. */
static bool is_modern(void)
{
    return *terminal_capability("kmous");
}

static void catch_signals(void)
{
    static const char *const undoing[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    Buffer farewell = {0};
    buffer_printf(&farewell, "%s%s", is_modern() ? MOUSE_OFF : "", is_modern() ? PASTE_OFF : "");
    for (size_t i = 0; i < COUNT_OF(undoing); i++)
        buffer_append(&farewell, terminal_capability(undoing[i]),
                      strcspn(terminal_capability(undoing[i]), "$"));
    snprintf(last_resort.farewell, sizeof last_resort.farewell, "%s\r\n", buffer_text(&farewell));
    buffer_free(&farewell);
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = last_resort.stack, .ss_size = sizeof last_resort.stack},
                    NULL);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i],
                  &(struct sigaction){.sa_handler = restore_and_crash, .sa_flags = SA_ONSTACK},
                  &last_resort.earlier[i]);

    sigset_t held;
    sigemptyset(&held);

    for (size_t i = 0; i < COUNT_OF(NOTED); i++) {
        sigaction(NOTED[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        sigaddset(&held, NOTED[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &terminal.waiting_mask);
}

#ifdef STANDALONE
#pragma GCC diagnostic ignored "-Woverlength-strings"
static const char *const BUILT_IN[][2] = {
#include "terminals.inc"
};
#else
static const char *const BUILT_IN[][2] = {{"", ""}};
#endif

/* Asked before newterm(), which leaks when it fails. */
static bool is_described(const char *name)
{
    int reason = 0;
    return setupterm(name, STDOUT_FILENO, &reason) == OK && del_curterm(cur_term) == OK;
}

static SCREEN *open_as(const char *name)
{
    if (!name || !*name)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        if (text_equal(name, BUILT_IN[i][0]) && !is_described(name))
            setenv("TERMINFO", BUILT_IN[i][1], 1);
    return is_described(name) ? newterm(name, terminal.output, terminal.input) : NULL;
}

static bool start_screen(Strings *notes, Error *error)
{
    static const char *const fallbacks[] = {"xterm-256color", "xterm", "vt100"};
    const char *name = getenv("TERM");
    if (name && text_equal(name, "dumb"))
        return BAD_INPUT(
            error, "the editor cannot draw on a dumb terminal; 'keybone run' edits without one");
    terminal.screen = open_as(name);
    for (size_t i = 0; !terminal.screen && i < COUNT_OF(fallbacks); i++) {
        terminal.screen = open_as(fallbacks[i]);
        if (terminal.screen)
            strings_printf(notes, "TERM=%s is not known here, so it is treated as %s",
                           name ? name : "", fallbacks[i]);
    }
    return terminal.screen ||
           BAD_INPUT(error, "no description of the terminal was found; set TERM");
}

/* The mouse is read by terminal_input.c, not by curses, whose descriptions of many terminals stop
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
    FILE *const files[] = {terminal.input == stdin ? NULL : terminal.input, terminal.output,
                           terminal.spool};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i])
            fclose(files[i]);
}

bool terminal_open(Strings *notes, Error *error)
{
    terminal.input = !isatty(STDOUT_FILENO) ? NULL
                     : isatty(STDIN_FILENO) ? stdin
                                            : fopen("/dev/tty", "r");
    if (!terminal.input)
        return BAD_INPUT(
            error, "the editor needs a terminal; in a script, use 'keybone run FILE -c COMMANDS'");
    /* A frame goes out in one write, and so in few packets. */
    static char frame[1 << 16];
    setvbuf(stdout, frame, _IOFBF, sizeof frame);
    terminal.output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    terminal.spool = open_spool();
    tcgetattr(STDOUT_FILENO, &last_resort.modes);
    if (!(terminal.output || BAD_INPUT(error, "cannot set the terminal up: %s", strerror(errno))) ||
        !start_screen(notes, error)) {
        close_files();
        return false;
    }
    catch_signals();
    mem_on_exhaustion(terminal_close);
    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    idlok(stdscr, TRUE);
    typeahead(-1);
    terminal_start_input();
    terminal_start_colours();
    terminal.ansi = text_starts_with(terminal_capability("cup"), "\033[");
    refresh();
    terminal_use_mouse(true);
    terminal_probe();

    return true;
}

void terminal_use_mouse(bool on)
{
    terminal.wants_mouse = on;
    send_modes(true);
}

static void step_aside(void)
{
    terminal_collect_replies();
    send_modes(false);
    endwin();
}

static void come_back(void)
{
    refresh();
    send_modes(true);
}

int terminal_run_shell(const char *script, const char *argument)
{
    step_aside();
    const pid_t child = fork();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &terminal.waiting_mask, NULL);
        dup2(fileno(terminal.input), STDIN_FILENO);
        execl("/bin/sh", "sh", "-c", script, "sh", argument, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status))
        raise(SIGSTOP);
    /* A Ctrl+C or Ctrl+Z that was meant for the other program is waiting here too. */
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGQUIT);
    sigaddset(&interrupts, SIGTSTP);
    while (sigtimedwait(&interrupts, NULL, &(struct timespec){0}) > 0)
        continue;
    come_back();
    return child > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* With the default action, a process group that no shell could wake is not stopped. */
void terminal_suspend(void)
{
    struct sigaction handler;
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    step_aside();
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &handler);
    sigprocmask(SIG_UNBLOCK, &stop, NULL);
    kill(0, SIGTSTP);
    sigprocmask(SIG_BLOCK, &stop, NULL);
    sigaction(SIGTSTP, &handler, NULL);
    come_back();
}

void terminal_close(void)
{
    if (!terminal.screen)
        return;
    dup2(STDOUT_FILENO, fileno(terminal.output));
    step_aside();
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
    return sigismember(&pending, SIGHUP) || sigismember(&pending, SIGTERM) ||
           tcgetattr(STDOUT_FILENO, &modes) != 0;
}
