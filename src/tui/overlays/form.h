/* Forms for the clip's properties, and for the variables and queries that it reads. */
#ifndef KEYBONE_TUI_FORM_H
#define KEYBONE_TUI_FORM_H

#include "../editor.h"

void form_open_properties(Editor *editor);
void form_open_inputs(Editor *editor);

#endif
