/* Runs the program on the slave side of a pseudo-terminal, and plays the terminal on the master. */
#include "support/pty.h"

#include "keybone/base/clock.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* Only a failing test waits this long. */
enum { PATIENCE_SECONDS = 30, POLL_MILLISECONDS = 20 };

static void release(void *object)
{
    Pty *pty = object;
    if (pty->child) {
        kill(pty->child, SIGKILL);
        waitpid(pty->child, NULL, 0);
    }
    close(pty->master);
    close(pty->slave);
    buffer_free(&pty->seen);
}

Pty *pty_start(const char *setup, const char *arguments)
{
    Pty *pty = arena_alloc(test_arena(), 1, sizeof *pty);
    const char *script = formatted(
        "export LC_ALL=C TERM=xterm XDG_STATE_HOME=$PWD/state XDG_CONFIG_HOME=$PWD/config "
        "TMPDIR=$PWD; unset NO_COLOR LINES COLUMNS\n%s\nexec '%s' %s",
        setup, path_from_environment("KEYBONE"), arguments);
    pty->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0,
            "no pseudo-terminal");
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    pty->answers = true;
    ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 80});
    pty->child = fork();
    if (pty->child == 0) {
        setsid();
        /* A shell ignores it for the commands that it runs in the background, such as these tests.
         */
        signal(SIGINT, SIG_DFL);
        ioctl(pty->slave, TIOCSCTTY, 0);
        for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
            dup2(pty->slave, descriptor);
        execl("/bin/sh", "sh", "-c", script, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    test_release_later(release, pty);
    return pty;
}

void pty_send(Pty *pty, const char *bytes)
{
    expect(write(pty->master, bytes, strlen(bytes)) == (ssize_t)strlen(bytes));
}

size_t pty_unread_input(const Pty *pty)
{
    int count = 0;
    /* Polling makes the kernel pass on the bytes that it still has in transit. */
    poll(&(struct pollfd){pty->slave, POLLIN, 0}, 1, 0);
    ioctl(pty->slave, FIONREAD, &count);
    return (size_t)count;
}

static void answer_requests(Pty *pty)
{
    const size_t count = occurrences(buffer_text(&pty->seen), STATUS_REQUEST);
    for (; pty->requests < count; pty->requests++)
        if (pty->answers)
            pty_send(pty, STATUS_REPLY);
}

/* Gives false if nothing came. Padding, which is NUL bytes, is left out of `seen`. */
static bool take_output_within(Pty *pty, int milliseconds)
{
    char chunk[4096];
    if (poll(&(struct pollfd){pty->master, POLLIN, 0}, 1, milliseconds) <= 0)
        return false;
    const ssize_t got = read(pty->master, chunk, sizeof chunk);
    for (ssize_t i = 0; i < got; i++)
        if (chunk[i])
            buffer_add_char(&pty->seen, chunk[i]);
    answer_requests(pty);
    return got > 0;
}

static bool take_output(Pty *pty)
{
    return take_output_within(pty, POLL_MILLISECONDS);
}

void pty_wait_until_read(Pty *pty)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    while (pty_unread_input(pty) > 0) {
        require(clock_now() < deadline, "it never read its input");
        take_output_within(pty, 1);
    }
}

static const char *find_unseen(const Pty *pty, const char *text)
{
    return strstr(buffer_text(&pty->seen) + pty->looked, text);
}

/* What is done to have the whole screen sent again. */
typedef enum { REDRAW_NEVER, REDRAW_BY_KEY, REDRAW_BY_RESIZE } Redraw;

static void wait_for(Pty *pty, const char *text, Redraw redraw)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    while (!find_unseen(pty, text)) {
        require(clock_now() < deadline, "it never wrote: %s", text);
        if (take_output(pty))
            continue;
        if (redraw == REDRAW_BY_KEY)
            pty_send(pty, "\f");
        else if (redraw == REDRAW_BY_RESIZE)
            kill(pty->child, SIGWINCH);
    }
    pty->looked = (size_t)(find_unseen(pty, text) - pty->seen.data) + strlen(text);
}

void pty_expect(Pty *pty, const char *text)
{
    wait_for(pty, text, REDRAW_NEVER);
}

void pty_expect_on_screen(Pty *pty, const char *text)
{
    wait_for(pty, text, REDRAW_BY_KEY);
}

void pty_expect_message(Pty *pty, const char *text)
{
    wait_for(pty, text, REDRAW_BY_RESIZE);
}

/* An editor takes the alternate screen, and is ready for keys once it has asked for pastes. Gives
 * the number of editors that have been told to quit. */
static size_t quit_new_editor(Pty *pty, size_t quit_so_far)
{
    const size_t opened = occurrences(buffer_text(&pty->seen), "\033[?1049h");
    const size_t ready = occurrences(buffer_text(&pty->seen), "\033[?2004h");
    if (opened <= quit_so_far || ready < opened)
        return quit_so_far;
    /* An ignored mouse report keeps Esc and ':' from being read as Alt+:. */
    pty_send(pty, "\033\033[<2;1;1m:q!\r");
    return opened;
}

int pty_finish(Pty *pty)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    int status = 0;
    size_t editors_quit = 0;
    for (;;) {
        const bool wrote = take_output(pty);
        if (!wrote && waitpid(pty->child, &status, WNOHANG) != 0)
            break;
        require(clock_now() < deadline, "it never ended");
        if (pty->leaves_editors)
            editors_quit = quit_new_editor(pty, editors_quit);
    }
    pty->child = 0;
    while (take_output(pty))
        continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static bool mode_is_left_on(const Pty *pty, int mode)
{
    const char *on = formatted("\033[?%dh", mode);
    const char *last_on = NULL;
    for (const char *at = strstr(buffer_text(&pty->seen), on); at; at = strstr(at + 1, on))
        last_on = at;
    return last_on && !strstr(last_on, formatted("\033[?%dl", mode));
}

bool pty_is_restored(const Pty *pty)
{
    enum { ALTERNATE_SCREEN = 1049, MOUSE = 1002, BRACKETED_PASTE = 2004 };
    struct termios now;
    if (tcgetattr(pty->master, &now) != 0)
        return false;
    const bool edits_lines = (now.c_lflag & ECHO) && (now.c_lflag & ICANON);
    return edits_lines && !mode_is_left_on(pty, ALTERNATE_SCREEN) && !mode_is_left_on(pty, MOUSE) &&
           !mode_is_left_on(pty, BRACKETED_PASTE);
}
