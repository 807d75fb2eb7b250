/* Draws a name in too little room, so that it can still be told from similar names. */
#ifndef KEYBONE_TUI_SHORT_NAME_H
#define KEYBONE_TUI_SHORT_NAME_H

#include "../styles.h"

typedef ARRAY(const char *) RivalNames;

/* Draws the name on the area's first line, with an ellipsis for each stretch that is left out.
 * Gives the next column. */
int short_name_draw(Area area, Style style, const char *name, const RivalNames *rivals);

#endif
