/* Unsaved edits, kept under $XDG_STATE_HOME/keybone so that they outlive the program. The format is
 * in doc/recovery.md. */
#ifndef KEYBONE_EDIT_JOURNAL_H
#define KEYBONE_EDIT_JOURNAL_H

#include "keybone/edit/workspace.h"

#include <time.h>

typedef struct Journals Journals;

NEVER_NULL Journals *journals_open(void);
/* Writes what has changed since the last call. After a failure the next call tries again. */
bool journals_update(Journals *journals, const Workspace *workspace, Error *error);
/* `keep` leaves them for the next editor to find. */
void journals_close(Journals *journals, bool keep);

/* Marks a file as open here. Gives the process that also has it open, or 0. */
long journals_claim(Journals *journals, const char *path);

/* What an editor that has gone left behind. */
typedef struct {
    char *journal; /* its path */
    time_t written;
    Buffer base, text; /* the file as that editor last read it, and as it had edited it */
} Recovery;

/* Reads a journal's bytes up to its last whole record. */
bool recovery_read(const char *bytes, size_t length, Recovery *recovery, Error *error);
/* Finds the newest for a file. Without one, `error` has a kind only if a journal is unreadable. */
bool journals_find(const Journals *journals, const char *path, Recovery *recovery, Error *error);
void recovery_free(Recovery *recovery);

#endif
