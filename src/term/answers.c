/* Reads a terminal's answers, which xterm's "Control Sequences" and kitty's "Terminal graphics
 * protocol" define. */
#include "answers.h"

#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum { MOST_NUMBERS = 32, LARGEST_NUMBER = 1 << 16 };

typedef struct {
    int items[MOST_NUMBERS];
    size_t count;
    char final; /* the byte after the last */
} Numbers;

/* Reads numbers with semicolons between them. */
static Numbers read_numbers(const char *text)
{
    Numbers numbers = {0};
    while (is_digit(*text) && numbers.count < MOST_NUMBERS) {
        char *end = NULL;
        const long number = strtol(text, &end, 10);
        numbers.items[numbers.count++] = number < LARGEST_NUMBER ? (int)number : LARGEST_NUMBER;
        text = *end == ';' ? end + 1 : end;
    }
    numbers.final = *text;
    return numbers;
}

/* In "[?63;1;4c" the first number is the terminal's class, and the others are its features. */
static void note_attributes(Answers *answers, const Numbers *numbers)
{
    enum { SIXEL_FEATURE = 4 };
    for (size_t i = 1; i < numbers->count; i++)
        if (numbers->items[i] == SIXEL_FEATURE)
            answers->has_sixel = true;
    answers->is_complete = true;
}

static void note_private_report(Answers *answers, const char *text)
{
    const Numbers numbers = read_numbers(text);
    if (numbers.final == 'c')
        note_attributes(answers, &numbers);
    else if (numbers.final == 'S' && numbers.count == 3 && text_starts_with(text, "1;0;"))
        answers->sixel_colours = numbers.items[2];
}

static void note_cell_size(Answers *answers, const char *text)
{
    const Numbers numbers = read_numbers(text);
    if (numbers.final == 't' && numbers.count == 2)
        answers->cell = (ImageSize){.width = numbers.items[1], .height = numbers.items[0]};
}

/* In "ffff/8080/00" each channel has from one to four hexadecimal digits. */
static void note_background(Answers *answers, const char *text)
{
    uint8_t levels[3];
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const size_t digits = strspn(text, "0123456789abcdefABCDEF");
        const bool is_last = i + 1 == COUNT_OF(levels);
        if (digits < 1 || digits > 4 || (!is_last && text[digits] != '/'))
            return;
        const unsigned long brightest = (1UL << 4 * digits) - 1;
        levels[i] = (uint8_t)((strtoul(text, NULL, 16) * UINT8_MAX + brightest / 2) / brightest);
        text += digits + 1;
    }
    answers->background = (Colour){levels[0], levels[1], levels[2], OPAQUE};
}

bool answers_note(Answers *answers, const char *text)
{
    if (text_starts_with(text, "_Gi=31;OK"))
        answers->has_kitty = true;
    else if (text_starts_with(text, "[?"))
        note_private_report(answers, text + strlen("[?"));
    else if (text_starts_with(text, "[6;"))
        note_cell_size(answers, text + strlen("[6;"));
    else if (text_starts_with(text, "]11;rgb:") || text_starts_with(text, "]11;rgba:"))
        note_background(answers, strchr(text, ':') + 1);
    else
        return false;
    return true;
}

static bool is_plausible(ImageSize cell)
{
    enum { SMALLEST = 2, LARGEST = 200 };
    return cell.width >= SMALLEST && cell.width <= LARGEST && cell.height >= SMALLEST &&
           cell.height <= LARGEST;
}

ImageSize answers_cell_size(const Answers *answers, int descriptor)
{
    if (is_plausible(answers->cell))
        return answers->cell;
    struct winsize window;
    if (ioctl(descriptor, TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        return (ImageSize){0};
    const ImageSize cell = {window.ws_xpixel / window.ws_col, window.ws_ypixel / window.ws_row};
    return is_plausible(cell) ? cell : (ImageSize){0};
}

ImageSize answers_likely_cell_size(const Answers *answers, int descriptor)
{
    static const ImageSize VT340_CELL = {10, 20};
    const ImageSize cell = answers_cell_size(answers, descriptor);
    return cell.width > 0 ? cell : VT340_CELL;
}

int answers_sixel_colours(const Answers *answers)
{
    const int colours = answers->sixel_colours;
    return colours >= 2 && colours < PALETTE_LIMIT ? colours : PALETTE_LIMIT;
}
