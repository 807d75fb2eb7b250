/* What commands have said, from the session's notes to the lines above the footer. */
#include "messages.h"

#include "layout.h"
#include "overlay.h"
#include "overlays/pager.h"
#include "panes/footer.h"
#include "styles.h"

/* More notes than this go to a pager. */
enum { MOST_MESSAGES = 5 };
enum { MOST_MESSAGE_LINES = 8 };

void editor_say(Editor *editor, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(editor->session->notes, buffer_take(&text));
}

void editor_show_notes(Editor *editor)
{
    Strings *notes = &editor->session->notes;
    if (notes->count > MOST_MESSAGES && !editor->overlay)
        pager_open(editor, "Messages", notes);
    else
        for (size_t i = 0; i < notes->count; i++)
            strings_add(&editor->messages->lines, notes->items[i]);
    strings_free(notes);
}

void messages_clear(Messages *messages)
{
    strings_free(&messages->lines);
    messages->last_is_error = false;
}

/* Messages end on the footer's first line, or above it if a prompt or a finding has that line.
 * They grow upward over the panes. */
void messages_draw(const Editor *editor, Area screen)
{
    if (editor->messages->lines.count == 0)
        return;
    const bool footer_taken =
        editor->overlay ? editor->overlay->cover == COVERS_FOOTER : footer_finding(editor) != NULL;
    const int bottom = screen.height - (footer_taken ? FOOTER_LINES : 1);
    Strings lines = {0};
    size_t error_from = 0;
    for (size_t i = 0; i < editor->messages->lines.count; i++) {
        error_from = lines.count;
        area_wrap(screen, editor->messages->lines.items[i], screen.width, &lines);
    }
    const int shown = min_int((int)lines.count, MOST_MESSAGE_LINES);
    const Area area = area_part(screen, 0, bottom - shown, screen.width, shown);
    area_fill(area, ' ', STYLE_PLAIN);
    for (int y = 0; y < shown; y++)
        area_text(area, 0, y,
                  editor->messages->last_is_error && (size_t)y >= error_from ? STYLE_ERROR
                                                                             : STYLE_WARNING,
                  lines.items[y]);
    strings_free(&lines);
}
