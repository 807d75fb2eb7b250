/* The real terminal, and the link to it. */
#ifndef KEYBONE_TERM_TERMINAL_H
#define KEYBONE_TERM_TERMINAL_H

#include "keybone/base/error.h"
#include "keybone/term/canvas.h"
#include "keybone/term/keys.h"

/* The styles must outlive the terminal. If TERM is unknown, another description is used and a note
 * says so. */
bool terminal_open(StyleSheet styles, Strings *notes, Error *error);
void terminal_close(void);
void terminal_size(int *width, int *height);
bool terminal_has_unicode(void);
/* Whether it has colours, and the user has not turned them off. */
bool terminal_has_colour(void);
/* Whether it has 256 colours or more, and the user has not turned colour off. */
bool terminal_has_many_colours(void);

/* The terminal is asked about pixels when it is opened, and nothing waits for its answers. When
 * they come, terminal_read gives PRESS_RESIZE, so that the screen is drawn again. */

bool terminal_has_answered(void);
/* The protocol to use where the user has chosen none, or PIXELS_NONE. */
PixelProtocol terminal_pixel_protocol(void);
/* Whether the terminal, or the user on its behalf, has said that it speaks this one. */
bool terminal_claims_pixels(PixelProtocol protocol);
/* Puts a protocol, or PIXELS_NONE, in place of the answer. NULL goes back to the answer. */
void terminal_overrule_pixels(const PixelProtocol *protocol);
/* Whether the program runs inside tmux or screen, which do not pass pixels on. */
bool terminal_is_multiplexed(void);
/* In pixels. It is a guess if the terminal does not say. */
ImageSize terminal_cell_size(void);
/* It is transparent if the terminal does not say. */
Colour terminal_background(void);

/* Whether the link has room for a frame. One that answers a key gets a little more room. */
bool terminal_is_ready(bool for_key);
/* When to ask that again, if no reply comes before. */
int terminal_milliseconds_to_ready(void);
/* Sends what differs from the screen. Gives false if there was room for only some of that. */
bool terminal_paint(const Canvas *canvas, bool for_key);
/* When to paint the same canvas again, so that more of its images is sent; -1 for never. */
int terminal_milliseconds_to_pixels(void);
/* Whether the link is too slow for moving pictures in colour. */
bool terminal_is_slow(void);
/* A rate of 0 means no limit. */
void terminal_limit_rate(double bytes_a_second);
/* Makes the next paint send everything. */
void terminal_forget_screen(void);
/* Gives the terminal back to the shell, and returns when the program is continued. */
void terminal_suspend(void);

/* Waits for a key for at most so many milliseconds, or for ever if that is negative. It may give
 * PRESS_NONE before the time is up: after a reply, while it is in the middle of a sequence, and
 * when the `other` descriptor, which may be -1, can be read. */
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
