/* The names of keys, as help shows them and as `bind` takes them. */
#include "keybone/term/keys.h"

#include "keybone/base/text.h"

#include <string.h>

static const char ALT_PREFIX[] = "Alt+";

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

bool press_has_alt(KeyPress press)
{
    return (press & PRESS_ALT) != 0;
}

KeyPress press_with_alt(KeyPress press)
{
    if (press == PRESS_NONE || press == PRESS_ESCAPE)
        return PRESS_NONE;
    return press | PRESS_ALT;
}

void press_add_name(Buffer *out, KeyPress press)
{
    if (press_has_alt(press)) {
        buffer_add(out, ALT_PREFIX);
        press -= PRESS_ALT;
    }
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

/* Searches the keys from `first` to `last`, both included. */
static KeyPress find_by_name(const char *name, KeyPress first, KeyPress last)
{
    for (KeyPress press = first; press <= last; press++) {
        Buffer own = {0};
        press_add_name(&own, press);
        const bool same = text_equal_folded(own.data, name);
        buffer_free(&own);
        if (same)
            return press;
    }
    return PRESS_NONE;
}

static KeyPress from_name_without_alt(const char *name)
{
    if (!*name)
        return PRESS_NONE;
    const char *rest = name;
    const uint32_t code = utf8_decode(&rest, name + strlen(name));
    if (code != UTF8_INVALID && !*rest)
        return press_is_text(code) ? code : PRESS_NONE;
    const KeyPress ascii = find_by_name(name, CONTROL('A'), PRESS_BACKSPACE);
    if (ascii != PRESS_NONE)
        return ascii;
    return find_by_name(name, PRESS_UP, PRESS_F1 + FUNCTION_KEY_COUNT - 1);
}

KeyPress press_from_name(const char *name)
{
    if (text_starts_with_folded(name, ALT_PREFIX))
        return press_with_alt(from_name_without_alt(name + strlen(ALT_PREFIX)));
    return from_name_without_alt(name);
}
