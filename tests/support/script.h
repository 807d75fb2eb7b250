/* Commands run on documents in memory. Scripts are written as for quoted(). */
#ifndef KEYBONE_SUPPORT_SCRIPT_H
#define KEYBONE_SUPPORT_SCRIPT_H

#include "keybone/command/command.h"
#include "support/clips.h"

typedef struct {
    ErrorKind error;
    const char *message; /* of the error */
    const char *notes;   /* one a line */
    const char *text;    /* of the document afterwards */
} Outcome;

/* Both last until the test ends. The text's path is "moves.json". */
Session *session_on_text(TargetId target, const char *text);
Session *session_on_file(const char *path);

Outcome attempt(Session *session, const char *script);
/* Expects a failure whose message holds `message`, and no change to the text. */
void expect_refused(Session *session, const char *script, const char *message);
/* The text after a script that is expected to succeed. */
const char *perform(Session *session, const char *script);
const char *edited(TargetId target, const char *text, const char *script);

/* Files of one line: with these clips; with these bones in clip `a`; with this rotation of its
 * `head`. */
const char *file_of_clips(const char *clips);
const char *file_of_bones(const char *bones);
const char *file_of_rotation(const char *channel);

/* What a script makes of the part of a file that `wrap` is given. */
typedef struct {
    TargetId target;
    const char *before, *script;
    const char *after; /* or FAILS(...) */
} EditCase;

/* In place of `after`: the script must fail with a message that holds this, and change nothing. */
#define FAILS(message) "fails: " message

void expect_edit(const EditCase *edit, const char *(*wrap)(const char *part));

#endif
