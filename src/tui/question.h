/* A question on the bottom lines, answered with one letter. */
#ifndef KEYBONE_TUI_QUESTION_H
#define KEYBONE_TUI_QUESTION_H

#include <stddef.h>

struct Editor;

typedef struct {
    char letter;
    const char *label;
    const char *command;
} Answer;

/* Esc backs out. The answers are copied. */
void question_open(struct Editor *editor, const char *text, const Answer *answers, size_t count);
/* The same, for a question that no key of the user's led to, such as the offer to recover. */
void question_interrupt(struct Editor *editor, const char *text, const Answer *answers,
                        size_t count);

#endif
