/* The steps that the lists and the prompts share. */
#include "common.h"

#include "../layout.h"
#include "../overlay.h"
#include "../styles.h"

#include <stdlib.h>
#include <string.h>

Area overlay_clear_body(Area screen)
{
    const int height = screen.height - HEADER_LINES - FOOTER_LINES;
    const Area body = area_part(screen, 0, HEADER_LINES, screen.width, height);
    area_fill(body, ' ', STYLE_PLAIN);
    return body;
}

void overlay_draw_marker(Area list, int y, bool chosen)
{
    area_put(list, 0, y, chosen ? '>' : ' ', STYLE_KEY);
}

Style overlay_item_style(bool chosen)
{
    return chosen ? STYLE_CURSOR : STYLE_PLAIN;
}

void overlay_draw_words(Area area, int x, int y, Style style, const char *sentence)
{
    const int room = area.width - x;
    if (area_text_width(area, sentence) <= room) {
        area_text(area, x, y, style, sentence);
        return;
    }
    const char *ellipsis = area.canvas->unicode ? "\u2026" : "...";
    const int room_for_words = room - area_text_width(area, ellipsis);
    char *words = mem_strdup(sentence);
    for (char *space = strrchr(words, ' '); space; space = strrchr(words, ' ')) {
        *space = '\0';
        if (area_text_width(area, words) <= room_for_words) {
            area_printf(area, x, y, style, "%s%s", words, ellipsis);
            break;
        }
    }
    free(words);
}

Area overlay_draw_prompt(Area screen, const char *label, const LineEdit *line)
{
    const Area footer = layout_footer(screen);
    area_fill(footer, ' ', STYLE_PLAIN);
    const int x = area_text_fitted(footer, 0, 1, footer.width / 2, STYLE_STRONG, label);
    line_draw(line, area_part(footer, x, 1, footer.width - x, 1));
    return area_part(footer, 0, 0, footer.width, 1);
}

void overlay_close_and_run(Editor *editor, const char *command)
{
    char *copy = mem_strdup(command);
    editor_close_overlay(editor);
    editor_run(editor, copy);
    free(copy);
}
