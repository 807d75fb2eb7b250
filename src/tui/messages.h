/* What the editor has to tell the user. It is shown above the footer until the next key. */
#ifndef KEYBONE_TUI_MESSAGES_H
#define KEYBONE_TUI_MESSAGES_H

#include "editor.h"

struct Messages {
    Strings lines;
    bool last_is_error;
    bool above_overlay; /* they are drawn after the overlay, which would otherwise hide them */
};

/* Adds to the session's notes. */
PRINTF_LIKE(2, 3) void editor_say(Editor *editor, const char *format, ...);
/* Turns the session's notes into messages, or opens a pager if they are many. */
void editor_show_notes(Editor *editor);
/* Removes a message that is no longer true, even if it is still a note. It is the first one that
 * starts with this text. */
void editor_withdraw_message(Editor *editor, const char *start);
void messages_clear(Messages *messages);
/* They end above so many lines at the bottom of the screen. */
void messages_draw(const Editor *editor, Area screen, int lines_below);

#endif
