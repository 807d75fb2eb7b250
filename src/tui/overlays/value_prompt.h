/* The prompt on which the value under the cursor is typed. */
#ifndef KEYBONE_TUI_VALUE_PROMPT_H
#define KEYBONE_TUI_VALUE_PROMPT_H

#include "../editor.h"

void value_prompt_open(Editor *editor);

#endif
