/* The pairs of a retarget, which can be changed while both figures play. */
#ifndef KEYBONE_TUI_RETARGET_PAIRS_H
#define KEYBONE_TUI_RETARGET_PAIRS_H

#include "../editor.h"

#include "keybone/command/retarget.h"

/* `rig` is named as for the retarget command. */
bool retarget_pairs_open(Editor *editor, const char *rig, RetargetDirection direction,
                         Error *error);

#endif
