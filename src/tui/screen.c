/* Draws one frame: the panes, then the messages over them, then the overlay. */
#include "screen.h"

#include "cursor.h"
#include "layout.h"
#include "messages.h"
#include "overlay.h"
#include "pane.h"
#include "panes/footer.h"
#include "stage_view.h"
#include "styles.h"

/* Counts the lines at the bottom that hold the hints, and a prompt or a finding. */
static int footer_lines_taken(const Editor *editor, Area screen)
{
    if (editor->overlay)
        return editor->overlay->cover == COVERS_FOOTER ? FOOTER_LINES : 1;
    return 1 + footer_finding_lines(editor, screen);
}

enum { LEAST_WIDTH = 40, LEAST_HEIGHT = 12 };

bool screen_is_too_small(int width, int height)
{
    return width < LEAST_WIDTH || height < LEAST_HEIGHT;
}

void screen_draw(Editor *editor, Area screen)
{
    if (screen_is_too_small(screen.width, screen.height)) {
        if (editor->overlay && editor->overlay->cover == COVERS_FOOTER && screen.height > 2)
            editor->overlay->draw(editor, editor->overlay_state, screen);
        area_printf(screen, 0, 0, STYLE_STRONG, "Too small: needs %dx%d", LEAST_WIDTH,
                    LEAST_HEIGHT);
        return;
    }
    if (!stage_view_fills_screen(editor))
        cursor_to_selection(editor);
    panes_draw(editor, screen);
    if (!editor->messages->above_overlay)
        messages_draw(editor, screen, footer_lines_taken(editor, screen));
    if (editor->overlay)
        editor->overlay->draw(editor, editor->overlay_state, screen);
    if (editor->messages->above_overlay)
        messages_draw(editor, screen, footer_lines_taken(editor, screen));
}
