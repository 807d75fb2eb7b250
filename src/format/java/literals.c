#include "literals.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

/* The smallest float is about 1e-45. */
enum { MOST_DECIMALS = 46 };
enum { REPLACEMENT_CHARACTER = 0xFFFD, FIRST_OF_TWO_UNITS = 0x10000 };

/* How json_string holds the character 0. */
static const char ENCODED_ZERO[] = "\xC0\x80";

void java_add_decimal(Buffer *out, float number)
{
    const size_t start = out->length;
    const double without_negative_zero = number == 0 ? 0 : (double)number;
    for (int decimals = 1; decimals <= MOST_DECIMALS; decimals++) {
        buffer_truncate(out, start);
        buffer_printf(out, "%.*f", decimals, without_negative_zero);
        if (strtof(out->data + start, NULL) == number)
            return;
    }
}

/* javac turns a Unicode escape into its character before it reads anything else, so one for a line
 * end or a quote would end the literal. Those get the escapes that it reads later. */
static void add_character(Buffer *out, uint32_t code)
{
    if (code == '"' || code == '\\') {
        buffer_printf(out, "\\%c", (char)code);
    } else if (code < ' ' || code == 0x7F) {
        buffer_printf(out, "\\%03o", code);
    } else if (code < 0x80) {
        buffer_add_char(out, (char)code);
    } else if (code < FIRST_OF_TWO_UNITS) {
        buffer_printf(out, "\\u%04x", code);
    } else {
        const uint32_t offset = code - FIRST_OF_TWO_UNITS;
        buffer_printf(out, "\\u%04x\\u%04x", 0xD800 + (offset >> 10), 0xDC00 + (offset & 0x3FF));
    }
}

void java_add_string(Buffer *out, const char *text)
{
    const char *end = text + strlen(text);
    buffer_add_char(out, '"');
    while (text < end) {
        uint32_t code = 0;
        if (text_starts_with(text, ENCODED_ZERO))
            text += strlen(ENCODED_ZERO);
        else
            code = utf8_decode(&text, end);
        add_character(out, code == UTF8_INVALID ? REPLACEMENT_CHARACTER : code);
    }
    buffer_add_char(out, '"');
}
