/* Takes the notes that commands leave in the session, and shows them above the footer. */
#include "messages.h"

#include "layout.h"
#include "overlay.h"
#include "overlays/pager.h"
#include "styles.h"

#include "keybone/base/text.h"

#include <string.h>

/* More notes than this go to a pager. */
enum { MOST_MESSAGES = 5 };
/* Once they are wrapped, the messages are cut off after so many lines. */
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

/* Gives false if no line starts so. */
static bool remove_line(Strings *lines, const char *start)
{
    for (size_t i = 0; i < lines->count; i++) {
        if (!text_starts_with(lines->items[i], start))
            continue;
        mem_free(lines->items[i]);
        lines->count--;
        memmove(&lines->items[i], &lines->items[i + 1], (lines->count - i) * sizeof *lines->items);
        return true;
    }
    return false;
}

void editor_withdraw_message(Editor *editor, const char *start)
{
    if (!remove_line(&editor->messages->lines, start))
        remove_line(&editor->session->notes, start);
}

void messages_clear(Messages *messages)
{
    strings_free(&messages->lines);
    messages->last_is_error = false;
    messages->above_overlay = false;
}

/* Messages end on the footer's first line, or above it if that is taken. They grow upward over the
 * panes. */
void messages_draw(const Editor *editor, Area screen, int lines_below)
{
    const Messages *messages = editor->messages;
    if (messages->lines.count == 0)
        return;
    Strings wrapped = {0};
    size_t last_message_start = 0;
    for (size_t i = 0; i < messages->lines.count; i++) {
        last_message_start = wrapped.count;
        area_wrap(screen, messages->lines.items[i], screen.width, &wrapped);
    }
    const int height = min_int((int)wrapped.count, MOST_MESSAGE_LINES);
    const Area area =
        area_part(screen, 0, screen.height - lines_below - height, screen.width, height);
    area_fill(area, ' ', STYLE_PLAIN);
    for (int y = 0; y < height; y++) {
        const bool is_error = messages->last_is_error && (size_t)y >= last_message_start;
        area_text(area, 0, y, is_error ? STYLE_ERROR : STYLE_WARNING, wrapped.items[y]);
    }
    strings_free(&wrapped);
}
