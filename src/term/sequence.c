/* Turns the bytes of one key, mouse report or reply into a token.
 *
 * Control sequences are cut by the grammar of ECMA-48, so one that we have never heard of is still
 * read whole. The keys of all common terminals are known whatever TERM says, since it is often
 * wrong: PuTTY calls itself xterm, and screen passes on keys that its description lacks. */
#include "sequence.h"

#include "keybone/base/text.h"

#include <limits.h>
#include <string.h>

enum { MOST_NUMBERS = 3, PASTE_START = 200 };

/* "[<0;35;7M" has the marker '<', the numbers 0, 35 and 7, and the final byte 'M'. */
typedef struct {
    char marker; /* or 0 */
    int numbers[MOST_NUMBERS];
    size_t count;
    char final;
    bool foreign; /* it has parts that no key or mouse report has */
} Control;

/* The keys that are sent as ESC [ NUMBER ~. */
static const KeyPress NUMBERED_KEYS[] = {
    [1] = PRESS_HOME,    [2] = PRESS_INSERT,    [3] = PRESS_DELETE,   [4] = PRESS_END,
    [5] = PRESS_PAGE_UP, [6] = PRESS_PAGE_DOWN, [7] = PRESS_HOME,     [8] = PRESS_END,
    [11] = PRESS_F1,     [12] = PRESS_F1 + 1,   [13] = PRESS_F1 + 2,  [14] = PRESS_F1 + 3,
    [15] = PRESS_F1 + 4, [17] = PRESS_F1 + 5,   [18] = PRESS_F1 + 6,  [19] = PRESS_F1 + 7,
    [20] = PRESS_F1 + 8, [21] = PRESS_F1 + 9,   [23] = PRESS_F1 + 10, [24] = PRESS_F1 + 11,
};

static Token key_token(size_t length, KeyPress press)
{
    return (Token){.kind = TOKEN_KEY, .length = length, .press = press};
}

static size_t utf8_length(unsigned char lead)
{
    if (lead >= 0xF0)
        return 4;
    if (lead >= 0xE0)
        return 3;
    return lead >= 0xC0 ? 2 : 1;
}

/* Typed text is taken as UTF-8 in every locale, since that is what goes into the file. */
Token sequence_read_character(const char *bytes, size_t length)
{
    const size_t needed = utf8_length((unsigned char)bytes[0]);
    for (size_t i = 1; i < needed; i++) {
        if (i == length)
            return (Token){.kind = TOKEN_INCOMPLETE};
        if (!utf8_continues(bytes[i]))
            return (Token){.kind = TOKEN_BROKEN, .length = i};
    }
    const char *at = bytes;
    const uint32_t code = utf8_decode(&at, bytes + needed);
    switch (code) {
    case UTF8_INVALID:
        return key_token(needed, PRESS_NONE);
    case '\b':
        return key_token(needed, PRESS_BACKSPACE);
    case '\n':
        return key_token(needed, PRESS_ENTER);
    default:
        return key_token(needed, code);
    }
}

/* Only the first button and the wheel count. The terminal counts places from 1. */
static Token mouse_token(size_t length, int code, int x, int y, bool released)
{
    enum { BUTTON_BITS = 3, NO_BUTTON = 3, MOVING = 32, WHEEL = 64, EXTRA_BUTTONS = 128 };
    const int button = code & BUTTON_BITS;
    const Token ignored = {.kind = TOKEN_MOUSE, .length = length};
    Mouse mouse = {MOUSE_PRESS, x - 1, y - 1};
    if (code < 0 || code >= EXTRA_BUTTONS)
        return ignored;
    if (code & WHEEL) {
        if (button > 1)
            return ignored;
        mouse.action = button == 0 ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN;
    } else if (button != 0 && button != NO_BUTTON) {
        return ignored;
    } else if (released || button == NO_BUTTON) {
        mouse.action = MOUSE_RELEASE;
    } else if (code & MOVING) {
        mouse.action = MOUSE_DRAG;
    }
    return (Token){TOKEN_MOUSE, length, PRESS_MOUSE, mouse};
}

