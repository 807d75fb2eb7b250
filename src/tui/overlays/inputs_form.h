/* A form for the variables and queries that the clip, or the stage, reads. */
#ifndef KEYBONE_TUI_INPUTS_FORM_H
#define KEYBONE_TUI_INPUTS_FORM_H

#include "../editor.h"

void inputs_form_open(Editor *editor);

#endif
