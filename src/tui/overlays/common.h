/* What several overlays do in the same way, so that they look and answer alike. */
#ifndef KEYBONE_TUI_OVERLAYS_COMMON_H
#define KEYBONE_TUI_OVERLAYS_COMMON_H

#include "../editor.h"
#include "../widgets/line_edit.h"

/* The text of a list's item starts in this column, after the marker of the chosen one. */
enum { ITEM_INDENT = 2 };

/* Blanks all that lies between the header and the footer, and returns that area. */
Area overlay_clear_body(Area screen);
/* Draws the marker in the first column of a list's line: '>' if the item is chosen. */
void overlay_draw_marker(Area list, int y, bool chosen);
Style overlay_item_style(bool chosen);
/* Draws a sentence on one line. If it does not fit, it ends after a whole word, with an ellipsis.
 */
void overlay_draw_words(Area area, int x, int y, Style style, const char *sentence);

/* Blanks the footer, and draws a label and the typed text on its lower line. It returns the upper
 * line, which is for a hint. */
Area overlay_draw_prompt(Area screen, const char *label, const LineEdit *line);

/* Closes the overlay first, since the command may open another. The command may belong to the
 * overlay's state. */
void overlay_close_and_run(Editor *editor, const char *command);

#endif
