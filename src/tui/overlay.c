/* Opens and closes the overlay. */
#include "overlay.h"

void editor_close_overlay(Editor *editor)
{
    if (editor->overlay)
        editor->overlay->release(editor->overlay_state);
    editor->overlay = NULL;
    editor->overlay_state = NULL;
}

void editor_open_overlay(Editor *editor, const OverlayKind *kind, void *state)
{
    editor_close_overlay(editor);
    editor->overlay = kind;
    editor->overlay_state = state;
}

bool overlay_covers_all(const Editor *editor)
{
    return editor->overlay && editor->overlay->cover == COVERS_ALL;
}
