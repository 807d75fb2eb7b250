#include "keybone/base/csv.h"

#include "keybone/base/text.h"

#include <stdio.h>
#include <string.h>

static const char *read_quoted(const char *at, Buffer *cell)
{
    for (at++; *at; at++) {
        if (*at == '"' && *++at != '"')
            return at;
        buffer_add_char(cell, *at);
    }
    return NULL;
}

static const char *trimmed(Arena *arena, const char *text)
{
    static const char no_break_space[] = "\xC2\xA0";
    while (is_space(*text) || text_starts_with(text, no_break_space))
        text += is_space(*text) ? 1 : 2;
    size_t length = strlen(text);
    while (length && (is_space(text[length - 1]) ||
                      (length > 1 && text_starts_with(text + length - 2, no_break_space))))
        length -= is_space(text[length - 1]) ? 1 : 2;
    return length ? arena_strndup(arena, text, length) : "";
}

Csv csv_split(Arena *arena, const char *text, char separator)
{
    const char ends[] = {'\r', '\n', separator, '\0'};
    Csv csv = {.open_quote = NOT_FOUND};
    ARRAY(CsvCell) cells = {0};
    Buffer cell = {0};
    size_t number = 1;
    size_t filled = 0;
    for (const char *at = text + text_bom_length(text);; at++) {
        const size_t offset = (size_t)(at - text);
        buffer_truncate(&cell, 0);
        at += strspn(at, " ");
        at = *at == '"' ? read_quoted(at, &cell) : at;
        if (!at) {
            csv.open_quote = offset;
            break;
        }
        buffer_append(&cell, at, strcspn(at, ends));
        at += strcspn(at, ends);
        ARRAY_PUSH(cells, (CsvCell){trimmed(arena, buffer_text(&cell)), offset});
        filled = *cells.items[cells.count - 1].text ? cells.count : filled;
        if (*at && *at == separator)
            continue;
        if (filled)
            ARRAY_PUSH(csv.rows, (CsvRow){arena_copy(arena, cells.items, filled, sizeof(CsvCell)),
                                          filled, number});
        number++;
        cells.count = filled = 0;
        at += text_starts_with(at, "\r\n") ? 1 : 0;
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
