/* Splits text into rows and cells. A cell in double quotes may hold separators and line ends, and
 * two quotes in it stand for one. A row ends in LF, CRLF or CR. */
#include "keybone/base/csv.h"

#include "keybone/base/text.h"

#include <stdio.h>
#include <string.h>

/* `at` is on the opening quote. Returns what follows the closing one, or NULL if there is none. */
static const char *read_quoted(const char *at, Buffer *cell)
{
    for (at++; *at; at++) {
        if (*at == '"') {
            at++;
            if (*at != '"')
                return at;
        }
        buffer_add_char(cell, *at);
    }
    return NULL;
}

/* Returns where the cell ends, or NULL if its quote is not closed. */
static const char *read_cell(const char *at, char separator, Buffer *cell)
{
    const char ends[] = {'\r', '\n', separator, '\0'};
    buffer_truncate(cell, 0);
    at += strspn(at, " ");
    if (*at == '"')
        at = read_quoted(at, cell);
    if (!at)
        return NULL;
    const size_t length = strcspn(at, ends);
    buffer_append(cell, at, length);
    return at + length;
}

static const char NO_BREAK_SPACE[] = "\xC2\xA0";

/* The length in bytes of the space that the text starts with, or 0. */
static size_t leading_space(const char *text)
{
    if (is_space(*text))
        return 1;
    return text_starts_with(text, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : 0;
}

static const char *trimmed(Arena *arena, const char *text)
{
    while (leading_space(text) > 0)
        text += leading_space(text);
    size_t length = 0;
    for (size_t i = 0; text[i];) {
        const size_t space = leading_space(text + i);
        if (space > 0) {
            i += space;
        } else {
            i++;
            length = i;
        }
    }
    return length > 0 ? arena_strndup(arena, text, length) : "";
}

/* Empty cells at the end are left out, and so is a row that has no others. */
static void add_row(Arena *arena, Csv *csv, const CsvCell *cells, size_t count, size_t number)
{
    while (count > 0 && !*cells[count - 1].text)
        count--;
    if (count > 0)
        ARRAY_PUSH(csv->rows,
                   (CsvRow){arena_copy(arena, cells, count, sizeof *cells), count, number});
}

Csv csv_split(Arena *arena, const char *text, char separator)
{
    Csv csv = {.open_quote = NOT_FOUND};
    ARRAY(CsvCell) cells = {0};
    Buffer cell = {0};
    size_t number = 1;
    for (const char *at = text + text_bom_length(text);; at++) {
        const size_t offset = (size_t)(at - text);
        at = read_cell(at, separator, &cell);
        if (!at) {
            csv.open_quote = offset;
            break;
        }
        ARRAY_PUSH(cells, (CsvCell){trimmed(arena, buffer_text(&cell)), offset});
        if (*at && *at == separator)
            continue;
        add_row(arena, &csv, cells.items, cells.count, number);
        number++;
        cells.count = 0;
        if (text_starts_with(at, "\r\n"))
            at++;
        if (!*at)
            break;
    }
    ARRAY_FREE(cells);
    buffer_free(&cell);
    return csv;
}

CellName csv_cell_name(const CsvRow *row, size_t column)
{
    enum { LETTERS = 26 };
    char letters[8] = {0};
    size_t start = sizeof letters - 1;
    for (size_t left = column + 1; left > 0 && start > 0; left = (left - 1) / LETTERS)
        letters[--start] = (char)('A' + (left - 1) % LETTERS);
    CellName name;
    snprintf(name.text, sizeof name.text, "%s%zu", letters + start, row->number);
    return name;
}
