/* Tables as spreadsheets save them. */
#ifndef KEYBONE_BASE_CSV_H
#define KEYBONE_BASE_CSV_H

#include "keybone/base/buffer.h"

typedef struct {
    const char *text; /* without its quotes, or space around it */
    size_t offset;
} CsvCell;

typedef struct {
    const CsvCell *cells;
    size_t count;  /* up to the last that is not empty */
    size_t number; /* as a spreadsheet counts it */
} CsvRow;

typedef struct {
    ARRAY(CsvRow) rows; /* none is blank */
    size_t open_quote;  /* the offset of one that is never closed, or NOT_FOUND */
} Csv;

/* The caller frees the array of rows. */
Csv csv_split(Arena *arena, const char *text, char separator);

typedef struct {
    char text[32];
} CellName;

/* As in "C7"; the column counts from 0. */
CellName csv_cell_name(const CsvRow *row, size_t column);

#endif
