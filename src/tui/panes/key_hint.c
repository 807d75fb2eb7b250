/* Names a hint's keys, with one word for all four arrows. */
#include "key_hint.h"

#include "../bindings.h"
#include "../styles.h"

#include "keybone/base/text.h"

enum { GAP = 2 };

int key_hint_draw(const Editor *editor, Area line, int x, KeyHint hint)
{
    Buffer keys = {0};
    for (size_t i = 0; i < HINT_COMMANDS && hint.commands[i]; i++)
        if (bindings_add_key_name(editor, hint.commands[i], &keys))
            buffer_add_char(&keys, ' ');
    const char *names = buffer_text(&keys);
    if (text_equal(names, "Left Right Up Down "))
        names = "Arrows ";
    else if (text_equal(names, "Shift+Left Shift+Right Shift+Up Shift+Down "))
        names = "Shift+Arrows ";
    const int width = area_text_width(line, names) + area_text_width(line, hint.label);
    if (*names && x + width <= line.width) {
        x = area_text(line, x, 0, STYLE_STRONG, names);
        x = area_text(line, x, 0, STYLE_DIM, hint.label) + GAP;
    }
    buffer_free(&keys);
    return x;
}

void key_hints_draw_footer(const Editor *editor, Area line, const KeyHint *hints, size_t count,
                           const char *leave)
{
    const KeyHint last[] = {{{leave}, "leave"}, {{"help"}, "help"}};
    /* Room is kept for the last hints first. Drawing into an area of no height only measures. */
    int last_width = 0;
    for (size_t i = 0; i < COUNT_OF(last); i++)
        last_width =
            key_hint_draw(editor, area_part(line, 0, 0, line.width, 0), last_width, last[i]);
    const Area room = area_part(line, 0, 0, line.width - last_width, 1);
    int x = 0;
    for (size_t i = 0; i < count; i++)
        x = key_hint_draw(editor, room, x, hints[i]);
    for (size_t i = 0; i < COUNT_OF(last); i++)
        x = key_hint_draw(editor, line, x, last[i]);
}
