/* What the terminal*.c files share. They alone include curses. There is one terminal, so there is
 * one state. */
#ifndef KEYBONE_TERM_TERMINAL_STATE_H
#define KEYBONE_TERM_TERMINAL_STATE_H

#include "decoder.h"
#include "keybone/term/terminal.h"
#include "link.h"
#include "mosaic.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <signal.h>
#include <termios.h>

typedef struct {
    bool is_overruled;
    PixelProtocol overruled_protocol;

    Mosaic mosaic;        /* of the picture that is on the screen, or on its way there */
    uint64_t fingerprint; /* of that picture; 0 if there is none */
    double changed_at;
    bool is_moving;
    bool is_quick;      /* the link takes it without keeping a key waiting */
    int moving_colours; /* that the frames of this playback can afford */
} Pixels;

typedef struct {
    SCREEN *screen;
    FILE *input;
    FILE *output; /* curses' own descriptor for the terminal */
    /* A file in memory, or NULL. Curses writes each frame there first, so that its bytes can be
     * counted and squeezed. */
    FILE *spool;
    bool is_ansi;          /* so it takes status requests */
    sigset_t waiting_mask; /* signals get through only while waiting for a key */
    Link link;

    StyleSheet styles;
    bool has_colour;
    int highest_pair; /* of those that pictures have taken */
    Canvas shown;     /* what curses has been given */
    size_t last_frame_bytes;
    bool last_frame_was_cut;
    Pixels pixels;

    bool wants_mouse;
    Mouse mouse;
    Decoder decoder;
    double last_key_time;
    bool wants_fence; /* before the next frame */
} Terminal;

extern Terminal terminal;
/* Signal handlers set these, and terminal_read acts on them. */
extern volatile sig_atomic_t terminal_told_to_end, terminal_told_to_stop, terminal_told_of_size;
/* The PixelProtocol of what may be on the screen, for a crash to take it away. */
extern volatile sig_atomic_t terminal_pixels_in_use;

/* A string of the terminal's description, or "" if it has none of that name. */
const char *terminal_capability(const char *name);

/* After a crash the terminal gets those modes again, and `modes_off` is sent to it. */
void terminal_catch_crashes(const struct termios *shell_modes, const char *modes_off);

void terminal_start_colours(void);
/* Curses never takes a colour pair back, so this gives them all up if `count` more would not fit.
 * The whole screen is then painted again. */
void terminal_reserve_pairs(int count);
void terminal_put_cell(const Cell *cell, int x, int y);

/* The questions go out with the next status request, whose reply shows that no answer is due. */
void terminal_ask_about_pixels(void);
void terminal_ask_cell_size_again(void);

/* The bytes that follow a frame's cells. The caller sends and frees them. */
typedef struct {
    Buffer tiles;   /* draws new tiles, whose cells must have been sent */
    Buffer removal; /* takes the last picture away */
} PixelUpdate;

PixelUpdate terminal_update_pixels(const Canvas *canvas);
/* What a cell of that canvas should hold now. Under a tile it is blank, and `image` is set only if
 * that tile is in sixel. */
Cell terminal_cell_to_show(const Canvas *canvas, int x, int y);
/* Takes the picture off the screen at once. The next frame sends it again. */
void terminal_remove_pixels(void);

/* Whether curses writes its frames to the spool. */
bool terminal_can_spool(void);
/* Asks for a status report with no frame before it, which times the bare round trip. */
void terminal_probe(void);

void terminal_start_input(void);
/* Reads until no reply is due, since one that came later would land at the shell's prompt. */
void terminal_collect_replies(void);

#endif
