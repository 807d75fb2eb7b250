/* What the rules find in the open clip or file, for the other panes to show. */
#ifndef KEYBONE_TUI_FINDINGS_H
#define KEYBONE_TUI_FINDINGS_H

#include "../rows.h"

#include "keybone/check/check.h"

bool findings_are_open(const Editor *editor);
/* Counts the open clip's errors and warnings. */
size_t findings_in_clip(const Editor *editor);
/* Both may give NULL. The current one is the panel's choice, or else the one at the cursor. */
const Finding *findings_at_cursor(const Editor *editor);
const Finding *findings_current(const Editor *editor);
/* Puts a '!' in the row's gutter for each error or warning on it, and another on the key. */
void findings_mark_row(const Editor *editor, const Row *row, Area gutter, Area track);

#endif
