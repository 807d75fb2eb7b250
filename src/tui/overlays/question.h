/* A question on the bottom lines, answered with one letter. */
#ifndef KEYBONE_TUI_QUESTION_H
#define KEYBONE_TUI_QUESTION_H

#include "../editor.h"

typedef struct {
    char letter;
    const char *label;
    const char *command;
} Answer;

/* Esc backs out, and so does 'n' unless it is an answer. The text and the answers' commands are
 * copied, but their labels are not. */
void question_open(Editor *editor, const char *text, const Answer *answers, size_t count);
/* The same, for a question that no key of the user's led to, such as the offer to recover. It
 * shows once the typing has paused, and ignores every key that was pressed before it showed. */
void question_interrupt(Editor *editor, const char *text, const Answer *answers, size_t count);
/* Shows such a question when its time has come. Gives the milliseconds until then, or -1 if none is
 * waiting. */
int question_settle(Editor *editor);

#endif
