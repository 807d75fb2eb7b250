/* The one language of the editor's prompt, its key bindings and scripts. A command is one row of
 * a table; help, completion and the reference all come from the rows. */
#ifndef KEYBONE_COMMAND_COMMAND_H
#define KEYBONE_COMMAND_COMMAND_H

#include "keybone/edit/session.h"

typedef struct Interpreter Interpreter;

/* What a command's handler is given. */
typedef struct {
    const Interpreter *interpreter;
    Session *session;
    void *host; /* the editor, for its own commands */
    const char *const *arguments;
    size_t count; /* of the arguments */
    bool forced;  /* the name was followed by '!' */
    Error *error;
} Call;

/* Whatever treats one command unlike another reads a trait of its row, and never its name. */
typedef enum {
    TAKES_FORCE = 1 << 0,      /* its name may be followed by '!' */
    REPEATS = 1 << 1,          /* it runs the last edit, so it never becomes the last edit */
    NOT_AN_EDIT = 1 << 2,      /* the text that it brings is neither mirrored nor repeated */
    CHANGES_TEXT = 1 << 3,     /* it is meant to, so the editor says when it has not */
    MOVES_IN_HISTORY = 1 << 4, /* it undoes or redoes steps, and makes none */
    RELOADS = 1 << 5,          /* it settles a change on disk, so it is not run again after that */

    /* When the editor lets it run. */
    KEEPS_PLAYING = 1 << 6,        /* it does not stop playback */
    WORKS_ON_STAGE = 1 << 7,       /* its key still works while the entity is steered */
    WORKS_IN_TINY_WINDOW = 1 << 8, /* its key still works in a window that is too small */
    /* It lets the user give a command. An argument is the start of that command. */
    ASKS_FOR_COMMAND = 1 << 9,
    /* It selects the whole clip for the command after it, which a count does not repeat. */
    WIDENS = 1 << 10,

    /* How the editor's cursor follows it. */
    SELECTS = 1 << 11,         /* its selection replaces the cursor's range and marks */
    HOLDS_SELECTION = 1 << 12, /* it has set up the cursor's selection itself */
    SELECTS_CLIP = 1 << 13,    /* the whole clip stays selected, for typed commands only */
    LEAVES_KEY = 1 << 14,      /* the playhead moves without taking the key along */
    SHOWS_POP = 1 << 15        /* the cursor goes to the axis on which the key sticks out */
} CommandTrait;

/* A set of CommandTrait bits. */
typedef unsigned CommandTraits;

typedef struct {
    const char *name;
    /* Its words are the arguments: [optional], a|choice, or a capitalised kind such as CLIP that
     * completion knows. They give the least and the most arguments too. */
    const char *usage;
    const char *help;
    bool (*run)(const Call *call);
    const char *short_name;
    CommandTraits traits;
} Command;

typedef struct {
    const char *title;
    const Command *rows;
    size_t count;
} CommandGroup;

typedef struct {
    const CommandGroup *const *groups;
    size_t count;
} CommandTable;

/* The commands that need no screen. */
CommandTable command_table(void);
/* Counts through all the groups; NULL after the last. */
const Command *command_at(CommandTable table, size_t index);

struct Interpreter {
    Session *session;
    CommandTable extra; /* the host's own commands, which hide common ones of the same name */
    void *host;
    /* Called around every command, if they are given. */
    void (*before)(void *host, CommandTraits traits);
    void (*after)(void *host, CommandTraits traits, bool done);
    /* Each command that changes a text, or is meant to, adds a note on what it did. */
    bool reports_edits;
};

/* By its name or its short name; NULL if there is none. */
const Command *command_find(const Interpreter *interpreter, const char *name);

/* What a line, such as a key's binding, starts with. It is all zero if that is no command. */
typedef struct {
    CommandTraits traits;
    bool alone; /* it has no '!', and no other command follows it */
    bool bare;  /* it is alone, and has no arguments either */
} FirstCommand;

FirstCommand command_first(const Interpreter *interpreter, const char *line);

/* One command of a script, split into words. */
typedef struct {
    size_t start, end; /* in the script */
    Strings words;
    size_t last_word_start;
    bool quote_open;
} Statement;

/* Reads the statement at *offset and steps past it; false at the end. The caller frees the words.
 */
bool command_read(const char *script, size_t *offset, Statement *statement);
/* Adds a word so that command_read gives it back. */
void command_quote(Buffer *out, const char *word);

/* Runs commands until one fails or quits. Each is one undo step, and one that fails changes
 * nothing; `failed`, if given, then gets its place in the script. */
bool command_run(const Interpreter *interpreter, const char *script, Statement *failed,
                 Error *error);

/* Adds the words that could stand in place of the line's last one, and gives where that starts. */
size_t command_complete(const Interpreter *interpreter, const char *line, Strings *words);

/* For handlers: reads an argument as a number, or explains why it is none. */
bool call_number(const Call *call, size_t index, double *value);
/* NULL if the argument was left out. */
const char *call_optional(const Call *call, size_t index);
/* Gives the argument's place in "a|b|c", or NOT_FOUND with an error. */
size_t call_choice(const Call *call, size_t index, const char *choices);
/* Notes that a counted command ran out part-way, and why. */
void call_say_stopped(const Call *call, size_t finished, size_t count, const char *reason);

#endif
