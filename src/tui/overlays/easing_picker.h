/* A grid of easings, for the way to the selected keys. */
#ifndef KEYBONE_TUI_EASING_PICKER_H
#define KEYBONE_TUI_EASING_PICKER_H

#include "../editor.h"

void easing_picker_open(Editor *editor);

#endif
