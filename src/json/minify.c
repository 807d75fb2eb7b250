/* Makes standard JSON small without changing any value. Strings stay as they are, because the
 * spaces in Molang matter to some runtimes. */
#include "lexical.h"

#include "keybone/base/text.h"

#include <string.h>

/* The length of a number without the zeros that end its fraction: that of "1.5" for "1.50", and of
 * "2" for "2.0". */
static size_t shortest_length(const char *number, size_t length)
{
    const bool has_exponent = memchr(number, 'e', length) || memchr(number, 'E', length);
    if (has_exponent || !memchr(number, '.', length))
        return length;
    while (number[length - 1] == '0')
        length--;
    return number[length - 1] == '.' ? length - 1 : length;
}

void json_minify(Buffer *text)
{
    Buffer small = {0};
    for (const char *at = buffer_text(text); *at;) {
        const char *end = at + 1;
        if (*at == '"') {
            end = json_skip_string(at);
            buffer_append(&small, at, (size_t)(end - at));
        } else if (*at == '-' || is_digit(*at)) {
            end = json_skip_number(at);
            buffer_append(&small, at, shortest_length(at, (size_t)(end - at)));
        } else if (!is_space(*at)) {
            buffer_add_char(&small, *at);
        }
        at = end;
    }
    buffer_add_char(&small, '\n');
    buffer_free(text);
    *text = small;
}
