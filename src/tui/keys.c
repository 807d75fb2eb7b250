#include "keys.h"

#include "keybone/text.h"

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
