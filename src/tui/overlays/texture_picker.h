/* The list of the images that the rig may be painted with. */
#ifndef KEYBONE_TUI_TEXTURE_PICKER_H
#define KEYBONE_TUI_TEXTURE_PICKER_H

#include "../editor.h"

/* It fails if there is no rig, or no image to list. */
bool texture_picker_open(Editor *editor, Error *error);

#endif
