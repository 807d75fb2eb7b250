/* What recovery.c and recovery_offer.c share. */
#ifndef KEYBONE_TUI_RECOVERY_STATE_H
#define KEYBONE_TUI_RECOVERY_STATE_H

#include "recovery.h"

#include "keybone/store/journal.h"

struct Recovery {
    Journals *journals;
    bool failing; /* the journals cannot be written, and the user has been told */

    /* These say how far the search for edits to recover has come. */
    size_t documents_seen;
    unsigned rigs_seen;
    bool pack_seen;
    Strings offered;         /* the journals that the user has been asked about */
    const Document *claimed; /* the last that was marked as open in this editor */
};

/* Syncs the journals at once. A failure is shown, and sets `failing`. */
void recovery_sync(Editor *editor);

#endif
