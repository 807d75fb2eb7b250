/* A form for the clip's length, loop mode and properties. */
#ifndef KEYBONE_TUI_PROPERTIES_FORM_H
#define KEYBONE_TUI_PROPERTIES_FORM_H

#include "../editor.h"

void properties_form_open(Editor *editor);

#endif
