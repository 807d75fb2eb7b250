/* Puts the terminal back in order when the program crashes, and then lets the crash go on. */
#include "terminal_state.h"

#include "encoders.h"

#include <string.h>
#include <unistd.h>

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};

/* What a crash needs to restore the terminal. It is made ready beforehand, since a signal handler
 * cannot call curses. */
static struct {
    struct termios modes;
    char reset_bytes[256];
    struct sigaction earlier_handlers[COUNT_OF(CRASHES)];
    char stack[1 << 16]; /* the crash may be an overflow of the usual one */
} on_crash;

static bool write_at_once(const char *bytes)
{
    return write(STDOUT_FILENO, bytes, strlen(bytes)) >= 0;
}

static void restore_and_crash(int number)
{
    /* The first two bytes end an image of which only a part was sent. */
    static const char *const remove_pixels[] = {
        [PIXELS_NONE] = "",
        [PIXELS_KITTY] = "\033\\" KITTY_DELETE_ALL END_UPDATE,
        [PIXELS_SIXEL] = "\033\\\033[2J" END_UPDATE,
    };
    if (write_at_once(remove_pixels[terminal_pixels_in_use]) && write_at_once(on_crash.reset_bytes))
        tcsetattr(STDOUT_FILENO, TCSAFLUSH, &on_crash.modes);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &on_crash.earlier_handlers[i], NULL);
    raise(number);
}

static void prepare_reset_bytes(const char *modes_off)
{
    /* These bring back plain text, the cursor, the normal keypad and the shell's screen. */
    static const char *const resets[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    Buffer bytes = {0};
    buffer_add(&bytes, modes_off);
    for (size_t i = 0; i < COUNT_OF(resets); i++) {
        /* A '$' starts a delay, which only curses can carry out. */
        const char *reset = terminal_capability(resets[i]);
        buffer_append(&bytes, reset, strcspn(reset, "$"));
    }
    snprintf(on_crash.reset_bytes, sizeof on_crash.reset_bytes, "%s\r\n", buffer_text(&bytes));
    buffer_free(&bytes);
}

void terminal_catch_crashes(const struct termios *shell_modes, const char *modes_off)
{
    const stack_t own_stack = {.ss_sp = on_crash.stack, .ss_size = sizeof on_crash.stack};
    const struct sigaction action = {.sa_handler = restore_and_crash, .sa_flags = SA_ONSTACK};
    on_crash.modes = *shell_modes;
    prepare_reset_bytes(modes_off);
    /* A sanitizer may have set up a stack for signals already. */
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE))
        sigaltstack(&own_stack, NULL);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &action, &on_crash.earlier_handlers[i]);
}