/* Older terminals send "[M" and then the button, the column and the row as one byte each. */
static Token read_old_mouse(const char *bytes, size_t length)
{
    enum { LENGTH = 5, BIAS = ' ' };
    const unsigned char *values = (const unsigned char *)bytes + 2;
    if (length < LENGTH)
        return (Token){.kind = TOKEN_INCOMPLETE};
    return mouse_token(LENGTH, values[0] - BIAS, values[1] - BIAS, values[2] - BIAS, false);
}

static bool is_printable(char byte)
{
    return byte >= ' ' && byte <= '~';
}

/* The Linux console sends F1 to F5 as "[[A" to "[[E". */
static Token read_console_key(const char *bytes, size_t length)
{
    if (length < 3)
        return (Token){.kind = TOKEN_INCOMPLETE};
    if (bytes[2] < 'A' || bytes[2] > 'E')
        return (Token){.kind = TOKEN_BROKEN, .length = 2};
    return key_token(3, PRESS_F1 + (KeyPress)(bytes[2] - 'A'));
}

static KeyPress cursor_key(char final)
{
    switch (final) {
    case 'A':
        return PRESS_UP;
    case 'B':
        return PRESS_DOWN;
    case 'C':
        return PRESS_RIGHT;
    case 'D':
        return PRESS_LEFT;
    case 'H':
        return PRESS_HOME;
    case 'F':
        return PRESS_END;
    default:
        return PRESS_NONE;
    }
}

static KeyPress shifted(KeyPress press)
{
    if (press >= PRESS_UP && press <= PRESS_RIGHT)
        return press - PRESS_UP + PRESS_SHIFT_UP;
    return PRESS_NONE;
}

/* xterm's modifier is 1 plus these bits. We have no names for Ctrl with a special key. */
static KeyPress modified(KeyPress press, int modifier)
{
    enum { SHIFT = 1, ALT = 2, META = 8 };
    const int bits = modifier > 0 ? modifier - 1 : 0;
    if (bits & ~(SHIFT | ALT | META))
        return PRESS_NONE;
    if (bits & SHIFT)
        press = shifted(press);
    return bits & (ALT | META) ? press_with_alt(press) : press;
}

static KeyPress function_key(char final)
{
    if (final >= 'P' && final <= 'S')
        return PRESS_F1 + (KeyPress)(final - 'P');
    return PRESS_NONE;
}

/* The keypad sends each of its characters as the letter 64 above it: '8' as 'x', Enter as 'M'. */
static KeyPress ss3_key(char final)
{
    enum { KEYPAD_OFFSET = 64 };
    const bool on_keypad = (final >= 'j' && final <= 'y') || final == 'M' || final == 'I';
    if (on_keypad)
        return (KeyPress)(final - KEYPAD_OFFSET);
    if (final == 'X')
        return '=';
    if (function_key(final) != PRESS_NONE)
        return function_key(final);
    return cursor_key(final);
}

static KeyPress csi_key(const Control *control)
{
    const size_t number = (size_t)control->numbers[0];
    const int modifier = control->numbers[1];
    const char final = control->final;
    if (control->marker || control->count > 2)
        return PRESS_NONE;
    if (final == '~' && number < COUNT_OF(NUMBERED_KEYS))
        return modified(NUMBERED_KEYS[number], modifier);
    if (control->count == 0 && final == 'Z')
        return PRESS_BACK_TAB;
    /* rxvt sends Shift with an arrow as the arrow's letter in lower case. */
    if (control->count == 0 && final >= 'a' && final <= 'd')
        return shifted(cursor_key(to_upper(final)));
    if (number > 1)
        return PRESS_NONE;
    /* Without a modifier, "[1;1R" is a report of the cursor's place and not F3. */
    if (function_key(final) != PRESS_NONE && modifier > 1)
        return modified(function_key(final), modifier);
    return modified(cursor_key(final), modifier);
}

