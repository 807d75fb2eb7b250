/* The real terminal. There is one, so this module keeps its state to itself. */
#ifndef KEYBONE_TUI_TERMINAL_H
#define KEYBONE_TUI_TERMINAL_H

#include "canvas.h"
#include "keybone/error.h"
#include "keys.h"

/* `notes` hears of it if TERM is unknown and another description is used. */
bool terminal_open(Strings *notes, Error *error);
void terminal_close(void);
void terminal_size(int *width, int *height);
bool terminal_has_unicode(void);
bool terminal_has_many_colours(void);
/* Sends only what differs from the screen. */
void terminal_paint(const Canvas *canvas);
/* Makes the next paint send everything. */
void terminal_forget_screen(void);
void terminal_suspend(void);
/* Waits so many milliseconds, or for ever if that is negative; PRESS_NONE if nothing came. */
KeyPress terminal_read(int milliseconds);

/* What the latest PRESS_MOUSE was. */
Mouse terminal_mouse(void);
void terminal_use_mouse(bool on);
/* Gives the terminal to `sh -c SCRIPT` with one argument, and returns its exit status. */
int terminal_run_shell(const char *script, const char *argument);

#endif
