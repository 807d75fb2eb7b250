/* Looks strings up in the terminal's description. */
#include "terminal_state.h"

#include <stdint.h>

const char *terminal_capability(const char *name)
{
    const char *text = tigetstr(name);
    /* Curses gives -1 for a name that is not that of a string. */
    if (!text || (intptr_t)text == -1)
        return "";
    return text;
}
