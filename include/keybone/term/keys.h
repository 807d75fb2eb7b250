/* Key presses, and their names. */
#ifndef KEYBONE_TERM_KEYS_H
#define KEYBONE_TERM_KEYS_H

#include "keybone/base/buffer.h"

#include <stdint.h>

/* A character's code point, or one of the PRESS_ values below. */
typedef uint32_t KeyPress;

#define CONTROL(letter) ((KeyPress)(letter) - 'A' + 1)

enum { FUNCTION_KEY_COUNT = 12 };
enum { PASTE_LIMIT = 64 * 1024 };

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
    PRESS_RESIZE = PRESS_F1 + FUNCTION_KEY_COUNT,
    PRESS_MOUSE,
    PRESS_PASTE,
    PRESS_LONG_PASTE,   /* one of more than PASTE_LIMIT bytes, which was dropped */
    PRESS_SUSPEND,      /* another program has sent SIGTSTP */
    PRESS_HANG_UP,      /* the terminal is gone, or the program was told to end */
    PRESS_ALT = 1 << 24 /* a bit that is added to a key */
};

/* Whether typing it into a prompt inserts a character. */
bool press_is_text(KeyPress press);
bool press_has_alt(KeyPress press);
/* Gives PRESS_NONE for no key, and for Esc: Alt+Esc cannot be told from Esc twice. */
KeyPress press_with_alt(KeyPress press);
/* Adds a name such as "x", "Space", "Ctrl+S", "Left" or "Alt+x". */
void press_add_name(Buffer *out, KeyPress press);

/* Reads such a name, or gives PRESS_NONE. Case matters only where the key is one character, as in
 * "x" and "Alt+x". */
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
