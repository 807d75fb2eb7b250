/* The bottom lines: the finding at the cursor, and the keys that are most useful there. */
#ifndef KEYBONE_TUI_FOOTER_H
#define KEYBONE_TUI_FOOTER_H

#include "../editor.h"

/* How many lines above the hints hold the error or warning at the cursor: 0, 1 or 2. */
int footer_finding_lines(const Editor *editor, Area screen);

#endif
