/* The styles that the panes and overlays draw in. They are named for their use; styles.c says how
 * each looks. */
#ifndef KEYBONE_TUI_STYLES_H
#define KEYBONE_TUI_STYLES_H

#include "keybone/term/canvas.h"

enum {
    STYLE_PLAIN = CANVAS_PLAIN,
    STYLE_DIM = CANVAS_DIM,
    STYLE_STRONG,
    STYLE_BAR,
    STYLE_CURSOR,
    STYLE_SELECTED,
    STYLE_KEY,
    STYLE_PLAYHEAD,
    STYLE_PLAYHEAD_ON_TEXT,
    STYLE_FALLOFF,
    STYLE_LEFT,
    STYLE_RIGHT,
    STYLE_WARNING,
    STYLE_ERROR,
    STYLE_AXIS_X,
    STYLE_AXIS_Y,
    STYLE_AXIS_Z,
    STYLE_COUNT
};

extern const StyleSheet EDITOR_STYLES;

#endif
