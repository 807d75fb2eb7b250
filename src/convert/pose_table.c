/* Reads a table of poses as a spreadsheet saves it: a header of bones, and a row of numbers for
 * each pose. The separator, the header's row and the decimal mark are worked out from the table
 * itself. Whatever could be read in two ways is refused, and the message names the cell. */
#include "pose_table.h"

#include "keybone/base/csv.h"
#include "keybone/base/encoding.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>
#include <string.h>

enum { CELL_LIMIT = 1000000 };

typedef struct {
    Arena *arena;
    const char *path;
    Buffer text;
    Csv csv;
    char separator;
    size_t header;                       /* the index of its row in `csv` */
    bool decimal_commas, decimal_points; /* some cell can only be read with one */
    PoseTable *table;
    Strings *notes;
    Error *error;
} Reader;

/* A row may be shorter than the header. Its missing cells are empty. */
static const char *cell_text(const CsvRow *row, size_t place)
{
    return place < row->count ? row->cells[place].text : "";
}

/* Adds the cell's name and place to the error that has been set. */
static bool fail_at(const Reader *reader, const CsvRow *row, size_t column)
{
    error_prefix(reader->error, "cell %s: ", csv_cell_name(row, column).text);
    error_locate(reader->error, reader->path, reader->text.data, reader->text.length,
                 row->cells[column < row->count ? column : row->count - 1].offset);
    return false;
}

#define FAIL(reader, row, column, ...)                                                             \
    (error_set((reader)->error, ERROR_INPUT, __VA_ARGS__), fail_at(reader, row, column))

/* Whether this character, which is not a number's first, parts thousands. It must stand between a
 * digit and a group of three. A space then always does, as in "1 500". A comma or a point does only
 * if the other one follows as the decimal mark, as in "1,500.0". */
static bool parts_thousands(const char *mark)
{
    const bool before_group =
        strchr(" ,.", *mark) && is_digit(mark[-1]) && strspn(mark + 1, "0123456789") == 3;
    if (!before_group)
        return false;
    const char other_mark = *mark == ',' ? '.' : ',';
    return *mark == ' ' || strchr(mark, other_mark);
}

/* Reads a number as people type it: with a typographic minus, a decimal comma, marks between
 * thousands, and a degree sign (in UTF-8 or Windows-1252) or Java's F at the end. */
static bool read_numeral(const char *text, double *value)
{
    static const char minus_sign[] = "\xE2\x88\x92";
    static const char *const suffixes[] = {"\xC2\xB0", "\xB0", "F", "f", NULL};
    Buffer plain = {0};
    if (text_starts_with(text, minus_sign)) {
        buffer_add_char(&plain, '-');
        text += strlen(minus_sign);
    }
    for (const char *at = text; *at && !text_is_one_of(at, suffixes); at++)
        if (at == text || !parts_thousands(at))
            buffer_add_char(&plain, (char)(*at == ',' ? '.' : *at));
    const bool read = number_parse(buffer_text(&plain), value);
    buffer_free(&plain);
    return read;
}

/* Whether the mark could be a decimal one or could part thousands, as in "1,500". */
static bool may_be_grouped(const char *text, char mark)
{
    const char *digits = text + strcspn(text, "0123456789");
    const size_t lead = strspn(digits, "0123456789");
    const bool could_be_first_group = lead >= 1 && lead <= 3 && digits[0] != '0';
    if (!could_be_first_group || digits[lead] != mark)
        return false;
    return !parts_thousands(digits + lead) && strspn(digits + lead + 1, "0123456789") == 3;
}

/* As in #N/A and #REF!, which stand where a number should. */
static bool is_formula_error(const char *text)
{
    return text[0] == '#' && is_upper(text[1]) && strpbrk(text, "/!?");
}

typedef struct {
    size_t filled, numerals;
} CellCounts;

static CellCounts count_cells(const CsvRow *row)
{
    CellCounts counts = {0};
    for (size_t i = 0; i < row->count; i++) {
        const char *text = row->cells[i].text;
        double value = 0;
        if (*text)
            counts.filled++;
        if (read_numeral(text, &value) || is_formula_error(text))
            counts.numerals++;
    }
    return counts;
}

