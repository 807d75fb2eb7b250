#include "support/sequences.h"

static char random_between(char first, char last)
{
    return (char)(first + (int)random_below((size_t)(last - first) + 1));
}

static char random_of(const char *choices)
{
    return choices[random_below(strlen(choices))];
}

static void add_run(Buffer *out, size_t most, char first, char last)
{
    for (size_t left = random_below(most + 1); left > 0; left--)
        buffer_add_char(out, random_between(first, last));
}

/* No key has a private marker, or a first number from 300 up. */
static void add_csi(Buffer *out)
{
    if (random_below(2))
        buffer_printf(out, "[%c", random_of("=>?"));
    else
        buffer_printf(out, "[%zu;", 300 + random_below(700));
    add_run(out, 8, '0', ';');
    add_run(out, 2, ' ', '/');
    buffer_add_char(out, random_between('@', '~'));
}

static void add_string(Buffer *out)
{
    const char introducer = random_of("]P_^X");
    buffer_add_char(out, introducer);
    add_run(out, 30, ' ', '~');
    const bool ends_in_bell = introducer == ']' && random_below(2);
    buffer_add(out, ends_in_bell ? "\a" : "\033\\");
}

const char *random_meaningless_sequence(void)
{
    Buffer out = {0};
    buffer_add(&out, "\033");
    switch (random_below(5)) {
    case 0:
        buffer_printf(&out, "O%c", random_of("EGJKLNOTUVWYZ_abcdefghiz~"));
        break;
    case 1:
    case 2:
        add_csi(&out);
        break;
    default:
        add_string(&out);
    }
    return kept(&out);
}
