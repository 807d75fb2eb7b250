/* The real terminal, and the link to it. */
#ifndef KEYBONE_TERM_TERMINAL_H
#define KEYBONE_TERM_TERMINAL_H

#include "keybone/base/error.h"
#include "keybone/term/canvas.h"
#include "keybone/term/keys.h"

/* `notes` hears of it if TERM is unknown and another description is used. */
bool terminal_open(Strings *notes, Error *error);
void terminal_close(void);
void terminal_size(int *width, int *height);
bool terminal_has_unicode(void);
bool terminal_has_many_colours(void);
/* Whether the link has room for a frame; one that answers a key may squeeze in. */
bool terminal_is_ready(bool for_key);
/* How long until it may have, if nothing is read before. */
int terminal_milliseconds_to_ready(void);
/* Sends what differs from the screen; false if there was room for only some of that. */
bool terminal_paint(const Canvas *canvas, bool for_key);
bool terminal_is_slow(void);
/* 0 for no limit. */
void terminal_limit_rate(double bytes_a_second);
/* Makes the next paint send everything. */
void terminal_forget_screen(void);
void terminal_suspend(void);
/* Waits so many milliseconds, or for ever if that is negative; PRESS_NONE if no key came. It also
 * wakes for a reply, and when the `other` descriptor, which may be -1, can be read. */
KeyPress terminal_read(int milliseconds, int other);
/* The text of the latest PRESS_PASTE. */
const char *terminal_pasted(void);

/* A fence tells the keys that were pressed before a frame was on the screen from those after it,
 * however long they take to arrive. The frame starts with a status request, and every key that
 * comes before the reply is older. Times are those of clock_now(). */

/* When the latest key was read. Opening the terminal counts, since a key started the program. */
double terminal_last_key_time(void);
/* A fence should not be raised before this time: input is waiting to be read, or it is not yet
 * known whether the terminal replies. */
double terminal_fence_ready_time(void);
/* Puts a fence before the next frame. */
void terminal_raise_fence(void);
/* Whether the latest key came after it. If the terminal never replies, any key that is read after
 * the frame was sent does. */
bool terminal_fence_is_passed(void);

/* What the latest PRESS_MOUSE was. */
Mouse terminal_mouse(void);
void terminal_use_mouse(bool on);
/* Gives the terminal to `sh -c SCRIPT` with one argument, and returns its exit status. */
int terminal_run_shell(const char *script, const char *argument);

/* Whether the next terminal_read will give PRESS_HANG_UP. */
bool terminal_is_gone(void);

#endif