/* The header is the row above the first later row that is at least half numbers. Returns NOT_FOUND
 * if there is no such row, or if the table starts with nothing but numbers. */
static size_t find_header(const Csv *csv)
{
    for (size_t i = 0; i < csv->rows.count; i++) {
        const CellCounts counts = count_cells(&csv->rows.items[i]);
        if (i == 0 && counts.numerals == counts.filled)
            return NOT_FOUND;
        if (i > 0 && counts.numerals * 2 >= counts.filled)
            return i - 1;
    }
    return NOT_FOUND;
}

/* A separator fits if it gives a header of several cells. With a header of one cell, a tab or a
 * semicolon anywhere is enough, but a comma is not, since it may be a decimal one. */
static bool separator_fits(const Reader *reader)
{
    if (reader->header == NOT_FOUND)
        return false;
    if (reader->csv.rows.items[reader->header].count > 1)
        return true;
    const bool is_unambiguous = reader->separator == '\t' || reader->separator == ';';
    return is_unambiguous && strchr(reader->text.data, reader->separator);
}

/* Tries each separator in turn. The last is none at all, for a table of one column. */
static void split(Reader *reader)
{
    static const char separators[] = {'\t', ';', ',', '\0'};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        ARRAY_FREE(reader->csv.rows);
        reader->separator = separators[i];
        reader->csv = csv_split(reader->arena, reader->text.data, separators[i]);
        reader->header = find_header(&reader->csv);
        if (reader->csv.open_quote != NOT_FOUND || separator_fits(reader))
            return;
    }
}

static bool is_caption(const char *name)
{
    static const char *const captions[] = {"#",     "row",   "step",   "pose", "frame",
                                           "index", "time",  "tick",   "name", "label",
                                           "note",  "notes", "comment"};
    for (size_t i = 0; i < COUNT_OF(captions); i++)
        if (text_equal_folded(name, captions[i]))
            return true;
    return false;
}

/* True for a column of remarks, say. A formula's error counts as a number, so that it is reported.
 */
static bool has_no_numbers(const Reader *reader, size_t place)
{
    for (size_t i = reader->header + 1; i < reader->csv.rows.count; i++) {
        const CsvRow *row = &reader->csv.rows.items[i];
        const char *text = cell_text(row, place);
        if (is_formula_error(text) || (strpbrk(text, "0123456789") && !is_letter(text[0])))
            return false;
    }
    return true;
}

/* A table has only the channels that every target plays. */
static ChannelKind channel_in_any_case(const char *name)
{
    for (ChannelKind kind = 0; kind < CHANNEL_BEND; kind++)
        if (text_equal_folded(name, channel_name(kind)))
            return kind;
    return CHANNEL_COUNT;
}

static bool is_axis_name(const char *name)
{
    return strlen(name) == 1 && strchr("xyz", to_lower(*name));
}

/* Fails if the last part of a name, which is no channel, looks like a slip: a wrong axis as in
 * "leg.rotation.w", or a mistyped or shortened channel as in "leg.rot". */
static bool check_last_part(const Reader *reader, const CsvRow *row, size_t place, const char *name,
                            const char *part)
{
    Suggestion suggestion = {.wanted = part};
    for (ChannelKind kind = 0; kind < CHANNEL_BEND; kind++) {
        const char *channel = channel_name(kind);
        if (text_contains_folded(name, arena_printf(reader->arena, ".%s.", channel)))
            return FAIL(reader, row, place, "the axis must be x, y or z, not '%s'", part);
        suggestion_offer(&suggestion, channel);
        if (strlen(part) >= 3 && text_starts_with_folded(channel, part))
            suggestion.best = channel;
    }
    if (suggestion.best)
        return FAIL(reader, row, place, "there is no channel '%s'%s", part,
                    suggestion_text(&suggestion).text);
    return true;
}

