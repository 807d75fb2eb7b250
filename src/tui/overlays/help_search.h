/* Finds the help's entries that are about a key, a command or some words. */
#ifndef KEYBONE_TUI_HELP_SEARCH_H
#define KEYBONE_TUI_HELP_SEARCH_H

#include "help_topics.h"

/* Adds the matches to `found`, which borrows their texts from `book`. Entries for the very key or
 * command that the query names come first. */
void help_search(const HelpBook *book, const char *query, HelpBook *found);

#endif
