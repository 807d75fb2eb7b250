/* Keeps unsaved edits in journals, and offers back those that an earlier editor left. */
#ifndef KEYBONE_TUI_RECOVERY_H
#define KEYBONE_TUI_RECOVERY_H

#include "editor.h"

Recovery *recovery_create(void);
/* Looks for edits to recover. It may open a question, unless an overlay is open. */
void recovery_settle(Editor *editor);
void recovery_keep_journal(Editor *editor);
/* Syncs the journals once the user has paused. Gives the milliseconds until that is due, or -1 if
 * there is nothing to sync. */
int recovery_sync_on_pause(Editor *editor);
/* Whether the last attempt to write a journal failed. */
bool recovery_is_failing(const Recovery *recovery);
/* Frees the editor's Recovery. The journals stay if the user did not quit. */
void recovery_finish(Editor *editor);

#endif
