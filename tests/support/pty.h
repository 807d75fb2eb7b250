/* The real program on a bare pseudo-terminal, where a test sees every byte and plays the terminal.
 */
#ifndef KEYBONE_TESTS_SUPPORT_PTY_H
#define KEYBONE_TESTS_SUPPORT_PTY_H

#include "support/files.h"

#include <sys/types.h>

#define STATUS_REQUEST "\033[5n"
#define STATUS_REPLY "\033[0n"

typedef struct {
    int master, slave;
    pid_t child;         /* 0 once it has ended */
    Buffer seen;         /* all that it has written */
    size_t looked;       /* pty_expect searches from here */
    bool answers;        /* whether status requests are answered, which is done at once */
    bool leaves_editors; /* whether pty_finish quits each editor that opens */
    size_t requests;     /* how many status requests have been seen */
} Pty;

/* `setup` is shell text that runs first, such as "export TERM=vt100" or "ulimit -f 1". State and
 * settings are in the test's folder. It is ended with the test. */
Pty *pty_start(const char *setup, const char *arguments);
void pty_send(Pty *pty, const char *bytes);
/* How many of the bytes that were sent it has not read. */
size_t pty_unread_input(const Pty *pty);
/* Waits until it has read them all, so that what is sent next arrives apart from them. */
void pty_wait_until_read(Pty *pty);
/* Waits for a text after the last that was waited for. */
void pty_expect(Pty *pty, const char *text);
/* The same while asking for the whole screen, since a change is sent without the letters that stay.
 */
void pty_expect_on_screen(Pty *pty, const char *text);
/* The same for a message, which any key would clear, so a resize is signalled in place of Ctrl+L.
 */
void pty_expect_message(Pty *pty, const char *text);
/* Waits for its end, and gives the exit code, or 128 and the signal. */
int pty_finish(Pty *pty);
/* Whether echo and line editing are on, and the modes that it switched on are off again. */
bool pty_is_restored(const Pty *pty);

#endif
