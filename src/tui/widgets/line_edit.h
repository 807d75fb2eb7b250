/* One line of text being typed. */
#ifndef KEYBONE_TUI_LINE_EDIT_H
#define KEYBONE_TUI_LINE_EDIT_H

#include "../styles.h"
#include "keybone/term/keys.h"

typedef struct {
    Buffer text;
    size_t caret;        /* a byte offset, at the start of a character */
    bool offered;        /* the text is a suggestion, which typing replaces */
    bool holds_commands; /* so pasted lines are joined with ';' */
} LineEdit;

/* Replaces the text, and puts the caret at its end. */
void line_set(LineEdit *line, const char *text, bool offered);
/* Gives false for a key that does not edit. */
bool line_handle(LineEdit *line, KeyPress press);
/* Scrolls to keep the caret in view, and puts the terminal's cursor there. */
void line_draw(const LineEdit *line, Area area);

#endif
