/* The inspector's table of values. Only inspector.c uses it; other files use inspector.h. */
#ifndef KEYBONE_TUI_INSPECTOR_FIELDS_H
#define KEYBONE_TUI_INSPECTOR_FIELDS_H

#include "../editor.h"

/* The table has the axes' names, and then a line for each side of a key. */
enum { FIELD_TABLE_LINES = 3 };

/* The key that the inspector shows. It is NULL between keys, and while the clip plays. */
const Key *fields_key(const Editor *editor);
void fields_draw(Editor *editor, Area table);
/* Shows the source of the current field, if that is Molang. */
void fields_draw_molang(const Editor *editor, Area line);
/* Chooses the field at a place in the table, or edits it if it is already chosen. */
void fields_click(Editor *editor, int table_width, int x, int y);

/* In inspector_world.c: shows where the cursor's bone is, and how high above the ground. */
void inspector_draw_world(Editor *editor, Area line);

#endif
