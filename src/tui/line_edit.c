#include "line_edit.h"

#include "keybone/base/text.h"
#include "keybone/term/terminal.h"

#include <stdlib.h>
#include <string.h>

void line_set(LineEdit *line, const char *text, bool offered)
{
    buffer_replace(&line->text, 0, line->text.length, text, strlen(text));
    line->caret = line->text.length;
    line->offered = offered && *text;
}

static size_t character_before(const LineEdit *line)
{
    size_t at = line->caret ? line->caret - 1 : 0;
    while (at > 0 && utf8_continues(line->text.data[at]))
        at--;
    return at;
}

static size_t character_after(const LineEdit *line)
{
    size_t at = line->caret + (line->caret < line->text.length ? 1 : 0);
    while (at < line->text.length && utf8_continues(line->text.data[at]))
        at++;
    return at;
}

static size_t word_before(const LineEdit *line)
{
    size_t at = line->caret;
    while (at > 0 && line->text.data[at - 1] == ' ')
        at--;
    while (at > 0 && line->text.data[at - 1] != ' ')
        at--;
    return at;
}

static void cut(LineEdit *line, size_t start, size_t end)
{
    buffer_replace(&line->text, start, end, "", 0);
    line->caret = start;
}

static void insert(LineEdit *line, KeyPress press)
{
    Buffer character = {0};
    utf8_encode(&character, press);
    buffer_replace(&line->text, line->caret, line->caret, character.data, character.length);
    line->caret += character.length;
    buffer_free(&character);
}

/* A pasted line end must not act as Enter. */
static void paste(LineEdit *line)
{
    const char *at = terminal_pasted();
    const char *end = at + strlen(at);
    while (end > at && is_space(end[-1]))
        end--;
    while (at < end) {
        const uint32_t code = utf8_decode(&at, end);
        const bool breaks = code == '\r' || code == '\n';
        if (breaks && line->holds_commands && line->caret &&
            line->text.data[line->caret - 1] != ' ')
            insert(line, ';');
        if (breaks || code == '\t' || press_is_text(code))
            insert(line, code < ' ' ? ' ' : code);
    }
}

bool line_handle(LineEdit *line, KeyPress press)
{
    if (line->offered && (press_is_text(press) || press == PRESS_PASTE ||
                          press == PRESS_BACKSPACE || press == PRESS_DELETE))
        cut(line, 0, line->text.length);
    switch (press) {
    case PRESS_LEFT:
        line->caret = character_before(line);
        break;
    case PRESS_RIGHT:
        line->caret = character_after(line);
        break;
    case PRESS_HOME:
    case CONTROL('A'):
        line->caret = 0;
        break;
    case PRESS_END:
    case CONTROL('E'):
        line->caret = line->text.length;
        break;
    case PRESS_BACKSPACE:
        cut(line, character_before(line), line->caret);
        break;
    case PRESS_DELETE:
        cut(line, line->caret, character_after(line));
        break;
    case CONTROL('W'):
        cut(line, word_before(line), line->caret);
        break;
    case CONTROL('U'):
        cut(line, 0, line->caret);
        break;
    case CONTROL('K'):
        cut(line, line->caret, line->text.length);
        break;
    case PRESS_PASTE:
        paste(line);
        break;
    default:
        if (!press_is_text(press))
            return false;
        insert(line, press);
    }
    line->offered = false;
    return true;
}

void line_draw(const LineEdit *line, Area area)
{
    char *before = mem_strndup(buffer_text(&line->text), line->caret);
    const int caret = area_text_width(area, before);
    const int hidden = max_int(0, caret - area.width + 1);
    area_text(area, -hidden, 0, line->offered ? STYLE_SELECTED : STYLE_PLAIN,
              buffer_text(&line->text));
    area_place_cursor(area, caret - hidden, 0);
    free(before);
}
