/* The one language of the editor's prompt, its key bindings and scripts. A command is one row of
 * a table; help, completion and the reference all come from the rows. */
#ifndef KEYBONE_COMMAND_COMMAND_H
#define KEYBONE_COMMAND_COMMAND_H

#include "keybone/edit/session.h"

typedef struct Interpreter Interpreter;

typedef struct {
    const Interpreter *interpreter;
    Session *session;
    void *host; /* the editor, for its own commands */
    const char *const *arguments;
    size_t count;
    bool forced; /* the name was followed by '!' */
    Error *error;
} Call;

typedef enum {
    TAKES_FORCE = 1 << 0,     /* its name may be followed by '!' */
    KEEPS_PLAYING = 1 << 1,   /* in the editor it does not stop playback */
    REPEATS = 1 << 2,         /* so it is not itself what `repeat` runs */
    NOT_AN_EDIT = 1 << 3,     /* the text that it brings is neither mirrored nor repeated */
    CHANGES_TEXT = 1 << 4,    /* it is meant to, so the editor says when it has not */
    MOVES_IN_HISTORY = 1 << 5 /* it undoes or redoes steps, and makes none */
} CommandTrait;

typedef struct {
    const char *name;
    /* Its words are the arguments: [optional], a|choice, or a capitalised kind such as CLIP that
     * completion knows. They give the least and the most arguments too. */
    const char *usage;
    const char *help;
    bool (*run)(const Call *call);
    const char *short_name;
    unsigned traits;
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

CommandTable command_table(void);
/* Counts through all the groups; NULL after the last. */
const Command *command_at(CommandTable table, size_t index);

struct Interpreter {
    Session *session;
    CommandTable extra; /* looked in first */
    void *host;
    /* Called around every command, if they are given. */
    void (*before)(void *host, const char *name);
    void (*after)(void *host, const char *name, bool done);
    /* Each command that changes a text, or is meant to, adds a note on what it did. */
    bool reports_edits;
};

const Command *command_find(const Interpreter *interpreter, const char *name);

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
/* Gives the argument's place in "a|b|c", or NOT_FOUND with an error. */
size_t call_choice(const Call *call, size_t index, const char *choices);
/* Notes that a counted command ran out part-way, and why. */
void call_say_stopped(const Call *call, size_t finished, size_t count, const char *reason);

#endif
