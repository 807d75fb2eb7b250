/* The copy of the text that `edit-text` hands to the user's own editor. */
#ifndef KEYBONE_TUI_TEXT_COPY_H
#define KEYBONE_TUI_TEXT_COPY_H

#include "editor.h"

TextCopy *text_copy_create(void);
/* The file whose text could not be taken back, or NULL. */
const char *text_copy_path(const TextCopy *copy);
/* The file stays on the disk. */
void text_copy_free(TextCopy *copy);

#endif
