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

/* False if nothing came. */
static bool take_output_within(Pty *pty, int milliseconds)
{
    char chunk[4096];
    const ssize_t got = poll(&(struct pollfd){pty->master, POLLIN, 0}, 1, milliseconds) > 0
                            ? read(pty->master, chunk, sizeof chunk)
                            : 0;
    for (ssize_t i = 0; i < got; i++)
        if (chunk[i])
            buffer_add_char(&pty->seen, chunk[i]);
    for (const size_t count = occurrences(buffer_text(&pty->seen), STATUS_REQUEST);
         pty->requests < count; pty->requests++)
        if (pty->answers)
            pty_send(pty, STATUS_REPLY);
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

static void wait_for(Pty *pty, const char *text, bool redraws)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    const char *found = NULL;
    while (!(found = strstr(buffer_text(&pty->seen) + pty->looked, text))) {
        require(clock_now() < deadline, "it never wrote: %s", text);
        if (!take_output(pty) && redraws)
            pty_send(pty, "\f");
    }
    pty->looked = (size_t)(found - pty->seen.data) + strlen(text);
}

void pty_expect(Pty *pty, const char *text)
{
    wait_for(pty, text, false);
}

void pty_expect_on_screen(Pty *pty, const char *text)
{
    wait_for(pty, text, true);
}

int pty_finish(Pty *pty)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    int status = 0;
    size_t left = 0;
    while (take_output(pty) || waitpid(pty->child, &status, WNOHANG) == 0) {
        require(clock_now() < deadline, "it never ended");
        const size_t opened = occurrences(buffer_text(&pty->seen), "\033[?1049h");
        if (pty->leaves_editors && opened > left &&
            occurrences(pty->seen.data, "\033[?2004h") >= opened) {
            /* An ignored mouse report keeps Esc and ':' from being read as Alt+:. */
            pty_send(pty, "\033\033[<2;1;1m:q!\r");
            left = opened;
        }
    }
    pty->child = 0;
    while (take_output(pty))
        continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool pty_is_restored(const Pty *pty)
{
    static const char *const modes[] = {"1049", "1002", "2004"};
    struct termios now;
    bool restored = tcgetattr(pty->master, &now) == 0 && now.c_lflag & ECHO && now.c_lflag & ICANON;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const char *on = formatted("\033[?%sh", modes[i]);
        const char *last = NULL;
        for (const char *at = buffer_text(&pty->seen); (at = strstr(at, on)); at++)
            last = at;
        restored = restored && (!last || strstr(last, formatted("\033[?%sl", modes[i])));
    }
    return restored;
}
