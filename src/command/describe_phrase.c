/* Fits names and phrases into the width of the status line. */
#include "describe.h"

#include "keybone/base/text.h"

#include <string.h>

static const char ELLIPSIS[] = "...";

/* A long name loses its start, because names such as animation.player.walk differ at the end. */
void phrase_add_name(Phrase *phrase, const char *name)
{
    enum { MOST_BYTES = 256 };
    const size_t length = strlen(name);
    const size_t skipped = length > MOST_BYTES ? length - MOST_BYTES : 0;
    Buffer escaped = {0};
    text_escape(&escaped, name + skipped, length - skipped);
    const char *shown = buffer_text(&escaped);
    if (text_width(shown) > phrase->name_width) {
        buffer_add(&phrase->text, ELLIPSIS);
        while (utf8_continues(*shown) ||
               text_width(shown) + text_width(ELLIPSIS) > phrase->name_width)
            shown++;
    }
    buffer_add(&phrase->text, shown);
    buffer_free(&escaped);
}

void shorten_to_width(Buffer *text, int width)
{
    if (text_width(buffer_text(text)) <= width)
        return;
    while (text_width(text->data) + text_width(ELLIPSIS) > width) {
        size_t end = text->length - 1;
        while (end > 0 && utf8_continues(text->data[end]))
            end--;
        buffer_truncate(text, end);
    }
    buffer_add(text, ELLIPSIS);
}
