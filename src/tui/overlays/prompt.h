/* The prompts on the bottom line: for a command, for a bone to find, and for a value. */
#ifndef KEYBONE_TUI_PROMPT_H
#define KEYBONE_TUI_PROMPT_H

#include "../editor.h"

void prompt_open_command(Editor *editor, const char *text);
void prompt_open_search(Editor *editor);
void prompt_open_value(Editor *editor);

#endif
