/* What the help says, as topics of entries. help.c lays them out and searches them. */
#ifndef KEYBONE_TUI_HELP_TOPICS_H
#define KEYBONE_TUI_HELP_TOPICS_H

#include "../editor.h"

/* No member is NULL, but `keys` or `command` may be empty. */
typedef struct {
    const char *keys;    /* their names, with spaces between; or the marks that are explained */
    const char *command; /* as in ":snap FPS" */
    const char *sentence;
} HelpEntry;

typedef struct {
    const char *title;
    ARRAY(HelpEntry) entries;
} HelpTopic;

/* Zeroed, it is empty. */
typedef struct {
    Arena arena; /* holds the texts that are not constants */
    ARRAY(HelpTopic) topics;
} HelpBook;

/* Adds the entry to the topic of that title, which is started if there is none. */
void help_book_add(HelpBook *book, const char *title, HelpEntry entry);
/* Adds every command with its keys, the user's own bindings, and the marks on the screen. */
void help_book_add_reference(HelpBook *book, const Editor *editor);
/* Adds the steps of a first edit, and how to find the topics of `reference`. */
void help_book_add_lesson(HelpBook *book, const Editor *editor, const HelpBook *reference);
void help_book_free(HelpBook *book);

#endif
