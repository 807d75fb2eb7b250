/* The bottom lines: the finding at the cursor, and the keys that are most useful there. */
#ifndef KEYBONE_TUI_FOOTER_H
#define KEYBONE_TUI_FOOTER_H

#include "../editor.h"

#include "keybone/check/check.h"

/* The error or warning that stands on the footer's first line, or NULL. */
const Finding *footer_finding(const Editor *editor);

#endif
