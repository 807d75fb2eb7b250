/* Edits one line of UTF-8 text, with the usual keys of a shell. */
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
    if (line->caret == 0)
        return 0;
    size_t at = line->caret - 1;
    while (at > 0 && utf8_continues(line->text.data[at]))
        at--;
    return at;
}

static size_t character_after(const LineEdit *line)
{
    if (line->caret == line->text.length)
        return line->caret;
    size_t at = line->caret + 1;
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

/* A line end becomes a space, or "; " between commands. The second half of a CR LF comes after that
 * space, and so adds no second ';'. */
static void insert_line_end(LineEdit *line)
{
    const bool follows_word = line->caret > 0 && line->text.data[line->caret - 1] != ' ';
    if (line->holds_commands && follows_word)
        insert(line, ';');
    insert(line, ' ');
}

/* A pasted line end must not act as Enter, and other control characters are left out. */
static void paste(LineEdit *line)
{
    const char *at = terminal_pasted();
    const char *end = at + strlen(at);
    while (end > at && is_space(end[-1]))
        end--;
    while (at < end) {
        const uint32_t code = utf8_decode(&at, end);
        if (code == '\r' || code == '\n')
            insert_line_end(line);
        else if (code == '\t')
            insert(line, ' ');
        else if (press_is_text(code))
            insert(line, code);
    }
}

static bool replaces_suggestion(KeyPress press)
{
    return press_is_text(press) || press == PRESS_PASTE || press == PRESS_BACKSPACE ||
           press == PRESS_DELETE;
}

bool line_handle(LineEdit *line, KeyPress press)
{
    if (line->offered && replaces_suggestion(press))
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