/* Reads BONE[.CHANNEL][.AXIS]. A bone's name may hold dots, so the parts are cut off the end. */
static bool read_column(const Reader *reader, const CsvRow *row, PoseColumn *column)
{
    char *name = arena_strdup(reader->arena, row->cells[column->place].text);
    char *dot = strrchr(name, '.');
    column->bone = name;
    if (dot && is_axis_name(dot + 1)) {
        column->axis = (size_t)(to_lower(dot[1]) - 'x');
        *dot = '\0';
        dot = strrchr(name, '.');
    }
    if (dot) {
        const ChannelKind kind = channel_in_any_case(dot + 1);
        if (kind != CHANNEL_COUNT) {
            column->channel = kind;
            *dot = '\0';
        } else if (!check_last_part(reader, row, column->place, name, dot + 1)) {
            return false;
        }
    }
    if (!*name)
        return FAIL(reader, row, column->place, "the column names no bone");
    return true;
}

/* Whether the cell looks like the lower half of a header, with the bones in the row above. */
static bool is_subheading(const Reader *reader, const char *name)
{
    const bool has_cells_above =
        reader->header > 0 && reader->csv.rows.items[reader->header - 1].count > 1;
    return has_cells_above && (channel_in_any_case(name) != CHANNEL_COUNT || is_axis_name(name));
}

/* `seen` has the places of the earlier columns, by bone, channel and axis. */
static bool read_header_cell(const Reader *reader, const CsvRow *row, size_t place, NameIndex *seen)
{
    const char *name = row->cells[place].text;
    if (!*name)
        return true;
    if (is_caption(name) || has_no_numbers(reader, place)) {
        strings_printf(reader->notes, "the column '%s' was taken for captions, not a bone", name);
        return true;
    }
    if (is_subheading(reader, name))
        return FAIL(reader, row, place,
                    "the header must be one row, of names like bone.rotation.x");
    PoseColumn column = {.channel = CHANNEL_ROTATION, .axis = 1, .place = place};
    if (!read_column(reader, row, &column))
        return false;
    const char *key =
        arena_printf(reader->arena, "%s.%d.%zu", column.bone, (int)column.channel, column.axis);
    const size_t earlier = names_put(seen, key, place);
    if (earlier != NOT_FOUND)
        return FAIL(reader, row, place, "'%s' is the same axis as in %s", name,
                    csv_cell_name(row, earlier).text);
    ARRAY_PUSH(reader->table->columns, column);
    return true;
}

static bool read_header(const Reader *reader)
{
    const CsvRow *row = &reader->csv.rows.items[reader->header];
    NameIndex seen = {.folded = true};
    bool read = true;
    for (size_t place = 0; read && place < row->count; place++)
        read = read_header_cell(reader, row, place, &seen);
    names_free(&seen);
    if (read && reader->table->columns.count == 0)
        return FAIL(reader, row, 0, "the header names no bone");
    return read;
}

/* Whether the number's last comma or point is this mark, and cannot be one between thousands. */
static bool proves_decimal_mark(const char *text, char mark)
{
    const char *last = strrchr(text, mark);
    return last && !strpbrk(last + 1, ",.") && !may_be_grouped(text, mark);
}

static void learn_decimal_mark(Reader *reader)
{
    double value = 0;
    for (size_t i = reader->header + 1; i < reader->csv.rows.count; i++) {
        const CsvRow *row = &reader->csv.rows.items[i];
        ARRAY_EACH (const PoseColumn, column, reader->table->columns) {
            const char *text = cell_text(row, column->place);
            if (!read_numeral(text, &value))
                continue;
            if (proves_decimal_mark(text, ','))
                reader->decimal_commas = true;
            if (proves_decimal_mark(text, '.'))
                reader->decimal_points = true;
        }
    }
}

/* Whether the rest of the table leaves open if a number such as "1,500" is 1.5 or 1500. With no
 * other evidence, semicolons between the cells speak for decimal commas. */
