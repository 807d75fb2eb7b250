/* Only the white space that starts a line changes. Strings are stepped over, since some files have
 * line ends inside them. */
#include "keybone/json/reindent.h"

#include "keybone/base/text.h"
#include "lexical.h"

#include <string.h>

/* `at` is the start of a line. Returns what follows the indentation that has been translated. */
static const char *translate_indent(const char *at, JsonMargin from, JsonMargin to, Buffer *out)
{
    buffer_add(out, to.style->newline);
    if (*at == '\r' || *at == '\n')
        return at;
    buffer_add(out, to.indent);
    if (text_starts_with(at, from.indent))
        at += strlen(from.indent);
    const char *level = from.style->indent;
    for (; *level && text_starts_with(at, level); at += strlen(level))
        buffer_add(out, to.style->indent);
    return at;
}

void json_reindent(const char *text, JsonMargin from, JsonMargin to, Buffer *out)
{
    for (const char *at = text; *at;) {
        if (*at == '\n' || text_starts_with(at, "\r\n")) {
            at = translate_indent(strchr(at, '\n') + 1, from, to, out);
            continue;
        }
        const char *end = *at == '"' ? json_skip_string(at) : json_skip_comment(at);
        if (end == at)
            end += 1 + strcspn(at + 1, "\"/\r\n");
        buffer_append(out, at, (size_t)(end - at));
        at = end;
    }
}
