/* The pane that plots the cursor's channel, in place of the dopesheet or below it. */
#ifndef KEYBONE_TUI_CURVES_H
#define KEYBONE_TUI_CURVES_H

#include "../editor.h"

/* Whether the curves are shown below the dopesheet. `auto` shows them on a large screen. */
typedef enum { CURVES_BESIDE_AUTO, CURVES_BESIDE_ON, CURVES_BESIDE_OFF } CurvesBeside;

void curves_set_beside(Editor *editor, CurvesBeside beside);
/* Whether they stand below the dopesheet on a screen of this size. */
bool curves_are_beside(const Editor *editor, Area screen);
/* Whether a screen of this size has the lines for that. */
bool curves_fit_beside(Area screen);

#endif
