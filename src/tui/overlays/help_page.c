/* An entry starts with its keys, and its command follows the sentence. An entry without keys starts
 * with its command:
 *
 *     x Del              Delete the keys  :delete
 *     :bake [DEGREES]    Turn curves and Molang into linear keys
 */
#include "help_page.h"

#include "../styles.h"

/* Commands are in the colour of the left side, which the help has no other use for. */
enum { STYLE_COMMAND = STYLE_LEFT };

enum { HEAD_COLUMN = 2, SENTENCE_COLUMN = 21, GAP = 2 };

/* In a window narrower than this, every sentence starts on the line below its keys. */
enum { NARROW_WIDTH = 56, NARROW_SENTENCE_COLUMN = 6 };

/* On a wide screen the commands line up in a column, after sentences of this width. */
enum { WIDE_SENTENCE = 78, LEAST_COMMAND_WIDTH = 36 };

/* Where the text that was added last ends. */
typedef struct {
    int x, y;
} Position;

static Position add_wrapped(HelpPage *page, Area area, Position start, int width, Style style,
                            const char *text)
{
    Strings parts = {0};
    area_wrap(area, text, width, &parts);
    Position end = start;
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = arena_strdup(&page->arena, parts.items[i]);
        end = (Position){start.x + area_text_width(area, part), start.y + (int)i};
        ARRAY_PUSH(page->pieces, (HelpPiece){start.x, end.y, style, part});
    }
    page->line_count = max_int(page->line_count, end.y + 1);
    strings_free(&parts);
    return end;
}

static void add_entry(HelpPage *page, Area area, const HelpEntry *entry)
{
    const bool has_keys = *entry->keys != '\0';
    const int indent = area.width < NARROW_WIDTH ? NARROW_SENTENCE_COLUMN : SENTENCE_COLUMN;
    const int command_column = indent + WIDE_SENTENCE + GAP;
    const bool is_wide = area.width >= command_column + LEAST_COMMAND_WIDTH;

    const Position head = {HEAD_COLUMN, page->line_count};
    const char *head_text = has_keys ? entry->keys : entry->command;
    const Position head_end = add_wrapped(page, area, head, area.width - head.x,
                                          has_keys ? STYLE_STRONG : STYLE_COMMAND, head_text);
    const bool head_is_long = head_end.x >= indent || area.width < NARROW_WIDTH;
    const Position sentence = {indent, head_is_long ? head_end.y + 1 : head_end.y};
    const int width = is_wide ? WIDE_SENTENCE : area.width - indent;
    const Position end = add_wrapped(page, area, sentence, width, STYLE_PLAIN, entry->sentence);
    if (!has_keys || *entry->command == '\0')
        return;

    Position command = {end.x + GAP, end.y};
    if (is_wide)
        command = (Position){command_column, sentence.y};
    else if (command.x + area_text_width(area, entry->command) > area.width)
        command = (Position){indent, end.y + 1};
    add_wrapped(page, area, command, area.width - command.x, STYLE_COMMAND, entry->command);
}

void help_page_add(HelpPage *page, Area area, const HelpBook *book)
{
    ARRAY_EACH (const HelpTopic, topic, book->topics) {
        if (page->line_count > 0)
            page->line_count++;
        ARRAY_PUSH(page->headings, page->line_count);
        add_wrapped(page, area, (Position){0, page->line_count}, area.width, STYLE_KEY,
                    topic->title);
        ARRAY_EACH (const HelpEntry, entry, topic->entries)
            add_entry(page, area, entry);
    }
}

void help_page_draw(const HelpPage *page, Area area, int top)
{
    ARRAY_EACH (const HelpPiece, piece, page->pieces)
        if (piece->y >= top && piece->y < top + area.height)
            area_text(area, piece->x, piece->y - top, piece->style, piece->text);
}

void help_page_free(HelpPage *page)
{
    ARRAY_FREE(page->pieces);
    ARRAY_FREE(page->headings);
    arena_free(&page->arena);
}
