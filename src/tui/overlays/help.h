/* The keys and the commands, on the whole screen. */
#ifndef KEYBONE_TUI_HELP_H
#define KEYBONE_TUI_HELP_H

#include "help_topics.h"

/* `query` is searched for at once, unless it is empty. */
void help_open(Editor *editor, const char *query);

/* An overlay shows the help by holding one, so that it is as it was when the help closes. */
typedef struct Help Help;

/* The help starts with the overlay's own keys, under that title. Their texts are not copied. */
Help *help_create(const Editor *editor, const char *title, const HelpEntry *keys, size_t count);
void help_draw(Help *help, Area screen);
/* Gives false if the key closes the help. */
bool help_handle(Help *help, KeyPress press);
/* It may be NULL. */
void help_free(Help *help);

#endif
