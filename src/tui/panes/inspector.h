/* The pane that shows the values at the cursor. */
#ifndef KEYBONE_TUI_INSPECTOR_H
#define KEYBONE_TUI_INSPECTOR_H

#include "../editor.h"

/* Gives a field's Molang or its number as text to edit. The caller frees only the arena. */
const char *inspector_field_text(Editor *editor, Arena *arena, size_t axis, bool pre);
/* Whether the current field is Molang, whose source then stands on the inspector's last line. */
bool inspector_shows_molang(const Editor *editor);

#endif
