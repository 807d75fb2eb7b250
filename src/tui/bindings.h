/* Which command each key runs. */
#ifndef KEYBONE_TUI_BINDINGS_H
#define KEYBONE_TUI_BINDINGS_H

#include "editor.h"

/* In pose mode and handle mode, the mode's own keys hide the usual ones. Any others still work
 * there. */
typedef enum { KEYS_USUAL, KEYS_POSE_MODE, KEYS_HANDLE_MODE } KeyLayer;

typedef struct {
    KeyPress press;
    char *command;
    const char *help; /* NULL for its command's */
    bool by_user;
    KeyLayer layer;
} Binding;

struct Bindings {
    ARRAY(Binding) list;
    unsigned typed_count; /* the number that was typed before a key, or 0 */
};

/* They start as the defaults. */
Bindings *bindings_create(void);
/* A command of NULL unbinds the key. */
void bindings_set(Editor *editor, KeyLayer layer, KeyPress press, const char *command);
/* What the key runs in the present mode; NULL if it is not bound. */
const char *bindings_command(const Editor *editor, KeyPress press);
/* Adds the name of the first key that now runs exactly this command; false if none does. */
bool bindings_add_key_name(const Editor *editor, const char *command, Buffer *out);
void bindings_free(Bindings *bindings);

#endif
