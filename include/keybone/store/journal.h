/* Unsaved edits, kept under $XDG_STATE_HOME/keybone so that they outlive the program. The format is
 * in doc/recovery.md. */
#ifndef KEYBONE_STORE_JOURNAL_H
#define KEYBONE_STORE_JOURNAL_H

#include "keybone/store/workspace.h"

#include <time.h>

/* One editor's journals, one for each edited document. */
typedef struct Journals Journals;

NEVER_NULL Journals *journals_open(void);
/* Writes what has changed since the last call. A journal that has been deleted, or that could not
 * be written last time, is made anew. */
bool journals_update(Journals *journals, const Workspace *workspace, Error *error);
/* When something was last written, on the monotonic clock; NAN if all of it has been synced. */
double journals_unsynced_time(const Journals *journals);
/* Makes them survive a power cut. */
bool journals_sync(Journals *journals, Error *error);
/* Whether the document's edits, as of the last update, can be recovered. */
bool journals_hold(const Journals *journals, const Document *document);
/* `keep` leaves them for the next editor to find. */
void journals_close(Journals *journals, bool keep);

/* Marks a file as open here. Gives the process that also has it open, or 0. */
long journals_claim(Journals *journals, const char *path);

/* What an editor that has gone left behind. */
typedef struct {
    char *journal; /* its path */
    time_t written;
    Buffer base, text; /* the file as that editor last read it, and as it had edited it */
} UnsavedEdits;

/* Reads a journal's bytes up to its last whole record. */
bool journal_read(const char *bytes, size_t length, UnsavedEdits *edits, Error *error);
/* Finds the newest for a file. Without one, `error` has a kind only if a journal is unreadable. */
bool journal_find(const char *path, UnsavedEdits *edits, Error *error);
/* Adds the files below a folder for which a journal was left, whether they exist or not. */
void journal_list_files(const char *folder, Strings *paths);
/* Whether they are edits to a geometry file. */
bool unsaved_edits_are_to_rig(const UnsavedEdits *edits);
/* A document to recover them into, for a file that is missing or damaged. A damaged one gets the
 * text that the journal last saw in it. `target` may be NULL. */
Document *unsaved_edits_open(const UnsavedEdits *edits, const char *path, const Target *target,
                             Error *error);
void unsaved_edits_free(UnsavedEdits *edits);

#endif
