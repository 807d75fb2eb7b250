/* Hands each key, paste and mouse event to the part of the editor that should get it. */
#ifndef KEYBONE_TUI_INPUT_H
#define KEYBONE_TUI_INPUT_H

#include "editor.h"

void input_handle(Editor *editor, KeyPress press);

#endif
