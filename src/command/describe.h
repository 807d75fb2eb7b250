/* Puts a change into words, by comparing the text before it with the text after it. */
#ifndef KEYBONE_COMMAND_DESCRIBE_H
#define KEYBONE_COMMAND_DESCRIBE_H

#include "keybone/edit/session.h"

/* Columns. It leaves room for "Undid: " on a line of 80. */
enum { DESCRIPTION_WIDTH = 72 };

/* Adds a phrase such as "deleted 1 key of head rotation at 0.5 s" for the steps of the history from
 * `first_step` on and the pending one. It adds nothing if they leave every text as it was. */
void describe_steps(const Session *session, size_t first_step, Buffer *out);

/* A phrase that is being written. One that comes out too long is tried again with shorter names. */
typedef struct {
    Buffer text;
    int name_width; /* the most columns that a user's name or value may take */
} Phrase;

void phrase_add_name(Phrase *phrase, const char *name);
/* Cuts the end off a text that is wider than so many columns, and puts "..." there. */
void shorten_to_width(Buffer *text, int width);

/* Both add nothing if they find no difference. The first looks at the bones, and the second at the
 * clip's other members. */
void describe_keys(const Clip *before, const Clip *after, Phrase *phrase);
void describe_members(const Clip *before, const Clip *after, Phrase *phrase);

#endif
