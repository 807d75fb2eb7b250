/* A hint on a mode's line. Its keys are looked up in the bindings, so they follow the user's own.
 */
#ifndef KEYBONE_TUI_KEY_HINT_H
#define KEYBONE_TUI_KEY_HINT_H

#include "../editor.h"

enum { HINT_COMMANDS = 4 };

/* The keys of several commands, and one label for them all. */
typedef struct {
    const char *commands[HINT_COMMANDS];
    const char *label;
} KeyHint;

/* Draws a hint if it has a key and fits, and gives the next column. */
int key_hint_draw(const Editor *editor, Area line, int x, KeyHint hint);
/* Draws a mode's bottom line: the hints that fit, then the keys of `leave` and of the help. */
void key_hints_draw_footer(const Editor *editor, Area line, const KeyHint *hints, size_t count,
                           const char *leave);

#endif
