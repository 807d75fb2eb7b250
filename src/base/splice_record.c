/* Splices written down: "change COUNT\n", and for each "START END LENGTH\nBYTES\n". */
#include "keybone/base/splice.h"

#include "keybone/base/text.h"

#include <string.h>

bool reader_take_word(ByteReader *reader, const char *word)
{
    const size_t length = strlen(word);
    const bool there =
        (size_t)(reader->end - reader->at) >= length && memcmp(reader->at, word, length) == 0;
    reader->at += there ? length : 0;
    return there;
}

bool reader_take_count(ByteReader *reader, size_t *count)
{
    const char *start = reader->at;
    for (*count = 0; reader->at < reader->end && is_digit(*reader->at) && *count < SIZE_MAX / 20;
         reader->at++)
        *count = *count * 10 + (size_t)(*reader->at - '0');
    return reader->at > start && (reader_take_word(reader, " ") || reader_take_word(reader, "\n"));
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

/* The reader stays where it was unless the record is whole and fits a text of that length. */
static bool read_record(ByteReader *reader, size_t *length, Splices *splices)
{
    ByteReader ahead = *reader;
    size_t count = 0;
    size_t reached = 0;
    size_t after = *length;
    if (!reader_take_word(&ahead, "change ") || !reader_take_count(&ahead, &count))
        return false;
    for (; count > 0; count--) {
        size_t start = 0;
        size_t end = 0;
        size_t added = 0;
        const char *bytes = NULL;
        if (!reader_take_count(&ahead, &start) || !reader_take_count(&ahead, &end) ||
            !reader_take_count(&ahead, &added) || !reader_take_bytes(&ahead, added, &bytes) ||
            start < reached || end < start || end > *length)
            return false;
        if (splices)
            splices_add(splices, start, end, bytes, added);
        after += added - (end - start);
        reached = end;
    }
    *reader = ahead;
    *length = after;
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
