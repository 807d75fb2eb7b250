/* Key presses, and their names. */
#ifndef KEYBONE_TERM_KEYS_H
#define KEYBONE_TERM_KEYS_H

#include "keybone/base/buffer.h"

#include <stdint.h>

/* A character's code point, or one of these. */
typedef uint32_t KeyPress;

#define CONTROL(letter) ((KeyPress)(letter) - 'A' + 1)

enum {
    PRESS_NONE = 0,
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_SHIFT_UP,
    PRESS_SHIFT_DOWN,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_DELETE,
    PRESS_INSERT,
    PRESS_BACK_TAB,
    PRESS_F1,
    PRESS_RESIZE = PRESS_F1 + 12,
    PRESS_MOUSE,
    PRESS_PASTE,
    PRESS_SUSPEND, /* another program asks for that */
    PRESS_HANG_UP  /* the terminal is gone, or the program was told to end */
};

bool press_is_text(KeyPress press);
/* Adds "x", "Space", "Ctrl+S", "Left". */
void press_add_name(Buffer *out, KeyPress press);

/* The reverse, in any letter case but for a single letter; PRESS_NONE if it names no key. */
KeyPress press_from_name(const char *name);

typedef enum {
    MOUSE_PRESS,
    MOUSE_DRAG,
    MOUSE_RELEASE,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN
} MouseAction;

typedef struct {
    MouseAction action;
    int x, y;
} Mouse;

#endif
