#include "keybone/term/keys.h"

#include "keybone/base/text.h"

#include <string.h>

static const struct {
    KeyPress press;
    const char *name;
} NAMES[] = {
    {' ', "Space"},
    {PRESS_TAB, "Tab"},
    {PRESS_ENTER, "Enter"},
    {PRESS_ESCAPE, "Esc"},
    {PRESS_BACKSPACE, "Backspace"},
    {PRESS_UP, "Up"},
    {PRESS_DOWN, "Down"},
    {PRESS_LEFT, "Left"},
    {PRESS_RIGHT, "Right"},
    {PRESS_SHIFT_UP, "Shift+Up"},
    {PRESS_SHIFT_DOWN, "Shift+Down"},
    {PRESS_SHIFT_LEFT, "Shift+Left"},
    {PRESS_SHIFT_RIGHT, "Shift+Right"},
    {PRESS_HOME, "Home"},
    {PRESS_END, "End"},
    {PRESS_PAGE_UP, "PgUp"},
    {PRESS_PAGE_DOWN, "PgDn"},
    {PRESS_DELETE, "Del"},
    {PRESS_INSERT, "Ins"},
    {PRESS_BACK_TAB, "Shift+Tab"},
};

bool press_is_text(KeyPress press)
{
    return press >= ' ' && press != PRESS_BACKSPACE && press < PRESS_UP;
}

void press_add_name(Buffer *out, KeyPress press)
{
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (NAMES[i].press == press) {
            buffer_add(out, NAMES[i].name);
            return;
        }
    }
    if (press >= PRESS_F1)
        buffer_printf(out, "F%u", press - PRESS_F1 + 1);
    else if (press < ' ')
        buffer_printf(out, "Ctrl+%c", (char)(press + 'A' - 1));
    else
        utf8_encode(out, press);
}

KeyPress press_from_name(const char *name)
{
    const char *at = name;
    const uint32_t code = *name ? utf8_decode(&at, name + strlen(name)) : UTF8_INVALID;
    if (code != UTF8_INVALID && !*at)
        return press_is_text(code) ? code : PRESS_NONE;
    for (KeyPress press = 1; press < PRESS_RESIZE;
         press = press == PRESS_BACKSPACE ? PRESS_UP : press + 1) {
        Buffer own = {0};
        press_add_name(&own, press);
        const bool same = text_equal_folded(own.data, name);
        buffer_free(&own);
        if (same)
            return press;
    }
    return PRESS_NONE;
}
