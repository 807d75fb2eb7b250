/* Whatever could be read in two ways is refused, with its cell. */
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
    size_t header;                       /* a row */
    bool decimal_commas, decimal_points; /* some cell can only be read with one */
    PoseTable *table;
    Strings *notes;
    Error *error;
} Reader;

static bool fail_at(const Reader *reader, const CsvRow *row, size_t column)
{
    error_prefix(reader->error, "cell %s: ", csv_cell_name(row, column).text);
    error_locate(reader->error, reader->path, reader->text.data, reader->text.length,
                 row->cells[column < row->count ? column : row->count - 1].offset);
    return false;
}

#define FAIL(reader, row, column, ...)                                                             \
    (error_set((reader)->error, ERROR_INPUT, __VA_ARGS__), fail_at(reader, row, column))

/* A space always does, and a comma or a point if the other follows as the decimal mark. */
static bool parts_thousands(const char *mark)
{
    return strchr(" ,.", *mark) && is_digit(mark[-1]) && strspn(mark + 1, "0123456789") == 3 &&
           (*mark == ' ' || strchr(mark, *mark == ',' ? '.' : ','));
}

/* With a plain minus sign and decimal point, and without a degree sign or Java's F. */
static bool read_numeral(const char *text, double *value)
{
    Buffer plain = {0};
    if (text_starts_with(text, "\xE2\x88\x92")) {
        buffer_add_char(&plain, '-');
        text += 3;
    }
    for (const char *start = text;
         *text && !text_is_one_of(text, (const char *const[]){"\xC2\xB0", "\xB0", "F", "f", NULL});
         text++)
        if (text == start || !parts_thousands(text))
            buffer_add_char(&plain, (char)(*text == ',' ? '.' : *text));
    const bool read = number_parse(buffer_text(&plain), value);
    buffer_free(&plain);
    return read;
}

/* As in 1,500, where the mark may part thousands. */
static bool may_be_grouped(const char *text, char mark)
{
    const char *digits = text + strcspn(text, "0123456789");
    const size_t lead = strspn(digits, "0123456789");
    return lead >= 1 && lead <= 3 && digits[0] != '0' && digits[lead] == mark &&
           !parts_thousands(digits + lead) && strspn(digits + lead + 1, "0123456789") == 3;
}

/* As in #N/A and #REF!, which stand where a number should. */
static bool is_formula_error(const char *text)
{
    return text[0] == '#' && is_upper(text[1]) && strpbrk(text, "/!?");
}

static size_t count_numerals(const CsvRow *row, size_t *filled)
{
    size_t count = 0;
    double value = 0;
    *filled = 0;
    for (size_t i = 0; i < row->count; i++) {
        *filled += *row->cells[i].text ? 1 : 0;
        count += read_numeral(row->cells[i].text, &value) || is_formula_error(row->cells[i].text)
                     ? 1
                     : 0;
    }
    return count;
}

/* The row above the first that is at least half numbers; NOT_FOUND if there is none. */
static size_t find_header(const Csv *csv)
{
    for (size_t i = 0; i < csv->rows.count; i++) {
        size_t filled = 0;
        const size_t numerals = count_numerals(&csv->rows.items[i], &filled);
        if (i == 0 ? numerals == filled : numerals * 2 >= filled)
            return i == 0 ? NOT_FOUND : i - 1;
    }
    return NOT_FOUND;
}

