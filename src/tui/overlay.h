/* An overlay is a prompt or a list that is drawn over the panes, and takes the keys until it
 * closes. One is open at a time. Each is a file of overlays/, whose state is private to it. */
#ifndef KEYBONE_TUI_OVERLAY_H
#define KEYBONE_TUI_OVERLAY_H

#include "editor.h"

struct OverlayKind {
    void (*draw)(Editor *editor, void *state, Area screen);
    void (*handle)(Editor *editor, void *state, KeyPress press);
    void (*release)(void *state);
    enum { COVERS_FOOTER, COVERS_SHEET, COVERS_ALL } cover;
};

/* Closes the one that is open, and takes the state over. */
void editor_open_overlay(Editor *editor, const OverlayKind *kind, void *state);
void editor_close_overlay(Editor *editor);
bool overlay_covers_all(const Editor *editor);

#endif