static bool is_ambiguous(const Reader *reader, const char *text)
{
    if (reader->decimal_commas && reader->decimal_points)
        return may_be_grouped(text, '.') || may_be_grouped(text, ',');
    const bool commas =
        reader->decimal_commas || (reader->separator == ';' && !reader->decimal_points);
    return may_be_grouped(text, commas ? '.' : ',');
}

static bool read_cell(const Reader *reader, const CsvRow *row, size_t place)
{
    const char *text = cell_text(row, place);
    double value = 0;
    if (!*text)
        return FAIL(reader, row, place,
                    "it is empty, which could mean 0 or the value above; write the number");
    if (!read_numeral(text, &value) || fabs(value) > NUMBER_LIMIT)
        return FAIL(reader, row, place, "'%s' is not a number up to a billion", text);
    if (is_ambiguous(reader, text))
        return FAIL(reader, row, place,
                    "'%s' could be %s or %s; write it with fewer or more decimals, or none", text,
                    number_text(value).text, number_text(value * 1000).text);
    ARRAY_PUSH(reader->table->values, value);
    return true;
}

/* Only a first column of captions may be without a header. */
static bool read_row(const Reader *reader, const CsvRow *row)
{
    const CsvRow *header = &reader->csv.rows.items[reader->header];
    const char *advice = "";
    if (reader->separator == ',')
        advice = "; a decimal comma needs quotes round it, or ; between the cells";
    for (size_t place = 1; place < row->count; place++)
        if (*cell_text(row, place) && !*cell_text(header, place))
            return FAIL(reader, row, place, "its column has no header%s", advice);
    ARRAY_EACH (const PoseColumn, column, reader->table->columns)
        if (!read_cell(reader, row, column->place))
            return false;
    reader->table->row_count++;
    return true;
}

/* An .xlsx or .ods file is a zip archive, and an .xls file is a compound document. */
static bool is_workbook(const char *bytes)
{
    return text_starts_with(bytes, "PK\3\4") || text_starts_with(bytes, "\xD0\xCF\x11\xE0");
}

static bool read_table(Reader *reader)
{
    if (is_workbook(reader->text.data))
        return BAD_INPUT(reader->error, "this is not a text table; save the sheet as CSV");
    if (!encoding_decode(reader->path, &reader->text, reader->error))
        return false;
    split(reader);
    if (reader->csv.open_quote != NOT_FOUND) {
        error_set(reader->error, ERROR_INPUT, "a double quote is not closed");
        error_locate(reader->error, reader->path, reader->text.data, reader->text.length,
                     reader->csv.open_quote);
        return false;
    }
    if (reader->header == NOT_FOUND)
        return BAD_INPUT(reader->error,
                         "a table needs a row of bone names, and below it rows of numbers, with "
                         "commas, semicolons or tabs between the cells");
    if (!read_header(reader))
        return false;
    if (reader->csv.rows.count * reader->table->columns.count > CELL_LIMIT)
        return BAD_INPUT(reader->error, "the table has more than the limit of %d cells",
                         CELL_LIMIT);
    for (size_t i = 0; i < reader->header; i++)
        if (!text_starts_with(reader->csv.rows.items[i].cells[0].text, "sep="))
            strings_printf(reader->notes, "row %zu was taken for a title",
                           reader->csv.rows.items[i].number);
    learn_decimal_mark(reader);
    for (size_t i = reader->header + 1; i < reader->csv.rows.count; i++)
        if (!read_row(reader, &reader->csv.rows.items[i]))
            return false;
    return true;
}

bool pose_table_read(Arena *arena, const char *path, const Buffer *text, PoseTable *table,
                     Strings *notes, Error *error)
{
    Reader reader = {.arena = arena, .path = path, .table = table, .notes = notes, .error = error};
    *table = (PoseTable){0};
    buffer_append(&reader.text, buffer_text(text), text->length);
    const bool read = read_table(&reader);
    if (!read)
        error_in_file(error, path);
    ARRAY_FREE(reader.csv.rows);
    buffer_free(&reader.text);
    return read;
}

void pose_table_free(PoseTable *table)
{
    ARRAY_FREE(table->columns);
    ARRAY_FREE(table->values);
}
