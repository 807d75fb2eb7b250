/* Drives the real editor in a tmux server of the test's own. */
#ifndef KEYBONE_SUPPORT_TMUX_H
#define KEYBONE_SUPPORT_TMUX_H

#include "keybone/base/buffer.h"

typedef struct Tmux Tmux;

/* A scratch folder and a server, which last until the TEST ends. */
Tmux *tmux_open(void);

/* Files are named relative to the scratch folder. The text lasts until the test ends. */
void tmux_write_file(Tmux *tmux, const char *name, const char *text);
const char *tmux_read_file(Tmux *tmux, const char *name);
/* Removes a file, or a folder with all that is in it. */
void tmux_remove(Tmux *tmux, const char *name);
/* Copies a file of examples/. */
void tmux_copy_example(Tmux *tmux, const char *example, const char *name);

/* Runs `keybone ARGUMENTS` at 80x24 in the C locale, unless `environment` says otherwise, and
 * waits for the first frame. When it ends, the screen says "exit N". */
void tmux_start(Tmux *tmux, const char *environment, const char *arguments);
/* The same, without the wait. */
void tmux_launch(Tmux *tmux, const char *environment, const char *arguments);
/* tmux's names for keys, with spaces between: "j Enter C-s". */
void tmux_press(Tmux *tmux, const char *keys);
void tmux_type(Tmux *tmux, const char *text);
/* Types a command at the : prompt. */
void tmux_command(Tmux *tmux, const char *command);
/* Returns once the program has been signalled. */
void tmux_resize(Tmux *tmux, int width, int height);

/* Both wait until it is so, and fail with the screen if it never is. */
void tmux_expect(Tmux *tmux, const char *text);
void tmux_expect_gone(Tmux *tmux, const char *text);
/* The screen as the latest wait saw it. */
const char *tmux_screen(const Tmux *tmux);

#endif