static Token csi_token(const Control *control, size_t length)
{
    const int *numbers = control->numbers;
    const bool is_mouse = control->marker == '<' && control->count == 3 &&
                          (control->final == 'M' || control->final == 'm');
    const bool has_one_number = !control->marker && control->count == 1;
    if (is_mouse)
        return mouse_token(length, numbers[0], numbers[1], numbers[2], control->final == 'm');
    if (has_one_number && control->final == 'n')
        return (Token){.kind = TOKEN_REPLY, .length = length};
    if (has_one_number && control->final == '~' && numbers[0] == PASTE_START)
        return (Token){.kind = TOKEN_PASTE_START, .length = length};
    return key_token(length, csi_key(control));
}

/* The modifier is the last number, in both "O3P" and "O1;3P". */
static Token ss3_token(const Control *control, size_t length)
{
    if (control->marker || control->count > 2)
        return key_token(length, PRESS_NONE);
    const int modifier = control->count ? control->numbers[control->count - 1] : 0;
    return key_token(length, modified(ss3_key(control->final), modifier));
}

/* Takes in one of the bytes between the introducer and the final byte. */
static void add_parameter_byte(Control *control, char byte, bool is_first)
{
    if (is_first && byte >= '<') {
        control->marker = byte;
        return;
    }
    if (control->count == 0)
        control->count = 1;
    int *number = &control->numbers[control->count - 1];
    if (byte == ';' && control->count < MOST_NUMBERS)
        control->count++;
    else if (is_digit(byte) && *number < SHRT_MAX)
        *number = *number * 10 + (byte - '0');
    else if (!is_digit(byte))
        control->foreign = true;
}

bool sequence_starts_control(char byte)
{
    return byte == '[' || byte == 'O';
}

Token sequence_read_control(const char *bytes, size_t length)
{
    const bool is_csi = bytes[0] == '[';
    if (is_csi && length > 1 && bytes[1] == 'M')
        return read_old_mouse(bytes, length);
    if (is_csi && length > 1 && bytes[1] == '[')
        return read_console_key(bytes, length);
    if (!is_csi && length > 1 && bytes[1] == ' ')
        return key_token(2, ' ');
    Control control = {0};
    for (size_t i = 1; i < length; i++) {
        if (!is_printable(bytes[i]))
            return (Token){.kind = TOKEN_BROKEN, .length = i};
        if (bytes[i] < '@') {
            add_parameter_byte(&control, bytes[i], i == 1);
            continue;
        }
        control.final = bytes[i];
        if (control.foreign)
            return key_token(i + 1, PRESS_NONE);
        return is_csi ? csi_token(&control, i + 1) : ss3_token(&control, i + 1);
    }
    return (Token){.kind = TOKEN_INCOMPLETE};
}

bool sequence_is_rxvt_key(const char *bytes, size_t length)
{
    if (length < 3 || length > 4)
        return false;
    return bytes[0] == '[' && is_digit(bytes[1]) && is_digit(bytes[length - 2]) &&
           bytes[length - 1] == '$';
}

bool sequence_starts_string(char byte)
{
    return byte != '\0' && strchr("]P_^X", byte);
}

/* A string ends in BEL or in ESC \. It may hold the controls from Backspace to Return. */
Token sequence_read_string(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\a')
            return (Token){.kind = TOKEN_STRING, .length = i + 1};
        if (byte == PRESS_ESCAPE && i + 1 == length)
            return (Token){.kind = TOKEN_INCOMPLETE, .length = i};
        if (byte == PRESS_ESCAPE && bytes[i + 1] == '\\')
            return (Token){.kind = TOKEN_STRING, .length = i + 2};
        if (byte < '\b' || (byte > '\r' && byte < ' '))
            return (Token){.kind = TOKEN_BROKEN, .length = i};
    }
    return (Token){.kind = TOKEN_INCOMPLETE, .length = length};
}

bool sequence_is_known_string(const char *text)
{
    static const char *const starts[] = {"P0$r", "P1$r", "P0+r", "P1+r", "P>|", "P!|", "_Gi="};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(text, starts[i]))
            return true;
    const size_t digits = strspn(text + 1, "0123456789");
    return text[0] == ']' && digits > 0 && text[1 + digits] == ';';
}