/* A comma is tried last, as it may be a decimal one. A table of one column has no separator. */
static void split(Reader *reader)
{
    static const char separators[] = {'\t', ';', ',', '\0'};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        ARRAY_FREE(reader->csv.rows);
        reader->separator = separators[i];
        reader->csv = csv_split(reader->arena, reader->text.data, separators[i]);
        reader->header = find_header(&reader->csv);
        if (reader->csv.open_quote != NOT_FOUND)
            return;
        if (reader->header != NOT_FOUND &&
            (reader->csv.rows.items[reader->header].count > 1 ||
             (separators[i] != ',' && separators[i] && strchr(reader->text.data, separators[i]))))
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

/* Such as a column of remarks. One of errors is still a bone's. */
static bool has_no_numbers(const Reader *reader, size_t place)
{
    for (size_t i = reader->header + 1; i < reader->csv.rows.count; i++) {
        const CsvRow *row = &reader->csv.rows.items[i];
        const char *text = place < row->count ? row->cells[place].text : "";
        if (is_formula_error(text) || (strpbrk(text, "0123456789") && !is_letter(text[0])))
            return false;
    }
    return true;
}

static ChannelKind channel_in_any_case(const char *name)
{
    ChannelKind kind = 0;
    while (kind < CHANNEL_COUNT && !text_equal_folded(name, channel_name(kind)))
        kind++;
    return kind;
}

/* A bone's own name may hold dots, so the parts are taken from the end. */
static bool read_column(const Reader *reader, const CsvRow *row, PoseColumn *column)
{
    char *name = arena_strdup(reader->arena, row->cells[column->place].text);
    char *dot = strrchr(name, '.');
    column->bone = name;
    if (dot && dot[1] && !dot[2] && strchr("xyz", to_lower(dot[1]))) {
        column->axis = (size_t)(to_lower(dot[1]) - 'x');
        *dot = '\0';
        dot = strrchr(name, '.');
    }
    Suggestion suggestion = {.wanted = dot ? dot + 1 : ""};
    for (ChannelKind kind = 0; dot && kind < CHANNEL_COUNT; kind++) {
        if (channel_in_any_case(dot + 1) == CHANNEL_COUNT &&
            text_contains_folded(name, arena_printf(reader->arena, ".%s.", channel_name(kind))))
            return FAIL(reader, row, column->place, "the axis must be x, y or z, not '%s'",
                        dot + 1);
        suggestion_offer(&suggestion, channel_name(kind));
        if (strlen(dot + 1) >= 3 && text_starts_with_folded(channel_name(kind), dot + 1))
            suggestion.best = channel_name(kind);
    }
    if (dot && channel_in_any_case(dot + 1) != CHANNEL_COUNT) {
        column->channel = channel_in_any_case(dot + 1);
        *dot = '\0';
    } else if (dot && suggestion.best) {
        return FAIL(reader, row, column->place, "there is no channel '%s'%s", dot + 1,
                    suggestion_text(&suggestion).text);
    }
    return *name || FAIL(reader, row, column->place, "the column names no bone");
}

static bool read_header(const Reader *reader)
{
    const CsvRow *row = &reader->csv.rows.items[reader->header];
    NameIndex seen = {.folded = true};
    bool read = true;
    for (size_t place = 0; read && place < row->count; place++) {
        const char *name = row->cells[place].text;
        PoseColumn column = {.channel = CHANNEL_ROTATION, .axis = 1, .place = place};
        const bool passed_over = is_caption(name) || has_no_numbers(reader, place);
        if (*name && passed_over)
            strings_printf(reader->notes, "the column '%s' was taken for captions, not a bone",
                           name);
        if (!*name || passed_over)
            continue;
        if (reader->header > 0 && row[-1].count > 1 &&
            (channel_in_any_case(name) != CHANNEL_COUNT || (!name[1] && strchr("xyzXYZ", *name)))) {
            read = FAIL(reader, row, place,
                        "the header must be one row, of names like bone.rotation.x");
            break;
        }
        read = read_column(reader, row, &column);
        const size_t earlier = names_put(
            &seen,
            arena_printf(reader->arena, "%s.%d.%zu", column.bone, (int)column.channel, column.axis),
            place);
        if (read && earlier != NOT_FOUND)
            read = FAIL(reader, row, place, "'%s' is the same axis as in %s", name,
                        csv_cell_name(row, earlier).text);
        ARRAY_PUSH(reader->table->columns, column);
    }
    names_free(&seen);
    return read &&
           (reader->table->columns.count || FAIL(reader, row, 0, "the header names no bone"));
}

static char decimal_mark(const char *text)
{
    char mark = '\0';
    for (text = strpbrk(text, ",."); text; text = strpbrk(text + 1, ",."))
        mark = *text;
    return mark;
}

static void learn_decimal_mark(Reader *reader)
{
    double value = 0;
    for (size_t i = reader->header + 1; i < reader->csv.rows.count; i++) {
        const CsvRow *row = &reader->csv.rows.items[i];
        ARRAY_EACH (const PoseColumn, column, reader->table->columns) {
            const char *text = column->place < row->count ? row->cells[column->place].text : "";
            if (!read_numeral(text, &value))
                continue;
            reader->decimal_commas =
                reader->decimal_commas || (decimal_mark(text) == ',' && !may_be_grouped(text, ','));
            reader->decimal_points =
                reader->decimal_points || (decimal_mark(text) == '.' && !may_be_grouped(text, '.'));
        }
    }
}

static bool read_cell(const Reader *reader, const CsvRow *row, size_t place)
{
    const char *text = place < row->count ? row->cells[place].text : "";
    const bool commas =
        reader->decimal_commas || (reader->separator == ';' && !reader->decimal_points);
    double value = 0;
    if (!*text)
        return FAIL(reader, row, place,
                    "it is empty, which could mean 0 or the value above; write the number");
    if (!read_numeral(text, &value) || fabs(value) > NUMBER_LIMIT)
        return FAIL(reader, row, place, "'%s' is not a number up to a billion", text);
    if (may_be_grouped(text, commas ? '.' : ',') ||
        (reader->decimal_commas && reader->decimal_points && may_be_grouped(text, ',')))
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
    for (size_t place = 1; place < row->count; place++)
        if (*row->cells[place].text && (place >= header->count || !*header->cells[place].text))
            return FAIL(reader, row, place, "its column has no header%s",
                        reader->separator == ','
                            ? "; a decimal comma needs quotes round it, or ; between the cells"
                            : "");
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
