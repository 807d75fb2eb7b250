/* A list of the clips of every open file. */
#ifndef KEYBONE_TUI_CLIP_LIST_H
#define KEYBONE_TUI_CLIP_LIST_H

#include "../editor.h"

/* False if there is no clip to list. */
bool clip_list_open(Editor *editor);
bool clip_list_is_open(const Editor *editor);
/* If it is open, lists the clips again and keeps the search and the choice. */
void clip_list_refresh(Editor *editor);

#endif
