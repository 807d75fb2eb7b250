/* Writes a batch of splices as a record, and reads one back. A record is the line "change COUNT",
 * and then for each splice the line "START END LENGTH", that many bytes, and a line end. A record
 * may have been cut short by a crash, so the reader checks every part of it. */
#include "keybone/base/splice.h"

#include "keybone/base/text.h"

#include <string.h>

bool reader_take_word(ByteReader *reader, const char *word)
{
    const size_t length = strlen(word);
    if ((size_t)(reader->end - reader->at) < length || memcmp(reader->at, word, length) != 0)
        return false;
    reader->at += length;
    return true;
}

bool reader_take_count(ByteReader *reader, size_t *count)
{
    /* Another digit cannot overflow a count below this. A longer count fails for lack of an end. */
    static const size_t COUNT_LIMIT = SIZE_MAX / 20;
    const char *start = reader->at;
    *count = 0;
    while (reader->at < reader->end && is_digit(*reader->at) && *count < COUNT_LIMIT) {
        *count = *count * 10 + (size_t)(*reader->at - '0');
        reader->at++;
    }
    if (reader->at == start)
        return false;
    return reader_take_word(reader, " ") || reader_take_word(reader, "\n");
}

bool reader_take_bytes(ByteReader *reader, size_t length, const char **bytes)
{
    if ((size_t)(reader->end - reader->at) < length)
        return false;
    *bytes = reader->at;
    reader->at += length;
    return reader_take_word(reader, "\n");
}

void splices_record(const Splices *splices, Buffer *out)
{
    buffer_printf(out, "change %zu\n", splices->list.count);
    ARRAY_EACH (const Splice, splice, splices->list) {
        buffer_printf(out, "%zu %zu %zu\n", splice->start, splice->end, splice->text_length);
        buffer_append(out, buffer_text(&splices->texts) + splice->text_start, splice->text_length);
        buffer_add_char(out, '\n');
    }
}

/* Reads one splice, whose text is left at `bytes`. */
static bool read_splice(ByteReader *reader, Splice *splice, const char **bytes)
{
    return reader_take_count(reader, &splice->start) && reader_take_count(reader, &splice->end) &&
           reader_take_count(reader, &splice->text_length) &&
           reader_take_bytes(reader, splice->text_length, bytes);
}

/* Reads a record for a text of `length` bytes, and sets `length` to that of the result. If the
 * record is incomplete or does not fit, `reader` and `length` stay as they were. `splices` may be
 * NULL. */
static bool read_record(ByteReader *reader, size_t *length, Splices *splices)
{
    ByteReader ahead = *reader;
    size_t count = 0;
    if (!reader_take_word(&ahead, "change ") || !reader_take_count(&ahead, &count))
        return false;
    size_t previous_end = 0;
    size_t new_length = *length;
    for (size_t i = 0; i < count; i++) {
        Splice splice = {0};
        const char *bytes = NULL;
        if (!read_splice(&ahead, &splice, &bytes))
            return false;
        const bool fits =
            previous_end <= splice.start && splice.start <= splice.end && splice.end <= *length;
        if (!fits)
            return false;
        if (splices)
            splices_add(splices, splice.start, splice.end, bytes, splice.text_length);
        new_length = new_length - (splice.end - splice.start) + splice.text_length;
        previous_end = splice.end;
    }
    *reader = ahead;
    *length = new_length;
    return true;
}

bool splices_skip_record(ByteReader *reader, size_t *length)
{
    return read_record(reader, length, NULL);
}

bool splices_replay_record(ByteReader *reader, Buffer *text)
{
    Splices splices = {0};
    size_t length = text->length;
    const bool read = read_record(reader, &length, &splices);
    if (read)
        splices_apply(&splices, text, NULL);
    splices_free(&splices);
    return read;
}
