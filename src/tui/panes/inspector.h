/* The pane that shows the values at the cursor. */
#ifndef KEYBONE_TUI_INSPECTOR_H
#define KEYBONE_TUI_INSPECTOR_H

#include "../editor.h"

/* What stands in a field: its Molang or its number. It lives in the arena. */
const char *inspector_field_text(Editor *editor, Arena *arena, size_t axis, bool pre);

#endif
