/* What happens around a command: the way back if it fails, and the report of what it did. */
#ifndef KEYBONE_COMMAND_STEP_H
#define KEYBONE_COMMAND_STEP_H

#include "keybone/command/command.h"

/* The session as it was before a command. */
typedef struct {
    Document *document;
    Selection selection;
    size_t notes;      /* how many there were */
    size_t changes;    /* in the pending step */
    size_t steps_done; /* of the history */
} Checkpoint;

Checkpoint checkpoint_take(const Session *session);
/* Takes back the pending changes and the notes that came after it. What undo or redo did stays. */
void checkpoint_restore(const Checkpoint *checkpoint, Session *session);
void checkpoint_free(Checkpoint *checkpoint);

/* Puts a sentence on what the command did before the command's own notes. `label` becomes the words
 * for the pending step, by which undo and redo report it. */
void report_command(Session *session, const Checkpoint *start, bool done, char **label);

#endif
