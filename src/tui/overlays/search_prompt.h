/* The prompt on which a part of a bone's name is typed, to go to that bone. */
#ifndef KEYBONE_TUI_SEARCH_PROMPT_H
#define KEYBONE_TUI_SEARCH_PROMPT_H

#include "../editor.h"

void search_prompt_open(Editor *editor);

#endif
