/* The prompt on which a command is typed. */
#ifndef KEYBONE_TUI_COMMAND_PROMPT_H
#define KEYBONE_TUI_COMMAND_PROMPT_H

#include "../editor.h"

/* `text` is what the line starts with, and may be "". After "new " comes the prefix that the
 * file's clips share, such as "animation.wolf.". */
void command_prompt_open(Editor *editor, const char *text);

#endif
